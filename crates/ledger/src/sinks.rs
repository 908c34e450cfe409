//! The places that events are delivered to: who holds each, how far it has come, and its log.
//!
//! A sink's document and its log's entries are the changelog's to define.

use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use stockroute_model::SellerId;
use uuid::Uuid;

use crate::{
    Error, Ledger, Receipt, operations,
    settings::owner,
    sql::{Query, Row, Session, Table, Value, only, values},
};

const COLUMNS: &str = "name, kind, seller, enabled, revision, document";
const DELIVERIES: Table = Table { name: "deliveries", columns: "sink, number, document", key: 2 };
const DELIVERIES_KEPT: u64 = 1_000;

#[derive(Debug, Clone)]
pub struct SinkRow<D> {
    pub name: String,
    pub kind: String,
    pub seller: Option<SellerId>,
    pub enabled: bool,
    pub revision: u64,
    pub document: D,
}

/// Who works for an enabled sink.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lease {
    pub name: String,
    pub kind: String,
    pub holder: Option<Uuid>,
    pub beat: u64,
    pub revision: u64,
}

/// Which sinks to list. The default is all.
#[derive(Debug, Clone, Copy, Default)]
pub struct SinkFilter<'a> {
    pub kind: Option<&'a str>,
    pub seller: Option<&'a SellerId>,
}

/// A receipt that is kept with a change, and the time by which an earlier one has expired.
pub type Once<'a> = Option<(&'a Receipt, Timestamp)>;

impl Ledger {
    /// False if the name or the receipt is taken.
    pub async fn add_sink(&self, sink: &SinkRow<impl Serialize>, once: Once<'_>) -> Result<bool, Error> {
        let sql = format!("INSERT INTO sinks ({COLUMNS}, beat) VALUES (?, ?, ?, ?, ?, ?, 0) ON CONFLICT DO NOTHING");
        let (name, kind, document) = (sink.name.as_str(), sink.kind.as_str(), Value::json(&sink.document)?);
        let values = values![name, kind, owner(sink.seller.as_ref()), sink.enabled, sink.revision, document];
        self.write_once(Query::new(sql, values), once).await
    }

    /// Stores an edit as the next revision. False if the sink has another by now, or the receipt is taken.
    pub async fn edit_sink(&self, sink: &SinkRow<impl Serialize>, once: Once<'_>) -> Result<bool, Error> {
        let sql = "UPDATE sinks SET enabled = ?, document = ?, revision = revision + 1 WHERE name = ? AND revision = ?";
        let values = values![sink.enabled, Value::json(&sink.document)?, sink.name.as_str(), sink.revision];
        self.write_once(Query::new(sql, values), once).await
    }

    /// Stores its holder's progress, with numbered entries for its log. False if it has been edited or taken over.
    pub async fn advance_sink(
        &self,
        sink: &SinkRow<impl Serialize>,
        holder: Uuid,
        log: &[(u64, impl Serialize)],
    ) -> Result<bool, Error> {
        let name = sink.name.as_str();
        let sql = "UPDATE sinks SET enabled = ?, document = ? WHERE name = ? AND revision = ? AND holder = ?";
        let update = Query::new(sql, values![sink.enabled, Value::json(&sink.document)?, name, sink.revision, holder]);
        let entries = log.iter().map(|(number, entry)| Ok(values![name, *number, Value::json(entry)?].into()));
        let entries = entries.collect::<Result<_, Error>>()?;

        let mut session = self.database.begin().await?;
        if session.execute(update).await? == 0 {
            return Ok(false);
        }
        session.insert(&DELIVERIES, entries).await?;
        if let Some(newest) = log.last().map(|entry| entry.0) {
            forget_deliveries(&mut session, name, newest.saturating_sub(DELIVERIES_KEPT)).await?;
        }
        session.commit().await.map(|()| true)
    }

    pub async fn delete_sink(&self, name: &str) -> Result<(), Error> {
        let mut session = self.database.begin().await?;
        session.execute(Query::new("DELETE FROM sinks WHERE name = ?", values![name])).await?;
        forget_deliveries(&mut session, name, u64::MAX).await?;
        session.commit().await
    }

    pub async fn sink<D: DeserializeOwned>(&self, name: &str) -> Result<Option<SinkRow<D>>, Error> {
        let query = Query::new(format!("SELECT {COLUMNS} FROM sinks WHERE name = ?"), values![name]);
        self.database.rows(query).await?.first().map(read).transpose()
    }

    /// The documents of the enabled sinks that some node works for.
    pub async fn held_sinks<D: DeserializeOwned>(&self) -> Result<Vec<D>, Error> {
        let query = Query::new("SELECT document FROM sinks WHERE enabled AND holder IS NOT NULL", []);
        self.database.rows(query).await?.iter().map(|row| row.json("document")).collect()
    }

    /// A page of sinks, by name.
    pub async fn sinks<D: DeserializeOwned>(
        &self,
        filter: SinkFilter<'_>,
        after: Option<&str>,
        limit: usize,
    ) -> Result<Vec<SinkRow<D>>, Error> {
        let query = Query::new(format!("SELECT {COLUMNS} FROM sinks WHERE true"), [])
            .and("kind = ?", filter.kind)
            .and("seller = ?", filter.seller.map(SellerId::as_str))
            .and("name > ?", after)
            .then("ORDER BY name LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(read).collect()
    }

    /// How many sinks of a kind a seller has, or the platform itself.
    pub async fn count_sinks(&self, kind: &str, seller: Option<&SellerId>) -> Result<usize, Error> {
        let sql = "SELECT count(*) AS sinks FROM sinks WHERE kind = ? AND seller = ?";
        only(self.database.rows(Query::new(sql, values![kind, owner(seller)])).await?)?.int("sinks")
    }

    /// A page of a sink's log, newest first.
    pub async fn deliveries<D: DeserializeOwned>(
        &self,
        sink: &str,
        before: Option<u64>,
        limit: usize,
    ) -> Result<Vec<(u64, D)>, Error> {
        let query = Query::new("SELECT number, document FROM deliveries WHERE sink = ?", values![sink])
            .and("number < ?", before)
            .then("ORDER BY number DESC LIMIT ?", values![limit]);
        self.database.rows(query).await?.iter().map(|row| Ok((row.int("number")?, row.json("document")?))).collect()
    }

    pub async fn leases(&self) -> Result<Vec<Lease>, Error> {
        let query = Query::new("SELECT name, kind, holder, beat, revision FROM sinks WHERE enabled", []);
        let lease = |row: &Row| {
            let (name, kind, holder) = (row.text("name")?, row.text("kind")?, row.optional_uuid("holder")?);
            Ok(Lease { name, kind, holder, beat: row.int("beat")?, revision: row.int("revision")? })
        };
        self.database.rows(query).await?.iter().map(lease).collect()
    }

    /// False if its holder has shown a sign of life since it was seen, or another node got there first.
    pub async fn take_lease(&self, seen: &Lease, holder: Uuid) -> Result<bool, Error> {
        let sql = "UPDATE sinks SET holder = ?, beat = beat + 1 WHERE name = ? AND beat = ?";
        Ok(self.database.execute(Query::new(sql, values![holder, seen.name.as_str(), seen.beat])).await? > 0)
    }

    pub async fn renew_leases(&self, holder: Uuid) -> Result<(), Error> {
        let sql = "UPDATE sinks SET beat = beat + 1 WHERE holder = ? AND enabled";
        self.database.execute(Query::new(sql, values![holder])).await.map(drop)
    }

    /// Ends a dead node's lease. False if its holder has shown a sign of life since it was seen.
    #[doc(hidden)]
    pub async fn end_lease(&self, seen: &Lease) -> Result<bool, Error> {
        let sql = "UPDATE sinks SET holder = NULL, beat = beat + 1 WHERE name = ? AND beat = ?";
        Ok(self.database.execute(Query::new(sql, values![seen.name.as_str(), seen.beat])).await? > 0)
    }

    pub async fn give_up_leases(&self, holder: Uuid) -> Result<(), Error> {
        let sql = "UPDATE sinks SET holder = NULL WHERE holder = ?";
        self.database.execute(Query::new(sql, values![holder])).await.map(drop)
    }

    async fn write_once(&self, write: Query, once: Once<'_>) -> Result<bool, Error> {
        let mut session = self.database.begin().await?;
        if let Some((receipt, now)) = once
            && session.execute(operations::claim(receipt, now)).await? == 0
        {
            return Ok(false);
        }
        if session.execute(write).await? == 0 {
            return Ok(false);
        }
        session.commit().await.map(|()| true)
    }
}

async fn forget_deliveries(session: &mut Session, sink: &str, up_to: u64) -> Result<(), Error> {
    let sql = "DELETE FROM deliveries WHERE sink = ? AND number <= ?";
    session.execute(Query::new(sql, values![sink, up_to])).await.map(drop)
}

fn read<D: DeserializeOwned>(row: &Row) -> Result<SinkRow<D>, Error> {
    let (name, kind, seller): (_, _, String) = (row.text("name")?, row.text("kind")?, row.text("seller")?);
    let seller = (!seller.is_empty()).then(|| seller.parse()).transpose().map_err(crate::error::corrupt)?;
    Ok(SinkRow {
        name,
        kind,
        seller,
        enabled: row.flag("enabled")?,
        revision: row.int("revision")?,
        document: row.json("document")?,
    })
}
