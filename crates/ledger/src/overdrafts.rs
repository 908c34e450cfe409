//! The cells' overdrafts, which a rebuild must bring back with their levels.

use std::collections::BTreeMap;

use stockroute_journal::Overdraft;
use stockroute_model::Counter;

use crate::{
    Error, Ledger,
    sql::{Query, Row, Sheet, Table, values},
};

const TABLE: Table = Table { name: "overdrafts", columns: "warehouse, sku, bucket, units, until_time", key: 2 };

pub(crate) type Overdrafts = BTreeMap<Counter, Overdraft>;

impl Ledger {
    /// Those of one partition's cells.
    #[doc(hidden)]
    pub async fn overdrafts(&self, partition: u16, partitions: u16) -> Result<Overdrafts, Error> {
        let sql = "SELECT warehouse, sku, units, until_time FROM overdrafts WHERE units > 0 AND bucket % ? = ?";
        let read = |row: &Row| {
            let overdraft = Overdraft { units: row.int("units")?, until: row.optional_time("until_time")? };
            Ok((Counter::Cell(row.text("warehouse")?, row.text("sku")?), overdraft))
        };
        self.database.rows(Query::new(sql, values![partitions, partition])).await?.iter().map(read).collect()
    }

    /// For an operator's command, which has fenced these cells' partitions.
    #[doc(hidden)]
    pub async fn put_overdrafts(&self, overdrafts: &Overdrafts) -> Result<(), Error> {
        let mut session = self.database.begin().await?;
        session.write(vec![rows(overdrafts)]).await?;
        session.commit().await
    }
}

/// Only a cell has receipts, so no other counter's overdraft matters.
pub(crate) fn rows(overdrafts: &Overdrafts) -> Sheet {
    let row = |(counter, Overdraft { units, until }): (&Counter, &Overdraft)| {
        let Counter::Cell(warehouse, sku) = counter else { return None };
        Some(values![warehouse, sku, warehouse.bucket().get(), *units, *until].into())
    };
    Sheet::of(&TABLE, overdrafts.iter().filter_map(row).collect())
}
