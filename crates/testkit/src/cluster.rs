use crate::{RedisServer, free_port, wait_until};

const SLOTS: usize = 16_384;

/// A Redis Cluster. The primaries come first, and own equal ranges of slots.
pub struct Cluster {
    pub servers: Vec<RedisServer>,
}

impl Cluster {
    /// `settings` are further lines of each server's configuration.
    pub fn start(primaries: usize, replicas_each: usize, settings: &[&str]) -> Self {
        let buses: Vec<_> = (0..primaries * (1 + replicas_each)).map(|_| free_port()).collect();
        let server = |bus: &u16| {
            let bus = format!("cluster-port {bus}");
            RedisServer::start(&[&["cluster-enabled yes", &bus, "cluster-require-full-coverage no"], settings].concat())
        };
        let servers: Vec<_> = buses.iter().map(server).collect();
        for (index, server) in servers.iter().enumerate() {
            if index < primaries {
                let (first, last) = (index * SLOTS / primaries, (index + 1) * SLOTS / primaries - 1);
                server.run::<()>(&format!("CLUSTER ADDSLOTSRANGE {first} {last}"));
                server.run::<()>(&format!("CLUSTER SET-CONFIG-EPOCH {}", index + 1));
            }
            for (earlier, bus) in servers.iter().zip(&buses).take(index) {
                server.run::<()>(&format!("CLUSTER MEET 127.0.0.1 {} {bus}", earlier.port));
            }
        }
        for (index, replica) in servers.iter().enumerate().skip(primaries) {
            let primary: String = servers[index % primaries].run("CLUSTER MYID");
            wait_until("a replica knows its primary", || {
                replica.try_run::<()>(&format!("CLUSTER REPLICATE {primary}")).is_ok()
            });
            wait_until("a replica is in step", || {
                replica.run::<String>("INFO replication").contains("master_link_status:up")
            });
        }
        let is_whole = |info: String| info.contains("cluster_state:ok") && info.contains("cluster_slots_ok:16384");
        wait_until("the cluster has formed", || servers.iter().all(|server| is_whole(server.run("CLUSTER INFO"))));
        Self { servers }
    }

    pub fn url(&self) -> String {
        self.servers[0].url()
    }
}
