//! What is particular to a Redis Cluster. The API's tests run on one too.

use futures_util::future::join_all;
use stockroute_testkit::{Cluster, Node, eventually};

use crate::PROGRAM;

#[tokio::test]
async fn every_primary_has_partitions_and_the_loss_of_one_stops_only_the_orders_that_need_it() {
    let mut cluster = Cluster::start(3, 0, &["appendonly yes", "cluster-node-timeout 2000"]);
    cluster.servers[1].run::<()>("CONFIG SET maxmemory-policy allkeys-lru");
    let mut node = Node::new(PROGRAM, &[("redis-url", &cluster.url()), ("partitions", "6")]);
    assert!(node.refusal().await.contains("allkeys-lru"));
    cluster.servers[1].run::<()>("CONFIG SET maxmemory-policy noeviction");
    node.restart().await;

    let ids: Vec<_> = (0..12).map(|number| format!("site-{number}")).collect();
    for id in &ids {
        node.api.warehouse(id, "08817", 100, &[(id, 100)]).await;
    }
    let cells_on = |index: usize| -> Vec<String> {
        let server = &cluster.servers[index];
        let hashes: Vec<String> = server.run("KEYS *:counters");
        hashes.iter().flat_map(|hash| server.run::<Vec<String>>(&format!("HKEYS {hash}"))).collect()
    };
    let [lost, kept, also_kept] = [0, 1, 2].map(|index| cells_on(index)[0].rsplit(':').next().unwrap().to_owned());

    // This is the one that the URL names.
    cluster.servers[0].kill();
    let api = &node.api;
    eventually("the loss shows", async || (api.get("/readyz").await.body["status"] == "degraded").then_some(())).await;
    assert_eq!(api.adjust(&kept, &[(&kept, 1)]).await.status, 200);
    api.adjust(&lost, &[(&lost, 1)]).await.refused(503, "unavailable");
    api.sell(&[(&kept, 1), (&lost, 1)]).await.refused(503, "unavailable");

    // An order also needs the partition that its key makes its home.
    let sell = |number: u32| api.sell(&[(&kept, 1), (&also_kept, 1)]).key(&number.to_string());
    let statuses = join_all((0..30).map(async |number| sell(number).await.status)).await;
    let sold = statuses.iter().filter(|status| **status == 201).count();
    assert!(sold >= 10 && statuses.iter().all(|status| [201, 503].contains(status)), "{statuses:?}");

    cluster.servers[0].restart();
    join_all((0..30).map(async |number| sell(number).until_answered().await.ok())).await;
    for (id, levels) in [(&kept, [101, 0, 30]), (&also_kept, [100, 0, 30]), (&lost, [100, 0, 0])] {
        eventually("every sale is there once", async || (api.levels(id, id).await == levels).then_some(())).await;
    }
}
