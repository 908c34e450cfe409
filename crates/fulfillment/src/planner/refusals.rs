//! What the caller of an order that has no plan is told.

use std::sync::Arc;

use stockroute_model::{Shortage, current::Order};
use stockroute_routing::{Options, Refusal};
use stockroute_wire::{Problem, current::ExplainedProblem};

use super::{Basis, Planner};
use crate::Error;

/// A refusal gives the causes of only so many of its shortages.
const SHORTAGES_EXPLAINED: usize = 5;

impl Planner {
    /// The problem to show for an error that an order met. It adds why stock was lacking, and what is amiss with the
    /// address. An explanation is made again, as an [`Error`] has no room for its details.
    pub(crate) async fn problem(&self, error: Error, order: Order, basis: Basis) -> ExplainedProblem {
        let Error::Unplannable { refusal, explanation } = &error else { return Problem::from(error).into() };
        let shortages = if let Refusal::InsufficientStock(shortages) = refusal { &shortages[..] } else { &[] };
        let (settings, options) = (self.settings.current(), Options::at(self.matrix.now()));
        let (mut causes, mut detailed) = (String::new(), None);
        let doubt = self.doubt(&order.destination);
        if (!shortages.is_empty() || explanation.is_some())
            && let Ok((stock, ..)) = self.stock(&order, &Basis { explain: true, ..basis }, None).await
        {
            for Shortage { sku, .. } in shortages.iter().take(SHORTAGES_EXPLAINED) {
                let Some(cause) = settings.network.cause_of_shortage(&order, &stock, &options, sku) else { continue };
                causes += &if shortages.len() == 1 { format!(". {cause}") } else { format!(". {sku}: {cause}") };
            }
            if explanation.is_some() {
                let turn = Arc::clone(&self.searches).acquire_owned().await;
                let explain = move || {
                    let _turn = turn;
                    settings.network.explain_plan(&order, &stock, &options, None).ok()
                };
                detailed = tokio::task::spawn_blocking(explain).await.ok().flatten();
            }
        }
        causes.extend(doubt.map(|doubt| format!(". In the destination, {doubt}")));
        let ExplainedProblem { mut problem, explanation } = Problem::from(error).into();
        problem.detail += &causes;
        ExplainedProblem { problem, explanation: detailed.or(explanation) }
    }
}
