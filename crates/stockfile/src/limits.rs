//! The bounds on a file, which bound the time and memory that reading it takes.

/// The size of a file as it is sent.
pub const MAX_FILE_BYTES: usize = 256 << 20;
/// The data rows of a file. In a layout with a column for each location, each figure is a row.
pub const MAX_ROWS: u32 = 2_000_000;
/// The columns of a row: room for a shop's custom fields, or a column for each of its locations.
pub const MAX_COLUMNS: usize = 2_048;
/// One row of a text file: room for a long product description.
pub const MAX_ROW_BYTES: u64 = 1 << 20;
/// The rows that are searched for the header, blank ones aside.
pub const MAX_HEADER_ROWS: usize = 50;
/// An xlsx file once unpacked: room for a full sheet of the export's columns.
pub const MAX_UNPACKED_BYTES: u64 = 512 << 20;
/// An xlsx file's table of text once unpacked, which unlike a sheet is held in memory whole.
pub const MAX_SHARED_TEXT_BYTES: u64 = 96 << 20;
/// An xlsx file's table of styles once unpacked, which takes many times its size in memory.
pub const MAX_STYLE_BYTES: u64 = 8 << 20;
/// The visible sheets of an xlsx file, each of which is searched for a header.
pub const MAX_SHEETS: usize = 64;
/// The files in an xlsx archive, as many as a classic zip can list.
pub const MAX_PARTS: usize = 65_535;
/// The XML of one cell of an xlsx file. Excel allows a cell 32,767 characters.
pub const MAX_CELL_BYTES: u64 = 1 << 20;
/// The data rows of an order file, all of which are in memory while it is imported.
pub const MAX_ORDER_ROWS: u32 = 500_000;

/// The data rows of an order file that is only simulated. No file within [`MAX_FILE_BYTES`] is likely to have more.
pub const MAX_HISTORY_ROWS: u32 = 10_000_000;
