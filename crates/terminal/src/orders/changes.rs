//! `stockroute orders move`, `pause`, `resume`, `cancel` and `return`.

use jiff::Timestamp;
use stockroute_model::{Label, ShipmentStatus, WarehouseId, supply::StockState};
use stockroute_wire::current::{CancelRequest, MoveRequest, PauseRequest, Reservation, ReturnRequest, Shipment};

use super::{Target, take_step};
use crate::{
    arguments::{Picks, state},
    connection::Client,
    failure::{Exit, Failure},
    output::joined,
    time,
    warehouses::One,
};

#[derive(clap::Args)]
pub(super) struct Move {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    units: Picks,
    /// The warehouse that is to send them
    #[arg(long, value_name = "ID")]
    to: WarehouseId,
    /// The warehouse that has them now, or the shipment's id [default: that of the order's one open shipment]
    #[arg(long, value_name = "ID")]
    from: Option<String>,
    /// Move them even if the shipment has been accepted
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub(super) struct Pause {
    #[command(flatten)]
    target: Target,
    /// Why, for the order's history
    #[arg(long, value_name = "TEXT")]
    reason: Option<Label>,
}

#[derive(clap::Args)]
pub(super) struct Cancel {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    units: Picks,
    /// Cancel them even if their shipment has been accepted
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
#[command(mut_arg("lines", |units| units.help("What came back")))]
pub(super) struct Return {
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    units: Picks,
    #[command(flatten)]
    warehouse: One,
    /// Do not put them back on sale
    #[arg(long)]
    no_restock: bool,
    /// That in which they are restocked
    #[arg(long, default_value = "sellable", value_parser = state())]
    state: StockState,
    /// Why they came back
    #[arg(long, value_name = "TEXT")]
    reason: Option<Label>,
    /// When they came back, if earlier: `2h ago`, `09:30`, `2026-03-01 09:30`
    #[arg(long, value_name = "TIME", value_parser = time::moment)]
    occurred_at: Option<Timestamp>,
}

pub(super) async fn relocate(flags: Move, client: &Client) -> Result<Reservation, Failure> {
    let Move { target: Target { named, expected_version }, units, to, from, force } = flags;
    let order = named.find(client).await?;
    let is_meant = |one: &&Shipment| match &from {
        Some(from) => one.warehouse.as_str() == from || one.id.to_string() == *from,
        None => one.warehouse != to,
    };
    let open: Vec<_> =
        order.shipments.iter().filter(|one| one.status == ShipmentStatus::Confirmed).filter(is_meant).collect();
    let name = &named.order;
    match open[..] {
        [] => Err(Failure::new(Exit::NotFound, format!("{name} has no such shipment to move to {to}"))),
        [only] => {
            let request = MoveRequest { warehouse: to, lines: units.named(), force, expected_version };
            take_step(order.id, &format!("shipments/{}/move", only.id), &request, client).await
        }
        _ => {
            let choices = joined(open.iter().map(|one| format!("{} from {}", one.id, one.warehouse)));
            Err(Failure::invalid(format!("{name} has several shipments; give --from: {choices}")))
        }
    }
}

/// `step` is `pause` or `resume`.
pub(super) async fn pause(
    step: &str,
    Pause { target, reason }: Pause,
    client: &Client,
) -> Result<Reservation, Failure> {
    let request = PauseRequest { reason, expected_version: target.expected_version };
    take_step(target.named.id(client).await?, step, &request, client).await
}

pub(super) async fn cancel(Cancel { target, units, force }: Cancel, client: &Client) -> Result<Reservation, Failure> {
    let request = CancelRequest { lines: units.named(), force, expected_version: target.expected_version };
    take_step(target.named.id(client).await?, "cancel", &request, client).await
}

pub(super) async fn take_back(flags: Return, client: &Client) -> Result<Reservation, Failure> {
    let Return { target: Target { named, expected_version }, units, warehouse, no_restock, state, reason, occurred_at } =
        flags;
    let lines = units.named().ok_or_else(|| Failure::invalid("say what came back, such as MUG-1=1"))?;
    let warehouse = if no_restock { None } else { Some(warehouse.id(client).await?) };
    let request =
        ReturnRequest { warehouse, lines, restock: Some(!no_restock), state, reason, occurred_at, expected_version };
    take_step(named.id(client).await?, "returns", &request, client).await
}
