//! Kits. Each comes whole from one warehouse, so the solver sees a kit as one unit of an item of its own, of which a
//! site has as many as its parts make. Where items want the same part, `sharing.rs` divides it between them.

mod bins;
mod catalogue;
mod sharing;
mod sourcing;

pub(crate) use self::{
    bins::{Bins, Taken},
    catalogue::{Kits, check_components},
    sharing::Share,
};
