use stockroute_fulfillment::entity_tag;
use stockroute_geography::ZoneSpec;
use stockroute_model::{
    Sku, WarehouseId, ZoneId,
    v2::{Product, Warehouse},
};
use stockroute_wire::{
    Code, Footprint, Page, PageQuery, ProductQuery, ProductsQuery, StoredZone, Warned,
    current::{FoundPlace, PlaceQuery, Products, StoredWarehouse},
};

use super::Routes;
use crate::{
    access::{Access, Administer, EditCatalogue, ReadCoverage, ReadNetwork, ReadStock},
    answer::{Refusal, Reply, changed, deleted, ok, saved, saved_with_warnings},
    conditions::{OnlyIf, tagged},
    input::{Json, Path, Query, Resource},
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_zones))
        .routes(routes!(get_zone, put_zone, delete_zone))
        .routes(routes!(get_footprint))
        .routes(routes!(preview_zone))
        .routes(routes!(find_place))
        .routes(routes!(list_warehouses))
        .routes(routes!(get_warehouse, put_warehouse, delete_warehouse))
        .routes(routes!(list_products, put_products))
        .routes(routes!(get_product, put_product, delete_product))
}

/// List zones
#[utoipa::path(
    get, path = "/v1/zones", tag = "Network",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<StoredZone>)),
)]
async fn list_zones(access: Access<ReadNetwork>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.settings.zones(&query)?.map(Warned::from))
}

/// Read a zone
#[utoipa::path(
    get, path = "/v1/zones/{id}", tag = "Network",
    params(("id" = ZoneId, Path)),
    responses((status = 200, description = "OK", body = StoredZone)),
)]
async fn get_zone(access: Access<ReadNetwork>, Path(id): Path<ZoneId>) -> Reply {
    let stored = access.parts.settings.zone(&id)?;
    tagged(entity_tag(&stored.zone), ok(Warned::from(stored)))
}

/// Read a zone as points to draw
#[utoipa::path(
    get, path = "/v1/zones/{id}/footprint", tag = "Network",
    params(("id" = ZoneId, Path)),
    responses((status = 200, description = "OK", body = Footprint)),
)]
async fn get_footprint(access: Access<ReadNetwork>, Path(id): Path<ZoneId>) -> Reply {
    ok(access.parts.availability.footprint(access.actor(), &id).await?)
}

/// See the points of a zone that is not saved
#[utoipa::path(
    post, path = "/v1/zone-previews", tag = "Network",
    request_body = ZoneSpec,
    responses((status = 200, description = "OK", body = Footprint)),
)]
async fn preview_zone(access: Access<Administer>, Json(zone): Json<ZoneSpec>) -> Reply {
    ok(access.parts.availability.preview(access.actor(), zone).await?)
}

/// See where an address is taken to be, and what is doubtful in it
#[utoipa::path(
    get, path = "/v1/places", tag = "Network",
    params(PlaceQuery),
    responses((status = 200, description = "OK", body = FoundPlace)),
)]
async fn find_place(access: Access<ReadCoverage>, Query(query): Query<PlaceQuery>) -> Reply {
    ok(access.parts.availability.place(&query.into())?)
}

/// Create or replace a zone
#[utoipa::path(
    put, path = "/v1/zones/{id}", tag = "Network",
    params(("id" = ZoneId, Path)),
    request_body = ZoneSpec,
    responses((status = 200, description = "OK", body = StoredZone), (status = 201, description = "Created", body = StoredZone)),
)]
async fn put_zone(
    access: Access<Administer>,
    Path(id): Path<ZoneId>,
    OnlyIf(only_if): OnlyIf,
    Json(zone): Json<Resource>,
) -> Reply {
    let stored = access.parts.settings.put_zone(&id, zone.parse(id.as_str(), &["warnings"])?, only_if).await?;
    tagged(entity_tag(&stored.value.zone), saved_with_warnings(stored, Warned::from))
}

/// Delete a zone that no rate names
#[utoipa::path(
    delete, path = "/v1/zones/{id}", tag = "Network",
    params(("id" = ZoneId, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_zone(access: Access<Administer>, Path(id): Path<ZoneId>) -> Reply {
    deleted(access.parts.settings.delete_zone(&id).await?)
}

/// List warehouses
#[utoipa::path(
    get, path = "/v1/warehouses", tag = "Network",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<StoredWarehouse>)),
)]
async fn list_warehouses(access: Access<ReadStock>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.settings.warehouses(access.actor(), &query)?.map(|stored| access.parts.carriers.warned(stored)))
}

/// Read a warehouse
#[utoipa::path(
    get, path = "/v1/warehouses/{id}", tag = "Network",
    params(("id" = WarehouseId, Path)),
    responses((status = 200, description = "OK", body = StoredWarehouse)),
)]
async fn get_warehouse(access: Access<ReadStock>, Path(id): Path<WarehouseId>) -> Reply {
    let stored = access.parts.settings.warehouse(access.actor(), &id)?;
    tagged(entity_tag(&stored.warehouse), ok(access.parts.carriers.warned(stored)))
}

/// Create or replace a warehouse
#[utoipa::path(
    put, path = "/v1/warehouses/{id}", tag = "Network",
    params(("id" = WarehouseId, Path)),
    request_body = Warehouse,
    responses((status = 200, description = "OK", body = StoredWarehouse), (status = 201, description = "Created", body = StoredWarehouse)),
)]
async fn put_warehouse(
    access: Access<EditCatalogue>,
    Path(id): Path<WarehouseId>,
    OnlyIf(only_if): OnlyIf,
    Json(warehouse): Json<Resource>,
) -> Reply {
    let warehouse = warehouse.parse(id.as_str(), &["location", "warnings"])?;
    let stored = access.parts.settings.put_warehouse(access.actor(), &id, warehouse, only_if).await?;
    tagged(
        entity_tag(&stored.value.warehouse),
        saved_with_warnings(stored, |stored| access.parts.carriers.warned(stored)),
    )
}

/// Delete a warehouse that has no stock and no open orders
#[utoipa::path(
    delete, path = "/v1/warehouses/{id}", tag = "Network",
    params(("id" = WarehouseId, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_warehouse(access: Access<EditCatalogue>, Path(id): Path<WarehouseId>) -> Reply {
    deleted(access.parts.settings.delete_warehouse(access.actor(), &id).await?)
}

/// List product records
#[utoipa::path(
    get, path = "/v1/products", tag = "Network",
    params(ProductsQuery),
    responses((status = 200, description = "OK", body = Page<Product>)),
)]
async fn list_products(access: Access<EditCatalogue>, Query(query): Query<ProductsQuery>) -> Reply {
    ok(access.parts.settings.products(access.actor(), query).await?)
}

/// Create or replace product records
#[utoipa::path(
    post, path = "/v1/products", tag = "Network",
    request_body = Products,
    responses((status = 200, description = "OK", body = Products)),
)]
async fn put_products(access: Access<EditCatalogue>, Json(request): Json<Products>) -> Reply {
    changed(access.parts.settings.put_products(&access.call, request).await?)
}

/// Read a product record
#[utoipa::path(
    get, path = "/v1/products/{sku}", tag = "Network",
    params(("sku" = Sku, Path), ProductQuery),
    responses((status = 200, description = "OK", body = Product)),
)]
async fn get_product(access: Access<EditCatalogue>, Path(sku): Path<Sku>, Query(query): Query<ProductQuery>) -> Reply {
    let product = access.parts.settings.product(access.actor(), &sku, query)?;
    tagged(entity_tag(&product), ok(product))
}

/// Create or replace one product record
#[utoipa::path(
    put, path = "/v1/products/{sku}", tag = "Network",
    params(("sku" = Sku, Path)),
    request_body = Product,
    responses((status = 200, description = "Replaced", body = Product), (status = 201, description = "Created", body = Product)),
)]
async fn put_product(
    access: Access<EditCatalogue>,
    Path(sku): Path<Sku>,
    OnlyIf(only_if): OnlyIf,
    Json(product): Json<Product>,
) -> Reply {
    if product.sku != sku {
        return Err(Refusal::new(Code::InvalidRequest, format!("sku: must be {sku}, as in the path")));
    }
    let stored = access.parts.settings.put_product(access.actor(), product, only_if).await?;
    tagged(entity_tag(&stored.value), saved(stored))
}

/// Delete a product record; its stock stays
#[utoipa::path(
    delete, path = "/v1/products/{sku}", tag = "Network",
    params(("sku" = Sku, Path), ProductQuery),
    responses((status = 204, description = "Deleted")),
)]
async fn delete_product(
    access: Access<EditCatalogue>,
    Path(sku): Path<Sku>,
    Query(query): Query<ProductQuery>,
) -> Reply {
    deleted(access.parts.settings.delete_product(access.actor(), &sku, query).await?)
}
