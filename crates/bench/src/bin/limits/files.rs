//! The limits on text files, from docs/stock-files.md.

use std::fmt::Write;

use stockroute_testkit::{Api, Request};

use crate::{
    MIB,
    limit::{
        Limit,
        Refusal::{Invalid, Row, TooLarge},
    },
};

pub(crate) const IMPORT: &str = "/v1/stock/imports?warehouse=w&counted_at=now";
const MAX_ROWS: u64 = 2_000_000;

pub(crate) fn limits() -> Vec<Limit> {
    vec![
        Limit::new("Bytes of a file, four at once", [256 * MIB, 1024 * MIB], TooLarge("256 MiB"), padded).at_once(4),
        Limit::new("Bytes of a file in chunks", [256 * MIB, 1024 * MIB], TooLarge("256 MiB"), |api, n| {
            padded(api, n).header("Transfer-Encoding", "chunked")
        }),
        Limit::new("Bytes of a file's row", [MIB, 250 * MIB], TooLarge("1 MiB"), |api, n| {
            import(api, format!("sku,qty,note\nR,1,{}\n{}", "n".repeat(n as usize - 4), "R,1,\n".repeat(10_000)))
        }),
        Limit::new("Columns of a file", [2_048, 500_000], TooLarge("2048"), |api, n| {
            let more = ",".repeat(n as usize - 2);
            import(api, format!("sku,qty{more}\nW,1{more}\n"))
        }),
        Limit::new("The row of a file's header", [50, 40_000_000], Invalid("50"), |api, n| {
            import(api, "title\n".repeat(n as usize - 1) + "sku,qty\nH,1\n")
        }),
        Limit::new("A quantity in a file", [1_000_000_000, u64::MAX], Row("quantity"), |api, n| {
            import(api, format!("sku,qty\nQ,{n}\n"))
        }),
        Limit::new("Figures of a wide file", [MAX_ROWS, 30 * MAX_ROWS], TooLarge("2000000"), |api, n| {
            import(api, "Handle,SKU,w,dear\n".to_owned() + &"h,F,1,1\n".repeat(n.div_ceil(2) as usize))
        })
        .shown_at("/rows"),
        // Last, as it leaves two million cells behind.
        Limit::new("Rows of a file", [MAX_ROWS, 30 * MAX_ROWS], TooLarge("2000000"), |api, n| {
            let mut file = String::from("sku,qty\n");
            (0..n.min(MAX_ROWS)).for_each(|row| writeln!(file, "R{row},1").unwrap());
            import(api, file + &"R,1\n".repeat(n.saturating_sub(MAX_ROWS) as usize))
        })
        .shown_at("/applied"),
    ]
}

pub(crate) fn import(api: &Api, file: impl Into<Vec<u8>>) -> Request {
    api.request("POST", IMPORT).bytes(file)
}

/// A file of this size, most of which is long descriptions.
pub(crate) fn padded(api: &Api, bytes: u64) -> Request {
    const HEADER: &[u8] = b"sku,qty,note\nBIG,1,";
    const NEXT_ROW: &[u8] = b"\nBIG,1,";
    let mut file = vec![b'n'; bytes as usize];
    file.chunks_exact_mut(64 << 10).for_each(|row| row[..NEXT_ROW.len()].copy_from_slice(NEXT_ROW));
    file[..HEADER.len()].copy_from_slice(HEADER);
    import(api, file)
}
