//! The orders that were refused for lack of stock, by SKU and quarter of an hour.

use std::ops::Range;

use jiff::Timestamp;
use stockroute_model::{SellerId, SellerScope, Sku};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    error::corrupt,
    sql::{Query, Row, Table, values},
};

const TABLE: Table =
    Table { name: "shortages", columns: "quarter_hour, tally, seller, sku, refusals, units, missing_units", key: 4 };
const SUMS: &str = "CAST(coalesce(sum(refusals), 0) AS bigint) AS refusals, CAST(coalesce(sum(units), 0) AS bigint) AS units, \
    CAST(coalesce(sum(missing_units), 0) AS bigint) AS missing_units";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Refusals {
    pub refusals: u64,
    pub units: u64,
    pub missing_units: u64,
}

/// A quarter of an hour, the seller that an order's line named, and its SKU.
pub type ShortageKey = (Timestamp, SellerScope, Sku);

#[doc(hidden)]
impl Ledger {
    /// Replaces what a tally has under these keys.
    pub async fn put_shortages(&self, tally: Uuid, counts: &[(ShortageKey, Refusals)]) -> Result<(), Error> {
        let row = |((time, seller, sku), counts): &(ShortageKey, Refusals)| {
            let seller = Option::<String>::from(seller.clone()).unwrap_or_default();
            values![*time, tally, seller.as_str(), sku, counts.refusals, counts.units, counts.missing_units].into()
        };
        let mut session = self.database.begin().await?;
        session.insert(&TABLE, counts.iter().map(row).collect()).await?;
        session.commit().await
    }

    /// The totals of one seller or of all, and some of the SKUs by their place, the most units first.
    pub async fn shortages(
        &self,
        span: Range<Timestamp>,
        seller: Option<&SellerId>,
        places: Range<usize>,
    ) -> Result<(Refusals, Vec<(SellerScope, Sku, Refusals)>), Error> {
        let within = |columns: &str| {
            let sql = format!("SELECT {columns} FROM shortages WHERE quarter_hour >= ? AND quarter_hour < ?");
            Query::new(sql, values![span.start, span.end]).and("seller = ?", seller.map(SellerId::as_str))
        };
        let page = within(&format!("nullif(seller, '') AS named, sku, {SUMS}")).then(
            "GROUP BY seller, sku ORDER BY sum(units) DESC, sku, seller LIMIT ? OFFSET ?",
            values![places.len(), places.start],
        );
        let mut session = self.database.snapshot().await?;
        let totals = read(&crate::sql::only(session.rows(within(SUMS)).await?)?)?;
        let item = |row: &Row| {
            let seller = SellerScope::try_from(row.optional_text::<String>("named")?).map_err(corrupt)?;
            Ok((seller, row.text("sku")?, read(row)?))
        };
        Ok((totals, session.rows(page).await?.iter().map(item).collect::<Result<_, Error>>()?))
    }
}

fn read(row: &Row) -> Result<Refusals, Error> {
    Ok(Refusals { refusals: row.int("refusals")?, units: row.int("units")?, missing_units: row.int("missing_units")? })
}
