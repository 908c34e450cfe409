use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_model::{Explanation, Order, OrderLine, Plan, ReservationId, Service};
use utoipa::ToSchema;

use crate::{Problem, current, order_request::order_request};

order_request! {
    /// An order to quote.
    PlanRequest {
        /// A hold whose units count as available.
        pub reservation: Option<ReservationId>,
    }
}

order_request! {
    /// The order that replaces a hold's.
    AmendRequest {
        pub expected_version: Option<u32>,
        /// The hold's own id, so that the request for its last quote can be sent as it is.
        #[serde(skip_serializing)]
        pub reservation: Option<ReservationId>,
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct PlanAnswer {
    #[serde(flatten)]
    pub plan: Plan,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

/// What one service can do for a cart: a plan, or the reason that there is none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Quote {
    pub service: Service,
    /// When the last shipment arrives, if every one has a date.
    pub delivers_by: Option<Date>,
    pub plan: Option<PlanAnswer>,
    pub refusal: Option<Problem>,
}

macro_rules! grown {
    ($($name:ident { $($field:ident),+ })+) => {
        $(impl From<$name> for current::$name {
            fn from(request: $name) -> Self {
                let $name {
                    destination, lines, service, strategy, max_shipments, deliver_by, exclude_warehouses, allow_partial,
                    provisional, explain, $($field),+
                } = request;
                let lines = lines.into_iter().map(Into::into).collect();
                Self {
                    destination, lines, service, strategy, max_shipments, deliver_by, exclude_warehouses, allow_partial,
                    provisional, explain, $($field,)+ wait_until: None, channel: None,
                }
            }
        })+
    };
}

grown! {
    PlanRequest { reservation }
    AmendRequest { expected_version, reservation }
}

impl From<current::PlanAnswer> for PlanAnswer {
    fn from(current::PlanAnswer { plan, explanation }: current::PlanAnswer) -> Self {
        Self { plan: plan.into(), explanation: explanation.map(Into::into) }
    }
}

impl From<current::Quote> for Quote {
    fn from(current::Quote { service, delivers_by, plan, refusal }: current::Quote) -> Self {
        Self { service, delivers_by, plan: plan.map(Into::into), refusal: refusal.map(Into::into) }
    }
}
