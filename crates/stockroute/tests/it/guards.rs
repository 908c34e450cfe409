//! The script's guards against their twin in Rust, which works out every movement from the journal.

use std::{collections::BTreeMap, sync::Arc};

use futures_util::future::join_all;
use jiff::{SignedDuration, Timestamp};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use redis::Commands;
use stockroute_journal::guards::{self, Carry, Refusal};
use stockroute_journal::{CounterState, codec};
use stockroute_model::{
    Action, AsOf, Cause, Count, Counter, Delta, Epoch, Guard, Levels, Move, Movement, Position, Shift, Units,
};
use stockroute_reservation::{Matrix, Outcome, Partition, Redis, Write};
use stockroute_testkit::{PATIENCE, RedisServer};
use tokio::time::Instant;

const EPOCH: Epoch = Epoch(7);
const BATCHES: usize = 1_500;
const SKUS_A_SERIES: usize = 3;
/// Counters start afresh this often, so that new ones are tried too.
const BATCHES_A_SERIES: usize = 25;

type Counters = BTreeMap<Counter, CounterState>;

/// On one thread, writes that are begun together share a script call.
#[tokio::test]
async fn the_script_and_its_twin_agree_on_every_refusal_and_every_level() {
    let server = RedisServer::start(&[]);
    let partition = open(&server).await;
    let mut redis = server.connection().unwrap();
    let hash = server.run::<Vec<String>>("KEYS *:meta")[0].replace(":meta", ":counters");
    let (mut random, mut counters) = (StdRng::seed_from_u64(16), Counters::new());
    let (mut refusals, mut whole_batches) = (BTreeMap::<String, usize>::new(), 0);
    for batch in 0..BATCHES {
        let before = partition.status().await.unwrap();
        let mut dice = Dice { random: &mut random, series: batch / BATCHES_A_SERIES, now: before.now };
        let only_orders = batch % 3 > 0;
        let writes: Vec<_> = (0..=batch % 5).map(|_| dice.write(&counters, only_orders)).collect();
        let outcomes = join_all(writes.iter().map(|write| partition.write(write))).await;
        let after = partition.last_status().unwrap();
        assert!(after.head.number <= before.head.number + 1, "the writes did not share a call");

        let (mut made, mut is_whole) = (Vec::new(), only_orders);
        for (write, outcome) in writes.iter().zip(outcomes) {
            match (outcome.unwrap(), predict(&mut counters, &write.moves, after.now)) {
                (Outcome::Applied { movements, .. }, Ok(expected)) => {
                    assert_eq!(movements, expected, "{write:?}");
                    made.push(movements);
                }
                (Outcome::Refused(faults), Err(expected)) => {
                    let faults: Vec<_> = faults.iter().map(|fault| format!("{fault:?}")).collect();
                    assert_eq!(faults, Vec::from_iter(expected.iter().map(|fault| format!("{fault:?}"))), "{write:?}");
                    expected.iter().for_each(|(_, why, _)| *refusals.entry(format!("{why:?}")).or_default() += 1);
                    is_whole = false;
                }
                (outcome, expected) => panic!("{write:?} met {outcome:?}, and the twin says {expected:?}"),
            }
        }
        whole_batches += usize::from(is_whole);
        for counter in writes.iter().flat_map(|write| &write.moves).map(|one| &one.counter) {
            let stored: Option<Vec<u8>> = redis.hget(&hash, codec::counter_key(counter)).unwrap();
            let state = stored.map_or_else(CounterState::default, |bytes| CounterState::stored(&bytes).unwrap());
            assert_eq!(state, counters.get(counter).copied().unwrap_or_default(), "{counter:?} after {writes:?}");
        }
        let journal = partition.journal(before.head.number, &after).await.unwrap();
        let changes = journal.into_iter().flat_map(|entry| entry.changes);
        assert_eq!(Vec::from_iter(changes.map(|change| change.movements)), made);
    }
    assert!(refusals.len() == 5 && refusals.values().all(|times| *times >= 10), "{refusals:?}");
    assert!(whole_batches > BATCHES / 10, "only {whole_batches} batches could be summed");
}

async fn open(server: &RedisServer) -> Arc<Partition> {
    let matrix = Matrix::new(Redis::connect(&server.url()).await.unwrap().into(), 1, u64::from(u32::MAX));
    let partition = matrix.partitions()[0].clone();
    let empty = partition.status().await.unwrap();
    partition.reset(&empty, uuid::Uuid::nil(), EPOCH, Position::default()).await.unwrap().open().await.unwrap();
    partition.trust(EPOCH, 0);
    partition
}

/// One write, all or nothing, by the twin.
fn predict(
    counters: &mut Counters,
    moves: &[Move],
    now: Timestamp,
) -> Result<Vec<Movement>, Vec<(Counter, Refusal, Levels)>> {
    let (mut staged, mut movements, mut faults) = (Counters::new(), Vec::new(), Vec::new());
    let mut carry = Carry::default();
    for Move { counter, action } in moves {
        let before = staged.get(counter).or(counters.get(counter)).copied().unwrap_or_default();
        let mut state = before;
        match guards::apply(counter, &mut state, action, &mut carry, now) {
            Ok(movement) => {
                staged.insert(counter.clone(), state);
                movements.push(movement);
            }
            Err(refusal) => faults.push((counter.clone(), refusal, before.levels)),
        }
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    counters.extend(staged);
    Ok(movements)
}

/// Figures are small, so that guards are often just met or just missed, and now and then they are at the limit.
struct Dice<'a> {
    random: &'a mut StdRng,
    series: usize,
    now: Timestamp,
}

impl Dice<'_> {
    /// The moves of orders are those that a batch can sum.
    fn write(&mut self, counters: &Counters, is_order: bool) -> Write {
        let mut moves = Vec::new();
        for _ in 0..self.random.random_range(1..=2) {
            let sku = format!("{}-{}", self.series, self.random.random_range(0..SKUS_A_SERIES));
            let counter = Counter::Cell("east".parse().unwrap(), sku.parse().unwrap());
            let levels = counters.get(&counter).copied().unwrap_or_default().levels;
            if self.random.random_ratio(1, 12) {
                let on_hand = levels.on_hand.saturating_sub(self.random.random_range(0..5) / 4);
                moves.push(Move { counter: counter.clone(), action: Action::expect(on_hand) });
            }
            // Only one SKU of a series is protected, since a batch with such a cell is not summed.
            if sku.ends_with("-0") && self.random.random_ratio(1, 3) {
                let protected = Counter::Cell("protected".parse().unwrap(), sku.parse().unwrap());
                let its = counters.get(&protected).copied().unwrap_or_default().levels;
                let action = if is_order { self.step(&its) } else { self.count(&its) };
                moves.extend([
                    Move { counter: protected, action },
                    Move { counter: counter.clone(), action: Action::PROTECT },
                ]);
            }
            moves.push(Move { counter, action: if is_order { self.step(&levels) } else { self.any_action(&levels) } });
        }
        Write { moves, cause: Some(Cause::new("test", "tried")), ..Write::new(EPOCH, Instant::now() + PATIENCE) }
    }

    fn step(&mut self, levels: &Levels) -> Action {
        let units = self.random.random_range(1..4);
        let shapes = [(0, 1, 0), (0, -1, 0), (0, -1, 1), (0, 0, 1), (-1, 0, -1), (2, 0, 0), (1, -1, 0), (0, 0, -1)];
        let (on_hand, held, committed) = *shapes.choose(self.random).unwrap();
        let near = (levels.on_hand + levels.held).saturating_add(levels.committed + self.random.random_range(0..6));
        let guards = [Guard::None, Guard::Stock, Guard::Stock, Guard::Takeover, Guard::Credit(2), Guard::Limit(near)];
        let by = Delta { on_hand: on_hand * units, held: held * units, committed: committed * units };
        Action::Shift(Shift { by, guard: *guards.choose(self.random).unwrap(), occurred_at: None })
    }

    fn any_action(&mut self, levels: &Levels) -> Action {
        let flow = levels.flow + self.random.random_range(0..2);
        match self.random.random_range(0..15) {
            0 => self.step(levels),
            12 => Action::owe(self.random.random_range(-6..5)),
            13 => {
                let by = Delta { committed: self.random.random_range(0..3), ..Delta::ZERO };
                Action::Shift(Shift { by, guard: Guard::SET_ASIDE, occurred_at: None })
            }
            14 => {
                let by = Delta::on_hand(-self.random.random_range(0..9));
                Action::Shift(Shift { by, guard: Guard::ON_HAND, occurred_at: None })
            }
            11 => Action::DELETE,
            10 => {
                let by = Delta { on_hand: -self.random.random_range(1..12), held: 0, committed: -1 };
                Action::Shift(Shift { by, guard: Guard::Forced, occurred_at: None })
            }
            1..5 => {
                let guard = *[Guard::Unpromised, Guard::Forced, Guard::Flow(flow)].choose(self.random).unwrap();
                let by = Delta::on_hand(i64::from(self.units().get()) - 8);
                Action::Shift(Shift { by, guard, occurred_at: self.maybe(Self::time) })
            }
            5..8 => self.count(levels),
            8 => Action::Configure {
                safety_stock: self.maybe(|dice| dice.random.random_range(0..3_i64).try_into().unwrap()),
                unit_cost: self.maybe(|dice| dice.random.random_range(0..3_i64).try_into().unwrap()),
            },
            _ => Action::Drain,
        }
    }

    /// One in three is as an import's usually are, for which the script has a shorter way.
    fn count(&mut self, levels: &Levels) -> Action {
        if self.random.random_ratio(1, 3) {
            let as_of = Some(AsOf { time: self.time(), flow: levels.flow, backdated: levels.backdated });
            return Action::Count(Count {
                on_hand: self.maybe(Self::units).unwrap_or_default(),
                expected_on_hand: None,
                as_of,
            });
        }
        let backdated = levels.backdated + u16::from(self.random.random_ratio(1, 4));
        let expected =
            Units::try_from(i64::from(levels.on_hand.saturating_sub(self.random.random_range(0..2)))).unwrap();
        let flow = levels.flow - self.random.random_range(0..4);
        let as_of = self.maybe(|dice| AsOf { time: dice.time(), flow, backdated });
        Action::Count(Count { on_hand: self.units(), expected_on_hand: self.maybe(|_| expected), as_of })
    }

    fn units(&mut self) -> Units {
        let few = self.random.random_range(0..24);
        Units::try_from(if self.random.random_ratio(1, 8) { i64::from(Units::MAX) - few } else { few }).unwrap()
    }

    /// Mostly of the last few batches, and sometimes still to come.
    fn time(&mut self) -> Timestamp {
        self.now - SignedDuration::from_micros(self.random.random_range(-5_000..50_000))
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.random.random_bool(0.5).then(|| make(self))
    }
}
