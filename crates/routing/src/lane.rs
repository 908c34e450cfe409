//! How one warehouse can send something to one destination.

use jiff::civil::Date;
use stockroute_geography::Missing;
use stockroute_model::CarrierId;

use crate::{
    Depot,
    calendar::Schedule,
    carriers::Column,
    catalogue::Goods,
    solver::{Load, Unit},
    tariff::Tariff,
    waiting::Awaited,
};

/// One warehouse's ways to the destination. There is at least one.
pub(crate) struct Lane<'a> {
    pub depot: &'a Depot,
    pub km: f64,
    pub first: Way<'a>,
    pub others: Vec<Way<'a>>,
    /// The part of the address that would settle which rates apply.
    pub missing: Option<Missing>,
    /// None for units that are on the shelf.
    pub awaited: Option<Box<Awaited>>,
}

/// The way by one carrier.
pub(crate) struct Way<'a> {
    /// The rate that sets the price.
    pub tariff: &'a Tariff,
    /// Other rates that a fuller address might show to be the first that fits.
    pub rivals: Vec<&'a Tariff>,
    pub prices: Option<Column<'a>>,
    pub schedule: Schedule<'a>,
    /// Set for units that are waited for.
    pub ships_on: Option<Date>,
    pub provisional: bool,
}

impl<'a> Lane<'a> {
    pub(crate) fn ways(&self) -> impl Iterator<Item = &Way<'a>> + Clone {
        std::iter::once(&self.first).chain(&self.others)
    }

    /// Whether a shipment's cost is a fixed part and a sum over its units.
    pub(crate) fn is_plain(&self) -> bool {
        self.others.is_empty() && self.first.prices.is_none()
    }

    pub(crate) fn carries(&self, goods: Option<&Goods>) -> bool {
        self.first.carries(goods) || self.others.iter().any(|way| way.carries(goods))
    }

    /// What a unit adds whatever else is sent. On a lane that is not plain, that is left to the ways.
    pub(crate) fn plain_carriage(&self, goods: Option<&Goods>) -> u64 {
        if self.is_plain() { self.first.tariff.carriage(self.km, goods) } else { 0 }
    }

    /// Drops the other carriers' ways, if it has this one's.
    pub(crate) fn keep_only(&mut self, carrier: Option<&CarrierId>) {
        if let Some(place) = self.others.iter().position(|way| way.tariff.carrier() == carrier) {
            self.first = self.others.swap_remove(place);
        }
        if self.first.tariff.carrier() == carrier {
            self.others.clear();
        }
    }

    /// Why a unit is too heavy, if that and not its tags keeps it from one of the ways.
    pub(crate) fn weight_complaint(&self, goods: Option<&Goods>) -> Option<String> {
        self.ways().filter(|way| way.allows_tags(goods)).find_map(|way| Some(way.prices?.card.complaint(goods)))
    }
}

impl Way<'_> {
    /// The rates that might apply.
    pub(crate) fn tariffs(&self) -> impl Iterator<Item = &Tariff> {
        self.rivals.iter().copied().chain([self.tariff])
    }

    pub(crate) fn carries(&self, goods: Option<&Goods>) -> bool {
        self.allows_tags(goods) && self.load(goods).is_some()
    }

    /// What one unit adds over `km`. None if it cannot go this way.
    pub(crate) fn unit(&self, km: f64, goods: Option<&Goods>) -> Option<Unit> {
        let load = self.load(goods).filter(|_| self.allows_tags(goods))?;
        Some(Unit { cost: self.tariff.carriage(km, goods), load })
    }

    /// None for a unit that is too heavy.
    pub(crate) fn load(&self, goods: Option<&Goods>) -> Option<Load> {
        self.prices.map_or(Some(Load::default()), |prices| prices.card.load(goods))
    }

    /// The longest among the rates that might apply, so that no promise rests on a guess.
    pub(crate) fn transit_days(&self) -> Option<u16> {
        self.rivals
            .iter()
            .try_fold(self.tariff.rate.transit_days?, |days, rival| Some(days.max(rival.rate.transit_days?)))
    }

    pub(crate) fn delivers_by(&self, ships_on: Date) -> Option<Date> {
        self.transit_days().map(|days| self.schedule.delivers_by(ships_on, days))
    }

    #[inline]
    fn allows_tags(&self, goods: Option<&Goods>) -> bool {
        goods.filter(|goods| !goods.record.tags.is_empty()).is_none_or(|goods| self.allows_tagged(goods))
    }

    /// Every rate that might apply must allow them, or for a provisional order any one.
    fn allows_tagged(&self, goods: &Goods) -> bool {
        let mut verdicts = self.tariffs().map(|tariff| tariff.carries(goods));
        if self.provisional { verdicts.any(|carries| carries) } else { verdicts.all(|carries| carries) }
    }
}
