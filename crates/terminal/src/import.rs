//! `stockroute import`.

use std::path::PathBuf;

use bytes::Bytes;
use stockroute_model::WarehouseId;
use stockroute_stockfile::limits::MAX_FILE_BYTES;
use stockroute_wire::{
    CellSetting, CountedAt, Decimal, Duplicates, ImportAnswer, ImportChange, ImportOptions, Missing,
};

use crate::{
    arguments::{self, one_of},
    basis::BasisFlags,
    connection::Client,
    failure::{Exit, Failure},
    file_report::{show_columns, show_notes},
    output::{Output, Table, counted, or_blank},
    time,
};

/// As much as a screen or two can show; `--all` lifts it.
const MAX_CHANGES_SHOWN: usize = 100;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// The file, or - for standard input
    file: PathBuf,
    /// When its figures were true: `now`, `2h ago`, `09:30`, `2026-03-01 09:30` [default: its as_of column, or ask]
    #[arg(long, value_name = "TIME", value_parser = time::counted_at)]
    counted_at: Option<CountedAt>,
    /// Where the stock is, for a file with no warehouse column
    #[arg(long, short, value_name = "ID")]
    warehouse: Option<WarehouseId>,
    #[command(flatten)]
    basis: BasisFlags,
    /// The title of the column of SKUs
    #[arg(long, value_name = "TITLE")]
    sku_column: Option<String>,
    /// The title of the column of figures
    #[arg(long, value_name = "TITLE")]
    quantity_column: Option<String>,
    /// The title of the column of warehouses
    #[arg(long, value_name = "TITLE")]
    warehouse_column: Option<String>,
    /// Also take these settings of the cells from the columns of their names
    #[arg(long, value_name = "SETTING", value_delimiter = ',')]
    #[arg(value_parser = one_of::<CellSetting>(["safety_stock", "unit_cost"]))]
    also: Vec<CellSetting>,
    /// Change nothing, and show what would change
    #[arg(long)]
    dry_run: bool,
    /// Add up the rows for one SKU and warehouse, such as bins
    #[arg(long, value_name = "RULE", value_parser = one_of::<Duplicates>(["sum"]))]
    duplicates: Option<Duplicates>,
    /// The file is a full snapshot of its warehouses: empty the cells that it leaves out
    #[arg(long, value_name = "RULE", value_parser = one_of::<Missing>(["zero"]))]
    missing: Option<Missing>,
    /// Refuse to empty more than this share of a warehouse's stocked cells [default: 50]
    #[arg(long, value_name = "PERCENT", requires = "missing", value_parser = clap::value_parser!(u8).range(..=100))]
    max_missing_percent: Option<u8>,
    /// The code page of a file that is not UTF-8, such as windows-1252 or cp949
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The decimal mark, for numbers such as 1.234
    #[arg(long, value_name = "MARK", value_parser = one_of::<Decimal>(["point", "comma"]))]
    decimal: Option<Decimal>,
    /// The sheet of a workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// List every change and every row number, however many
    #[arg(long)]
    all: bool,
}

impl Flags {
    fn query(&self, counted_at: Option<CountedAt>) -> ImportOptions {
        let mut query = ImportOptions::default();
        (query.counted_at, query.warehouse, query.dry_run) = (counted_at, self.warehouse.clone(), self.dry_run);
        (query.basis, query.orders_through) = (self.basis.basis, self.basis.orders_through);
        query.sku_column = self.sku_column.clone();
        query.quantity_column = self.quantity_column.clone();
        query.warehouse_column = self.warehouse_column.clone();
        (query.also, query.duplicates) = (self.also.clone(), self.duplicates);
        (query.missing, query.max_missing_percent) = (self.missing, self.max_missing_percent);
        (query.encoding, query.decimal, query.sheet) = (self.encoding.clone(), self.decimal, self.sheet.clone());
        query
    }
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let bytes = Bytes::from(arguments::read(&flags.file, MAX_FILE_BYTES)?);
    let send = async |counted_at| client.upload("/v1/stock/imports", &flags.query(counted_at), &bytes).await;
    let question = format!("When was {} counted?", flags.file.display());
    let report: ImportAnswer = time::with_count_time(flags.counted_at, &question, output, send).await?;
    output.show(&report, || show(&report, flags.all, output))?;
    match report.errors.len() {
        0 => Ok(()),
        count => Err(Failure::new(Exit::Partial, format!("{} could not be used", counted(count, "row")))),
    }
}

fn show(report: &ImportAnswer, all: bool, output: Output) -> Result<(), Failure> {
    if let Some(changes) = report.changes.as_ref().filter(|changes| !changes.is_empty()) {
        show_changes(changes, if all { usize::MAX } else { MAX_CHANGES_SHOWN }, output)?;
    }
    show_columns(&report.used_columns, &report.ignored_columns, output)?;
    show_notes(&[("Skipped", &report.skipped), ("Warning", &report.warnings), ("Error", &report.errors)], all, output)?;
    let figures = [
        (report.unchanged as usize, "unchanged"),
        (report.merged as usize, "merged"),
        (report.skipped.len(), "skipped"),
        (report.errors.len(), "in error"),
    ];
    let rest = figures.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
    let (rows, rest) = (counted(report.rows as usize, "row"), rest.collect::<String>());
    let tense = if report.dry_run { "would be " } else { "" };
    output.line(format_args!("{rows} in the {} layout: {} {tense}applied{rest}.", report.layout, report.applied))?;
    if report.zeroed > 0 {
        output.line(format_args!("Not in the file: {} {tense}emptied.", counted(report.zeroed as usize, "cell")))?;
    }
    if let [first, ..] = &report.short[..] {
        let (cells, tense) = (counted(report.short.len(), "cell"), if report.dry_run { "would be" } else { "now" });
        output.line(format_args!("Orders: {cells} {tense} short, such as {} in {}.", first.sku, first.warehouse))?;
    }
    if report.configured > 0 {
        output.line(format_args!("Settings: {} {tense}changed.", counted(report.configured as usize, "cell")))?;
    }
    if report.dry_run { output.line("This was a dry run, and changed nothing.") } else { Ok(()) }
}

fn show_changes(changes: &[ImportChange], most: usize, output: Output) -> Result<(), Failure> {
    let mut ordered: Vec<_> = changes.iter().collect();
    // Cells that are emptied have no row and come first, where they cannot be overlooked.
    ordered.sort_by_key(|change| change.row);
    let mut table = Table::new(&[">Row", "Warehouse", "SKU", ">Before", ">After", ">Change"]);
    for ImportChange { row, warehouse, sku, before, after } in ordered.into_iter().take(most) {
        let by = format!("{:+}", i64::from(*after) - i64::from(before.unwrap_or(0)));
        table.row(&[
            &or_blank(*row),
            warehouse,
            sku,
            &before.map_or("new".into(), |units| units.to_string()),
            after,
            &by,
        ]);
    }
    output.table(table, "")?;
    if changes.len() > most {
        output.line(format_args!("and {} more, which --all lists", changes.len() - most))?;
    }
    output.line("")
}
