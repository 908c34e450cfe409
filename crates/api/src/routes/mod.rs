/// As utoipa's macro of this name. It also documents the roles that each handler's `Access` admits.
macro_rules! routes {
    ($($handler:ident),+) => {{
        let (schemas, mut paths, router) = utoipa_axum::routes!($($handler),+);
        $(crate::openapi::name_roles(&mut paths, stringify!($handler), crate::access::roles_of($handler));)+
        (schemas, paths, router)
    }};
}

mod availability;
mod carriers;
mod channels;
mod erasures;
mod events;
mod files;
mod inbounds;
mod keys;
mod network;
mod paid_orders;
mod plans;
mod product_pages;
mod reports;
mod reservations;
mod sellers;
mod sinks;
mod spreads;
mod status;
mod stock;
mod system;
mod transfers;
mod webhooks;

use utoipa_axum::router::OpenApiRouter;

use crate::App;

/// A route is served and documented by the same line, so the two cannot drift apart.
type Routes = OpenApiRouter<App>;

pub(crate) fn all() -> Routes {
    let groups = [
        availability::routes,
        carriers::routes,
        channels::routes,
        erasures::routes,
        events::routes,
        files::routes,
        inbounds::routes,
        keys::routes,
        network::routes,
        paid_orders::routes,
        plans::routes,
        product_pages::routes,
        reports::routes,
        reservations::routes,
        sellers::routes,
        sinks::routes,
        spreads::routes,
        status::routes,
        stock::routes,
        system::routes,
        transfers::routes,
        webhooks::routes,
    ];
    groups.into_iter().fold(Routes::new(), |all, group| all.merge(group()))
}
