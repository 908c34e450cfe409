use stockroute_model::WarehouseId;

/// What the caller knows that the file does not say.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// Where the stock is, for a file with no location column.
    pub warehouse: Option<WarehouseId>,
    /// The ids and names of the warehouses that the caller may write to. No other exists, as far as a file can tell.
    pub warehouses: Vec<(WarehouseId, Option<String>)>,
    /// The label of a text file's encoding, such as `windows-1252`. UTF-8 if absent; a byte-order mark overrides it.
    pub encoding: Option<String>,
    pub duplicates: Duplicates,
    /// Settles figures such as `1.234`, which are otherwise errors.
    pub decimal: Option<Decimal>,
    /// The sheet to read, for a workbook that has stock on several.
    pub sheet: Option<String>,
}

/// Which columns the caller wants read, and how many rows. A column is named by its title.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Choices {
    pub sku_column: Option<String>,
    /// Its figure is taken as it stands, with nothing deducted.
    pub quantity_column: Option<String>,
    pub warehouse_column: Option<String>,
    /// Whether to read the column of this name, which the file must then have.
    pub safety_stock: bool,
    /// Likewise. It is in minor units.
    pub unit_cost: bool,
    /// Whether to read each of those two columns if the file has it.
    pub any_settings: bool,
    /// Whether the figures are taken to be net of orders. One below zero then means something: see
    /// [`Reading::below_zero`](crate::Reading::below_zero).
    pub is_net: bool,
    /// Lowers the limit that holds for any file.
    pub most_rows: Option<u32>,
}

/// What several rows for one cell mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Duplicates {
    /// A mistake, unless they agree.
    #[default]
    Refuse,
    /// Bins, to be added up.
    Sum,
}

/// The mark that starts a number's fraction. The other one groups thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.0`
    Point,
    /// `1.234,0`
    Comma,
}
