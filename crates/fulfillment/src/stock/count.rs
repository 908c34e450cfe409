//! Absolute figures, which may not undo what happened after they were taken.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use stockroute_ledger::CellFilter;
use stockroute_model::{Action, AsOf, Cause, Count, Invalid, Levels, Move, Sku, Units, WarehouseId};
use stockroute_wire::{CountedAt, CountedFigure, NewCounts, current::Cells};
use tokio::time::Instant;

use super::{Stock, net::Meaning};
use crate::{
    Answer, Call, Error, Work,
    attempts::Attempts,
    checks::{each_once, not_in_future, some_lines},
};

/// What a count says of a SKU, and when that was true.
pub(crate) struct Figure<'a> {
    pub(crate) sku: &'a Sku,
    /// Below zero only if it is net of orders.
    pub(crate) units: i64,
    pub(crate) time: Timestamp,
}

/// A figure, set against its cell's history.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    /// The cell in the ledger.
    pub(crate) levels: Levels,
    /// What was on the shelf when the figure was true.
    pub(crate) found: Units,
    /// The part of that which a net figure had taken off.
    pub(super) added_back: u32,
    pub(crate) as_of: AsOf,
}

impl Footing {
    /// Whether the cell has no count that is as new.
    pub(crate) fn is_newest(&self) -> bool {
        self.levels.counted_at < Some(self.as_of.time)
    }

    pub(crate) fn count(&self) -> Count {
        Count { on_hand: self.found, expected_on_hand: None, as_of: Some(self.as_of) }
    }
}

impl Stock {
    pub async fn count(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &NewCounts,
    ) -> Result<Answer<Cells>, Error> {
        call.actor.warehouse(&self.settings.current().network, warehouse)?;
        let meaning = Meaning::of(request.basis, request.orders_through, self.matrix.now())?;
        check(request, meaning)?;
        call.actor.share.spend(Work::Change(request.lines.len())).await;
        let operation = self.receipts.operation(call, request);
        let room = self.quota.room_for(&call.actor, request.lines.iter().map(|line| (warehouse, &line.sku))).await;
        let (_room, attempts) = (self.unless_repeated(warehouse, &operation, room).await?, Attempts::new());
        let mut counted_at = None;
        loop {
            attempts.next()?;
            let mut dated = None;
            if let Some(given) = request.counted_at {
                let now = self.barrier_for_counts(warehouse, meaning).await?;
                let time = *counted_at.get_or_insert(count_time(given, now)?);
                let counts = self.dated_counts(call, warehouse, request, time, meaning).await;
                dated = self.unless_repeated(warehouse, &operation, counts).await?;
            }
            let undated =
                |line: &CountedFigure| Count { on_hand: clamp(line.on_hand), expected_on_hand: None, as_of: None };
            let counts = dated.unwrap_or_else(|| request.lines.iter().map(undated).collect());
            let count = |(line, count): (&CountedFigure, _)| Move {
                counter: request.state.counter(warehouse, &line.sku),
                action: Action::Count(Count { expected_on_hand: line.expected_on_hand, ..count }),
            };
            let moves = request.lines.iter().zip(counts).map(count).collect();
            let cause = Cause { note: request.note.clone(), ..Cause::new(&call.actor.name, "counted") };
            if let changed @ Some(_) = self.change(warehouse, &operation, cause, moves).await? {
                return self.report(&call.actor, warehouse, changed).await;
            }
        }
    }

    async fn dated_counts(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        NewCounts { lines, state, .. }: &NewCounts,
        time: Timestamp,
        meaning: Meaning,
    ) -> Result<Vec<Count>, Error> {
        let figures: Vec<_> = lines.iter().map(|line| Figure { sku: &line.sku, units: line.on_hand, time }).collect();
        let skus: Vec<_> = lines.iter().map(|line| &line.sku).collect();
        self.require_not_deleted_since(warehouse, &skus, ("counted_at", time)).await?;
        if let Some(pool) = state.pool() {
            let bases = call.actor.share.search(self.pool_bases(warehouse, &pool, &skus, time)).await?;
            let count = |(line, as_of): (&CountedFigure, _)| Count {
                on_hand: clamp(line.on_hand),
                expected_on_hand: None,
                as_of: Some(as_of),
            };
            return Ok(lines.iter().zip(bases).map(count).collect());
        }
        let footings = call.actor.share.search(self.footings(warehouse, &figures, meaning)).await?;
        self.note_net_counts(warehouse, figures.iter().zip(&footings), meaning).await?;
        Ok(footings.iter().map(Footing::count).collect())
    }

    /// Returns once the tables and the copy of the levels have all that a warehouse's partition had at the time returned.
    /// For net figures, the tables then have the warehouse's orders too.
    pub(crate) async fn barrier_for_counts(
        &self,
        warehouse: &WarehouseId,
        meaning: Meaning,
    ) -> Result<Timestamp, Error> {
        let partition = self.matrix.of(warehouse.bucket());
        let now = self.durability.barrier(partition).await?;
        if meaning != Meaning::Shelf {
            self.durability.barrier_orders_at(warehouse).await?;
        }
        partition.refresh(Some(Instant::now())).await?;
        Ok(now)
    }

    /// The SKUs whose cells were deleted after they were counted. Such a count would bring back units that are gone.
    pub(crate) async fn deleted_since<'a>(
        &self,
        warehouse: &WarehouseId,
        figures: &[Figure<'a>],
    ) -> Result<BTreeSet<&'a Sku>, Error> {
        let Some(oldest) = figures.iter().map(|figure| figure.time).min() else { return Ok(BTreeSet::new()) };
        let skus: Vec<_> = figures.iter().map(|figure| figure.sku).collect();
        let deleted = self.ledger.deleted_since(warehouse, &skus, oldest).await?;
        Ok(figures.iter().filter(|one| deleted.get(one.sku) > Some(&one.time)).map(|one| one.sku).collect())
    }

    /// For each figure, its cell in the ledger and what that says has flowed since. The caller passes
    /// [`Self::barrier_for_counts`] first.
    ///
    /// The script adds whatever flows after this read, so the sum is exact however busy the cell is.
    pub(crate) async fn footings(
        &self,
        warehouse: &WarehouseId,
        figures: &[Figure<'_>],
        meaning: Meaning,
    ) -> Result<Vec<Footing>, Error> {
        let known = self.known_orders(warehouse, figures, meaning).await?;
        let added_back = |sku: &Sku| known.get(sku).and_then(|orders| orders.unshipped).unwrap_or(0);
        let found = |figure: &Figure<'_>| clamp(figure.units + i64::from(added_back(figure.sku)));

        // A cell that Redis did not have after the barrier has no row to look for.
        let exist = self.matrix.has_cells(warehouse, figures.iter().map(|figure| figure.sku));
        let existing = figures.iter().zip(exist).filter(|(_, exists)| *exists).map(|(figure, _)| figure.sku.clone());
        let filter = CellFilter { skus: existing.collect(), ..CellFilter::default() };
        let cells = match filter.skus.len() {
            0 => Vec::new(),
            all => self.ledger.cells(warehouse, &filter, None, all).await?,
        };
        let cells: BTreeMap<_, _> = cells.iter().map(|cell| (&cell.sku, cell)).collect();

        // Only a cell that has changed since its count needs a look at the history.
        let mut changed = BTreeMap::<Timestamp, BTreeMap<&Sku, Units>>::new();
        for figure @ &Figure { sku, time, .. } in figures {
            if cells.get(sku).is_some_and(|cell| cell.updated_at > time && cell.levels.counted_at <= Some(time)) {
                changed.entry(time).or_default().insert(sku, found(figure));
            }
        }
        let mut looked_up = BTreeMap::new();
        for (time, counts) in &changed {
            looked_up.extend(self.ledger.count_bases_net_of_write_offs(warehouse, counts, *time).await?);
        }
        // Asked last, as retention may have run meanwhile.
        if let Some((oldest, counts)) = changed.first_key_value()
            && let Some(sku) = counts.keys().next()
            && *oldest < self.ledger.whole_since().await?
        {
            let why = format!("{sku} has changed since {oldest}, and history that old is no longer kept");
            return Err(Invalid::field("counted_at", why).into());
        }
        let footing = |figure @ &Figure { sku, time, .. }: &Figure<'_>| {
            let (levels, mut as_of) = looked_up.get(sku).copied().unwrap_or_else(|| {
                let levels = cells.get(sku).map(|cell| cell.levels).unwrap_or_default();
                (levels, AsOf { time, flow: levels.flow, backdated: levels.backdated })
            });
            // The orders were read first. A shipment that has been backdated since then makes the count stale.
            as_of.backdated = known.get(sku).map_or(as_of.backdated, |orders| orders.backdated);
            Footing { levels, found: found(figure), added_back: added_back(sku), as_of }
        };
        Ok(figures.iter().map(footing).collect())
    }
}

fn check(request: &NewCounts, meaning: Meaning) -> Result<(), Invalid> {
    some_lines("lines", request.lines.len())?;
    each_once(request.lines.iter().map(|line| &line.sku))?;
    if meaning != Meaning::Shelf && !request.state.is_sellable() {
        return Err(Invalid::field("basis", "only sellable stock can be net of orders"));
    }
    if meaning != Meaning::Shelf && request.counted_at.is_none() {
        return Err(Invalid::field(
            "counted_at",
            "say when figures whose basis is `available` were true: a time, or `now`",
        ));
    }
    let most = i64::from(Units::MAX);
    let least = if meaning == Meaning::Shelf { 0 } else { -most };
    match request.lines.iter().enumerate().find(|(_, line)| !(least..=most).contains(&line.on_hand)) {
        Some((index, line)) => Err(Invalid::field(
            format_args!("lines[{index}].on_hand"),
            format_args!("must be a whole number from {least} to {most}, not {}", line.on_hand),
        )),
        None => Ok(()),
    }
}

fn clamp(units: i64) -> Units {
    Units::try_from(units.min(Units::MAX.into())).unwrap_or_default()
}

pub(crate) fn count_time(given: CountedAt, now: Timestamp) -> Result<Timestamp, Error> {
    match given {
        CountedAt::Now => Ok(now),
        CountedAt::At(time) => Ok(not_in_future("counted_at", time, now)?),
    }
}
