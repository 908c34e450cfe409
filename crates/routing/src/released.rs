//! The methods of the first release, whose types know nothing of carriers, pickup or waiting.

use stockroute_model::{Explanation, Invalid, Order, Plan, Product, Service, Sku, Warehouse, WarehouseId};

use crate::{Depot, Network, Options, Refusal, Stock, planning::plan, request::Request};

impl Network {
    /// As [`Self::best_plan`], in the first release's types.
    pub fn plan(&self, order: &Order, stock: &Stock, options: &Options) -> Result<Plan, Refusal> {
        plan(&Request::new(self, &order.clone().into(), stock, options)?).map(Plan::from)
    }

    /// As [`Self::explain_plan`] with no plan, in the first release's types.
    pub fn explain(&self, order: &Order, stock: &Stock, options: &Options) -> Result<Explanation, Invalid> {
        self.explain_plan(&order.clone().into(), stock, options, None).map(Explanation::from)
    }

    /// As [`Self::cause_of_shortage`], in the first release's types.
    pub fn why_short(&self, order: &Order, stock: &Stock, options: &Options, sku: &Sku) -> Option<String> {
        self.cause_of_shortage(&order.clone().into(), stock, options, sku)
    }

    /// As [`Self::services_to_quote`], in the first release's types.
    pub fn services_for(&self, order: &Order, stocked: impl Fn(&Depot) -> bool) -> Vec<Service> {
        self.services_to_quote(&order.clone().into(), stocked)
    }

    /// As [`Self::set_warehouse`], in the first release's types.
    pub fn put_warehouse(&mut self, id: WarehouseId, slot: u32, warehouse: Warehouse) -> Result<(), Invalid> {
        self.set_warehouse(id, slot, warehouse.into())
    }

    /// As [`Self::set_warehouse_with`], in the first release's types.
    pub fn put_warehouse_with(
        &mut self,
        id: WarehouseId,
        slot: impl FnOnce() -> u32,
        warehouse: Warehouse,
    ) -> Result<(), Invalid> {
        self.set_warehouse_with(id, slot, warehouse.into())
    }

    /// As [`Self::set_product`], in the first release's types.
    pub fn put_product(&mut self, product: Product) -> Result<(), Invalid> {
        self.set_product(product.into())
    }
}
