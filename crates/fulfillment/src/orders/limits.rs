//! Products' limits on what one customer may have.

use std::collections::BTreeMap;

use futures_util::future::try_join_all;
use stockroute_model::{Counter, Label, Levels, Order, Plan, Quota, Terms};
use stockroute_reservation::Fault;
use uuid::Uuid;

use crate::{Error, Service, operation::digest};

impl Service {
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

    /// As [`Self::quotas`] for a new order, but a customer who is known to have no room is refused already.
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
        Err(refusal(quota, &has))
    }
}

/// The refusal for a quota that is among the faults, if one is.
pub(super) fn over_limit(quotas: &[Quota], faults: &[(Counter, Fault, Levels)]) -> Option<Error> {
    faults.iter().find_map(|(counter, _, levels)| {
        quotas.iter().find(|quota| quota.counter() == *counter).map(|quota| refusal(quota, levels))
    })
}

fn refusal(Quota { sku, limit, .. }: &Quota, &Levels { held, on_hand: bought, .. }: &Levels) -> Error {
    Error::CustomerLimit(format!(
        "one customer may have {limit} of {sku}, and this one holds {held} and has bought {bought}"
    ))
}
