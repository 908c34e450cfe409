use stockroute_geography::ZoneSpec;
use stockroute_ledger::Setting;
use stockroute_model::ZoneId;
use stockroute_routing::Network;
use stockroute_wire::{Page, PageQuery, StoredZone};

use super::{Saved, page};
use crate::{Error, Service};

impl Service {
    pub fn zones(&self, query: &PageQuery) -> Result<Page<StoredZone>, Error> {
        let settings = self.settings.current();
        let zones = settings.network.zones().map(|(id, zone)| (id.clone(), zone));
        Ok(page(zones, query)?.map(|(id, zone)| StoredZone { id, zone: zone.clone() }))
    }

    pub fn zone(&self, id: &ZoneId) -> Result<StoredZone, Error> {
        find(&self.settings.current().network, id)
    }

    pub async fn put_zone(&self, id: &ZoneId, zone: ZoneSpec) -> Result<Saved<StoredZone>, Error> {
        let put = self.set(|draft| {
            let is_new = draft.next.network.zone(id).is_none();
            draft.put(Setting::Zone(id.clone(), zone.clone()))?;
            Ok(is_new)
        });
        Ok(Saved { is_new: put.await?, value: StoredZone { id: id.clone(), zone } })
    }

    pub async fn delete_zone(&self, id: &ZoneId) -> Result<(), Error> {
        self.set(|draft| {
            let StoredZone { id, zone } = find(&draft.next.network, id)?;
            draft.delete(Setting::Zone(id, zone)).map_err(|in_use| Error::InvalidState(in_use.0))
        })
        .await
    }
}

fn find(network: &Network, id: &ZoneId) -> Result<StoredZone, Error> {
    let zone = network.zone(id).ok_or_else(|| Error::NotFound(format!("zone {id}")))?;
    Ok(StoredZone { id: id.clone(), zone: zone.clone() })
}
