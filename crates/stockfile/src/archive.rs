//! Refuses an xlsx file that would take the reader of workbooks too much memory. That reader has no bounds of its own.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::{Error, Reader, errors::IllFormedError::MismatchedEndTag, events::Event};
use zip::ZipArchive;

use crate::{
    FileError,
    limits::{MAX_CELL_BYTES, MAX_PARTS, MAX_SHARED_TEXT_BYTES, MAX_STYLE_BYTES, MAX_UNPACKED_BYTES},
};

const DIRECTORY_SIGNATURE: &[u8] = b"PK\x01\x02";
/// The parser keeps the name of every element that is open.
const MAX_DEPTH: usize = 4_096;
const MAX_NAME_BYTES: usize = 256;
/// A part that lists sheets, names or links.
const MAX_LIST_BYTES: u64 = 32 << 20;

/// An element that the reader holds whole.
struct Element {
    /// How the names of the parts that have it end. A sheet, and the list of sheets, may have any name.
    part: &'static str,
    name: &'static str,
    what: &'static str,
    max_bytes: u64,
    /// For those that are all held at once: how many a part may have.
    max_count: Option<usize>,
}

/// Each `sheet` gets a copy of its `Relationship`, and each `xf` of its `font` and `numFmt`, so those must be short.
const ELEMENTS: [Element; 8] = [
    Element::new("", "c", "cell", MAX_CELL_BYTES, None),
    Element::new("", "si", "cell", MAX_CELL_BYTES, None),
    Element::new("", "sheet", "sheet", MAX_CELL_BYTES, Some(4_096)),
    Element::new("", "definedName", "defined name", MAX_CELL_BYTES, Some(1 << 20)),
    Element::new(".rels", "Relationship", "link", 16 << 10, Some(1 << 20)),
    Element::new("styles.xml", "xf", "cell format", MAX_CELL_BYTES, Some(1 << 17)),
    Element::new("styles.xml", "font", "font", 1 << 10, Some(1 << 17)),
    Element::new("styles.xml", "numFmt", "number format", 1 << 10, Some(1 << 17)),
];

/// Judges the sizes that the archive declares, then holds it to them and measures its XML.
pub(crate) fn check(bytes: &[u8]) -> Result<(), FileError> {
    // Opening the archive would already take memory for each part.
    if bytes.windows(DIRECTORY_SIGNATURE.len()).filter(|four| *four == DIRECTORY_SIGNATURE).count() > MAX_PARTS {
        return Err(too_many("part", MAX_PARTS));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(FileError::damaged)?;
    let mut total = 0u64;
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(FileError::damaged)?;
        let name = part.name_raw().to_ascii_lowercase();
        total = total.saturating_add(part.size());
        if total > MAX_UNPACKED_BYTES {
            return Err(FileError::unpacks_past("the workbook", MAX_UNPACKED_BYTES));
        } else if name.ends_with(b"sharedstrings.xml") && part.size() > MAX_SHARED_TEXT_BYTES {
            return Err(FileError::unpacks_past("the workbook's text", MAX_SHARED_TEXT_BYTES));
        } else if name.ends_with(b"styles.xml") && part.size() > MAX_STYLE_BYTES {
            return Err(FileError::unpacks_past("the workbook's formatting", MAX_STYLE_BYTES));
        }
    }
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(FileError::damaged)?;
        let (name, declared) = (part.name_raw().to_ascii_lowercase(), part.size());
        let mut part = BufReader::new(part.take(declared + 1));
        measure(&name, declared, &mut part)?;
        io::copy(&mut part, &mut io::sink()).map_err(FileError::damaged)?;
        if part.get_ref().limit() == 0 {
            return Err(FileError::damaged("it unpacks to more than the size that it declares"));
        }
    }
    Ok(())
}

/// Goes as far as the reader could, which in a picture or any other part that is not XML is not far.
fn measure(name: &[u8], size: u64, part: impl BufRead) -> Result<(), FileError> {
    let mut elements: Vec<_> =
        ELEMENTS.iter().filter(|element| name.ends_with(element.part.as_bytes())).map(|element| (element, 0)).collect();
    let (mut xml, mut buffer) = (Reader::from_reader(part.take(0)), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    // For each open element, the place by which it or one around it must end.
    let mut open: Vec<Option<(u64, &Element)>> = Vec::new();
    loop {
        let (start, mut bound) = (xml.buffer_position(), open.last().copied().flatten());
        buffer.clear();
        xml.get_mut().set_limit(MAX_CELL_BYTES + 1);
        let event = xml.read_event_into(&mut buffer);
        if xml.get_ref().limit() == 0 {
            return Err(too_long("cell or other piece", MAX_CELL_BYTES));
        }
        match event {
            Ok(Event::Start(tag)) => {
                if open.len() == MAX_DEPTH || tag.name().as_ref().len() > MAX_NAME_BYTES {
                    return Err(FileError::damaged("its XML is nested too deeply, or has too long a name"));
                }
                let name = tag.local_name();
                if let Some((element, count)) = elements.iter_mut().find(|(element, _)| element.name == name.as_ref()) {
                    *count += 1;
                    element.check_count(*count, size)?;
                    let own = (start + element.max_bytes, *element);
                    bound = bound.filter(|(end, _)| *end < own.0).or(Some(own));
                }
                open.push(bound);
            }
            // It would hide where the element ends. Elsewhere it is harmless, and Excel's drawings have such tags.
            Err(Error::IllFormed(MismatchedEndTag { .. })) if bound.is_some() => {
                return Err(FileError::damaged("a tag of its XML is not closed"));
            }
            Ok(Event::End(_)) | Err(Error::IllFormed(MismatchedEndTag { .. })) => _ = open.pop(),
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
        if let Some((_, element)) = bound.filter(|(end, _)| xml.buffer_position() > *end) {
            return Err(too_long(element.what, element.max_bytes));
        }
    }
}

impl Element {
    const fn new(
        part: &'static str,
        name: &'static str,
        what: &'static str,
        max_bytes: u64,
        max_count: Option<usize>,
    ) -> Self {
        Self { part, name, what, max_bytes, max_count }
    }

    fn check_count(&self, count: usize, part_bytes: u64) -> Result<(), FileError> {
        match self.max_count {
            Some(most) if count > most => Err(too_many(self.what, most)),
            Some(_) if part_bytes > MAX_LIST_BYTES => {
                Err(FileError::unpacks_past(&format!("the workbook's list of {}s", self.what), MAX_LIST_BYTES))
            }
            _ => Ok(()),
        }
    }
}

fn too_many(what: &str, limit: usize) -> FileError {
    FileError::TooLarge(format!("the workbook has more than the limit of {limit} {what}s; save it as CSV"))
}

fn too_long(what: &str, limit: u64) -> FileError {
    FileError::TooLarge(format!("a {what} of the workbook is over the limit of {} KiB; save it as CSV", limit >> 10))
}
