//! Files of other systems that are easy to misread.

use stockroute_stockfile::{Choices, FileError, Likeness, Options, Reading, examine};

use crate::{assert_notes, counts, mentioned};

macro_rules! sample {
    ($name:literal) => {
        include_str!(concat!("../samples/misread/", $name))
    };
}

/// Each with its layout and its counts.
const READABLE: [(&str, &str, &[&str]); 12] = [
    (sample!("ebay-listings.csv"), "ebay", &["fern LANT-TIN 4", "fern PEG-OAK 17"]),
    (sample!("shopify-untracked.csv"), "shopify-products", &["fern PEG-OAK 6"]),
    (sample!("unknown-location-column.csv"), "plain", &["fern HOOK-ZINC 11", "fern PEG-OAK 3"]),
    (sample!("formula-guarded-sku.csv"), "plain", &["fern 00417 5", "fern 00418 8"]),
    (sample!("totals-row.csv"), "plain", &["fern HOOK-ZINC 4", "fern PEG-OAK 3"]),
    (sample!("woocommerce-german.csv"), "woocommerce", &["fern PEG-OAK 14"]),
    (sample!("odoo.csv"), "odoo", &["fern PEG-OAK 14"]),
    (sample!("square.csv"), "square", &["fern PEG-OAK 6", "moss PEG-OAK 2"]),
    (sample!("column-per-warehouse.csv"), "wide", &["fern PEG-OAK 6", "moss HOOK-ZINC 9", "moss PEG-OAK 2"]),
    (sample!("shopify-apostrophe.csv"), "shopify-products", &["fern 5210 6"]),
    (sample!("amazon-fba.txt"), "amazon", &[]),
    (sample!("unused-columns.csv"), "plain", &["fern HOOK-ZINC 3", "fern PEG-OAK 9"]),
];

fn options() -> Options {
    let warehouses = [("fern", "Fern Yard"), ("moss", "Moss Shed")];
    Options {
        warehouse: Some("fern".parse().unwrap()),
        warehouses: warehouses.map(|(id, name)| (id.parse().unwrap(), Some(name.into()))).into(),
        ..Options::default()
    }
}

fn read(text: &str) -> Reading {
    read_choosing(text, |_| {}).unwrap()
}

fn read_choosing(text: &str, choose: impl FnOnce(&mut Choices)) -> Result<Reading, FileError> {
    let mut choices = Choices::default();
    choose(&mut choices);
    examine(text.as_bytes(), &options(), &choices)
}

#[test]
fn each_reads_the_same_with_other_separators_case_line_ends_and_title_rows() {
    for (sample, layout, expected) in READABLE {
        let own = *b"\t;,".iter().find(|separator| sample.as_bytes().contains(separator)).unwrap();
        let reader = csv::ReaderBuilder::new().delimiter(own).has_headers(false).from_reader(sample.as_bytes());
        let table: Vec<Vec<String>> = reader.into_deserialize().map(Result::unwrap).collect();
        let mut saved = vec![sample.to_owned()];
        for (separator, end, case, titles) in [
            (";", "\r\n", str::to_uppercase as fn(&str) -> String, ""),
            ("\t", "\n", str::to_lowercase, "Stock by SKU\n\nMarch 2027\n"),
            ("|", "\r", str::to_owned, "Exported by the shop\r"),
            (",", "\r\n", str::to_uppercase, "Inventory,,,\r\n,,,\r\n"),
        ] {
            let line = |row: &[String]| row.join(separator) + end;
            saved.push(
                titles.to_owned()
                    + &case(&line(&table[0]))
                    + &table[1..].iter().map(|row| line(row)).collect::<String>(),
            );
        }
        for text in saved {
            let reading = read(&text);
            assert_eq!((reading.layout, reading.file.errors.len()), (layout, 0), "{text}");
            assert_eq!(counts(&reading.file), expected, "{text}");
        }
    }
}

#[test]
fn a_title_that_says_sku_wins_over_an_item_number_unless_it_may_be_anothers() {
    assert_eq!(counts(&read("Item code,Supplier SKU,Qty\nA,X-9,4").file), ["fern A 4"]);
    assert_eq!(counts(&read("Item number,Merchant SKU,Qty\n300011,A,4").file), ["fern A 4"]);
    assert_eq!(counts(&read("Item number,Parent SKU,Qty\n300011,A,4").file), ["fern 300011 4"]);
}

#[test]
fn ebays_listings_are_never_taken_for_skus() {
    let text =
        "Item number,Variation details,Custom label (SKU),Available quantity\n1,Size=S;M,TEE,5\n1,Size=S,TEE-S,2";
    let file = read(text).file;
    assert_eq!(counts(&file), ["fern TEE-S 2"]);
    assert_notes(&file.skipped, &[(2, "variations")]);
    let refusal = read_choosing("Item number,Format,Start price,Available quantity\n1,Auction,2,5", |_| {});
    assert!(refusal.unwrap_err().to_string().contains("Custom label (SKU)"));
}

#[test]
fn a_product_that_the_shop_does_not_track_keeps_its_stock() {
    let file = read(sample!("shopify-untracked.csv")).file;
    assert_notes(&file.skipped, &[(2, "does not track")]);
    assert_eq!(mentioned(&file), ["fern LANT-TIN"]);
    for text in [
        "URL handle,SKU,Inventory tracker,Inventory quantity\na,A,,0\nb,B,shopify,6",
        "SKU,Track Inventory,Stock\nA,none,0\nB,by product,6",
        "sku,manage_stock,qty\nA,0,0\nB,1,6",
        "sku,manage_stock,use_config_manage_stock,qty\nA,0,0,0\nB,0,1,6",
        "SKU,Tracked?,Stock\nA,No,0\nB,Yes,6",
    ] {
        assert_eq!(counts(&read(text).file), ["fern B 6"], "{text}");
    }
}

#[test]
fn stock_that_amazon_holds_is_skipped() {
    assert_notes(&read(sample!("amazon-fba.txt")).file.skipped, &[(2, "held by Amazon"), (3, "held by Amazon")]);
    assert_notes(&read("sku,fnsku,asin,available\nA,X1,B1,9").file.skipped, &[(2, "held by Amazon")]);
    let named = read_choosing("sku,fulfillment-channel,left\nA,AMAZON_NA,9", |choices| {
        choices.quantity_column = Some("left".into());
    });
    assert_notes(&named.unwrap().file.skipped, &[(2, "held by Amazon")]);
}

#[test]
fn a_column_that_names_other_warehouses_is_warned_of_until_it_is_named() {
    let text = sample!("unknown-location-column.csv");
    assert_notes(&read(text).file.warnings, &[(3, "`inventory_location`")]);
    let named = read_choosing(text, |choices| choices.warehouse_column = Some("Inventory location".into())).unwrap();
    assert_eq!(
        (counts(&named.file), named.file.warnings),
        (vec!["fern PEG-OAK 3".into(), "moss HOOK-ZINC 11".into()], vec![])
    );

    let late =
        format!("Lager,sku,qty\n{}moss,B,1", (0..500).map(|number| format!("fern,A{number},1\n")).collect::<String>());
    assert_notes(&read(&late).file.warnings, &[(502, "`Lager`")]);
}

#[test]
fn a_total_beside_the_columns_of_warehouses_is_not_taken_for_one_in_silence() {
    let text = "SKU,Qty (Fern Yard),Moss Shed stock,Quantity\nA,1,2,3";
    assert_notes(&read(text).file.warnings, &[(1, "`Fern Yard`")]);
    let reading = examine(text.as_bytes(), &Options { warehouse: None, ..options() }, &Choices::default()).unwrap();
    assert_eq!(
        (counts(&reading.file), reading.ignored_columns),
        (vec!["fern A 1".into(), "moss A 2".into()], vec!["Quantity".into()])
    );
}

#[test]
fn squares_new_quantity_wins_and_a_location_that_is_off_is_skipped() {
    let file = read(&sample!("square.csv").replace("Y,6,,Y,2,", "Y,6,8,N,0,")).file;
    assert_eq!(counts(&file), ["fern PEG-OAK 8"]);
    assert_notes(&file.skipped, &[(2, "not stocked")]);
}

#[test]
fn totals_are_skipped_in_a_known_language_and_warned_of_in_any() {
    for label in ["Total general", "Gesamtsumme", "ИТОГО:", "合計", "Total (2 items)", "--TOTAL--"] {
        assert_notes(&read(&format!("sku,qty\nA-1,3\nB-1,4\n{label},7")).file.skipped, &[(4, "totals")]);
    }
    assert_notes(&read("sku,qty\nA-1,9\nB-1,-2\nGesamt,7").file.skipped, &[(4, "totals")]);
    assert_notes(&read("sku,qty\nA-1,3\nB-1,x\nGesamt,7").file.skipped, &[(4, "totals")]);
    let grouped = read("sku,qty\nA-1,3\nB-1,4\nSumme Pegs,7\nC-1,5\nSumme Hooks,5\nGesamt,12").file;
    assert_eq!(counts(&grouped), ["fern A-1 3", "fern B-1 4", "fern C-1 5"]);
    assert_notes(&read("warehouse,sku,qty\nfern,A-1,3\n,Gesamt,3").file.skipped, &[(3, "totals")]);

    for (text, row) in [
        ("A-1,3\nB-1,4\nSamtals,7", 4),
        ("A-1,3\nB-1,4\n2 Artikel,7", 4),
        ("Alls,7\nA-1,3\nB-1,4", 2),
        ("A-1,3\nB-1,4\nGesamt,9", 4),
    ] {
        assert_notes(&read(&format!("sku,qty\n{text}")).file.warnings, &[(row, "may be a row of totals")]);
    }
    let product = read("sku,qty\nA-1,3\nB-1,4\nTOTAL-CARE-1,7").file;
    assert_eq!((product.counts.len(), product.warnings.len()), (3, 0));
}

#[test]
fn an_apostrophe_guards_a_number_in_any_file_but_our_export() {
    assert_eq!(counts(&read("sku,qty\n'5210,1\n'90s,2").file), ["fern '90s 2", "fern 5210 1"]);
    assert_eq!(counts(&read("Handle,SKU,Available\na,'5210-B,1").file), ["fern 5210-B 1"]);
    assert_eq!(counts(&read("sku,on_hand,held,as_of\n'5210,1,0,2027-01-01T00:00:00Z").file), ["fern '5210 1"]);
}

#[test]
fn a_product_export_with_no_counts_is_told_which_export_has_them() {
    let refusal = read_choosing(sample!("shopify-products-no-quantity.csv"), |_| {}).unwrap_err().to_string();
    assert!(refusal.contains("product export") && refusal.contains("inventory export"), "{refusal}");
}

#[test]
fn any_file_is_read_by_naming_its_columns() {
    let text = "Varastoraportti\nTuotekoodi;Nimi;Varasto;Määrä;Qty\nA;Tappi;Moss Shed;14;99";
    let name = |quantity: &str| {
        read_choosing(text, |choices| {
            choices.sku_column = Some("tuotekoodi".into());
            choices.quantity_column = Some(quantity.into());
            choices.warehouse_column = Some("Varasto".into());
        })
    };
    let reading = name("MÄÄRÄ").unwrap();
    assert_eq!(
        (counts(&reading.file), reading.ignored_columns),
        (vec!["moss A 14".into()], vec!["Nimi".into(), "Qty".into()])
    );
    let refusal = name("Saldo").unwrap_err().to_string();
    assert!(
        refusal.starts_with("quantity_column: row 2 has no column titled `Saldo`; it has `Tuotekoodi`"),
        "{refusal}"
    );
}

#[test]
fn every_column_is_reported_as_used_or_ignored_and_settings_are_read_when_asked_for() {
    let text = sample!("unused-columns.csv");
    let uses =
        |reading: &Reading| reading.used_columns.iter().map(|column| column.read_as).collect::<Vec<_>>().join(" ");
    let plain = read(text);
    assert_eq!(
        (uses(&plain).as_str(), plain.ignored_columns.join("|").as_str()),
        ("sku quantity", "Unit Cost|Safety Stock|Status")
    );
    assert_eq!(plain.settings, []);

    let both = |text: &str| read_choosing(text, |choices| (choices.safety_stock, choices.unit_cost) = (true, true));
    let asked = both(text).unwrap();
    assert_eq!(uses(&asked), "sku quantity unit_cost safety_stock");
    let settings =
        asked.settings.iter().map(|one| (one.row, one.safety_stock.unwrap().get(), one.unit_cost.unwrap().get()));
    assert_eq!(settings.collect::<Vec<_>>(), [(2, 2, 120), (3, 0, 80)]);
    let wrong = both("sku,qty,unit_cost,safety_stock\nA,1,12.00,0\nB,1,5,-1").unwrap().file;
    assert_notes(&wrong.errors, &[(2, "write 450 for 4.50"), (3, "safety_stock is not")]);
    assert!(both("sku,qty,unit_cost\nA,1,1").unwrap_err().to_string().contains("no column `safety_stock`"));
}

#[test]
fn a_layout_says_whether_its_figures_are_net_of_orders() {
    let net: Vec<_> =
        READABLE.iter().filter(|(sample, ..)| read(sample).is_net).map(|(_, layout, _)| *layout).collect();
    assert_eq!(net, ["ebay", "shopify-products", "woocommerce", "square", "shopify-products", "amazon"]);
    assert!(read("sku,Qty available\nA,1").is_net && !read("sku,on_hand,available\nA,1,1").is_net);
    let shelf = read_choosing("sku,on_hand\nA,1", |choices| choices.is_net = true).unwrap();
    assert_notes(&shelf.file.warnings, &[(1, "invents stock")]);
}

#[test]
fn skus_are_alike_if_they_differ_only_by_case_spacing_or_a_guard() {
    let likeness = |sku: &str| Likeness::of(&sku.parse().unwrap());
    for alike in
        ["rope 10m", "ROPE\u{A0}10M", "ROPE10M", "'ROPE 10M", "=\"ROPE 10M\"", "ROPE\u{200B} 10M", "ＲＯＰＥ 10M"]
    {
        assert_eq!(likeness(alike), likeness("ROPE 10M"), "{alike}");
    }
    assert!(likeness("ROPE 1M") != likeness("ROPE 10M") && likeness("007") != likeness("7"));
}
