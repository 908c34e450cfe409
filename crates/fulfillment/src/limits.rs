//! Products' limits on what one customer may have.

use std::sync::Arc;

use futures_util::future::try_join_all;
use stockroute_model::{
    Label, Quota, Terms,
    current::{Draft, Order, Plan, Reservation, by_line},
};
use stockroute_reservation::Matrix;
use uuid::Uuid;

use crate::{Error, durability::Durability, operation::digest, settings::Settings};

pub(crate) struct CustomerLimits {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) durability: Arc<Durability>,
}

impl CustomerLimits {
    /// The quotas that an order counts against. One with no `customer` has none, and is only held to the limits itself.
    pub(crate) fn quotas(&self, order: &Order, customer: Option<&Label>) -> Result<Vec<Quota>, Error> {
        let quotas = self.limited(order, customer);
        quotas.iter().try_for_each(|quota| expect_within(quota, quota.ordered(order)))?;
        Ok(if customer.is_some() { quotas } else { Vec::new() })
    }

    /// The quotas of an order that another system has sold. It counts against them, and none can refuse it.
    pub(crate) fn quotas_of_import(&self, order: &Order, customer: Option<&Label>) -> Vec<Quota> {
        customer.map(|_| self.limited(order, customer)).unwrap_or_default()
    }

    /// The quotas of an edited order. A product that the edit adds is held to its limit as that now is, and others keep
    /// theirs. For a dry run, and on a cluster as for a new order, it also refuses a customer who has no room left.
    pub(crate) async fn quotas_after_edit(
        &self,
        before: &Reservation,
        Draft { reservation: next, unplaced }: &Draft,
        is_dry_run: bool,
    ) -> Result<Vec<Quota>, Error> {
        let (had, mut has) = (before.kept(), next.kept());
        unplaced
            .iter()
            .for_each(|part| *has.entry(part.line).or_default().entry(&part.sku).or_default() += part.quantity);
        let mut raised = self.limited(&next.order, next.customer.as_ref());
        raised.retain(|quota| quota.lines.iter().any(|&line| line as usize >= before.order.lines.len()));
        raised.iter().try_for_each(|quota| expect_within(quota, quota.count(&next.order, &has)))?;
        raised.retain(|_| next.customer.is_some());
        let mut kept = before.quotas.clone();
        for quota in &raised {
            let counted = kept.extract_if(.., |old| old.id == quota.id).map(|old| old.count(&before.order, &had)).sum();
            if is_dry_run || self.matrix.count() > 1 {
                self.expect_room(quota, quota.count(&next.order, &has).saturating_sub(counted), true).await?;
            }
        }
        Ok([kept, raised].concat())
    }

    fn limited(&self, order: &Order, customer: Option<&Label>) -> Vec<Quota> {
        self.settings.current().network.quotas(order, |seller, sku| Uuid::from_bytes(digest(&(seller, sku, customer))))
    }

    /// The quotas of a new order. On a cluster it also refuses, before any write, a customer who has no room left.
    ///
    /// Across partitions, the attempt would take the units before the limit refused it. One customer who kept trying
    /// could then keep the last units from everyone else.
    pub(crate) async fn quotas_with_room(
        &self,
        order: &Order,
        plan: &Plan,
        terms: &Terms,
    ) -> Result<Vec<Quota>, Error> {
        let quotas = self.quotas(order, terms.customer.as_ref())?;
        if self.matrix.count() > 1 && !quotas.is_empty() {
            let sent = plan
                .shipments
                .iter()
                .flat_map(|shipment| &shipment.lines)
                .map(|part| (part.line, &part.sku, part.quantity));
            let mut planned = by_line(sent);
            // A line that is neither sent nor unfilled needs no stock.
            for (number, line) in
                (0..).zip(&order.lines).filter(|(number, _)| plan.unfilled.iter().all(|one| one.line != *number))
            {
                planned.entry(number).or_insert_with(|| [(&line.sku, line.quantity.get())].into());
            }
            let units = |quota: &Quota| quota.count(order, &planned);
            let is_sale = terms.hold_for.is_none();
            let checks: Vec<_> = quotas.iter().map(|quota| self.expect_room(quota, units(quota), is_sale)).collect();
            try_join_all(checks).await?;
        }
        Ok(quotas)
    }

    async fn expect_room(&self, quota: &Quota, units: u64, is_sale: bool) -> Result<(), Error> {
        let partition = self.matrix.of(quota.counter().bucket());
        let (epoch, has) = partition.levels(&quota.counter()).await?;
        if units == 0 || u64::from(has.on_hand + has.held) + units <= quota.limit.into() {
            return Ok(());
        }
        if is_sale {
            self.durability.verify(partition, epoch).await?;
        }
        Err(Error::over_limit(quota, &has))
    }
}

fn expect_within(Quota { sku, limit, .. }: &Quota, units: u64) -> Result<(), Error> {
    if units > u64::from(*limit) {
        return Err(Error::CustomerLimit(format!("one customer may have {limit} of {sku}, not {units}")));
    }
    Ok(())
}
