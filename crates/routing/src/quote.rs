//! What one shipment costs, by the best of some ways.

use jiff::civil::Date;
use stockroute_model::current::Weighing;

use crate::{
    catalogue::Goods,
    lane::{Lane, Way},
    request::Request,
};

pub(crate) struct Quote<'a> {
    pub way: &'a Way<'a>,
    /// What is not paid for each unit: the rate's fixed cost, and a card's price.
    pub once: u64,
    /// What the units add, without their cells' own costs.
    pub carriage: u128,
    /// For a shipment that is joined, its price is what the units add.
    pub weighing: Option<Weighing>,
    pub ships_on: Date,
    pub delivers_by: Option<Date>,
}

impl<'a> Quote<'a> {
    /// By the cheapest way that takes all of the contents, and of equally cheap ones the first to arrive.
    pub(crate) fn best<'b>(
        request: &Request<'a>,
        lane: &Lane,
        ways: impl Iterator<Item = &'a Way<'a>>,
        contents: impl Iterator<Item = (Option<&'b Goods>, u32)> + Clone,
    ) -> Option<Self> {
        ways.filter_map(|way| Self::by(request, lane, way, contents.clone())).min_by_key(|quote| {
            (quote.cost(), quote.delivers_by.is_none(), quote.delivers_by, quote.way.tariff.position)
        })
    }

    pub(crate) fn cost(&self) -> u128 {
        u128::from(self.once) + self.carriage
    }

    fn by<'b>(
        request: &Request<'a>,
        lane: &Lane,
        way: &'a Way<'a>,
        contents: impl Iterator<Item = (Option<&'b Goods>, u32)>,
    ) -> Option<Self> {
        let charges = request.charges(lane, way);
        let (mut carriage, mut load) = (0, charges.loaded);
        for (goods, units) in contents {
            let unit = way.unit(lane.km, goods)?;
            carriage += u128::from(unit.cost) * u128::from(units);
            load += unit.load * units;
        }
        let weighing = way.prices.map(|prices| {
            let mut weighing = prices.weigh(load);
            weighing.price.amount -= if request.joins(lane) { prices.weigh(charges.loaded).price.amount } else { 0 };
            weighing
        });
        let once = charges.fixed + weighing.as_ref().map_or(0, |weighing| weighing.price.amount);
        let (ships_on, delivers_by) = request.promise(lane, way);
        Some(Self { way, once, carriage, weighing, ships_on, delivers_by })
    }
}
