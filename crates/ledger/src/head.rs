//! The installation's identity, how far each partition has been relayed, and the fence that a rebuild raises.

use stockroute_model::{Epoch, Position};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    error::corrupt,
    sql::{Query, Row, values},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Installation {
    pub id: Uuid,
    pub partitions: u16,
}

/// The last journal entry of a partition that the ledger has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Head {
    pub epoch: Epoch,
    pub position: Position,
    /// Grows while a node rebuilds the partition, and is 0 otherwise.
    pub heartbeat: u64,
}

impl Ledger {
    /// The installation, which is `proposed` if the database has none yet.
    pub async fn install(&self, proposed: Installation) -> Result<Installation, Error> {
        let mut session = self.database.begin().await?;
        let insert = "INSERT INTO installation VALUES (1, ?, ?) ON CONFLICT DO NOTHING";
        if session.execute(Query::new(insert, values![proposed.id, proposed.partitions])).await? > 0 {
            for number in 0..proposed.partitions {
                session.execute(Query::new("INSERT INTO partitions VALUES (?, 0, 0, 0, 0)", values![number])).await?;
            }
        }
        let mut row = only(session.rows(Query::new("SELECT id, partitions FROM installation", [])).await?)?;
        session.commit().await?;
        Ok(Installation { id: row.uuid()?, partitions: row.int()? })
    }

    /// None if no node has ever started on this database.
    pub async fn installation(&self) -> Result<Option<Installation>, Error> {
        let mut rows = self.database.rows(Query::new("SELECT id, partitions FROM installation", [])).await?;
        rows.first_mut().map(|row| Ok(Installation { id: row.uuid()?, partitions: row.int()? })).transpose()
    }

    /// The head of a partition, with the installation that the ledger now belongs to.
    pub async fn head(&self, partition: u16) -> Result<(Installation, Head), Error> {
        let sql = "SELECT id, partitions, epoch, entry, link, heartbeat FROM installation, partitions WHERE number = ?";
        let mut row = only(self.database.urgent_rows(Query::new(sql, values![partition])).await?)?;
        Ok((Installation { id: row.uuid()?, partitions: row.int()? }, head(&mut row)?))
    }

    /// Whether the ledger has this very entry, and not a fork's of the same number.
    ///
    /// One that is older than every link that is kept counts as had: the ledger is far ahead of it either way.
    pub async fn has(&self, partition: u16, position: Position) -> Result<bool, Error> {
        let sql = "SELECT entry FROM journal_links WHERE partition_number = ? AND entry = ? AND link = ? UNION ALL \
                   SELECT min(entry) FROM journal_links WHERE partition_number = ? HAVING min(entry) > ?";
        let query = Query::new(sql, values![partition, position.number, position.link, partition, position.number]);
        Ok(position == Position::default() || !self.database.urgent_rows(query).await?.is_empty())
    }

    /// Begins a rebuild: from now on no relay of the old epoch can commit. None if another node got there first.
    pub async fn fence(&self, partition: u16, seen: &Head, epoch: Epoch) -> Result<Option<Head>, Error> {
        let sql = "UPDATE partitions SET epoch = ?, heartbeat = 1 WHERE number = ? AND epoch = ? AND heartbeat = ? \
                   RETURNING epoch, entry, link, heartbeat";
        let mut session = self.database.begin().await?;
        let mut rows = session.rows(Query::new(sql, values![epoch.0, partition, seen.epoch.0, seen.heartbeat])).await?;
        session.commit().await?;
        rows.first_mut().map(head).transpose()
    }

    /// Shows that a rebuild is alive. False if another node has taken it over.
    pub async fn beat(&self, partition: u16, epoch: Epoch) -> Result<bool, Error> {
        let sql = "UPDATE partitions SET heartbeat = heartbeat + 1 WHERE number = ? AND epoch = ?";
        Ok(self.database.execute(Query::new(sql, values![partition, epoch.0])).await? > 0)
    }

    pub async fn end_rebuild(&self, partition: u16, epoch: Epoch) -> Result<(), Error> {
        let sql = "UPDATE partitions SET heartbeat = 0 WHERE number = ? AND epoch = ?";
        self.database.execute(Query::new(sql, values![partition, epoch.0])).await.map(drop)
    }
}

fn head(row: &mut Row) -> Result<Head, Error> {
    let epoch = Epoch(row.int()?);
    Ok(Head { epoch, position: Position { number: row.int()?, link: row.int()? }, heartbeat: row.int()? })
}

pub(crate) fn only(rows: Vec<Row>) -> Result<Row, Error> {
    rows.into_iter().next().ok_or_else(|| corrupt("a row that every installation has is missing"))
}
