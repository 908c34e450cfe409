//! A day of support and warehouse work.

use super::open;

#[tokio::test]
async fn an_order_is_imported_changed_sent_and_taken_back() {
    let (node, terminal) = open().await;
    node.api.warehouse("west", "89502", 900, &[("A", 5), ("B", 5)]).await;
    let file = "reference,sku,quantity,country,postal_code,note\nR1,A,2,US,10001,x\nR2,A,many,US,10001,\n";
    terminal.pipe(file, "orders import - --dry-run").await.shows(7, &["1 would be imported", "ignored: note"]);
    terminal
        .pipe(file, "orders import -")
        .await
        .shows(7, &["Error, row 3: quantity", "2 orders in 2 rows: 1 imported"]);

    terminal.run("orders edit R1 --postal-code 94103 --add B=2 --dry-run").await.shows(0, &["2 × A, 2 × B", "dry run"]);
    terminal.run("orders edit R1 --add B=9").await.shows(5, &["too little stock of B"]);
    terminal
        .run("orders edit R1 --add B --expected-version 1")
        .await
        .shows(0, &["version 2", "for 1400", "was for 500"]);
    terminal.run("orders pause R1 --reason fraud").await.shows(0, &["confirmed, paused", "Paused for: fraud"]);
    terminal.run("orders list --paused").await.shows(0, &["R1"]);
    terminal.run("ship R1 -w east").await.shows(5, &["is paused"]);
    terminal.run("orders edit R1 --subdivision NY --dry-run").await.shows(0, &["to US NY 10001"]);
    terminal.run("orders resume R1").await.shows(0, &[]);
    terminal.run("accept R1 -w east").await.shows(0, &["east is picking 2 × A"]);
    assert_eq!(terminal.run("shipments --accepted --json").await.json(0)["items"].as_array().unwrap().len(), 1);
    terminal.run("orders move R1 A=1 --to west").await.shows(5, &["give --force"]);
    terminal.run("orders move R1 A=1 --to west --force").await.shows(0, &["1 × A, 1 × B"]);
    terminal.run("reject R1 -w east --shelf-empty").await.shows(0, &["2 × A, 1 × B"]);
    terminal.run("orders cancel R1 B=1").await.shows(0, &[]);
    terminal.run("ship R1").await.shows(0, &[]);

    let till = terminal.run("keys create till --role warehouse -w east --takes-returns --json").await.json(0);
    let till = super::Terminal { key: till["key"].as_str().unwrap().into(), ..terminal.clone() };
    till.run("orders return R1 A=1 --reason small").await.shows(0, &["fulfilled", "Returned: 1 × A"]);
    assert_eq!([node.api.levels("east", "A").await, node.api.levels("west", "A").await], [[1, 0, 0], [3, 0, 0]]);
    terminal.run("orders history R1").await.shows(0, &["imported admin", "moved admin", "returned till", "small"]);
    terminal.run("events --type reservation.moved").await.shows(0, &["reservation.moved"]);
    terminal.run("reroute west").await.shows(0, &["Moved 0 shipments"]);
    terminal.run("orders show R9").await.shows(4, &["no order R9"]);
}
