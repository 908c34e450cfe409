//! What the ledger's levels and legs should be, by its own movements and reservations.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use stockroute_journal::Debts;
use stockroute_ledger::current::Books;
use stockroute_model::{
    Claims, Counter, Delta, Leg, Levels, ReservationId, Share, Spread,
    current::{Home, Record},
    supply::{AllocationLimit, Pool},
};

use super::correction::{quantities, with_quantities};

/// The levels that the movements and the open records give, for each counter whose row in the ledger says otherwise.
pub(super) fn due_levels(books: &Books, partitions: u16) -> BTreeMap<Counter, Levels> {
    let homes = books.homes.values().map(|home| Record::Home(home.clone().into()));
    let legs = books.legs.values().map(|leg| Record::Leg(leg.clone().into()));
    let mut claims = Claims::new();
    for (counter, claim) in homes.chain(legs).flat_map(|record| record.claims(partitions)) {
        *claims.entry(counter).or_default() += claim;
    }
    claim_for_supply(books, &mut claims);
    claim_for_shards(books, &mut claims);
    let rowless = books.histories.keys().chain(claims.keys()).filter(|counter| !books.counters.contains_key(counter));
    let due = |counter: &Counter| {
        let kept = books.counters.get(counter).copied().unwrap_or_default();
        let claimed = claims.get(counter).copied().unwrap_or_default();
        let history = books.histories.get(counter).copied().unwrap_or_default();
        let (base, on_hand) = match counter {
            Counter::Cell(..) if !counter.is_pool() => {
                let (safety_stock, unit_cost) = (history.safety_stock, history.unit_cost);
                (Levels { safety_stock, unit_cost, ..kept }, history.sum.on_hand)
            }
            _ => (kept, kept.on_hand.into()),
        };
        let due = with_quantities(base, Delta { on_hand, ..claimed });
        let is_deleted = history.version == 0 && books.histories.contains_key(counter);
        let lacks_its_row = kept.version == 0 && !is_deleted;
        (due != kept || lacks_its_row || quantities(&due).on_hand != on_hand).then(|| (counter.clone(), due))
    };
    books.counters.keys().chain(rowless).filter_map(due).collect()
}

/// What the pools say that a cell owes to waiting orders and protects for channels, for each whose debts in the ledger
/// say otherwise.
pub(super) fn due_debts(books: &Books, due_levels: &BTreeMap<Counter, Levels>) -> BTreeMap<Counter, Debts> {
    let cleared = |(cell, debts): (&Counter, &Debts)| (cell.clone(), Debts { owed: 0, protected: 0, ..*debts });
    let mut due: BTreeMap<_, _> = books.debts.iter().map(cleared).collect();
    for (counter, levels) in &books.counters {
        let (Some((warehouse, pool, sku)), levels) = (counter.pool(), due_levels.get(counter).unwrap_or(levels)) else {
            continue;
        };
        let (owed, protected) = match pool {
            Pool::Backorder => (levels.held.saturating_add(levels.committed), 0),
            Pool::Arrived(_) => (levels.on_hand, 0),
            Pool::Allocation(one) if one.limit == AllocationLimit::Protected => (0, levels.available()),
            _ => continue,
        };
        let sum = due.entry(Counter::Cell(warehouse, sku.clone())).or_default();
        (sum.owed, sum.protected) = (sum.owed.saturating_add(owed), sum.protected.saturating_add(protected));
    }
    due.retain(|cell, debts| *debts != books.debts.get(cell).copied().unwrap_or_default());
    due
}

/// Adds to each cell's claims what it has set aside for waiting orders, and what it has committed to transfers.
fn claim_for_supply(books: &Books, claims: &mut Claims) {
    for (cell, debts) in books.debts.iter().filter(|(_, debts)| debts.set_aside > 0) {
        claims.entry(cell.clone()).or_default().held += i64::from(debts.set_aside);
    }
    for (counter, levels) in &books.counters {
        if let Some((warehouse, Pool::Unsent(_), sku)) = counter.pool() {
            claims.entry(Counter::Cell(warehouse, sku.clone())).or_default().committed += i64::from(levels.on_hand);
        }
    }
}

/// Adds to each spread cell's claims what it has lent: the units that holds have from its shards, and the spare ones.
fn claim_for_shards(books: &Books, claims: &mut Claims) {
    let prepared = books.legs.values().flat_map(|leg| &leg.prepared).flat_map(|prepared| &prepared.shifts);
    let in_motion: HashSet<_> = prepared.filter_map(|(counter, _)| counter.cell()).collect();
    for (cell, spread) in Spread::all_of(&books.counters) {
        let drawn: i64 = spread.allowances().map(|(_, levels)| i64::from(levels.held)).sum();
        // While a step moves a hold from a shard to the cell, its units are counted in both or in neither.
        let kept = books.counters.get(&cell).filter(|_| in_motion.contains(&(&spread.warehouse, &spread.sku)));
        let claim = claims.entry(cell).or_default();
        claim.held = kept.map_or(claim.held + drawn + spread.spare(), |kept| kept.held.into());
    }
}

/// Each leg that is prepared, missing or not what its home says, with its partition and what home says.
///
/// A sale's prepares, decision and settlements reach the ledger in order, so its legs agree at every moment unless they
/// are prepared. A hold's may not, and a hold that has lost a leg or its home ends by itself.
pub(super) fn stray_legs(books: &Books, partitions: u16) -> Vec<(u16, Leg, Share)> {
    let mut places: BTreeSet<(u16, ReservationId)> = books.legs.keys().copied().collect();
    for home in books.homes.values() {
        places.extend(away(home, partitions).into_iter().map(|partition| (partition, home.id)));
    }
    let stray = |(partition, id)| {
        let leg = books.legs.get(&(partition, id)).cloned().unwrap_or_else(|| Leg::empty(id));
        let decided = books.homes.get(&id).map(|home| home.share(partition, partitions)).unwrap_or_default();
        (leg.prepared.is_some() || leg.share != decided).then_some((partition, leg, decided))
    };
    places.into_iter().filter_map(stray).collect()
}

/// The partitions other than its own from which a reservation takes.
pub(super) fn away(home: &Home, partitions: u16) -> BTreeSet<u16> {
    let counters = home.reservation.iter().flat_map(|reservation| reservation.claims().into_keys());
    let places = counters.map(|counter| counter.bucket().partition(partitions));
    places.filter(|partition| *partition != home.id.bucket().partition(partitions)).collect()
}

pub(super) fn is_sold(share: &Share) -> bool {
    !share.claims.is_empty() && share.expires_at.is_none()
}
