use rust_xlsxwriter::Workbook;

use crate::{assert_notes, counts, mentioned, options, read, read_with};

const SHOPIFY_CURRENT: &str = include_str!("../samples/shopify-current.csv");
const SHOPIFY_2023: &str = include_str!("../samples/shopify-2023.csv");
const SHOPIFY_WIDE: &str = include_str!("../samples/shopify-wide.csv");
const MAGENTO: &str = include_str!("../samples/magento.csv");
const AMAZON: &str = include_str!("../samples/amazon.txt");
const WOOCOMMERCE: &str = include_str!("../samples/woocommerce.csv");
const ALL: [&str; 6] = [SHOPIFY_CURRENT, SHOPIFY_2023, SHOPIFY_WIDE, MAGENTO, AMAZON, WOOCOMMERCE];

#[test]
fn shopify_counts_are_the_new_or_current_figure_less_committed_and_unavailable() {
    let file = read(SHOPIFY_CURRENT);
    assert_eq!(counts(&file), ["east 007 8", "east MUG-1 7", "west VASE-2 0"]);
    assert_notes(&file.skipped, &[(3, "not stocked"), (5, "SKU is blank")]);
    assert_notes(&file.warnings, &[(6, "negative")]);
    assert_eq!(mentioned(&file), ["west MUG-1"]);
    assert_eq!(counts(&read(SHOPIFY_2023)), ["east MUG-1 8", "west 007 5"]);
}

#[test]
fn shopify_deductions_that_are_missing_or_too_large_are_reported() {
    let file = read("Handle,SKU,On hand,Committed,Unavailable\na,A,1,2,0\nb,B,5,,0\n");
    assert_eq!(counts(&file), ["east A 0"]);
    assert_notes(&file.warnings, &[(2, "more is committed")]);
    assert_notes(&file.errors, &[(3, "Committed or Unavailable is blank")]);
    assert_notes(&read("Handle,SKU,On hand\na,A,1\n").warnings, &[(1, "may include sold units")]);
}

#[test]
fn wide_shopify_has_a_figure_for_each_location() {
    let file = read(SHOPIFY_WIDE);
    assert_eq!(counts(&file), ["east 007 0", "east MUG-1 8", "west 007 5"]);
    assert_notes(&file.skipped, &[(2, "not stocked")]);

    let file = read(SHOPIFY_WIDE.replace("West Depot", "Warehouse"));
    assert_eq!(counts(&file), ["east 007 0", "east MUG-1 8"]);
    assert_notes(&file.errors, &[(3, "no such warehouse: `Warehouse`")]);
}

#[test]
fn magento_status_0_is_not_for_sale() {
    let file = read(MAGENTO);
    assert_eq!(counts(&file), ["east MUG-1 3", "west MUG-1 0"]);
    assert_notes(&file.errors, &[(4, "not a whole number: `5.5000`"), (5, "no such warehouse: `north`")]);
    assert_notes(&read("source_code,sku,status,quantity\neast,A,2,1").errors, &[(2, "neither 1 nor 0")]);
}

#[test]
fn a_status_of_0_outside_magento_is_counted_with_a_warning() {
    let file = read("sku,status,quantity\nA,0,12\nB,active,3");
    assert_eq!(counts(&file), ["east A 12", "east B 3"]);
    assert_notes(&file.warnings, &[(2, "the status is 0")]);
}

#[test]
fn notes_beside_the_columns_of_locations_are_no_error() {
    let file = read("Handle,SKU,East Depot,Remarks\na,A,1,checked\nb,B,2,");
    assert_eq!((counts(&file), file.unplaced), (vec!["east A 1".into(), "east B 2".into()], 0));
    assert_notes(&file.skipped, &[(2, "names no warehouse"), (3, "names no warehouse")]);
}

#[test]
fn amazon_rows_count_only_the_sellers_own_stock() {
    let file = read(AMAZON);
    assert_eq!(counts(&file), ["east MUG-1 14"]);
    assert_notes(&file.skipped, &[(3, "quantity is blank")]);
    assert_notes(&read("sku\tquantity\tfulfillment-channel\nA\t3\tAMAZON_EU").skipped, &[(2, "held by Amazon")]);
}

#[test]
fn woocommerce_rows_without_their_own_stock_are_skipped() {
    let file = read(WOOCOMMERCE);
    assert_eq!(counts(&file), ["east MUG-1 6", "east VASE-2 0"]);
    assert_notes(&file.skipped, &[(3, "parent"), (4, "quantity is blank")]);
}

#[test]
fn each_sample_is_known_by_its_layout() {
    let layouts = ALL.map(|sample| read(sample).layout.name());
    assert_eq!(layouts, ["shopify", "shopify", "shopify-wide", "magento", "amazon", "woocommerce"]);
}

#[test]
fn every_way_of_saving_a_sample_gives_the_same_result() {
    for sample in ALL {
        let clean = read(sample);
        let table = table(sample);
        let written = |separator: &str, end: &str, field: fn(&str) -> String| -> String {
            table.iter().map(|row| row.iter().map(|f| field(f)).collect::<Vec<_>>().join(separator) + end).collect()
        };
        let quoted = |field: &str| format!("\"{field}\"");
        let unicode_text = format!("\u{FEFF}{}", written("\t", "\r\n", str::to_owned));
        let mut workbook = Workbook::new();
        workbook.add_worksheet().write_row_matrix(0, 0, &table).unwrap();
        let saved: [Vec<u8>; 7] = [
            written(";", "\r\n", str::to_owned).into(),
            written("|", "\r", str::to_owned).into(),
            written(",", "\n", quoted).into(),
            written(",", ",\n", quoted).into(),
            written("; ", "\n", quoted).into(),
            unicode_text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            workbook.save_to_buffer().unwrap(),
        ];
        for (way, bytes) in saved.iter().enumerate() {
            assert_eq!(read(bytes), clean, "way {way} of {sample}");
        }
    }
}

#[test]
fn a_sample_cut_short_or_with_a_stray_byte_is_refused_or_accounted_for() {
    let mut readable = 0;
    for sample in ALL.map(str::as_bytes) {
        for at in (0..sample.len()).step_by(5) {
            let stray = [b'"', b'\r', b',', 0, 0xFF, b'\n'][at % 6];
            for bytes in [sample[..at].to_vec(), [&sample[..at], &[stray], &sample[at..]].concat()] {
                if stockroute_stockfile::read(&bytes, &options()).is_ok() {
                    read_with(&bytes, &options());
                    readable += 1;
                }
            }
        }
    }
    assert!(readable > 200, "{readable}");
}

fn table(sample: &str) -> Vec<Vec<String>> {
    let separator = if sample.contains('\t') { b'\t' } else { b',' };
    let reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(sample.as_bytes());
    reader.into_deserialize().map(Result::unwrap).collect()
}
