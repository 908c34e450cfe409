//! Cells as a table.

use stockroute_model::Effect;
use stockroute_wire::{
    CellLevels,
    current::{Cell, CellSupply, Cells},
};

use crate::{
    failure::Failure,
    output::{Output, Table, joined, words},
};

pub(crate) fn show(cells: &Cells, output: Output) -> Result<(), Failure> {
    output.show(cells, || {
        output.table(table(&cells.items), "")?;
        let mut short = cells.items.iter().filter(|cell| !cell.reservations.is_empty());
        short.try_for_each(|cell| output.line(format_args!("{} is short for {}", cell.sku, joined(&cell.reservations))))
    })
}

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
        let remarks = joined(
            effect.into_iter().chain((*short > 0).then(|| format!("{short} short"))).chain(besides(&cell.supply)),
        );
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

/// What a cell has besides its shelf, such as `2 damaged`.
fn besides(supply: &CellSupply) -> impl Iterator<Item = String> {
    let CellSupply { incoming, waiting, unsellable, backorder_limit, backorder_days, protected } = supply;
    let states = unsellable.iter().map(|(state, units)| (u64::from(*units), words(state)));
    let all =
        [(*incoming, "incoming".into()), (*waiting, "waited for".into()), (u64::from(*protected), "protected".into())]
            .into_iter()
            .chain(states);
    let backorders =
        (*backorder_limit > 0).then(|| format!("backorders up to {backorder_limit}, in {backorder_days} days"));
    all.filter(|(units, _)| *units > 0).map(|(units, what)| format!("{units} {what}")).chain(backorders)
}
