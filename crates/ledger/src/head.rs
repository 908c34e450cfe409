//! The installation's identity, how far each partition has been relayed, and the fence that a rebuild raises.

use stockroute_model::{Epoch, Position};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    sql::{Query, Row, Session, only, values},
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
            add_partitions(&mut session, proposed.partitions).await?;
        }
        let row = only(session.rows(Query::new("SELECT id, partitions FROM installation", [])).await?)?;
        session.commit().await?;
        Ok(Installation { id: row.uuid("id")?, partitions: row.int("partitions")? })
    }

    /// None if no node has ever started on this database.
    pub async fn installation(&self) -> Result<Option<Installation>, Error> {
        let rows = self.database.rows(Query::new("SELECT id, partitions FROM installation", [])).await?;
        rows.first().map(|row| Ok(Installation { id: row.uuid("id")?, partitions: row.int("partitions")? })).transpose()
    }

    /// The head of a partition, with the installation that the ledger now belongs to.
    pub async fn head(&self, partition: u16) -> Result<(Installation, Head), Error> {
        let sql = "SELECT id, partitions, epoch, entry, link, heartbeat FROM installation, partitions \
                   WHERE partition_number = ?";
        let row = only(self.database.urgent_rows(Query::new(sql, values![partition])).await?)?;
        Ok((Installation { id: row.uuid("id")?, partitions: row.int("partitions")? }, head(&row)?))
    }

    /// Begins a rebuild: from now on no relay of the old epoch can commit. None if another node got there first.
    pub async fn fence(&self, partition: u16, seen: &Head, epoch: Epoch) -> Result<Option<Head>, Error> {
        let sql = "UPDATE partitions SET epoch = ?, heartbeat = 1 \
                   WHERE partition_number = ? AND epoch = ? AND heartbeat = ? RETURNING epoch, entry, link, heartbeat";
        let query = Query::new(sql, values![epoch.0, partition, seen.epoch.0, seen.heartbeat]);
        self.database.write_rows(query).await?.first().map(head).transpose()
    }

    /// Shows that a rebuild is alive. False if another node has taken it over.
    pub async fn beat(&self, partition: u16, epoch: Epoch) -> Result<bool, Error> {
        let sql = "UPDATE partitions SET heartbeat = heartbeat + 1 WHERE partition_number = ? AND epoch = ?";
        Ok(self.database.execute(Query::new(sql, values![partition, epoch.0])).await? > 0)
    }

    pub async fn end_rebuild(&self, partition: u16, epoch: Epoch) -> Result<(), Error> {
        let sql = "UPDATE partitions SET heartbeat = 0 WHERE partition_number = ? AND epoch = ?";
        self.database.execute(Query::new(sql, values![partition, epoch.0])).await.map(drop)
    }
}

/// Gives each of the first so many partitions a head and a mark, unless it has them.
pub(crate) async fn add_partitions(session: &mut Session, count: u16) -> Result<(), Error> {
    for number in 0..count {
        for table in ["partitions VALUES (?, 0, 0, 0, 0, 0)", "projected VALUES (?, 0, 0)"] {
            session.execute(Query::new(format!("INSERT INTO {table} ON CONFLICT DO NOTHING"), values![number])).await?;
        }
    }
    Ok(())
}

fn head(row: &Row) -> Result<Head, Error> {
    let epoch = Epoch(row.int("epoch")?);
    Ok(Head {
        epoch,
        position: Position { number: row.int("entry")?, link: row.int("link")? },
        heartbeat: row.int("heartbeat")?,
    })
}
