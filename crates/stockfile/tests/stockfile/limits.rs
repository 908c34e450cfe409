use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::Workbook;
use stockroute_stockfile::{
    FileError,
    limits::{MAX_CELL_BYTES, MAX_COLUMNS, MAX_FILE_BYTES, MAX_PARTS, MAX_ROW_BYTES, MAX_ROWS},
};
use zip::{CompressionMethod::Stored, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{assert_unreadable, options, read};

#[track_caller]
fn assert_too_large(bytes: impl AsRef<[u8]>, words: &str) {
    let error = stockroute_stockfile::read(bytes.as_ref(), &options()).err();
    assert!(matches!(&error, Some(FileError::TooLarge(text)) if text.contains(words)), "{error:?} lacks {words}");
}

#[test]
fn text_past_a_limit_is_refused() {
    assert_too_large(vec![0; MAX_FILE_BYTES + 1], "256 MiB");
    assert_too_large(format!("sku,qty\nA,1{}", ",".repeat(MAX_COLUMNS)), "2048 columns");
    assert_too_large(format!("sku,qty\nA,1\n{}", "é".repeat(MAX_ROW_BYTES as usize)), "line 3 is longer");
}

#[test]
fn a_row_may_be_as_long_as_the_limit_and_no_longer() {
    let file = |row: usize| format!("sku,qty,note\r\nA,1,{}\r\n{}", "n".repeat(row - 4), "B,2,\r\n".repeat(2_000));
    assert_eq!(read(file(MAX_ROW_BYTES as usize)).counts.len(), 2);
    assert_too_large(file(MAX_ROW_BYTES as usize + 1), "line 2 is longer");
}

#[test]
fn each_figure_of_a_wide_file_counts_towards_the_limit_on_rows() {
    let header = format!("Handle,SKU{}\n", ",east".repeat(2_000));
    assert_too_large(header + &"a\n".repeat(MAX_ROWS as usize / 2_000 + 1), "2000000 rows");
}

fn workbook_with_a_note_at(row: u32, column: u16) -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row_matrix(0, 0, [["sku", "qty"], ["A", "1"]]).unwrap().write(row, column, "note").unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_far_off_cell_is_one_row_unless_it_is_past_the_last_column() {
    let file = read(workbook_with_a_note_at(1_048_575, MAX_COLUMNS as u16 - 1));
    assert_eq!((file.rows, file.skipped[0].row), (2, 1_048_576));
    assert_too_large(workbook_with_a_note_at(1_048_575, 16_383), "row 1048576 goes past the limit of 2048 columns");
}

/// A workbook whose directory gives another unpacked size for one part.
fn declaring(part: &str, size: u32) -> Vec<u8> {
    const SIZE_BEFORE_NAME: usize = 22;
    let mut bytes = workbook_with_a_note_at(2, 0);
    let name = bytes.windows(part.len()).rposition(|window| window == part.as_bytes()).unwrap();
    bytes[name - SIZE_BEFORE_NAME..][..4].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_workbook_is_judged_by_its_declared_sizes_and_held_to_them() {
    assert_too_large(declaring("xl/worksheets/sheet1.xml", 513 << 20), "512 MiB");
    assert_too_large(declaring("xl/sharedStrings.xml", 97 << 20), "96 MiB");
    assert_too_large(declaring("xl/styles.xml", 9 << 20), "8 MiB");
    assert_unreadable(declaring("xl/worksheets/sheet1.xml", 10), &options(), "not a sound xlsx");
}

/// A workbook with one count, and more before a tag of one part, or else in a new part.
fn amended(part: &str, tag: &str, more: impl AsRef<[u8]>) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(workbook_with_a_note_at(1, 2))).unwrap();
    let (mut new, mut xml) = (ZipWriter::new(Cursor::new(Vec::new())), String::new());
    for index in 0..old.len() {
        let mut file = old.by_index(index).unwrap();
        if file.name_raw() == part.as_bytes() {
            file.read_to_string(&mut xml).unwrap();
        } else {
            new.raw_copy_file(file).unwrap();
        }
    }
    let (before, after) = xml.split_at(xml.rfind(tag).unwrap());
    new.start_file(part, SimpleFileOptions::default().compression_method(Stored)).unwrap();
    new.write_all(&[before.as_bytes(), more.as_ref(), after.as_bytes()].concat()).unwrap();
    new.finish().unwrap().into_inner()
}

fn with_cell(xml: String) -> Vec<u8> {
    amended("xl/worksheets/sheet1.xml", "</row>", xml)
}

#[test]
fn a_cell_may_be_as_long_as_the_limit_and_no_longer_however_it_is_written() {
    let most = MAX_CELL_BYTES as usize;
    let plain = |bytes: usize| with_cell(format!(r#"<c t="str"><v>{}</v></c>"#, "n".repeat(bytes - 22)));
    assert_eq!(read(plain(most)).counts.len(), 1);
    let runs = format!("<r><t>{}</t></r>", "n".repeat(1_000)).repeat(most / 1_000);
    for workbook in [
        plain(most + 1),
        plain(3 * most),
        with_cell(format!(r#"<c t="inlineStr"><is>{runs}</is></c>"#)),
        with_cell(format!("<!--{}-->", "<>".repeat(most))),
        amended("xl/sharedStrings.xml", "</sst>", format!("<si>{runs}</si>")),
    ] {
        assert_too_large(workbook, "1024 KiB");
    }
    let unclosed = with_cell(format!(r#"<c t="inlineStr"><is></c></c>{runs}</is></c>"#));
    assert_unreadable(unclosed, &options(), "not closed");
    assert_unreadable(with_cell("<a>".repeat(5_000)), &options(), "nested too deeply");
}

#[test]
fn what_the_reader_would_keep_or_copy_is_bounded() {
    let long = "n".repeat(20_000);
    let cases = [
        ("xl/workbook.xml", "</sheets>", r#"<sheet r:id="rId1"/>"#.repeat(4_096), "4096 sheets"),
        ("xl/workbook.xml", "</workbook>", " ".repeat(32 << 20), "32 MiB"),
        ("xl/_rels/workbook.xml.rels", "</Relationships>", format!(r#"<Relationship Target="{long}"/>"#), "16 KiB"),
        ("xl/styles.xml", "</cellXfs>", "<xf/>".repeat(1 << 17), "131072 cell formats"),
        ("xl/styles.xml", "</fonts>", format!(r#"<font><name val="{long}"/></font>"#), "a font"),
        ("xl/styles.xml", "<fonts", format!(r#"<numFmts><numFmt formatCode="{long}"/></numFmts>"#), "a number format"),
    ];
    for (part, tag, more, words) in cases {
        assert_too_large(amended(part, tag, more), words);
    }
    assert_too_large([b"PK\x03\x04".to_vec(), b"PK\x01\x02".repeat(MAX_PARTS + 1)].concat(), "65535 parts");
}

#[test]
fn pictures_and_drawings_that_are_not_xml_do_no_harm() {
    let picture = [b"\x89PNG<".to_vec(), vec![0; 2 * MAX_CELL_BYTES as usize]].concat();
    let drawing = format!("<xml><font>{}<br></font></xml>", "n".repeat(2_000)).into_bytes();
    for (part, bytes) in [("xl/media/image1.png", picture), ("xl/drawings/vmlDrawing1.vml", drawing)] {
        assert_eq!(read(amended(part, "", bytes)).counts.len(), 1);
    }
}
