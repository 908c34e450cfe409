use stockroute_stockfile::Options;

use crate::{assert_notes, assert_unreadable, counts, options, read, read_with};

#[test]
fn the_header_is_found_however_it_is_written() {
    for text in [
        "\u{FEFF} SKU , On Hand \nA,3",
        "Stock, March\n\nExported by;me\nsku;qty\nA;3\n;;\n  \n",
        "sep=;\r\nItem code;Stock\r\nA;3\r\n",
        "available,on_hand,sku,notes\n1,3,A,fine",
        "ＳＫＵ\tQuantity\nA\0\t3",
        "Handle,Option1 Value,Variant SKU,Variant Inventory Qty\na,b,A,3",
    ] {
        let file = read(text);
        assert_eq!((counts(&file), file.rows), (vec!["east A 3".into()], 1), "{text}");
    }
}

#[test]
fn a_header_that_cannot_be_used_is_explained() {
    for (text, words) in [
        ("", "empty"),
        ("A,3\nB,4", "no header was found"),
        ("Title\nsku;price\nA;3", "row 2 has no quantity column"),
        ("name,qty\nA,3", "row 1 has no SKU column"),
        ("sku,Qty,Stock\nA,3,4", "both `Qty` and `Stock`"),
        ("Handle,Title,SKU\na,b,A", "no quantity column"),
    ] {
        assert_unreadable(text, &options(), words);
    }
}

#[test]
fn rows_are_numbered_as_an_editor_shows_them() {
    for end in ["\n", "\r\n", "\r"] {
        let file = read("\nTitle\n\nsku,qty,note\nA,1,\"two\n\"\"lines\"\"\"\n\n\nB,2\n,,\nC,3".replace('\n', end));
        assert_eq!(file.counts.iter().map(|count| count.row).collect::<Vec<_>>(), [5, 9, 11], "{end:?}");
    }
}

#[test]
fn a_stray_quote_never_hides_rows() {
    assert_unreadable("sku,qty,note\nA,1,\"big\nB,2,\n", &options(), "line 2 opens a quote");
    assert_unreadable("sku,name,qty\nA,\"big,1\nB,\"small,2\n", &options(), "line 2 opens a quote");
    assert_eq!(counts(&read("sku,name,qty\nA,12\" pipe,1\nB,6\" pipe,2\n")), ["east A 1", "east B 2"]);
}

#[test]
fn a_row_with_an_unquoted_separator_is_an_error() {
    for text in ["sku,qty\nA,1,200", "sku,qty,note\nA,1,200,"] {
        let file = read(text);
        assert_notes(&file.errors, &[(2, "more fields than the header")]);
        assert_eq!(file.unplaced, 1);
    }
    assert_eq!(counts(&read("sku,qty\nA,1,,")), ["east A 1"]);
}

#[test]
fn very_long_text_is_never_read_as_its_beginning() {
    let (long, zeros) = ("한".repeat(5_000), "0".repeat(5_000));
    let file = read(format!("sku,qty,note\nA,1,{long}\n{long},1\nB,{zeros}5"));
    assert_eq!(counts(&file), ["east A 1"]);
    assert_notes(&file.errors, &[(3, "1 to 128 characters"), (4, "not a number")]);
}

#[test]
fn a_row_of_totals_is_no_product() {
    assert_notes(&read("sku,qty\nA,1\nTotal,1").skipped, &[(3, "totals")]);
    assert_notes(&read("sku,qty,warehouse\nA,1,east\nTOTAL,1,").skipped, &[(3, "totals")]);
    assert_eq!(counts(&read("sku,qty,warehouse\nTotal,1,east")), ["east Total 1"]);
}

#[test]
fn a_legacy_code_page_is_read_only_when_named() {
    let named = |label: &str| Options { encoding: Some(label.into()), ..options() };
    let korean = b"sku,qty\r\nA,1\r\n\xC4\xC5\x8C\x63,2\r\n";
    assert_unreadable(korean, &options(), "line 3 is not UTF-8 text");
    assert_unreadable(korean, &options(), "`encoding` option");
    assert_eq!(counts(&read_with(korean, &named("CP949"))), ["east A 1", "east 컵똠 2"]);
    assert_eq!(counts(&read_with(b"sku,qty\ncaf\xE9,2", &named("windows-1252"))), ["east café 2"]);
    assert_eq!(counts(&read_with("\u{FEFF}sku,qty\ncafé,2", &named("windows-1252"))), ["east café 2"]);
    assert_unreadable("sku,qty", &named("klingon"), "no encoding `klingon`");
}
