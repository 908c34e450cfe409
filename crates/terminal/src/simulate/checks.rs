//! Slips that would lose a file, or make a comparison mislead.

use std::collections::BTreeSet;

use stockroute_routing::Depot;
use stockroute_simulation::{Inputs, Scenario};

use super::Flags;
use crate::failure::Failure;

pub(super) fn spare_the_inputs(flags: &Flags) -> Result<(), Failure> {
    let read = [&flags.network, &flags.stock, &flags.orders, &flags.inbounds, &flags.change, &flags.other_network];
    let read: Vec<_> = read.into_iter().flatten().filter_map(|path| path.canonicalize().ok()).collect();
    match flags.html.iter().chain(&flags.plans).find(|path| path.canonicalize().is_ok_and(|path| read.contains(&path)))
    {
        Some(path) => Err(Failure::invalid("it is read too, so write to another file").about(path.display())),
        None => Ok(()),
    }
}

/// Of warehouses that ship for nothing beside others that do not, and of new ones with nothing to sell.
pub(super) fn warnings(scenarios: &[Scenario], inputs: &Inputs) -> BTreeSet<String> {
    let stocked: BTreeSet<_> =
        inputs.stock.keys().map(|(id, _)| id).chain(inputs.inbounds.iter().map(|one| &one.warehouse)).collect();
    let depots = || scenarios.iter().flat_map(|scenario| scenario.network.warehouses());
    let (is_free, mut found) = (|depot: &Depot| depot.warehouse.rates.is_none(), BTreeSet::new());
    let are_all_free = depots().all(is_free);
    for depot @ Depot { id, .. } in depots() {
        if is_free(depot) && !are_all_free {
            found.insert(format!("a file gives {id} no rates, so it ships anywhere for nothing"));
        }
        if !stocked.contains(id) && scenarios[0].network.warehouse(id).is_none() {
            found.insert(format!("no file gives {id} any stock"));
        }
    }
    found
}
