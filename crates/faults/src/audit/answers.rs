//! Each answer by itself: was it one that the contract allows, and is what it showed in the ledger?

use std::{
    collections::{HashMap, HashSet},
    time::Duration,
};

use super::{Audit, Rule};
use crate::{Call, Kind, Order, Outcome};

const LONGEST_BESIDE_A_FREEZE: Duration = Duration::from_secs(1);

impl Audit<'_> {
    pub(super) fn answers(&mut self) {
        for stall in &self.history.stalls {
            self.require(false, Rule::Stall, format_args!("{stall}"));
        }
        for wait in &self.history.sales_beside_a_freeze {
            let detail = format_args!("a sale took {wait:?} while the other node was frozen");
            self.require(*wait <= LONGEST_BESIDE_A_FREEZE, Rule::Stall, detail);
        }
        let limited = self.may_pass_a_limit();
        let documents = self.books.events.iter().map(|event| &event.document);
        let versions: HashMap<_, _> = documents.map(|order| ((&order.id, order.version), order)).collect();
        let known: HashSet<_> = self.books.orders.iter().map(|order| order.id.as_str()).collect();
        for call in &self.history.calls {
            let Call { key, kind, .. } = call;
            match &call.outcome {
                Outcome::Unanswered => self.require(false, Rule::Stall, format_args!("{kind:?} {key} got no answer")),
                Outcome::Refused { status, code, detail, .. } => {
                    let is_lost = code == "not_found" && !call.path.split('/').any(|part| known.contains(part));
                    let is_limited = code == "customer_limit" && limited.contains(key);
                    let has_lost_a_race = code == "version_conflict" && call.is_raced;
                    let is_expected = match call.is_forbidden {
                        true => code == "invalid_state",
                        false => refusals(*kind).contains(&code.as_str()) || is_lost || is_limited || has_lost_a_race,
                    };
                    let is_allowed = !call.is_repeat && is_expected;
                    self.require(is_allowed, Rule::WrongAnswer, format_args!("{kind:?} {key}: {status} {detail}"));
                }
                Outcome::Done { order, is_replay, .. } => {
                    self.require(!call.is_forbidden, Rule::WrongAnswer, format_args!("{kind:?} {key} was not refused"));
                    let is_remembered = *is_replay || !call.is_repeat;
                    self.require(is_remembered, Rule::Doubled, format_args!("the key {key} was forgotten"));
                    if let Some(shown) = order {
                        let kept = |version| versions.get(&(&shown.id, version)).copied();
                        // A repeat shows the order as it is now, which may have been edited since it was made.
                        let made = kept(1).filter(|_| call.is_repeat).unwrap_or(shown);
                        self.shown(call, shown, kept(shown.version), made);
                    }
                }
            }
        }
    }

    pub(super) fn shown(&mut self, call: &Call, shown: &Order, kept: Option<&Order>, made: &Order) {
        let Call { key, kind, units, .. } = call;
        // Promise 4: losing Redis can lose the newest holds and releases, and nothing else.
        let is_fast = matches!((shown.status.as_str(), shown.version), ("held", 1) | ("released" | "expired", _));
        self.require(
            kept == Some(shown) || (is_fast && self.history.may_have_lost(call)),
            Rule::Missing,
            format_args!("{kind:?} {key} was shown {shown:?}, and the ledger has {kept:?}"),
        );
        if matches!(kind, Kind::Hold | Kind::Sell | Kind::Amend) {
            let got = made.as_ordered();
            self.require(got == *units, Rule::Partial, format_args!("{key} asked for {units:?} and got {got:?}"));
        }
    }
}

/// A client knows its sold orders exactly, so it is never right to refuse it a shipment, a cancellation or a return.
pub(super) fn refusals(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Hold | Kind::Sell | Kind::Reacquire | Kind::Edit | Kind::Move | Kind::Adjust => &["insufficient_stock"],
        Kind::Reject => &["insufficient_stock", "no_plan"],
        Kind::Confirm => &["insufficient_stock", "reservation_expired", "invalid_state"],
        Kind::Release => &["invalid_state"],
        Kind::Extend => &["reservation_expired"],
        Kind::Amend => &["insufficient_stock", "reservation_expired"],
        Kind::Count => &["count_conflict"],
        Kind::Ship | Kind::Cancel | Kind::Return | Kind::Accept | Kind::Pause | Kind::Resume | Kind::Import => &[],
        Kind::Ready | Kind::Allocate | Kind::DefineKit => &[],
        Kind::Transfer | Kind::ChangeState => &["insufficient_stock"],
        Kind::Expect | Kind::Receive | Kind::Close | Kind::ShipTransfer | Kind::CancelTransfer => &[],
    }
}
