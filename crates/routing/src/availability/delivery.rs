//! How long a region waits for an order that is placed now.

use jiff::Timestamp;
use stockroute_model::Sku;

use super::{Served, Survey, UNTIMED, survey::Conditions};
use crate::{Level, Network, Stock};

impl Network {
    /// Every place that can get a unit of the SKU can be promised it within so many days, counted from today at the
    /// warehouse that sends it. None if no place can, or one needs a rate with no `transit_days`.
    ///
    /// The survey and the levels are as for [`Self::availability`]. Of `stock`, only the bookings count.
    #[doc(hidden)]
    pub fn days_to_deliver(
        &self,
        survey: &Survey,
        sku: &Sku,
        levels: &[Level],
        stock: &Stock,
        now: Timestamp,
    ) -> Option<u16> {
        let (parts, mut served) = (self.components(survey.seller.seller(), sku), Served::new(survey.classes));
        for level in levels.iter().filter(|level| level.available > 0 && self.is_tracked(&survey.seller, sku)) {
            let Some(source) = survey.in_slot(level.slot) else { continue };
            let (depot, goods) = (&source.depot, self.to_carry(source.depot.owner(), sku, parts));
            let days_by = |conditions: &Conditions| {
                let schedule =
                    depot.calendar.with(conditions.carrier.as_ref().and_then(|id| self.carriers.timetable(id)))?;
                let ships_on = schedule.ships_on(now, |day| stock.has_room(depot, day));
                let wait = schedule.delivers_by(ships_on, conditions.transit_days?) - depot.calendar.today(now);
                u16::try_from(wait.get_days()).ok().filter(|&days| days < UNTIMED)
            };
            source.ways_by(goods.as_deref(), days_by).for_each(|(way, days)| served.add(way, days, level.available));
        }
        served.longest_wait()
    }
}
