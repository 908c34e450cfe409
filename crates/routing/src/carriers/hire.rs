//! What a rate says of its carrier: who it is, by which card it charges, and in which zone.

use stockroute_geography::{Membership, Missing, Place, PostalMemo};
use stockroute_model::{CardId, CardZone, CarrierId, ChartId, Invalid, Label, Service, v2::Rate};

use super::{Carriers, Chart, Column};

/// It names its card and its chart, so replacing one changes no warehouse.
#[derive(Debug)]
pub(crate) struct Hire {
    pub carrier: Option<CarrierId>,
    pub card: Option<CardId>,
    card_zone: Option<CardZone>,
    pub chart: Option<ChartId>,
    chart_service: Option<Label>,
}

impl Hire {
    /// None for a rate that says nothing of a carrier.
    pub(crate) fn of(rate: &Rate) -> Option<Self> {
        let (carrier, card, card_zone) = (rate.carrier.clone(), rate.card.clone(), rate.card_zone.clone());
        let (chart, chart_service) = (rate.chart.clone(), rate.chart_service.clone());
        let is_said = carrier.is_some() || card.is_some() || card_zone.is_some() || chart.is_some();
        (is_said || chart_service.is_some()).then_some(Self { carrier, card, card_zone, chart, chart_service })
    }

    pub(crate) fn write_to(&self, rate: &mut Rate) {
        (rate.carrier, rate.card, rate.card_zone) = (self.carrier.clone(), self.card.clone(), self.card_zone.clone());
        (rate.chart, rate.chart_service) = (self.chart.clone(), self.chart_service.clone());
    }

    /// Refuses what it names that is not there, and a zone that it could be in and has no price for.
    pub(crate) fn check(&self, service: &Service, carriers: &Carriers) -> Result<(), Invalid> {
        let find = |id| carriers.card(id).ok_or_else(|| Invalid::field("card", format!("there is no rate card {id}")));
        let card = self.card.as_ref().map(find).transpose()?;
        let unpriced = |zone: &CardZone| {
            let card = card.filter(|card| card.column(zone).is_none())?;
            Some(format!("the rate card {} has no zone {zone}; it has {}", card.id, listed(card.spec.prices.keys())))
        };
        if let Some(complaint) = self.card_zone.as_ref().and_then(unpriced) {
            return Err(Invalid::field("card_zone", complaint));
        }
        let Some(id) = &self.chart else {
            return match (card, &self.card_zone, &self.chart_service) {
                (Some(_), None, _) => {
                    Err(Invalid::field("card_zone", "is needed with a card, unless a `chart` gives it"))
                }
                (None, Some(_), _) => Err(Invalid::field("card", "is needed with a card_zone")),
                (_, _, Some(_)) => Err(Invalid::field("chart", "is needed with a chart_service")),
                _ => Ok(()),
            };
        };
        let chart =
            carriers.chart(id).ok_or_else(|| Invalid::field("chart", format!("there is no zone chart {id}")))?;
        let service = self.service_in(chart, service).ok_or_else(|| {
            Invalid::field(
                "chart_service",
                format!("must be one of the chart {id}'s: {}", listed(chart.services.iter())),
            )
        })?;
        match chart.zones_of(service).filter(|_| self.card_zone.is_none()).find_map(unpriced) {
            Some(complaint) => {
                Err(Invalid::field("chart", format!("{id} gives a zone that has no price: {complaint}")))
            }
            None => Ok(()),
        }
    }

    /// Whether its chart covers a place, and its prices there. Where the address cannot tell, they are the dearest that
    /// the chart could give.
    pub(crate) fn reach<'a>(
        &'a self,
        service: &Service,
        carriers: &'a Carriers,
        place: &Place,
        memo: &PostalMemo,
    ) -> (Membership, Option<Column<'a>>) {
        self.find(service, carriers, place, memo).map_or((Membership::Outside, None), |(missing, column)| {
            (missing.map_or(Membership::Inside, Membership::Unknown), column)
        })
    }

    fn find<'a>(
        &'a self,
        service: &Service,
        carriers: &'a Carriers,
        place: &Place,
        memo: &PostalMemo,
    ) -> Option<(Option<Missing>, Option<Column<'a>>)> {
        let card = match &self.card {
            Some(id) => Some(carriers.card(id)?),
            None => None,
        };
        let (mut zone, mut missing) = (self.card_zone.as_ref(), None);
        if let Some(id) = &self.chart {
            let chart = carriers.chart(id)?;
            let service = self.service_in(chart, service)?;
            let is_meant = |given: &&CardZone| self.card_zone.as_ref().is_none_or(|own| own == *given);
            zone = Some(match chart.zone(service, place, memo) {
                Ok(given) => given.filter(is_meant)?,
                Err(part) => {
                    missing = Some(part);
                    let price = |zone: &&CardZone| Some(card?.column(zone)?.steps().full_price());
                    chart.zones_of(service).filter(is_meant).max_by_key(price)?
                }
            });
        }
        match card {
            Some(card) => Some((missing, Some(card.column(zone?)?))),
            None => Some((missing, None)),
        }
    }

    fn service_in(&self, chart: &Chart, own: &Service) -> Option<usize> {
        match &self.chart_service {
            Some(name) => chart.service(name.as_str()),
            None if chart.services.len() == 1 => Some(0),
            None => chart.service(own.as_str()),
        }
    }
}

fn listed(names: impl Iterator<Item = impl ToString>) -> String {
    const MOST: usize = 20;
    let mut names: Vec<_> = names.take(MOST + 1).map(|name| name.to_string()).collect();
    names.get_mut(MOST).into_iter().for_each(|last| *last = "and more".into());
    names.join(", ")
}
