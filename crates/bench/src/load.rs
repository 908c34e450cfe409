//! The load generator: one thread of keep-alive connections, each with one order under way at a time.

use std::{
    collections::{BTreeMap, VecDeque},
    io::Write,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use rand::{
    RngExt, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, index::sample_array},
};
use serde::Deserialize;
use tokio::{sync::Semaphore, task::JoinSet};

use crate::{catalogue::ZIP_CODES, http::Connection, percentile};

pub const CONNECTIONS: usize = 128;
/// Real holds last minutes, so a hold and its confirm must not share the work of writing them down.
pub const NEWER_HOLDS: usize = 2_000;
/// Arrivals are scheduled on a grid this fine. Tokio's own timer would add up to a millisecond to each.
const TICK: Duration = Duration::from_micros(250);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Work {
    pub cart: Cart,
    pub life: Life,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cart {
    /// One unit each of three SKUs, drawn evenly from the first so many.
    ThreeOf(usize),
    /// One unit of the SKU with this number.
    Only(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Life {
    Hold,
    HoldThenConfirm,
    /// Each hold is confirmed once there are [`NEWER_HOLDS`] after it.
    ConfirmLater,
    /// Half of the holds are released, and half are confirmed and shipped.
    ToTheEnd,
}

#[derive(Debug, Clone, Copy)]
pub enum Pace {
    /// Each connection begins an order as soon as its last has ended.
    Flat,
    /// Orders arrive at this rate whatever the server does. One that finds no free connection waits, on the clock.
    PerSecond(f64),
}

#[derive(Default)]
pub struct Tally {
    /// Holds that were granted, whatever became of them.
    pub held: u64,
    /// Of each order that went through all its steps, the time from when it was due.
    pub times: Vec<Duration>,
    /// Of each confirm that succeeded, the time from when it was sent.
    pub confirm_times: Vec<Duration>,
    /// The requests that did not succeed, by step and status.
    pub failures: BTreeMap<(&'static str, u16), u64>,
}

pub struct Generator {
    buyers: Vec<Buyer>,
}

struct Buyer {
    connection: Connection,
    random: SmallRng,
    body: Vec<u8>,
    tally: Tally,
    /// The paths of the holds that wait for their confirm, oldest first. All buyers share them.
    unpaid: Arc<Mutex<VecDeque<String>>>,
}

struct Schedule {
    began: Instant,
    length: Duration,
    pace: Pace,
    /// A permit for each order that is due and not begun.
    due: Semaphore,
    begun: AtomicU64,
}

#[derive(Deserialize)]
struct Sale {
    shipments: Vec<Shipment>,
}

#[derive(Deserialize)]
struct Shipment {
    id: String,
}

impl Cart {
    pub fn lines(self) -> u64 {
        if matches!(self, Self::ThreeOf(_)) { 3 } else { 1 }
    }
}

impl Generator {
    /// The connections are dealt out evenly to the ports.
    pub async fn connect(ports: &[u16], key: &str, connections: usize) -> Self {
        // No two buyers share a seed, or their idempotency keys would be the same.
        static SEEDS: AtomicU64 = AtomicU64::new(0);
        std::sync::LazyLock::force(&ZIP_CODES);
        let (mut buyers, unpaid) = (Vec::new(), Arc::<Mutex<_>>::default());
        for &port in ports.iter().cycle().take(connections) {
            let random = SmallRng::seed_from_u64(SEEDS.fetch_add(1, Ordering::Relaxed));
            let connection = Connection::open(port, key).await;
            buyers.push(Buyer {
                connection,
                random,
                body: Vec::new(),
                tally: Tally::default(),
                unpaid: unpaid.clone(),
            });
        }
        Self { buyers }
    }

    /// Begins orders for this long, and waits for the last to end.
    pub async fn run(&mut self, work: Work, pace: Pace, length: Duration) -> Tally {
        let schedule = Schedule::start(pace, length);
        let buy = |mut buyer: Buyer| {
            let schedule = schedule.clone();
            async move {
                while let Some(due) = schedule.next().await {
                    if buyer.order(work).await.is_some() {
                        buyer.tally.times.push(due.elapsed());
                    }
                }
                buyer
            }
        };
        self.buyers = self.buyers.drain(..).map(buy).collect::<JoinSet<_>>().join_all().await;
        let mut total = Tally::default();
        self.buyers.iter_mut().for_each(|buyer| total.add(std::mem::take(&mut buyer.tally)));
        total
    }
}

impl Tally {
    pub fn completed(&self) -> f64 {
        self.times.len() as f64
    }

    pub fn failed(&self, step: &str) -> u64 {
        self.failures.iter().filter(|((failed, _), _)| *failed == step).map(|(_, count)| count).sum()
    }

    /// The milliseconds that this share of the completed orders did not exceed.
    pub fn milliseconds(&mut self, share: f64) -> f64 {
        percentile(&mut self.times, share).as_secs_f64() * 1e3
    }

    pub fn add(&mut self, other: Self) {
        self.held += other.held;
        self.times.extend(other.times);
        self.confirm_times.extend(other.confirm_times);
        other.failures.into_iter().for_each(|(kind, count)| *self.failures.entry(kind).or_default() += count);
    }
}

impl Schedule {
    fn start(pace: Pace, length: Duration) -> Arc<Self> {
        let schedule = Arc::new(Self { began: Instant::now(), length, pace, due: Semaphore::new(0), begun: 0.into() });
        if let Pace::PerSecond(rate) = pace {
            let schedule = schedule.clone();
            std::thread::spawn(move || schedule.release(rate));
        }
        schedule
    }

    fn release(&self, rate: f64) {
        for offset in (0..).map(|number| offset(number, rate)).take_while(|offset| *offset < self.length) {
            std::thread::sleep(offset.saturating_sub(self.began.elapsed()));
            self.due.add_permits(1);
        }
        // Every buyer now draws a number that is past the end, and stops.
        self.due.add_permits(Semaphore::MAX_PERMITS / 2);
    }

    /// When the next order was due, once it is.
    async fn next(&self) -> Option<Instant> {
        let offset = match self.pace {
            Pace::Flat => self.began.elapsed(),
            Pace::PerSecond(rate) => {
                self.due.acquire().await.ok()?.forget();
                offset(self.begun.fetch_add(1, Ordering::Relaxed), rate)
            }
        };
        (offset < self.length).then(|| self.began + offset)
    }
}

fn offset(number: u64, rate: f64) -> Duration {
    TICK * (number as f64 / rate / TICK.as_secs_f64()) as u32
}

impl Buyer {
    /// None if a step failed, or no order has ended.
    async fn order(&mut self, work: Work) -> Option<()> {
        self.write_order(work.cart);
        let answer = self.connection.post("/v1/reservations", Some(self.random.random()), &self.body).await;
        let hold = success(&mut self.tally, "hold", answer)?;
        self.tally.held += 1;
        if work.life == Life::Hold {
            return Some(());
        }
        let mut path = format!("/v1/reservations/{}", id_of(hold));
        if work.life == Life::ConfirmLater {
            let mut unpaid = self.unpaid.lock();
            unpaid.push_back(path);
            path = (unpaid.len() > NEWER_HOLDS).then(|| unpaid.pop_front())??;
        }
        if work.life == Life::ToTheEnd && self.random.random() {
            return self.step(&path, "release").await.map(drop);
        }
        let sent = Instant::now();
        let sale = self.step(&path, "confirm").await?;
        let sale = (work.life == Life::ToTheEnd).then(|| serde_json::from_slice::<Sale>(sale).unwrap());
        self.tally.confirm_times.push(sent.elapsed());
        for shipment in sale.into_iter().flat_map(|sale| sale.shipments) {
            self.step(&format!("{path}/shipments/{}", shipment.id), "ship").await?;
        }
        Some(())
    }

    async fn step(&mut self, path: &str, step: &'static str) -> Option<&[u8]> {
        success(&mut self.tally, step, self.connection.post(&format!("{path}/{step}"), None, b"").await)
    }

    fn write_order(&mut self, cart: Cart) {
        let zip_code = ZIP_CODES.choose(&mut self.random).unwrap();
        let skus: &[usize] = match cart {
            Cart::ThreeOf(skus) => &sample_array::<_, 3>(&mut self.random, skus).unwrap(),
            Cart::Only(sku) => &[sku],
        };
        self.body.clear();
        write!(self.body, r#"{{"destination":{{"country":"US","postal_code":"{zip_code}"}},"lines":["#).unwrap();
        skus.iter().for_each(|sku| write!(self.body, r#"{{"sku":"SKU-{sku}","quantity":1}},"#).unwrap());
        self.body.pop();
        self.body.extend_from_slice(b"]}");
    }
}

fn success<'a>(tally: &mut Tally, step: &'static str, (status, body): (u16, &'a [u8])) -> Option<&'a [u8]> {
    assert!(matches!(status, 200 | 201 | 409 | 503), "{step}: {status} {}", String::from_utf8_lossy(body));
    if status >= 400 {
        *tally.failures.entry((step, status)).or_default() += 1;
    }
    (status < 400).then_some(body)
}

/// Every server here puts the id first, which spares parsing the rest.
fn id_of(hold: &[u8]) -> &str {
    let rest = hold.strip_prefix(br#"{"id":""#).expect("a hold begins with its id");
    str::from_utf8(rest.split(|byte| *byte == b'"').next().unwrap()).unwrap()
}
