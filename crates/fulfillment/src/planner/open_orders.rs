//! Planning orders that another system has sold. Each gets what is on the shelves, safety stock too, and waits for the
//! rest where that is cheapest.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use jiff::civil::Date;
use stockroute_model::{
    Shortage, Sku, Units, WarehouseId,
    current::{Order, Plan, PlannedShipment},
};
use stockroute_reservation::{Matrix, Offer};
use stockroute_routing::{Budget, Level, Options, Refusal, Stock};
use tokio::time::Instant;

use super::{
    Joinable, Planner, earliest_day,
    replanning::{part_of, renumbered},
};
use crate::{Error, settings::Configuration};

/// Plans one order after another, and remembers what each takes, as the copy of the levels does not have them yet.
pub(crate) struct OpenOrderPlanner {
    matrix: Arc<Matrix>,
    settings: Arc<Configuration>,
    /// By slot.
    taken: HashMap<(u32, Sku), i64>,
    booked: HashMap<(u32, Date), u32>,
}

pub(crate) struct OpenPlan {
    pub(crate) plan: Plan,
    pub(crate) is_short: bool,
    /// The lines that wait in a warehouse which has no cell of their SKU.
    pub(crate) new_cells: Vec<(u32, WarehouseId, Sku)>,
}

/// What a plan may draw on.
#[derive(Clone, Copy, PartialEq)]
enum Supply {
    Shelves,
    /// Any number of units, wherever the SKU has a cell.
    Cells,
    /// Any number of units anywhere, if the line's seller has a cell or a product record of the SKU at all.
    Warehouses,
}

impl Planner {
    pub(crate) async fn for_open_orders(&self) -> Result<OpenOrderPlanner, Error> {
        if let (_, Some(outage)) = self.refresh_copies(Some(Instant::now())).await? {
            return Err(outage);
        }
        let earliest = earliest_day(self.matrix.now());
        let bookings = self.matrix.partitions().iter().flat_map(|partition| partition.bookings(earliest));
        let booked = bookings.map(|(slot, day, shipments)| ((slot, day), shipments)).collect();
        Ok(OpenOrderPlanner {
            matrix: self.matrix.clone(),
            settings: self.settings.current(),
            taken: HashMap::new(),
            booked,
        })
    }
}

impl OpenOrderPlanner {
    /// A pinned line goes to its warehouse, whatever is there. A refusal has its reason, and the line that it is about.
    pub(crate) fn plan(&mut self, order: &Order) -> Result<OpenPlan, (usize, String)> {
        let plan = self.place(order).map_err(|refusal| explained(order, refusal))?;
        let (mut is_short, mut new_cells) = (false, Vec::new());
        for PlannedShipment { warehouse, lines, capacity, ships_on, .. } in &plan.shipments {
            let slot = self.matrix.slots.of(warehouse);
            if capacity.is_some() {
                *self.booked.entry((slot, *ships_on)).or_default() += 1;
            }
            for line in lines {
                let offer = self.offers(&line.sku).into_iter().find(|offer| offer.slot == slot);
                let taken = self.taken.entry((slot, line.sku.clone())).or_default();
                new_cells
                    .extend((offer.is_none() && *taken == 0).then(|| (line.line, warehouse.clone(), line.sku.clone())));
                *taken += i64::from(line.quantity);
                is_short |= *taken > offer.map_or(0, unpromised);
            }
        }
        Ok(OpenPlan { plan, is_short, new_cells })
    }

    fn place(&self, order: &Order) -> Result<Plan, Refusal> {
        let mut partial = order.clone();
        partial.allow_partial = true;
        let present = match self.solve(&partial, Supply::Shelves, &[]) {
            Ok(plan) if plan.unfilled.is_empty() => return Ok(plan),
            Ok(plan) => Some(plan),
            Err(Refusal::InsufficientStock(_) | Refusal::NoPlan { .. }) => None,
            Err(refusal) => return Err(refusal),
        };
        let lacking: Vec<(u32, u32)> = match &present {
            Some(plan) => plan.unfilled.iter().map(|line| (line.line, line.quantity)).collect(),
            None => (0..).zip(order.lines.iter().map(|line| line.quantity.get())).collect(),
        };
        let lacking: Vec<_> = lacking.into_iter().flat_map(|(line, units)| order.parts_of(line, units)).collect();
        let (rest, numbers) = part_of(order, &lacking, false).map_err(|_| Refusal::SearchExhausted)?;
        let joinable = |one: &PlannedShipment| Joinable {
            warehouse: one.warehouse.clone(),
            carrier: one.carrier.clone(),
            contents: one.lines.iter().map(|line| (line.sku.clone(), line.quantity)).collect(),
        };
        let shipping: Vec<_> = present.iter().flat_map(|plan| &plan.shipments).map(joinable).collect();
        let waiting = self.solve(&rest, Supply::Cells, &shipping);
        let waiting = waiting.or_else(|_| self.solve(&rest, Supply::Warehouses, &shipping));
        // A shipment's own carrier may not take what is to join it.
        let waiting = renumbered(waiting.or_else(|_| self.solve(&rest, Supply::Warehouses, &[]))?, &numbers);
        Ok(present.into_iter().fold(waiting, joined).unproven())
    }

    fn solve(&self, order: &Order, supply: Supply, joins: &[Joinable]) -> Result<Plan, Refusal> {
        let (network, mut stock) = (&self.settings.network, self.stock(order, supply));
        let prefer = Joinable::describe(joins, &mut stock, &self.matrix);
        let options = Options { now: self.matrix.now(), budget: Budget::QUICK, prefer };
        match network.best_plan(order, &stock, &options) {
            Err(Refusal::SearchExhausted) => {
                network.best_plan(order, &stock, &Options { budget: Budget::FULL, ..options })
            }
            settled => settled,
        }
    }

    fn stock(&self, order: &Order, supply: Supply) -> Stock {
        let (network, mut stock) = (&self.settings.network, Stock::new());
        let mut by_sku = BTreeMap::<_, Vec<_>>::new();
        for line in &order.lines {
            line.parts().for_each(|(sku, each)| by_sku.entry(sku).or_default().push((line, each)));
        }
        for (sku, lines) in by_sku {
            let level = |offer: Offer| {
                let left = unpromised(offer) - self.taken.get(&(offer.slot, sku.clone())).unwrap_or(&0);
                let available = if supply == Supply::Shelves { left.max(0) as u32 } else { Units::MAX };
                (offer.slot, Level { slot: offer.slot, available, unit_cost: offer.unit_cost })
            };
            let mut levels: BTreeMap<_, _> = self.offers(sku).into_iter().map(level).collect();
            let is_known = lines.iter().any(|(line, _)| {
                let mut stocking = levels.keys().filter_map(|&slot| network.in_slot(slot));
                stocking.any(|depot| line.seller.admits(depot.owner()))
                    || network.product_in_force(line.seller.seller(), sku).is_some()
            });
            let mut least = BTreeMap::<_, u32>::new();
            if supply == Supply::Warehouses && is_known {
                least.extend(network.warehouses().map(|depot| (depot.slot, Units::MAX)));
            }
            for (line, each) in lines {
                if let Some(depot) = line.warehouse.as_ref().and_then(|id| network.warehouse(id)) {
                    let units = least.entry(depot.slot).or_default();
                    *units = units.saturating_add(line.quantity.get().saturating_mul(each));
                }
            }
            for (slot, units) in least {
                let level = levels.entry(slot).or_insert(Level { slot, available: 0, unit_cost: 0 });
                level.available = level.available.max(units);
            }
            stock.insert(sku.clone(), levels.into_values().collect());
        }
        self.booked.iter().for_each(|(&(slot, day), &shipments)| stock.book(slot, day, shipments));
        stock
    }

    fn offers(&self, sku: &Sku) -> Vec<Offer> {
        Matrix::offers(self.matrix.partitions(), &[sku]).concat()
    }
}

fn unpromised(offer: Offer) -> i64 {
    i64::from(offer.free) + i64::from(offer.safety_stock)
}

/// One plan of two. The shipments of `waiting` that join those of `present` were priced without a fixed cost.
fn joined(waiting: Plan, mut present: Plan) -> Plan {
    for more in waiting.shipments {
        let Some(shipment) =
            present.shipments.iter_mut().find(|one| one.warehouse == more.warehouse && one.carrier == more.carrier)
        else {
            present.shipments.push(more);
            continue;
        };
        (shipment.cost, shipment.shipping_cost) =
            (shipment.cost + more.cost, shipment.shipping_cost + more.shipping_cost);
        if let Some(mut whole) = more.weighing() {
            whole.price.amount += shipment.card_price.as_ref().map_or(0, |price| price.amount);
            shipment.set_weighing(whole);
        }
        shipment.merge_lines(more.lines);
    }
    Plan::new(present.shipments, present.destination)
}

/// A refusal in a file's words, with the line that it is about.
fn explained(order: &Order, refusal: Refusal) -> (usize, String) {
    const UNREACHED: &str = "is not active, or has no rate for this address, service and product";
    let line_of = |sku: Option<&Sku>| {
        let is_meant = |line: &stockroute_model::v2::OrderLine| {
            sku.map_or(line.warehouse.is_some(), |sku| line.sku == *sku || line.parts().any(|(part, _)| part == sku))
        };
        order.lines.iter().position(is_meant).unwrap_or(0)
    };
    match refusal {
        Refusal::InsufficientStock(shortages) if !shortages.is_empty() => {
            let Shortage { sku, .. } = &shortages[0];
            let line = line_of(Some(sku));
            match &order.lines[line].warehouse {
                Some(named) => (line, format!("warehouse: {named} {UNREACHED}")),
                None => (
                    line,
                    format!(
                        "sku: no warehouse can send `{sku}` there; check its spelling and its seller, import its stock \
                     first, or name its warehouse"
                    ),
                ),
            }
        }
        Refusal::NoPlan { constraint: "warehouse", .. } => {
            (line_of(None), format!("warehouse: one that this order names {UNREACHED}"))
        }
        Refusal::Invalid(invalid) => {
            let of_a_line = || {
                let (line, rest) = invalid.0.strip_prefix("lines[")?.split_once("].")?;
                Some((line.parse().ok()?, rest.into()))
            };
            of_a_line().unwrap_or_else(|| (0, invalid.0.trim_start_matches("destination.").into()))
        }
        other => (0, other.to_string()),
    }
}
