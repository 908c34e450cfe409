//! What a reservation counts against its customer's limits.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Reservation, Status};
use crate::{Counter, Delta, Sku};

/// One product's limit for one customer, and the order's lines that are of that product.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quota {
    /// A hash of the customer and the product.
    pub id: Uuid,
    pub sku: Sku,
    pub limit: u32,
    pub lines: Vec<u32>,
}

impl Quota {
    pub fn counter(&self) -> Counter {
        Counter::Purchases(self.id)
    }
}

impl Reservation {
    /// Its part of each quota: `held` while it is a hold, and once it is sold, `on_hand` for what is not cancelled.
    pub(super) fn purchases(&self) -> impl Iterator<Item = (Counter, Delta)> {
        let mut units = Vec::new();
        if !self.quotas.is_empty() {
            units.resize(self.order.lines.len(), 0);
            for line in self.lines() {
                units[line.line as usize] += i64::from(line.quantity) - i64::from(line.cancelled);
            }
        }
        self.quotas.iter().map(move |quota| {
            let units = quota.lines.iter().filter_map(|&line| units.get(line as usize)).sum();
            let part = match self.status {
                Status::Held => Delta::held(units),
                Status::Confirmed | Status::Fulfilled => Delta::on_hand(units),
                Status::Released | Status::Expired | Status::Cancelled => Delta::ZERO,
            };
            (quota.counter(), part)
        })
    }
}
