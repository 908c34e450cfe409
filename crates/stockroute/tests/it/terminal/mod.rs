//! The client commands, run as a script would run them.

mod carriers;
mod channels;
mod files;
mod orders;
mod reports;
mod simulate;
mod supply;

use std::{path::Path, process::Stdio};

use serde_json::{Value, json};
use stockroute_testkit::{Node, Proxy, eventually, free_port, order};
use tokio::{io::AsyncWriteExt, process::Command};

use crate::{PROGRAM, with};

const DEMO_NETWORK: &str = include_str!("../../../fixtures/demo/network.json");

#[derive(Clone)]
struct Terminal {
    url: String,
    key: String,
}

#[derive(Debug)]
struct Ran {
    code: i32,
    /// With each run of spaces made one, so that a column's width does not matter.
    out: String,
    err: String,
}

impl Terminal {
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.args(line.split(' ')).env_clear().env("STOCKROUTE_URL", &self.url).env("STOCKROUTE_KEY", &self.key);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
        command
    }

    async fn run(&self, line: &str) -> Ran {
        self.pipe("", line).await
    }

    async fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Ran {
        finish(&mut self.command(line), input.as_ref()).await
    }
}

impl Ran {
    #[track_caller]
    fn shows(self, code: i32, parts: &[&str]) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        for part in parts {
            assert!(self.out.contains(part) || self.err.contains(part), "no `{part}` in\n{}{}", self.out, self.err);
        }
        self
    }

    fn json(self, code: i32) -> Value {
        serde_json::from_str(&self.shows(code, &[]).out).unwrap()
    }
}

async fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).await.unwrap();
    let ended = child.wait_with_output().await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let out = text(ended.stdout).split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    Ran { code: ended.status.code().unwrap(), out, err: text(ended.stderr) }
}

/// A service whose only warehouse, `east`, has five of A.
async fn open() -> (Node, Terminal) {
    let node = Node::start(PROGRAM, &[]).await;
    node.api.warehouse("east", "08817", 500, &[("A", 5)]).await;
    let terminal = Terminal { url: node.api.url.clone(), key: node.api.key.clone() };
    (node, terminal)
}

#[tokio::test]
async fn a_seller_runs_a_warehouse_until_the_key_is_revoked() {
    let (node, admin) = open().await;
    let key = admin.run("keys create Acme --role seller --seller acme").await.shows(0, &[]).out.trim().into();
    let seller = Terminal { key, ..admin.clone() };
    let network =
        r#"{"warehouses": {"shed": {"address": {"country": "US"}, "rates": [{}]}}, "products": [{"sku": "M"}]}"#;
    seller.pipe(network, "apply -").await.shows(0, &["2 created"]);
    seller.pipe(network, "apply -").await.shows(0, &["0 created, 0 changed, 2 unchanged, 0 left"]);
    seller.run("adjust M=+9 a=b=+1 --reason received").await.shows(0, &["shed M 9 0 0 0 9", "shed a=b 1"]);
    seller.run("stock set M --safety-stock 2").await.shows(0, &["shed M 9 0 0 2 7"]);

    let lines = json!([{"sku": "M", "quantity": 3, "seller": "acme"}]);
    let sale = with(order(&[]), json!({"lines": lines, "confirm": true, "reference": "R-1"}));
    let sale = node.api.post("/v1/reservations", sale).await.ok();
    seller.run("shipments").await.shows(0, &["R-1 shed", "US NY 10001 3 × M"]);
    seller.run("ship R-1 M=1").await.shows(0, &["shed M 3 1 2"]);
    for _ in 0..2 {
        seller.run(&format!("ship {}", sale["id"].as_str().unwrap())).await.shows(0, &["shed M 3 3 0"]);
    }
    assert_eq!(node.api.levels("shed", "M").await, [6, 0, 0]);
    seller.run("history M").await.shows(0, &["M received (+9) 9 0 0 Acme", "(-2) 6 0 (-2) 0"]);
    assert_eq!(seller.run("history --limit 1 --json").await.json(0)["items"][0]["on_hand"], 6);

    seller.run("stock list -w east").await.shows(4, &["there is no warehouse east"]);
    seller.run("keys list").await.shows(3, &[]);
    admin.run("adjust A=+1").await.shows(2, &["--warehouse: east, shed"]);
    let keys = admin.run("keys list --json").await.json(0);
    let made = keys["items"].as_array().unwrap().iter().find(|key| key["name"] == "Acme").unwrap();
    admin.run(&format!("keys revoke {}", made["id"].as_str().unwrap())).await.shows(0, &["Revoked Acme"]);
    seller.run("stock list").await.shows(3, &[]);
}

#[tokio::test]
async fn no_figure_is_overwritten_blindly() {
    let (node, terminal) = open().await;
    terminal.run("adjust A=7").await.shows(2, &["stockroute count"]);
    terminal.run("adjust A=-7").await.shows(5, &["A 7 5", "--force"]);
    terminal.run("count A=7").await.shows(2, &["--counted-at"]);
    terminal.run("count A=7 --expect B=5").await.shows(2, &["B, which is not counted"]);
    terminal.run("count A=7 --expect A=4").await.shows(5, &["east A 5", "count again"]);
    terminal.pipe("sku,qty\nA,7\n", "import - -w east").await.shows(2, &["--counted-at"]);
    assert_eq!(terminal.run("count A=7 --expect A=4 --json").await.json(5)["code"], "count_conflict");
    assert_eq!(node.api.levels("east", "A").await, [5, 0, 0]);
    terminal.run("count A=7 --expect A=5").await.shows(0, &["east A 7"]);
    terminal.run("count A=2 --counted-at now").await.shows(0, &["east A 2"]);
}

#[tokio::test]
async fn an_import_groups_its_reasons_and_a_dry_run_shows_before_and_after() {
    let (node, terminal) = open().await;
    let file = "sku,qty\nA,8\nB,lots\nC,lots\nD,2\nE,lots\nF,\n";
    let notes = ["Error, 3 rows (3-4, 6): the quantity is not a number", "Skipped, row 7: the quantity is blank"];
    let dry = terminal.pipe(file, "import - -w east --counted-at now --dry-run").await.shows(7, &notes);
    dry.shows(7, &["2 east A 5 8 +3", "5 east D new 2 +2", "2 would be applied, 1 skipped, 3 in error"]);
    assert_eq!(node.api.levels("east", "A").await, [5, 0, 0]);
    assert_eq!(terminal.pipe(file, "import - -w east --counted-at now --json").await.json(7)["applied"], 2);

    let options = "--encoding windows-1252 --decimal comma --duplicates sum --missing zero --max-missing-percent 100";
    let snapshot =
        terminal.pipe(b"sku;qty\n\xC9;1.000\n\xC9;5\n", &format!("import - -w east --counted-at now {options}")).await;
    snapshot.shows(0, &["2 cells emptied"]);
    assert_eq!(node.api.levels("east", "É").await, [1005, 0, 0]);
    let export = terminal.run("export").await.shows(0, &[]).out;
    terminal.pipe(export, "import -").await.shows(0, &["0 applied, 3 unchanged"]);
}

#[tokio::test]
async fn a_list_has_every_page_and_outlives_a_closed_pipe() {
    let (_node, terminal) = open().await;
    let rows: String = (0..1_500).map(|number| format!("S{number},1\n")).collect();
    terminal.pipe(format!("sku,qty\n{rows}"), "import - -w east --counted-at now").await.shows(0, &["1500 applied"]);
    for (line, count) in [("stock list --json", 1_501), ("stock list --json --search S --limit 1200", 1_200)] {
        assert_eq!(terminal.run(line).await.json(0)["items"].as_array().unwrap().len(), count);
    }
    for line in ["stock list", "export", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(finish(terminal.command(line).stdout(writer), b"").await.shows(0, &[]).err, "");
    }
    terminal.run("completions zsh").await.shows(0, &["--counted-at"]);
}

#[tokio::test]
async fn a_plan_and_a_refusal_are_both_explained() {
    let (node, terminal) = open().await;
    node.api.warehouse("west", "89502", 900, &[("A", 5)]).await;
    node.api.warehouse("south", "30301", 100, &[]).await;
    let to = "--country US --postal-code 10001";
    let plan = terminal.run(&format!("plan A=2 {to}")).await;
    plan.shows(0, &["for 500, proven the best", "5 500 0 ships 2", "5 900 0 could ship", "ruled out: out of stock"]);
    terminal.run(&format!("plan A=6 {to} --exclude west")).await.shows(5, &["could ship", "ruled out: excluded"]);
    let refusal = terminal.pipe(order(&[("A", 11)]).to_string(), "plan --order - --json").await.json(5);
    assert_eq!(refusal["shortages"][0]["available"], 10);
}

#[tokio::test]
async fn apply_sends_only_what_differs_and_deletes_nothing() {
    let (node, terminal) = open().await;
    let plan = ["create zone us", "create warehouse edison", "leave warehouse east"];
    terminal.pipe(DEMO_NETWORK, "apply - --dry-run").await.shows(0, &plan);
    node.api.get("/v1/zones/us").await.refused(404, "not_found");
    terminal.pipe(DEMO_NETWORK, "apply -").await.shows(0, &plan);
    terminal.pipe(format!("\u{FEFF}{DEMO_NETWORK}"), "apply -").await.shows(0, &["0 created, 0 changed", "1 left"]);

    let mut network: Value = serde_json::from_str(DEMO_NETWORK).unwrap();
    network["warehouses"]["edison"]["priority"] = 7.into();
    terminal
        .pipe(network.to_string(), "apply -")
        .await
        .shows(0, &["change warehouse edison priority: 0 → 7", "1 changed"]);
    assert_eq!(node.api.get("/v1/warehouses/edison").await.ok()["priority"], 7);

    let refused = [
        (r#"{"zones": {"z": {"include": []}, "z": {"include": []}}}"#, "z stands twice"),
        (r#"{"warehouses": {"w": {"adress": {}}}}"#, "warehouses.w.adress"),
        (r#"{"warehouses": {"w": {"address": {"country": "US"}, "rates": [{"zone": "mars"}]}}}"#, "the zone mars"),
        (r#"{"products": [{"sku": "X"}, {"sku": "Y", "weight_kg": -1}]}"#, "at product Y"),
    ];
    for (file, cause) in refused {
        terminal.pipe(file, "apply -").await.shows(2, &[cause]);
    }
}

#[tokio::test]
async fn a_change_whose_answer_is_lost_is_made_once() {
    let (node, terminal) = open().await;
    let proxy = Proxy::to(node.port).await;
    let terminal = Terminal { url: format!("http://127.0.0.1:{}", proxy.port), ..terminal };
    let lose_answer = async |on_hand| {
        eventually("it is made", async || (node.api.levels("east", "A").await[0] == on_hand).then_some(())).await;
        proxy.mend();
    };
    proxy.lose_replies();
    let (ran, ()) = tokio::join!(terminal.run("adjust A=+1 -w east"), lose_answer(6));
    ran.shows(0, &["trying again", "east A 6"]);

    proxy.lose_replies();
    let (ran, ()) = tokio::join!(terminal.run("adjust A=+1 -w east --retry-seconds 0"), lose_answer(7));
    let advice = ran.shows(6, &["may have been made"]).err;
    let flag = advice[advice.find("--idempotency-key").unwrap()..].trim();
    terminal.run(&format!("adjust A=+1 -w east {flag}")).await.shows(0, &["east A 7"]);

    proxy.block();
    terminal.run("stock list --retry-seconds 1").await.shows(6, &["Try again later"]);
    terminal.run(&format!("stock list --url http://127.0.0.1:{}", free_port())).await.shows(6, &["Check --url"]);
}

#[tokio::test]
async fn a_rate_limit_is_waited_out() {
    let (_node, admin) = open().await;
    let key = admin.run("keys create slow --role admin --rate-limit 1").await.shows(0, &[]).out.trim().into();
    // This takes four requests.
    Terminal { key, ..admin }.pipe("{}", "apply -").await.shows(0, &["1 left"]);
}

#[tokio::test]
async fn beside_the_service_no_key_is_needed_but_a_blank_one_is_refused() {
    let mut node = Node::new(PROGRAM, &[]);
    node.unset("admin-key");
    node.restart().await;
    let terminal = Terminal { url: node.api.url.clone(), key: String::new() };
    let beside = |folder: &Path| terminal.command(&format!("keys list --data-dir {}", folder.display()));
    let folder = node.data_dir();
    finish(beside(&folder).env_remove("STOCKROUTE_KEY"), b"").await.shows(0, &[]);
    finish(&mut beside(&folder), b"").await.shows(3, &["not empty"]);
    finish(beside(&folder).env_remove("STOCKROUTE_KEY").env("STOCKROUTE_ADMIN_KEY", "wrong"), b"").await.shows(3, &[]);
    finish(beside(&folder.join("other")).env_remove("STOCKROUTE_KEY"), b"").await.shows(3, &["STOCKROUTE_KEY"]);
}

#[tokio::test]
async fn users_text_cannot_drive_the_terminal() {
    let (node, terminal) = open().await;
    node.api.adjust("east", &[("B\u{202E}01", 1)]).await.ok();
    terminal.run("stock list").await.shows(0, &[r"B\u{202e}01"]);
    let ran = terminal.pipe(r#"{"\u001b[2J": 1}"#, "apply -").await.shows(2, &[r"\u{1b}[2J"]);
    assert!(!ran.err.contains('\u{1b}'));
}

#[tokio::test]
async fn logistics_sees_availability_and_the_gaps_in_coverage() {
    let (node, admin) = open().await;
    let zone = json!({"include": [{"country": "US"}], "exclude": [{"country": "US", "subdivisions": ["AK", "HI"]}]});
    let reno =
        json!({"address": {"country": "US", "postal_code": "89502"}, "rates": [{"zone": zone, "transit_days": 2}]});
    node.api.put("/v1/warehouses/reno", reno).await.ok();
    node.api.adjust("reno", &[("A", 7), ("B", 3)]).await.ok();

    admin.run("availability --country US --seller *").await.shows(0, &["A 12 5 7 5\n", "B 3 0 3 0 2\n"]);
    let by_warehouse = admin.run("availability A --country US --subdivision NV --by-warehouse").await;
    by_warehouse.shows(0, &["A east 5 no all\n", "A reno 7 yes all 2\n"]);
    admin.run("availability --subdivision NV").await.shows(2, &["--country"]);
    admin
        .run("coverage B --country US")
        .await
        .shows(0, &["B NV Nevada all 3 3 0 3 2", "B does not reach any of AK, HI."]);
    admin.run("coverage A --country US --csv").await.shows(0, &["A,US,HI,Hawaii,standard,all,0,5,0,5,,"]);
    assert_eq!(admin.run("coverage A --country US --json").await.json(0)["gaps"], json!([]));
    admin.run("delivery-times B --country US --over 1").await.shows(0, &["B NV 2\n"]);
    admin.run("delivery-times B --country US --over 2").await.shows(0, &["None waits that long."]);
}

#[tokio::test]
async fn an_operator_finds_a_hot_cell_spreads_it_and_gathers_it() {
    let (node, admin) = open().await;
    node.api.adjust("east", &[("a/b+c%20?", 9), ("x y", 1)]).await.ok();
    admin.run("stock spread a/b+c%20? --shards 3").await.shows(0, &["east a/b+c%20? 3 9 0"]);
    node.api.hold(&[("a/b+c%20?", 2)]).await.ok();
    admin.run("stock spreads").await.shows(0, &["east a/b+c%20? 3 7 2"]);
    admin.run("stock busiest").await.shows(0, &["SHARDS\neast a/b+c%20? 2 7 3\neast A 1 5\n"]);
    admin.run("stock gather a/b+c%20? -w east").await.shows(0, &["Gathered a/b+c%20? in east"]);
    assert_eq!(admin.run("stock spreads --json").await.json(0), json!({"items": []}));

    finish(admin.command("stock spread").arg("x y"), b"").await.shows(0, &["east x y 1 1 0"]);
    admin.run("stock spread B").await.shows(4, &["B in east"]);
    admin.run("stock spread A --shards 0").await.shows(2, &["shards"]);
}

#[tokio::test]
async fn an_erasure_that_leaves_open_reservations_is_not_reported_as_done() {
    let (node, admin) = open().await;
    let hold = || node.api.post("/v1/reservations", with(order(&[("A", 1)]), json!({"customer": "ada"})));
    let (ended, open) = (hold().await.ok(), hold().await.ok());
    node.api.step(&ended, "release", json!({})).await.ok();
    let id = open["id"].as_str().unwrap();
    admin.run("erase --customer ada").await.shows(7, &["Erased 1 reservation.", "still open", id]);
    assert_eq!(node.api.reread(&ended).await.ok()["customer"], Value::Null);
    assert_eq!(admin.run("erase --customer ada --json").await.json(7)["open"], json!([id]));

    node.api.step(&open, "release", json!({})).await.ok();
    assert_eq!(admin.run(&format!("erase --reservation {id} --json")).await.json(0)["erased"], json!([id]));
    admin.run("erase --reference none").await.shows(0, &["Erased 0 reservations."]);
    admin.run("erase").await.shows(2, &["--customer"]);
    admin.run("erase --customer ada --reference R-1").await.shows(2, &["cannot be used with"]);
}

#[tokio::test]
async fn the_manual_names_the_variables_and_not_their_values() {
    let (folder, terminal) = (tempfile::tempdir().unwrap(), Terminal { url: String::new(), key: "sr_secret".into() });
    finish(terminal.command("manual").arg(folder.path()), &[]).await.shows(0, &[]);
    for (command, variable) in [("serve", "STOCKROUTE_REDIS_URL"), ("import", "STOCKROUTE_KEY")] {
        let page = std::fs::read_to_string(folder.path().join(format!("stockroute-{command}.1"))).unwrap();
        assert!(page.contains(&format!("\\fB{variable}\\fR environment")) && !page.contains("sr_secret"), "{page}");
    }
}

#[tokio::test]
async fn a_seller_is_limited_suspended_and_removed() {
    let (node, terminal) = open().await;
    node.api
        .put("/v1/warehouses/shed", json!({"seller": "acme", "address": {"country": "US"}, "rates": []}))
        .await
        .ok();
    node.api.adjust("shed", &[("A", 1), ("B", 0)]).await.ok();
    terminal.run("stock delete A -w shed").await.shows(5, &["only an empty cell"]);
    terminal.run("stock delete B -w shed").await.shows(0, &["Deleted 1 cell."]);
    terminal.run("sellers set acme cells=7").await.shows(0, &["cells 1 7"]);
    terminal.run("sellers set acme shelves=7").await.shows(2, &["the quotas are warehouses, "]);
    assert_eq!(
        terminal.run("sellers set acme cells=default --json").await.json(0)["quotas"]["cells"]["limit"],
        250_000
    );
    terminal.run("sellers suspend acme").await.shows(0, &["acme is suspended."]);
    terminal.run("sellers list").await.shows(0, &["acme suspended 1 1 0"]);
    terminal.run("sellers reinstate acme").await.shows(0, &["acme is active."]);
    terminal.run("sellers remove acme").await.shows(5, &["suspend it first"]);
    terminal.run("sellers suspend acme").await.shows(0, &[]);
    terminal.run("sellers remove acme").await.shows(0, &["Removed acme."]);
    terminal.run("sellers list").await.shows(0, &["There is no seller."]);
}
