//! Cells as a table.

use stockroute_model::Effect;
use stockroute_wire::{Cell, CellLevels};

use crate::output::{Table, joined};

pub(crate) fn table(cells: &[Cell]) -> Table {
    let mut table =
        Table::new(&["Warehouse", "SKU", ">On hand", ">Held", ">Committed", ">Safety", ">Available", ">Unit cost", ""]);
    for cell in cells {
        let CellLevels { on_hand, held, committed, safety_stock, available, unit_cost, short, .. } = &cell.levels;
        let effect = match cell.result {
            Some(Effect::Unchanged) => Some("unchanged".into()),
            Some(Effect::Skipped) => Some("skipped: a later count stands".into()),
            Some(Effect::Applied) | None => None,
        };
        let remarks = joined(effect.into_iter().chain((*short > 0).then(|| format!("{short} short"))));
        table.row(&[
            &cell.warehouse,
            &cell.sku,
            on_hand,
            held,
            committed,
            safety_stock,
            available,
            unit_cost,
            &remarks,
        ]);
    }
    table
}
