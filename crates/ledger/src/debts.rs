//! The cells' debts, which a rebuild must bring back with their levels.

use std::collections::BTreeMap;

use stockroute_journal::{Debts, Overdraft};
use stockroute_model::{Counter, WarehouseId};

use crate::{
    Error, Ledger,
    error::corrupt,
    sql::{Query, Row, Sheet, Table, values},
};

const TABLE: Table = Table {
    name: "debts",
    columns: "warehouse, sku, bucket, overdraft, overdraft_until, owed, set_aside, protected",
    key: 2,
};

pub(crate) type CellDebts = BTreeMap<Counter, Debts>;

impl Ledger {
    /// Those of one partition's cells.
    #[doc(hidden)]
    pub async fn debts(&self, partition: u16, partitions: u16) -> Result<CellDebts, Error> {
        self.database.rows(select(partition, partitions)).await?.iter().map(read).collect()
    }

    /// For an operator's command, which has fenced these cells' partitions.
    #[doc(hidden)]
    pub async fn put_debts(&self, debts: &CellDebts) -> Result<(), Error> {
        let mut session = self.database.begin().await?;
        session.write(vec![rows(debts)]).await?;
        session.commit().await
    }
}

pub(crate) fn select(partition: u16, partitions: u16) -> Query {
    let sql = format!(
        "SELECT {} FROM debts WHERE overdraft + owed + set_aside + protected > 0 AND bucket % ? = ?",
        TABLE.columns
    );
    Query::new(sql, values![partitions, partition])
}

pub(crate) fn read(row: &Row) -> Result<(Counter, Debts), Error> {
    let overdraft = Overdraft { units: row.int("overdraft")?, until: row.optional_time("overdraft_until")? };
    let debts =
        Debts { overdraft, owed: row.int("owed")?, set_aside: row.int("set_aside")?, protected: row.int("protected")? };
    Ok((
        Counter::Cell(WarehouseId::of_counter(&row.text::<String>("warehouse")?).map_err(corrupt)?, row.text("sku")?),
        debts,
    ))
}

/// Only cells and pools have receipts, so no other counter's overdraft matters.
pub(crate) fn rows(debts: &CellDebts) -> Sheet {
    let row = |(counter, Debts { overdraft, owed, set_aside, protected }): (&Counter, &Debts)| {
        let Counter::Cell(place, sku) = counter else { return None };
        Some(
            values![place, sku, place.bucket().get(), overdraft.units, overdraft.until, *owed, *set_aside, *protected]
                .into(),
        )
    };
    Sheet::of(&TABLE, debts.iter().filter_map(row).collect())
}
