//! A shipment that is reported after a count, but left before it.
//!
//! A count of the shelf has seen those units go, so the script leaves `on_hand` alone. A count that was net of orders
//! took them for unshipped, and added them back. They must still come off.

use stockroute_model::{
    Counter,
    current::{StepKind, Transition},
};

use super::Orders;
use crate::Error;

impl Orders {
    /// Dates each cell's part of a shipment no earlier than a net count that added its units back.
    pub(super) async fn date_after_net_counts(&self, transition: &mut Transition) -> Result<(), Error> {
        if transition.event != StepKind::Shipped {
            return Ok(());
        }
        let dated: Vec<_> =
            transition.shifts.iter().filter_map(|(counter, shift)| counter.cell().zip(shift.occurred_at)).collect();
        // A shipment has one warehouse and one time.
        let Some(&((warehouse, _), left_at)) = dated.first() else { return Ok(()) };
        let skus: Vec<_> = dated.iter().map(|((_, sku), _)| *sku).collect();
        self.durability.require_ledger()?;
        let counts = self.ledger.net_counts_with(transition.reservation.id, warehouse, &skus, left_at).await?;
        for (counter, shift) in &mut transition.shifts {
            if let Counter::Cell(_, sku) = counter
                && let Some(counted_at) = counts.get(sku)
            {
                shift.occurred_at = Some(*counted_at);
            }
        }
        Ok(())
    }
}
