//! An installation whose stores a test may damage.

use std::{cell::Cell, ops::Deref, process::Command, sync::LazyLock};

use futures_util::future::join_all;
use serde_json::{Value, json};
use stockroute_testkit::{Api, Lock, Node, Postgres, RedisServer, Signal, eventually};

use crate::PROGRAM;

pub(super) static POSTGRES: LazyLock<Postgres> = LazyLock::new(|| Postgres::start(&[]));

/// It ships from both warehouses.
pub(super) const SPLIT: &[(&str, u32)] = &[("A", 2), ("B", 1)];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Database {
    Sqlite,
    Postgres,
}

pub(super) struct Site {
    pub(super) node: Node,
    pub(super) redis: RedisServer,
    pub(super) database: Database,
    /// A file or a URL, as the database's own programs take it.
    pub(super) ledger: String,
}

pub(super) struct Outcome {
    pub(super) succeeded: bool,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

impl Site {
    /// Not running yet.
    pub(super) fn new(database: Database, settings: &[(&str, &str)]) -> Self {
        let (mut node, redis) = (Node::new(PROGRAM, settings), RedisServer::start(&[]));
        node.set("redis-url", &redis.url());
        let ledger = match database {
            Database::Sqlite => node.data_dir().join("ledger.db").display().to_string(),
            Database::Postgres => POSTGRES.url(&POSTGRES.create_database()),
        };
        if database == Database::Postgres {
            node.set("database-url", &ledger);
        }
        Self { node, redis, database, ledger }
    }

    pub(super) async fn open(database: Database, settings: &[(&str, &str)]) -> Self {
        Self::new(database, settings).stocked().await
    }

    /// Running, with 1,000 A in `east` and 1,000 B in `west`.
    pub(super) async fn stocked(mut self) -> Self {
        self.node.restart().await;
        self.warehouse("east", "08817", 100, &[("A", 1_000)]).await;
        self.warehouse("west", "89502", 100, &[("B", 1_000)]).await;
        self
    }

    /// Another node on the same stores, not running yet.
    pub(super) fn other_node(&self) -> Node {
        let mut node = Node::new(PROGRAM, &[]);
        node.settings.clone_from(&self.node.settings);
        node.set("listen", &format!("127.0.0.1:{}", node.port));
        if self.database == Database::Sqlite {
            node.set("database-url", &format!("sqlite://{}", self.ledger));
        }
        node
    }

    /// Asserts that this many [`SPLIT`] orders are held and sold, and that the stores agree.
    pub(super) async fn expect_orders(&self, held: u64, sold: u64) {
        let levels = [self.levels("east", "A").await, self.levels("west", "B").await];
        assert_eq!(levels, [[1_000, 2 * held, 2 * sold], [1_000, held, sold]]);
        self.run("reconcile").await.ok();
    }

    pub(super) async fn run(&self, arguments: &str) -> Outcome {
        let command = self.node.command(&arguments.split(' ').collect::<Vec<_>>());
        let output = tokio::process::Command::from(command).output().await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { succeeded: output.status.success(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Rows as lines, with `|` between the columns.
    pub(super) fn sql(&self, sql: &str) -> String {
        let mut client = self.client();
        let client = if self.database == Database::Sqlite { client.arg(sql) } else { client.args(["-c", sql]) };
        succeed(client)
    }

    /// While the lock lives, the ledger can be read and can log nothing.
    pub(super) fn freeze_ledger(&self) -> Lock {
        let lock = match self.database {
            Database::Sqlite => "BEGIN IMMEDIATE",
            Database::Postgres => "BEGIN; LOCK partitions IN EXCLUSIVE MODE",
        };
        Lock::take(&mut self.client(), lock)
    }

    /// Kills the node with nothing more logged. PostgreSQL would otherwise finish an append that it has been sent.
    pub(super) fn kill_before_thaw(&mut self, freeze: Lock) {
        self.node.stop(Signal::KILL);
        if self.database == Database::Postgres {
            self.sql(
                "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity \
                 WHERE datname = current_database() AND query LIKE 'WITH moved%'",
            );
        }
        drop(freeze);
    }

    /// From now on the log takes changes, and every window fails as it is published.
    pub(super) fn break_tables(&self) {
        self.refuse("DELETE ON journal_pages", "true");
    }

    /// Makes a kind of write to a table fail for the rows that meet a condition, until [`Self::mend_ledger`].
    pub(super) fn refuse(&self, write: &str, condition: &str) {
        self.intercept(write, condition, "SELECT RAISE(ABORT, 'broken')", "RAISE 'broken'");
    }

    /// Makes the log take no page of the partitions that meet a condition, and report no failure.
    pub(super) fn pass_over_pages(&self, condition: &str) {
        self.intercept("UPDATE ON partitions", condition, "SELECT RAISE(IGNORE)", "RETURN NULL");
    }

    /// While the lock lives, an append to PostgreSQL waits, and does not give up as it does on a frozen ledger.
    pub(super) fn stall_appends(&self) -> Lock {
        let wait = "SET LOCAL lock_timeout = 0; PERFORM pg_advisory_xact_lock_shared(1)";
        self.intercept("INSERT ON journal_pages", "true", "", wait);
        Lock::take(&mut self.client(), "BEGIN; DO $$ BEGIN PERFORM pg_advisory_xact_lock(1); END $$")
    }

    /// Runs a statement before each such write, in place of any earlier one, until [`Self::mend_ledger`].
    pub(super) fn intercept(&self, write: &str, condition: &str, on_sqlite: &str, on_postgres: &str) {
        let trigger = format!("CREATE TRIGGER broken BEFORE {write} FOR EACH ROW WHEN ({condition})");
        self.sql(&match self.database {
            Database::Sqlite => {
                format!("BEGIN IMMEDIATE; DROP TRIGGER IF EXISTS broken; {trigger} BEGIN {on_sqlite}; END; COMMIT")
            }
            Database::Postgres => format!(
                "DROP FUNCTION IF EXISTS broken CASCADE; \
                 CREATE FUNCTION broken() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {on_postgres}; RETURN NEW; END $$; \
                 {trigger} EXECUTE FUNCTION broken()"
            ),
        });
    }

    pub(super) fn mend_ledger(&self) {
        self.sql(match self.database {
            Database::Sqlite => "DROP TRIGGER broken",
            Database::Postgres => "DROP FUNCTION broken CASCADE",
        });
    }

    /// Returns once the tables have every change that has been answered.
    pub(super) async fn catch_up(&self) {
        self.get("/v1/reservations?limit=1").until_answered().await.ok();
    }

    /// A leg whose partition was closed when its step was decided is left to a sweeper. This waits for those, when no
    /// order is open.
    pub(super) async fn settle_legs(&self) {
        self.catch_up().await;
        eventually("every leg has settled", async || (self.sql("SELECT count(*) FROM legs") == "0").then_some(()))
            .await;
    }

    /// The key of this name in each partition that has one.
    pub(super) fn keys(&self, name: &str) -> Vec<String> {
        self.redis.run(&format!("KEYS stockroute:*:{name}"))
    }

    /// The sum of a command such as `HLEN` over [`Self::keys`].
    pub(super) fn size(&self, command: &str, name: &str) -> u64 {
        self.keys(name).iter().map(|key| self.redis.run::<u64>(&format!("{command} {key}"))).sum()
    }

    pub(super) fn has_partition_that_is(&self, state: &str) -> bool {
        let state_of = |key| self.redis.run::<Option<String>>(&format!("HGET {key} state"));
        self.keys("meta").into_iter().filter_map(state_of).any(|found| found == state)
    }

    /// Enough cells that a rebuild can be caught in the middle.
    pub(super) async fn add_many_cells(&self) {
        let skus: Vec<_> = (0..4_000).map(|number| format!("BULK-{number}")).collect();
        let lines: Vec<_> = skus.iter().map(|sku| (sku.as_str(), 1)).collect();
        self.adjust("east", &lines).key("bulk").until_answered().await.ok();
    }

    pub(super) fn client(&self) -> Command {
        let (program, flags): (_, &[&str]) = match self.database {
            Database::Sqlite => ("sqlite3".into(), &["-bail", "-cmd", ".timeout 60000"]),
            Database::Postgres => (Postgres::program("psql"), &["-XAtq", "-v", "ON_ERROR_STOP=1"]),
        };
        let mut client = Command::new(program);
        client.args(flags).arg(&self.ledger);
        client
    }
}

impl Deref for Site {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.node.api
    }
}

impl Outcome {
    #[track_caller]
    pub(super) fn ok(self) -> String {
        assert!(self.succeeded, "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub(super) fn refused(self, cause: &str) -> String {
        assert!(!self.succeeded && self.stderr.contains(cause), "{}{}", self.stdout, self.stderr);
        self.stdout
    }
}

pub(super) fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// Takes [`SPLIT`] orders through every kind of step while `work` runs. Each whole round leaves the levels as they were.
pub(super) async fn with_orders_flowing<T>(api: &Api, work: impl Future<Output = T>) -> T {
    let is_done = Cell::new(false);
    let customer = async |customer: u32| {
        for round in 0.. {
            let key = format!("{customer}-{round}");
            let send =
                async |request: stockroute_testkit::Request| -> Value { request.key(&key).until_answered().await.ok() };
            send(api.step(&send(api.hold(SPLIT)).await, if round % 2 == 0 { "release" } else { "confirm" }, json!({})))
                .await;
            if round % 2 == 1 {
                let sale = send(api.hold(SPLIT)).await;
                send(api.shipment_step(&sale, "east", "ship", json!({}))).await;
                send(api.step(&sale, "cancel", json!({}))).await;
                send(api.adjust("east", &[("A", 2)])).await;
            }
            if is_done.get() {
                break;
            }
        }
    };
    let work = async {
        let outcome = work.await;
        is_done.set(true);
        outcome
    };
    tokio::join!(join_all((0..4).map(customer)), work).1
}
