//! The lines of a request about an inbound or a transfer.

use std::collections::BTreeMap;

use stockroute_model::{Invalid, Sku};
use stockroute_wire::current::SupplyLine;

use crate::checks::{each_once, some_lines, within};

/// A receipt of all of them is one script of five moves a line.
pub(super) const MAX_LINES: usize = 2_000;

pub(super) fn by_sku(lines: &[SupplyLine]) -> Result<BTreeMap<Sku, u32>, Invalid> {
    within("lines", lines.len(), MAX_LINES)?;
    some_lines("lines", lines.len())?;
    each_once(lines.iter().map(|line| &line.sku))?;
    Ok(lines.iter().map(|line| (line.sku.clone(), line.quantity.get())).collect())
}

/// Refuses the first of a request's lines that there is a complaint about.
pub(super) fn check_each(
    lines: Option<&[SupplyLine]>,
    complaint: impl Fn(&Sku, u32) -> Option<String>,
) -> Result<(), Invalid> {
    let mut lines = lines.unwrap_or_default().iter().enumerate();
    let first = lines.find_map(|(index, line)| Some((index, complaint(&line.sku, line.quantity.get())?)));
    first.map_or(Ok(()), |(index, why)| Err(Invalid::field(format_args!("lines[{index}]"), why)))
}
