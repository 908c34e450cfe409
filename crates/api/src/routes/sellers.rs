use stockroute_model::SellerId;
use stockroute_wire::{Page, PageQuery, Seller, SellerEdit};

use super::Routes;
use crate::{
    access::{Access, Administer, ReadSeller},
    answer::{Reply, deleted, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_sellers)).routes(routes!(get_seller, edit_seller, remove_seller))
}

/// List sellers, with their quotas
#[utoipa::path(
    get, path = "/v1/sellers", tag = "Sellers",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<Seller>)),
)]
async fn list_sellers(access: Access<Administer>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.sellers.sellers(&query)?)
}

/// Read a seller's quotas, and what it uses of them
#[utoipa::path(
    get, path = "/v1/sellers/{id}", tag = "Sellers",
    params(("id" = SellerId, Path)),
    responses((status = 200, description = "OK", body = Seller)),
)]
async fn get_seller(access: Access<ReadSeller>, Path(id): Path<SellerId>) -> Reply {
    ok(access.parts.sellers.seller(access.actor(), &id)?)
}

/// Change a seller's quotas, suspend it or reinstate it
#[utoipa::path(
    patch, path = "/v1/sellers/{id}", tag = "Sellers",
    params(("id" = SellerId, Path)),
    request_body = SellerEdit,
    responses((status = 200, description = "OK", body = Seller)),
)]
async fn edit_seller(access: Access<Administer>, Path(id): Path<SellerId>, Json(edit): Json<SellerEdit>) -> Reply {
    ok(access.parts.sellers.edit(access.actor(), &id, edit).await?)
}

/// Remove a suspended seller that has no open orders, with its stock, settings, keys and webhooks
#[utoipa::path(
    delete, path = "/v1/sellers/{id}", tag = "Sellers",
    params(("id" = SellerId, Path)),
    responses((status = 204, description = "Removed")),
)]
async fn remove_seller(access: Access<Administer>, Path(id): Path<SellerId>) -> Reply {
    deleted(access.parts.sellers.remove(access.actor(), &id).await?)
}
