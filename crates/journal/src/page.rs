//! Consecutive entries of one journal, as a row of the ledger's log keeps them.
//!
//! A page is its version, and then an LZ4 block with its size before it. The block has for each entry its format,
//! number, link, previous link, time, length and body.

use bytes::{Buf, BufMut, Bytes};
use lz4_flex::block;
use stockroute_model::Position;

use crate::{Error, PackedEntry, error::corrupt};

const VERSION: u8 = 2;
const HEADER_BYTES: usize = 40;
/// No LZ4 block grows by more, so a damaged size asks for no more memory than a true one could.
const MOST_GROWTH: usize = 255;

/// Of a page of these entries before it is compressed.
pub fn size(entries: &[PackedEntry]) -> usize {
    entries.iter().map(|entry| HEADER_BYTES + entry.body.len()).sum()
}

pub fn pack(entries: &[PackedEntry]) -> Vec<u8> {
    let mut out = Vec::with_capacity(size(entries));
    for PackedEntry { format, position, previous_link, time, body } in entries {
        out.put_u32(*format);
        out.put_u64(position.number);
        [position.link, *previous_link, *time].into_iter().for_each(|figure| out.put_i64(figure));
        out.put_u32(body.len() as u32);
        out.put_slice(body);
    }
    [&[VERSION][..], &block::compress_prepend_size(&out)].concat()
}

pub fn unpack(mut page: &[u8]) -> Result<Vec<PackedEntry>, Error> {
    match page.try_get_u8()? {
        VERSION => {}
        newer if newer > VERSION => return Err(Error::Newer(newer.into())),
        unknown => return Err(corrupt(format_args!("a page of the version {unknown}"))),
    }
    let size = page.try_get_u32_le()? as usize;
    let mut whole = vec![0; size.min(page.len() * MOST_GROWTH)];
    if block::decompress_into(page, &mut whole).map_err(corrupt)? != size {
        return Err(corrupt("a page has not the size that it declares"));
    }
    let mut page = Bytes::from(whole);
    let mut entries = Vec::new();
    while !page.is_empty() {
        let format = page.try_get_u32()?;
        let position = Position { number: page.try_get_u64()?, link: page.try_get_i64()? };
        let (previous_link, time, length) = (page.try_get_i64()?, page.try_get_i64()?, page.try_get_u32()? as usize);
        if length > page.len() {
            return Err(corrupt("a page ends too soon"));
        }
        entries.push(PackedEntry { format, position, previous_link, time, body: page.split_to(length) });
    }
    Ok(entries)
}
