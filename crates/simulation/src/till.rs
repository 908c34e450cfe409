//! Selling one order after another.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;
use jiff::{Timestamp, ToSpan};
use stockroute_model::{
    Bucket, ChannelId, Label, ReservationId, SellerScope, Terms,
    current::{Order, Plan, Reservation},
};
use stockroute_routing::{Options, Refusal};
use stockroute_stockfile::orders::{OpenOrder, restore_zeros};
use uuid::Uuid;

use crate::{Inputs, OrderTerms, Outcome, Scenario, shelves::Shelves};

/// Is told of each order once it is settled.
pub trait Observer {
    fn sold(&mut self, reference: &Label, plan: &Plan);
    fn refused(&mut self, reference: &Label, why: &Refused);
}

pub enum Refused {
    Unplannable(Refusal),
    OverLimit,
}

struct Till<'a> {
    scenario: &'a Scenario,
    terms: &'a OrderTerms,
    shelves: Shelves<'a>,
    /// Together they name a customer's count of a product.
    hashers: [RandomState; 2],
}

pub fn simulate(inputs: &Inputs, scenario: &Scenario, observer: &mut dyn Observer) -> Outcome {
    let shelves = Shelves::new(&scenario.network, inputs);
    let mut till = Till { scenario, terms: &inputs.terms, shelves, hashers: Default::default() };
    let mut outcome = Outcome::of(scenario);
    for (time, order) in inputs.orders.orders() {
        let (reference, day) = (order.reference.clone(), inputs.terms.time_zone.to_datetime(time).date());
        outcome.add_order(&order.lines);
        match till.sell(order, time) {
            Ok(plan) => {
                observer.sold(&reference, &plan);
                outcome.add_sale(&plan, day, &scenario.network);
            }
            Err(why) => {
                observer.refused(&reference, &why);
                outcome.add_refusal(&why);
            }
        }
    }
    outcome.finish()
}

impl Till<'_> {
    fn sell(&mut self, placed: OpenOrder, now: Timestamp) -> Result<Plan, Refused> {
        let Scenario { network, channels, .. } = self.scenario;
        let channel = placed.channel.as_ref().and_then(|id| channels.get(&id.parse::<ChannelId>().ok()?));
        let patience = self
            .terms
            .wait_days
            .map(|days| self.terms.time_zone.to_datetime(now).date().saturating_add(i32::from(days).days()));
        let (wait_until, customer) = (placed.wait_until.or(patience), placed.customer.clone());
        let order = self.order(placed);

        self.shelves.advance_to(now);
        let plan = self
            .shelves
            .with_levels(&order, channel, wait_until, |stock| network.best_plan(&order, stock, &Options::at(now)));
        let plan = plan.map_err(Refused::Unplannable)?;
        let mut quotas = network.quotas(&order, |seller, sku| {
            let [high, low] = self.hashers.each_ref().map(|hasher| hasher.hash_one((seller, sku, &customer)));
            Uuid::from_u64_pair(high, low)
        });
        if quotas.iter().any(|quota| quota.ordered(&order) > quota.limit.into()) {
            return Err(Refused::OverLimit);
        }
        quotas.retain(|_| customer.is_some());

        let terms = Terms { hold_for: None, reference: None, customer, quotas };
        let sale = Reservation::create(ReservationId::new(now, Bucket::new(0), 0), order, plan.clone(), terms, now);
        // The plan was made on these very levels, so only a customer's limit can still refuse it.
        self.shelves.take(&sale.shifts, now).map(|()| plan).or(Err(Refused::OverLimit))
    }

    fn order(&self, OpenOrder { mut destination, service, mut lines, .. }: OpenOrder) -> Order {
        let Scenario { network, strategy, is_as_shipped, .. } = self.scenario;
        restore_zeros(&mut destination, network.gazetteer());
        for line in &mut lines {
            let owner = line.warehouse.as_ref().and_then(|id| network.warehouse(id)?.owner());
            if let Some(owner) = owner.filter(|_| line.seller.is_platform()) {
                line.seller = SellerScope::Seller(owner.clone());
            }
            line.warehouse.take_if(|_| !is_as_shipped || line.pickup.is_some());
        }
        network.resolve_kits(&mut lines);
        let mut order = Order::new(destination, lines);
        (order.service, order.strategy) = (service, *strategy);
        (order.allow_partial, order.max_shipments) = (self.terms.allow_partial, self.terms.max_shipments);
        order
    }
}

impl Refused {
    /// The API's code for it.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Unplannable(Refusal::Invalid(_)) => "invalid_request",
            Self::Unplannable(Refusal::Unserviceable { .. }) => "unserviceable_destination",
            Self::Unplannable(Refusal::InsufficientStock(_)) => "insufficient_stock",
            Self::Unplannable(Refusal::NoPlan { .. }) => "no_plan",
            Self::Unplannable(Refusal::SearchExhausted) => "search_exhausted",
            Self::OverLimit => "customer_limit",
        }
    }

    pub fn detail(&self) -> String {
        match self {
            Self::Unplannable(refusal) => refusal.to_string(),
            Self::OverLimit => "the customer would pass a product's limit".into(),
        }
    }
}
