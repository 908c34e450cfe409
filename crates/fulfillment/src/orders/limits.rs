//! Products' limits on what one customer may have.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;
use stockroute_model::{Label, Order, Plan, Quota, Terms};
use uuid::Uuid;

use super::Orders;
use crate::{Error, operation::digest};

impl Orders {
    /// The quotas that an order counts against. One with no `customer` has none, and is only held to the limits itself.
    pub(super) fn quotas(&self, order: &Order, customer: Option<&Label>) -> Result<Vec<Quota>, Error> {
        let settings = self.settings.current();
        let mut limited = BTreeMap::<_, (u64, Vec<u32>)>::new();
        for (index, line) in (0..).zip(&order.lines) {
            if let Some(product) = settings.network.product_in_force(line.seller.seller(), &line.sku)
                && let Some(limit) = product.customer_limit
            {
                let (units, lines) = limited.entry((&product.seller, &product.sku, limit.get())).or_default();
                *units += u64::from(line.quantity.get());
                lines.push(index);
            }
        }
        let mut quotas = Vec::new();
        for ((seller, sku, limit), (units, lines)) in limited {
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
    pub(super) async fn quotas_with_room(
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
