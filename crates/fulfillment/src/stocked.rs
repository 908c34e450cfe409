//! Going through all the SKUs in this node's copy of the levels.

use std::{collections::HashSet, iter::successors};

use stockroute_model::Sku;
use stockroute_reservation::{Matrix, Offer};

const SKUS_A_PAGE: usize = 10_000;

/// Those that have a cell in the warehouses with these slots. One may come once for each partition.
pub(crate) fn stocked_skus<'a>(matrix: &'a Matrix, slots: &'a HashSet<u32>) -> impl Iterator<Item = Sku> + 'a {
    let is_seen = move |offers: &[Offer]| offers.iter().any(|offer| slots.contains(&offer.slot));
    matrix.partitions().iter().flat_map(move |partition| {
        let page_after = move |last: Option<&Sku>| partition.skus(last, SKUS_A_PAGE, is_seen);
        successors(Some(page_after(None)), move |page| page.last().map(|last| page_after(Some(last)))).flatten()
    })
}
