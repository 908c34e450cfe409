use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_model::{
    ReservationId, Service,
    v2::{Explanation, Order, OrderLine, Plan},
};
use utoipa::ToSchema;

use crate::{Problem, order_request::order_request};

order_request! {
    /// An order to quote.
    PlanRequest {
        /// A hold whose units count as available.
        pub reservation: Option<ReservationId>,
        /// Supply that is expected by this day may be used where the shelves lack units.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub wait_until: Option<Date>,
    }
}

order_request! {
    /// The order that replaces a hold's.
    AmendRequest {
        pub expected_version: Option<u32>,
        /// The hold's own id, so that the request for its last quote can be sent as it is.
        #[serde(skip_serializing)]
        pub reservation: Option<ReservationId>,
        /// Supply that is expected by this day may be used where the shelves lack units.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub wait_until: Option<Date>,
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
