//! `stockroute apply`: compares a network file with the service, and sends what differs. It never deletes.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
};

use reqwest::Method;
use serde::{Serialize, de::IgnoredAny};
use serde_json::{Value, json};
use stockroute_model::{Product, ZoneRef};
use stockroute_wire::{Key, Products, StoredZone};

use super::{
    arguments::read_json,
    connection::Client,
    failure::Failure,
    output::{Output, Table, joined, progress, words},
    warehouses,
};
use crate::network_file::NetworkFile;

/// Well within the limits on a request's lines and bytes.
const PRODUCTS_A_REQUEST: usize = 2_000;
/// A longer value, such as a list of rates, is named and not shown.
const MAX_VALUE_CHARS: usize = 40;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// A JSON file of zones, warehouses and products, or - for standard input
    file: PathBuf,
    /// Change nothing, and show what would change
    #[arg(long)]
    dry_run: bool,
}

/// Each resource as the API takes it. The order is the order of writing: a warehouse's rates name zones.
type Resources = BTreeMap<(Kind, String), Value>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Zone,
    Warehouse,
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

pub(super) async fn run(flags: Flags, client: &Client, output: Output) -> Result<(), Failure> {
    let file: NetworkFile = read_json(&flags.file)?;
    let key: Key = client.get("/v1/whoami", &()).await?;
    let current = current(client).await?;
    let wanted = wanted(file, &key, &current).map_err(|why| Failure::invalid(why).about(flags.file.display()))?;
    let steps = compare(&current, &wanted);
    if !output.is_json {
        output.table(table(&steps), "")?;
    }
    if !flags.dry_run {
        send(&steps, client).await?;
    }
    output.show(&json!({"dry_run": flags.dry_run, "items": steps}), || {
        let [new, changed, same, left] = [Action::Create, Action::Change, Action::Unchanged, Action::Leave]
            .map(|action| steps.iter().filter(|step| step.action == action).count());
        let done = match flags.dry_run {
            true => format!("Dry run: {new} to create, {changed} to change"),
            false => format!("{new} created, {changed} changed"),
        };
        output.line(format_args!("{done}, {same} unchanged, {left} left that the file does not name."))
    })
}

async fn current(client: &Client) -> Result<Resources, Failure> {
    let zones: Vec<StoredZone> = client.list("/v1/zones", &(), None).await?;
    let products: Vec<Product> = client.list("/v1/products", &(), None).await?;
    let mut current = Resources::new();
    current.extend(zones.into_iter().map(|one| ((Kind::Zone, one.id.to_string()), json!(one.zone))));
    let warehouses = warehouses::all(client).await?.into_iter();
    current.extend(warehouses.map(|one| ((Kind::Warehouse, one.id.to_string()), json!(one.warehouse))));
    current.extend(products.into_iter().map(|one| ((Kind::Product, product_id(&one)), json!(one))));
    Ok(current)
}

/// The file as the service would store it: what a seller sends is that seller's.
fn wanted(file: NetworkFile, key: &Key, current: &Resources) -> Result<Resources, String> {
    let mut wanted: Resources =
        file.zones.iter().map(|(id, zone)| ((Kind::Zone, id.to_string()), json!(zone))).collect();
    for (id, mut warehouse) in file.warehouses {
        for rate in warehouse.rates.iter().flatten() {
            if let Some(ZoneRef::Id(zone)) = &rate.zone
                && !file.zones.contains_key(zone)
                && !current.contains_key(&(Kind::Zone, zone.to_string()))
            {
                return Err(format!("a rate of {id} names the zone {zone}, which is not in the file or the service"));
            }
        }
        warehouse.seller = warehouse.seller.or_else(|| key.seller.clone());
        wanted.insert((Kind::Warehouse, id.to_string()), json!(warehouse));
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
        let put = client.change::<IgnoredAny>(Method::PUT, &format!("/v1/{kind}s/{id}"), body).await;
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
    let describe = |(name, field): (&&str, &Difference<'_>)| match format!("{} → {}", field.before, field.after) {
        change if change.chars().count() <= 2 * MAX_VALUE_CHARS => format!("{name}: {change}"),
        _ => name.to_string(),
    };
    let mut table = Table::new(&["Action", "Kind", "Id", ""]);
    for step in steps {
        if step.action != Action::Unchanged && (step.action, step.kind) != (Action::Leave, Kind::Product) {
            table.row(&[&words(&step.action), &words(&step.kind), &step.id, &joined(step.fields.iter().map(describe))]);
        }
    }
    table
}
