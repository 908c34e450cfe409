//! `stockroute transfers`.

use jiff::{Timestamp, civil::Date};
use reqwest::Method;
use stockroute_model::{InboundId, Label, WarehouseId};
use stockroute_wire::{
    PageQuery,
    current::{CloseRequest, SupplyLine, Transfer, TransferLine, TransferRequest, TransferShipRequest},
};

use crate::{
    arguments::supply_line,
    connection::Client,
    failure::Failure,
    output::{Items, Output, Table, words},
    time,
    warehouses::Several,
};

#[derive(clap::Args)]
pub(crate) struct Flags {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the transfers that warehouses send, the earliest first
    List(Several),
    /// Show a transfer's lines
    Show {
        /// The transfer's id
        id: InboundId,
    },
    /// Commit units to be sent. `stockroute inbounds receive` shelves them at the other end
    Create {
        #[arg(required = true, value_name = "SKU=UNITS", value_parser = supply_line)]
        lines: Vec<SupplyLine>,
        /// The warehouse that sends them
        #[arg(long, value_name = "ID")]
        from: WarehouseId,
        /// Another warehouse of the same owner
        #[arg(long, value_name = "ID")]
        to: WarehouseId,
        /// The day on which they should arrive, such as 2027-02-01
        #[arg(long, value_name = "DATE")]
        expected_on: Date,
        /// A remark for the history
        #[arg(long)]
        note: Option<Label>,
    },
    /// Record that units have left
    Ship {
        /// The transfer's id
        id: InboundId,
        /// Which units [default: all that are unsent]
        #[arg(value_name = "SKU=UNITS", value_parser = supply_line)]
        lines: Vec<SupplyLine>,
        /// When they left, if earlier: `2h ago`, `09:30`, `2026-03-01 09:30`
        #[arg(long, value_name = "TIME", value_parser = time::moment)]
        occurred_at: Option<Timestamp>,
        /// A remark for the history
        #[arg(long)]
        note: Option<Label>,
    },
    /// Free the units that have not been sent
    Cancel {
        /// The transfer's id
        id: InboundId,
        /// A remark for the history
        #[arg(long)]
        note: Option<Label>,
    },
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let transfer: Transfer = match flags.action {
        Action::List(warehouses) => return list(&warehouses, client, output).await,
        Action::Show { id } => client.get(&format!("/v1/transfers/{id}"), &()).await?,
        Action::Create { lines, from, to, expected_on, note } => {
            client
                .change(Method::POST, "/v1/transfers", &TransferRequest { from, to, expected_on, lines, note })
                .await?
        }
        Action::Ship { id, lines, occurred_at, note } => {
            let request =
                TransferShipRequest { lines: Some(lines).filter(|lines| !lines.is_empty()), occurred_at, note };
            client.change(Method::POST, &format!("/v1/transfers/{id}/ship"), &request).await?
        }
        Action::Cancel { id, note } => {
            client.change(Method::POST, &format!("/v1/transfers/{id}/cancel"), &CloseRequest { note }).await?
        }
    };
    output.show(&transfer, || {
        let Transfer { id, from, to, status, expected_on, lines } = &transfer;
        output.line(format_args!("{id} from {from} to {to}: {}, expected on {expected_on}.", words(status)))?;
        let mut table = Table::new(&["SKU", ">Quantity", ">Unsent", ">Cancelled", ">In transit", ">Received", ">Lost"]);
        for TransferLine { sku, quantity, unsent, cancelled, in_transit, received, lost, .. } in lines {
            table.row(&[sku, quantity, unsent, cancelled, in_transit, received, lost]);
        }
        output.table(table, "")
    })
}

async fn list(warehouses: &Several, client: &Client, output: Output) -> Result<(), Failure> {
    let mut items = Vec::<Transfer>::new();
    for id in warehouses.ids(client).await? {
        items.extend(client.list(&format!("/v1/warehouses/{id}/transfers"), &PageQuery::default(), None).await?);
    }
    items.sort_by_key(|transfer| transfer.expected_on);
    output.show(&Items { items: &items }, || {
        let mut table = Table::new(&["Transfer", "From", "To", "Expected on", "Status", ">Lines", ">Units"]);
        for Transfer { id, from, to, status, expected_on, lines } in &items {
            let units: u64 = lines.iter().map(|line| u64::from(line.quantity)).sum();
            table.row(&[id, from, to, expected_on, &words(status), &lines.len(), &units]);
        }
        output.table(table, "There are no transfers.")
    })
}
