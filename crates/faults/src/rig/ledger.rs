//! Finding where the ledger's log and tables stand, and holding the tables up.

use jiff::Timestamp;
use rand::{rngs::StdRng, seq::IndexedRandom};
use stockroute_testkit::{Lock, eventually};

use super::Rig;

/// A window writes each of these, and the last only once the others are written.
const TABLES: [&str; 5] = ["reservation_steps", "reservations", "movements", "cells", "sequences"];

impl Rig {
    /// A time before which the log has every write, by what Redis has been told.
    pub(crate) fn logged_until(&self) -> Timestamp {
        type Entries = Vec<(String, Vec<Vec<u8>>)>;
        let mut until = Timestamp::now();
        for server in self.primaries() {
            for meta in server.run::<Vec<String>>("KEYS stockroute:*:meta") {
                let logged: u64 = server.run::<Option<_>>(&format!("HGET {meta} committed_number")).unwrap_or(0);
                let journal = meta.replace(":meta", ":journal");
                for (_, fields) in
                    server.run::<Vec<Entries>>(&format!("XRANGE {journal} {} + COUNT 1", logged + 1)).concat()
                {
                    let time = fields.chunks(2).find(|field| field[0] == b"time").unwrap();
                    let microseconds = str::from_utf8(&time[1]).unwrap().parse().unwrap();
                    until = until.min(Timestamp::from_microsecond(microseconds).unwrap());
                }
            }
        }
        until
    }

    /// Stops every window at one of its tables, until the lock is dropped.
    pub(super) fn lock_a_table(&self, random: &mut StdRng) -> Lock {
        self.postgres.lock("postgres", TABLES.choose(random).unwrap())
    }

    /// Stops every append, until the lock is dropped.
    pub(super) fn lock_the_log(&self) -> Lock {
        self.postgres.lock("postgres", "partitions")
    }

    /// The node whose window waits for a lock.
    pub(super) async fn projector(&self) -> usize {
        let waiting = "SELECT client_port FROM pg_stat_activity \
                       WHERE application_name LIKE 'stockroute window%' AND wait_event_type = 'Lock' LIMIT 1";
        let port = eventually("a window waits for the lock", async || self.sql(waiting).parse().ok()).await;
        self.to_postgres.iter().position(|proxy| proxy.connects_from(port)).unwrap()
    }
}
