use stockroute_wire::{Erasure, ErasureRequest};

use super::Routes;
use crate::{
    access::{Access, Administer},
    answer::{Reply, changed},
    input::Json,
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(erase))
}

/// Erase the customer, reference and destination of finished reservations
#[utoipa::path(
    post, path = "/v1/erasures", tag = "Reservations",
    request_body = ErasureRequest,
    responses((status = 200, description = "OK", body = Erasure)),
)]
async fn erase(access: Access<Administer>, Json(request): Json<ErasureRequest>) -> Reply {
    changed(access.parts.orders.erase(&access.call, &request).await?)
}
