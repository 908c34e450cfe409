//! Making a survey: asking, for each sample place and warehouse, the question that a plan asks.

use std::{
    cell::Cell,
    collections::{HashMap, HashSet},
    ptr,
    rc::Rc,
    sync::Arc,
};

use stockroute_geography::{Address, AddressError, Country, Missing, Place, Precision, Region};
use stockroute_model::{Invalid, SellerScope, Service};

use super::{
    Survey, Territory,
    survey::{Conditions, Source, Way},
};
use crate::{
    Depot, Network,
    eligibility::{Destination, Unreached},
    lane::{self, Lane},
    tariff::Tariff,
};

/// Bounds the memory spent on recognising a class. Past it, a class may be kept twice, which changes no figure.
const MAX_REMEMBERED_CHOICES: usize = 8 << 20;

/// The [effort](Depot::effort) that one seller's warehouses may cost a survey. Where they have not been tried by then,
/// they count as reaching only part of the region. The platform's own have no budget.
const SELLERS_BUDGET: u64 = 10_000_000;

/// The number of the way by which a warehouse ships to a place, if it does.
type Choice = Option<std::num::NonZeroU32>;

impl Network {
    /// Takes time in proportion to the region's postal codes and the warehouses that reach only some of them, so keep
    /// the result until a zone or a warehouse changes.
    pub fn survey<'a>(
        &'a self,
        territory: &Territory,
        service: &Service,
        seller: &SellerScope,
    ) -> Result<Survey, Invalid> {
        let depots: Vec<&Arc<Depot>> =
            self.slots.iter().flatten().filter(|depot| self.is_active(depot) && seller.admits(depot.owner())).collect();
        let located = territory.locates(self, depots.iter().map(|depot| &***depot))?;
        let mut budgets = HashMap::new();
        let draft = |(depot, in_region): (&'a Arc<Depot>, bool)| {
            let budget = || Rc::new(Cell::new(if depot.owner().is_some() { SELLERS_BUDGET } else { u64::MAX }));
            Draft::new(self, depot, in_region, budgets.entry(depot.owner()).or_insert_with(budget).clone())
        };
        let mut surveyor = Surveyor {
            network: self,
            service,
            choices: vec![None; depots.len()],
            drafts: depots.into_iter().zip(located).map(draft).collect(),
            seen: HashSet::new(),
            classes: 0,
        };
        let walked = match territory {
            Territory::Everywhere => Country::all().try_for_each(|country| surveyor.country(country)),
            Territory::Country(country) => surveyor.country(*country),
            Territory::Subdivision(country, code) => surveyor.region(Region::Subdivision(*country, code)),
            Territory::Zone(id) => surveyor.region(Region::Zone(self.named_zone(id)?)),
            Territory::PostalCode { country, postal_code, subdivision } => {
                let (postal_code, subdivision) = (Some(postal_code.clone()), subdivision.clone());
                let place = self.gazetteer().resolve(&Address { postal_code, subdivision, ..Address::from(*country) });
                place.map(|place| surveyor.sample(&place, &surveyor.everyone()))
            }
        };
        walked.map_err(|error| Invalid(error.to_string()))?;
        let sources = surveyor.drafts.into_iter().map(|draft| draft.source).collect();
        Ok(Survey { seller: seller.clone(), classes: surveyor.classes, sources })
    }
}

struct Surveyor<'a> {
    network: &'a Network,
    service: &'a Service,
    drafts: Vec<Draft<'a>>,
    /// Each warehouse's, for the place in hand.
    choices: Vec<Choice>,
    seen: HashSet<Vec<Choice>>,
    classes: usize,
}

struct Draft<'a> {
    network: &'a Network,
    depot: &'a Depot,
    source: Source,
    /// One for each of the source's ways.
    lanes: Vec<Lane<'a>>,
    /// What is left of its owner's.
    budget: Rc<Cell<u64>>,
}

impl<'a> Surveyor<'a> {
    fn country(&mut self, country: Country) -> Result<(), AddressError> {
        if self.settle(&country.into())?.is_empty() {
            self.record();
            return Ok(());
        }
        self.region(Region::Country(country))
    }

    fn region(&mut self, region: Region<'_>) -> Result<(), AddressError> {
        fn group(place: &Place) -> (Country, Option<&str>, Precision) {
            (place.country, place.subdivision.as_deref(), place.precision)
        }
        let mut samples = self.network.gazetteer().samples(region)?;
        samples.sort_by(|a, b| group(a).cmp(&group(b)));
        for places in samples.chunk_by(|a, b| group(a) == group(b)) {
            let Place { country, subdivision, precision, .. } = &places[0];
            // Only the gazetteer's own postal codes are sure to lie within their subdivision's extent.
            if *precision == Precision::PostalCode {
                self.walk(&Address { subdivision: subdivision.clone(), ..Address::from(*country) }, places)?;
            } else {
                places.iter().for_each(|place| self.sample(place, &self.everyone()));
            }
        }
        Ok(())
    }

    /// Goes from one of an area's postal codes to the next, which is mostly near. A warehouse whose choice depends on
    /// distance alone is asked again only once the walk may have crossed one of its limits.
    fn walk(&mut self, area: &Address, places: &[Place]) -> Result<(), AddressError> {
        let open = self.settle(area)?;
        if open.is_empty() {
            self.record();
            return Ok(());
        }
        let mut whole = self.destination(self.network.gazetteer().resolve(area)?, false);
        let (by_distance, by_zone): (Vec<_>, Vec<_>) =
            open.into_iter().partition(|&index| whole.is_sure_of_zones(self.drafts[index].depot));
        let (mut walked_km, mut sure_until_km) = (0.0, vec![0.0; by_distance.len()]);
        for (step, place) in places.iter().enumerate() {
            // The extra metre outweighs any rounding.
            walked_km += places[step.saturating_sub(1)].point().distance_km(&place.point()) + 0.001;
            let (here, mut due) = (self.destination(place.clone(), false), by_zone.clone());
            for (&index, until_km) in by_distance.iter().zip(&mut sure_until_km).filter(|(_, km)| **km <= walked_km) {
                let draft = &self.drafts[index];
                *until_km =
                    if draft.budget.get() == 0 { f64::INFINITY } else { walked_km + here.leeway_km(draft.depot) };
                due.push(index);
            }
            if !due.is_empty() {
                self.sample(place, &due);
            }
        }
        Ok(())
    }

    /// Eligibility never guesses, so what it is sure of for a whole country or subdivision holds for each place there.
    /// Takes those choices, and returns the warehouses that are still open.
    fn settle(&mut self, area: &Address) -> Result<Vec<usize>, AddressError> {
        let mut destination = self.destination(self.network.gazetteer().resolve(area)?, false);
        let mut open = Vec::new();
        for (index, draft) in self.drafts.iter_mut().enumerate() {
            if !draft.spend() {
                self.choices[index] = None;
                continue;
            }
            match destination.lane(draft.depot) {
                Ok(lane) if lane.missing.is_none() => self.choices[index] = draft.choose(lane),
                Err(Unreached::Certainly(_)) => self.choices[index] = None,
                _ => open.push(index),
            }
        }
        Ok(open)
    }

    fn sample(&mut self, place: &Place, open: &[usize]) {
        let (mut destination, mut doubtful) = (self.destination(place.clone(), false), Vec::new());
        for &index in open {
            let draft = &mut self.drafts[index];
            if !draft.spend() {
                self.choices[index] = None;
                continue;
            }
            let lane = destination.lane(draft.depot);
            match lane.as_ref().map_or_else(|unreached| unreached.missing(), |lane| lane.missing) {
                // Without postal codes nothing rules a shape out, not even one on another continent.
                Some(Missing::Coordinates) if !draft.may_be_at(place) => {}
                Some(_) => doubtful.push(index),
                None => {}
            }
            self.choices[index] = lane.ok().and_then(|lane| draft.choose(lane));
        }
        self.record();
        if !doubtful.is_empty() {
            let mut hopeful = self.destination(place.clone(), true);
            doubtful.into_iter().for_each(|index| self.drafts[index].note_chances(&mut hopeful));
        }
    }

    /// Makes a class of the choices in hand, unless there is one.
    fn record(&mut self) {
        if self.seen.contains(&self.choices) {
            return;
        }
        if self.seen.len() * self.choices.len() < MAX_REMEMBERED_CHOICES {
            self.seen.insert(self.choices.clone());
        }
        for (draft, choice) in self.drafts.iter_mut().zip(&self.choices) {
            if let Some(number) = choice {
                draft.source.ways[number.get() as usize - 1].add(self.classes);
            }
        }
        self.classes += 1;
    }

    fn everyone(&self) -> Vec<usize> {
        (0..self.drafts.len()).collect()
    }

    fn destination(&self, place: Place, provisional: bool) -> Destination<'a> {
        Destination::new(self.network, place, self.service, provisional)
    }
}

impl<'a> Draft<'a> {
    fn new(network: &'a Network, depot: &'a Arc<Depot>, in_region: bool, budget: Rc<Cell<u64>>) -> Self {
        let source = Source { depot: Arc::clone(depot), in_region, ways: Vec::new(), chances: Vec::new() };
        Self { network, depot, source, lanes: Vec::new(), budget }
    }

    /// Pays for trying one place. If the budget is spent, it notes that the warehouse might ship anything there.
    fn spend(&mut self) -> bool {
        let left = self.budget.replace(self.budget.get().saturating_sub(self.depot.effort + self.lanes.len() as u64));
        let anything = Conditions::default();
        if left == 0 && self.source.chances.last().is_none_or(|last| !last.takes_the_same_as(&anything)) {
            self.source.chances.push(anything);
        }
        left > 0
    }

    /// Whether the warehouse is in the region, or is somewhere unknown in the country of this sample.
    fn may_be_at(&self, sample: &Place) -> bool {
        self.source.in_region || (self.depot.place.country == sample.country && self.depot.place.subdivision.is_none())
    }

    fn choose(&mut self, lane: Lane<'a>) -> Choice {
        fn rates<'a>(lane: &'a Lane) -> impl Iterator<Item = *const Tariff> + 'a {
            lane.ways().flat_map(lane::Way::tariffs).map(ptr::from_ref)
        }
        let index = self.lanes.iter().position(|known| rates(known).eq(rates(&lane))).unwrap_or_else(|| {
            let conditions = |way: &lane::Way| Conditions {
                excluded_tags: way.tariffs().flat_map(|tariff| &tariff.rate.excluded_tags).cloned().collect(),
                transit_days: way.transit_days(),
                ..self.conditions(way.tariff)
            };
            let carriers = lane.ways().map(conditions).collect();
            self.source.ways.push(Way { carriers, runs: vec![], classes: 0 });
            self.lanes.push(lane);
            self.lanes.len() - 1
        });
        (index as u32 + 1).try_into().ok()
    }

    fn note_chances(&mut self, provisional: &mut Destination<'a>) {
        let Ok(lane) = provisional.lane(self.depot) else { return };
        for tariff in lane.ways().flat_map(lane::Way::tariffs) {
            self.budget.set(self.budget.get().saturating_sub(self.source.chances.len() as u64));
            let chance = self.conditions(tariff);
            if !self.source.chances.iter().any(|known| known.takes_the_same_as(&chance)) {
                self.source.chances.push(chance);
            }
        }
    }

    fn conditions(&self, tariff: &Tariff) -> Conditions {
        let card = tariff.hire.as_ref().and_then(|hire| self.network.carriers.card(hire.card.as_ref()?)).cloned();
        let (carrier, excluded_tags) = (tariff.carrier().cloned(), tariff.rate.excluded_tags.clone());
        Conditions { carrier, excluded_tags, card, transit_days: tariff.rate.transit_days }
    }
}
