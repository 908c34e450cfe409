//! `stockroute apply`: compares a file of the network with the service, and sends what differs. It never deletes.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use reqwest::Method;
use serde::{Serialize, de::IgnoredAny};
use serde_json::{Value, json};
use stockroute_model::{ZoneRef, v2::Product};
use stockroute_stockfile::Options;
use stockroute_wire::current::{Key, Products};

use crate::{
    connection::Client,
    failure::Failure,
    network_file::{NetworkFile, Source},
    output::{Output, Table, joined, progress, words},
};

/// Well within the limits on a request's lines and bytes.
const PRODUCTS_A_REQUEST: usize = 2_000;
/// A longer value, such as a list of rates, is named and not shown.
const MAX_VALUE_CHARS: usize = 40;
/// Likewise one in which more parts have changed.
const MAX_PARTS_SHOWN: usize = 6;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// A JSON file of the network; a CSV or xlsx file of warehouses or products; or - for standard input
    file: PathBuf,
    /// Change nothing, and show what would change
    #[arg(long)]
    dry_run: bool,
    /// The code page of a CSV file that is not UTF-8, such as windows-1252 or cp949
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// The one sheet of a workbook to read
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

/// Each resource as the API takes it. The order is the order of writing: a warehouse's rates name what stands
/// before it.
type Resources = BTreeMap<(Kind, String), Value>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Zone,
    Carrier,
    RateCard,
    ZoneChart,
    Warehouse,
    Channel,
    Product,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Create,
    Change,
    Unchanged,
    /// It is in the service and not in the file.
    Leave,
}

#[derive(Serialize)]
struct Step<'a> {
    action: Action,
    kind: Kind,
    id: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<&'a str, Difference<'a>>,
    #[serde(skip)]
    body: &'a Value,
}

#[derive(Serialize)]
struct Difference<'a> {
    before: &'a Value,
    after: &'a Value,
}

pub(crate) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let invalid = |why: String| Failure::invalid(why).about(flags.file.display());
    let options = Options { encoding: flags.encoding.clone(), sheet: flags.sheet.clone(), ..Options::default() };
    let source = Source::read(&flags.file, &options)?;
    let key: Key = client.get("/v1/whoami", &()).await?;
    let charts = if let Source::Json(file) = &source { file.zone_charts.keys().cloned().collect() } else { Vec::new() };
    let stored = NetworkFile::stored(client, Some(charts)).await?;
    let (file, ignored) = match source {
        Source::Json(file) => (file, Vec::new()),
        Source::Tables(tables) => {
            (tables.over(&stored, key.seller.as_ref()).map_err(invalid)?, tables.ignored_columns())
        }
    };
    let current = resources(stored);
    let wanted = wanted(file, &key, &current).map_err(invalid)?;
    let steps = compare(&current, &wanted);
    if !output.is_json {
        output.table(table(&steps), "")?;
        if !ignored.is_empty() {
            output.line(format_args!("Columns ignored: {}", joined(&ignored)))?;
        }
    }
    if !flags.dry_run {
        send(&steps, client).await?;
    }
    output.show(&json!({"dry_run": flags.dry_run, "items": steps, "ignored_columns": ignored}), || {
        let [new, changed, same, left] = [Action::Create, Action::Change, Action::Unchanged, Action::Leave]
            .map(|action| steps.iter().filter(|step| step.action == action).count());
        let done = match flags.dry_run {
            true => format!("Dry run: {new} to create, {changed} to change"),
            false => format!("{new} created, {changed} changed"),
        };
        output.line(format_args!("{done}, {same} unchanged, {left} left that the file does not name."))
    })
}

fn resources(file: NetworkFile) -> Resources {
    let products = file.products.iter().map(|one| ((Kind::Product, product_id(one)), json!(one)));
    shared(&file).chain(of_kind(Kind::Warehouse, &file.warehouses)).chain(products).collect()
}

/// What has no owner.
fn shared(file: &NetworkFile) -> impl Iterator<Item = ((Kind, String), Value)> {
    of_kind(Kind::Zone, &file.zones)
        .chain(of_kind(Kind::Carrier, &file.carriers))
        .chain(of_kind(Kind::RateCard, &file.rate_cards))
        .chain(of_kind(Kind::ZoneChart, &file.zone_charts))
        .chain(of_kind(Kind::Channel, &file.channels))
}

fn of_kind(kind: Kind, all: &BTreeMap<impl ToString, impl Serialize>) -> impl Iterator<Item = ((Kind, String), Value)> {
    all.iter().map(move |(id, one)| ((kind, id.to_string()), json!(one)))
}

/// The file as the service would store it: what a seller sends is that seller's.
fn wanted(file: NetworkFile, key: &Key, current: &Resources) -> Result<Resources, String> {
    let mut wanted: Resources = shared(&file).collect();
    for (id, mut warehouse) in file.warehouses {
        for rate in warehouse.rates.iter().flatten() {
            let zone =
                if let Some(ZoneRef::Id(zone)) = &rate.zone { Some((Kind::Zone, zone.to_string())) } else { None };
            let mut named = zone.into_iter().chain(rate.card.as_ref().map(|card| (Kind::RateCard, card.to_string())));
            if let Some((kind, name)) = named.find(|name| !wanted.contains_key(name) && !current.contains_key(name)) {
                let kind = words(&kind);
                return Err(format!("a rate of {id} names the {kind} {name}, which is not in the file or the service"));
            }
        }
        warehouse.seller = warehouse.seller.or_else(|| key.seller.clone());
        wanted.insert((Kind::Warehouse, id.to_string()), json!(warehouse));
    }
    for (id, channel) in &file.channels {
        let is_known = |name: (Kind, String)| wanted.contains_key(&name) || current.contains_key(&name);
        if let Some(name) = channel.warehouses.iter().find(|name| !is_known((Kind::Warehouse, name.to_string()))) {
            return Err(format!(
                "the channel {id} names the warehouse {name}, which is not in the file or the service"
            ));
        }
    }
    for mut product in file.products {
        product.seller = product.seller.or_else(|| key.seller.clone());
        if wanted.insert((Kind::Product, product_id(&product)), json!(product)).is_some() {
            return Err(format!("the product {} stands twice", product.sku));
        }
    }
    Ok(wanted)
}

/// No seller's id is empty or holds a slash, and so the owner stands first.
fn product_id(product: &Product) -> String {
    match &product.seller {
        Some(seller) => format!("{seller}/{}", product.sku),
        None if product.sku.as_str().contains('/') => format!("/{}", product.sku),
        None => product.sku.to_string(),
    }
}

fn compare<'a>(current: &'a Resources, wanted: &'a Resources) -> Vec<Step<'a>> {
    let step = |name: &'a (Kind, String)| {
        let (action, fields, body) = match (current.get(name), wanted.get(name)) {
            (Some(before), Some(after)) if before != after => (Action::Change, differences(before, after), after),
            (Some(_), Some(after)) => (Action::Unchanged, BTreeMap::new(), after),
            (None, Some(after)) => (Action::Create, BTreeMap::new(), after),
            (_, None) => (Action::Leave, BTreeMap::new(), &Value::Null),
        };
        Step { action, kind: name.0, id: &name.1, fields, body }
    };
    current.keys().chain(wanted.keys()).collect::<BTreeSet<_>>().into_iter().map(step).collect()
}

fn differences<'a>(before: &'a Value, after: &'a Value) -> BTreeMap<&'a str, Difference<'a>> {
    let names = [before, after].into_iter().filter_map(Value::as_object).flat_map(|object| object.keys());
    let fields = names.map(|name| (name.as_str(), Difference { before: &before[name], after: &after[name] }));
    fields.filter(|(_, field)| field.before != field.after).collect()
}

async fn send(steps: &[Step<'_>], client: &Client) -> Result<(), Failure> {
    let writes = steps.iter().filter(|step| matches!(step.action, Action::Create | Action::Change));
    let (products, others): (Vec<_>, Vec<_>) = writes.partition(|step| step.kind == Kind::Product);
    let (bar, total) = (progress("{spinner} Applied {pos} of {len}"), products.len() + others.len());
    bar.set_length(total as u64);
    let stopped = |failure: Failure, at: String| {
        failure.about(format_args!("stopped after {} of {total} changes, at {at}", bar.position()))
    };
    for Step { kind, id, body, .. } in others {
        let kind = words(kind);
        let path = format!("/v1/{}s/{id}", kind.replace(' ', "-"));
        let put = client.change::<IgnoredAny>(Method::PUT, &path, body).await;
        put.map_err(|failure| stopped(failure, format!("{kind} {id}")))?;
        bar.inc(1);
    }
    for batch in products.chunks(PRODUCTS_A_REQUEST) {
        let body = json!({"products": batch.iter().map(|step| step.body).collect::<Vec<_>>()});
        let put = client.with_new_idempotency_key().change::<Products>(Method::POST, "/v1/products", &body).await;
        put.map_err(|failure| {
            // The service counts within the batch, which means nothing to the file's author.
            let index = failure.message.strip_prefix("products[").and_then(|rest| rest.split(']').next()?.parse().ok());
            let culprit = index.and_then(|index: usize| batch.get(index));
            stopped(failure, culprit.map_or("the products".into(), |step| format!("product {}", step.id)))
        })?;
        bar.inc(batch.len() as u64);
    }
    Ok(())
}

/// Products that the file does not name are only counted, as a catalogue may have a million.
fn table(steps: &[Step<'_>]) -> Table {
    let mut table = Table::new(&["Action", "Kind", "Id", ""]);
    for step in steps {
        if step.action != Action::Unchanged && (step.action, step.kind) != (Action::Leave, Kind::Product) {
            let changes = step.fields.iter().flat_map(|(name, field)| describe(name, field.before, field.after));
            table.row(&[&words(&step.action), &words(&step.kind), &step.id, &joined(changes)]);
        }
    }
    table
}

/// A change, part by part. One that is too long to show is only named.
fn describe(path: &str, before: &Value, after: &Value) -> Vec<String> {
    let parts: Vec<_> = match (before, after) {
        _ if before == after => Vec::new(),
        (Value::Object(_), Value::Object(_)) => {
            let fields = differences(before, after).into_iter();
            fields.flat_map(|(name, field)| describe(&format!("{path}.{name}"), field.before, field.after)).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.iter().any(Value::is_object) => {
            let indexes = 0..old.len().max(new.len());
            indexes.flat_map(|index| describe(&format!("{path}[{index}]"), &before[index], &after[index])).collect()
        }
        _ => match format!("{before} → {after}") {
            change if change.chars().count() <= 2 * MAX_VALUE_CHARS => vec![format!("{path}: {change}")],
            _ => vec![path.into()],
        },
    };
    if parts.len() > MAX_PARTS_SHOWN { vec![path.into()] } else { parts }
}
