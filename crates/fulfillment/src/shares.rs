//! Each party's share of a node, so that one seller or warehouse cannot crowd out checkout or the others.
//!
//! Work is counted in *points*. A party may spend ten seconds' worth at once, and then waits until it has earned more.
//! Keys of the other roles are the shop's own, and nothing here holds them back.

use std::{
    collections::HashMap,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use stockroute_model::{Key, Role, SellerId, WarehouseId};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, TryAcquireError},
    time::{Instant, sleep_until, timeout},
};

/// About a fifth of a core.
const POINTS_A_SECOND: u64 = 2_000;
/// A key with a high `rate_limit` earns this much for each request that it may make.
const POINTS_A_REQUEST: u64 = 4;
const BURST: Duration = Duration::from_secs(10);
/// A change waits for the disk, and may leave an idempotency key in Redis for a day.
const POINTS_A_CHANGE: u64 = 50;
const BYTES_A_POINT: u64 = 4 << 10;
const MICROSECONDS_A_POINT: u64 = 100;

const REQUESTS_AT_WORK: usize = 8;
const REQUESTS_WAITING: usize = 512;
const LONGEST_WAIT: Duration = Duration::from_secs(10);
/// Of all parties together. It leaves half of the ledger's readers to the shop.
const LONG_WORK_AT_ONCE: usize = 4;
/// The rows of all parties' large files that are being imported, which are in memory meanwhile.
const ROWS_AT_ONCE: u32 = 1_500_000;
/// A file of up to so many rows is not counted, so large ones never keep it out.
const FEW_ROWS: u32 = 50_000;

/// The seller, or the warehouses, that a key is for.
type Party = (Option<SellerId>, Vec<WarehouseId>);

/// Something that costs points.
#[derive(Debug, Clone, Copy)]
pub enum Work {
    /// A change of so many lines.
    Change(usize),
    /// Rows of a stock file, which are cheaper than lines as they need no answer.
    Rows(usize),
    Bytes(usize),
    Time(Duration),
}

pub(crate) struct Shares {
    accounts: Mutex<HashMap<Party, Weak<Account>>>,
    long_work: Arc<Semaphore>,
    rows: Arc<Semaphore>,
}

/// What a party's keys have in common.
#[derive(Debug)]
struct Account {
    /// When the party will have earned all that it has spent.
    paid_at: Mutex<Instant>,
    places: Arc<Semaphore>,
    at_work: Arc<Semaphore>,
    own_long_work: Arc<Semaphore>,
    all_long_work: Arc<Semaphore>,
    all_rows: Arc<Semaphore>,
}

/// One key's use of its party's account.
#[derive(Debug, Clone, Default)]
pub struct Share(Option<(Arc<Account>, u64)>);

// A released `Actor` is both, and holds a share. No panic can leave an account half changed.
impl UnwindSafe for Share {}
impl RefUnwindSafe for Share {}

/// Lets a request be worked on, until it is dropped.
pub struct RequestTurn {
    _permits: [OwnedSemaphorePermit; 2],
}

/// Charges for the time until it is dropped.
pub(crate) struct Stopwatch {
    share: Share,
    began: Instant,
    _permits: Vec<OwnedSemaphorePermit>,
}

impl Default for Shares {
    fn default() -> Self {
        let [long_work, rows] = [LONG_WORK_AT_ONCE, ROWS_AT_ONCE as usize].map(|room| Semaphore::new(room).into());
        Self { accounts: Mutex::default(), long_work, rows }
    }
}

impl Shares {
    pub(crate) fn of(&self, key: &Key) -> Share {
        if !matches!(key.role, Role::Seller | Role::Warehouse) {
            return Share::default();
        }
        let mut accounts = self.accounts.lock();
        let kept = accounts.entry((key.seller.clone(), key.warehouses.clone())).or_default();
        let account = kept.upgrade().unwrap_or_else(|| {
            Arc::new(Account {
                paid_at: Mutex::new(Instant::now()),
                places: Semaphore::new(REQUESTS_AT_WORK + REQUESTS_WAITING).into(),
                at_work: Semaphore::new(REQUESTS_AT_WORK).into(),
                own_long_work: Semaphore::new(1).into(),
                all_long_work: self.long_work.clone(),
                all_rows: self.rows.clone(),
            })
        });
        *kept = Arc::downgrade(&account);
        Share(Some((account, POINTS_A_SECOND.max(POINTS_A_REQUEST * u64::from(key.rate_limit.unwrap_or(0))))))
    }
}

impl Share {
    /// Waits until the party has a turn free and owes nothing. None if that would take too long.
    pub async fn admit(&self) -> Option<RequestTurn> {
        let (account, _) = self.0.as_ref()?;
        let place = account.places.clone().try_acquire_owned().ok()?;
        let turn = async {
            let turn = account.at_work.clone().acquire_owned().await.ok()?;
            self.pay_off().await;
            Some(RequestTurn { _permits: [place, turn] })
        };
        timeout(LONGEST_WAIT, turn).await.ok()?
    }

    /// For work that has been done. Returns when what the party owed before it will be paid.
    pub fn charge(&self, work: Work) -> Instant {
        let now = Instant::now();
        let Some((account, points_a_second)) = &self.0 else { return now };
        let mut paid_at = account.paid_at.lock();
        let owed_until = now.max(*paid_at);
        *paid_at = owed_until + Duration::from_secs_f64(work.points() / *points_a_second as f64);
        now + (owed_until - now).saturating_sub(BURST)
    }

    /// For work that is about to be done. Those who spend at once are let go one after another.
    pub(crate) async fn spend(&self, work: Work) {
        let due = self.charge(work);
        if due > Instant::now() {
            sleep_until(due).await;
        }
    }

    pub(crate) fn stopwatch(&self) -> Stopwatch {
        Stopwatch { share: self.clone(), began: Instant::now(), _permits: Vec::new() }
    }

    /// Waits for a turn at a search, a survey or the like, of which a party does one at a time.
    pub(crate) async fn long_work(&self) -> Stopwatch {
        let mut permits = Vec::new();
        if let Some((account, _)) = &self.0 {
            permits.extend(account.own_long_work.clone().acquire_owned().await);
            self.pay_off().await;
            permits.extend(account.all_long_work.clone().acquire_owned().await);
        }
        Stopwatch { share: self.clone(), began: Instant::now(), _permits: permits }
    }

    /// Takes room for a file's rows, until the result is dropped, or fails if other parties' files leave too little.
    pub(crate) fn keep_rows(&self, rows: u32) -> Result<Option<OwnedSemaphorePermit>, TryAcquireError> {
        let Some((account, _)) = self.0.as_ref().filter(|_| rows > FEW_ROWS) else { return Ok(None) };
        account.all_rows.clone().try_acquire_many_owned(rows.min(ROWS_AT_ONCE)).map(Some)
    }

    /// Runs a read of the ledger as [long work](Self::long_work).
    pub(crate) async fn search<T>(&self, read: impl Future<Output = T>) -> T {
        let _turn = self.long_work().await;
        read.await
    }

    async fn pay_off(&self) {
        self.spend(Work::Bytes(0)).await;
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        self.share.charge(Work::Time(self.began.elapsed()));
    }
}

impl Work {
    fn points(self) -> f64 {
        match self {
            Self::Change(lines) => (POINTS_A_CHANGE + lines as u64) as f64,
            Self::Rows(rows) => rows as f64 / 4.0,
            Self::Bytes(bytes) => bytes as f64 / BYTES_A_POINT as f64,
            Self::Time(time) => time.as_micros() as f64 / MICROSECONDS_A_POINT as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::{Actor, Call};

    const _: fn() = || {
        fn as_released<T: Send + Sync + UnwindSafe + RefUnwindSafe>() {}
        as_released::<(Actor, Call)>();
    };

    fn key(seller: Option<&str>, rate_limit: Option<u32>) -> Key {
        let seller = seller.map(|seller| seller.parse().unwrap());
        Key { rate_limit, ..Actor::acting_for(seller.as_ref(), &Shares::default()).key }
    }

    /// Whether a change must wait a minute or more, after 200,000 points have been spent.
    fn waits_after_a_rush(spender: &Share, next: &Share) -> bool {
        let began = Instant::now();
        spender.charge(Work::Change(199_950));
        next.charge(Work::Change(1)) >= began + Duration::from_secs(60)
    }

    #[test]
    fn work_past_the_burst_delays_the_partys_own_keys_and_nobody_else() {
        let shares = Shares::default();
        let of = |seller| shares.of(&key(seller, None));
        assert!(waits_after_a_rush(&of(Some("a")), &of(Some("a"))));
        assert!(!waits_after_a_rush(&of(Some("b")), &of(Some("c"))));
        assert!(!waits_after_a_rush(&of(None), &of(None)));
        let trusted = shares.of(&key(Some("d"), Some(100_000)));
        assert!(!waits_after_a_rush(&trusted, &trusted));
    }

    #[tokio::test]
    async fn a_request_waits_for_a_turn_and_for_what_its_party_owes() {
        let share = Shares::default().of(&key(Some("a"), None));
        let mut turns: Vec<_> = (0..REQUESTS_AT_WORK).map(|_| share.admit().now_or_never().unwrap().unwrap()).collect();
        assert!(share.admit().now_or_never().is_none());
        turns.pop();
        assert!(share.admit().now_or_never().is_some());
        share.charge(Work::Time(Duration::from_secs(60)));
        assert!(share.admit().now_or_never().is_none());
    }
}
