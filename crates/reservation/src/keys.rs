//! The names of a partition's keys, which decide where in a cluster it lives.

use std::collections::HashSet;

use redis::cluster_routing::Slot;

const SLOTS: u16 = 16_384;
pub(crate) const MAX_PARTITIONS: u16 = 256;

/// A partition's keys, in the order of `lua/include/partition.lua`.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    Counters = 1,
    Records = 2,
    Deadlines = 3,
    Markers = 5,
    Journal = 6,
}

pub(crate) fn of(partition: u16) -> [String; 7] {
    let tag = hash_tag(partition);
    ["meta", "counters", "records", "deadlines", "finished", "markers", "journal"]
        .map(|name| format!("stockroute:{{{tag}}}:{name}"))
}

/// A hash tag whose slot is the partition's number with its bits reversed.
///
/// However many partitions there are, they are then spread evenly over the slots, and so over primaries that own
/// ranges of them.
fn hash_tag(partition: u16) -> String {
    let width = SLOTS / MAX_PARTITIONS;
    let first = u16::from((partition as u8).reverse_bits()) * width;
    let slots: HashSet<_> = (first..first + width).filter_map(Slot::new).collect();
    let is_placed = |tag: &String| slots.contains(&Slot::for_key(tag));
    (0_u32..).map(|salt| format!("{partition}.{salt}")).find(is_placed).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partitions_spread_evenly_over_ranges_of_slots() {
        let slots: Vec<_> = (0..32).map(|partition| Slot::for_key(hash_tag(partition))).collect();
        for primaries in [3, 4, 6] {
            let width = SLOTS.div_ceil(primaries);
            for primary in 0..primaries {
                let owned = (primary * width..(primary + 1) * width).filter_map(Slot::new);
                let share = owned.filter(|slot| slots.contains(slot)).count() as u16;
                assert!((32 / primaries..=32 / primaries + 1).contains(&share), "{share} of {primaries}");
            }
        }
    }
}
