//! The warehouses that a key may see, and which of them a command means.

use stockroute_model::WarehouseId;
use stockroute_wire::current::StoredWarehouse;

use crate::{
    connection::Client,
    failure::{Exit, Failure},
    output::{Items, Output, Table, joined, or_blank},
};

const MAX_SUGGESTED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct Flags {}

#[derive(clap::Args)]
pub(crate) struct One {
    /// The warehouse [default: the key's only one]
    #[arg(long, short, value_name = "ID")]
    warehouse: Option<WarehouseId>,
}

#[derive(clap::Args)]
pub(crate) struct Several {
    /// A warehouse; may be repeated [default: all that the key may see]
    #[arg(long, short, value_name = "ID")]
    pub(crate) warehouse: Vec<WarehouseId>,
}

pub(crate) async fn run(Flags {}: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let items = &all(client).await?;
    output.show(&Items { items }, || {
        let mut table = Table::new(&["Warehouse", "Name", "Seller", "Place", "Active"]);
        for StoredWarehouse { id, warehouse, location } in items {
            let (name, seller) = (or_blank(warehouse.name.as_ref()), or_blank(warehouse.seller.as_ref()));
            table.row(&[id, &name, &seller, &place(location), &if warehouse.active { "yes" } else { "no" }]);
        }
        output.table(table, "There are no warehouses.")
    })
}

pub(crate) async fn all(client: &Client) -> Result<Vec<StoredWarehouse>, Failure> {
    client.list("/v1/warehouses", &(), None).await
}

/// Such as `US NY 10001`.
pub(crate) fn place(place: &stockroute_geography::Place) -> String {
    let parts = [Some(place.country.as_str()), place.subdivision.as_deref(), place.postal_code.as_deref()];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

impl One {
    pub(crate) async fn id(self, client: &Client) -> Result<WarehouseId, Failure> {
        match (Several { warehouse: self.warehouse.into_iter().collect() }).ids(client).await?.as_slice() {
            [] => Err(Failure::new(Exit::NotFound, "this key has no warehouse; `stockroute apply` makes one")),
            [only] => Ok(only.clone()),
            ids => {
                let more = if ids.len() > MAX_SUGGESTED { " and more" } else { "" };
                Err(Failure::invalid(format!(
                    "say which --warehouse: {}{more}",
                    joined(ids.iter().take(MAX_SUGGESTED))
                )))
            }
        }
    }
}

impl Several {
    pub(crate) async fn ids(&self, client: &Client) -> Result<Vec<WarehouseId>, Failure> {
        let mut ids = self.warehouse.clone();
        if ids.is_empty() {
            ids.extend(all(client).await?.into_iter().map(|stored| stored.id));
        }
        ids.sort();
        ids.dedup();
        Ok(ids)
    }
}
