use axum::extract::{Request, State};
use stockroute_fulfillment::entity_tag;
use stockroute_model::{CardId, Carrier, CarrierId, ChartId, RateCard, ZoneChart};
use stockroute_wire::{
    Page, PageQuery,
    current::{
        CardImportOptions, CardImportReport, ChartImportOptions, ChartImportReport, ChartSummary, StoredCard,
        StoredCarrier, StoredChart,
    },
};

use super::Routes;
use crate::{
    App,
    access::{Access, Administer, ReadNetwork},
    answer::{Reply, deleted, ok, saved},
    body,
    conditions::{OnlyIf, tagged},
    input::{Json, Path, Query, Resource},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_carriers))
        .routes(routes!(get_carrier, put_carrier, delete_carrier))
        .routes(routes!(list_cards))
        .routes(routes!(get_card, put_card, delete_card))
        .routes(routes!(import_card))
        .routes(routes!(list_charts))
        .routes(routes!(get_chart, put_chart, delete_chart))
        .routes(routes!(import_chart))
}

/// List carriers
#[utoipa::path(
    get, path = "/v1/carriers", tag = "Carriers",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<StoredCarrier>)),
)]
async fn list_carriers(access: Access<ReadNetwork>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.carriers.carriers(&query)?)
}

/// Read a carrier
#[utoipa::path(
    get, path = "/v1/carriers/{id}", tag = "Carriers",
    params(("id" = CarrierId, Path)),
    responses((status = 200, description = "OK", body = StoredCarrier)),
)]
async fn get_carrier(access: Access<ReadNetwork>, Path(id): Path<CarrierId>) -> Reply {
    let stored = access.parts.carriers.carrier(id)?;
    tagged(entity_tag(&stored.carrier), ok(stored))
}

/// Create or replace a carrier
#[utoipa::path(
    put, path = "/v1/carriers/{id}", tag = "Carriers",
    params(("id" = CarrierId, Path)),
    request_body = Carrier,
    responses(
        (status = 200, description = "Replaced", body = StoredCarrier),
        (status = 201, description = "Created", body = StoredCarrier),
    ),
)]
async fn put_carrier(
    access: Access<Administer>,
    Path(id): Path<CarrierId>,
    OnlyIf(only_if): OnlyIf,
    Json(body): Json<Resource>,
) -> Reply {
    let carrier: Carrier = body.parse(id.as_str(), &[])?;
    tagged(entity_tag(&carrier), saved(access.parts.carriers.put_carrier(id, carrier, only_if).await?))
}

/// Delete a carrier's days and cut-offs; its rates then keep their warehouse's
#[utoipa::path(
    delete, path = "/v1/carriers/{id}", tag = "Carriers",
    params(("id" = CarrierId, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_carrier(access: Access<Administer>, Path(id): Path<CarrierId>) -> Reply {
    deleted(access.parts.carriers.delete_carrier(id).await?)
}

/// List rate cards
#[utoipa::path(
    get, path = "/v1/rate-cards", tag = "Carriers",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<StoredCard>)),
)]
async fn list_cards(access: Access<ReadNetwork>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.carriers.cards(&query)?)
}

/// Read a rate card
#[utoipa::path(
    get, path = "/v1/rate-cards/{id}", tag = "Carriers",
    params(("id" = CardId, Path)),
    responses((status = 200, description = "OK", body = StoredCard)),
)]
async fn get_card(access: Access<ReadNetwork>, Path(id): Path<CardId>) -> Reply {
    let stored = access.parts.carriers.card(id)?;
    tagged(entity_tag(&stored.card), ok(stored))
}

/// Create or replace a rate card
#[utoipa::path(
    put, path = "/v1/rate-cards/{id}", tag = "Carriers",
    params(("id" = CardId, Path)),
    request_body = RateCard,
    responses(
        (status = 200, description = "Replaced", body = StoredCard),
        (status = 201, description = "Created", body = StoredCard),
    ),
)]
async fn put_card(
    access: Access<Administer>,
    Path(id): Path<CardId>,
    OnlyIf(only_if): OnlyIf,
    Json(body): Json<Resource>,
) -> Reply {
    let card: RateCard = body.parse(id.as_str(), &[])?;
    tagged(entity_tag(&card), saved(access.parts.carriers.put_card(id, card, only_if).await?))
}

/// Delete a rate card that no rate names
#[utoipa::path(
    delete, path = "/v1/rate-cards/{id}", tag = "Carriers",
    params(("id" = CardId, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_card(access: Access<Administer>, Path(id): Path<CardId>) -> Reply {
    deleted(access.parts.carriers.delete_card(id).await?)
}

/// Create or replace a rate card from a price table in CSV, TSV or xlsx
#[utoipa::path(
    post, path = "/v1/rate-cards/{id}/imports", tag = "Carriers",
    params(("id" = CardId, Path), CardImportOptions),
    request_body(content = String, content_type = "application/octet-stream", description = "The file's bytes"),
    responses((status = 200, description = "OK", body = CardImportReport)),
)]
async fn import_card(
    access: Access<Administer>,
    State(app): State<App>,
    Path(id): Path<CardId>,
    Query(query): Query<CardImportOptions>,
    request: Request,
) -> Reply {
    let (file, _turn) = body::file(request, app.imports(), access.actor()).await?;
    ok(access.parts.carriers.import_card(id, query, file).await?)
}

/// List zone charts
#[utoipa::path(
    get, path = "/v1/zone-charts", tag = "Carriers",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<ChartSummary>)),
)]
async fn list_charts(access: Access<ReadNetwork>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.carriers.charts(&query)?)
}

/// Read a zone chart
#[utoipa::path(
    get, path = "/v1/zone-charts/{id}", tag = "Carriers",
    params(("id" = ChartId, Path)),
    responses((status = 200, description = "OK", body = StoredChart)),
)]
async fn get_chart(access: Access<ReadNetwork>, Path(id): Path<ChartId>) -> Reply {
    let stored = access.parts.carriers.chart(id)?;
    tagged(entity_tag(&stored.chart), ok(stored))
}

/// Create or replace a zone chart
#[utoipa::path(
    put, path = "/v1/zone-charts/{id}", tag = "Carriers",
    params(("id" = ChartId, Path)),
    request_body = ZoneChart,
    responses(
        (status = 200, description = "Replaced", body = StoredChart),
        (status = 201, description = "Created", body = StoredChart),
    ),
)]
async fn put_chart(
    access: Access<Administer>,
    Path(id): Path<ChartId>,
    OnlyIf(only_if): OnlyIf,
    Json(body): Json<Resource>,
) -> Reply {
    let chart: ZoneChart = body.parse(id.as_str(), &[])?;
    tagged(entity_tag(&chart), saved(access.parts.carriers.put_chart(id, chart, only_if).await?))
}

/// Delete a zone chart that no rate names
#[utoipa::path(
    delete, path = "/v1/zone-charts/{id}", tag = "Carriers",
    params(("id" = ChartId, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_chart(access: Access<Administer>, Path(id): Path<ChartId>) -> Reply {
    deleted(access.parts.carriers.delete_chart(id).await?)
}

/// Create or replace a zone chart from a table in CSV, TSV or xlsx
#[utoipa::path(
    post, path = "/v1/zone-charts/{id}/imports", tag = "Carriers",
    params(("id" = ChartId, Path), ChartImportOptions),
    request_body(content = String, content_type = "application/octet-stream", description = "The file's bytes"),
    responses((status = 200, description = "OK", body = ChartImportReport)),
)]
async fn import_chart(
    access: Access<Administer>,
    State(app): State<App>,
    Path(id): Path<ChartId>,
    Query(query): Query<ChartImportOptions>,
    request: Request,
) -> Reply {
    let (file, _turn) = body::file(request, app.imports(), access.actor()).await?;
    ok(access.parts.carriers.import_chart(id, query, file).await?)
}
