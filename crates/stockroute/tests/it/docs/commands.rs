//! In a guide, each `sh` block is followed by a `text` block with just what it prints.

use std::{collections::BTreeSet, os::unix::fs::PermissionsExt, path::Path, process::Command};

use stockroute_testkit::Node;
use tempfile::TempDir;

use super::{Page, pages, repository};
use crate::PROGRAM;

const DEMO_URL: &str = "http://127.0.0.1:8080";
const END_OF_BLOCK: &str = "-- end of block --";

struct Example {
    commands: String,
    output: String,
}

/// `stockroute serve` in a new folder, as a reader starts it, but on a free port.
struct Demo {
    node: Node,
    folder: TempDir,
}

impl Demo {
    async fn start(has_demo: bool) -> Self {
        let folder = TempDir::new().unwrap();
        let data = folder.path().join("stockroute-data");
        let mut node = Node::new(PROGRAM, &[("demo", &has_demo.to_string()), ("data-dir", data.to_str().unwrap())]);
        node.unset("admin-key");
        node.restart().await;
        Self { node, folder }
    }

    /// What the commands print. Any of them that fails, fails the test.
    fn shell(&self, commands: &str) -> String {
        let commands = commands.replace(DEMO_URL, &self.node.api.url);
        assert_eq!(commands.matches("://").count(), commands.matches(&self.node.api.url).count(), "{commands}");
        let mut bash = Command::new("bash");
        bash.args(["-euo", "pipefail", "-c", &commands]).current_dir(&self.folder).env("no_proxy", "*");
        let path = format!("{}:{}", Path::new(PROGRAM).parent().unwrap().display(), std::env::var("PATH").unwrap());
        bash.env("PATH", path).env("STOCKROUTE_URL", &self.node.api.url);
        let output = bash.output().unwrap();
        let [said, complained] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(output.status.success() && complained.is_empty(), "{said}{complained}");
        said
    }
}

/// Read one by one, so that a page's later blocks need not be examples.
fn examples(page: &str) -> impl Iterator<Item = Example> {
    let mut blocks = Page::read(&repository().join("docs").join(page)).blocks.into_iter();
    std::iter::from_fn(move || {
        let commands = blocks.find(|block| block.language == "sh")?.text;
        let output = blocks.next().filter(|block| block.language == "text");
        Some(Example { output: output.unwrap_or_else(|| panic!("no output is shown for {commands}")).text, commands })
    })
}

/// Pastes the set-up that all guides share, and then a guide's blocks, into one shell.
async fn follow(guide: &str) {
    paste(guide, examples("api.md").take(1).chain(examples(guide)).collect(), &Demo::start(true).await);
}

fn paste(guide: &str, examples: Vec<Example>, demo: &Demo) {
    assert!(examples.len() > 2, "{guide} has too little to try");
    let script: String = examples.iter().map(|each| format!("{}echo {END_OF_BLOCK}\n", each.commands)).collect();
    let said = demo.shell(&script);
    let outputs: Vec<_> = said.split_terminator(&format!("{END_OF_BLOCK}\n")).collect();
    assert_eq!(outputs.len(), examples.len(), "{said}");
    for (example, output) in examples.iter().zip(outputs) {
        assert_eq!(output, example.output, "{guide}:\n{}", example.commands);
    }
}

#[tokio::test]
async fn the_checkout_guide_prints_what_it_shows() {
    follow("checkout.md").await;
}

#[tokio::test]
async fn the_paid_orders_guide_prints_what_it_shows() {
    follow("paid-orders.md").await;
}

#[tokio::test]
async fn the_guides_to_carriers_and_product_pages_print_what_they_show() {
    follow("carriers.md").await;
    follow("product-pages.md").await;
}

#[tokio::test]
async fn the_guides_to_kits_and_channels_print_what_they_show() {
    follow("kits.md").await;
    follow("channels.md").await;
}

#[tokio::test]
async fn the_guide_to_going_live_takes_an_empty_installation_to_its_first_sale() {
    paste("going-live.md", examples("going-live.md").collect(), &Demo::start(false).await);
}

#[tokio::test]
async fn the_sellers_guide_prints_what_it_shows() {
    follow("sellers.md").await;
}

#[tokio::test]
async fn the_logistics_guide_prints_what_it_shows() {
    follow("logistics.md").await;
}

#[tokio::test]
async fn the_supply_guide_prints_what_it_shows() {
    follow("supply.md").await;
}

#[tokio::test]
async fn the_flash_sale_guide_prints_what_it_shows() {
    follow("flash-sales.md").await;
}

/// One of its commands builds for release and the other runs this test, so what the first leads to stands in for them.
#[tokio::test]
async fn the_readme_leads_to_a_command_that_holds_a_split_order() {
    let blocks = Page::read(&repository().join("README.md")).blocks;
    let lines = blocks.iter().filter(|block| block.language == "sh").flat_map(|block| block.text.lines());
    let commands: Vec<_> = lines.filter_map(|line| line.split('#').next()).map(str::trim).collect();
    assert_eq!(commands[..2], ["scripts/run", "scripts/test"], "the README has a command that this test does not know");
    assert!(std::fs::read_to_string(repository().join(commands[0])).unwrap().contains("serve --demo"));

    let demo = Demo::start(true).await;
    let log = demo.node.log();
    let curl = log.lines().find(|line| line.starts_with("curl")).unwrap();
    let hold: serde_json::Value = serde_json::from_str(&demo.shell(curl)).unwrap();
    assert_eq!(hold["status"], "held");
    assert_eq!(crate::parcels(&hold), "dallas: 1 ESPRESSO-MACHINE; edison: 2 COFFEE-BEANS-1KG");
}

#[test]
fn the_readmes_simulation_prints_what_it_shows() {
    let examples = Vec::from_iter(Page::read(&repository().join("README.md")).blocks);
    let [_, commands, output] = &examples[..] else { panic!("the README has a block that the tests do not know") };
    let arguments =
        commands.text.strip_prefix("target/demo/stockroute").unwrap().split_whitespace().filter(|word| *word != "\\");
    let printed = Command::new(PROGRAM).args(arguments).current_dir(repository()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&[printed.stderr, printed.stdout].concat()), output.text);
}

#[tokio::test]
async fn the_reports_guide_prints_what_it_shows() {
    follow("reports.md").await;
}

#[test]
fn every_script_that_is_named_can_be_run() {
    let mut scripts = BTreeSet::new();
    for Page { blocks, inline_code, .. } in pages().iter().map(|path| Page::read(path)) {
        for code in blocks.into_iter().map(|block| block.text).chain(inline_code) {
            let is_script = |word: &&str| word.starts_with("scripts/") || word.starts_with(".ci/");
            scripts.extend(code.split_whitespace().filter(is_script).map(String::from));
        }
    }
    assert!(scripts.contains("scripts/run") && scripts.contains("scripts/bench"), "{scripts:?}");
    for script in scripts {
        let file = repository().join(&script).metadata().unwrap_or_else(|error| panic!("{script}: {error}"));
        let is_sourced = script.ends_with(".sh");
        assert!(is_sourced || file.permissions().mode() & 0o100 != 0, "{script} is not executable");
    }
}
