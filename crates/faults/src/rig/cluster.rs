//! What only a cluster can suffer: elections, takeovers and slots on the move.

use std::{collections::BTreeSet, time::Duration};

use rand::{RngExt, rngs::StdRng, seq::SliceRandom};
use stockroute_testkit::{RedisServer, eventually};
use tokio::time::sleep;

use super::Rig;

const SLOTS_MOVED: usize = 3;

impl Rig {
    /// Makes each server tell clients and replicas to come through its proxy.
    pub(super) async fn announce_proxies(&self) {
        for (server, proxy) in self.redis.iter().zip(&self.to_redis) {
            server.run::<()>(&format!("CONFIG SET cluster-announce-port {}", proxy.port));
            server.run::<()>("CONFIG REWRITE");
        }
        self.await_agreement().await;
    }

    pub(super) fn primary_indexes(&self) -> Vec<usize> {
        (0..self.redis.len()).filter(|index| is_primary(&self.redis[*index])).collect()
    }

    /// A password that the primary does not know keeps the replica from coming back.
    pub(super) fn stop_replica_of(&self, primary: usize) {
        self.partner_of(primary).run::<()>("CONFIG SET masterauth wrong");
        self.partner_of(primary).run::<()>("CLIENT KILL TYPE master");
    }

    pub(super) fn promote_replica_of(&self, primary: usize) {
        self.partner_of(primary).run::<()>("CLUSTER FAILOVER TAKEOVER");
        self.partner_of(primary).run::<()>("CONFIG SET masterauth ");
    }

    pub(super) async fn await_election(&self, dead: usize) {
        eventually("a replica is elected", async || is_primary(self.partner_of(dead)).then_some(())).await;
    }

    /// Moves some slots that hold stock to another primary, a key at a time, as `redis-cli --cluster reshard` may.
    pub(super) async fn reshard(&self, from: usize, random: &mut StdRng) {
        let others: Vec<_> = self.primary_indexes().into_iter().filter(|index| *index != from).collect();
        let (source, target) = (&self.redis[from], &self.redis[others[random.random_range(0..others.len())]]);
        let [source_id, target_id] = [source, target].map(|server| server.run::<String>("CLUSTER MYID"));
        let mut partitions: Vec<String> = source.run("KEYS *:meta");
        partitions.sort();
        partitions.shuffle(random);
        for key in partitions.iter().take(SLOTS_MOVED) {
            let slot: u16 = source.run(&format!("CLUSTER KEYSLOT {key}"));
            target.run::<()>(&format!("CLUSTER SETSLOT {slot} IMPORTING {source_id}"));
            source.run::<()>(&format!("CLUSTER SETSLOT {slot} MIGRATING {target_id}"));
            while let Some(key) = source.run::<Vec<String>>(&format!("CLUSTER GETKEYSINSLOT {slot} 1")).pop() {
                source.run::<()>(&format!("MIGRATE 127.0.0.1 {} {key} 0 30000", target.port));
                sleep(Duration::from_millis(random.random_range(0..40))).await;
            }
            for server in [target, source] {
                server.run::<()>(&format!("CLUSTER SETSLOT {slot} NODE {target_id}"));
            }
        }
    }

    /// Waits until every server has the same map, and every replica follows its primary.
    pub(super) async fn await_agreement(&self) {
        let is_well = |server: &RedisServer| {
            let says = |command, words| server.try_run::<String>(command).is_ok_and(|text| text.contains(words));
            says("CLUSTER INFO", "cluster_state:ok")
                && (is_primary(server) || says("INFO replication", "master_link_status:up"))
        };
        eventually("the cluster agrees", async || {
            let maps: BTreeSet<_> = self.redis.iter().map(map).collect();
            (maps.len() == 1 && self.primaries().count() == 3 && self.redis.iter().all(is_well)).then_some(())
        })
        .await;
    }

    /// The other server of a pair. Replicas do not migrate, so pairs last.
    fn partner_of(&self, index: usize) -> &RedisServer {
        &self.redis[(index + self.redis.len() / 2) % self.redis.len()]
    }
}

pub(super) fn is_primary(server: &RedisServer) -> bool {
    server.try_run::<String>("INFO replication").is_ok_and(|info| info.contains("role:master"))
}

/// Each server's address, primary and slots, as this one believes.
fn map(server: &RedisServer) -> BTreeSet<String> {
    let entry = |line: &str| {
        let fields: Vec<_> = line.split(' ').collect();
        format!("{} {} {:?}", fields[1], fields[3], &fields[8..])
    };
    server.try_run::<String>("CLUSTER NODES").unwrap_or_default().lines().map(entry).collect()
}
