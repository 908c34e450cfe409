//! Products' limits on what one customer may have.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
};

use futures_util::future::try_join_all;
use stockroute_model::{
    Label, Quota, Terms,
    current::{Draft, Order, Plan, Reservation},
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
        self.quotas_within(order, customer, |line| order.lines[line as usize].quantity.get())
    }

    /// The quotas of an order that another system has sold. It counts against them, and none can refuse it.
    pub(crate) fn quotas_of_import(&self, order: &Order, customer: Option<&Label>) -> Result<Vec<Quota>, Error> {
        self.quotas_within(order, customer, |_| 0)
    }

    /// The quotas of an edited order. A product that the edit adds is held to its limit as that now is, and others keep
    /// theirs. For a dry run, and on a cluster as for a new order, it also refuses a customer who has no room left.
    pub(crate) async fn quotas_after_edit(
        &self,
        before: &Reservation,
        Draft { reservation: next, unplaced }: &Draft,
        is_dry_run: bool,
    ) -> Result<Vec<Quota>, Error> {
        let first_added = before.order.lines.len();
        let added: HashSet<_> = next.order.lines[first_added..].iter().map(|line| &line.sku).collect();
        let (had, mut has) = (bought(before), bought(next));
        unplaced.iter().for_each(|(&line, units)| has[line as usize] += units);
        let judged = |line: u32| has[line as usize] * u32::from(added.contains(&next.order.lines[line as usize].sku));
        let mut raised = self.quotas_within(&next.order, next.customer.as_ref(), judged)?;
        raised.retain(|quota| quota.lines.iter().any(|&line| line as usize >= first_added));

        let mut kept = before.quotas.clone();
        for quota in &raised {
            let units =
                |quota: &Quota, of: &[u32]| quota.lines.iter().filter_map(|&line| of.get(line as usize)).sum::<u32>();
            let counted = kept.extract_if(.., |old| old.id == quota.id).map(|old| units(&old, &had)).sum();
            if is_dry_run || self.matrix.count() > 1 {
                self.expect_room(quota, units(quota, &has).saturating_sub(counted), true).await?;
            }
        }
        Ok([kept, raised].concat())
    }

    /// Refuses an order that passes a limit by itself, where each line counts for so many `units`.
    fn quotas_within(
        &self,
        order: &Order,
        customer: Option<&Label>,
        units: impl Fn(u32) -> u32,
    ) -> Result<Vec<Quota>, Error> {
        let settings = self.settings.current();
        let mut limited = BTreeMap::<_, Vec<u32>>::new();
        for (index, line) in (0..).zip(&order.lines) {
            if let Some(product) = settings.network.product_in_force(line.seller.seller(), &line.sku)
                && let Some(limit) = product.customer_limit
            {
                limited.entry((&product.seller, &product.sku, limit.get())).or_default().push(index);
            }
        }
        let mut quotas = Vec::new();
        for ((seller, sku, limit), lines) in limited {
            let units: u64 = lines.iter().map(|&line| u64::from(units(line))).sum();
            if units > limit.into() {
                return Err(Error::CustomerLimit(format!("one customer may have {limit} of {sku}, not {units}")));
            }
            let id = customer.map(|customer| Uuid::from_bytes(digest(&(seller, sku, customer))));
            quotas.extend(id.map(|id| Quota { id, sku: sku.clone(), limit, lines }));
        }
        Ok(quotas)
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
            let units = |quota: &Quota| {
                let ordered: u32 = quota.lines.iter().map(|&line| order.lines[line as usize].quantity.get()).sum();
                let unfilled = plan.unfilled.iter().filter(|line| quota.lines.contains(&line.line));
                ordered - unfilled.map(|line| line.quantity).sum::<u32>()
            };
            let is_sale = terms.hold_for.is_none();
            let checks: Vec<_> = quotas.iter().map(|quota| self.expect_room(quota, units(quota), is_sale)).collect();
            try_join_all(checks).await?;
        }
        Ok(quotas)
    }

    async fn expect_room(&self, quota: &Quota, units: u32, is_sale: bool) -> Result<(), Error> {
        let partition = self.matrix.of(quota.counter().bucket());
        let (epoch, has) = partition.levels(&quota.counter()).await?;
        if units == 0 || has.on_hand + has.held + units <= quota.limit {
            return Ok(());
        }
        if is_sale {
            self.durability.verify(partition, epoch).await?;
        }
        Err(Error::over_limit(quota, &has))
    }
}

/// For each of its lines, the units that are not cancelled.
fn bought(reservation: &Reservation) -> Vec<u32> {
    let mut units = vec![0; reservation.order.lines.len()];
    reservation.lines().for_each(|line| units[line.line as usize] += line.quantity - line.cancelled);
    units
}
