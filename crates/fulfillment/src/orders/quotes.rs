//! Plans that hold nothing.

use stockroute_geography::Address;
use stockroute_model::{
    ChannelId, Claims, Invalid, Status,
    current::{Order, Reservation},
};
use stockroute_routing::Refusal;
use stockroute_wire::{
    Page, Problem, Warned, Warning,
    current::{ExplainedProblem, Inquiry, PlanAnswer, PlanRequest, Quote},
};

use super::Orders;
use crate::{Actor, Error, attempts::deadline, planner::Basis};

impl Orders {
    /// Quotes an order, and holds nothing.
    pub async fn plan(&self, actor: &Actor, request: &PlanRequest) -> Result<PlanAnswer, Error> {
        let _pass = self.admission.admit(&request.lines, false).await?;
        let (order, basis) = self.inquire(actor, request.inquiry()).await?;
        self.planner.route(&order, &basis).await
    }

    /// Quotes a cart by every service that reaches its destination.
    pub async fn quotes(&self, actor: &Actor, request: &PlanRequest) -> Result<Page<Quote>, Error> {
        let _pass = self.admission.admit(&request.lines, false).await?;
        let (order, basis) = self.inquire(actor, request.inquiry()).await?;
        let (mut items, mut unserviceable) = (Vec::new(), None);
        let mut services = self.planner.services_for(&order);
        if services.is_empty() {
            services.push(request.service.clone());
        }
        for service in services {
            let mut order = order.clone();
            order.service = service.clone();
            let (plan, refusal) = match self.planner.route(&order, &basis).await {
                Ok(plan) => (Some(plan), None),
                Err(error @ Error::Unplannable { refusal: Refusal::Unserviceable { .. }, .. }) => {
                    unserviceable = Some(error);
                    continue;
                }
                Err(error @ Error::Unplannable { .. }) => {
                    (None, Some(self.planner.problem(error, order, basis.clone()).await))
                }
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
    pub async fn problem(&self, actor: &Actor, error: Error, inquiry: impl FnOnce() -> Inquiry) -> ExplainedProblem {
        if matches!(error, Error::Unplannable { .. })
            && let Ok((order, basis)) = self.inquire(actor, inquiry()).await
        {
            return self.planner.problem(error, order, basis).await;
        }
        Problem::from(error).into()
    }

    /// Adds to an answer what is amiss with the destination that it was made for.
    pub fn warned<T>(&self, answer: T, destination: &Address) -> Warned<T> {
        Warned::new(answer, self.planner.doubt(destination).map(Warning::from))
    }

    /// The order that is asked about, and what its plan depends on.
    async fn inquire(&self, actor: &Actor, inquiry: Inquiry) -> Result<(Order, Basis), Error> {
        let Some(id) = inquiry.reservation else { return self.prepare(actor, inquiry, None) };
        let loaded = self.transitions.load(id, None, deadline()).await?;
        self.prepare(actor, inquiry, Some(loaded.reservation()?))
    }

    /// As [`Self::inquire`], with the reservation that the order is to replace.
    pub(super) fn prepare(
        &self,
        actor: &Actor,
        Inquiry { mut order, channel, wait_until, explain, .. }: Inquiry,
        replaced: Option<&Reservation>,
    ) -> Result<(Order, Basis), Error> {
        self.planner.resolve_kits(&mut order.lines, "lines")?;
        replaced.iter().try_for_each(|reservation| actor.expect_channel_of(reservation))?;
        let (channel, own) = match replaced.filter(|reservation| reservation.status == Status::Held) {
            Some(hold) => (channel_of(hold, actor.channel(channel)?)?, hold.claims()),
            None => (self.settings.current().channel_for(actor, channel)?, Claims::new()),
        };
        Ok((order, Basis { own, wait_until, channel, ..Basis::now(explain) }))
    }
}

fn channel_of(hold: &Reservation, named: Option<ChannelId>) -> Result<Option<ChannelId>, Invalid> {
    if named.is_some() && named != hold.channel {
        return Err(Invalid::field(
            "channel",
            "a hold keeps the channel that it was made for; release it, and make another",
        ));
    }
    Ok(hold.channel.clone())
}
