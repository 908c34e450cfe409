//! Reading a table as stock: its columns, then each row, then what shows only in the whole.

use stockroute_model::WarehouseId;

use crate::{
    Choices, FileError, Options, Reading,
    columns::{Finder, Place},
    entry::Reader,
    figure::Notation,
    header::{Column, Header},
    limits::MAX_ROWS,
    location::Directory,
    reason::{Cause, excerpt, quote},
    row::{Row, Rows, Value},
    search::{Fit, Purpose, Search},
    strays::Strays,
    tally::Tally,
    totals::Sums,
    wide,
};

/// UTF-8's byte-order mark, read as Latin-1.
const MISREAD_MARK: &str = "ï»¿";

struct Stock<'a> {
    options: &'a Options,
    finder: Finder<'a>,
}

pub(crate) fn read(bytes: &[u8], options: &Options, choices: &Choices) -> Result<Reading, FileError> {
    let (directory, has_warehouse) = (Directory::new(&options.warehouses), options.warehouse.is_some());
    let stock = Stock { options, finder: Finder { choices, directory, has_warehouse } };
    let mut search = Search::new(&stock);
    search.read(bytes, options)?.ok_or_else(|| stock.finder.failure(search.nearest.as_ref()))
}

impl Purpose for Stock<'_> {
    type Output = Reading;

    fn subject(&self) -> &str {
        "stock"
    }

    fn fit(&self, header: &Header) -> Fit {
        self.finder.fit(header)
    }

    fn read(&self, rows: &mut impl Rows, header: &Header, comma_separated: bool) -> Result<Reading, FileError> {
        let (Finder { choices, directory, .. }, columns) = (&self.finder, self.finder.columns(header)?);
        if let Some(first) = header.columns.first().filter(|column| column.title.starts_with(MISREAD_MARK)) {
            return Err(FileError::Unreadable(format!(
                "the header begins with {}, so a spreadsheet opened this UTF-8 file in another encoding; open the \
                 original again as UTF-8",
                quote(&first.title)
            )));
        }
        let most_rows = choices.most_rows.unwrap_or(MAX_ROWS).min(MAX_ROWS);
        let given = columns.lacks_warehouse().then(|| self.given_warehouse()).transpose()?;
        let reader = Reader::new(
            &columns,
            header,
            directory,
            given,
            Notation { decimal: self.options.decimal, comma_separated },
        );
        let (used_columns, ignored) = columns.account_for(header);

        let mut tally = Tally::new(columns.system.layout(), self.options.duplicates, choices.is_net);
        if columns.figures.iter().any(|(_, formula)| formula.lacks_deductions) {
            tally.warn(header.row, Cause::NoDeductions.into());
        }
        if choices.is_net && columns.is_of_shelf(header) {
            tally.warn(header.row, Cause::NotNet.into());
        }
        if given.is_some() && choices.quantity_column.is_none() {
            self.warn_of_unread_figures(header, &ignored, &mut tally);
        }
        let mut sums: Vec<_> = columns.figures.iter().map(|_| Sums::default()).collect();
        let (mut strays, mut settings, mut row) = (Strays::among(&ignored), Vec::new(), Row::default());
        while rows.advance(&mut row)? {
            for ((place, formula), sums) in columns.figures.iter().zip(&mut sums) {
                let errors = tally.errors();
                reader.enter(&row, place, formula, sums, &mut tally);
                if tally.errors() > errors
                    && let Ok(sku) = reader.sku(&row, place)
                {
                    tally.name_error(row.number, &sku);
                }
            }
            settings.extend(reader.setting(&row).ok().flatten());
            if let Some(column) = given.and_then(|given| strays.in_row(&row, given, directory)) {
                tally.warn(row.number, Cause::StrayLocation.of(&Value::Text(column.title.as_str().into())));
            }
            if tally.rows() > most_rows {
                return Err(FileError::too_long(most_rows));
            }
        }
        warn_of_totals(&sums, &mut tally);
        let below_zero = tally.take_negatives();
        let (file, error_skus) = tally.settle();
        Ok(Reading {
            below_zero,
            file,
            error_skus,
            is_export: header.is_export(),
            layout: columns.system.name(),
            is_net: columns.is_net(header),
            used_columns,
            ignored_columns: ignored.iter().map(|column| excerpt(&column.title)).collect(),
            settings,
        })
    }
}

impl Stock<'_> {
    fn given_warehouse(&self) -> Result<&WarehouseId, FileError> {
        match &self.options.warehouse {
            Some(given) if self.options.warehouses.iter().any(|(id, _)| id == given) => Ok(given),
            Some(given) => Err(FileError::Unreadable(format!(
                "there is no such warehouse: {}; give the id of one of yours in the `warehouse` option",
                quote(given.as_str())
            ))),
            None => Err(FileError::Unreadable(
                "the file has no warehouse column; add one, or say where the stock is in the `warehouse` option, or give \
                 that column's title as `warehouse_column`"
                    .into(),
            )),
        }
    }

    fn warn_of_unread_figures(&self, header: &Header, ignored: &[&Column], tally: &mut Tally) {
        let is_ignored = |index: usize| ignored.iter().any(|column| column.index == index);
        let figures = wide::warehouses(header, &self.finder.directory);
        if let Some((Place::Title(name, _), _)) = figures.iter().find(|(_, formula)| is_ignored(formula.quantity)) {
            tally.warn(header.row, Cause::StrayFigures.of(name));
        }
    }
}

fn warn_of_totals(sums: &[Sums], tally: &mut Tally) {
    let counts = tally.counts();
    let suspects = sums.iter().filter_map(|sums| sums.suspect(|place| &counts[place].sku));
    let suspects: std::collections::BTreeMap<_, _> =
        suspects.map(|place| (counts[place].row, Value::Text(counts[place].sku.as_str().into()))).collect();
    suspects.iter().for_each(|(row, label)| tally.warn(*row, Cause::LikeTotal.of(label)));
}
