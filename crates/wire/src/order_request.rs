/// A request that is an order and more. `#[serde(flatten)]` would lose the refusal of unknown fields.
///
/// `Order` and `OrderLine` are those in scope where it is used, which convert to and from the current ones.
macro_rules! order_request {
    ($(#[$doc:meta])* $name:ident { $($more:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            pub destination: stockroute_geography::Address,
            #[schema(min_items = 1, max_items = 2000)]
            pub lines: Vec<OrderLine>,
            #[serde(default)]
            pub service: stockroute_model::Service,
            #[serde(default)]
            pub strategy: stockroute_model::Strategy,
            pub max_shipments: Option<u32>,
            /// Only warehouses that promise this date or an earlier one may ship.
            pub deliver_by: Option<jiff::civil::Date>,
            #[serde(default)]
            pub exclude_warehouses: Vec<stockroute_model::WarehouseId>,
            /// Fill as many units as possible, and list the rest in `unfilled`.
            #[serde(default)]
            pub allow_partial: bool,
            /// The address is not complete yet: any warehouse that might reach it is eligible.
            #[serde(default)]
            pub provisional: bool,
            /// Say, for each line, which warehouses could ship it and why the others could not.
            #[serde(default)]
            pub explain: bool,
            $($more)*
        }

        impl $name {
            #[allow(clippy::useless_conversion)]
            pub fn order(&self) -> Order {
                let lines = self.lines.iter().cloned().map(Into::into).collect();
                let mut order = stockroute_model::v2::Order::new(self.destination.clone(), lines);
                (order.service, order.strategy) = (self.service.clone(), self.strategy);
                (order.max_shipments, order.deliver_by) = (self.max_shipments, self.deliver_by);
                order.exclude_warehouses.clone_from(&self.exclude_warehouses);
                (order.allow_partial, order.provisional) = (self.allow_partial, self.provisional);
                order.into()
            }
        }
    };
}
pub(crate) use order_request;
