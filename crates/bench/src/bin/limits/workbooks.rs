//! The limits on xlsx files, from docs/stock-files.md. Each part is filled with what takes most memory for its size.

use std::io::{Cursor, Write};

use stockroute_testkit::{Api, Request};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    MIB,
    files::import,
    limit::{Limit, Refusal::TooLarge},
};

const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const SHEET: &str = "xl/worksheets/0.xml";
const TABLE: &str = r#"<worksheet><sheetData><row><c t="str"><v>sku</v></c><c t="str"><v>qty</v></c></row>
    <row><c t="str"><v>X</v></c><c><v>1</v></c></row>"#;
const TABLE_END: &str = "</sheetData></worksheet>";

/// A part of an archive: its start, then as much filling as fits, then its end.
struct Part {
    name: String,
    xml: [String; 3],
    bytes: u64,
}

pub(crate) fn limits() -> Vec<Limit> {
    vec![
        Limit::new("Bytes of a workbook, unpacked", [512 * MIB, 2048 * MIB], TooLarge("512 MiB"), |api, n| {
            let note = format!(r#"<c t="str"><v>{}</v></c>"#, "n".repeat(1_000));
            let row = format!(r#"<row><c t="str"><v>X</v></c><c><v>1</v></c>{note}</row>"#);
            let mut parts = frame(1);
            let rest = n - parts.iter().map(|part| part.bytes).sum::<u64>();
            parts.push(Part::filled(SHEET, [TABLE, &row, TABLE_END], rest));
            send(api, parts)
        }),
        Limit::new("Bytes of a workbook's shared text", [96 * MIB, 500 * MIB], TooLarge("96 MiB"), |api, n| {
            with(api, 1, [Part::filled("xl/sharedStrings.xml", ["<sst>", "<si><t>a</t></si>", "</sst>"], n)])
        }),
        Limit::new("Bytes of a workbook's styles", [8 * MIB, 500 * MIB], TooLarge("8 MiB"), |api, n| {
            let xml = ["<styleSheet><borders>", "<border/>", "</borders></styleSheet>"];
            with(api, 1, [Part::filled("xl/styles.xml", xml, n)])
        }),
        Limit::new("Cell formats of a workbook", [131_072, 250_000], TooLarge("131072"), |api, n| {
            // Each gets a copy of the font and of the number format.
            let (long, formats) = ("n".repeat(980), r#"<xf fontId="0" numFmtId="9"/>"#.repeat(n as usize));
            let font = format!(r#"<fonts><font><name val="{long}"/></font></fonts>"#);
            let number = format!(r#"<numFmts><numFmt numFmtId="9" formatCode="{long}"/></numFmts>"#);
            let xml = format!("<styleSheet>{number}{font}<cellXfs>{formats}</cellXfs></styleSheet>");
            with(api, 1, [Part::plain("xl/styles.xml", &xml)])
        }),
        Limit::new("Bytes of a workbook's cell", [MIB, 511 * MIB], TooLarge("1024 KiB"), |api, n| {
            let (row, row_end) = (TABLE.trim_end_matches("</row>"), format!("</row>{TABLE_END}"));
            let xml = [&format!(r#"{row}<c t="str"><v>"#), "n", &format!("</v></c>{row_end}")];
            let sheet = Part::filled(SHEET, xml, n + (row.len() + row_end.len()) as u64);
            send(api, frame(1).into_iter().chain([sheet]))
        }),
        Limit::new("Sheets of a workbook", [64, 4_000], TooLarge("64"), |api, n| {
            let empty =
                |sheet| Part::plain(&format!("xl/worksheets/{sheet}.xml"), "<worksheet><sheetData/></worksheet>");
            with(api, n, (1..n).map(empty))
        }),
    ]
}

/// A workbook whose first sheet has one count.
fn with(api: &Api, sheets: u64, more: impl IntoIterator<Item = Part>) -> Request {
    let table = Part::plain(SHEET, &[TABLE, TABLE_END].concat());
    send(api, frame(sheets).into_iter().chain([table]).chain(more))
}

/// The parts that list the sheets.
fn frame(sheets: u64) -> Vec<Part> {
    let each = |xml: fn(u64) -> String| (0..sheets).map(xml).collect::<String>();
    let book = format!(r#"<Relationship Id="b" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/>"#);
    let links =
        each(|n| format!(r#"<Relationship Id="r{n}" Type="{RELATION}/worksheet" Target="worksheets/{n}.xml"/>"#));
    let names = each(|n| format!(r#"<sheet name="s{n}" r:id="r{n}"/>"#));
    vec![
        Part::plain("_rels/.rels", &format!("<Relationships>{book}</Relationships>")),
        Part::plain("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>")),
        Part::plain("xl/workbook.xml", &format!("<workbook><sheets>{names}</sheets></workbook>")),
    ]
}

fn send(api: &Api, parts: impl IntoIterator<Item = Part>) -> Request {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for Part { name, xml: [start, filling, end], bytes } in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(start.as_bytes()).unwrap();
        let mut room = bytes as usize - start.len() - end.len();
        while room >= filling.len() {
            let block = filling.repeat(room.min(MIB as usize) / filling.len());
            archive.write_all(block.as_bytes()).unwrap();
            room -= block.len();
        }
        archive.write_all((" ".repeat(room) + &end).as_bytes()).unwrap();
    }
    import(api, archive.finish().unwrap().into_inner())
}

impl Part {
    fn filled(name: &str, xml: [&str; 3], bytes: u64) -> Self {
        Self { name: name.into(), xml: xml.map(String::from), bytes }
    }

    fn plain(name: &str, xml: &str) -> Self {
        Self::filled(name, [xml, " ", ""], xml.len() as u64)
    }
}
