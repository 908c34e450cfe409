//! Quotes: giving the routing crate levels that are fresh enough, and a thread that it may keep busy.

use std::{collections::HashMap, sync::Arc};

use futures_util::{TryFutureExt, future::join_all};
use jiff::ToSpan;
use stockroute_model::{
    Claims, Counter, Explanation, Order, Plan, ReservationId, Sku, Status,
    Strategy::{Cheapest, Fastest, FewestShipments},
    WarehouseId,
};
use stockroute_reservation::{Matrix, Offer};
use stockroute_routing::{Budget, Level, Network, Options, Refusal, Stock};
use stockroute_wire::{Page, PlanAnswer, PlanRequest, Quote};
use tokio::time::Instant;

use crate::{Error, Service, operation::deadline};

/// Scoring more cells than this takes too long for an async thread, whatever the search's budget.
const QUICK_CELLS: usize = 5_000;

/// What a plan depends on besides the order.
#[derive(Clone)]
pub(super) struct Basis {
    /// An order is refused only on levels that Redis had at this instant or later.
    pub(super) since: Instant,
    /// Units that the order already has, and may keep.
    pub(super) own: Claims,
    pub(super) prefer: Vec<WarehouseId>,
    /// Warehouses whose stock the order cannot have, as they have rejected it.
    pub(super) barred: Vec<WarehouseId>,
    pub(super) explain: bool,
}

impl Basis {
    pub(super) fn now(explain: bool) -> Self {
        Self { since: Instant::now(), own: Claims::new(), prefer: Vec::new(), barred: Vec::new(), explain }
    }
}

impl Service {
    /// Quotes an order, and holds nothing.
    pub async fn plan(&self, request: &PlanRequest) -> Result<PlanAnswer, Error> {
        let _turn = self.admit(&self.holds, &request.lines).await?;
        let basis = self.basis(request.reservation, request.explain).await?;
        self.route(&request.order(), &basis).await
    }

    /// Quotes a cart by every service that reaches its destination.
    pub async fn quotes(&self, request: &PlanRequest) -> Result<Page<Quote>, Error> {
        let _turn = self.admit(&self.holds, &request.lines).await?;
        let basis = self.basis(request.reservation, request.explain).await?;
        let (mut items, mut unserviceable) = (Vec::new(), None);
        let mut services = self.settings.current().network.services();
        if services.is_empty() {
            services.push(request.service.clone());
        }
        for service in services {
            let (plan, refusal) = match self.route(&Order { service: service.clone(), ..request.order() }, &basis).await
            {
                Ok(plan) => (Some(plan), None),
                Err(error @ Error::Unplannable { refusal: Refusal::Unserviceable { .. }, .. }) => {
                    unserviceable = Some(error);
                    continue;
                }
                Err(error @ Error::Unplannable { .. }) => (None, Some(error.into())),
                Err(error) => return Err(error),
            };
            let dates = |answer: &PlanAnswer| answer.plan.shipments.iter().map(|s| s.delivers_by).collect();
            let delivers_by = plan.as_ref().and_then(dates).and_then(|dates: Vec<_>| dates.into_iter().max());
            items.push(Quote { service, delivers_by, plan, refusal });
        }
        items.sort_by_key(|quote| quote.plan.as_ref().map_or(u64::MAX, |answer| answer.plan.cost));
        unserviceable.filter(|_| items.is_empty()).map_or(Ok(Page { items, next: None }), Err)
    }

    pub(super) async fn route(&self, order: &Order, basis: &Basis) -> Result<PlanAnswer, Error> {
        // The order's own units may have been taken through another node, and must not be counted twice.
        let mut since = (!basis.own.is_empty()).then_some(basis.since);
        let mut earlier = None;
        loop {
            let (stock, cells, gap) = self.stock(order, basis, since).await?;
            let (outcome, explanation) = match earlier.take() {
                Some((same, solved)) if same == stock => solved,
                _ => self.solve(order, &stock, cells, basis).await?,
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
            return match (outcome, gap) {
                (_, Some(gap)) if lacks_stock => Err(gap),
                (Ok(plan), Some(_)) => {
                    Ok(PlanAnswer { plan: Plan { optimal: false, lower_bound: 0, ..plan }, explanation })
                }
                (Ok(plan), None) => Ok(PlanAnswer { plan, explanation }),
                (Err(Refusal::Invalid(invalid)), _) => Err(invalid.into()),
                (Err(refusal), _) => Err(Error::Unplannable { refusal, explanation }),
            };
        }
    }

    async fn basis(&self, hold: Option<ReservationId>, explain: bool) -> Result<Basis, Error> {
        let Some(id) = hold else { return Ok(Basis::now(explain)) };
        let loaded = self.load(id, None, deadline()).await?;
        let reservation = loaded.reservation()?;
        let own = if reservation.status == Status::Held { reservation.claims() } else { Claims::new() };
        Ok(Basis { own, ..Basis::now(explain) })
    }

    /// The levels of an order's SKUs, how many cells that is, and why some partitions are left out, if any are.
    async fn stock(
        &self,
        order: &Order,
        basis: &Basis,
        since: Option<Instant>,
    ) -> Result<(Stock, usize, Option<Error>), Error> {
        let partitions = self.matrix.partitions();
        let (unreached, gap) = self.refresh_copies(since).await?;

        let (mut own_units, mut own_days) = (HashMap::new(), HashMap::new());
        let barred: Vec<_> = basis.barred.iter().map(|id| self.matrix.slots.of(id)).collect();
        for (counter, claim) in &basis.own {
            if let Some((warehouse, sku)) = counter.cell() {
                own_units.insert((self.matrix.slots.of(warehouse), sku), claim.promised());
            } else if let Counter::Capacity(warehouse, day) = counter {
                own_days.insert((self.matrix.slots.of(warehouse), *day), claim.promised());
            }
        }
        let mut skus: Vec<&Sku> =
            order.lines.iter().take(stockroute_model::MAX_ORDER_LINES).map(|line| &line.sku).collect();
        skus.sort_unstable();
        skus.dedup();
        let reached = partitions.iter().filter(|partition| !unreached.contains(&partition.number));
        let (mut stock, mut cells) = (Stock::new(), 0);
        for (&sku, offers) in skus.iter().zip(Matrix::offers(reached.clone(), &skus)) {
            let level = |offer: Offer| {
                let own = *own_units.get(&(offer.slot, sku)).unwrap_or(&0);
                Level { slot: offer.slot, available: offer.available_with(own), unit_cost: offer.unit_cost }
            };
            cells += offers.len();
            stock.insert(
                sku.clone(),
                offers.into_iter().filter(|offer| !barred.contains(&offer.slot)).map(level).collect(),
            );
        }
        // It is yesterday somewhere.
        let earliest = jiff::tz::Offset::UTC.to_datetime(self.now()).date().saturating_sub(1.day());
        for (slot, day, booked) in reached.flat_map(|partition| partition.bookings(earliest)) {
            stock.book(slot, day, (i64::from(booked) - own_days.get(&(slot, day)).unwrap_or(&0)).max(0) as u32);
        }
        Ok((stock, cells, gap))
    }

    /// The partitions whose copies cannot be made fresh, and why one of them cannot. An error if that is all of them.
    async fn refresh_copies(&self, since: Option<Instant>) -> Result<(Vec<u16>, Option<Error>), Error> {
        let now = Instant::now();
        let stale = self.matrix.partitions().iter().filter(|partition| !partition.is_fresh(since, now));
        let refreshes: Vec<_> =
            stale.map(|partition| partition.refresh(since).map_err(|why| (partition.number, why))).collect();
        let (unreached, causes): (Vec<_>, Vec<_>) =
            join_all(refreshes).await.into_iter().filter_map(Result::err).unzip();
        match causes.into_iter().next().map(Error::from) {
            Some(gap) if unreached.len() == self.matrix.partitions().len() => Err(gap),
            gap => Ok((unreached, gap)),
        }
    }

    async fn solve(&self, order: &Order, stock: &Stock, cells: usize, basis: &Basis) -> Result<Solved, Error> {
        let settings = self.settings.current();
        let options = Options { now: self.now(), budget: Budget::QUICK, prefer: basis.prefer.clone() };
        if cells <= QUICK_CELLS && !basis.explain {
            match settings.network.plan(order, stock, &options) {
                Ok(Plan { optimal: false, .. }) | Err(Refusal::SearchExhausted) => {}
                settled => return Ok((settled, None)),
            }
        }
        let turn = tokio::time::timeout_at(deadline(), Arc::clone(&self.searches).acquire_owned()).await;
        let turn = turn.map_err(|_| Error::busy())?;
        let (order, stock, explain) = (order.clone(), stock.clone(), basis.explain);
        let search = move || {
            let _turn = turn;
            search(&settings.network, &order, &stock, &Options { budget: Budget::FULL, ..options }, explain)
        };
        tokio::task::spawn_blocking(search).await.map_err(|_| Error::busy())
    }
}

type Solved = (Result<Plan, Refusal>, Option<Explanation>);

fn search(network: &Network, order: &Order, stock: &Stock, options: &Options, explain: bool) -> Solved {
    (network.plan(order, stock, options), explain.then(|| network.explain(order, stock, options).ok()).flatten())
}
