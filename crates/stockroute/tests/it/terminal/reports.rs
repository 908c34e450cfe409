//! The end of a month.

use jiff::Timestamp;

use super::open;

#[tokio::test]
async fn sales_and_lost_sales_are_reported_and_the_past_is_exported() {
    let (node, terminal) = open().await;
    terminal.run("report fulfillment").await.shows(0, &["Nothing was sold"]);
    let before = Timestamp::now();
    node.api.sell(&[("A", 2)]).await.ok();
    node.api.sell(&[("A", 4)]).await.refused(409, "insufficient_stock");
    terminal.run("report fulfillment --by warehouse").await.shows(0, &["east 1 2 1 0.0% 500 0 0 0", "(all) 1 2"]);
    terminal.run("report fulfillment --by seller --csv").await.shows(0, &["seller,orders,", ",1,2,1,0,500,"]);
    assert_eq!(terminal.run("report fulfillment --to 2020-01-01 --json").await.json(0)["totals"]["orders"], 0);
    terminal.run("report fulfillment --time-zone Mars").await.shows(2, &["time_zone"]);
    terminal.run("report shortages").await.shows(0, &["A 1 4 1"]);
    terminal.run(&format!("export --as-of {before}")).await.shows(0, &["east,A,5,0,0,5,"]);
    terminal.run("export --as-of 2020-01-01").await.shows(0, &["warehouse,sku"]);
    terminal.run("orders export --from 2020-01-01").await.shows(0, &["reference,sku,", ",A,,,US,"]);
}
