//! What only programs that were written against a release still call. Each method here has moved to a part of the
//! service, where it is described.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::Stream;
use jiff::SignedDuration;
use stockroute_changelog::SinkOptions;
use stockroute_geography::ZoneSpec;
use stockroute_model::{Product, ReservationId, Sku, Warehouse, WarehouseId, ZoneId};
use stockroute_wire::{self as wire, *};
use uuid::Uuid;

use crate::{Actor, Answer, Call, Error, Saved, Service, StepRefusal, Subscription, Vitals, current};

/// A step, as it was asked for.
#[derive(Debug, Clone, serde::Serialize)]
pub enum Intent {
    Confirm(ConfirmRequest),
    Release(ReleaseRequest),
    Extend(ExtendRequest),
    Amend(Box<AmendRequest>),
    Ship(Uuid, ShipRequest),
    Reject(Uuid, RejectRequest),
    /// A rejection on a warehouse's behalf, which may also move a hold.
    Evacuate(Uuid, RejectRequest),
    Cancel(CancelRequest),
    Return(ReturnRequest),
}

impl From<Intent> for current::Intent {
    fn from(intent: Intent) -> Self {
        match intent {
            Intent::Confirm(request) => Self::Confirm(request),
            Intent::Release(request) => Self::Release(request),
            Intent::Extend(request) => Self::Extend(request),
            Intent::Amend(request) => Self::Amend(Box::new((*request).into())),
            Intent::Ship(shipment, request) => Self::Ship(shipment, request),
            Intent::Reject(shipment, request) => Self::Reject(shipment, request.into()),
            Intent::Evacuate(shipment, request) => Self::Evacuate(shipment, request.into(), false),
            Intent::Cancel(request) => Self::Cancel(request.into()),
            Intent::Return(request) => Self::Return(request.into()),
        }
    }
}

impl Subscription {
    /// Waits for some events. None once the key is revoked, the node stops, or the ledger cannot be read.
    pub async fn next(&mut self) -> Option<Vec<Event>> {
        Some(self.advance().await?.into_iter().filter_map(Event::nearest_to).collect())
    }
}

impl Service {
    pub async fn coverage(&self, actor: &Actor, query: CoverageQuery) -> Result<CoverageReport, Error> {
        self.parts().availability.coverage(actor, query).await
    }

    pub async fn availability(&self, actor: &Actor, query: AvailabilityQuery) -> Result<AvailabilityPage, Error> {
        self.parts().availability.availability(actor, query.into()).await
    }

    pub async fn footprint(&self, id: &ZoneId) -> Result<Footprint, Error> {
        self.parts().availability.footprint(&self.parts().settings.acting_for(None), id).await
    }
}

impl Service {
    pub async fn events(self: &Arc<Self>, actor: &Arc<Actor>, query: &EventsQuery) -> Result<EventPage, Error> {
        Ok(self.parts().events.events(actor, &query.clone().into()).await?.into())
    }

    pub async fn follow_events(
        self: &Arc<Self>,
        actor: &Arc<Actor>,
        query: &EventsQuery,
    ) -> Result<Option<Subscription>, Error> {
        self.parts().events.follow_events(actor, &query.clone().into()).await
    }

    pub fn end_subscriptions(&self) {
        self.parts().events.end_subscriptions()
    }

    pub async fn start_sinks(self: &Arc<Self>, options: SinkOptions) -> Result<(), stockroute_changelog::Error> {
        self.parts().events.start_sinks(options).await
    }

    pub async fn sinks(&self, query: &PageQuery) -> Result<Page<Sink>, Error> {
        self.parts().events.sinks(query).await
    }

    pub async fn sink(&self, actor: &Actor, id: &str) -> Result<Sink, Error> {
        self.parts().events.sink(actor, id).await
    }

    pub async fn deliveries(&self, actor: &Actor, id: &str, query: &PageQuery) -> Result<Page<Delivery>, Error> {
        self.parts().events.deliveries(actor, id, query).await
    }

    pub async fn replay_sink(&self, call: &Call, id: &str, request: &ReplayRequest) -> Result<Answer<Sink>, Error> {
        self.parts().events.replay_sink(call, id, request).await
    }

    pub async fn resync(&self, call: &Call, id: &str) -> Result<Answer<Sink>, Error> {
        self.parts().events.resync(call, id).await
    }

    pub async fn delete_sink(&self, actor: &Actor, id: &str) -> Result<(), Error> {
        self.parts().events.delete_sink(actor, id).await
    }

    pub async fn create_webhook(&self, call: &Call, request: &WebhookRequest) -> Result<Answer<Webhook>, Error> {
        Ok(self.parts().events.create_webhook(call, &request.clone().into()).await?.map(Into::into))
    }

    pub async fn webhooks(&self, actor: &Actor, query: &PageQuery) -> Result<Page<Webhook>, Error> {
        Ok(self.parts().events.webhooks(actor, query).await?.map(Into::into))
    }

    pub async fn webhook(&self, actor: &Actor, id: Uuid) -> Result<Webhook, Error> {
        Ok(self.parts().events.webhook(actor, id).await?.into())
    }

    pub async fn change_webhook(&self, actor: &Actor, id: Uuid, change: &WebhookChange) -> Result<Webhook, Error> {
        Ok(self.parts().events.change_webhook(actor, id, &change.clone().into()).await?.into())
    }
}

impl Service {
    pub async fn set_thresholds(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        request: Thresholds,
    ) -> Result<Thresholds, Error> {
        self.parts().stock.set_thresholds(actor, warehouse, request).await
    }

    pub async fn thresholds(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: &ThresholdsQuery,
    ) -> Result<Page<Threshold>, Error> {
        self.parts().stock.thresholds(actor, warehouse, query).await
    }

    pub async fn adjust(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &AdjustmentRequest,
    ) -> Result<Answer<Cells>, Error> {
        self.parts().stock.adjust(call, warehouse, &request.clone().into()).await.map(|answer| answer.map(Cells::from))
    }

    pub async fn configure_cells(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &CellSettingsRequest,
    ) -> Result<Answer<Cells>, Error> {
        self.parts()
            .stock
            .configure_cells(call, warehouse, &request.clone().into())
            .await
            .map(|answer| answer.map(Cells::from))
    }

    pub async fn count(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &CountRequest,
    ) -> Result<Answer<Cells>, Error> {
        self.parts().stock.count(call, warehouse, &request.clone().into()).await.map(|answer| answer.map(Cells::from))
    }

    pub async fn export(
        self: Arc<Self>,
        actor: &Actor,
        query: ExportQuery,
    ) -> Result<impl Stream<Item = Result<Vec<u8>, Error>> + use<>, Error> {
        self.parts().stock_lists.export(actor, query).await
    }

    pub async fn import(&self, call: &Call, query: &ImportQuery, bytes: Bytes) -> Result<Answer<ImportReport>, Error> {
        Ok(self.parts().stock_imports.import(call, &query.clone().into(), bytes).await?.map(ImportReport::from))
    }

    pub async fn cells(&self, actor: &Actor, warehouse: &WarehouseId, query: StockQuery) -> Result<Page<Cell>, Error> {
        self.parts().stock_lists.cells(actor, warehouse, query).await.map(|page| page.map(Cell::from))
    }

    pub async fn movements(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: MovementsQuery,
    ) -> Result<Page<Movement>, Error> {
        self.parts().stock_lists.movements(actor, warehouse, query).await
    }
}

impl Service {
    pub async fn reserve(&self, call: &Call, request: &ReservationRequest) -> Result<Answer<wire::Reservation>, Error> {
        Ok(self.parts().orders.reserve(call, &request.clone().into()).await?.map(Into::into))
    }

    pub async fn reservation(&self, actor: &Actor, id: ReservationId) -> Result<wire::Reservation, Error> {
        Ok(self.parts().orders.reservation(actor, id).await?.into())
    }

    pub async fn step(
        &self,
        call: &Call,
        id: ReservationId,
        intent: &Intent,
    ) -> Result<Answer<wire::Reservation>, Error> {
        let taken = self.parts().orders.step(call, id, &intent.clone().into()).await;
        Ok(taken.map_err(StepRefusal::into_error)?.map(Into::into))
    }

    pub async fn erase(&self, call: &Call, request: &ErasureRequest) -> Result<Answer<Erasure>, Error> {
        self.parts().orders.erase(call, request).await
    }

    pub async fn evacuate(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &RerouteRequest,
    ) -> Result<Answer<RerouteReport>, Error> {
        self.parts().orders.evacuate(call, warehouse, &request.clone().into()).await
    }

    pub async fn plan(&self, request: &PlanRequest) -> Result<PlanAnswer, Error> {
        self.parts()
            .orders
            .plan(&self.parts().settings.acting_for(None), &request.clone().into())
            .await
            .map(PlanAnswer::from)
    }

    pub async fn quotes(&self, request: &PlanRequest) -> Result<Page<Quote>, Error> {
        self.parts()
            .orders
            .quotes(&self.parts().settings.acting_for(None), &request.clone().into())
            .await
            .map(|page| page.map(Quote::from))
    }

    pub async fn reservations(
        &self,
        actor: &Actor,
        query: ReservationsQuery,
    ) -> Result<Page<wire::Reservation>, Error> {
        Ok(self.parts().orders.reservations(actor, query.into()).await?.map(Into::into))
    }

    pub async fn shipments(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: ShipmentsQuery,
    ) -> Result<Page<WorkItem>, Error> {
        Ok(self.parts().orders.shipments(actor, warehouse, query.into()).await?.map(Into::into))
    }

    pub async fn timeline(
        &self,
        actor: &Actor,
        id: ReservationId,
        query: &PageQuery,
    ) -> Result<Page<TimelineEntry>, Error> {
        Ok(self.parts().orders.timeline(actor, id, query).await?.map(Into::into))
    }
}

impl Service {
    pub fn keep_history_for(self: &Arc<Self>, age: SignedDuration) {
        self.parts().retention.keep_history_for(age)
    }
}

impl Service {
    pub async fn health(&self) -> Result<Health, Error> {
        self.parts().monitor.health().await
    }

    pub async fn status(&self) -> SystemStatus {
        self.parts().monitor.status().await
    }

    pub async fn vitals(&self) -> Vitals<'_> {
        self.parts().monitor.vitals().await
    }
}

impl Service {
    pub fn authenticate(&self, secret: &str) -> Option<Arc<Actor>> {
        self.parts()
            .settings
            .require_readable()
            .ok()
            .and_then(|()| self.parts().settings.authenticate(secret))
            .filter(|actor| self.parts().settings.is_valid(actor))
    }

    pub fn keys(&self, query: &PageQuery) -> Result<Page<wire::Key>, Error> {
        Ok(self.parts().settings.keys(query)?.map(Into::into))
    }

    pub fn key(&self, id: Uuid) -> Result<wire::Key, Error> {
        Ok(self.parts().settings.key(id)?.into())
    }

    pub async fn create_key(
        &self,
        call: &Call,
        callers_secret: &str,
        request: &KeyRequest,
    ) -> Result<Answer<wire::Key>, Error> {
        Ok(self.parts().settings.create_key(call, callers_secret, &request.clone().into()).await?.map(Into::into))
    }

    pub async fn revoke_key(&self, id: Uuid) -> Result<(), Error> {
        self.parts().settings.revoke_key(id).await
    }

    pub fn is_new(&self) -> bool {
        self.parts().settings.is_new()
    }

    pub async fn products(&self, actor: &Actor, query: ProductsQuery) -> Result<Page<Product>, Error> {
        Ok(self.parts().settings.products(actor, query).await?.map(Into::into))
    }

    pub fn product(&self, actor: &Actor, sku: &Sku, query: ProductQuery) -> Result<Product, Error> {
        self.parts().settings.product(actor, sku, query).map(Into::into)
    }

    pub async fn put_products(&self, call: &Call, request: Products) -> Result<Answer<Products>, Error> {
        Ok(self.parts().settings.put_products(call, request.into()).await?.map(Into::into))
    }

    pub async fn delete_product(&self, actor: &Actor, sku: &Sku, query: ProductQuery) -> Result<(), Error> {
        self.parts().settings.delete_product(actor, sku, query).await
    }

    pub fn warehouses(&self, actor: &Actor, query: &PageQuery) -> Result<Page<StoredWarehouse>, Error> {
        Ok(self.parts().settings.warehouses(actor, query)?.map(Into::into))
    }

    pub fn warehouse(&self, actor: &Actor, id: &WarehouseId) -> Result<StoredWarehouse, Error> {
        self.parts().settings.warehouse(actor, id).map(Into::into)
    }

    pub async fn put_warehouse(
        &self,
        actor: &Actor,
        id: &WarehouseId,
        warehouse: Warehouse,
    ) -> Result<Saved<StoredWarehouse>, Error> {
        let Saved { value, is_new } =
            self.parts().settings.put_warehouse(actor, id, warehouse.into(), crate::Precondition::None).await?;
        Ok(Saved { value: value.into(), is_new })
    }

    pub async fn delete_warehouse(&self, actor: &Actor, id: &WarehouseId) -> Result<(), Error> {
        self.parts().settings.delete_warehouse(actor, id).await
    }

    pub fn zones(&self, query: &PageQuery) -> Result<Page<StoredZone>, Error> {
        self.parts().settings.zones(query)
    }

    pub fn zone(&self, id: &ZoneId) -> Result<StoredZone, Error> {
        self.parts().settings.zone(id)
    }

    pub async fn put_zone(&self, id: &ZoneId, zone: ZoneSpec) -> Result<Saved<StoredZone>, Error> {
        self.parts().settings.put_zone(id, zone, crate::Precondition::None).await
    }

    pub async fn delete_zone(&self, id: &ZoneId) -> Result<(), Error> {
        self.parts().settings.delete_zone(id).await
    }
}

impl Service {
    pub async fn busiest_cells(&self) -> Result<Page<BusyCell>, Error> {
        self.parts().spreading.busiest_cells().await
    }

    pub async fn spread_cells(&self) -> Result<Page<SpreadCell>, Error> {
        self.parts().spreading.spread_cells().await
    }

    pub async fn spread_cell(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        sku: &Sku,
        request: &SpreadRequest,
    ) -> Result<Saved<SpreadCell>, Error> {
        self.parts().spreading.spread_cell(actor, warehouse, sku, request).await
    }

    pub async fn gather_cell(&self, actor: &Actor, warehouse: &WarehouseId, sku: &Sku) -> Result<(), Error> {
        self.parts().spreading.gather_cell(actor, warehouse, sku).await
    }
}
