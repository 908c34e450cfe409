//! A network's carriers, rate cards and zone charts.

mod card;
mod chart;
mod hire;
mod timetable;

use std::sync::Arc;

use imbl::OrdMap;
use stockroute_geography::Country;
use stockroute_model::{
    CardId, Carrier, CarrierId, ChartId, Invalid, Label, RateCard, SellerId, Sku, ZoneChart,
    current::{CardPrice, Weighing},
};

pub(crate) use self::{
    card::{Card, Column},
    chart::Chart,
    hire::Hire,
    timetable::Timetable,
};
use crate::{Network, solver::Load};

#[derive(Clone, Default)]
pub(crate) struct Carriers {
    timetables: OrdMap<CarrierId, Arc<Timetable>>,
    cards: OrdMap<CardId, Arc<Card>>,
    charts: OrdMap<ChartId, Arc<Chart>>,
}

impl Carriers {
    pub(crate) fn timetable(&self, id: &CarrierId) -> Option<&Timetable> {
        self.timetables.get(id).map(|timetable| &**timetable)
    }

    pub(crate) fn card(&self, id: &CardId) -> Option<&Arc<Card>> {
        self.cards.get(id)
    }

    fn chart(&self, id: &ChartId) -> Option<&Chart> {
        self.charts.get(id).map(|chart| &**chart)
    }
}

/// Carriers.
impl Network {
    /// Adds or replaces a carrier's days and cut-offs. The rates of a carrier that has none keep their warehouse's.
    pub fn put_carrier(&mut self, id: CarrierId, carrier: Carrier) -> Result<(), Invalid> {
        self.carriers.timetables.insert(id, Timetable::new(carrier)?.into());
        Ok(())
    }

    /// Answers whether the carrier was there. It is refused while a rate names it.
    pub fn remove_carrier(&mut self, id: &CarrierId) -> Result<bool, Invalid> {
        self.expect_unused(format_args!("the carrier {id}"), |hire| hire.carrier.as_ref() == Some(id))?;
        Ok(self.forget_carrier(id))
    }

    /// Removes it whatever the rates name.
    #[doc(hidden)]
    pub fn forget_carrier(&mut self, id: &CarrierId) -> bool {
        self.carriers.timetables.remove(id).is_some()
    }

    pub fn carrier(&self, id: &CarrierId) -> Option<&Carrier> {
        self.carriers.timetable(id).map(|timetable| &timetable.spec)
    }

    /// In the order of their ids.
    pub fn carriers(&self) -> impl Iterator<Item = (&CarrierId, &Carrier)> {
        self.carriers.timetables.iter().map(|(id, timetable)| (id, &timetable.spec))
    }
}

/// Rate cards.
impl Network {
    /// Adds or replaces a rate card. The rates that name it follow, so it is refused if it lacks a zone that one needs.
    pub fn put_card(&mut self, id: CardId, card: RateCard) -> Result<(), Invalid> {
        self.checked(|next| next.replace_card(&id, Some(card)), |hire| hire.card.as_ref() == Some(&id))
    }

    /// Answers whether the card was there. It is refused while a rate names it.
    pub fn remove_card(&mut self, id: &CardId) -> Result<bool, Invalid> {
        self.expect_unused(format_args!("the rate card {id}"), |hire| hire.card.as_ref() == Some(id))?;
        Ok(self.carriers.cards.remove(id).is_some())
    }

    /// Puts or removes a card whatever the rates need, for changes that are sound only together.
    #[doc(hidden)]
    pub fn replace_card(&mut self, id: &CardId, card: Option<RateCard>) -> Result<(), Invalid> {
        match card {
            Some(card) => self.carriers.cards.insert(id.clone(), Card::new(id.clone(), card)?.into()),
            None => self.carriers.cards.remove(id),
        };
        Ok(())
    }

    pub fn card(&self, id: &CardId) -> Option<&RateCard> {
        self.carriers.card(id).map(|card| &card.spec)
    }

    /// In the order of their ids.
    pub fn cards(&self) -> impl Iterator<Item = (&CardId, &RateCard)> {
        self.carriers.cards.iter().map(|(id, card)| (id, &card.spec))
    }

    /// What the card and zone of an earlier price now make of some units in a warehouse of this owner's. None if they are
    /// gone, or no longer take a unit.
    #[doc(hidden)]
    pub fn weigh<'a>(
        &self,
        earlier: &CardPrice,
        owner: Option<&SellerId>,
        contents: impl Iterator<Item = (&'a Sku, u32)>,
    ) -> Option<Weighing> {
        let (column, mut load) = (self.carriers.card(&earlier.card)?.column(&earlier.zone)?, Load::default());
        for (sku, units) in contents {
            load += column.card.load(self.goods_in_force(owner, sku))? * units;
        }
        Some(column.weigh(load))
    }
}

/// Zone charts.
impl Network {
    /// Adds or replaces a zone chart. The rates that name it follow, so it is refused if one would lack a price.
    pub fn put_chart(&mut self, id: ChartId, chart: ZoneChart) -> Result<(), Invalid> {
        self.checked(|next| next.replace_chart(&id, Some(chart)), |hire| hire.chart.as_ref() == Some(&id))
    }

    /// Answers whether the chart was there. It is refused while a rate names it.
    pub fn remove_chart(&mut self, id: &ChartId) -> Result<bool, Invalid> {
        self.expect_unused(format_args!("the zone chart {id}"), |hire| hire.chart.as_ref() == Some(id))?;
        Ok(self.carriers.charts.remove(id).is_some())
    }

    /// As [`Self::replace_card`].
    #[doc(hidden)]
    pub fn replace_chart(&mut self, id: &ChartId, chart: Option<ZoneChart>) -> Result<(), Invalid> {
        match chart {
            Some(chart) => self.carriers.charts.insert(id.clone(), Chart::new(chart)?.into()),
            None => self.carriers.charts.remove(id),
        };
        Ok(())
    }

    /// A copy, as charts are kept packed.
    pub fn chart(&self, id: &ChartId) -> Option<ZoneChart> {
        self.carriers.chart(id).map(Chart::spec)
    }

    /// Each chart's id, country, services and number of rows, in the order of the ids.
    pub fn chart_outlines(&self) -> impl Iterator<Item = (&ChartId, Country, &[Label], usize)> {
        self.carriers.charts.iter().map(|(id, chart)| (id, chart.country, &*chart.services, chart.prefixes.len()))
    }
}

impl Network {
    /// Makes a change, unless a rate that it affects could not be put afterwards.
    fn checked(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), Invalid>,
        is_affected: impl Fn(&Hire) -> bool,
    ) -> Result<(), Invalid> {
        let mut next = self.clone();
        change(&mut next)?;
        for depot in next.warehouses() {
            for tariff in &depot.tariffs {
                let hire = tariff.hire.as_deref().filter(|hire| is_affected(hire));
                if let Some(Err(error)) = hire.map(|hire| hire.check(&tariff.rate.service, &next.carriers)) {
                    let (id, rate) = (&depot.id, tariff.position);
                    let remedy = "To change both, put this under a new id, and then point the rates at it";
                    return Err(Invalid(format!(
                        "this would break the warehouse {id}, at rates[{rate}].{error}. {remedy}"
                    )));
                }
            }
        }
        *self = next;
        Ok(())
    }

    fn expect_unused(&self, what: impl std::fmt::Display, uses_it: impl Fn(&Hire) -> bool) -> Result<(), Invalid> {
        let mut users = self.warehouses();
        match users.find(|depot| depot.tariffs.iter().any(|tariff| tariff.hire.as_deref().is_some_and(&uses_it))) {
            Some(depot) => {
                Err(Invalid(format!("{what} is used by a rate of warehouse {}; change that first", depot.id)))
            }
            None => Ok(()),
        }
    }
}
