//! Plans in the types of the first release, which cannot say that a shipment waits.

use stockroute_model::{Order, Plan};

use crate::{Network, Options, Refusal, Stock, planning::plan, request::Request};

impl Network {
    /// The best plan for `order` under its strategy and constraints.
    ///
    /// If the budget ends first, it is the best one found, with `optimal` false and a `lower_bound` on cost.
    pub fn plan(&self, order: &Order, stock: &Stock, options: &Options) -> Result<Plan, Refusal> {
        plan(&Request::new(self, order, stock, options)?).map(Plan::from)
    }
}
