//! What the tests of channels share.

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use stockroute_testkit::{Api, Request, order};

use crate::with;

/// `shop`, `market` and `outlet`, which may use every warehouse.
pub(crate) async fn open_channels(api: &Api) {
    for id in ["shop", "market", "outlet"] {
        api.put(&format!("/v1/channels/{id}"), json!({})).await.ok();
    }
}

/// Of `A` in `east`.
pub(crate) fn allocate(api: &Api, channel: &str, figures: Value) -> Request {
    let line = with(json!({"sku": "A", "channel": channel}), figures);
    api.request("PATCH", "/v1/warehouses/east/allocations").json(&json!({"lines": [line]}))
}

/// A hold on `A`, unless `more` says otherwise. An empty channel is none.
pub(crate) fn take(api: &Api, channel: &str, units: u32, more: Value) -> Request {
    let channel = json!({"channel": Some(channel).filter(|id| !id.is_empty())});
    api.post("/v1/reservations", with(with(order(&[("A", units)]), channel), more))
}

/// What is left of each figure in `east`, such as `market cap 3; shop protected 0`.
pub(crate) async fn left(api: &Api) -> String {
    let mut figures = Vec::new();
    for one in api.all("/v1/warehouses/east/allocations").await {
        for limit in ["protected", "cap"] {
            let units = one[format!("{limit}_left")].as_u64();
            figures.extend(units.map(|units| format!("{} {limit} {units}", one["channel"].as_str().unwrap())));
        }
    }
    figures.join("; ")
}

/// So many buyers on each channel want one `A` and whatever else is in `lines`. Answers how many of each get it.
pub(crate) async fn race<const N: usize>(
    nodes: &[&Api],
    channels: [&str; N],
    buyers: usize,
    lines: &[(&str, u32)],
) -> [usize; N] {
    let round = uuid::Uuid::new_v4();
    let buy = async |buyer: usize| {
        let more = with(order(&[&[("A", 1)], lines].concat()), json!({"confirm": buyer.is_multiple_of(5)}));
        let request = take(nodes[buyer / N % nodes.len()], channels[buyer % N], 1, more);
        let reply = request.key(&format!("{round}-{buyer}")).until_answered().await;
        let has_won = reply.status == 201;
        if !has_won {
            reply.refused(409, "insufficient_stock");
        }
        has_won.then_some(buyer % N)
    };
    let winners: Vec<_> = stream::iter(0..N * buyers).map(buy).buffer_unordered(90).collect().await;
    std::array::from_fn(|channel| winners.iter().filter(|winner| **winner == Some(channel)).count())
}
