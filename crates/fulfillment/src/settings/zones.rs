use stockroute_geography::ZoneSpec;
use stockroute_ledger::current::Setting;
use stockroute_model::ZoneId;
use stockroute_routing::Network;
use stockroute_wire::{Page, PageQuery, StoredZone};

use super::{Saved, Settings, doubts, page};
use crate::{Error, Precondition};

impl Settings {
    pub fn zones(&self, query: &PageQuery) -> Result<Page<StoredZone>, Error> {
        let settings = self.current();
        let zones = settings.network.zones().map(|(id, zone)| (id.clone(), zone));
        Ok(page(zones, query, |id, zone| StoredZone { id: id.clone(), zone: zone.clone() })?)
    }

    pub fn zone(&self, id: &ZoneId) -> Result<StoredZone, Error> {
        find(&self.current().network, id)
    }

    pub async fn put_zone(
        &self,
        id: &ZoneId,
        zone: ZoneSpec,
        only_if: Precondition,
    ) -> Result<Saved<StoredZone>, Error> {
        let id = id.clone();
        let put = self.set(move |draft| {
            let stored = draft.next.network.zone(&id);
            only_if.check(stored, &zone)?;
            let is_new = stored.is_none();
            doubts::refuse_new(zone.doubts(), stored.into_iter().flat_map(ZoneSpec::doubts))?;
            draft.put(Setting::Zone(id.clone(), zone.clone()))?;
            Ok((StoredZone { id: id.clone(), zone: zone.clone() }, is_new))
        });
        put.await.map(|(value, is_new)| Saved { value, is_new })
    }

    pub async fn delete_zone(&self, id: &ZoneId) -> Result<(), Error> {
        let id = id.clone();
        self.set(move |draft| {
            let StoredZone { id, zone } = find(&draft.next.network, &id)?;
            draft.delete(Setting::Zone(id, zone)).map_err(|in_use| Error::InvalidState(in_use.0))
        })
        .await
    }
}

fn find(network: &Network, id: &ZoneId) -> Result<StoredZone, Error> {
    let zone = network.zone(id).ok_or_else(|| Error::NotFound(format!("zone {id}")))?;
    Ok(StoredZone { id: id.clone(), zone: zone.clone() })
}
