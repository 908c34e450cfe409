//! `stockroute sellers`.

use reqwest::Method;
use serde_json::json;
use stockroute_model::{SellerId, SellerQuota};
use stockroute_wire::{Seller, SellerEdit};

use crate::{
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table},
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List sellers, with what they keep
    List,
    /// Show a seller's quotas, and what it uses of them
    Show { id: SellerId },
    /// Change a seller's quotas
    Set {
        id: SellerId,
        /// Such as cells=500000, or cells=default
        #[arg(required = true, value_name = "QUOTA=LIMIT", value_parser = limit)]
        quotas: Vec<(SellerQuota, Option<u32>)>,
    },
    /// Stop a seller's keys and webhooks, and take its stock off sale
    Suspend { id: SellerId },
    /// End a suspension
    Reinstate { id: SellerId },
    /// Remove a suspended seller for good, with its stock, warehouses, products, keys and webhooks
    Remove { id: SellerId },
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let (path, mut edit) = (|id: &SellerId| format!("/v1/sellers/{id}"), SellerEdit::default());
    let id = match flags.action {
        Action::List => {
            let items: &[Seller] = &client.list("/v1/sellers", &(), None).await?;
            return output.show(&Items { items }, || output.table(overview(items), "There is no seller."));
        }
        Action::Show { id } => return show(&client.get(&path(&id), &()).await?, output),
        Action::Remove { id } => {
            let seller: Seller = client.remove(&path(&id)).await?;
            return output.show(&json!({"removed": seller}), || output.line(format_args!("Removed {id}.")));
        }
        Action::Set { id, quotas } => {
            edit.quotas.extend(quotas);
            id
        }
        Action::Suspend { id } => {
            edit.suspended = Some(true);
            id
        }
        Action::Reinstate { id } => {
            edit.suspended = Some(false);
            id
        }
    };
    show(&client.change(Method::PATCH, &path(&id), &edit).await?, output)
}

fn show(seller: &Seller, output: Output) -> Result<(), Failure> {
    output.show(seller, || {
        output.line(format_args!("{} is {}.", seller.id, standing(seller)))?;
        let mut table = Table::new(&["Quota", ">Used", ">Limit"]);
        seller.quotas.iter().for_each(|(quota, figures)| table.row(&[&quota.as_str(), &figures.used, &figures.limit]));
        output.table(table, "")
    })
}

fn overview(sellers: &[Seller]) -> Table {
    let mut table = Table::new(&["Seller", "State", ">Warehouses", ">Cells", ">Products"]);
    for seller in sellers {
        let [warehouses, cells, products] = [SellerQuota::Warehouses, SellerQuota::Cells, SellerQuota::Products]
            .map(|quota| seller.quotas.get(&quota).map_or(0, |figures| figures.used));
        table.row(&[&seller.id, &standing(seller), &warehouses, &cells, &products]);
    }
    table
}

fn standing(seller: &Seller) -> &'static str {
    if seller.suspended { "suspended" } else { "active" }
}

fn limit(text: &str) -> Result<(SellerQuota, Option<u32>), String> {
    let (name, limit) = text.split_once('=').ok_or("write it as QUOTA=LIMIT, such as cells=500000")?;
    let names = || SellerQuota::ALL.iter().map(|quota| quota.as_str()).collect::<Vec<_>>().join(", ");
    let quota = SellerQuota::ALL.iter().find(|quota| quota.as_str() == name);
    let quota = *quota.ok_or_else(|| format!("the quotas are {}", names()))?;
    let limit = (limit != "default").then(|| limit.parse()).transpose();
    Ok((quota, limit.map_err(|_| format!("a limit is a whole number up to {}, or `default`", u32::MAX))?))
}
