//! The docks' orders: what they claim, and that the units which came for them went to nobody else.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    ops::Range,
};

use super::{Audit, Rule, claims::promise};
use crate::{
    DockBooks, Event, Levels, Order,
    books::{Counters, Place},
    history::total,
};

impl Audit<'_> {
    pub(super) fn waiting(&mut self) {
        let docks = &self.books.docks;
        let (mut claims, mut hoped_for) = (Counters::new(), BTreeMap::<Place, i64>::new());
        for order in docks.orders.iter().filter(|order| order.is_open()) {
            for (place, units, is_lost) in claims_of(order) {
                *hoped_for.entry(place.clone()).or_default() += if is_lost { 0 } else { units };
                promise(order, claims.entry(place).or_default(), units);
            }
        }
        let (mut owed, kept_for_kits) = (BTreeMap::new(), kept_for_kits(docks));
        for ((name, sku), row) in &docks.counters {
            let parts: Vec<_> = name.split('/').collect();
            let (cell, promised) = ((parts[0].to_owned(), sku.clone()), row.held + row.committed);
            match parts[1..] {
                ["unsent", _] => claims.entry(cell).or_default().committed += row.on_hand,
                ["backorder"] if promised > 0 => *owed.entry(cell).or_default() += promised,
                ["arrived", _] if row.on_hand > 0 => {
                    let is_kept =
                        kept_for_kits.get(&(name.clone(), sku.clone())).is_some_and(|units| row.on_hand <= *units);
                    self.require(is_kept, Rule::Stall, format_args!("{name} has {sku} that was never handed over"));
                    claims.entry(cell.clone()).or_default().held += row.on_hand;
                    *owed.entry(cell).or_default() += row.on_hand;
                }
                _ => {}
            }
        }
        // Units that are set aside count as held, so this also finds a backorder that was left waiting beside its units.
        let is_stock = |name: &str| !matches!(name.split('/').nth(1), Some("cap" | "protected"));
        let promised = docks
            .counters
            .iter()
            .filter(|(place, _)| is_stock(&place.0))
            .map(|(place, row)| (place.clone(), Levels { on_hand: 0, ..*row }));
        self.compare(Rule::Drift, ("the docks' orders", &claims), ("the ledger", &promised.collect()));
        let detail = format_args!("the cells owe {:?}, and the backorders and arrivals are {owed:?}", docks.owed);
        self.require(docks.owed == owed, Rule::Drift, detail);
        for (place, units) in hoped_for {
            let supply = docks.counters.get(&place).map_or(0, |row| row.on_hand);
            self.require(
                units <= supply,
                Rule::Oversold,
                format_args!("orders count on {units} of the {supply} in {place:?}"),
            );
        }

        let mut lives = HashMap::<_, Vec<_>>::new();
        docks.events.iter().for_each(|event| lives.entry(&event.document.id).or_default().push(event));
        for life in lives.values() {
            let [first, last] = [0, life.len() - 1].map(|at| life[at].document.units(|line| line.quantity));
            let detail = format_args!("{} began with {first:?} and ended with {last:?}", life[0].document.reference);
            self.require(first == last, Rule::Partial, detail);
            self.kits(life);
        }
        self.receipts(&lives.into_values().collect::<Vec<_>>());
    }

    /// The very movement that shelves an inbound's first units must hold back those that sales are waiting for.
    ///
    /// Only sales whose next step was to be served count, as any other step may have let go of the units already. Nor do
    /// those that may have been given units from the shelf meanwhile.
    fn receipts(&mut self, lives: &[Vec<&Event>]) {
        let mut served = HashMap::<Place, Vec<_>>::new();
        for pair in lives.iter().flat_map(|life| life.windows(2)) {
            let is_sale = pair[0].document.status == "confirmed";
            for (place, units, _) in claims_of(&pair[0].document).filter(|_| is_sale && pair[1].kind == "served") {
                served.entry(place).or_default().push((pair[0].position..pair[1].position, units));
            }
        }
        let calls: HashMap<_, _> = self.history.dock_calls.iter().map(|call| (&call.key, call)).collect();
        let from_the_shelf = self.books.docks.movements.iter().filter(|one| one.reason == "kept_for_waiting");
        let (made_up, mut seen) = (BTreeSet::from_iter(from_the_shelf.map(|one| one.position)), HashSet::new());
        for receipt in
            self.books.docks.movements.iter().filter(|one| one.reason == "received" && one.on_hand_change > 0)
        {
            let id = receipt.note.as_ref().and_then(|note| calls.get(note)?.path.rsplit('/').nth(1));
            let pool = (format!("{}/incoming/{}", receipt.warehouse, id.unwrap_or_default()), receipt.sku.clone());
            let is_made_up = |span: &Range<i64>| made_up.range(span.clone()).next().is_some();
            let waits = served.get(&pool).into_iter().flatten();
            let waits = waits.filter(|(span, _)| span.contains(&receipt.position) && !is_made_up(span));
            let waiting: i64 = waits.map(|(_, units)| units).sum();
            let is_kept = !seen.insert(pool) || receipt.held_change >= waiting.min(receipt.on_hand_change);
            self.require(
                is_kept,
                Rule::Oversold,
                format_args!("{waiting} were waited for, and are on sale by {receipt:?}"),
            );
        }
    }
}

/// By pool of arrivals, the units that may rightly stay there: those that kits wait for, of which another part has not come.
fn kept_for_kits(docks: &DockBooks) -> BTreeMap<Place, i64> {
    let mut kept = BTreeMap::new();
    let has_kits = |order: &&Order| order.is_open() && order.lines.iter().any(|line| !line.components.is_empty());
    for order in docks.orders.iter().filter(has_kits) {
        let awaited = claims_of(order).filter(|((name, _), ..)| name.contains("/incoming/"));
        let awaited = Vec::from_iter(
            awaited.map(|((name, sku), units, _)| ((name.replace("/incoming/", "/arrived/"), sku), units)),
        );
        let arrived = |place: &Place| docks.counters.get(place).map_or(0, |row| row.on_hand);
        for (place, units) in &awaited {
            if awaited.iter().any(|(other, units)| other.0 == place.0 && other != place && arrived(other) < *units) {
                *kept.entry(place.clone()).or_default() += units;
            }
        }
    }
    kept
}

/// The cell or pool of each line that an order has still to send, its units, and whether they are said to be lost.
fn claims_of(order: &Order) -> impl Iterator<Item = (Place, i64, bool)> {
    order.shipments.iter().flat_map(|shipment| {
        let name = match shipment.awaits.as_deref() {
            None => shipment.warehouse.clone(),
            Some("backorder") => format!("{}/backorder", shipment.warehouse),
            Some(id) => format!("{}/incoming/{id}", shipment.warehouse),
        };
        let shelved = total(shipment.on_shelf.0.iter().flatten().map(|part| (&part.sku, part.quantity)));
        let claims = move |(sku, units): (String, i64)| {
            let here = shelved.get(&sku).copied().unwrap_or(0);
            [
                ((shipment.warehouse.clone(), sku.clone()), here, false),
                ((name.clone(), sku), units - here, shipment.supply_lost),
            ]
        };
        shipment.unshipped().into_iter().flat_map(claims).filter(|(_, units, _)| *units != 0)
    })
}
