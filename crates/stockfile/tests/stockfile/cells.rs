use std::collections::HashSet;

use stockroute_stockfile::{Duplicates, Options};

use crate::{assert_notes, assert_unreadable, counts, mentioned, options, read, read_with};

#[test]
fn a_location_is_an_id_or_a_name_that_only_one_warehouse_has() {
    let mut options = options();
    for (id, name) in [("annex", "west depot"), ("shed", "east")] {
        options.warehouses.push((id.parse().unwrap(), Some(name.into())));
    }
    let text = "location,sku,qty\neast,A,1\nEAST  depot,B,2\nWest Depot,C,3\nnorth,D,4\n,E,5\nWEST,F,6";
    let file = read_with(text, &options);
    assert_eq!(counts(&file), ["east A 1", "east B 2", "west F 6"]);
    assert_notes(&file.errors, &[(4, "several warehouses"), (5, "no such warehouse"), (6, "warehouse is blank")]);
    assert_eq!(file.unplaced, 3);
}

#[test]
fn a_file_without_locations_needs_one_of_the_callers_warehouses() {
    assert_unreadable("sku,qty\nA,1", &Options { warehouse: None, ..options() }, "`warehouse` option");
    let foreign = Options { warehouse: Some("north".parse().unwrap()), ..options() };
    assert_unreadable("sku,qty\nA,1", &foreign, "no such warehouse");
}

#[test]
fn a_sku_that_a_spreadsheet_rewrote_is_an_error() {
    let file = read("sku;qty\n1.23E+12;1\n1,23E+12;1\n#N/A;1\n1E5;2\n'1.23E+12;3\nA\u{200B};4");
    assert_notes(&file.errors, &[(2, "spreadsheet"), (3, "spreadsheet"), (4, "spreadsheet")]);
    assert_notes(&file.warnings, &[(7, "invisible")]);
    assert_eq!(counts(&file), ["east 1.23E+12 3", "east 1E5 2", "east A\u{200B} 4"]);
    assert_eq!(file.unplaced, 3);
}

const REPEATS: &str = "sku,qty\nsame,2\ndiffer,1\nsame,2\ndiffer,3\nbad,1\nbad,x\nblank,\nblank,4\nnone,";

#[test]
fn rows_for_one_cell_must_agree() {
    let file = read(REPEATS);
    assert_eq!(counts(&file), ["east blank 4", "east same 2"]);
    assert_notes(&file.errors, &[(3, "different"), (5, "different"), (6, "another row"), (7, "not a number")]);
    assert_notes(&file.warnings, &[(4, "counts once")]);
    assert_eq!(mentioned(&file), ["east bad", "east differ", "east none"]);
    assert_eq!(file.unplaced, 0);
}

#[test]
fn bins_are_added_up_only_when_all_are_known() {
    let sum = Options { duplicates: Duplicates::Sum, ..options() };
    let file = read_with(REPEATS, &sum);
    assert_eq!((counts(&file), file.merged), (vec!["east differ 4".into(), "east same 4".into()], 2));
    assert_eq!(mentioned(&file), ["east bad", "east blank", "east none"]);

    let file = read_with("sku,qty,as_of\nA,1000000000\nA,1\nB,1,2026-03-01T09:30:00Z\nB,1", &sum);
    assert_notes(&file.errors, &[(2, "add up"), (3, "add up"), (4, "as_of"), (5, "as_of")]);
}

#[test]
fn reasons_stay_few_however_many_values_are_wrong() {
    let rows: String = (0..1_000).map(|n| format!("S{n},\u{1B}[31mbad{n}\u{1B}[0m\n")).collect();
    let file = read(format!("sku,qty\n{rows}"));
    let reasons: HashSet<_> = file.errors.iter().map(|note| &note.reason).collect();
    assert_eq!((file.errors.len(), reasons.len()), (1_000, 21));
    assert!(reasons.iter().all(|reason| !reason.contains(char::is_control)));
}

#[test]
fn a_sku_that_may_have_become_a_date_is_counted_with_a_warning() {
    let file = read("sku,qty\n1-Mar,1\nSep-02,1\nMAR-1,1\n'2-Mar,1\nMay-2000X,1\nMug-1,1\nÉ-1,1");
    assert_notes(&file.warnings, &[(2, "date"), (3, "date")]);
    assert_eq!(file.counts.len(), 7);
}

#[test]
fn what_an_export_has_available_is_never_read_as_on_hand() {
    let text = "warehouse,sku,held,committed,available,as_of\neast,A,1,1,3,2026-03-01T09:30:00Z";
    assert_unreadable(text, &options(), "`on_hand`");
    assert_eq!(counts(&read("sku,available,as_of\nA,3,2026-03-01T09:30:00Z")), ["east A 3"]);
}
