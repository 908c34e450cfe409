//! Dividing a part between the items that want it.
//!
//! Each item is first posed as if it had the part to itself. Where the answer overdraws a shelf, the search tries one
//! of those items with some number of its units there kept for it, and with fewer than that. Every plan lies in one of
//! the two, so the best of them is the best of all.

use std::{borrow::Cow, collections::BTreeMap};

use stockroute_model::Sku;

use super::Taken;
use crate::{
    allocation::Allocation,
    demand::{Placements, Terms},
    sourcing::Item,
};

/// What the search has decided about one item's units at one site.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Share {
    /// The parts of so many are kept from the other items.
    kept: u32,
    most: u32,
}

impl Share {
    const OPEN: Self = Self { kept: 0, most: u32::MAX };
}

impl<'a> Terms<'a> {
    /// The items, with only the units that the shares leave to each.
    pub(crate) fn items_under(&self, placements: &Placements) -> Cow<'a, [Item<'a>]> {
        let Some(taken) = self.kept(placements).filter(|_| !placements.shares.is_empty()) else {
            return (&self.sourcing.items).into();
        };
        let mut items = self.sourcing.items.clone();
        for (index, item) in items.iter_mut().enumerate() {
            for cell in &mut item.cells {
                let share = placements.shares.get(&(index, cell.site)).unwrap_or(&Share::OPEN);
                cell.units =
                    cell.units.min(share.most).min(share.kept.saturating_add(self.room(&taken, index, cell.site)));
            }
            item.cells.retain(|cell| cell.units > 0);
        }
        items.into()
    }

    /// The two ways on from an allocation that overdraws a part, the more promising last. None if it overdraws none.
    pub(crate) fn divide(&self, placements: &Placements, allocation: &Allocation) -> Option<[Placements; 2]> {
        let (mut taken, picks) = (self.kept(&Placements::default())?, self.contested_picks(allocation));
        picks.iter().for_each(|&(place, units)| self.take(&mut taken, place, units));
        picks.into_iter().find_map(|(place @ (item, site), units)| {
            let (share, slot) =
                (*placements.shares.get(&place).unwrap_or(&Share::OPEN), self.sourcing.lanes[site as usize].depot.slot);
            let excess =
                self.contested_parts(item).map(|(sku, each)| taken.excess(sku, slot).div_ceil(each.into())).max()?;
            let doubtful = u64::from(units.saturating_sub(share.kept)).min(excess) as u32;
            // Halving the units in doubt keeps the search shallow, however many are ordered.
            let divide = units - doubtful / 2;
            (doubtful > 0).then(|| {
                [Share { most: divide - 1, ..share }, Share { kept: divide, ..share }].map(|share| {
                    let mut narrower = placements.clone();
                    narrower.shares.insert(place, share);
                    narrower
                })
            })
        })
    }

    /// Keeps for each item as much of what an allocation gives it as the items before it have left.
    pub(crate) fn keep_what_fits(&self, placements: &mut Placements, allocation: &Allocation) {
        let Some(mut taken) = self.kept(placements) else { return };
        for (place @ (item, site), units) in self.contested_picks(allocation) {
            let share = placements.shares.entry(place).or_insert(Share::OPEN);
            let more = units.saturating_sub(share.kept).min(self.room(&taken, item, site));
            share.kept += more;
            self.take(&mut taken, place, more);
        }
    }

    /// By item and site. Kits come first, as they are the harder to place.
    fn contested_picks(&self, Allocation { demands, picks, .. }: &Allocation) -> Vec<((usize, u32), u32)> {
        let mut sums = BTreeMap::<_, u32>::new();
        for pick in picks.iter().filter(|pick| self.contested_parts(demands[pick.need].item).next().is_some()) {
            *sums.entry((demands[pick.need].item, pick.site)).or_default() += pick.units;
        }
        let mut sums = Vec::from_iter(sums);
        sums.sort_by_key(|((item, _), _)| !self.sourcing.items[*item].is_kit());
        sums
    }

    /// The parts that the shares keep. None if no part is contested.
    fn kept(&self, placements: &Placements) -> Option<Taken<'a>> {
        let mut taken = self.sourcing.bins.as_deref().filter(|_| !self.sourcing.contested.is_empty())?.untouched();
        placements.shares.iter().for_each(|(&place, share)| self.take(&mut taken, place, share.kept));
        Some(taken)
    }

    fn take(&self, taken: &mut Taken<'a>, (item, site): (usize, u32), units: u32) {
        let spot = self.sourcing.lanes[site as usize].spot();
        self.contested_parts(item)
            .for_each(|(sku, each)| _ = taken.take(sku, spot, u64::from(each) * u64::from(units)));
    }

    /// How many more of an item's units the contested parts allow at a site.
    fn room(&self, taken: &Taken, item: usize, site: u32) -> u32 {
        let mut parts = self.contested_parts(item).peekable();
        if parts.peek().is_none() {
            u32::MAX
        } else {
            taken.whole_sets(parts, self.sourcing.lanes[site as usize].spot())
        }
    }

    fn contested_parts(&self, item: usize) -> impl Iterator<Item = (&'a Sku, u32)> + use<'a> {
        let sourcing = self.sourcing;
        sourcing.items[item].parts().filter(|(sku, _)| sourcing.contested.contains(sku))
    }
}
