//! A reservation's lines, as it was ordered and as it is shipped.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use stockroute_model::{
    self as model, Component, SellerScope, Sku, WarehouseId,
    current::{Order, OrderLine, Reservation},
};
use utoipa::ToSchema;

use crate::Line;

/// One of the order's lines, with what it asks of a plan. A kit's figures count whole kits.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct OrderedLine {
    #[serde(flatten)]
    pub units: Line,
    /// The warehouse that it is pinned to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warehouse: Option<WarehouseId>,
    /// Left out unless it is `false`: the line comes from one warehouse.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub split: Option<bool>,
    /// The store at which it is collected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pickup: Option<WarehouseId>,
    /// Of a kit: the parts that it was ordered with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub components: Vec<Component>,
}

/// Units in a shipment, and what became of them. A kit has one for each of its parts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ShipmentLine {
    /// The index of the order's line.
    pub line: u32,
    pub sku: Sku,
    /// The line's own SKU, if that is a kit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kit: Option<Sku>,
    #[serde(default, skip_serializing_if = "SellerScope::is_platform")]
    #[schema(value_type = Option<String>)]
    pub seller: SellerScope,
    pub quantity: u32,
    pub shipped: u32,
    pub cancelled: u32,
    pub returned: u32,
}

impl OrderedLine {
    pub(super) fn all_of(stored: &Reservation) -> Vec<Self> {
        let mut lines = Vec::from_iter((0..).zip(&stored.order.lines).map(|(number, line)| Self::new(number, line)));
        add_progress(&mut lines, &stored.order, stored.lines());
        lines
    }

    /// The lines of which some warehouses send any units, each with just those units.
    pub(super) fn sent_from(stored: &Reservation, is_own: impl Fn(&WarehouseId) -> bool) -> Vec<Self> {
        let own = stored.shipments.iter().filter(|shipment| is_own(&shipment.warehouse)).flat_map(|one| &one.lines);
        let units = model::current::by_line(own.clone().map(|part| (part.line, &part.sku, part.quantity)));
        let shown = |(number, ordered): (u32, &OrderLine)| {
            let mut line = Self::new(number, ordered);
            line.units.quantity = ordered.units_having(|sku| model::current::units_at(&units, number, sku));
            line.units.seller = SellerScope::Platform;
            (line.warehouse, line.pickup) = (line.warehouse.filter(&is_own), line.pickup.filter(&is_own));
            line
        };
        let mut lines = Vec::from_iter((0..).zip(&stored.order.lines).map(shown));
        add_progress(&mut lines, &stored.order, own);
        lines.retain(|line| line.units.quantity > 0);
        lines
    }

    fn new(line: u32, ordered: &OrderLine) -> Self {
        let (sku, seller, quantity) = (ordered.sku.clone(), ordered.seller.clone(), ordered.quantity.get());
        Self {
            units: Line { line, sku, seller, quantity, shipped: 0, cancelled: 0, returned: 0 },
            warehouse: ordered.warehouse.clone(),
            split: (!ordered.split).then_some(false),
            pickup: ordered.pickup.clone(),
            components: ordered.components.clone(),
        }
    }
}

impl From<Line> for OrderedLine {
    fn from(units: Line) -> Self {
        Self { units, warehouse: None, split: None, pickup: None, components: Vec::new() }
    }
}

impl ShipmentLine {
    pub(super) fn of(order: &Order, stored: &model::ShipmentLine) -> Self {
        let model::ShipmentLine { line, quantity, shipped, cancelled, returned, .. } = *stored;
        let kit = order.lines.get(line as usize).filter(|ordered| ordered.is_kit()).map(|kit| kit.sku.clone());
        Self {
            line,
            sku: stored.sku.clone(),
            kit,
            seller: SellerScope::Platform,
            quantity,
            shipped,
            cancelled,
            returned,
        }
    }
}

/// A kit counts as cancelled or returned once all of it is, and as shipped once the rest of it has left.
fn add_progress<'a>(lines: &mut [OrderedLine], order: &Order, parts: impl Iterator<Item = &'a model::ShipmentLine>) {
    let mut of_kits = BTreeMap::<u32, BTreeMap<&Sku, Line>>::new();
    for part in parts {
        match lines.get_mut(part.line as usize) {
            Some(line) if line.components.is_empty() => line.units.add_progress(&part.into()),
            Some(_) => {
                let sum = of_kits.entry(part.line).or_default().entry(&part.sku);
                sum.and_modify(|sum| sum.add_progress(&part.into())).or_insert_with(|| part.into());
            }
            None => {}
        }
    }
    for (number, parts) in of_kits {
        let (kit, units) = (&order.lines[number as usize], &mut lines[number as usize].units);
        let whole = |of: fn(&Line) -> u32| kit.whole_units(|sku| parts.get(sku).map_or(0, of));
        (units.cancelled, units.returned) = (whole(|part| part.cancelled), whole(|part| part.returned));
        units.shipped = whole(|part| part.shipped + part.cancelled) - units.cancelled;
    }
}
