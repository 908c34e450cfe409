//! An order file reads the same however a spreadsheet saved it.

use jiff::tz::TimeZone;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use stockroute_stockfile::{
    FileError, Options,
    limits::MAX_ORDER_ROWS,
    orders::{self, Calendar, OpenOrder, OrderFile},
};

const CLEAN: &str = "reference,sku,quantity,country,lat,lon,placed_at,promised_by\n\
    1001,MUG,2,US,40.75,-73.99,2026-12-23 09:30,2026-12-28\n\
    1002,CAFÉ,1200,US,,,,\n\
    1001,7,1,,,,,\n";

fn try_read(bytes: impl AsRef<[u8]>) -> Result<OrderFile, FileError> {
    let calendar =
        Calendar { is_day_first: None, time_zone: TimeZone::UTC, now: "2027-01-01T00:00:00Z".parse().unwrap() };
    orders::read(bytes.as_ref(), &Options::default(), &calendar)
}

/// Without their rows' numbers.
fn orders_in(bytes: impl AsRef<[u8]>) -> Vec<OpenOrder> {
    let file = try_read(bytes).unwrap();
    assert_eq!(file.errors, []);
    file.orders.into_iter().map(|order| OpenOrder { rows: Vec::new(), ..order }).collect()
}

#[test]
fn every_saved_form_gives_the_same_orders() {
    let clean = orders_in(CLEAN);
    assert_eq!(clean.iter().map(|order| order.lines.len()).collect::<Vec<_>>(), [2, 1]);
    assert_eq!((clean[0].placed_at, clean[0].destination.lon), ("2026-12-23T09:30:00Z".parse().ok(), Some(-73.99)));
    let german = CLEAN
        .replace(',', ";")
        .replace('.', ",")
        .replace("2026-12-23", "23.12.2026")
        .replace("2026-12-28", "28.12.2026");
    let american = CLEAN.replace("2026-12-23 09:30", "12/23/2026 9:30 AM").replace("1200", "\"1,200\"");
    let titled =
        format!("\u{feff}Open orders\r\n\r\n{}", CLEAN.replace("placed_at", " Placed At ").replace('\n', "\r\n"));
    for saved in
        [german, american, titled, CLEAN.replace(',', "\t"), CLEAN.replace("US", "us").replace(",2,", ",2.00,")]
    {
        assert_eq!(orders_in(&saved), clean, "{saved}");
    }
    let wide: Vec<_> = "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(orders_in(wide), clean);

    let mut workbook = Workbook::new();
    let (sheet, as_date) = (workbook.add_worksheet(), Format::new().set_num_format("dd/mm/yy"));
    for (row, line) in (0..).zip(CLEAN.lines()) {
        for (column, text) in (0..).zip(line.split(',')) {
            match (text.parse::<f64>(), text.starts_with("2026-")) {
                (Ok(number), _) => sheet.write(row, column, number),
                (_, true) => {
                    sheet.write_with_format(row, column, ExcelDateTime::parse_from_str(text).unwrap(), &as_date)
                }
                _ => sheet.write(row, column, text),
            }
            .unwrap();
        }
    }
    assert_eq!(orders_in(workbook.save_to_buffer().unwrap()), clean);
}

#[test]
fn a_row_that_may_have_lost_something_spoils_the_order_that_it_may_be_of() {
    for (row, left, words) in [
        ("1.23457E+12,MUG,1,US,,,,", 2, "changed by a spreadsheet"),
        (",MUG,1,,,,,", 1, "a line of the order above"),
        (",,1203,,,,,", 2, "reference: is blank"),
        ("1002,MUG,1,200,US,,,,2026-12-28", 1, "more fields than the header"),
        ("1002,MUG,0,US,,,,", 1, "from 1 to"),
        ("1003,MUG,1,,,,,", 2, "country: is blank"),
        ("1003,MUG,1,US,,,2031-01-01,", 2, "in the future"),
    ] {
        let file = try_read(format!("{CLEAN}{row}")).unwrap();
        assert_eq!((file.orders.len(), file.errors.len(), file.errors[0].row), (left, 1, 5), "{row}");
        assert!(file.errors[0].reason.contains(words), "{}", file.errors[0].reason);
    }
}

#[test]
fn the_limits_of_a_file_and_of_an_order_are_named() {
    let file = |rows: usize| format!("reference,sku,quantity,country\n{}", "1,A,1,US\n".repeat(rows));
    assert_eq!(orders_in(file(2_000))[0].lines.len(), 2_000);
    assert!(try_read(file(2_001)).unwrap().errors[0].reason.contains("2,000 lines"));
    assert!(matches!(try_read(file(MAX_ORDER_ROWS as usize + 1)), Err(FileError::TooLarge(_))));
}

#[test]
fn a_row_whose_reference_has_slipped_holds_back_the_order_that_it_names() {
    let file = try_read("name,reference,sku,quantity,country,note\nAl,R1,A,1,US,\nSmith, Al,R1,B,1,US,\nBo,R2,A,1,US,")
        .unwrap();
    assert_eq!((file.orders.len(), file.orders[0].reference.as_str()), (1, "R2"));
    assert_eq!(file.errors.iter().map(|note| note.row).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_shipping_address_wins_over_a_plain_one() {
    let orders =
        orders_in("reference,sku,quantity,Country,Zip,Shipping Country,Shipping Postal Code\n1,A,1,CA,K1A,US,94103");
    assert_eq!(
        (orders[0].destination.country.as_str(), orders[0].destination.postal_code.as_deref()),
        ("US", Some("94103"))
    );
}
