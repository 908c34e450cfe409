//! What came of one scenario.

use std::{cmp::Reverse, collections::BTreeMap};

use foldhash::HashMap;
use jiff::civil::Date;
use serde::Serialize;
use stockroute_model::{
    Shortage, Sku, Strategy, WarehouseId,
    current::{OrderLine, Plan},
};
use stockroute_routing::{Network, Refusal};

use crate::{Refused, Scenario};

const SHORTAGES_KEPT: usize = 20;
/// The map sums the destinations in each square of this side.
pub(crate) const SQUARE_DEGREES: f64 = 0.5;

#[derive(Debug, Default, Serialize)]
pub struct Outcome {
    pub name: String,
    pub strategy: Strategy,
    pub orders: u64,
    /// The orders that got every unit.
    pub filled: u64,
    pub partly_filled: u64,
    /// The other orders, by the API's code for their refusal.
    pub refused: BTreeMap<&'static str, u64>,
    /// Also those that were refused. A kit counts as one.
    pub ordered_units: u64,
    pub shipments: u64,
    pub split_orders: u64,
    pub cost: u64,
    pub shipping_cost: u64,
    /// The plans that the solver could not prove the best.
    pub unproven: u64,
    /// Until an order's last shipment arrives, over those that have a date.
    pub mean_days_to_deliver: Option<f64>,
    /// How many orders took each number of days.
    pub days_to_deliver: BTreeMap<i64, u64>,
    pub warehouses: BTreeMap<WarehouseId, Sent>,
    /// The SKUs for which most units were lacking.
    pub shortages: Vec<Lack>,
    #[serde(skip)]
    lacking: HashMap<Sku, u64>,
    #[serde(skip)]
    pub(crate) cost_by_day: BTreeMap<Date, u64>,
    /// By a square's row and column and a warehouse's slot, the shipments that it sent there.
    #[serde(skip)]
    pub(crate) squares: HashMap<(i16, i16, u32), u64>,
}

#[derive(Debug, Default, Serialize)]
pub struct Sent {
    pub shipments: u64,
    pub units: u64,
    pub cost: u64,
}

#[derive(Debug, Serialize)]
pub struct Lack {
    pub sku: Sku,
    pub missing_units: u64,
}

impl Outcome {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        Self { name: scenario.name.clone(), strategy: scenario.strategy, ..Self::default() }
    }

    /// The orders that got any units.
    pub fn sold(&self) -> u64 {
        self.filled + self.partly_filled
    }

    /// Scenarios that sell different numbers of orders can be compared only by this.
    pub fn cost_of_an_order(&self) -> Option<f64> {
        (self.sold() > 0).then(|| self.cost as f64 / self.sold() as f64)
    }

    /// By how many percent an order costs more than in another scenario.
    pub fn dearer_than(&self, other: &Self) -> Option<f64> {
        Some(100.0 * (self.cost_of_an_order()? / other.cost_of_an_order().filter(|cost| *cost > 0.0)? - 1.0))
    }

    pub(crate) fn add_order(&mut self, lines: &[OrderLine]) {
        self.orders += 1;
        self.ordered_units += lines.iter().map(|line| u64::from(line.quantity.get())).sum::<u64>();
    }

    pub(crate) fn add_sale(&mut self, plan: &Plan, day: Date, network: &Network) {
        *(if plan.unfilled.is_empty() { &mut self.filled } else { &mut self.partly_filled }) += 1;
        plan.unfilled.iter().for_each(|line| self.lack(&line.sku, line.quantity.into()));
        self.shipments += plan.shipments.len() as u64;
        self.split_orders += u64::from(plan.shipments.len() > 1);
        self.unproven += u64::from(!plan.optimal);
        add(&mut self.cost, plan.cost);
        add(&mut self.shipping_cost, plan.shipping_cost);
        add(self.cost_by_day.entry(day).or_default(), plan.cost);
        let arrivals: Option<Vec<_>> = plan.shipments.iter().map(|shipment| shipment.delivers_by).collect();
        if let Some(last) = arrivals.into_iter().flatten().max() {
            *self.days_to_deliver.entry((last.duration_since(day).as_hours() / 24).max(0)).or_default() += 1;
        }
        let [row, column] =
            [plan.destination.lat, plan.destination.lon].map(|degrees| (degrees / SQUARE_DEGREES).floor() as i16);
        for shipment in &plan.shipments {
            let sent = self.warehouses.entry(shipment.warehouse.clone()).or_default();
            sent.shipments += 1;
            sent.units += shipment.lines.iter().map(|part| u64::from(part.quantity)).sum::<u64>();
            add(&mut sent.cost, shipment.cost);
            if let Some(depot) = network.warehouse(&shipment.warehouse) {
                *self.squares.entry((row, column, depot.slot)).or_default() += 1;
            }
        }
    }

    pub(crate) fn add_refusal(&mut self, why: &Refused) {
        *self.refused.entry(why.code()).or_default() += 1;
        if let Refused::Unplannable(Refusal::InsufficientStock(shortages)) = why {
            for Shortage { sku, requested, available } in shortages {
                self.lack(sku, requested.saturating_sub(*available));
            }
        }
    }

    pub(crate) fn finish(mut self) -> Self {
        let dated: u64 = self.days_to_deliver.values().sum();
        let days: f64 = self.days_to_deliver.iter().map(|(days, orders)| *days as f64 * *orders as f64).sum();
        self.mean_days_to_deliver = (dated > 0).then(|| days / dated as f64);
        let mut lacking =
            Vec::from_iter(std::mem::take(&mut self.lacking).into_iter().map(|(sku, units)| (Reverse(units), sku)));
        lacking.sort_unstable();
        let lack = |(Reverse(missing_units), sku)| Lack { sku, missing_units };
        Self { shortages: lacking.into_iter().take(SHORTAGES_KEPT).map(lack).collect(), ..self }
    }

    fn lack(&mut self, sku: &Sku, units: u64) {
        *self.lacking.entry(sku.clone()).or_default() += units;
    }
}

fn add(sum: &mut u64, cost: u64) {
    *sum = sum.saturating_add(cost);
}
