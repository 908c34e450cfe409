//! A partition's current rows at one moment, in pages. No history is read, so the time taken does not depend on it.

use jiff::Timestamp;
use stockroute_model::{
    Bucket, Counter, Levels, Marker, OperationId, ReservationId,
    current::{Home, Record},
};
use uuid::Uuid;

use crate::{
    Error, Ledger,
    cells::{self, LEVELS, OFFSETS},
    counters::{self, DAY_COLUMNS, PURCHASE_COLUMNS, SHARD_COLUMNS},
    pools, reservations,
    sql::{Query, Row, Session, Value, values},
};

pub(crate) const PAGE: usize = 5_000;
/// The limit makes the database start from the legs, and not from all the reservations that there have been.
const MOST_ENDED: usize = 100_000;

/// Each method gives the next page of its kind, and an empty one at the end.
pub struct Snapshot {
    pub(crate) session: Session,
    partition: u16,
    partitions: u16,
    after_cell: [Value; 2],
    after_pool: [Value; 3],
    after_purchases: Uuid,
    has_read_the_rest: bool,
    after_home: Uuid,
    after_ended: Uuid,
    after_leg: Uuid,
    after_marker: (Timestamp, Uuid),
}

impl Ledger {
    /// Markers that have expired by `now` are left out.
    pub async fn snapshot(&self, partition: u16, partitions: u16, now: Timestamp) -> Result<Snapshot, Error> {
        Ok(Snapshot {
            session: self.database.snapshot().await?,
            partition,
            partitions,
            after_cell: values!["", ""],
            after_pool: values!["", "", ""],
            after_purchases: Uuid::nil(),
            has_read_the_rest: false,
            after_home: Uuid::nil(),
            after_ended: Uuid::nil(),
            after_leg: Uuid::nil(),
            after_marker: (now, Uuid::nil()),
        })
    }
}

impl Snapshot {
    /// Cells, pools, customers' purchases, then daily capacities and shards. A spread cell has its own counter's levels.
    pub async fn counters(&mut self) -> Result<Vec<(Counter, Levels)>, Error> {
        let sql = format!("SELECT warehouse, sku, {LEVELS}, {OFFSETS} FROM cells WHERE (warehouse, sku) > (?, ?)");
        let cell = |row: &Row| Ok((Counter::Cell(row.text("warehouse")?, row.text("sku")?), cells::own_levels(row)?));
        let page = self.page(Query::new(sql, self.after_cell.clone()), "warehouse, sku", cell).await?;
        if let Some((Counter::Cell(warehouse, sku), _)) = page.last() {
            self.after_cell = values![warehouse, sku];
            return Ok(page);
        }
        let sql = format!("SELECT warehouse, pool, sku, {LEVELS} FROM pools WHERE (warehouse, pool, sku) > (?, ?, ?)");
        let page = self.page(Query::new(sql, self.after_pool.clone()), "warehouse, pool, sku", pools::read).await?;
        if let Some((warehouse, pool, sku)) = page.last().and_then(|(counter, _)| counter.pool()) {
            self.after_pool = values![&warehouse, pool.to_string().as_str(), sku];
            return Ok(page);
        }
        let sql = format!("SELECT {PURCHASE_COLUMNS} FROM purchases WHERE id > ?");
        let mut page = self.page(Query::new(sql, values![self.after_purchases]), "id", counters::purchases).await?;
        if let Some((Counter::Purchases(id), _)) = page.last() {
            self.after_purchases = *id;
        } else if !std::mem::replace(&mut self.has_read_the_rest, true) {
            let own = |columns, table| {
                let sql = format!("SELECT {columns} FROM {table} WHERE bucket % ? = ?");
                Query::new(sql, values![self.partitions, self.partition])
            };
            let (days, shards) = (own(DAY_COLUMNS, "capacity"), own(SHARD_COLUMNS, "shards"));
            let (days, shards) = (self.session.rows(days).await?, self.session.rows(shards).await?);
            page =
                days.iter().map(counters::day).chain(shards.iter().map(counters::shard)).collect::<Result<_, _>>()?;
        }
        Ok(page)
    }

    /// The homes of open reservations.
    pub(crate) async fn homes(&mut self) -> Result<Vec<Home>, Error> {
        let sql = "SELECT id, document, legs FROM reservations WHERE is_open AND id > ?";
        let homes = self.page(Query::new(sql, values![self.after_home]), "id", reservations::home).await?;
        self.after_home = homes.last().map_or(self.after_home, |home| home.id.0);
        Ok(homes)
    }

    /// The homes of holds that have ended and still have a leg to free, which would else wait for its deadline.
    async fn ended_homes(&mut self) -> Result<Vec<Home>, Error> {
        let sql = "SELECT id, document, legs FROM reservations WHERE id IN ( \
                       SELECT reservation_id FROM legs \
                       WHERE NOT (SELECT is_open FROM reservations WHERE id = reservation_id) ORDER BY 1 LIMIT ? \
                   ) AND id > ?";
        let homes = self.page(Query::new(sql, values![MOST_ENDED, self.after_ended]), "id", reservations::home).await?;
        self.after_ended = homes.last().map_or(self.after_ended, |home| home.id.0);
        Ok(homes)
    }

    /// The homes of open reservations, those of ended holds that have legs, then the legs.
    #[doc(hidden)]
    pub async fn next_records(&mut self) -> Result<Vec<Record>, Error> {
        let mut homes = if self.after_leg.is_nil() { self.homes().await? } else { Vec::new() };
        if homes.is_empty() && self.after_leg.is_nil() && self.partitions > 1 {
            homes = self.ended_homes().await?;
        }
        if !homes.is_empty() {
            return Ok(homes.into_iter().map(|home| Record::Home(home.into())).collect());
        }
        let sql = "SELECT document FROM legs WHERE partition_number = ? AND reservation_id > ? \
                   ORDER BY reservation_id LIMIT ?";
        let rows = self.session.rows(Query::new(sql, values![self.partition, self.after_leg, PAGE])).await?;
        let legs: Vec<_> = rows.iter().map(|row| row.json("document").map(Record::Leg)).collect::<Result<_, _>>()?;
        self.after_leg = legs.last().map_or(self.after_leg, |leg| leg.id().0);
        Ok(legs)
    }

    pub async fn markers(&mut self) -> Result<Vec<Marker>, Error> {
        let sql = "SELECT id, fingerprint, expires_at, bucket, reservation_id FROM operations WHERE (expires_at, id) > (?, ?)";
        let marker = |row: &Row| {
            Ok(Marker {
                operation: OperationId(row.uuid("id")?),
                fingerprint: row.int("fingerprint")?,
                expires_at: row.time("expires_at")?,
                bucket: Bucket::new(row.int("bucket")?),
                reservation: row.optional_uuid("reservation_id")?.map(ReservationId),
            })
        };
        let (time, id) = self.after_marker;
        let page = self.page(Query::new(sql, values![time, id]), "expires_at, id", marker).await?;
        self.after_marker = page.last().map_or(self.after_marker, |last| (last.expires_at, last.operation.0));
        Ok(page)
    }

    async fn page<T>(
        &mut self,
        query: Query,
        order: &str,
        read: impl Fn(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        // With one partition the test is left out, lest the planner think that few rows pass it and sort them all.
        let query = match self.partitions {
            1 => query,
            _ => query.then("AND bucket % ? = ?", values![self.partitions, self.partition]),
        };
        let query = query.then(&format!("ORDER BY {order} LIMIT ?"), values![PAGE]);
        self.session.rows(query).await?.iter().map(read).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{from_value, json};
    use stockroute_model::{
        Cause, Epoch, Position,
        current::{Change, Entry},
    };

    use super::*;
    use crate::{Installation, Page};

    fn id(number: u128) -> ReservationId {
        ReservationId(Uuid::from_u128(number))
    }

    fn home(number: u128, status: &str) -> Record {
        let reservation = json!({
            "id": id(number), "status": status, "version": 2, "created_at": "2027-01-01T00:00:00Z",
            "order": {"destination": {"country": "US"}, "lines": [{"sku": "A", "quantity": 1}]},
            "destination": {"country": "US", "lat": 1.0, "lon": 1.0, "precision": "country"},
            "optimal": true, "lower_bound": 0, "shipments": [], "shipments_made": 0,
        });
        from_value(json!({"home": {"id": id(number), "reservation": reservation, "legs": {"1": 1}}})).unwrap()
    }

    fn leg(number: u128) -> Record {
        let claim = json!([{"cell": ["east", "A"]}, {"on_hand": 0, "held": 1, "committed": 0}]);
        from_value(json!({"leg": {"id": id(number), "share": {"attempt": 1, "claims": [claim]}}})).unwrap()
    }

    fn page(partition: u16, records: Vec<Record>) -> Page {
        let change =
            |record| Change { marker: None, cause: Cause::new("", ""), record: Some(record), movements: vec![] };
        let (position, changes) = (Position { number: 1, link: 1 }, records.into_iter().map(change).collect());
        let entry = Entry { position, previous_link: 0, time: Timestamp::UNIX_EPOCH, changes };
        Page::listing(partition, Epoch::default(), Position::default(), &[entry]).unwrap()
    }

    #[tokio::test]
    async fn an_ended_hold_is_loaded_only_while_it_has_a_leg_to_free() {
        let folder = tempfile::tempdir().unwrap();
        let ledger = Ledger::open_file(&folder.path().join("ledger.db")).await.unwrap();
        ledger.install(Installation { id: Uuid::nil(), partitions: 2 }).await.unwrap();
        let homes = page(0, vec![home(1, "released"), home(2, "released"), home(3, "held")]);
        assert_eq!(ledger.append(vec![homes, page(1, vec![leg(2), leg(3)])]).await.unwrap(), [0, 1]);
        ledger.catch_up().await.unwrap();

        for (partition, expected) in [(0, [home(3, "held"), home(2, "released")]), (1, [leg(2), leg(3)])] {
            let mut snapshot = ledger.snapshot(partition, 2, Timestamp::UNIX_EPOCH).await.unwrap();
            let mut records = Vec::new();
            while let page = snapshot.next_records().await.unwrap()
                && !page.is_empty()
            {
                records.extend(page);
            }
            assert_eq!(records, expected);
        }
    }
}
