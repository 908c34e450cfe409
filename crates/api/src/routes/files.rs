use axum::{
    body::Body,
    extract::{Request, State},
};
use stockroute_wire::{
    ImportAnswer, ImportOptions,
    current::{
        ColumnsQuery, ExportQuery, FileColumns, OrderExportQuery, OrderImportOptions, OrderImportReport, Progress,
    },
};
use tokio::sync::watch;

use super::Routes;
use crate::{
    App,
    access::{Access, Administer, ChangeStock, ReadStock},
    answer::{Reply, changed, csv, ok},
    body,
    fairness::keep_until_read,
    input::Query,
    progress,
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(import_stock))
        .routes(routes!(list_columns))
        .routes(routes!(export_stock))
        .routes(routes!(import_orders))
        .routes(routes!(export_orders))
}

/// Count stock from a CSV, TSV or xlsx file
#[utoipa::path(
    post, path = "/v1/stock/imports", tag = "Stock",
    params(ImportOptions),
    request_body(content = String, content_type = "application/octet-stream", description = "The file's bytes"),
    responses((status = 200, description = "OK", body = ImportAnswer)),
)]
async fn import_stock(
    access: Access<ChangeStock>,
    State(app): State<App>,
    Query(query): Query<ImportOptions>,
    request: Request,
) -> Reply {
    let (file, turn) = body::file(request, app.imports(), access.actor()).await?;
    // A report can be as large as its file.
    Ok(keep_until_read(changed(access.parts.stock_imports.import(&access.call, &query, file).await?)?, turn))
}

/// List the columns of a stock file, to name some of them for its import
#[utoipa::path(
    post, path = "/v1/stock/imports/columns", tag = "Stock",
    params(ColumnsQuery),
    request_body(content = String, content_type = "application/octet-stream", description = "The file's bytes"),
    responses((status = 200, description = "OK", body = FileColumns)),
)]
async fn list_columns(
    access: Access<ChangeStock>,
    State(app): State<App>,
    Query(query): Query<ColumnsQuery>,
    request: Request,
) -> Reply {
    let (file, turn) = body::file(request, app.imports(), access.actor()).await?;
    Ok(keep_until_read(ok(access.parts.stock_imports.columns(access.actor(), query, file).await?)?, turn))
}

/// Export stock as a CSV file that imports again
#[utoipa::path(
    get, path = "/v1/stock/export", tag = "Stock",
    params(ExportQuery),
    responses((status = 200, description = "OK", body = String, content_type = "text/csv")),
)]
async fn export_stock(access: Access<ReadStock>, Query(query): Query<ExportQuery>) -> Reply {
    let (lists, actor, ExportQuery { warehouse, as_of }) = (&access.parts.stock_lists, access.actor(), query);
    let body = match as_of {
        Some(time) => Body::from_stream(lists.export_past(actor, &warehouse, time).await?),
        None => Body::from_stream(lists.export(actor, stockroute_wire::ExportQuery { warehouse }).await?),
    };
    Ok(csv("stock", body))
}

/// Export sales as an order file
#[utoipa::path(
    get, path = "/v1/reservations/export", tag = "Reservations", params(OrderExportQuery),
    responses((status = 200, description = "OK", body = String, content_type = "text/csv")),
)]
async fn export_orders(access: Access<Administer>, Query(query): Query<OrderExportQuery>) -> Reply {
    Ok(csv("orders", Body::from_stream(access.parts.reports.export_orders(query).await?)))
}

/// Sell the open orders of another system, from a CSV, TSV or xlsx file
///
/// With `Accept: application/x-ndjson` the answer may be lines of JSON: `{"progress": {"done": N, "total": N}}` as the
/// work goes on, and at last `{"answer": ...}` or `{"problem": ...}`.
#[utoipa::path(
    post, path = "/v1/reservations/imports", tag = "Reservations",
    params(OrderImportOptions),
    request_body(content = String, content_type = "application/octet-stream", description = "The file's bytes"),
    responses((
        status = 200, description = "OK",
        content((OrderImportReport = "application/json"), (String = "application/x-ndjson")),
    )),
)]
async fn import_orders(
    access: Access<Administer>,
    State(app): State<App>,
    Query(query): Query<OrderImportOptions>,
    request: Request,
) -> Reply {
    let is_watched = progress::is_wanted(request.headers());
    let (file, turn) = body::file(request, app.imports(), access.actor()).await?;
    let (teller, told) = watch::channel(Progress::default());
    let import = async move {
        let _turn = turn;
        access.parts.order_imports.import(&access.call, &query, file, |so_far| _ = teller.send_replace(so_far)).await
    };
    if is_watched { progress::answer(import, told).await } else { changed(import.await?) }
}
