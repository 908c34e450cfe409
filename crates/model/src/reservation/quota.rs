//! What a reservation counts against its customer's limits.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{Reservation, Status};
use crate::{
    Counter, Delta, Sku,
    current::{Order, OrderLine, UnitsByLine, by_line, units_at},
};

/// One product's limit for one customer, and the order's lines that are of that product or have it as a part.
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

    /// How much of its product is among some of an order's units. A kit counts while any of it is there.
    #[doc(hidden)]
    pub fn count(&self, order: &Order, units: &UnitsByLine<'_>) -> u64 {
        let of_line = |&number: &u32| match order.lines.get(number as usize) {
            Some(line) if line.sku == self.sku => line.units_having(|part| units_at(units, number, part)),
            _ => units_at(units, number, &self.sku),
        };
        self.lines.iter().map(of_line).map(u64::from).sum()
    }

    /// How much of its product an order asks for.
    #[doc(hidden)]
    pub fn ordered(&self, order: &Order) -> u64 {
        let of_line = |line: &OrderLine| {
            let each = if line.sku == self.sku {
                Some(1)
            } else {
                line.parts().find(|(sku, _)| **sku == self.sku).map(|(_, each)| each)
            };
            u64::from(each.unwrap_or(0)) * u64::from(line.quantity.get())
        };
        self.lines.iter().filter_map(|&number| order.lines.get(number as usize)).map(of_line).sum()
    }
}

impl Reservation {
    /// Its units that are not cancelled.
    pub fn kept(&self) -> UnitsByLine<'_> {
        by_line(self.lines().map(|line| (line.line, &line.sku, line.quantity.saturating_sub(line.cancelled))))
    }

    /// Its part of each quota: `held` while it is a hold, and once it is sold, `on_hand` for what is not cancelled.
    pub(super) fn purchases(&self) -> impl Iterator<Item = (Counter, Delta)> {
        let kept = if self.quotas.is_empty() { UnitsByLine::new() } else { self.kept() };
        self.quotas.iter().map(move |quota| {
            let units = quota.count(&self.order, &kept).cast_signed();
            let part = match self.status {
                Status::Held => Delta::held(units),
                Status::Confirmed | Status::Fulfilled => Delta::on_hand(units),
                Status::Released | Status::Expired | Status::Cancelled => Delta::ZERO,
            };
            (quota.counter(), part)
        })
    }
}
