use stockroute_fulfillment::{fulfillment_csv, shortages_csv};
use stockroute_wire::{
    ReportFormat,
    current::{FulfillmentQuery, FulfillmentReport, ShortagesQuery, ShortagesReport},
};

use super::Routes;
use crate::{
    access::{Access, ReadShortages, ReadStock},
    answer::{Reply, csv, ok},
    input::Query,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(report_fulfillment)).routes(routes!(report_shortages))
}

/// Report orders, shipments, splits and costs
#[utoipa::path(
    get, path = "/v1/reports/fulfillment", tag = "Reports", params(FulfillmentQuery),
    responses((status = 200, description = "OK", content((FulfillmentReport = "application/json"), (String = "text/csv")))),
)]
async fn report_fulfillment(access: Access<ReadStock>, Query(query): Query<FulfillmentQuery>) -> Reply {
    let format = query.format;
    let report = access.parts.reports.fulfillment(access.actor(), query).await?;
    match format {
        ReportFormat::Json => ok(report),
        ReportFormat::Csv => Ok(csv("fulfillment", fulfillment_csv(&report))),
    }
}

/// Report the SKUs for which orders were refused
#[utoipa::path(
    get, path = "/v1/reports/shortages", tag = "Reports", params(ShortagesQuery),
    responses((status = 200, description = "OK", content((ShortagesReport = "application/json"), (String = "text/csv")))),
)]
async fn report_shortages(access: Access<ReadShortages>, Query(query): Query<ShortagesQuery>) -> Reply {
    let format = query.format;
    let report = access.parts.reports.shortages(access.actor(), query).await?;
    match format {
        ReportFormat::Json => ok(report),
        ReportFormat::Csv => Ok(csv("shortages", shortages_csv(&report))),
    }
}
