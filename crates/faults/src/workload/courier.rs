//! Sending a call as the contract says: again, with the same key, until there is an answer.

use std::{sync::atomic::Ordering::Relaxed, time::Duration};

use jiff::Timestamp;
use rand::RngExt;
use serde_json::Value;
use stockroute_testkit::{Api, PATIENCE, Reply};
use tokio::time::{Instant, sleep, timeout};

use super::Client;
use crate::history::{Call, Kind, Outcome};

/// An impatient client's repeat meets its first copy still at work. A patient one gets the service's own 503.
const TIMEOUTS_MS: [u64; 4] = [400, 1_500, 15_000, 15_000];
const BEFORE_REPEAT: Duration = Duration::from_millis(40);

/// How one call is sent.
#[derive(Clone, Copy)]
struct Manner {
    first_node: usize,
    timeout: Duration,
}

impl Client {
    /// Records the call, and gives it with the body of its answer. Now and then both nodes get it at once.
    pub(super) async fn send(&mut self, call: Call) -> (Call, Value) {
        let manner = self.manner();
        let delivered = if self.one_in(20) {
            let twin = Manner { first_node: manner.first_node + 1, ..manner };
            let (one, other) =
                tokio::join!(deliver(&self.nodes, call.clone(), manner), deliver(&self.nodes, call, twin));
            // A refusal is not remembered, so one twin may be refused and the other succeed after it.
            let mut twins = [one, other];
            twins.sort_by_key(|(call, _)| (!call.is_server_error(), !call.is_done(), !call.may_have_acted()));
            let [kept, _] = twins;
            kept
        } else {
            deliver(&self.nodes, call, manner).await
        };
        self.record(delivered)
    }

    /// Sends two calls at once, and gives the first.
    pub(super) async fn race(&mut self, call: Call, rival: Call) -> (Call, Value) {
        let [_, first] = self.send_both(call, rival).await;
        first
    }

    /// Sends two calls at once, and gives one that succeeded.
    pub(super) async fn race_for_a_winner(&mut self, call: Call, rival: Call) -> Option<(Call, Value)> {
        self.send_both(call, rival).await.into_iter().find(|(call, _)| call.is_done())
    }

    async fn send_both(&mut self, call: Call, rival: Call) -> [(Call, Value); 2] {
        let manners = (self.manner(), self.manner());
        let (one, other) = tokio::join!(deliver(&self.nodes, call, manners.0), deliver(&self.nodes, rival, manners.1));
        [self.record(other), self.record(one)]
    }

    fn manner(&mut self) -> Manner {
        Manner { first_node: self.random.random_range(0..2), timeout: Duration::from_millis(self.any(&TIMEOUTS_MS)) }
    }

    fn record(&mut self, delivered: (Call, Value)) -> (Call, Value) {
        self.progress.answered.fetch_add(1, Relaxed);
        self.calls.push(delivered.0.clone());
        delivered
    }
}

impl Call {
    fn is_server_error(&self) -> bool {
        matches!(self.outcome, Outcome::Refused { status: 500.., .. })
    }
}

async fn deliver(nodes: &[Api; 2], call: Call, manner: Manner) -> (Call, Value) {
    let mut call = Call { sent: Timestamp::now(), tries: 0, outcome: Outcome::Unanswered, ..call };
    let method = match call.kind {
        Kind::Amend | Kind::Expect => "PUT",
        Kind::Allocate => "PATCH",
        _ => "POST",
    };
    let (began, mut patience, mut has_stray) = (Instant::now(), manner.timeout, false);
    while began.elapsed() < PATIENCE {
        let node = &nodes[(manner.first_node + call.tries as usize) % 2];
        call.tries += 1;
        let request = node.request(method, &call.path).key(&call.key);
        let request = match call.body.as_str() {
            Some(file) => request.bytes(file),
            None => request.json(&call.body),
        };
        match timeout(patience, request.try_send()).await {
            Ok(Ok(reply)) if reply.status == 503 || reply.body["code"] == "in_progress" => {}
            Ok(Ok(reply)) => {
                (call.answered, call.outcome) = (Timestamp::now(), outcome(&call, &reply, has_stray));
                return (call, reply.body);
            }
            Ok(Err(_)) => has_stray = true,
            Err(_) => (has_stray, patience) = (true, patience * 2),
        }
        sleep(BEFORE_REPEAT * call.tries.min(5)).await;
    }
    (call, Value::Null)
}

fn outcome(call: &Call, reply: &Reply, has_stray: bool) -> Outcome {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    if reply.status >= 300 {
        let (code, detail) = (text(&reply.body["code"]), text(&reply.body["detail"]));
        return Outcome::Refused { status: reply.status, code, detail, has_stray };
    }
    if call.kind == Kind::Import {
        let is_skipped = reply.body["skipped"] == 1;
        if is_skipped || reply.body["imported"] == 1 {
            return Outcome::Done { order: None, applied: Vec::new(), is_replay: is_skipped };
        }
        return Outcome::Refused { status: reply.status, code: String::new(), detail: reply.text.clone(), has_stray };
    }
    let cells = reply.body["items"].as_array().into_iter().flatten();
    Outcome::Done {
        order: call.reference.as_ref().map(|_| serde_json::from_value(reply.body.clone()).unwrap()),
        applied: cells.filter(|cell| cell["result"] == "applied").map(|cell| text(&cell["sku"])).collect(),
        is_replay: reply.is_replay(),
    }
}
