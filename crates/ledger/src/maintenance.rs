//! What only an operator's commands do to the ledger.

use jiff::Timestamp;
use serde::Serialize;
use stockroute_model::{Epoch, Leg, current::Home};

use crate::{
    Error, Installation, Ledger,
    head::add_partitions,
    reservations::LEGS,
    sql::{Query, Value, values},
};

impl Ledger {
    pub async fn record_maintenance(&self, now: Timestamp, action: &str, report: &impl Serialize) -> Result<(), Error> {
        let values = values![now, action, Value::json(report)?];
        self.database.execute(Query::new("INSERT INTO maintenance VALUES (?, ?, ?)", values)).await.map(drop)
    }

    /// Becomes another installation, with these legs, all at once. False if a partition is no longer in the epoch that
    /// it was `fenced` with.
    ///
    /// A partition that is no longer used keeps its head and its links, so that its journal can go on if it comes back.
    #[doc(hidden)]
    pub async fn change_partitions(
        &self,
        fenced: &[Epoch],
        next: Installation,
        homes: &[Home],
        legs: &[(u16, Leg)],
    ) -> Result<bool, Error> {
        let mut session = self.database.begin().await?;
        for (number, epoch) in fenced.iter().enumerate() {
            let sql = "UPDATE partitions SET epoch = 0, heartbeat = 0 WHERE partition_number = ? AND epoch = ?";
            if session.execute(Query::new(sql, values![number, epoch.0])).await? == 0 {
                return Ok(false);
            }
        }
        add_partitions(&mut session, next.partitions).await?;
        let sql = "UPDATE installation SET id = ?, partitions = ?";
        session.execute(Query::new(sql, values![next.id, next.partitions])).await?;

        for home in homes {
            let sql = "UPDATE reservations SET legs = ? WHERE id = ?";
            session.execute(Query::new(sql, values![Value::json(&home.legs)?, home.id])).await?;
        }
        session.execute(Query::new("DELETE FROM legs", [])).await?;
        for page in legs.chunks(crate::snapshot::PAGE) {
            let row = |(partition, leg): &(u16, Leg)| Ok(values![*partition, leg.id, Value::json(leg)?].into());
            session.insert(&LEGS, page.iter().map(row).collect::<Result<_, Error>>()?).await?;
        }
        session.commit().await.map(|()| true)
    }
}
