//! Finding the units that a request names.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Reservation, Shipment, ShipmentLine};
use crate::{
    Invalid, MAX_ORDER_LINES, PlannedLine, Quantity, Sku,
    current::{Order, by_line, units_at},
};

/// Some units of an order, named by SKU or by the index of the order's line. A kit's SKU or line names whole kits, and a
/// part's SKU names units of that part.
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

impl Reservation {
    /// Adds to some of a shipment's units the unshipped rest of each kit that they are part of.
    pub fn with_whole_kits(&self, shipment: &Shipment, units: &[PlannedLine]) -> Vec<PlannedLine> {
        let named = by_line(units.iter().map(|part| (part.line, &part.sku, part.quantity)));
        let mut widened = Vec::new();
        for &line in named.keys() {
            let kits = self.order.lines[line as usize].units_having(|sku| units_at(&named, line, sku));
            widened.extend(self.order.parts_of(line, kits));
        }
        let widened = by_line(widened.iter().map(|part| (part.line, &part.sku, part.quantity)));
        let part = |own: &ShipmentLine| {
            PlannedLine::new(own.line, own.sku.clone(), own.open().min(units_at(&widened, own.line, &own.sku)))
        };
        shipment.lines.iter().map(part).filter(|part| part.quantity > 0).collect()
    }
}

/// How many units `picks` take from each line of some shipments, earlier ones first. With no picks, all that are eligible.
pub(super) fn apportion(
    order: &Order,
    picks: Option<&[LinePick]>,
    shipments: &[&[ShipmentLine]],
    eligible: Eligible,
) -> Result<Vec<u32>, Invalid> {
    let lines: Vec<_> = shipments.iter().copied().flatten().collect();
    let Some(picks) = picks else {
        return Ok(lines.iter().map(|line| eligible.of(line)).collect());
    };
    let (mut wanted, mut taken) = (wanted(order, picks, &lines, eligible)?, Vec::with_capacity(lines.len()));
    // Whole kits are taken first, or one kit's worth of parts could come from two kits.
    for parts in shipments.iter().flat_map(|lines| lines.chunk_by(|a, b| a.line == b.line)) {
        let number = parts[0].line;
        let has = |sku: &Sku| parts.iter().find(|part| part.sku == *sku).map_or(0, |part| eligible.of(part));
        let whole = order.lines[number as usize]
            .whole_units(|sku| has(sku).min(wanted.get(&(number, sku.clone())).copied().unwrap_or(0)));
        let whole: Vec<_> = order.parts_of(number, whole).collect();
        for part in parts {
            let units = whole.iter().find(|one| one.sku == part.sku).map_or(0, |one| one.quantity);
            wanted.entry((number, part.sku.clone())).and_modify(|left| *left -= units);
            taken.push(units);
        }
    }
    for (line, taken) in lines.iter().zip(&mut taken) {
        if let Some(left) = wanted.get_mut(&(line.line, line.sku.clone())) {
            let more = (eligible.of(line) - *taken).min(*left);
            (*taken, *left) = (*taken + more, *left - more);
        }
    }
    Ok(taken)
}

/// The units that `picks` name, by line and SKU.
fn wanted(
    order: &Order,
    picks: &[LinePick],
    lines: &[&ShipmentLine],
    eligible: Eligible,
) -> Result<BTreeMap<(u32, Sku), u32>, Invalid> {
    if !(1..=MAX_ORDER_LINES).contains(&picks.len()) {
        return Err(Invalid::field("lines", format_args!("must have 1 to {MAX_ORDER_LINES} entries")));
    }
    let stock = by_line(lines.iter().map(|line| (line.line, &line.sku, eligible.of(line))));
    let mut only_line: HashMap<&Sku, Option<u32>> = HashMap::new();
    for (&line, parts) in &stock {
        for sku in parts.keys().copied().chain([&order.lines[line as usize].sku]) {
            only_line.entry(sku).or_insert(Some(line)).take_if(|only| *only != line);
        }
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
        let parts = stock.get(&line).ok_or_else(|| refuse("line", format!("there is no line {line} here")))?;
        let own = &order.lines[line as usize].sku;
        let picked = match pick.sku.as_ref().filter(|named| *named != own) {
            None => order.parts_of(line, pick.quantity.get()).collect(),
            Some(part) if parts.contains_key(part) => vec![PlannedLine::new(line, part.clone(), pick.quantity.get())],
            Some(_) => return Err(refuse("sku", format!("line {line} is {own}"))),
        };
        for PlannedLine { sku, quantity, .. } in picked {
            let units = units_at(&stock, line, &sku);
            let total: &mut u32 = wanted.entry((line, sku.clone())).or_default();
            *total = total.saturating_add(quantity);
            if *total > units {
                let is_of_a_kit = sku != *own && pick.sku.as_ref() != Some(&sku);
                let advice = if is_of_a_kit {
                    format!("; for what is left of the kit {own}, name its parts")
                } else {
                    String::new()
                };
                let why = format!("{total} of {sku} is more than the {units} {}{advice}", eligible.describe());
                return Err(refuse("quantity", why));
            }
        }
    }
    Ok(wanted)
}
