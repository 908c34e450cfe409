use stockroute_wire::StatusReport;

use super::Routes;
use crate::{
    access::{Access, Administer},
    answer::{Reply, ok},
};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(status))
}

/// Read the condition of the ledger and of each partition, as this node sees them
#[utoipa::path(
    get, path = "/v1/status", tag = "System",
    responses((status = 200, description = "OK", body = StatusReport)),
)]
async fn status(access: Access<Administer>) -> Reply {
    ok(access.parts.monitor.status_report().await)
}
