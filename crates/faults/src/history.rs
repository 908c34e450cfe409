//! What the clients asked, what they were told, and what was done to the installation meanwhile.

use std::{collections::BTreeMap, ops::Range, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::Fault;

/// Units by SKU.
pub(crate) type Units = BTreeMap<String, i64>;

#[derive(Debug, Clone, Default)]
pub struct History {
    pub calls: Vec<Call>,
    /// Those about the docks, which are not among the others.
    pub dock_calls: Vec<Call>,
    /// Each fault, and how long after it was mended both nodes served again.
    pub faults: Vec<(Fault, Duration)>,
    /// The spans in which an answered hold or release may have been lost with Redis.
    pub losses: Vec<Range<Timestamp>>,
    /// For each freeze of a node that was timed, the longest that a sale on the other node took.
    pub sales_beside_a_freeze: Vec<Duration>,
    /// What never came back.
    pub stalls: Vec<String>,
    /// The units of a flash sale, which must all be sold.
    pub flash_sale: Option<u32>,
    pub seller: SellersLog,
}

/// What the seller was told that it had done.
#[derive(Debug, Clone, Default)]
pub struct SellersLog {
    /// Each with its SKU, its change to `on_hand` and the version that it left.
    pub movements: Vec<(String, i64, i64)>,
    /// The `on_hand` and version of each cell that it has not deleted.
    pub cells: BTreeMap<String, (i64, i64)>,
    /// Answers that it should not have got.
    pub wrong: Vec<String>,
}

/// One operation, however often it had to be sent.
#[derive(Debug, Clone, Serialize)]
pub struct Call {
    pub kind: Kind,
    /// The idempotency key. It is also the note of a stock change, and the reason of a rejection.
    pub key: String,
    /// The `reference` of the order that it is about.
    pub reference: Option<String>,
    pub warehouse: Option<String>,
    /// What it orders, ships, moves, cancels, returns, adds or counts. For an edit, what it adds.
    pub units: Units,
    pub path: String,
    pub body: Value,
    /// An operation that succeeded earlier, sent again.
    pub is_repeat: bool,
    /// The contract refuses it, as its client knows: it ships a paused order, or cancels an accepted one without force.
    pub is_forbidden: bool,
    /// It was sent together with another step that expects the same version.
    pub is_raced: bool,
    pub sent: Timestamp,
    pub answered: Timestamp,
    pub tries: u32,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Kind {
    Hold,
    Sell,
    Confirm,
    Reacquire,
    Release,
    Extend,
    Amend,
    Ship,
    Reject,
    Cancel,
    Return,
    Edit,
    Move,
    Accept,
    Ready,
    Pause,
    Resume,
    Import,
    Adjust,
    Count,
    Expect,
    Receive,
    Close,
    Transfer,
    ShipTransfer,
    CancelTransfer,
    ChangeState,
    Allocate,
    DefineKit,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[expect(clippy::large_enum_variant, reason = "most calls are done, with an order")]
pub enum Outcome {
    Done {
        order: Option<Order>,
        /// Of a stock change, the SKUs whose lines were applied.
        applied: Vec<String>,
        is_replay: bool,
    },
    Refused {
        status: u16,
        code: String,
        detail: String,
        /// An earlier copy got no reply at all. A refusal is not remembered, so that copy may still act, once.
        has_stray: bool,
    },
    Unanswered,
}

/// A reservation, as far as the API's answers and the ledger's documents both give it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Order {
    pub id: String,
    pub reference: String,
    pub customer: Option<String>,
    pub status: String,
    pub version: u32,
    pub expires_at: Option<Timestamp>,
    pub shipments: Vec<Shipment>,
    #[serde(default)]
    pub rejections: Vec<Rejection>,
    #[serde(default)]
    pub paused: bool,
    pub destination: Destination,
    pub channel: Option<String>,
    /// Its lines, as they were ordered.
    pub lines: Vec<OrderedLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OrderedLine {
    pub sku: String,
    pub quantity: i64,
    #[serde(default)]
    pub components: Vec<Line>,
}

/// The parts that a waiting shipment has already. No answer shows them, so orders are equal whatever they are.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct OnShelf(pub Option<Vec<Line>>);

impl PartialEq for OnShelf {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Destination {
    pub postal_code: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Shipment {
    pub warehouse: String,
    pub ships_on: String,
    pub accepted_at: Option<Timestamp>,
    pub awaits: Option<String>,
    #[serde(default)]
    pub supply_lost: bool,
    #[serde(default)]
    pub on_shelf: OnShelf,
    pub carrier: Option<String>,
    #[serde(default)]
    pub shipping_cost: i64,
    /// Only a pickup has one.
    pub ready_by: Option<Timestamp>,
    pub ready_at: Option<Timestamp>,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    /// The index of the order's line.
    pub line: usize,
    pub sku: String,
    pub quantity: i64,
    pub shipped: i64,
    pub cancelled: i64,
    pub returned: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rejection {
    pub reason: String,
}

impl Serialize for Order {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

/// An answer has in each shipment what the ledger's document has in lists of their own.
impl<'de> Deserialize<'de> for Order {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut order = Value::deserialize(deserializer)?;
        let listed = [
            ("acceptances", "at", "accepted_at"),
            ("waits", "source", "awaits"),
            ("waits", "is_lost", "supply_lost"),
            ("waits", "on_shelf", "on_shelf"),
            ("consignments", "carrier", "carrier"),
            ("pickups", "ready_by", "ready_by"),
            ("pickups", "ready_at", "ready_at"),
        ];
        for (list, field, name) in listed {
            for item in order[list].as_array().cloned().unwrap_or_default() {
                let shipments = order["shipments"].as_array_mut().into_iter().flatten();
                for shipment in shipments.filter(|shipment| shipment["number"] == item["shipment"]) {
                    shipment[name] = item[field].clone();
                }
            }
        }
        if let Some(lines) = order.pointer("/order/lines").cloned() {
            order["lines"] = lines;
        }
        Self::deserialize(order).map_err(serde::de::Error::custom)
    }
}

impl History {
    pub(crate) fn may_have_lost(&self, call: &Call) -> bool {
        self.losses.iter().any(|loss| call.sent <= loss.end && call.answered >= loss.start)
    }
}

impl Call {
    pub fn is_done(&self) -> bool {
        matches!(self.outcome, Outcome::Done { .. })
    }

    /// The reservation in its answer.
    pub fn order(&self) -> Option<&Order> {
        if let Outcome::Done { order, .. } = &self.outcome { order.as_ref() } else { None }
    }

    /// What an edit cancels.
    pub(crate) fn removed(&self) -> Units {
        let lines = self.body["remove"].as_array().into_iter().flatten();
        lines.filter_map(|line| Some((line["sku"].as_str()?.into(), line["quantity"].as_i64()?))).collect()
    }

    pub(crate) fn may_have_acted(&self) -> bool {
        !matches!(self.outcome, Outcome::Refused { has_stray: false, .. })
    }
}

impl Order {
    pub(crate) fn units(&self, of: impl Fn(&Line) -> i64) -> Units {
        total(self.shipments.iter().flat_map(|shipment| &shipment.lines).map(|line| (&line.sku, of(line))))
    }

    /// What its shipments have, with whole kits in place of their parts.
    pub(crate) fn as_ordered(&self) -> Units {
        let mut units = Units::new();
        for (number, ordered) in self.lines.iter().enumerate() {
            let sent = self.shipments.iter().flat_map(|shipment| &shipment.lines).filter(|line| line.line == number);
            let sent = total(sent.map(|line| (&line.sku, line.quantity)));
            let parts = if ordered.components.is_empty() { sent } else { ordered.whole_kits(sent) };
            parts.into_iter().for_each(|(sku, more)| *units.entry(sku).or_default() += more);
        }
        units
    }
}

impl OrderedLine {
    /// Some units of its components as so many of the kit, or as they are if they make no whole number of kits.
    pub(crate) fn whole_kits(&self, parts: Units) -> Units {
        let kits = self.components.first().and_then(|first| Some(parts.get(&first.sku)? / first.quantity));
        let is_whole = |kits: &i64| parts == total(self.components.iter().map(|one| (&one.sku, one.quantity * kits)));
        kits.filter(is_whole).map_or(parts.clone(), |kits| [(self.sku.clone(), kits)].into())
    }
}

impl Shipment {
    pub(crate) fn unshipped(&self) -> Units {
        total(self.lines.iter().map(|line| (&line.sku, line.unshipped())))
    }

    /// Its warehouse has accepted it, and has still to send some of it.
    pub(crate) fn is_being_picked(&self) -> bool {
        self.accepted_at.is_some() && !self.unshipped().is_empty()
    }
}

impl Line {
    pub(crate) fn unshipped(&self) -> i64 {
        self.quantity - self.shipped - self.cancelled
    }
}

/// The sums that are not zero.
pub(crate) fn total<'a>(parts: impl IntoIterator<Item = (&'a String, i64)>) -> Units {
    let mut sums = Units::new();
    for (sku, units) in parts {
        *sums.entry(sku.clone()).or_default() += units;
    }
    sums.retain(|_, units| *units != 0);
    sums
}
