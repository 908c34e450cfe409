//! The rows about memory.

use redis::{Commands, InfoDict};
use stockroute_bench::{
    catalogue::Catalogue,
    load::{CONNECTIONS, Cart, Life, Pace, Work},
    report::{Target::Under, Verdicts},
    stand::{Product, Round, Stand},
};
use stockroute_testkit::{RedisServer, eventually};

use crate::Flags;

const CART: Cart = Cart::ThreeOf(Catalogue::USUAL.skus);
const SOAK_SAMPLES: u32 = 10;
/// Caches and the records that linger after their end have filled by this sample.
const WARM_SAMPLE: usize = 2;
/// What is flat still moves by this much, with the allocator and the moment of the journal's last trimming.
const FLAT: f64 = 1.1;

/// What cells and open holds add to Redis, each hold with its idempotency marker.
pub(crate) async fn sizes(flags: &Flags, verdicts: &mut Verdicts) {
    let product = Product::empty(flags.ledger).await;
    Catalogue::USUAL.put_network(product.admin()).await;
    let empty = bytes_at_rest(&product).await;
    let cells = Catalogue::USUAL.put_stock(product.admin()).await;
    let stocked = bytes_at_rest(&product).await;
    let (work, length) = (Work { cart: CART, life: Life::Hold }, flags.seconds);
    let holds = product.connect(CONNECTIONS).await.run(work, Pace::Flat, length).await.held;
    let held = bytes_at_rest(&product).await;
    verdicts.judge(&format!("A cell in Redis, over {cells}"), (stocked - empty) / cells as f64, " bytes", Under(150.0));
    let what = format!("An open three-line hold in Redis, over {holds}");
    verdicts.judge(&what, (held - stocked) / holds as f64, " bytes", Under(1_000.0));
}

/// Orders arrive at a fixed rate, and each is released, or sold and shipped.
pub(crate) async fn soak(flags: &Flags, verdicts: &mut Verdicts) {
    let product = Product::stocked(flags.ledger, Catalogue::USUAL).await;
    let mut generator = product.connect(CONNECTIONS).await;
    let (work, pace) = (Work { cart: CART, life: Life::ToTheEnd }, Pace::PerSecond(flags.soak_rate.into()));
    let (mut samples, mut orders, mut seconds) = (Vec::new(), 0.0, 0.0);
    println!("\n| Seconds | Finished orders | Redis MB, markers | Redis MB, the rest | Node MB |");
    println!("|--:|--:|--:|--:|--:|");
    for _ in 0..SOAK_SAMPLES {
        let round = Round::run(&product, &mut generator, work, pace, flags.soak_seconds / SOAK_SAMPLES).await;
        orders += round.tally.completed();
        seconds += round.elapsed.as_secs_f64();
        let ([markers, rest], [node, ..]) = (bytes_by_key(&product.redis[0]), product.processes().megabytes());
        assert!(round.tally.failures.is_empty(), "orders were left unfinished: {:?}", round.tally.failures);
        println!("| {seconds:.0} | {orders} | {:.1} | {:.1} | {node:.0} |", markers / 1e6, rest / 1e6);
        samples.push([orders, markers, rest, node]);
    }
    let ([orders, markers, rest, node], last) = (samples[WARM_SAMPLE], samples[samples.len() - 1]);
    verdicts.judge("Soak: an idempotency marker", (last[1] - markers) / (last[0] - orders), " bytes", Under(150.0));
    verdicts.judge("Soak: the rest of Redis, last sample against third", last[2] / rest, "×", Under(FLAT));
    verdicts.judge("Soak: the node, last sample against third", last[3] / node, "×", Under(FLAT));
}

/// What Redis has allocated once the journal is trimmed, less its buffers for clients and for the disk.
async fn bytes_at_rest(product: &Product) -> f64 {
    product.settle().await;
    let redis = &product.redis[0];
    eventually("the journal is trimmed", async || {
        let is_empty = |key: &String| redis.run::<u64>(&format!("XLEN {key}")) == 0;
        let (_, streams): (u64, Vec<String>) = redis.run("SCAN 0 TYPE stream COUNT 1000000000");
        streams.iter().all(is_empty).then_some(())
    })
    .await;
    let info: InfoDict = redis.run("INFO memory");
    let bytes = |field| info.get::<f64>(field).unwrap();
    bytes("used_memory") - bytes("mem_clients_normal") - bytes("mem_aof_buffer")
}

/// The size of the keys that hold idempotency markers, and of the others.
fn bytes_by_key(redis: &RedisServer) -> [f64; 2] {
    let (mut connection, mut bytes) = (redis.connection().unwrap(), [0.0; 2]);
    for key in connection.keys::<_, Vec<Vec<u8>>>("*").unwrap() {
        let size: Option<f64> = redis::cmd("MEMORY").arg(("USAGE", &key, "SAMPLES", 0)).query(&mut connection).unwrap();
        bytes[usize::from(!String::from_utf8_lossy(&key).contains("marker"))] += size.unwrap_or(0.0);
    }
    assert!(bytes[0] > 0.0, "no key in Redis is named for markers");
    bytes
}
