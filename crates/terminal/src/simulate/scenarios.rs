//! The networks that the flags ask for, each under each strategy.

use std::{
    collections::BTreeMap,
    fmt::Display,
    path::{Path, PathBuf},
    sync::Arc,
};

use stockroute_geography::Gazetteer;
use stockroute_model::{Invalid, Strategy, WarehouseId};
use stockroute_routing::Network;
use stockroute_simulation::Scenario;

use super::Flags;
use crate::{
    failure::Failure,
    network_file::{NetworkFile, Source},
    output::{joined, words},
};

pub(super) fn all(flags: &Flags) -> Result<Vec<Scenario>, Failure> {
    let gazetteer = Arc::new(Gazetteer::builtin());
    let base = flags.network.iter().try_fold(NetworkFile::default(), |so_far, path| laid_over(so_far, path, flags))?;
    let scenario = |name: String, file: NetworkFile, source: &dyn Display| {
        let channels = file.channels.clone();
        let network = network(file, gazetteer.clone()).map_err(|why| Failure::invalid(why).about(source))?;
        Ok::<_, Failure>(Scenario { name, network, channels, strategy: Strategy::Cheapest, is_as_shipped: false })
    };

    let mut networks =
        vec![scenario(String::new(), base.clone(), &joined(flags.network.iter().map(|path| path.display())))?];
    for (paths, word, under) in [(&flags.change, "with", &base), (&flags.other_network, "in", &NetworkFile::default())]
    {
        for path in paths {
            let name = format!(" {word} {}", name_among(path, paths));
            networks.push(scenario(name, laid_over(under.clone(), path, flags)?, &path.display())?);
        }
    }
    for ids in &flags.close {
        networks.push(scenario(format!(" without {ids}"), closed(base.clone(), ids)?, &"--close")?);
    }

    let as_shipped =
        flags.as_shipped.then(|| Scenario { name: "as shipped".into(), is_as_shipped: true, ..networks[0].clone() });
    let each_way = networks.iter().flat_map(|one| {
        flags.strategy.iter().map(|&strategy| Scenario { name: words(&strategy) + &one.name, strategy, ..one.clone() })
    });
    Ok(as_shipped.into_iter().chain(each_way).collect())
}

/// What a service would have once the file was applied to it.
fn laid_over(mut under: NetworkFile, path: &Path, flags: &Flags) -> Result<NetworkFile, Failure> {
    let invalid = |why: String| Failure::invalid(why).about(path.display());
    let NetworkFile { zones, carriers, rate_cards, zone_charts, warehouses, channels, products } =
        match Source::read(path, &flags.file_options())? {
            Source::Json(file) => file,
            Source::Tables(tables) => tables.over(&under, None).map_err(invalid)?,
        };
    under.zones.extend(zones);
    under.carriers.extend(carriers);
    under.rate_cards.extend(rate_cards);
    under.zone_charts.extend(zone_charts);
    under.warehouses.extend(warehouses);
    under.channels.extend(channels);
    let mut given = BTreeMap::new();
    for product in products {
        if let Some(twice) = given.insert((product.seller.clone(), product.sku.clone()), product) {
            return Err(invalid(format!("the product {} stands twice", twice.sku)));
        }
    }
    under.products.retain(|old| !given.contains_key(&(old.seller.clone(), old.sku.clone())));
    under.products.extend(given.into_values());
    Ok(under)
}

fn closed(mut file: NetworkFile, ids: &str) -> Result<NetworkFile, Failure> {
    for id in ids.split(',').map(str::trim) {
        let warehouse = id.parse::<WarehouseId>().ok().and_then(|id| file.warehouses.get_mut(&id));
        warehouse.ok_or_else(|| Failure::invalid(format!("--close: the network has no warehouse {id}")))?.active =
            false;
    }
    Ok(file)
}

fn network(file: NetworkFile, gazetteer: Arc<Gazetteer>) -> Result<Network, String> {
    let blame =
        |kind: &str, id: &dyn Display, put: Result<(), Invalid>| put.map_err(|why| format!("{kind} {id}: {why}"));
    let mut network = Network::new(gazetteer);
    for (id, zone) in file.zones {
        blame("zone", &id, network.put_zone(id.clone(), zone))?;
    }
    for (id, carrier) in file.carriers {
        blame("carrier", &id, network.put_carrier(id.clone(), carrier))?;
    }
    for (id, card) in file.rate_cards {
        blame("rate card", &id, network.put_card(id.clone(), card))?;
    }
    for (id, chart) in file.zone_charts {
        blame("zone chart", &id, network.put_chart(id.clone(), chart))?;
    }
    for (slot, (id, warehouse)) in (0..).zip(file.warehouses) {
        blame("warehouse", &id, network.set_warehouse(id.clone(), slot, warehouse))?;
    }
    file.products.iter().try_for_each(|one| blame("product", &one.sku, network.set_product(one.clone())))?;
    file.products.iter().try_for_each(|one| blame("product", &one.sku, network.check_kit(one)))?;
    Ok(network)
}

/// A file's name, or its whole path if another has that name too.
fn name_among(path: &Path, all: &[PathBuf]) -> String {
    let name = path.file_name().filter(|&name| all.iter().filter(|other| other.file_name() == Some(name)).count() == 1);
    name.unwrap_or(path.as_os_str()).display().to_string()
}
