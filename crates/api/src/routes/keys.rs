use axum::http::HeaderMap;
use stockroute_wire::{
    Page, PageQuery,
    current::{Key, KeyRequest},
};
use uuid::Uuid;

use super::Routes;
use crate::{
    access::{Access, Administer, AnyRole, secret},
    answer::{Reply, created, deleted, ok},
    input::{Json, Path, Query},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(list_keys, create_key)).routes(routes!(get_key, revoke_key)).routes(routes!(whoami))
}

/// List keys
#[utoipa::path(
    get, path = "/v1/keys", tag = "Keys",
    params(PageQuery),
    responses((status = 200, description = "OK", body = Page<Key>)),
)]
async fn list_keys(access: Access<Administer>, Query(query): Query<PageQuery>) -> Reply {
    ok(access.parts.settings.keys(&query)?)
}

/// Make a key, whose secret is shown once
#[utoipa::path(
    post, path = "/v1/keys", tag = "Keys",
    request_body = KeyRequest,
    responses((status = 201, description = "Created", body = Key)),
)]
async fn create_key(access: Access<Administer>, headers: HeaderMap, Json(request): Json<KeyRequest>) -> Reply {
    created(access.parts.settings.create_key(&access.call, secret(&headers).unwrap_or_default(), &request).await?)
}

/// Read a key
#[utoipa::path(
    get, path = "/v1/keys/{id}", tag = "Keys",
    params(("id" = Uuid, Path)),
    responses((status = 200, description = "OK", body = Key)),
)]
async fn get_key(access: Access<Administer>, Path(id): Path<Uuid>) -> Reply {
    ok(access.parts.settings.key(id)?)
}

/// Revoke a key
#[utoipa::path(
    delete, path = "/v1/keys/{id}", tag = "Keys",
    params(("id" = Uuid, Path)),
    responses((status = 204, description = "Deleted")),
)]
async fn revoke_key(access: Access<Administer>, Path(id): Path<Uuid>) -> Reply {
    deleted(access.parts.settings.revoke_key(id).await?)
}

/// Read the caller's own key
#[utoipa::path(get, path = "/v1/whoami", tag = "Keys", responses((status = 200, description = "OK", body = Key)))]
async fn whoami(access: Access<AnyRole>) -> Reply {
    ok(access.actor().shown())
}
