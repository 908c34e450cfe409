//! When a carrier collects, and when it delivers.

use jiff::civil::{Date, Time};
use stockroute_model::{Carrier, Invalid};

use crate::days::{Days, weekday_number};

#[derive(Debug)]
pub(crate) struct Timetable {
    pub spec: Carrier,
    pub collections: Days,
    pub deliveries: Days,
    /// From Monday.
    cutoffs: [Option<Time>; 7],
}

impl Timetable {
    pub(super) fn new(spec: Carrier) -> Result<Self, Invalid> {
        let collections = Days::new("collection_days", spec.collection_days.as_deref(), &spec.holidays)?;
        let deliveries = Days::new("delivery_days", spec.delivery_days.as_deref(), &spec.holidays)?;
        let mut cutoffs = [spec.cutoff_time.map(|time| time.0); 7];
        spec.cutoff_times.iter().for_each(|(&day, time)| cutoffs[day as usize] = Some(time.0));
        Ok(Self { spec, collections, deliveries, cutoffs })
    }

    pub(crate) fn cutoff(&self, day: Date) -> Option<Time> {
        self.cutoffs[weekday_number(day)]
    }
}
