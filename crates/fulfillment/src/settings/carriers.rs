//! Carriers, rate cards and zone charts, which all the warehouses share.

use std::{collections::BTreeMap, sync::Arc};

use bytes::Bytes;
use serde::{Serialize, de::DeserializeOwned};
use stockroute_ledger::current::Setting;
use stockroute_model::{CardId, Carrier, CarrierId, ChartId, Invalid, RateCard, ZoneChart};
use stockroute_routing::Network;
use stockroute_stockfile::{
    self as stockfile, Note,
    carriers::{CardOptions, ChartOptions, Read, Unit, read_card, read_chart},
};
use stockroute_wire::{
    Page, PageQuery, RowNote, Warned, Warning,
    current::{
        CardImportOptions, CardImportReport, ChartImportOptions, ChartImportReport, ChartSummary, StoredCard,
        StoredCarrier, StoredChart, StoredWarehouse, TableOutcome, TableUnit,
    },
};

use super::{Saved, Settings, page};
use crate::{Error, Precondition, files};

const MOST_MINOR_DIGITS: u8 = 4;

#[doc(hidden)]
pub struct Carriers {
    pub(crate) settings: Arc<Settings>,
}

/// One of the three, which are all kept in the same way.
trait Kept: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Id: Clone + std::fmt::Display + Send + Sync + 'static;
    const NOUN: &str;

    fn find(network: &Network, id: &Self::Id) -> Option<Self>;
    /// Refuses what the warehouses' rates could not go on with. With no value, it is removed.
    fn try_on(network: Network, id: &Self::Id, value: Option<Self>) -> Result<(), Invalid>;
    fn setting(self, id: Self::Id) -> Setting;
}

impl Carriers {
    pub fn carriers(&self, query: &PageQuery) -> Result<Page<StoredCarrier>, Error> {
        let settings = self.settings.current();
        let all = settings.network.carriers().map(|(id, carrier)| (id.clone(), carrier));
        Ok(page(all, query, |id, carrier| StoredCarrier { id: id.clone(), carrier: carrier.clone() })?)
    }

    pub fn carrier(&self, id: CarrierId) -> Result<StoredCarrier, Error> {
        Ok(StoredCarrier { carrier: find(&self.settings.current().network, &id)?, id })
    }

    pub async fn put_carrier(
        &self,
        id: CarrierId,
        carrier: Carrier,
        only_if: Precondition,
    ) -> Result<Saved<StoredCarrier>, Error> {
        let is_new = self.put(&id, &carrier, only_if, false).await? == TableOutcome::Created;
        Ok(Saved { value: StoredCarrier { id, carrier }, is_new })
    }

    pub async fn delete_carrier(&self, id: CarrierId) -> Result<(), Error> {
        self.delete::<Carrier>(id).await
    }

    /// A warehouse with its warnings, among them each carrier that it names and that has not been put.
    pub fn warned(&self, stored: StoredWarehouse) -> Warned<StoredWarehouse> {
        let (network, Warned { answer, warnings, .. }) = (&self.settings.current().network, Warned::from(stored));
        let rates = answer.warehouse.rates.iter().flatten().enumerate();
        let named = rates.filter_map(|(index, rate)| Some((rate.carrier.as_ref()?, index)));
        let unknown: BTreeMap<_, _> = named.filter(|(id, _)| network.carrier(id).is_none()).collect();
        let unknown: Vec<_> = unknown.into_iter().map(|(id, rate)| Warning::unknown_carrier(id, rate)).collect();
        Warned::new(answer, warnings.into_iter().chain(unknown))
    }

    pub fn cards(&self, query: &PageQuery) -> Result<Page<StoredCard>, Error> {
        let settings = self.settings.current();
        let all = settings.network.cards().map(|(id, card)| (id.clone(), card));
        Ok(page(all, query, |id, card| StoredCard { id: id.clone(), card: card.clone() })?)
    }

    pub fn card(&self, id: CardId) -> Result<StoredCard, Error> {
        Ok(StoredCard { card: find(&self.settings.current().network, &id)?, id })
    }

    pub async fn put_card(
        &self,
        id: CardId,
        card: RateCard,
        only_if: Precondition,
    ) -> Result<Saved<StoredCard>, Error> {
        let is_new = self.put(&id, &card, only_if, false).await? == TableOutcome::Created;
        Ok(Saved { value: StoredCard { id, card }, is_new })
    }

    pub async fn delete_card(&self, id: CardId) -> Result<(), Error> {
        self.delete::<RateCard>(id).await
    }

    pub async fn import_card(
        &self,
        id: CardId,
        query: CardImportOptions,
        bytes: Bytes,
    ) -> Result<CardImportReport, Error> {
        let CardImportOptions { dry_run, unit, dim_divisor, minor_digits, decimal, encoding, sheet } = query;
        if minor_digits > Some(MOST_MINOR_DIGITS) {
            return Err(Invalid::field("minor_digits", format_args!("must be from 0 to {MOST_MINOR_DIGITS}")).into());
        }
        let options =
            stockfile::Options { decimal: decimal.map(files::decimal), encoding, sheet, ..Default::default() };
        let own = CardOptions { unit: unit.map(unit_in_a_file), minor_digits };
        let Read { table: mut card, notes } = files::read(move || read_card(&bytes, &options, own)).await?;
        card.dim_divisor = match (dim_divisor, self.settings.current().network.card(&id)) {
            (None, Some(stored)) if stored.dim_divisor.is_some() && stored.unit != card.unit => {
                let why = format_args!(
                    "the card's is for {}, and the file is in {}; give the new one",
                    stored.unit, card.unit
                );
                return Err(Invalid::field("dim_divisor", why).into());
            }
            (given, stored) => given.or(stored.and_then(|stored| stored.dim_divisor)),
        };
        let outcome = self.put(&id, &card, Precondition::None, dry_run).await?;
        Ok(CardImportReport { dry_run, outcome, card: StoredCard { id, card }, notes: shown(notes) })
    }

    pub fn charts(&self, query: &PageQuery) -> Result<Page<ChartSummary>, Error> {
        let network = &self.settings.current().network;
        let all = network.chart_outlines().map(|(id, country, services, rows)| (id.clone(), (country, services, rows)));
        let summary = |id: &ChartId, (country, services, rows): (_, &[_], usize)| ChartSummary {
            id: id.clone(),
            country,
            services: services.into(),
            row_count: rows as u32,
        };
        Ok(page(all, query, summary)?)
    }

    pub fn chart(&self, id: ChartId) -> Result<StoredChart, Error> {
        Ok(StoredChart { chart: find(&self.settings.current().network, &id)?, id })
    }

    pub async fn put_chart(
        &self,
        id: ChartId,
        chart: ZoneChart,
        only_if: Precondition,
    ) -> Result<Saved<StoredChart>, Error> {
        let is_new = self.put(&id, &chart, only_if, false).await? == TableOutcome::Created;
        Ok(Saved { value: StoredChart { id, chart }, is_new })
    }

    pub async fn delete_chart(&self, id: ChartId) -> Result<(), Error> {
        self.delete::<ZoneChart>(id).await
    }

    pub async fn import_chart(
        &self,
        id: ChartId,
        query: ChartImportOptions,
        bytes: Bytes,
    ) -> Result<ChartImportReport, Error> {
        let ChartImportOptions { dry_run, country, prefix_digits, encoding, sheet } = query;
        let country = country.or_else(|| Some(self.settings.current().network.chart(&id)?.country));
        let country = country.ok_or_else(|| Invalid::field("country", "is needed for a new chart"))?;
        if prefix_digits.is_some_and(|digits| !(1..=12).contains(&digits)) {
            return Err(Invalid::field("prefix_digits", "must be from 1 to 12").into());
        }
        let (options, own) =
            (stockfile::Options { encoding, sheet, ..Default::default() }, ChartOptions { country, prefix_digits });
        let Read { table: chart, notes } = files::read(move || read_chart(&bytes, &options, own)).await?;
        let outcome = self.put(&id, &chart, Precondition::None, dry_run).await?;
        Ok(ChartImportReport { dry_run, outcome, chart: StoredChart { id, chart }, notes: shown(notes) })
    }

    async fn put<T: Kept>(
        &self,
        id: &T::Id,
        value: &T,
        only_if: Precondition,
        dry_run: bool,
    ) -> Result<TableOutcome, Error> {
        let (id, value) = (id.clone(), value.clone());
        let judge = {
            let (id, value) = (id.clone(), value.clone());
            move |network: &Network| -> Result<TableOutcome, Error> {
                let stored = T::find(network, &id);
                only_if.check(stored.as_ref(), &value)?;
                T::try_on(network.clone(), &id, Some(value.clone()))?;
                Ok(match stored {
                    None => TableOutcome::Created,
                    Some(stored) if stored == value => TableOutcome::Unchanged,
                    Some(_) => TableOutcome::Changed,
                })
            }
        };
        if dry_run {
            let settings = self.settings.newest().await?;
            return tokio::task::spawn_blocking(move || judge(&settings.network)).await.map_err(|_| Error::busy())?;
        }
        let edit = self.settings.set(move |draft| {
            let outcome = judge(&draft.next.network)?;
            if outcome != TableOutcome::Unchanged {
                draft.put(value.clone().setting(id.clone()))?;
            }
            Ok(outcome)
        });
        edit.await
    }

    async fn delete<T: Kept>(&self, id: T::Id) -> Result<(), Error> {
        let edit = self.settings.set(move |draft| {
            let value: T = find(&draft.next.network, &id)?;
            T::try_on(draft.next.network.clone(), &id, None).map_err(|in_use| Error::InvalidState(in_use.0))?;
            Ok(draft.delete(value.setting(id.clone()))?)
        });
        edit.await
    }
}

impl Kept for Carrier {
    type Id = CarrierId;
    const NOUN: &str = "carrier";

    fn find(network: &Network, id: &CarrierId) -> Option<Self> {
        network.carrier(id).cloned()
    }

    fn try_on(mut network: Network, id: &CarrierId, value: Option<Self>) -> Result<(), Invalid> {
        match value {
            Some(carrier) => network.put_carrier(id.clone(), carrier),
            None => network.remove_carrier(id).map(drop),
        }
    }

    fn setting(self, id: CarrierId) -> Setting {
        Setting::Carrier(id, self.into())
    }
}

impl Kept for RateCard {
    type Id = CardId;
    const NOUN: &str = "rate card";

    fn find(network: &Network, id: &CardId) -> Option<Self> {
        network.card(id).cloned()
    }

    fn try_on(mut network: Network, id: &CardId, value: Option<Self>) -> Result<(), Invalid> {
        match value {
            Some(card) => network.put_card(id.clone(), card),
            None => network.remove_card(id).map(drop),
        }
    }

    fn setting(self, id: CardId) -> Setting {
        Setting::Card(id, self)
    }
}

impl Kept for ZoneChart {
    type Id = ChartId;
    const NOUN: &str = "zone chart";

    fn find(network: &Network, id: &ChartId) -> Option<Self> {
        network.chart(id)
    }

    fn try_on(mut network: Network, id: &ChartId, value: Option<Self>) -> Result<(), Invalid> {
        match value {
            Some(chart) => network.put_chart(id.clone(), chart),
            None => network.remove_chart(id).map(drop),
        }
    }

    fn setting(self, id: ChartId) -> Setting {
        Setting::Chart(id, self)
    }
}

fn find<T: Kept>(network: &Network, id: &T::Id) -> Result<T, Error> {
    T::find(network, id).ok_or_else(|| Error::NotFound(format!("{} {id}", T::NOUN)))
}

fn unit_in_a_file(unit: TableUnit) -> Unit {
    match unit {
        TableUnit::Kg => Unit::Kg,
        TableUnit::G => Unit::G,
        TableUnit::Lb => Unit::Lb,
        TableUnit::Oz => Unit::Oz,
    }
}

fn shown(notes: Vec<Note>) -> Vec<RowNote> {
    notes.into_iter().map(|note| RowNote { row: note.row, reason: note.reason }).collect()
}
