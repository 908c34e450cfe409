//! The final levels: the sums over open reservations, and the same wherever they are read.

use std::collections::{BTreeMap, BTreeSet};

use super::{Audit, Rule};
use crate::{
    Levels,
    books::Counters,
    catalogue::daily_capacity,
    history::{Line, Order, total},
};

impl Audit<'_> {
    pub(super) fn claims(&mut self) {
        let books = self.books;
        let mut taken = BTreeMap::<&str, Counters>::new();
        for movement in &books.movements {
            if let Some(id) = &movement.reservation_id {
                let levels = taken.entry(id).or_default().entry(movement.place()).or_default();
                levels.held += movement.held_change;
                levels.committed += movement.committed_change;
            }
        }
        let (mut cells, mut days) = (Counters::new(), Counters::new());
        for order in &books.orders {
            let mut own = Counters::new();
            add_units(order, &mut own);
            add_units(order, &mut cells);
            add_shipments(order, &mut days);
            let taken = taken.remove(order.id.as_str()).unwrap_or_default();
            self.compare(Rule::Partial, (&order.reference, &own), ("its movements", &taken));
        }
        for (id, taken) in &taken {
            self.compare(Rule::Partial, ("no reservation", &Counters::new()), (id, taken));
        }

        let promised = books.cells.iter().map(|(place, cell)| (place.clone(), Levels { on_hand: 0, ..*cell }));
        self.compare(Rule::Drift, ("the open reservations", &cells), ("the ledger", &promised.collect()));
        self.compare(Rule::Drift, ("the shipments", &days), ("the ledger", &books.capacity));
        for (place, day) in &days {
            let fits = Some(day.on_hand + day.held + day.committed) <= daily_capacity(&place.0);
            self.require(fits, Rule::Oversold, format_args!("the capacity of {place:?} has {day:?}"));
        }
        if let Some(units) = self.history.flash_sale.map(i64::from) {
            let sold: i64 = cells.values().map(|cell| cell.committed).sum();
            let rule = if sold > units { Rule::Oversold } else { Rule::Undersold };
            self.require(sold == units, rule, format_args!("the flash sale sold {sold} of {units}"));
        }
        self.agreement();
        self.report();
    }

    fn report(&mut self) {
        let orders = self.books.orders.iter().chain(&self.books.docks.orders);
        let mut sums = BTreeMap::<&str, i64>::new();
        for sale in orders.filter(|order| matches!(order.status.as_str(), "confirmed" | "fulfilled" | "cancelled")) {
            let kept = |line: &Line| line.quantity - line.cancelled;
            let sent = sale.shipments.iter().filter(|shipment| shipment.lines.iter().any(|line| kept(line) > 0)).count()
                as i64;
            for (figure, more) in [
                ("orders", i64::from(sent > 0)),
                ("split_orders", i64::from(sent > 1)),
                ("shipments", sent),
                ("units", sale.units(kept).values().sum()),
                ("returned_units", sale.units(|line| line.returned).values().sum()),
                ("shipping_cost", sale.shipments.iter().map(|shipment| shipment.shipping_cost).sum()),
            ] {
                *sums.entry(figure).or_default() += more;
            }
        }
        for (figure, sum) in sums {
            let reported = &self.books.reported[figure];
            self.require(
                *reported == sum,
                Rule::Drift,
                format_args!("the report has {reported} {figure}, and the sales {sum}"),
            );
        }
    }

    fn agreement(&mut self) {
        let books = self.books;
        let counters =
            [&books.cells, &books.capacity, &books.purchases].into_iter().flat_map(Counters::clone).collect();
        self.compare(Rule::Disagreement, ("the ledger", &counters), ("Redis", &books.in_redis));
        self.compare(Rule::Disagreement, ("the ledger", &books.cells), ("the API", &books.cells_by_api));
        for (row, shown) in books.orders.iter().filter(|order| order.is_open()).zip(&books.open_by_api) {
            let detail = format_args!("the ledger has {row:?}, and the API {shown:?}");
            self.require(shown.as_ref() == Some(row), Rule::Disagreement, detail);
        }
        let free = books.cells.iter().map(|((_, sku), cell)| (sku, (cell.on_hand - cell.held - cell.committed).max(0)));
        let available = total(free);
        for (node, offered) in books.on_offer.iter().enumerate() {
            let offered = total(offered.iter().map(|(sku, units)| (sku, *units)));
            let detail = format_args!("node {node} offers {offered:?}, and the ledger has {available:?}");
            self.require(offered == available, Rule::Disagreement, detail);
        }
    }

    /// A counter that is absent is at zero.
    pub(super) fn compare(
        &mut self,
        rule: Rule,
        (name, counters): (&str, &Counters),
        (other_name, others): (&str, &Counters),
    ) {
        for place in counters.keys().chain(others.keys()).collect::<BTreeSet<_>>() {
            let [one, other] = [counters, others].map(|side| side.get(place).copied().unwrap_or_default());
            self.require(one == other, rule, format_args!("{place:?}: {one:?} by {name}, {other:?} by {other_name}"));
        }
    }
}

fn add_units(order: &Order, cells: &mut Counters) {
    for shipment in &order.shipments {
        for line in &shipment.lines {
            promise(order, cells.entry((shipment.warehouse.clone(), line.sku.clone())).or_default(), line.unshipped());
        }
    }
}

/// A shipment keeps its place in the day once any of it has left. A pickup has none.
fn add_shipments(order: &Order, days: &mut Counters) {
    let sent = order.shipments.iter().filter(|shipment| shipment.ready_by.is_none());
    for shipment in sent.filter(|shipment| daily_capacity(&shipment.warehouse).is_some()) {
        let day = days.entry((shipment.warehouse.clone(), shipment.ships_on.clone())).or_default();
        if shipment.lines.iter().any(|line| line.shipped > 0) {
            day.on_hand += 1;
        } else if shipment.lines.iter().any(|line| line.unshipped() > 0) {
            promise(order, day, 1);
        }
    }
}

pub(super) fn promise(order: &Order, levels: &mut Levels, units: i64) {
    match order.status.as_str() {
        "held" => levels.held += units,
        "confirmed" => levels.committed += units,
        _ => {}
    }
}
