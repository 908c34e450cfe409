//! What is left of a reservation once its customer is forgotten.

use stockroute_geography::Place;

use super::Reservation;

impl Reservation {
    /// Drops all that could name or place the customer. `country` is where the gazetteer puts the whole country.
    pub fn erase(&mut self, country: &Place) {
        (self.reference, self.customer) = (None, None);
        self.quotas.clear();
        (self.order.destination, self.destination) = (country.country.into(), country.clone());
        // With no address, an ended hold must not be sold after all.
        self.order.provisional |= self.expires_at.is_some();
        for shipment in &mut self.shipments {
            shipment.distance_km = 0.0;
            shipment.tracking.clear();
        }
        self.rejections.iter_mut().for_each(|rejection| rejection.reason = None);
        self.returns.iter_mut().for_each(|returned| returned.reason = None);
        (self.pause_reason, self.replaces) = (None, None);
    }
}
