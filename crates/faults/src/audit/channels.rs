//! Channels: no order ever passed its cap or took another's protected units, and what is left is what the orders left.
//!
//! It is worked out from the cell's movements alone. Those do not say whether an order gave back units that it took
//! before an allocation was renewed or after, so each channel's use is known between two bounds.

use std::collections::{BTreeMap, HashMap};

use super::{Audit, Rule};
use crate::{
    Kind, Movement,
    catalogue::{CHANNELS, SHARED_PART, SHOWROOMS},
};

/// One channel's orders in one showroom, by id.
#[derive(Default)]
struct Use<'a>(HashMap<&'a str, Taken>);

#[derive(Default)]
struct Taken {
    /// All that the order has, and has shipped.
    units: i64,
    /// How many of those it took since the renewal.
    least: i64,
    most: i64,
}

impl<'a> Audit<'a> {
    pub(super) fn channels(&mut self) {
        if self.history.flash_sale.is_none() {
            let orders = self.books.docks.orders.iter();
            let channels = orders.map(|order| (order.id.as_str(), order.channel.as_deref().unwrap_or(""))).collect();
            SHOWROOMS.into_iter().for_each(|showroom| self.showroom(showroom, &channels));
        }
    }

    /// The units of an order that was rolled back before it had an event are under the channel `?`.
    fn showroom(&mut self, showroom: &str, channels: &HashMap<&str, &'a str>) {
        let docks = &self.books.docks;
        let mut renewals = docks.renewals.iter().filter(|one| one.warehouse == showroom).peekable();
        let mut uses = BTreeMap::<&str, Use>::new();
        for movement in docks.movements.iter().filter(|one| one.warehouse == showroom && one.sku == SHARED_PART) {
            while let Some(renewal) = renewals.next_if(|renewal| renewal.position < movement.position) {
                uses.entry(&renewal.channel).or_default().renew();
            }
            let Some(id) = movement.reservation_id.as_deref().filter(|_| movement.on_hand_change == 0) else {
                continue;
            };
            let (channel, units) =
                (*channels.get(id).unwrap_or(&"?"), movement.held_change + movement.committed_change);
            if units > 0 && channel != "?" {
                self.taking(movement, channel, &uses);
            }
            uses.entry(channel).or_default().add(id, units);
        }
        renewals.for_each(|renewal| uses.entry(&renewal.channel).or_default().renew());

        for (channel, protected, cap) in CHANNELS {
            let (place, [least, most]) = ((showroom.into(), channel.into()), uses.entry(channel).or_default().bounds());
            let left = docks.allocations.get(&place).copied().unwrap_or_default();
            for (figure, left) in [protected, cap].into_iter().zip(left) {
                let [fewest, greatest] = [most, least].map(|used| figure.map(|figure| (figure - used).max(0)));
                let detail = format_args!("{place:?} has {left:?} left of {figure:?}, and has used {least} to {most}");
                self.require((fewest..=greatest).contains(&left), Rule::Drift, detail);
            }
            let calls = self.history.dock_calls.iter().filter(|call| call.kind == Kind::Allocate);
            let asked = calls
                .filter(|call| {
                    call.warehouse.as_deref() == Some(showroom) && call.body["lines"][0]["channel"] == channel
                })
                .count();
            let made = docks.renewals.iter().filter(|one| one.warehouse == showroom && one.channel == channel).count();
            let rule = if made < asked { Rule::Missing } else { Rule::Doubled };
            self.require(made == asked, rule, format_args!("{place:?} was renewed {made} times, for {asked} calls"));
        }
    }

    fn taking(&mut self, movement: &Movement, channel: &str, uses: &BTreeMap<&str, Use>) {
        let bounds = |channel: &str| uses.get(channel).map_or([0; 2], Use::bounds);
        let units = movement.held_change + movement.committed_change;
        let (mut is_its_own, mut of_others) = (false, 0);
        for (id, protected, cap) in CHANNELS {
            let [least, most] = bounds(id);
            if id == channel {
                is_its_own = protected.is_some_and(|protected| least + units <= protected);
                let detail = format_args!("{id} had used {least} of its cap, and made {movement:?}");
                self.require(cap.is_none_or(|cap| least + units <= cap), Rule::OverLimit, detail);
            } else {
                of_others += protected.map_or(0, |protected| (protected - most).max(0));
            }
        }
        let free = movement.after.on_hand - movement.after.held - movement.after.committed;
        let detail = format_args!("{of_others} were protected from `{channel}`, which made {movement:?}");
        self.require(is_its_own || free + bounds("?")[1] >= of_others, Rule::OverLimit, detail);
    }
}

impl<'a> Use<'a> {
    fn add(&mut self, order: &'a str, units: i64) {
        let taken = self.0.entry(order).or_default();
        taken.units += units;
        taken.least = (taken.least + units).max(0);
        taken.most = (taken.most + units.max(0)).min(taken.units);
        if taken.units == 0 {
            self.0.remove(order);
        }
    }

    fn renew(&mut self) {
        self.0.values_mut().for_each(|taken| (taken.least, taken.most) = (0, 0));
    }

    /// The least and the most that count against the figures in force.
    fn bounds(&self) -> [i64; 2] {
        self.0.values().fold([0, 0], |[least, most], taken| [least + taken.least, most + taken.most])
    }
}
