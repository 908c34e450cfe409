//! Starting the program: its private Redis, its data folder, and the Redis that it is given.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use serde_json::json;
use stockroute_testkit::{Node, RedisServer, Signal, eventually, free_port};

use crate::PROGRAM;

fn private_redis<T: redis::FromRedisValue>(node: &Node, command: &[&str]) -> redis::RedisResult<T> {
    let socket = node.data_dir().join("redis.sock").canonicalize()?;
    let mut connection = redis::Client::open(format!("unix://{}", socket.display()))?.get_connection()?;
    redis::Cmd::new().arg(command).query(&mut connection)
}

fn redis_pid(node: &Node) -> Option<String> {
    private_redis::<redis::InfoDict>(node, &["INFO"]).ok()?.get("process_id")
}

fn is_running(pid: &str) -> bool {
    let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
    state.first().is_some_and(|state| *state != b'Z')
}

#[tokio::test]
async fn the_private_redis_is_durable_and_comes_back_when_it_dies() {
    let node = Node::start(PROGRAM, &[]).await;
    for (setting, value) in
        [("appendonly", "yes"), ("appendfsync", "always"), ("maxmemory-policy", "noeviction"), ("port", "0")]
    {
        assert_eq!(private_redis::<Vec<String>>(&node, &["CONFIG", "GET", setting]).unwrap(), [setting, value]);
    }
    node.api.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let hold = node.api.hold(&[("A", 2)]).await.ok();

    let first = redis_pid(&node).unwrap();
    assert!(Command::new("/bin/sh").args(["-c", "kill -9 $0", &first]).status().unwrap().success());
    eventually("Redis is back", async || redis_pid(&node).filter(|pid| *pid != first)).await;
    node.api.step(&hold, "confirm", json!({})).until_answered().await.ok();
    assert_eq!(node.api.levels("east", "A").await, [5, 0, 2]);
}

#[tokio::test]
async fn however_the_service_ends_its_redis_ends_too_and_keeps_the_holds() {
    let mut node = Node::start(PROGRAM, &[]).await;
    node.api.warehouse("east", "08817", 100, &[("A", 5)]).await;
    for (held, signal) in [(1, Signal::KILL), (2, Signal::TERM), (3, Signal::INT)] {
        let pid = redis_pid(&node).unwrap();
        node.api.hold(&[("A", 1)]).await.ok();
        assert_eq!(node.stop(signal).success(), signal != Signal::KILL);
        eventually("Redis has ended", async || (!is_running(&pid)).then_some(())).await;
        node.restart().await;
        assert_eq!(node.api.levels("east", "A").await, [5, held, 0]);
    }
}

#[tokio::test]
async fn a_damaged_append_only_file_is_set_aside_and_redis_is_filled_from_the_ledger() {
    let mut node = Node::start(PROGRAM, &[]).await;
    node.api.warehouse("east", "08817", 100, &[("A", 5)]).await;
    let sale = node.api.sell(&[("A", 2)]).key("sale").await.ok();
    node.stop(Signal::TERM);
    let files = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let file = files(node.data_dir().join("redis/appendonlydir")).find(|path| path.extension().unwrap() == "aof");
    let file = file.unwrap();
    fs::write(&file, [fs::read(&file).unwrap(), vec![0; 512]].concat()).unwrap();

    node.restart().await;
    assert_eq!(node.api.sell(&[("A", 2)]).key("sale").await.ok(), sale);
    assert_eq!(node.api.levels("east", "A").await, [5, 0, 2]);
    let aside = files(node.data_dir()).find(|path| path.to_str().unwrap().contains("redis.damaged-")).unwrap();
    assert!(node.log().contains(aside.to_str().unwrap()));
}

#[tokio::test]
async fn a_second_service_on_the_same_data_folder_is_refused() {
    let first = Node::start(PROGRAM, &[]).await;
    let mut second = Node::new(PROGRAM, &[("data-dir", first.data_dir().to_str().unwrap())]);
    assert!(second.refusal().await.contains("another Stockroute is using"));
    first.api.warehouse("east", "08817", 100, &[("A", 1)]).await;
}

#[tokio::test]
async fn a_data_folder_may_have_any_name() {
    let mut node = Node::new(PROGRAM, &[]);
    for name in ["50% of a 'folder'? #1".to_owned(), "deep/".repeat(30)] {
        node.set("data-dir", node.data_dir().join(name).to_str().unwrap());
        node.restart().await;
        node.api.warehouse("east", "08817", 100, &[("A", 1)]).await;
        assert!(node.stop(Signal::TERM).success());
    }
}

#[tokio::test]
async fn the_demo_makes_a_key_and_prints_a_command_that_holds_a_split_order() {
    let mut node = Node::new(PROGRAM, &[("demo", "true")]);
    node.unset("admin-key");
    for start in 1..=2 {
        node.restart().await;
        let log = node.log();
        let curl = log.lines().rfind(|line| line.starts_with("curl")).unwrap();
        let output = Command::new("/bin/sh").args(["-c", curl]).env("no_proxy", "*").output().unwrap();
        let hold: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&hold["status"], hold["shipments"].as_array().unwrap().len()), (&json!("held"), 2));
        assert_eq!(log.matches("Made an admin key").count(), 1);

        let file = node.data_dir().join("admin-key");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        let admin = node.api.with_key(fs::read_to_string(file).unwrap().trim());
        assert_eq!(admin.levels("edison", "COFFEE-BEANS-1KG").await, [800, 2 * start, 0]);
    }
}

#[tokio::test]
async fn the_demo_has_orders_in_every_state_and_a_month_of_reports() {
    let node = Node::start(PROGRAM, &[("demo", "true")]).await;
    let statuses =
        ["held", "confirmed", "fulfilled", "released", "expired", "cancelled"].map(|status| format!("status={status}"));
    let troubles = ["late=true&status=confirmed", "paused=true", "blocked=short", "blocked=waiting", "blocked=stuck"];
    for query in statuses.iter().map(String::as_str).chain(troubles) {
        let has_one = async || node.api.all(&format!("/v1/reservations?{query}")).await.pop();
        stockroute_testkit::eventually(query, has_one).await;
    }
    let month = format!("from={}&to={}", crate::supply::day(-40), crate::supply::day(1));
    assert!(
        node.api.get(&format!("/v1/reports/fulfillment?{month}")).await.ok()["items"].as_array().unwrap().len() >= 30
    );
    let mut list = Command::new(PROGRAM);
    list.args("orders list --blocked short --search web-30".split(' '));
    let listed = list.env("STOCKROUTE_URL", &node.api.url).env("STOCKROUTE_KEY", &node.api.key).output().unwrap();
    let listed = String::from_utf8(listed.stdout).unwrap();
    assert!(listed.contains("WEB-3012") && listed.matches("WEB-").count() == 1, "{listed}");
}

#[tokio::test]
async fn keys_are_stored_only_as_hashes() {
    let mut node = Node::start(PROGRAM, &[]).await;
    let made = node.api.post("/v1/keys", json!({"name": "findable", "role": "checkout"})).key("k").await.ok();
    node.stop(Signal::TERM);
    let ledger = String::from_utf8_lossy(&fs::read(node.data_dir().join("ledger.db")).unwrap()).into_owned();
    assert!(ledger.contains("findable") && !ledger.contains(&made["key"].as_str().unwrap()[3..]));
}

#[tokio::test]
async fn an_operators_gazetteer_adds_postal_codes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "country,postal_code,lat,lon\nUS,10001,1.5,2.5\n").unwrap();
    let mut node = Node::start(PROGRAM, &[("gazetteer", file.path().to_str().unwrap())]).await;
    node.api.warehouse("east", "08817", 100, &[("A", 1)]).await;
    assert_eq!(node.api.hold(&[("A", 1)]).await.ok()["destination"]["lat"], 1.5);
    fs::write(&file, "country,postal_code,lat,lon\nUS,10001,91,2.5\n").unwrap();
    assert!(node.refusal().await.contains("--gazetteer"));
    // It is all holes, and too large for any memory.
    fs::File::create(&file).unwrap().set_len(1 << 40).unwrap();
    assert!(node.refusal().await.contains("larger than 256 MiB"));
}

#[tokio::test]
async fn a_redis_that_evicts_or_cannot_be_reached_is_refused_with_the_reason() {
    let (evicting, locked) =
        (RedisServer::start(&["maxmemory-policy allkeys-lru"]), RedisServer::start(&["requirepass right"]));
    let cases = [
        (evicting.url(), "allkeys-lru"),
        (locked.url(), "NOAUTH"),
        (locked.url().replace("//", "//:hunter2@"), "password"),
        (format!("redis://127.0.0.1:{}", free_port()), "refused"),
        ("localhost".into(), "URL"),
    ];
    for (url, reason) in cases {
        let said = Node::new(PROGRAM, &[("redis-url", &url)]).refusal().await;
        assert!(said.contains("--redis-url") && said.contains(reason) && !said.contains("hunter2"), "{said}");
    }
}

#[tokio::test]
async fn a_redis_with_tls_and_a_password_is_used_if_its_certificate_is_trusted() {
    let folder = tempfile::tempdir().unwrap();
    let [key, certificate] =
        ["key.pem", "certificate.pem"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 \
                   -addext basicConstraints=critical,CA:false";
    let made = Command::new("openssl").args(request.split(' ')).args(["-keyout", &key, "-out", &certificate]).output();
    assert!(made.unwrap().status.success());
    let port = free_port();
    let tls = format!("tls-port {port}\ntls-cert-file {certificate}\ntls-key-file {key}\ntls-auth-clients no");
    let _redis = RedisServer::start(&[&tls, "requirepass p@ss"]);

    let mut node = Node::new(PROGRAM, &[("redis-url", &format!("rediss://:p%40ss@127.0.0.1:{port}/2"))]);
    assert!(node.refusal().await.contains("certificate"));
    let with_authority = format!("rediss://:p%40ss@127.0.0.1:{port}/3?ca_file={certificate}");
    Node::start(PROGRAM, &[("redis-url", &with_authority)]).await.api.warehouse("east", "08817", 1, &[("A", 1)]).await;
    node.settings.push(("SSL_CERT_FILE".into(), certificate));
    node.restart().await;
    node.api.warehouse("east", "08817", 100, &[("A", 1)]).await;
    node.api.hold(&[("A", 1)]).await.ok();
}

#[tokio::test]
async fn the_count_of_faults_starts_at_zero_so_that_the_first_is_an_increase() {
    let metrics = Node::start(PROGRAM, &[]).await.api.get("/metrics").await.text;
    assert!(metrics.lines().any(|line| line == r#"stockroute_refusals_total{code="internal"} 0"#), "{metrics}");
}
