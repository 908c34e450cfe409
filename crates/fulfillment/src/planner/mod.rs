//! Planning: giving the routing crate levels that are fresh enough, and a thread that it may keep busy.

mod editing;
mod joining;
mod open_orders;
mod refusals;
mod replanning;
mod waiting;

use std::{cell::Cell, collections::HashMap, sync::Arc, thread::available_parallelism};

use futures_util::{TryFutureExt, future::join_all};
use jiff::{Timestamp, ToSpan, civil::Date};
use stockroute_geography::{Address, Doubt};
use stockroute_model::{
    ChannelId, Claims, Counter, Invalid, MAX_ORDER_LINES, Quota, SellerScope,
    Strategy::{Cheapest, Fastest, FewestShipments},
    WarehouseId,
    current::{Explanation, Order, OrderLine, Plan, Reservation, Step, Transition},
};
use stockroute_reservation::{Matrix, Offer};
use stockroute_routing::{Budget, Level, Network, Options, Refusal, Stock};
use stockroute_wire::current::PlanAnswer;
use tokio::{sync::Semaphore, time::Instant};

use self::joining::Joinable;
pub(crate) use self::open_orders::{OpenOrderPlanner, OpenPlan};
use crate::{Error, Tallies, attempts::deadline, outlet::Outlet, settings::Settings};

/// Scoring more cells than this takes too long for an async thread, whatever the search's budget.
const QUICK_CELLS: usize = 5_000;

pub(crate) struct Planner {
    matrix: Arc<Matrix>,
    settings: Arc<Settings>,
    tallies: Arc<Tallies>,
    /// Long searches take turns, one a core.
    searches: Arc<Semaphore>,
}

/// What a plan depends on besides the order.
#[derive(Clone)]
pub(crate) struct Basis {
    /// An order is refused only on levels that Redis had at this instant or later.
    pub(crate) since: Instant,
    /// Units that the order already has, and may keep.
    pub(crate) own: Claims,
    /// It may keep them even where a short cell no longer has them on its shelf.
    pub(crate) keeps_missing: bool,
    /// The order's shipments that its units may join.
    pub(crate) joins: Vec<Joinable>,
    /// Warehouses whose stock the order cannot have, as they have rejected it.
    pub(crate) barred: Vec<WarehouseId>,
    /// The one warehouse whose stock it can have, if it is being moved there.
    pub(crate) only: Option<WarehouseId>,
    /// The units were sold from a shelf, so they need one even if their product is no longer tracked.
    pub(crate) needs_stock: bool,
    /// It may wait for supply that is expected by this day.
    pub(crate) wait_until: Option<Date>,
    /// It may go on waiting for its own units, even if they are now expected later than that.
    pub(crate) keeps_waiting: bool,
    /// Whose warehouses and allocations apply.
    pub(crate) channel: Option<ChannelId>,
    pub(crate) explain: bool,
}

impl Basis {
    pub(crate) fn now(explain: bool) -> Self {
        Self {
            since: Instant::now(),
            own: Claims::new(),
            keeps_missing: false,
            joins: Vec::new(),
            barred: Vec::new(),
            only: None,
            needs_stock: false,
            wait_until: None,
            keeps_waiting: false,
            channel: None,
            explain,
        }
    }

    /// For more planning of a reservation, which keeps to its channel and waits as long as it was willing to.
    pub(crate) fn of(reservation: &Reservation) -> Self {
        Self { wait_until: reservation.wait_until, channel: reservation.channel.clone(), ..Self::now(false) }
    }
}

impl Planner {
    pub(crate) fn new(matrix: Arc<Matrix>, settings: Arc<Settings>, tallies: Arc<Tallies>) -> Self {
        Self {
            matrix,
            settings,
            tallies,
            searches: Semaphore::new(available_parallelism().map_or(1, usize::from)).into(),
        }
    }

    /// Plans from the copy of the levels. If stock seems to be lacking, it brings the copy up to date and plans again.
    pub(crate) async fn route(&self, order: &Order, basis: &Basis) -> Result<PlanAnswer, Error> {
        // The order's own units may have been taken through another node, and must not be counted twice.
        let mut since = (!basis.own.is_empty()).then_some(basis.since);
        let mut earlier = None;
        loop {
            let (mut stock, cells, outage) = self.stock(order, basis, since).await?;
            let prefer = Joinable::describe(&basis.joins, &mut stock, &self.matrix);
            let (outcome, explanation) = match earlier.take() {
                Some((same, solved)) if same == stock => solved,
                _ => self.solve(order, &stock, cells, prefer, basis.explain).await?,
            };
            let lacks_stock = match &outcome {
                Ok(plan) => !plan.unfilled.is_empty(),
                Err(refusal) => matches!(refusal, Refusal::InsufficientStock(_) | Refusal::NoPlan { .. }),
            };
            if lacks_stock && since.replace(basis.since).is_none() {
                earlier = Some((stock, (outcome, explanation)));
                continue;
            }
            if outcome.as_ref().is_ok_and(|plan| !plan.optimal)
                && matches!(order.strategy, Cheapest | FewestShipments | Fastest)
            {
                self.tallies.unproven_plans.add();
            }
            return match (outcome, outage) {
                (_, Some(outage)) if lacks_stock => Err(outage),
                (Ok(plan), Some(_)) => Ok(PlanAnswer { plan: plan.unproven(), explanation }),
                (Ok(plan), None) => Ok(PlanAnswer { plan, explanation }),
                (Err(Refusal::Invalid(invalid)), _) => Err(invalid.into()),
                (Err(refusal), _) => Err(Error::Unplannable { refusal, explanation: explanation.map(Into::into) }),
            };
        }
    }

    /// Gives the lines of kits their components as those are now. `field` names the lines in a complaint.
    pub(crate) fn resolve_kits(&self, lines: &mut [OrderLine], field: &str) -> Result<(), Invalid> {
        if let Some(index) = lines.iter().position(OrderLine::is_kit) {
            return Err(Invalid::field(
                format_args!("{field}[{index}].components"),
                "are set on the product, not on a line",
            ));
        }
        let network = &self.settings.current().network;
        let mut parts = lines
            .iter()
            .map(|line| network.components(line.seller.seller(), &line.sku).len())
            .filter(|parts| *parts > 0);
        match parts.try_fold(0, |sum, parts| Some(sum + parts).filter(|sum| *sum <= MAX_ORDER_LINES)) {
            Some(0) => {}
            Some(_) => network.resolve_kits(lines),
            None => {
                return Err(Invalid::field(
                    field,
                    format_args!("at most {MAX_ORDER_LINES} lines, where each part of a kit counts as one"),
                ));
            }
        }
        Ok(())
    }

    /// The levels that a channel's new order would be planned on now, and how many cells that is.
    pub(crate) async fn levels(&self, order: &Order, channel: Option<ChannelId>) -> Result<(Stock, usize), Error> {
        let (stock, cells, outage) = self.stock(order, &Basis { channel, ..Basis::now(false) }, None).await?;
        outage.map_or(Ok((stock, cells)), Err)
    }

    /// Takes a step, and has the rate cards price the shipments whose contents it has changed.
    pub(crate) async fn step(
        &self,
        reservation: &Reservation,
        quotas: Option<Vec<Quota>>,
        step: Step,
        now: Timestamp,
    ) -> Result<Option<Transition>, Error> {
        let Some(mut transition) = reservation.step_within(quotas, step, now)? else { return Ok(None) };
        if !reweigh(&mut transition.reservation, reservation, &self.settings.current().network)? {
            // A card that seems to be gone may be one that another node has just made, and planned this order by.
            let settings = Box::pin(self.settings.newest()).await?;
            reweigh(&mut transition.reservation, reservation, &settings.network)?;
        }
        Ok(Some(transition))
    }

    /// The services by which an order might be sent.
    pub(crate) fn services_for(&self, order: &Order) -> Vec<stockroute_model::Service> {
        let open = order.lines.iter().take(MAX_ORDER_LINES).filter(|line| line.seller == SellerScope::Anyone);
        let offers = Matrix::offers(
            self.matrix.partitions(),
            &open.flat_map(OrderLine::parts).map(|(sku, _)| sku).collect::<Vec<_>>(),
        );
        let stocked: std::collections::HashSet<_> = offers.iter().flatten().map(|offer| offer.slot).collect();
        self.settings.current().network.services_to_quote(order, |depot| stocked.contains(&depot.slot))
    }

    pub(crate) fn doubt(&self, destination: &Address) -> Option<Doubt> {
        self.settings.current().network.gazetteer().doubt(destination)
    }

    /// The levels of an order's SKUs, and how many cells that is. Partitions that are out of reach are left out, and the
    /// error then says why.
    async fn stock(
        &self,
        order: &Order,
        basis: &Basis,
        since: Option<Instant>,
    ) -> Result<(Stock, usize, Option<Error>), Error> {
        let partitions = self.matrix.partitions();
        let (unreached, outage) = self.refresh_copies(since).await?;

        let (mut own_units, mut own_days) = (HashMap::new(), HashMap::new());
        let barred: Vec<_> = basis.barred.iter().map(|id| self.matrix.slots.of(id)).collect();
        let only = basis.only.as_ref().map(|id| self.matrix.slots.of(id));
        let is_allowed = |offer: &Offer| !barred.contains(&offer.slot) && only.is_none_or(|slot| slot == offer.slot);
        for (counter, claim) in &basis.own {
            if let Some((warehouse, sku)) = counter.cell() {
                own_units.insert((self.matrix.slots.of(warehouse), sku), claim.promised());
            } else if let Counter::Capacity(warehouse, day) = counter {
                own_days.insert((self.matrix.slots.of(warehouse), *day), claim.promised());
            }
        }
        let (skus, settings) = (order.skus(), self.settings.current());
        let reached = partitions.iter().filter(|partition| !unreached.contains(&partition.number));
        let (mut stock, mut cells) = (Stock::new(), 0);
        let outlet = Outlet::read(reached.clone(), &settings, basis.channel.as_ref(), &skus);
        for (index, (&sku, mut offers)) in skus.iter().zip(Matrix::offers(reached.clone(), &skus)).enumerate() {
            for offer in &mut offers {
                if let Some((nearest, cause)) = basis.explain.then(|| outlet.hindrance((index, sku), *offer)).flatten()
                {
                    stock.withhold(sku.clone(), offer.slot, nearest, cause);
                }
                *offer = outlet.narrow(index, *offer);
            }
            let level = |offer: Offer| {
                let own = *own_units.get(&(offer.slot, sku)).unwrap_or(&0);
                let least = if basis.keeps_missing { own as u32 } else { 0 };
                Level { slot: offer.slot, available: offer.available_with(own).max(least), unit_cost: offer.unit_cost }
            };
            cells += offers.len();
            if basis.wait_until.is_some() {
                let mut incoming =
                    self.incoming(reached.clone(), sku, offers.iter().filter(|offer| is_allowed(offer)), basis);
                outlet.narrow_incoming(index, &offers, &mut incoming, |one| basis.awaits(&settings.network, sku, one));
                cells += incoming.len();
                stock.expect(sku.clone(), incoming);
            }
            stock.insert(sku.clone(), offers.into_iter().filter(is_allowed).map(level).collect());
        }
        if basis.needs_stock {
            stock.track_every_product();
        }
        let earliest = earliest_day(self.matrix.now());
        for (slot, day, booked) in reached.flat_map(|partition| partition.bookings(earliest)) {
            stock.book(slot, day, (i64::from(booked) - own_days.get(&(slot, day)).unwrap_or(&0)).max(0) as u32);
        }
        Ok((stock, cells, outage))
    }

    /// Refreshes every partition's copy. Returns those that could not be, with one of the causes. Fails if none could.
    async fn refresh_copies(&self, since: Option<Instant>) -> Result<(Vec<u16>, Option<Error>), Error> {
        let now = Instant::now();
        let stale = self.matrix.partitions().iter().filter(|partition| !partition.is_fresh(since, now));
        let refreshes: Vec<_> =
            stale.map(|partition| partition.refresh(since).map_err(|why| (partition.number, why))).collect();
        let (unreached, causes): (Vec<_>, Vec<_>) =
            join_all(refreshes).await.into_iter().filter_map(Result::err).unzip();
        match causes.into_iter().next().map(Error::from) {
            Some(outage) if unreached.len() == self.matrix.partitions().len() => Err(outage),
            outage => Ok((unreached, outage)),
        }
    }

    async fn solve(
        &self,
        order: &Order,
        stock: &Stock,
        cells: usize,
        prefer: Vec<WarehouseId>,
        explain: bool,
    ) -> Result<Solved, Error> {
        let settings = self.settings.current();
        let options = Options { now: self.matrix.now(), budget: Budget::QUICK, prefer };
        if cells <= QUICK_CELLS && !explain {
            match settings.network.best_plan(order, stock, &options) {
                Ok(Plan { optimal: false, .. }) | Err(Refusal::SearchExhausted) => {}
                settled => return Ok((settled, None)),
            }
        }
        let turn = tokio::time::timeout_at(deadline(), Arc::clone(&self.searches).acquire_owned()).await;
        let turn = turn.map_err(|_| Error::busy())?;
        let (order, stock) = (order.clone(), stock.clone());
        let search = move || {
            let _turn = turn;
            search(&settings.network, &order, &stock, &Options { budget: Budget::FULL, ..options }, explain)
        };
        tokio::task::spawn_blocking(search).await.map_err(|_| Error::busy())
    }
}

/// A warehouse's own date may be a day behind UTC's.
pub(crate) fn earliest_day(now: Timestamp) -> Date {
    jiff::tz::Offset::UTC.to_datetime(now).date().saturating_sub(1.day())
}

type Solved = (Result<Plan, Refusal>, Option<Explanation>);

fn search(network: &Network, order: &Order, stock: &Stock, options: &Options, explain: bool) -> Solved {
    let outcome = network.best_plan(order, stock, options);
    let explanation =
        explain.then(|| network.explain_plan(order, stock, options, outcome.as_ref().ok()).ok()).flatten();
    (outcome, explanation)
}

/// Prices the shipments whose contents have changed since `before`. False if the network cannot weigh one of them.
fn reweigh(next: &mut Reservation, before: &Reservation, network: &Network) -> Result<bool, Invalid> {
    let are_all_weighed = Cell::new(true);
    next.reweigh(before, |shipment, price| {
        let warehouse = network.warehouse(&shipment.warehouse);
        let weighing = warehouse.and_then(|own| network.weigh(price, own.owner(), shipment.contents()));
        are_all_weighed.set(are_all_weighed.get() && weighing.is_some());
        weighing
    })?;
    Ok(are_all_weighed.get())
}
