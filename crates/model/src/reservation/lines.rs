//! Finding the units that a request names.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ShipmentLine;
use crate::{Invalid, MAX_ORDER_LINES, Quantity, Sku};

/// Some units of an order, named by SKU or by the index of the order's line.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct LinePick {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sku: Option<Sku>,
    /// Needed where the SKU stands on several lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    pub quantity: Quantity,
}

/// Which of a line's units a step may pick.
#[derive(Clone, Copy)]
pub(super) enum Eligible {
    Unshipped,
    Returnable,
}

impl Eligible {
    fn of(self, line: &ShipmentLine) -> u32 {
        match self {
            Self::Unshipped => line.open(),
            Self::Returnable => line.shipped.saturating_sub(line.returned),
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::Unshipped => "unshipped",
            Self::Returnable => "shipped and not yet returned",
        }
    }
}

/// How many units `picks` take from each of `lines`, earlier ones first. With no picks, all that are eligible.
pub(super) fn apportion(
    picks: Option<&[LinePick]>,
    lines: &[&ShipmentLine],
    eligible: Eligible,
) -> Result<Vec<u32>, Invalid> {
    let Some(picks) = picks else {
        return Ok(lines.iter().map(|line| eligible.of(line)).collect());
    };
    let mut wanted = by_line(picks, lines, eligible)?;
    let take = |line: &&ShipmentLine| {
        wanted.get_mut(&line.line).map_or(0, |left| {
            let units = eligible.of(line).min(*left);
            *left -= units;
            units
        })
    };
    Ok(lines.iter().map(take).collect())
}

fn by_line(picks: &[LinePick], lines: &[&ShipmentLine], eligible: Eligible) -> Result<BTreeMap<u32, u32>, Invalid> {
    if !(1..=MAX_ORDER_LINES).contains(&picks.len()) {
        return Err(Invalid::field("lines", format_args!("must have 1 to {MAX_ORDER_LINES} entries")));
    }
    let mut stock: HashMap<u32, (&Sku, u32)> = HashMap::new();
    let mut only_line: HashMap<&Sku, Option<u32>> = HashMap::new();
    for line in lines {
        stock.entry(line.line).or_insert((&line.sku, 0)).1 += eligible.of(line);
        only_line.entry(&line.sku).or_insert(Some(line.line)).take_if(|only| *only != line.line);
    }

    let mut wanted = BTreeMap::new();
    for (index, pick) in picks.iter().enumerate() {
        let refuse = |field: &str, why: String| Invalid::field(format_args!("lines[{index}].{field}"), why);
        let line = match (pick.line, &pick.sku) {
            (Some(line), _) => line,
            (None, Some(sku)) => only_line
                .get(sku)
                .ok_or_else(|| refuse("sku", format!("there is no {sku} here")))?
                .ok_or_else(|| refuse("line", format!("{sku} stands on several lines; say which")))?,
            (None, None) => return Err(refuse("sku", "give a sku or a line".into())),
        };
        let &(sku, units) = stock.get(&line).ok_or_else(|| refuse("line", format!("there is no line {line} here")))?;
        if pick.sku.as_ref().is_some_and(|named| named != sku) {
            return Err(refuse("sku", format!("line {line} is {sku}")));
        }
        let total: &mut u32 = wanted.entry(line).or_default();
        *total += pick.quantity.get();
        if *total > units {
            return Err(refuse(
                "quantity",
                format!("{total} of {sku} is more than the {units} {}", eligible.describe()),
            ));
        }
    }
    Ok(wanted)
}
