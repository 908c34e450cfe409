use axum::{http::HeaderMap, response::IntoResponse};
use stockroute_fulfillment::coverage_csv;
use stockroute_wire::{
    AvailabilityPage, CoverageQuery, CoverageReport, Cursor, Page, ReportFormat,
    current::{AvailabilityQuery, DeliveryTimes, DeliveryTimesQuery, IncomingLine, KnownSkus, SkuQuery},
};

use super::Routes;
use crate::{
    access::{Access, FindSkus, ReadAvailability, ReadCoverage},
    answer::{Json, Reply, csv, ok},
    caching::{aside_if_long, revalidated, tag_of},
    input::Query,
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(get_availability))
        .routes(routes!(get_coverage))
        .routes(routes!(get_delivery_times))
        .routes(routes!(list_incoming))
        .routes(routes!(find_skus))
}

/// See what a region has and can get
#[utoipa::path(
    get, path = "/v1/availability", tag = "Availability",
    params(AvailabilityQuery),
    responses(
        (status = 200, description = "OK", body = AvailabilityPage),
        (status = 304, description = "The figures are still those of the ETag in If-None-Match"),
    ),
)]
async fn get_availability(
    access: Access<ReadAvailability>,
    headers: HeaderMap,
    Query(query): Query<AvailabilityQuery>,
) -> Reply {
    let page = access.parts.availability.availability(access.actor(), query).await?;
    let rows = page.items.iter().map(|item| 1 + item.warehouses.as_ref().map_or(0, Vec::len)).sum();
    aside_if_long(rows, move || {
        let tag = tag_of((&page.items, page.next.as_ref().map(Cursor::as_str)));
        revalidated(&headers, &tag, || Json(&page).into_response())
    })
    .await
}

/// Report what each subdivision of a country can get
#[utoipa::path(
    get, path = "/v1/coverage", tag = "Availability",
    params(CoverageQuery),
    responses(
        (status = 200, description = "OK", content((CoverageReport = "application/json"), (String = "text/csv"))),
        (status = 304, description = "The figures are still those of the ETag in If-None-Match"),
    ),
)]
async fn get_coverage(access: Access<ReadCoverage>, headers: HeaderMap, Query(query): Query<CoverageQuery>) -> Reply {
    let format = query.format;
    let report = access.parts.availability.coverage(access.actor(), query).await?;

    aside_if_long(report.items.len(), move || {
        revalidated(&headers, &tag_of((&report.items, format)), || match format {
            ReportFormat::Json => Json(&report).into_response(),
            ReportFormat::Csv => csv("coverage", coverage_csv(&report)),
        })
    })
    .await
}

/// List what is coming to a region, the earliest first
#[utoipa::path(
    get, path = "/v1/incoming", tag = "Availability",
    params(AvailabilityQuery),
    responses((status = 200, description = "OK", body = Page<IncomingLine>)),
)]
async fn list_incoming(access: Access<ReadCoverage>, Query(query): Query<AvailabilityQuery>) -> Reply {
    ok(access.parts.availability.incoming(access.actor(), query).await?)
}

/// See within how many days a region gets an order that is placed now
#[utoipa::path(
    get, path = "/v1/delivery-times", tag = "Availability",
    params(DeliveryTimesQuery),
    responses((status = 200, description = "OK", body = DeliveryTimes)),
)]
async fn get_delivery_times(access: Access<ReadCoverage>, Query(query): Query<DeliveryTimesQuery>) -> Reply {
    ok(access.parts.availability.delivery_times(access.actor(), query).await?)
}

/// Find SKUs that have a cell or a product record, by a part of their name
#[utoipa::path(
    get, path = "/v1/skus", tag = "Availability",
    params(SkuQuery),
    responses((status = 200, description = "OK", body = KnownSkus)),
)]
async fn find_skus(access: Access<FindSkus>, Query(query): Query<SkuQuery>) -> Reply {
    ok(access.parts.availability.known_skus(access.actor(), query).await?)
}
