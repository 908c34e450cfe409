use axum::{Json, http::HeaderMap, response::IntoResponse};
use stockroute_fulfillment::coverage_csv;
use stockroute_wire::{
    AvailabilityPage, CoverageQuery, CoverageReport, Cursor, Page, ReportFormat,
    current::{AvailabilityQuery, IncomingLine},
};
use utoipa_axum::routes;

use super::Routes;
use crate::{
    access::{Access, ReadAvailability, ReadCoverage},
    answer::{Reply, csv, ok},
    caching::{aside_if_long, revalidated, tag_of},
    input::Query,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(get_availability)).routes(routes!(get_coverage)).routes(routes!(list_incoming))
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
