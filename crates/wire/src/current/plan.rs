use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use stockroute_model::{
    ChannelId, ReservationId, Service,
    v2::{Explanation, Order, OrderLine, Plan},
};
use utoipa::ToSchema;

use super::ReservationRequest;
use crate::{Problem, order_request::order_request};

order_request! {
    /// An order to quote.
    PlanRequest {
        /// A hold whose units count as available.
        pub reservation: Option<ReservationId>,
        /// Supply that is expected by this day may be used where the shelves lack units.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub wait_until: Option<Date>,
        /// Whose warehouses and allocations apply. With none, that of the hold or of the key.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub channel: Option<ChannelId>,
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
        /// The hold's own, which cannot change.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub channel: Option<ChannelId>,
    }
}

/// What each request for a plan asks.
#[derive(Debug, Clone)]
pub struct Inquiry {
    pub order: Order,
    pub channel: Option<ChannelId>,
    pub wait_until: Option<Date>,
    /// A hold whose units count as available.
    pub reservation: Option<ReservationId>,
    pub explain: bool,
}

macro_rules! inquiry {
    ($($name:ident: $reservation:expr;)+) => {
        $(impl $name {
            pub fn inquiry(&self) -> Inquiry {
                let (channel, wait_until, explain) = (self.channel.clone(), self.wait_until, self.explain);
                let reservation: fn(&Self) -> _ = $reservation;
                Inquiry { order: self.order(), channel, wait_until, reservation: reservation(self), explain }
            }
        })+
    };
}

inquiry! {
    PlanRequest: |request| request.reservation;
    AmendRequest: |request| request.reservation;
    ReservationRequest: |_| None;
}

/// A problem, with an explanation for all of which its own type has no room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ExplainedProblem {
    #[serde(flatten)]
    pub problem: Problem,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

impl From<Problem> for ExplainedProblem {
    fn from(mut problem: Problem) -> Self {
        Self { explanation: problem.explanation.take().map(Into::into), problem }
    }
}

impl From<ExplainedProblem> for Problem {
    fn from(ExplainedProblem { problem, explanation }: ExplainedProblem) -> Self {
        Self { explanation: explanation.map(Into::into), ..problem }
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
    #[schema(value_type = Option<Problem>)]
    pub refusal: Option<ExplainedProblem>,
}
