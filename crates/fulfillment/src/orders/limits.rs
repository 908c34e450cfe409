//! Products' limits on what one customer may have.

use std::collections::BTreeMap;

use stockroute_model::{Counter, Label, Levels, Order, Quota, SellerScope};
use stockroute_reservation::Fault;
use uuid::Uuid;

use crate::{Error, Service, operation::digest};

impl Service {
    /// The quotas that an order counts against. One with no `customer` has none, and is only held to the limits itself.
    pub(super) fn quotas(&self, order: &Order, customer: Option<&Label>) -> Result<Vec<Quota>, Error> {
        let settings = self.settings.current();
        let mut limited = BTreeMap::<_, (u64, Vec<u32>)>::new();
        for (index, line) in (0..).zip(&order.lines) {
            let owner = match &line.seller {
                SellerScope::Seller(seller) => Some(seller),
                SellerScope::Platform | SellerScope::Anyone => None,
            };
            if let Some(product) = settings.network.product_in_force(owner, &line.sku)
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
}

/// The refusal for a quota that is among the faults, if one is.
pub(super) fn over_limit(quotas: &[Quota], faults: &[(Counter, Fault, Levels)]) -> Option<Error> {
    faults.iter().find_map(|(counter, _, levels)| {
        let Quota { sku, limit, .. } = quotas.iter().find(|quota| quota.counter() == *counter)?;
        let (held, bought) = (levels.held, levels.on_hand);
        let detail =
            format!("one customer may have {limit} of {sku}, and this one holds {held} and has bought {bought}");
        Some(Error::CustomerLimit(detail))
    })
}
