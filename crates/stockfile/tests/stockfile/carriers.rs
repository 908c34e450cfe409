//! Carriers' price tables and zone charts.

use rust_xlsxwriter::{Format, Workbook};
use stockroute_stockfile::{
    Options,
    carriers::{CardOptions, ChartOptions, Unit, read_card, read_chart},
};

const CARD: &str = "lb [0.5, 1.0, 2.0] 2: 950 1020 1105, 3: 975 1065 119000";
const CHART: &str = "Ground/Air 004-005 2 202, 006-006 45 -, 010-013 3 203, 100-104 2 202";

/// In a few words, or the error.
fn card_with(bytes: impl AsRef<[u8]>, options: CardOptions) -> String {
    let card = match read_card(bytes.as_ref(), &Options::default(), options) {
        Ok(read) => read.table,
        Err(error) => return error.to_string(),
    };
    let zones = card
        .prices
        .iter()
        .map(|(zone, prices)| prices.iter().fold(format!("{zone}:"), |text, price| format!("{text} {price}")));
    format!("{} {:?} {}", card.unit, card.breaks, Vec::from_iter(zones).join(", "))
}

fn card(bytes: impl AsRef<[u8]>) -> String {
    card_with(bytes, CardOptions::default())
}

fn chart_of(country: &str, prefix_digits: Option<u8>, bytes: impl AsRef<[u8]>) -> String {
    let options = ChartOptions { country: country.parse().unwrap(), prefix_digits };
    let chart = match read_chart(bytes.as_ref(), &Options::default(), options) {
        Ok(read) => read.table,
        Err(error) => return error.to_string(),
    };
    let rows = chart.rows.iter().map(|row| {
        let zones = row.zones.iter().map(|zone| zone.as_ref().map_or("-", |zone| zone.as_str()));
        format!("{}-{} {}", row.from, row.to, Vec::from_iter(zones).join(" "))
    });
    format!(
        "{} {}",
        Vec::from_iter(chart.services.iter().map(|one| one.as_str())).join("/"),
        Vec::from_iter(rows).join(", ")
    )
}

fn chart(bytes: impl AsRef<[u8]>) -> String {
    chart_of("US", None, bytes)
}

#[test]
fn a_price_table_reads_the_same_however_it_was_saved() {
    for file in [
        "Weight (lb),2,3\n0.5,9.5,9.75\n1,10.2,10.65\n2,11.05,1190\n",
        "Ground rates by weight,Effective 2027\n\nWeight (lbs),Zone 2,Zone 3,Notes\n.5,$9.50,$9.75\n1,$10.20,$10.65,new\n2,$11.05,\"$1,190.00\"\nFuel is extra.\n",
        "Preisliste;;\r\nGewicht (lb);Zone 2;Zone 3\r\n0,5;9,50 €;9,75 €\r\n1;10,20 €;10,65 €\r\n2;11,05 €;1.190 €\r\n",
        "\u{FEFF}Zones\t002\t003\nLetter\tUSD 30\tUSD 31\nup to 8 oz\tUSD 9.50\tUSD 9.75\n0.5-1 lb\tUSD 10.20\tUSD 10.65\n2 Lbs.\tUSD 11.05\tUSD 1 190\n",
        "Weight from (lb),To,2,3\n0,5E-01,9.5,9.75\n0.51,1,10.2,10.65\n1.01,2,11.05,1190\n",
        "Weight (lb),Zone,\n,2,3\n,0-150 miles,151-300 miles\n0.5,9.5,9.75\n1,10.2,10.65\n2,11.05,1190\n",
        "Gewicht von (lb);bis;Zone 2 (EUR);Zone 3 (EUR)\n0;0,5;9,50 €;9,75 €\n0,5;1;10,20 €;10,65 €\n1;2;11,05 €;1190,- €\n",
        "Weight not over (ounces),Z2,Z3\n8,9.50,9.75\nWeight not over (pounds),Z2,Z3\n1,10.20,10.65\n2,11.05,1190.00\n",
    ] {
        assert_eq!(card(file), CARD, "{file}");
    }
    let (mut workbook, money) = (Workbook::new(), Format::new().set_num_format("$0.00"));
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Rates").unwrap().write(2, 1, "Lbs.").unwrap().write_row(2, 2, [2, 3]).unwrap();
    for (row, figures) in (3..).zip([[0.5, 9.5, 9.745], [1.0, 10.2, 10.65], [2.0, 11.0501, 1190.0]]) {
        sheet.write_row_with_format(row, 1, figures, &money).unwrap();
    }
    assert_eq!(card(workbook.save_to_buffer().unwrap()), CARD);
}

#[test]
fn units_shared_columns_and_whole_currencies_are_read_as_meant() {
    assert_eq!(card("Weight,Zones 1 & 2\n15.999 oz,5.00\n1 lb,6\n"), "lb [0.99, 1.0] 1: 500 600, 2: 500 600");
    assert_eq!(card("Weight (g),Rest of world\n250,£5\n2000,£6\n"), "kg [0.25, 2.0] Rest of world: 500 600");
    let options = CardOptions { unit: Some(Unit::Kg), minor_digits: Some(0) };
    assert_eq!(card_with("Weight,A\n2,\"¥1,020\"\n", options), "kg [2.0] A: 1020");
    assert_eq!(card_with("Weight;G\n0.5;1.200\n2;1.500\n", options), "kg [0.5, 2.0] G: 1200 1500");
    assert!(card_with("Weight,A\n2,10.50\n", options).contains("has a fraction"));
    assert_eq!(card("kg,Zones 2-3,Zone G\n1,US$5,US$6\n"), "kg [1.0] 2: 500, 3: 500, G: 600");
}

#[test]
fn a_price_table_that_is_wrong_or_unclear_is_refused_by_its_row() {
    for (file, complaint) in [
        ("kg,2\n1,5\n2,4\n", "row 3: `4` under `2` is less than the price of the weight before it"),
        ("kg,2,3\n1,5,6\n2,6,\n", "row 3: the price under `3` is missing"),
        ("kg,2\n1,5\nNaN,6\n", "row 3: the weight `NaN` is not a number"),
        ("kg,2\n1,NaN\n", "row 2: `NaN` under `2` is not a price"),
        ("kg,2\n1,-5\n", "is not a price"),
        ("kg,2\n-1,5\n", "is not a weight"),
        ("kg,2\n2,5\n1,6\n", "row 3: weights must rise"),
        ("Weight,2\n1,5\n", "row 2: its weight has no unit"),
        ("Weight,2\n1 lb,5\n2 kg,6\n", "mixes metric"),
        ("kg;2\n1;1.020\n", "set the option `decimal`"),
        ("kg;2\n1;5,50\n2;6.50\n", "another decimal mark"),
        ("kg,2\n1,5,50\n", "row 2: it has a value in a column with no title"),
        ("kg,2\n1,$5\n2,€6\n", "is not in `$`"),
        ("kg,2\n1,¥500\n", "`minor_digits`"),
        ("kg,Zone 2,002\n1,5,5\n", "the zone `2` has two columns"),
        ("Weight (lb),Weight (kg),2\n2.2,1,5\n", "a second column of weights"),
        ("Weight from (kg),2\n1,5\n", "the weights at which each price begins"),
        ("Min weight (kg),2\n1,5\n", "the weights at which each price begins"),
        ("Weight over (lb),2\n1,5\n", "the weights at which each price begins"),
        ("kg,Zone\n1,5\n", "`Zone` names no zone"),
        ("kg,2\n1,85p\n", "is not a price"),
        ("kg,2\n1,85¢\n", "is not a price"),
        ("kg,2\n1,$1k\n", "is not a price"),
        ("kg,2\n1,5\nkg,3\n2,6\n", "a second table"),
        ("kg,2\n", "no row of prices"),
        ("sku,qty\nA,1\n", "no header of a price table"),
    ] {
        assert!(card(file).contains(complaint), "{file}: {}", card(file));
    }
}

#[test]
fn a_zone_chart_reads_the_same_however_it_was_saved() {
    for file in [
        "Dest. ZIP,Ground,Air\n004-005,002,202\n006,045,-\n010-013,003,203\n100-104,002,202\n",
        "Zone chart;;\nFor ZIP codes 088-01 to 088-99;;\n\nZIP code;Ground;Air\n004 – 005;2;202\n6;45;–\n010-013;3*;203\n100-104;2;202\n[1] Hawaii is extra\n",
        "ZIP from,ZIP to,Ground,Air\n4,5,2,202\n6,6,45,NA\n10,13,3,203\n100,104,2,202\n",
    ] {
        let expected = if file.starts_with("ZIP from") { "row 2: `4` may have lost leading zeros" } else { CHART };
        assert!(chart(file).starts_with(expected), "{file}: {}", chart(file));
        assert_eq!(chart_of("US", Some(3), file), CHART);
    }
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_column(0, 0, ["Dest. ZIP", "004-005", "", "010-013", "100-104"]).unwrap().write(2, 0, 6).unwrap();
    sheet
        .write_row(0, 1, ["Ground", "Air"])
        .unwrap()
        .write_row_matrix(1, 1, [[2, 202], [45, 0], [3, 203], [2, 202]])
        .unwrap();
    sheet.write(2, 2, "-").unwrap();
    assert_eq!(chart(workbook.save_to_buffer().unwrap()), CHART);
    assert_eq!(chart_of("CA", None, "Postal code,Zone\nA0A-A9Z,B\nK1,C\n"), "Zone A0A-A9Z B, K1-K1 C");
}

#[test]
fn a_prefix_that_may_have_lost_its_zeros_is_restored_only_where_that_is_certain() {
    for (country, prefixes, expected) in [
        ("US", "5 10 99 100 101 102", "Zone 005-005 2, 010-010 2, 099-099 2, 100-100 2"),
        ("US", "1* 20* 300 400", "Zone 1-1 2, 20-20 2, 300-300 2"),
        ("US", "006---009 967-968 96701", "Zone 006-009 2, 967-968 2, 96701-96701 2"),
        ("US", "500-599 600-799 800-999 10000-14999", "row 2: `500` may have lost"),
        ("US", "501 544 601 10001", "row 2: `501` may have lost"),
        ("DE", "01-09 10-19", "Zone 01-09 2, 10-19 2"),
        ("US", "1 20 300 400", "row 2: `1` may have lost"),
        ("US", "10 11 12", "row 2: `10` may have lost"),
        ("US", "5 10 11 12 100", "row 2: `5` may have lost"),
        ("US", "100-104 105-109 6", "row 4: `6` may have lost"),
        ("US", "010-013 020-029 1001", "row 4: `1001` may have lost"),
        ("US", "995 96701 96702", "row 2: `995` may have lost"),
        ("US", "004-005 500-509 501", "row 4: its range overlaps that of row 3"),
        ("DE", "1 2 10 11 12", "row 2: `1` may have lost"),
        ("AU", "800-899 900-999", "row 2: `800` may have lost"),
        ("US", "004-005 13-Oct", "row 3: its prefix has letters"),
    ] {
        let read = chart_of(country, None, format!("ZIP,Zone\n{},2\n", prefixes.replace(' ', ",2\n")));
        assert!(read.starts_with(expected), "{prefixes}: {read}");
    }
    assert!(chart("ZIP,Ground,Air\n100,2,\n").starts_with("row 2: the zone under `Air` is missing"));
    assert!(chart("ZIP,Zone,ZIP,Zone\n100,2,200,3\n").contains("a second column of prefixes"));
}
