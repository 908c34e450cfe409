//! Customer limits: nobody ever has more than one allows, and the counts are what the orders add up to.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Audit, Rule};
use crate::{
    Call, Kind, Order,
    catalogue::{CUSTOMER_LIMIT, LIMITED_SKUS},
};

/// The units bought, and the units held.
type Share = [i64; 2];

impl<'a> Audit<'a> {
    /// The keys of the calls that a customer's limit could rightly have refused.
    ///
    /// Every copy of a request may have taken units that are not yet rolled back, and so may a twin that is not recorded.
    pub(super) fn may_pass_a_limit(&self) -> HashSet<&'a String> {
        let takes =
            |call: &&Call| matches!(call.kind, Kind::Hold | Kind::Sell | Kind::Amend | Kind::Reacquire | Kind::Edit);
        let mut calls: Vec<_> = self.history.calls.iter().filter(takes).collect();
        calls.sort_by_key(|call| call.sent);
        let mut keys = HashSet::new();
        for sku in LIMITED_SKUS {
            // For each order, its customer and the most that it has asked for so far.
            let (mut orders, mut asked) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
            for &call in &calls {
                let (customer, most) = orders.entry(&call.reference).or_insert((call.body["customer"].as_str(), 0));
                *most = call.units.get(sku).copied().unwrap_or(0).max(*most);
                if customer.is_some() && *most > 0 {
                    asked.entry(*customer).or_default().push((call, *most * (i64::from(call.tries) + 1)));
                }
            }
            for asks in asked.values() {
                let by = |time| asks.iter().filter(|(call, _)| call.sent <= time).map(|(_, units)| units).sum::<i64>();
                keys.extend(
                    asks.iter().filter(|(call, _)| by(call.answered) > CUSTOMER_LIMIT).map(|(call, _)| &call.key),
                );
            }
        }
        keys
    }

    pub(super) fn limits(&mut self) {
        let (history, books) = (self.history, self.books);
        // A hold that lost its part of the count, or the release of one, is still shown as held until it lapses.
        let lost = history.calls.iter().filter(|call| history.may_have_lost(call));
        let in_doubt: HashSet<_> = lost.filter_map(|call| call.reference.as_ref()).collect();
        let mut events: Vec<_> = books.events.iter().collect();
        events.sort_by_key(|event| event.recorded_at);

        let mut shares = BTreeMap::<_, HashMap<&String, Share>>::new();
        for order in events.into_iter().map(|event| &event.document) {
            for (customer, sku) in order.customer.iter().flat_map(|customer| LIMITED_SKUS.map(|sku| (customer, sku))) {
                let orders = shares.entry((customer, sku)).or_default();
                orders.insert(&order.reference, share(order, sku));
                let certain = |(reference, [bought, held]): (_, &Share)| match in_doubt.contains(reference) {
                    true => *bought,
                    false => bought + held,
                };
                let has: i64 = orders.iter().map(|(reference, share)| certain((*reference, share))).sum();
                let detail = format_args!("{customer} has {has} of {sku} with {order:?}");
                self.require(has <= CUSTOMER_LIMIT, Rule::OverLimit, detail);
            }
        }

        let sum = |orders: &HashMap<_, Share>| [0, 1].map(|part| orders.values().map(|share| share[part]).sum());
        let by_orders = tally(shares.values().map(sum));
        let counted = tally(books.purchases.values().map(|levels| [levels.on_hand, levels.held]));
        let detail = format_args!("customers have {by_orders:?} by their orders, and {counted:?} by the ledger");
        self.require(by_orders == counted, Rule::Drift, detail);
    }
}

/// A return gives no allowance back.
fn share(order: &Order, sku: &str) -> Share {
    let units = order.units(|line| line.quantity - line.cancelled).get(sku).copied().unwrap_or(0);
    match order.status.as_str() {
        "confirmed" | "fulfilled" => [units, 0],
        "held" => [0, units],
        _ => [0, 0],
    }
}

/// How many customers have each share. The ledger's counts do not say whose they are.
fn tally(shares: impl Iterator<Item = Share>) -> BTreeMap<Share, usize> {
    let mut tally = BTreeMap::new();
    shares.filter(|share| *share != [0, 0]).for_each(|share| *tally.entry(share).or_default() += 1);
    tally
}
