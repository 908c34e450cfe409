//! What can go wrong, and how each thing is mended.

use std::{fs, time::Duration};

use rand::{RngExt, rngs::StdRng};
use rustix::process::{Pid, kill_process};
use stockroute_testkit::{Lock, Proxy, Signal};
use tokio::time::sleep;

use super::Rig;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    KillRedis,
    FreezeRedis,
    CutRedis,
    LoseRedisReplies,
    FlushScripts,
    FlushAll,
    FillRedis,
    OldSnapshot,
    /// The primary dies, and the cluster elects its replica.
    Failover,
    /// A replica that has stopped following takes over from a primary that still runs.
    LaggingTakeover,
    Reshard,
    KillPostgres,
    FreezePostgres,
    CutPostgres,
    LosePostgresReplies,
    /// The nodes' sessions are ended, and those that they open next stay read-only.
    ReadOnlyPostgres,
    /// Another session holds a lock that every sale needs. Reads go on.
    LockPostgres,
    /// The primary dies. The nodes reach its standby, which is promoted a little later.
    FailOverPostgres,
    KillNode,
    FreezeNode,
    /// The node that is writing the ledger's tables, in the middle of a window.
    KillProjector,
    FreezeProjector,
    CutClients,
    LoseAnswers,
    /// The log takes sales, and the tables fall behind it.
    StallTables,
}

/// Faults of different parts may overlap. They are mended in this order, as a node needs its stores to start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    Redis,
    Postgres,
    Node,
    Tables,
}

/// A fault in progress.
pub(crate) struct Injury {
    pub(crate) fault: Fault,
    /// Which Redis server.
    pub(super) server: usize,
    /// Which node, or which node's connections; with none, both nodes' connections.
    pub(crate) node: Option<usize>,
    frozen: Vec<Pid>,
    lock: Option<Lock>,
}

impl Fault {
    pub fn all(cluster: bool) -> Vec<Self> {
        use Fault::*;
        let mut all = vec![KillRedis, FreezeRedis, CutRedis, LoseRedisReplies, FlushScripts, FlushAll, FillRedis];
        all.extend([OldSnapshot, KillPostgres, FreezePostgres, CutPostgres, LosePostgresReplies]);
        all.extend([ReadOnlyPostgres, LockPostgres, FailOverPostgres]);
        all.extend([KillNode, FreezeNode, KillProjector, FreezeProjector, CutClients, LoseAnswers, StallTables]);
        all.extend([Failover, LaggingTakeover, Reshard].into_iter().filter(|_| cluster));
        all
    }

    pub(crate) fn part(self) -> Part {
        match self {
            Self::KillPostgres | Self::FreezePostgres | Self::CutPostgres | Self::LosePostgresReplies => Part::Postgres,
            Self::ReadOnlyPostgres | Self::LockPostgres | Self::FailOverPostgres => Part::Postgres,
            Self::KillNode | Self::FreezeNode | Self::CutClients | Self::LoseAnswers => Part::Node,
            Self::KillProjector | Self::FreezeProjector => Part::Node,
            Self::StallTables => Part::Tables,
            _ => Part::Redis,
        }
    }

    /// Whether it begins by locking a table. That takes stores that work, and tables that are not locked already.
    pub(crate) fn locks_a_table(self) -> bool {
        matches!(self, Self::KillProjector | Self::FreezeProjector | Self::StallTables | Self::LockPostgres)
    }

    pub(crate) fn can_overlap(self, other: Self) -> bool {
        self.part() != other.part() && !(self.locks_a_table() && other.locks_a_table())
    }

    /// Whether Redis may forget writes that it has answered. The cluster's servers persist nothing, and a frozen one
    /// may be replaced.
    pub(crate) fn loses_writes(self, cluster: bool) -> bool {
        matches!(self, Self::FlushAll | Self::OldSnapshot | Self::Failover | Self::LaggingTakeover)
            || (cluster && matches!(self, Self::KillRedis | Self::FreezeRedis))
    }
}

impl Rig {
    pub(crate) async fn injure(&mut self, fault: Fault, random: &mut StdRng) -> Injury {
        // Another fault may have left Redis unable to say.
        let primaries = if fault.part() == Part::Redis { self.primary_indexes() } else { vec![0] };
        let server = primaries[random.random_range(0..primaries.len())];
        let (mut node, both) = (random.random_range(0..2), random.random_ratio(1, 3));
        let lock = match fault {
            Fault::LockPostgres => Some(self.lock_the_log()),
            _ => fault.locks_a_table().then(|| self.lock_a_table(random)),
        };
        let is_projector = matches!(fault, Fault::KillProjector | Fault::FreezeProjector);
        if is_projector {
            node = self.projector().await;
        }
        let is_process = is_projector || matches!(fault, Fault::KillNode | Fault::FreezeNode);
        let mut injury =
            Injury { fault, server, node: (is_process || !both).then_some(node), frozen: Vec::new(), lock: None };
        match fault {
            Fault::KillRedis | Fault::Failover => self.redis[server].kill(),
            Fault::FreezeRedis => self.redis[server].process().signal(Signal::STOP),
            Fault::FlushScripts => self.redis[server].run("SCRIPT FLUSH"),
            Fault::FlushAll => self.redis[server].run("FLUSHALL"),
            Fault::FillRedis => self.redis[server].run("CONFIG SET maxmemory 1"),
            Fault::OldSnapshot => self.restore_snapshot(server, random.random()).await,
            Fault::LaggingTakeover => self.stop_replica_of(server),
            Fault::Reshard => self.reshard(server, random).await,
            Fault::KillPostgres => {
                self.signal_postgres(Signal::KILL);
                self.postgres.kill();
            }
            Fault::FreezePostgres => injury.frozen = self.signal_postgres(Signal::STOP),
            Fault::ReadOnlyPostgres => self.postgres.make_read_only("postgres"),
            Fault::LockPostgres => injury.lock = lock,
            Fault::FailOverPostgres => {
                let standby = self.postgres.synchronous_standby();
                self.signal_postgres(Signal::KILL);
                self.to_postgres.iter().for_each(|proxy| proxy.switch_to(standby.port));
                self.postgres = standby;
            }
            Fault::KillNode | Fault::KillProjector => drop(self.nodes[node].stop(Signal::KILL)),
            Fault::FreezeNode | Fault::FreezeProjector => self.nodes[node].process().signal(Signal::STOP),
            Fault::StallTables => {
                injury.lock = lock;
                sleep(Duration::from_millis(random.random_range(300..1_500))).await;
            }
            Fault::CutRedis | Fault::CutPostgres | Fault::CutClients => {
                self.proxies(&injury).iter().for_each(Proxy::block);
            }
            Fault::LoseRedisReplies | Fault::LosePostgresReplies | Fault::LoseAnswers => {
                self.proxies(&injury).iter().for_each(Proxy::lose_replies);
            }
        }
        injury
    }

    pub(crate) async fn mend(&mut self, mut injury: Injury) {
        let (server, node) = (injury.server, injury.node.unwrap_or_default());
        match injury.fault {
            Fault::KillRedis => self.restart_redis(server),
            Fault::Failover => {
                self.await_election(server).await;
                self.restart_redis(server);
            }
            Fault::FreezeRedis => self.redis[server].process().signal(Signal::CONT),
            Fault::FillRedis => self.redis[server].run("CONFIG SET maxmemory 0"),
            Fault::LaggingTakeover => self.promote_replica_of(server),
            Fault::FlushScripts | Fault::FlushAll | Fault::OldSnapshot | Fault::Reshard => {}
            Fault::KillPostgres => self.postgres.restart(),
            Fault::FreezePostgres => injury.frozen.iter().for_each(|pid| _ = kill_process(*pid, Signal::CONT)),
            Fault::KillNode | Fault::KillProjector => self.nodes[node].launch(),
            Fault::FreezeNode | Fault::FreezeProjector => self.nodes[node].process().signal(Signal::CONT),
            Fault::ReadOnlyPostgres => self.postgres.make_writable("postgres"),
            Fault::FailOverPostgres => self.postgres.promote(),
            Fault::StallTables | Fault::LockPostgres => injury.lock = None,
            Fault::CutRedis | Fault::CutPostgres | Fault::CutClients => self.mend_proxies(&injury),
            Fault::LoseRedisReplies | Fault::LosePostgresReplies | Fault::LoseAnswers => self.mend_proxies(&injury),
        }
        if self.is_cluster() && injury.fault.part() == Part::Redis {
            self.await_agreement().await;
        }
    }

    fn proxies(&self, injury: &Injury) -> &[Proxy] {
        let all: &[Proxy] = match injury.fault.part() {
            Part::Redis if self.is_cluster() => return &self.to_redis[injury.server..=injury.server],
            Part::Redis => &self.to_redis,
            Part::Postgres | Part::Tables => &self.to_postgres,
            Part::Node => &self.to_nodes,
        };
        injury.node.map_or(all, |node| &all[node..=node])
    }

    fn mend_proxies(&self, injury: &Injury) {
        self.proxies(injury).iter().for_each(Proxy::mend);
    }

    /// Signals the server and each of its processes, and gives their ids.
    fn signal_postgres(&mut self, signal: Signal) -> Vec<Pid> {
        let children = self.sql("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
        let ids = format!("{}\n{children}", self.postgres.process().id());
        let pids: Vec<_> = ids.lines().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect();
        pids.iter().for_each(|pid| _ = kill_process(*pid, signal));
        pids
    }

    fn restart_redis(&mut self, server: usize) {
        // A file from a past full sync could hold slots that have since moved.
        let _ = fs::remove_file(self.redis[server].folder().join("dump.rdb"));
        self.redis[server].restart();
    }

    /// A recent snapshot is of the same epoch, so only the journal's chain shows that it is old.
    async fn restore_snapshot(&mut self, server: usize, is_recent: bool) {
        let is_cluster = self.is_cluster();
        let redis = &mut self.redis[server];
        let mut snapshot = redis.snapshot();
        if is_recent || is_cluster {
            sleep(Duration::from_millis(200)).await;
        } else {
            std::mem::swap(&mut snapshot, &mut self.snapshot);
        }
        if is_cluster {
            return redis.restore(&snapshot);
        }
        // Redis takes a lone file of this name as the start of its append-only log.
        redis.kill();
        fs::remove_dir_all(redis.folder().join("appendonlydir")).unwrap();
        fs::write(redis.folder().join("appendonly.aof"), snapshot).unwrap();
        redis.restart();
    }
}
