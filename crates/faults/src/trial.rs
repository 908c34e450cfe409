//! One run: stock the shop, let the clients loose, break things, and let it all settle.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, atomic::Ordering::Relaxed},
    time::Duration,
};

use jiff::Timestamp;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tokio::{
    task::JoinSet,
    time::{Instant, sleep},
};

use crate::{
    Books, Fault, History, Report, Rig, audit, catalogue,
    rig::{Injury, reaches_ledger},
    workload::{Client, Progress},
};

/// A Redis that has lost writes may take holds until a node next compares it with the ledger.
pub(crate) const UNNOTICED: Duration = Duration::from_secs(1);
/// The other node learns of a setting within this.
const SETTINGS_SPREAD: Duration = Duration::from_secs(1);
/// Far longer than any hold that is made among faults.
const SETTLING: Duration = Duration::from_secs(30);
/// Longer than a frozen node may hold up the other.
const TIMED_FREEZE: Duration = Duration::from_millis(1_500);
const LASTING_HOLDS: usize = 8;

/// What has yet to end: short holds, units held for no reservation, waiting orders that have yet to follow their
/// inbound, overdue pickups that no event has told of, steps that are half done, and shards in use.
const UNSETTLED: &str = "SELECT \
    (SELECT count(*) FROM reservations WHERE status = 'held' AND expires_at < now() + interval '10 minutes') \
    + abs((SELECT sum(held) FROM cells) - (SELECT coalesce(sum(quantity), 0) FROM shipment_lines WHERE status = 'held') \
        + (SELECT coalesce(sum(units), 0) FROM waiting_lines WHERE is_held)) \
    + (SELECT count(*) FROM pools WHERE pool LIKE 'arrived/%' AND on_hand > 0) \
    + (SELECT count(*) FROM pools p WHERE pool LIKE 'incoming/%' AND on_hand < (SELECT sum(units) FROM waiting_lines w \
        WHERE (w.warehouse, 'incoming/' || awaits, w.sku) = (p.warehouse, pool, p.sku) AND NOT is_lost)) \
    + (SELECT count(*) FROM shipments WHERE pickup = 'ready' AND collect_by < now()) \
    + (SELECT count(*) FROM legs WHERE document ->> 'prepared' IS NOT NULL) \
    + (SELECT count(*) FROM cells WHERE held_offset <> 0) + (SELECT count(*) FROM spread_cells) \
    + (SELECT count(*) FROM shards WHERE part = 'allowance' AND on_hand > 0)";

pub struct Options {
    /// The `stockroute` under test.
    pub program: PathBuf,
    /// With this, the run begins on an earlier `stockroute`, which is upgraded under load.
    pub upgrade_from: Option<PathBuf>,
    pub seed: u64,
    pub cluster: bool,
    pub partitions: Option<u16>,
    /// The run goes on until it has had both this many faults and this many operations.
    pub faults: usize,
    pub operations: usize,
    /// And until the docks have had this many calls. They open seconds later, and a quick machine does not hurry them.
    pub dock_calls: usize,
    /// With this, the clients all want one cell of so many units, and only their attempts count as operations.
    pub flash_sale: Option<u32>,
    pub clients: u16,
    /// Whether some faults outlast the service's own deadlines and timeouts, and sales beside a frozen node are timed.
    pub long_faults: bool,
}

/// A finished run, with its installation still up.
pub struct Trial {
    pub rig: Rig,
    pub history: History,
    seed: u64,
    took: Duration,
}

impl Trial {
    /// It blocks while servers start, so await it outside the worker threads of a multi-threaded runtime.
    pub async fn run(options: &Options) -> Self {
        println!("Seed {}", options.seed);
        let mut random = StdRng::seed_from_u64(options.seed);
        let rig = Rig::start(options).await;
        let mut trial = Self {
            rig,
            history: History { flash_sale: options.flash_sale, ..History::default() },
            seed: options.seed,
            took: Duration::ZERO,
        };
        let (doors, progress) = (trial.rig.front_doors(), Arc::<Progress>::default());
        let mut client = |name: String| Client::new(name, random.random(), doors.clone(), progress.clone());

        catalogue::open_warehouses(&doors[0]).await;
        sleep(SETTINGS_SPREAD).await;
        let mut keeper = client("keeper".into());
        match options.flash_sale {
            Some(units) => keeper.stock_hot_cell(units).await,
            None => keeper.fill_shelves(2 + i64::from(options.clients) / 8).await,
        }

        let began = Instant::now();
        let mut clients = JoinSet::new();
        for client in (0..options.clients).map(|number| client(format!("c{number}"))) {
            match options.flash_sale {
                Some(units) => {
                    clients.spawn(client.rush((3.0 * f64::from(units) / options.operations as f64).min(1.0)))
                }
                None => clients.spawn(client.work()),
            };
        }
        clients.spawn(client("operator".into()).operate(options.flash_sale.is_some()));
        let done = || if options.flash_sale.is_some() { &progress.attempts } else { &progress.answered }.load(Relaxed);
        // Each of these knows only one node.
        let mut timers = [0, 1].map(|node| {
            let door = &doors[node];
            Client::new(format!("timer{node}"), random.random(), [door.clone(), door.clone()], progress.clone())
        });
        if options.upgrade_from.is_some() {
            trial.upgrade(&options.program, &mut random).await;
        }
        catalogue::add_carriers_and_pickup(&doors[0]).await;
        sleep(SETTINGS_SPREAD).await;
        progress.is_upgraded.store(true, Relaxed);
        // Only now, as the first release has no quotas.
        let seller =
            tokio::spawn(Client::new("seller".into(), options.seed, doors.clone(), progress.clone()).keep_a_stall());
        let (mut at_the_docks, docks) = (JoinSet::new(), Arc::<Progress>::default());
        if options.flash_sale.is_none() {
            // Their calls do not count as operations.
            let client = |name: &str, random: &mut StdRng| {
                Client::new(format!("dock-{name}"), random.random(), doors.clone(), docks.clone())
            };
            let mut manager = client("manager", &mut random);
            manager.open_docks().await;
            manager.open_showrooms().await;
            at_the_docks.spawn(manager.manage_showrooms());
            for number in 0..2 {
                at_the_docks.spawn(client(&format!("staff{number}"), &mut random).run_the_docks());
                at_the_docks.spawn(client(&format!("buyer{number}"), &mut random).preorder());
                at_the_docks.spawn(client(&format!("visitor{number}"), &mut random).buy_furniture());
            }
        }
        let mut deck = Vec::new();
        while trial.history.stalls.is_empty()
            && (trial.history.faults.len() < options.faults
                || !has_had_every_kind(&trial.history, options)
                || done() < options.operations
                || docks.answered.load(Relaxed) < options.dock_calls)
        {
            sleep(Duration::from_millis(random.random_range(200..800))).await;
            if options.faults > 0 {
                let faults = draw(&mut deck, options.cluster, &mut random);
                println!("{:>6.1?} {:>7} operations  {faults:?}", began.elapsed(), done());
                trial.suffer(&faults, options, &mut timers, &mut random).await;
            }
        }
        // The last units may be in holds that a fault has stranded, so the crowd stays until those have come back.
        if let Some(units) = options.flash_sale {
            trial.sell_out(units).await;
        }
        progress.must_stop.store(true, Relaxed);
        docks.must_stop.store(true, Relaxed);
        trial.history.dock_calls = at_the_docks.join_all().await.concat();
        trial.history.calls = clients.join_all().await.concat();
        trial.history.calls.extend(timers.into_iter().flat_map(|timer| timer.calls));
        trial.history.seller = seller.await.unwrap();
        trial.took = began.elapsed();

        trial.settle().await;
        for _ in (0..LASTING_HOLDS).filter(|_| options.flash_sale.is_none()) {
            keeper.hold_for_long().await;
        }
        trial.history.calls.extend(keeper.calls);
        trial.settle().await;
        trial
    }

    pub async fn books(&self) -> Books {
        Books::read(&self.rig).await
    }

    pub fn report(&self, books: &Books) -> Report {
        Report::new(self.seed, self.took, &self.history, books, audit(&self.history, books))
    }

    /// Writes what it takes to look into a violation, a JSON object a line.
    pub fn save(&self, books: &Books, folder: &Path) -> io::Result<()> {
        fn lines(rows: &[impl serde::Serialize]) -> String {
            rows.iter().map(|row| serde_json::to_string(row).unwrap() + "\n").collect()
        }
        fs::create_dir_all(folder)?;
        fs::write(folder.join("calls.jsonl"), lines(&self.history.calls))?;
        fs::write(folder.join("dock-calls.jsonl"), lines(&self.history.dock_calls))?;
        fs::write(folder.join("dock-events.jsonl"), lines(&books.docks.events))?;
        fs::write(folder.join("dock-movements.jsonl"), lines(&books.docks.movements))?;
        fs::write(folder.join("losses.jsonl"), lines(&self.history.losses))?;
        fs::write(folder.join("events.jsonl"), lines(&books.events))?;
        fs::write(folder.join("movements.jsonl"), lines(&books.movements))?;
        (0..)
            .zip(&self.rig.nodes)
            .try_for_each(|(index, node)| fs::write(folder.join(format!("{index}.log")), node.log()))
    }

    async fn suffer(&mut self, faults: &[Fault], options: &Options, timers: &mut [Client; 2], random: &mut StdRng) {
        let (mut injuries, mut safe_until) = (Vec::new(), None);
        for &fault in faults {
            if fault.loses_writes(options.cluster) {
                safe_until = Some(self.rig.logged_until());
            }
            injuries.push(self.rig.injure(fault, random).await);
            if options.long_faults
                && options.flash_sale.is_none()
                && let [Injury { fault: Fault::FreezeNode | Fault::FreezeProjector, node: Some(frozen), .. }] =
                    injuries[..]
            {
                self.history.sales_beside_a_freeze.push(timers[1 - frozen].time_sales(TIMED_FREEZE).await);
            }
            sleep(Duration::from_millis(random.random_range(20..400))).await;
        }
        if random.random_ratio(1, 10) && options.long_faults {
            sleep(Duration::from_millis(random.random_range(3_000..5_000))).await;
        }
        injuries.sort_by_key(|injury| injury.fault.part());
        for injury in injuries {
            self.rig.mend(injury).await;
        }
        let mended = Instant::now();
        if let Err(stall) = self.rig.serves().await {
            self.history.stalls.push(format!("after {faults:?}, {stall}"));
        }
        self.history.faults.extend(faults.iter().map(|fault| (*fault, mended.elapsed())));
        self.history.losses.extend(safe_until.map(|start| start..Timestamp::now() + UNNOTICED));
    }

    /// Units that do not sell in time are left for the auditor to find.
    async fn sell_out(&self, units: u32) {
        let unsold = format!("SELECT count(*) < {units} FROM reservations WHERE status = 'confirmed'");
        let began = Instant::now();
        while began.elapsed() < SETTLING && self.rig.sql(&unsold) == "t" {
            sleep(Duration::from_millis(200)).await;
        }
    }

    /// Reads no reservation, which would expire it. What has not ended in time is left for the auditor to find.
    async fn settle(&self) {
        let began = Instant::now();
        while began.elapsed() < SETTLING
            && !(reaches_ledger(&self.rig.nodes[0].api).await && self.rig.sql(UNSETTLED) == "0")
        {
            for cell in self.rig.sql("SELECT warehouse || '/stock/' || sku FROM spread_cells").lines() {
                let _ =
                    self.rig.nodes[0].api.request("DELETE", &format!("/v1/warehouses/{cell}/spread")).try_send().await;
            }
            sleep(Duration::from_millis(200)).await;
        }
    }
}

/// A run with fewer faults than there are kinds need not.
fn has_had_every_kind(history: &History, options: &Options) -> bool {
    let all = Fault::all(options.cluster);
    options.faults < all.len() || all.iter().all(|kind| history.faults.iter().any(|(fault, _)| fault == kind))
}

/// The next fault of a shuffled deck, so that every kind has its turn, and often one of another part with it. Some
/// come while the tables lag.
fn draw(deck: &mut Vec<Fault>, cluster: bool, random: &mut StdRng) -> Vec<Fault> {
    if deck.is_empty() {
        *deck = Fault::all(cluster);
        deck.shuffle(random);
    }
    let first = deck.remove(0);
    let second = deck.iter().position(|fault| fault.can_overlap(first)).filter(|_| random.random_ratio(2, 3));
    let mut faults: Vec<_> = [first].into_iter().chain(second.map(|index| deck.remove(index))).collect();
    if faults.iter().all(|fault| fault.can_overlap(Fault::StallTables)) && random.random_ratio(1, 4) {
        faults.push(Fault::StallTables);
    }
    faults.sort_by_key(|fault| !fault.locks_a_table());
    faults
}
