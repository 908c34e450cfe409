//! Which limits on one customer an order counts against.

use std::collections::BTreeMap;

use stockroute_model::{Quota, SellerId, Sku, v2::Order};
use uuid::Uuid;

use crate::Network;

impl Network {
    /// A quota for each limited product that an order has, as a line or as a part of a kit. `id` names the customer's
    /// count of a seller's product.
    #[doc(hidden)]
    pub fn quotas(&self, order: &Order, mut id: impl FnMut(&Option<SellerId>, &Sku) -> Uuid) -> Vec<Quota> {
        let mut limited = BTreeMap::<_, Vec<u32>>::new();
        for (index, line) in (0..).zip(&order.lines) {
            for sku in [&line.sku].into_iter().chain(line.components.iter().map(|part| &part.sku)) {
                if let Some(product) = self.product_in_force(line.seller.seller(), sku)
                    && let Some(limit) = product.customer_limit
                {
                    limited.entry((&product.seller, &product.sku, limit.get())).or_default().push(index);
                }
            }
        }
        let quota = |((seller, sku, limit), lines)| Quota { id: id(seller, sku), sku: Sku::clone(sku), limit, lines };
        limited.into_iter().map(quota).collect()
    }
}
