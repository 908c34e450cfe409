//! The protocol for a step across partitions, with its coordinator stopped before each of its messages.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

mod scene;
mod tap;

use std::sync::Arc;

use futures_util::{StreamExt, stream};
use stockroute_fulfillment::Error;
use stockroute_ledger::Ledger;
use stockroute_model::Status;
use stockroute_testkit::{RedisServer, eventually};

use self::{
    scene::{Node, PARTITIONS, Step},
    tap::Tap,
};

/// Each step, with the number of writes that it makes.
const STEPS: [(Step, usize); 7] = [
    (Step::Hold, 6),
    (Step::Sale, 6),
    (Step::Confirm, 6),
    (Step::Amend, 6),
    (Step::Release, 3),
    (Step::Ship, 4),
    (Step::Reject, 6),
];
/// A case mostly waits for a deadline to pass.
const CASES_AT_ONCE: usize = 32;

#[derive(Debug, Clone, Copy)]
struct Case {
    step: Step,
    writes: usize,
    /// How many writes reach Redis before the coordinator is stopped.
    delivered: usize,
    mishap: Mishap,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Mishap {
    /// Each write is sent twice, and the coordinator hears the second reply.
    Repeated,
    /// The withheld write and all the others arrive again, in reverse, while the next node works.
    Delayed,
    /// A partition fails over to a replica that has only what the ledger has.
    TakenBack(u16),
}

#[tokio::test(flavor = "multi_thread")]
async fn wherever_the_coordinator_stops_another_node_leaves_the_step_whole_or_undone() {
    let redis = Arc::new(RedisServer::start(&["databases 256"]));
    let folder = tempfile::tempdir().unwrap();
    let scout = Node::start(&redis.url(), Ledger::open_file(&folder.path().join("scout")).await.unwrap()).await;
    scout.stock().await;
    let key = scout.key_for_home_zero().await;

    let mishaps = || [Mishap::Repeated, Mishap::Delayed].into_iter().chain((0..PARTITIONS).map(Mishap::TakenBack));
    let cases = STEPS.into_iter().flat_map(|(step, writes)| {
        (1..=writes).flat_map(move |delivered| mishaps().map(move |mishap| Case { step, writes, delivered, mishap }))
    });
    let run = |(case, database): (Case, u32)| {
        let file = folder.path().join(database.to_string());
        let (redis, key) = (redis.clone(), key.clone());
        async move { play(case, &redis, database, Ledger::open_file(&file).await.unwrap(), &key).await }
    };
    let losses: Vec<bool> = stream::iter(cases.zip(1..)).map(run).buffer_unordered(CASES_AT_ONCE).collect().await;
    assert!(losses.iter().filter(|lost| **lost).count() >= 10, "too few cases had unrelayed writes to take back");
}

/// True if journal entries were taken back.
async fn play(case: Case, redis: &RedisServer, database: u32, ledger: Ledger, key: &str) -> bool {
    let Case { step, writes, delivered, mishap } = case;
    let url = format!("{}/{database}", redis.url());
    let config = redis::AsyncConnectionConfig::new().set_response_timeout(None).set_connection_timeout(None);
    let direct =
        redis::Client::open(&*url).unwrap().get_multiplexed_async_connection_with_config(&config).await.unwrap();
    let tap = Tap::to(redis.port, direct).await;
    let first = Node::start(&format!("redis://127.0.0.1:{}/{database}", tap.port), ledger.clone()).await;
    first.stock().await;
    let before = first.set_up(step, key).await;

    tap.arm(delivered, mishap == Mishap::Repeated);
    let answer = tap.stopped.run_until_cancelled(first.take(step, key, before.as_ref())).await.and_then(Result::ok);
    if delivered == writes && mishap != Mishap::Repeated && answer.is_some() {
        assert_eq!(tap.writes_seen(), writes, "{case:?} was not stopped at every write");
    }
    tap.stopped.cancel();
    first.0.halt().await;
    let has_lost = match mishap {
        Mishap::TakenBack(number) => tap.take_back(number, ledger.head(number).await.unwrap().1.position.number).await,
        _ => false,
    };

    let next = Node::start(&url, ledger).await;
    if mishap == Mishap::Delayed {
        tap.deliver_late().await;
    }
    let adds_up = async || next.adds_up().await.ok().filter(|adds_up| *adds_up);
    // A lost release may leave a hold without its legs, until the client's repeat or the deadline ends it.
    if !(step == Step::Release && has_lost) {
        eventually(&format!("{case:?} adds up with no client"), adds_up).await;
    }
    if let Some(answered) = answer.as_ref().filter(|_| !matches!(step, Step::Hold | Step::Release)) {
        assert_eq!(&next.read(answered.id).await.unwrap(), answered, "{case:?}");
    }

    let repeat = async || match next.take(step, key, before.as_ref()).await {
        Err(Error::Unavailable(_) | Error::InProgress) => None,
        answer => Some(answer.unwrap_or_else(|error| panic!("{case:?}: {error}"))),
    };
    let after = eventually(&format!("{case:?} is answered"), repeat).await;
    tap.deliver_late().await;
    eventually(&format!("{case:?} adds up after a repeat"), adds_up).await;
    let [only] = &next.reservations().await.unwrap()[..] else { panic!("{case:?} did not act once") };
    if !(step == Step::Hold && only.status == Status::Expired) {
        assert_eq!((only, only.version), (&after, if before.is_some() { 2 } else { 1 }), "{case:?}");
    }
    next.0.shut_down().await;
    has_lost
}
