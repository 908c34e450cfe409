//! Plans that hold nothing.

use stockroute_geography::Address;
use stockroute_model::{Claims, Status, v2::Order};
use stockroute_routing::Refusal;
use stockroute_wire::{
    Page, Problem, Warned, Warning,
    current::{PlanAnswer, PlanRequest, Quote},
};

use super::Orders;
use crate::{Error, attempts::deadline, planner::Basis};

impl Orders {
    /// Quotes an order, and holds nothing.
    pub async fn plan(&self, request: &PlanRequest) -> Result<PlanAnswer, Error> {
        let _pass = self.admission.admit(&request.lines, false).await?;
        let basis = self.basis(request).await?;
        self.planner.route(&request.order(), &basis).await
    }

    /// Quotes a cart by every service that reaches its destination.
    pub async fn quotes(&self, request: &PlanRequest) -> Result<Page<Quote>, Error> {
        let _pass = self.admission.admit(&request.lines, false).await?;
        let basis = self.basis(request).await?;
        let (mut items, mut unserviceable) = (Vec::new(), None);
        let mut services = self.planner.services_for(&request.order());
        if services.is_empty() {
            services.push(request.service.clone());
        }
        for service in services {
            let mut order = request.order();
            order.service = service.clone();
            let (plan, refusal) = match self.planner.route(&order, &basis).await {
                Ok(plan) => (Some(plan), None),
                Err(error @ Error::Unplannable { refusal: Refusal::Unserviceable { .. }, .. }) => {
                    unserviceable = Some(error);
                    continue;
                }
                Err(error @ Error::Unplannable { .. }) => (None, Some(self.problem(error, || order))),
                Err(error) => return Err(error),
            };
            let dates = |answer: &PlanAnswer| answer.plan.shipments.iter().map(|s| s.delivers_by).collect();
            let delivers_by = plan.as_ref().and_then(dates).and_then(|dates: Vec<_>| dates.into_iter().max());
            items.push(Quote { service, delivers_by, plan, refusal });
        }
        items.sort_by_key(|quote| quote.plan.as_ref().map_or(u64::MAX, |answer| answer.plan.cost));
        unserviceable.filter(|_| items.is_empty()).map_or(Ok(Page { items, next: None }), Err)
    }

    /// What to tell the caller whose order met an error.
    pub fn problem(&self, error: Error, order: impl FnOnce() -> Order) -> Problem {
        self.planner.problem(error, order)
    }

    /// Adds to an answer what is amiss with the destination that it was made for.
    pub fn warned<T>(&self, answer: T, destination: &Address) -> Warned<T> {
        Warned::new(answer, self.planner.doubt(destination).map(Warning::from))
    }

    async fn basis(&self, request: &PlanRequest) -> Result<Basis, Error> {
        let basis = || Basis { wait_until: request.wait_until, ..Basis::now(request.explain) };
        let Some(id) = request.reservation else { return Ok(basis()) };
        let loaded = self.transitions.load(id, None, deadline()).await?;
        let reservation = loaded.reservation()?;
        let own = if reservation.status == Status::Held { reservation.claims() } else { Claims::new() };
        Ok(Basis { own, ..basis() })
    }
}
