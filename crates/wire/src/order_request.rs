/// A request that is an order and more. `#[serde(flatten)]` would lose the refusal of unknown fields.
macro_rules! order_request {
    ($(#[$doc:meta])* $name:ident { $($more:tt)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            pub destination: stockroute_geography::Address,
            #[schema(min_items = 1, max_items = 2000)]
            pub lines: Vec<stockroute_model::OrderLine>,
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
            pub fn order(&self) -> stockroute_model::Order {
                stockroute_model::Order {
                    destination: self.destination.clone(),
                    lines: self.lines.clone(),
                    service: self.service.clone(),
                    strategy: self.strategy,
                    max_shipments: self.max_shipments,
                    deliver_by: self.deliver_by,
                    exclude_warehouses: self.exclude_warehouses.clone(),
                    allow_partial: self.allow_partial,
                    provisional: self.provisional,
                }
            }
        }
    };
}
pub(crate) use order_request;
