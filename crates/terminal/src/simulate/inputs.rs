//! Reading the files of stock, inbounds and orders. A row in error is told of and left out, as in an import.

use std::{
    collections::{BTreeMap, HashMap},
    path::Path,
};

use jiff::Timestamp;
use stockroute_model::{Sku, WarehouseId};
use stockroute_simulation::{History, Inbound, Inputs, OpeningStock, OrderTerms, Scenario};
use stockroute_stockfile::{
    self as stockfile, Choices, FileError, Note, Options,
    limits::MAX_FILE_BYTES,
    orders::{Calendar, OrderBook},
};
use stockroute_wire::{RowNote, current::DateOrder};

use super::Flags;
use crate::{
    arguments,
    failure::Failure,
    file_report::remarks,
    output::{note, progress},
};

/// Orders may be a forecast, so any time before this is believed.
const YEAR_3000: Timestamp = Timestamp::constant(32_503_680_000, 0);
/// An export's columns for the units that earlier orders have.
const PROMISED: [&str; 2] = ["held", "committed"];

struct Reader<'a> {
    flags: &'a Flags,
    options: Options,
    rows_in_error: usize,
}

/// With the number of rows in error. A file may name the warehouses of any scenario.
pub(super) fn read(flags: &Flags, scenarios: &[Scenario]) -> Result<(Inputs, usize), Failure> {
    let depots = scenarios.iter().flat_map(|scenario| scenario.network.warehouses());
    let names: BTreeMap<_, _> =
        depots.map(|depot| (depot.id.clone(), depot.warehouse.name.as_ref().map(ToString::to_string))).collect();
    if let Some(unknown) = flags.warehouse.as_ref().filter(|id| !names.contains_key(*id)) {
        return Err(Failure::invalid(format!("--warehouse: the network has no warehouse {unknown}")));
    }
    let options =
        Options { warehouse: flags.warehouse.clone(), warehouses: names.into_iter().collect(), ..flags.file_options() };
    let mut reader = Reader { flags, options, rows_in_error: 0 };
    let (mut stock, mut inbounds) = (BTreeMap::new(), BTreeMap::new());
    for path in &flags.stock {
        stock.extend(reader.stock(path)?);
    }
    for path in &flags.inbounds {
        let file =
            reader.parse(path, |bytes, options| stockfile::inbounds::read(bytes, options, flags.is_day_first()))?;
        reader.tell(path, &file.errors);
        inbounds.extend(file.inbounds);
    }
    let books = flags.orders.iter().map(|path| reader.orders(path)).collect::<Result<_, _>>()?;

    let inbounds = inbounds.into_iter().map(|((warehouse, id), expected)| Inbound {
        warehouse,
        id,
        expected_on: expected.expected_on,
        quantities: expected.quantities,
    });
    let Flags { allow_partial, max_shipments, wait_days, .. } = *flags;
    let terms = OrderTerms { time_zone: flags.time_zone.clone(), allow_partial, max_shipments, wait_days };
    Ok((
        Inputs { stock, inbounds: inbounds.collect(), orders: History::new(books, Timestamp::now()), terms },
        reader.rows_in_error,
    ))
}

impl Flags {
    fn is_day_first(&self) -> Option<bool> {
        self.dates.map(|order| order == DateOrder::DayFirst)
    }
}

impl Reader<'_> {
    fn stock(&mut self, path: &Path) -> Result<BTreeMap<(WarehouseId, Sku), OpeningStock>, Failure> {
        let (reading, promised) = self.parse(path, |bytes, options| {
            let (mut choices, mut promised) = (Choices::default(), HashMap::<u32, u32>::new());
            choices.any_settings = true;
            let reading = stockfile::examine(bytes, options, &choices)?;
            for column in
                reading.ignored_columns.iter().filter(|title| reading.is_export && PROMISED.contains(&title.as_str()))
            {
                choices.quantity_column = Some(column.clone());
                for count in stockfile::examine(bytes, options, &choices)?.file.counts {
                    *promised.entry(count.row).or_default() += count.on_hand.get();
                }
            }
            Ok((reading, promised))
        })?;
        self.tell(path, &reading.file.errors);
        let settings: HashMap<_, _> = reading.settings.iter().map(|setting| (setting.row, setting)).collect();
        let cell = |count: stockfile::Count| {
            let setting = settings.get(&count.row);
            let opening = OpeningStock {
                on_hand: count.on_hand.get(),
                promised: promised.get(&count.row).copied().unwrap_or(0),
                safety_stock: setting.and_then(|one| one.safety_stock).map_or(0, |units| units.get()),
                unit_cost: setting.and_then(|one| one.unit_cost).map_or(0, |cost| cost.get()),
            };
            ((count.warehouse, count.sku), opening)
        };
        Ok(reading.file.counts.into_iter().map(cell).collect())
    }

    fn orders(&mut self, path: &Path) -> Result<OrderBook, Failure> {
        let calendar = Calendar {
            is_day_first: self.flags.is_day_first(),
            time_zone: self.flags.time_zone.clone(),
            now: YEAR_3000,
        };
        let file = self.parse(path, |bytes, options| {
            stockfile::orders::read_history(bytes, options, &calendar, self.flags.as_shipped)
        })?;
        self.tell(path, &file.errors);
        if self.flags.as_shipped && file.used_columns.iter().all(|column| column.read_as != "warehouse") {
            return Err(Failure::invalid("--as-shipped needs a column `warehouse`").about(path.display()));
        }
        Ok(file.orders)
    }

    fn parse<T>(&self, path: &Path, parse: impl FnOnce(&[u8], &Options) -> Result<T, FileError>) -> Result<T, Failure> {
        let _spinner = progress("{spinner} Reading, {elapsed}");
        parse(&arguments::read(path, MAX_FILE_BYTES)?, &self.options)
            .map_err(|why| Failure::invalid(why).about(path.display()))
    }

    fn tell(&mut self, path: &Path, errors: &[Note]) {
        self.rows_in_error += errors.len();
        let errors: Vec<_> =
            errors.iter().map(|Note { row, reason }| RowNote { row: *row, reason: reason.clone() }).collect();
        remarks(&errors, false).for_each(|remark| note(format_args!("Error in {}, {remark}", path.display())));
    }
}
