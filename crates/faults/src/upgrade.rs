//! An upgrade while the clients work: a new node joins nodes of an earlier release, which are then replaced in turn.

use std::{path::Path, time::Duration};

use jiff::Timestamp;
use rand::rngs::StdRng;
use stockroute_testkit::{Node, Signal};
use tokio::time::{Instant, sleep};

use crate::{Fault, Trial, trial::UNNOTICED};

/// Long enough for every kind of step to be under way, and for an old node to do whatever it will.
const STAGE: Duration = Duration::from_secs(4);

impl Trial {
    pub(crate) async fn upgrade(&mut self, program: &Path, random: &mut StdRng) {
        sleep(STAGE).await;
        let mut first = Node::new(program, &[]);
        let is_store = |(name, _): &&(String, String)| name.ends_with("_URL");
        first.settings.extend(self.rig.nodes[0].settings.iter().filter(is_store).cloned());
        let began = Instant::now();
        first.restart().await;
        println!("A new node serves {:.1?} after it was started beside the old ones.", began.elapsed());
        sleep(STAGE).await;
        self.replace(0, program, Signal::TERM).await;
        first.stop(Signal::TERM);
        sleep(STAGE).await;

        // An old node that rebuilt Redis now would do so from tables that lack sales.
        let stall = self.rig.injure(Fault::StallTables, random).await;
        let safe_until = self.rig.logged_until();
        let flush = self.rig.injure(Fault::FlushAll, random).await;
        sleep(STAGE).await;
        self.rig.mend(flush).await;
        self.rig.mend(stall).await;
        self.rig.nodes[0].ready().await;
        self.history.losses.push(safe_until..Timestamp::now() + UNNOTICED);
        sleep(STAGE).await;

        let health = self.rig.nodes[1].api.get("/readyz").await;
        println!("The old node that is left answers /readyz with {}: {}", health.status, health.body);
        self.replace(1, program, Signal::KILL).await;
    }

    async fn replace(&mut self, node: usize, program: &Path, signal: Signal) {
        let node = &mut self.rig.nodes[node];
        node.stop(signal);
        node.program = program.into();
        node.restart().await;
    }
}
