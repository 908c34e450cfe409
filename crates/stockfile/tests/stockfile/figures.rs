use stockroute_stockfile::{Decimal, Options};

use crate::{assert_notes, counts, options, read, read_with};

#[test]
fn a_whole_number_is_read_however_it_is_written() {
    let cases: [(u32, &[&str]); 6] = [
        (12, &["12", "+12", "012", "12.0", "12,00", "12.0000", "１２", "'12", "1.2E+01", "1.200000e+01"]),
        (1234, &["1 234", "1\u{A0}234", "1\u{202F}234", "1'234", "1’234", "1,234.00", "1.234,00", "1234.000"]),
        (1_234_567, &["1,234,567", "1.234.567", "12,34,567"]),
        (1_000_000_000, &["1000000000"]),
        (0, &["0", "0.000", "-0"]),
        (0, &["-3", "'-3", "−3", "(3)", "3-"]),
    ];
    for (units, spellings) in cases {
        for written in spellings {
            assert_eq!(counts(&read(format!("sku;qty\nA;{written}"))), [format!("east A {units}")], "{written}");
        }
    }
}

#[test]
fn anything_else_is_an_error_that_names_the_cause() {
    let cases: [(&str, &[&str]); 5] = [
        ("decimal=point", &["1.234", "1,234", "1.000", "-1.000"]),
        ("not a whole number", &["5.5", "5,5", "0.500", "1,234.5", "12e-1"]),
        ("not a number", &["NaN", "inf", "n/a", "#REF!", "ca. 5", "5 pcs", "1 2", "1,2,3", "-", ".", "--1", "5²"]),
        ("beyond 1,000,000,000", &["1000000001", "99999999999999999999999999"]),
        ("scientific notation", &["1.23E+03", "1e999"]),
    ];
    for (words, spellings) in cases {
        for written in spellings {
            assert_notes(&read(format!("sku;qty\nA;{written}")).errors, &[(2, words)]);
        }
    }
}

#[test]
fn the_decimal_option_settles_an_ambiguous_number() {
    let text = "sku;qty\nA;1.000\nB;2,000";
    let with = |decimal| counts(&read_with(text, &Options { decimal: Some(decimal), ..options() }));
    assert_eq!(with(Decimal::Point), ["east A 1", "east B 2000"]);
    assert_eq!(with(Decimal::Comma), ["east A 1000", "east B 2"]);
}

#[test]
fn a_comma_groups_thousands_in_a_comma_separated_file() {
    let file = read("sku,qty\nA,\"1,234\"\nB,1.234");
    assert_eq!(counts(&file), ["east A 1234"]);
    assert_notes(&file.errors, &[(3, "`1.234`")]);
}

#[test]
fn as_of_needs_an_offset() {
    let file = read("sku,qty,as_of\nA,1,2026-03-01 10:30:00+01:00\nB,1,2026-03-01T09:30:00\nC,1,3/1/2026\nD,1,");
    let times: Vec<_> = file.counts.iter().map(|count| count.as_of).collect();
    assert_eq!(times, [Some("2026-03-01T09:30:00Z".parse().unwrap()), None]);
    assert_notes(&file.errors, &[(3, "offset"), (4, "offset")]);
}
