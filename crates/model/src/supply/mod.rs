//! Units that are not on a sellable shelf: on their way, in a transfer, or unfit for sale. Also channels' allocations.
//!
//! All of them are counted in *pools*. An inbound and a transfer are each a few pools, so every change to one is a list
//! of guarded moves. The types here read the pools' levels and make those moves. docs/supply-design.md has the whole.

mod allocation;
mod heading;
mod inbound;
mod owed;
mod pool;
mod transfer;

pub use self::{
    allocation::{ALLOCATED, Allocation, AllocationLimit, Allocations},
    heading::Heading,
    inbound::{Inbound, InboundLine, Receipt},
    owed::with_debts,
    pool::{Pool, Pools, Source, StockState, first_in_use, next_after, open_transfer},
    transfer::{Transfer, TransferLine},
};
use crate::{Action, Counter, Delta, Guard, Move, Shift, Units};

named_enum! {
    /// What was done to an inbound or a transfer. It is the reason of the movements.
    SupplyStep {
        Expected = "expected",
        Changed = "changed",
        Delayed = "delayed",
        Received = "received",
        Closed = "closed",
        TransferMade = "transfer_made",
        TransferShipped = "transfer_shipped",
        TransferCancelled = "transfer_cancelled",
    }
}

fn shift(counter: Counter, by: Delta, guard: Guard) -> Move {
    Move { counter, action: Action::Shift(Shift { by, guard, occurred_at: None }) }
}

/// A pool of lines has no safety stock, and keeps each line's quantity in its place.
fn set_quantity(counter: Counter, quantity: u32) -> Move {
    Move {
        counter,
        action: Action::Configure { safety_stock: Units::try_from(i64::from(quantity)).ok(), unit_cost: None },
    }
}

/// Removes a counter, unless an order has a claim on it.
pub fn remove(counter: Counter) -> Vec<Move> {
    let mut moves = match counter.pool() {
        Some((warehouse, Pool::Allocation(allocation), sku)) => allocation.retire(&warehouse, sku),
        _ => Vec::new(),
    };
    moves.extend([Action::Drain, Action::DELETE].map(|action| Move { counter: counter.clone(), action }));
    moves
}
