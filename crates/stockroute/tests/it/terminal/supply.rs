//! A day at the loading dock.

use super::open;
use crate::supply::{day, preorder, settles};

#[tokio::test]
async fn an_inbound_is_imported_waited_for_delayed_and_received() {
    let (node, terminal) = open().await;
    let file = format!("po,sku,quantity,eta,buyer\nPO-1,B,4,{},x\n", day(5));
    terminal
        .pipe(&file, "inbounds import - -w east --dry-run")
        .await
        .shows(0, &["1 inbound would be created", "ignored: buyer"]);
    terminal
        .pipe(file.replace(",4,", ",four,"), "inbounds import - -w east")
        .await
        .shows(7, &["Error, row 2: quantity"]);
    terminal.pipe(&file, "inbounds import - -w east").await.shows(0, &["1 inbound created"]);
    terminal.run("inbounds put PO-2 B=1").await.shows(2, &["needs its lines and --expected-on"]);
    terminal
        .run(&format!("plan B=2 --country US --postal-code 10001 --wait-until {}", day(9)))
        .await
        .shows(0, &["2 × B, awaits PO-1"]);

    let sale = preorder(&node.api, &[("B", 3)]).await.ok();
    terminal.run(&format!("inbounds put PO-1 --expected-on {}", day(8))).await.shows(0, &[&day(8), "B 4 0 4 3"]);
    terminal.run("incoming --country US").await.shows(0, &["B east PO-1 4 3"]);
    terminal.run(&format!("availability B --wait-until {}", day(8))).await.shows(0, &["B 1 1"]);
    terminal.run("shipments --waiting").await.shows(0, &["3 × B awaits PO-1"]);
    terminal.run("stock list B").await.shows(0, &["4 incoming, 3 waited for"]);
    terminal.run("inbounds receive PO-1 B=2").await.shows(0, &["B 4 2 2"]);
    settles(&node.api, "east", "B", [2, 0, 2, 2, 1]).await;
    terminal.run("inbounds close PO-1").await.shows(0, &["closed", "1 promised will not come", "--supply-lost"]);
    crate::supply::becomes(&node.api, &sale, "east PO-1!: 1 B; east: 2 B").await;
    terminal
        .run(&format!("orders show {}", sale["id"].as_str().unwrap()))
        .await
        .shows(0, &["awaits PO-1 (supply lost)"]);
    terminal.run("inbounds list --status closed").await.shows(0, &["PO-1 east"]);
    terminal.run("events --type inbound.received").await.shows(0, &["2 × B, 2 of 4"]);
}

#[tokio::test]
async fn units_are_transferred_and_change_their_state() {
    let (node, terminal) = open().await;
    node.api.warehouse("west", "89502", 900, &[]).await;
    terminal.run("stock move A=1 -w east --to damaged --note dropped").await.shows(0, &["1 damaged"]);
    terminal.run("adjust A=+2 -w east --state quality_control").await.shows(0, &["1 damaged, 2 quality control"]);
    terminal.run("count A=3 -w east --state damaged --counted-at now").await.shows(0, &["3 damaged"]);
    terminal.run("stock moves -w east").await.shows(0, &["A damaged +1 1 moved admin dropped"]);
    terminal
        .run("stock set A -w east --backorder-limit 9 --backorder-days 3")
        .await
        .shows(0, &["backorders up to 9, in 3 days"]);

    let made = terminal
        .run(&format!("transfers create A=4 --from east --to west --expected-on {} --json", day(2)))
        .await
        .json(0);
    let id = made["id"].as_str().unwrap();
    terminal.run("stock move A=1 -w east --to set_aside").await.shows(5, &["--force"]);
    terminal.run(&format!("transfers ship {id} A=3")).await.shows(0, &["open", "A 4 1 0 3 0 0"]);
    terminal.run(&format!("transfers cancel {id}")).await.shows(0, &["in transit"]);
    terminal.run(&format!("inbounds receive {id} -w west")).await.shows(0, &["from east to west: received"]);
    terminal.run("transfers list").await.shows(0, &[id, "received"]);
    terminal.run(&format!("inbounds delete {id} -w west")).await.shows(0, &["Deleted"]);
    terminal.run(&format!("transfers show {id}")).await.shows(4, &["no transfer"]);
}
