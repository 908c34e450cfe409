//! `stockroute erase`.

use reqwest::Method;
use stockroute_model::{Label, ReservationId};
use stockroute_wire::{Erasure, ErasureRequest};

use crate::{
    connection::Client,
    failure::{Exit, Failure},
    output::{Output, counted, joined},
};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub(crate) struct Flags {
    /// Every reservation of this customer
    #[arg(long)]
    customer: Option<Label>,
    /// Every reservation with this reference
    #[arg(long)]
    reference: Option<Label>,
    /// One reservation
    #[arg(long, value_name = "ID")]
    reservation: Option<ReservationId>,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let Flags { customer, reference, reservation } = flags;
    let request = ErasureRequest { customer, reference, reservation };
    let mut all: Erasure = client.change(Method::POST, "/v1/erasures", &request).await?;
    while all.more {
        // Each request begins with the oldest that are left, so the last one lists all that are open.
        let next: Erasure = client.with_new_idempotency_key().change(Method::POST, "/v1/erasures", &request).await?;
        all = Erasure { erased: [all.erased, next.erased].concat(), ..next };
    }
    output.show(&all, || output.line(format_args!("Erased {}.", counted(all.erased.len(), "reservation"))))?;
    if all.open.is_empty() {
        return Ok(());
    }
    let left = format!("these are still open; release, cancel or ship them, and erase again: {}", joined(&all.open));
    Err(Failure::new(Exit::Partial, left))
}
