//! Building the parts, starting their background work, and stopping it.

use std::{sync::Arc, time::Duration};

use jiff::Timestamp;
use stockroute_ledger::{Installation, Ledger};
use stockroute_reservation::{Matrix, Partition, Redis};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use crate::{
    Condition, Mismatch, Options, Tallies,
    admission::Admission,
    availability::{Availability, Offload},
    cell_quota::CellQuota,
    durability::Durability,
    events::Events,
    limits::CustomerLimits,
    monitor::Monitor,
    operation::Receipts,
    options::default_partitions,
    order_imports::OrderImports,
    orders::Orders,
    overdue::OverduePickups,
    planner::Planner,
    product_pages::ProductPages,
    reports::{RefusalTally, Reports},
    retention::Retention,
    sellers::Sellers,
    settings::{Carriers, Settings},
    spreading::Spreading,
    stock::Stock,
    stock_imports::StockImports,
    stock_lists::StockLists,
    supply::{Attendant, ChannelAllocations, Inbounds, PoolWriter, SupplyArchive, Transfers, Waiters},
    tasks::Tasks,
    transitions::Transitions,
    troubles::{Duty, Watch},
};

const DRAIN_TIMEOUT: Duration = Duration::from_secs(10);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Ledger(#[from] stockroute_ledger::Error),
    #[error("this installation has {0} partitions; `stockroute rebuild --partitions` changes that")]
    Partitions(u16),
}

/// One node. It holds the parts, and no part knows of it.
pub struct Service {
    matrix: Arc<Matrix>,
    ledger: Ledger,
    durability: Arc<Durability>,
    tasks: Tasks,
    parts: Arc<Parts>,
}

/// The parts that have use cases, for the API and the program.
#[doc(hidden)]
#[non_exhaustive]
pub struct Parts {
    pub orders: Orders,
    pub order_imports: OrderImports,
    pub stock: Arc<Stock>,
    pub stock_imports: StockImports,
    pub stock_lists: Arc<StockLists>,
    pub inbounds: Inbounds,
    pub transfers: Arc<Transfers>,
    pub allocations: ChannelAllocations,
    pub sellers: Sellers,
    pub availability: Availability,
    pub product_pages: ProductPages,
    pub reports: Reports,
    pub carriers: Carriers,
    pub events: Arc<Events>,
    pub settings: Arc<Settings>,
    pub spreading: Arc<Spreading>,
    pub monitor: Monitor,
    pub retention: Retention,
}

impl Service {
    /// Starts the background work. Requests get 503 until Redis has been checked: see [`Self::ready`].
    pub async fn start(redis: Redis, ledger: Ledger, options: Options) -> Result<Arc<Self>, StartError> {
        let partitions = options.partitions.unwrap_or(default_partitions(&redis));
        let installation = ledger.install(Installation { id: Uuid::new_v4(), partitions }).await?;
        if options.partitions.is_some_and(|wanted| wanted != installation.partitions) {
            return Err(StartError::Partitions(installation.partitions));
        }
        let max_backlog_bytes = options.max_backlog_bytes;
        let matrix = Arc::new(Matrix::new(redis.into(), installation.partitions, max_backlog_bytes));
        let (tallies, tasks) = (Arc::<Tallies>::default(), Tasks::default());

        // Each part is handed only parts that stand above it here, so no two can use each other.
        let (durability, relaying) =
            Durability::new(matrix.clone(), ledger.clone(), installation, max_backlog_bytes, &tallies);
        let durability = Arc::new(durability);
        let receipts =
            Arc::new(Receipts { matrix: matrix.clone(), ledger: ledger.clone(), window: options.idempotency_window });
        let settings = Settings::load(matrix.clone(), ledger.clone(), durability.clone(), receipts.clone(), &options);
        let settings = Arc::new(settings.await?);
        // Only now, so that a node that cannot read the settings changes neither store.
        relaying.into_iter().for_each(|work| tasks.spawn(work));
        let admission = Arc::new(Admission::new(options.max_waiting_orders, tallies.clone()));
        let spreading = Arc::new(Spreading::new(matrix.clone(), ledger.clone(), settings.clone(), durability.clone()));
        let transitions = Arc::new(Transitions {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            durability: durability.clone(),
            spreading: spreading.clone(),
            tallies: tallies.clone(),
        });
        let planner = Arc::new(Planner::new(matrix.clone(), settings.clone(), tallies.clone()));
        let limits = Arc::new(CustomerLimits {
            matrix: matrix.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
        });
        let order_imports = OrderImports {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
            receipts: receipts.clone(),
            spreading: spreading.clone(),
            transitions: transitions.clone(),
            planner: planner.clone(),
            limits: limits.clone(),
        };
        let refusals = Arc::new(RefusalTally::new(ledger.clone()));
        let reports = Reports {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
            refusals: refusals.clone(),
        };
        let orders = Orders {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
            receipts: receipts.clone(),
            admission: admission.clone(),
            spreading: spreading.clone(),
            transitions: transitions.clone(),
            planner: planner.clone(),
            limits,
            refusals: refusals.clone(),
        };
        let product_pages = ProductPages {
            matrix: matrix.clone(),
            settings: settings.clone(),
            planner: planner.clone(),
            long_work: Offload::new(),
        };
        let overdue = OverduePickups {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            durability: durability.clone(),
            transitions: transitions.clone(),
        };
        let quota = Arc::new(CellQuota::new(matrix.clone(), settings.clone()));
        let writer = Arc::new(PoolWriter {
            matrix: matrix.clone(),
            durability: durability.clone(),
            spreading: spreading.clone(),
        });
        let waiters = Waiters {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            durability: durability.clone(),
            transitions: transitions.clone(),
            planner,
            writer: writer.clone(),
        };
        let (attendant, attending) = Attendant::new(waiters.into(), tasks.troubles.watch(Duty::Waiting));
        let transfers = Arc::new(Transfers {
            settings: settings.clone(),
            receipts: receipts.clone(),
            quota: quota.clone(),
            writer: writer.clone(),
            attendant: attendant.clone(),
        });
        let archive =
            Arc::new(SupplyArchive { ledger: ledger.clone(), settings: settings.clone(), writer: writer.clone() });
        let allocations = ChannelAllocations {
            matrix: matrix.clone(),
            settings: settings.clone(),
            receipts: receipts.clone(),
            quota: quota.clone(),
            writer: writer.clone(),
        };
        let inbounds = Inbounds {
            settings: settings.clone(),
            receipts: receipts.clone(),
            quota: quota.clone(),
            writer,
            attendant,
            transfers: transfers.clone(),
            archive: archive.clone(),
        };
        let stock_lists = Arc::new(StockLists {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
            spreading: spreading.clone(),
        });
        let stock = Arc::new(Stock {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
            receipts: receipts.clone(),
            spreading: spreading.clone(),
            lists: stock_lists.clone(),
            quota: quota.clone(),
        });
        let stock_imports = StockImports {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
            receipts: receipts.clone(),
            stock: stock.clone(),
        };
        let availability = Availability::new(matrix.clone(), settings.clone());
        let events = Arc::new(Events::start(
            matrix.clone(),
            ledger.clone(),
            settings.clone(),
            durability.clone(),
            receipts.clone(),
            tasks.clone(),
        ));
        let sellers = Sellers {
            settings: settings.clone(),
            stock: stock.clone(),
            archive: archive.clone(),
            events: events.clone(),
        };
        let monitor = Monitor {
            matrix: matrix.clone(),
            settings: settings.clone(),
            durability: durability.clone(),
            admission,
            events: events.clone(),
            tallies,
            troubles: tasks.troubles.clone(),
            installation: installation.id,
            max_backlog_bytes,
        };
        let retention = Retention {
            matrix: matrix.clone(),
            ledger: ledger.clone(),
            archive: archive.clone(),
            tasks: tasks.clone(),
        };

        let troubles = &tasks.troubles;
        tasks.spawn(settings.clone().keep_following(troubles.watch(Duty::Settings)));
        tasks.spawn(receipts.keep_pruning(troubles.watch(Duty::Pruning)));
        tasks.spawn(spreading.clone().keep_balancing(troubles.watch(Duty::Balancing)));
        tasks.spawn(stock.clone().keep_tidying(troubles.watch(Duty::Tidying)));
        // Under another number than the cells' tidying, so that neither's success hides the other's failure.
        tasks.spawn(archive.keep_tidying(troubles.watch_partition(Duty::Tidying, 1)));
        tasks.spawn(attending);
        tasks.spawn(refusals.keep_writing(durability.clone(), troubles.watch(Duty::Reports)));
        tasks.spawn(reports.clone().backfill(troubles.watch_partition(Duty::Reports, 1)));
        tasks.spawn(overdue.keep_reporting(troubles.watch(Duty::Pickups)));
        for partition in matrix.partitions() {
            let watch = |duty| troubles.watch_partition(duty, partition.number);
            tasks.spawn(follow_levels(partition.clone(), watch(Duty::Levels)));
            tasks.spawn(transitions.clone().sweep(partition.clone(), watch(Duty::Expiry)));
        }
        tasks.spawn(monitor.clone().keep_probing());
        let parts = Parts {
            orders,
            order_imports,
            stock,
            stock_imports,
            stock_lists,
            inbounds,
            transfers,
            allocations,
            sellers,
            availability,
            product_pages,
            reports,
            carriers: Carriers { settings: settings.clone() },
            events,
            settings,
            spreading,
            monitor,
            retention,
        };
        Ok(Arc::new(Self { matrix, ledger, durability, tasks, parts: parts.into() }))
    }

    /// Waits until every partition takes orders, through a rebuild if need be.
    pub async fn ready(&self) -> Result<(), Mismatch> {
        for partition in self.matrix.partitions() {
            loop {
                match self.durability.condition(partition) {
                    Condition::Refused(mismatch) => return Err(mismatch),
                    Condition::Open if partition.is_followed().is_ok() => break,
                    _ => sleep(Duration::from_millis(10)).await,
                }
            }
        }
        Ok(())
    }

    /// Brings the ledger up to what the journals hold, if it can, and ends the background work.
    pub async fn shut_down(&self) {
        if !matches!(timeout(DRAIN_TIMEOUT, self.durability.barrier_all()).await, Ok(Ok(_))) {
            tracing::warn!(
                "stopping with journal entries that the ledger's tables may lack; the next node to run adds them"
            );
        }
        self.halt().await;
        let _ = timeout(CLOSE_TIMEOUT, self.parts.reports.refusals.write()).await;
        let _ = timeout(CLOSE_TIMEOUT, self.ledger.close()).await;
    }

    /// Ends the background work wherever it is. Any other node can finish it.
    pub async fn halt(&self) {
        self.tasks.halt().await;
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &Arc<Parts> {
        &self.parts
    }

    /// Redis's time.
    pub fn now(&self) -> Timestamp {
        self.matrix.now()
    }
}

/// Keeps the copy of the levels fresh enough that a request seldom has to.
async fn follow_levels(partition: Arc<Partition>, watch: Watch) {
    loop {
        let followed = partition.follow().await;
        let pause = if followed.is_ok() { 300 } else { 25 };
        // A partition that is closed is named by itself.
        if !matches!(followed, Err(stockroute_reservation::Error::Closed)) {
            watch.note(followed.map_err(crate::Error::from));
        }
        sleep(Duration::from_millis(pause)).await;
    }
}
