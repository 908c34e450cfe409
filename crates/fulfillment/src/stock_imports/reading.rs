//! From a file's bytes to counts, each with a time that can be believed.

use std::{collections::BTreeSet, sync::Arc};

use bytes::Bytes;
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use stockroute_model::{Invalid, SellerQuota};
use stockroute_reservation::Matrix;
use stockroute_routing::Network;
use stockroute_stockfile::{self as stockfile, Count, StockFile};
use stockroute_wire::{
    CellSetting, CountBasis, ImportOptions,
    current::{ColumnsQuery, FileColumns},
};

use super::{StockImports, lookalikes};
use crate::{Actor, Error, checks::not_in_future, files};

/// A seller's file may have this many rows for each cell of its quota, as some are bins or are skipped.
const ROWS_A_CELL: u64 = 2;

impl StockImports {
    pub async fn columns(&self, actor: &Actor, query: ColumnsQuery, bytes: Bytes) -> Result<FileColumns, Error> {
        let options = stockfile::Options { encoding: query.encoding, sheet: query.sheet, ..Default::default() };
        let _timed = actor.share.stopwatch();
        Ok(FileColumns { titles: files::read(move || stockfile::titles(&bytes, &options)).await? })
    }

    /// The file's digest, and what it says of the warehouses that the actor may see.
    pub(super) async fn read_file(
        &self,
        actor: &Actor,
        query: &ImportOptions,
        bytes: Bytes,
    ) -> Result<(String, stockfile::Reading), Error> {
        let settings = self.settings.current();
        let network = &settings.network;
        query.warehouse.as_ref().map(|id| actor.warehouse(network, id)).transpose()?;
        let own = || network.warehouses().filter(|depot| actor.warehouse(network, &depot.id).is_ok());
        let options = stockfile::Options {
            warehouse: query.warehouse.clone(),
            warehouses: files::names(own()),
            encoding: query.encoding.clone(),
            duplicates: query.duplicates.map_or(stockfile::Duplicates::Refuse, |_| stockfile::Duplicates::Sum),
            decimal: query.decimal.map(files::decimal),
            sheet: query.sheet.clone(),
        };
        let mut choices = choices(query);
        // A key that may write to a warehouse of the platform's has no lower limit.
        let owners = own().map(|depot| depot.owner()).collect::<Option<BTreeSet<_>>>().filter(|_| actor.is_scoped());
        choices.most_rows = owners.map(|owners| {
            let quotas = owners.into_iter().map(|seller| settings.holdings(seller).terms.limit(SellerQuota::Cells));
            (ROWS_A_CELL * quotas.sum::<u64>().max(SellerQuota::Cells.default_limit())).try_into().unwrap_or(u32::MAX)
        });
        let (matrix, slots) = (self.matrix.clone(), own().map(|depot| depot.slot).collect());
        let _timed = actor.share.stopwatch();
        let read = move || {
            let mut reading = stockfile::examine(&bytes, &options, &choices)?;
            skip_kits(&mut reading.file, &settings.network, &matrix);
            lookalikes::warn(&mut reading.file, &matrix, &slots);
            Ok((hex::encode(Sha256::digest(&bytes)), reading))
        };
        files::read(read).await
    }
}

/// Other systems list a figure for a bundle, which they have worked out from its parts.
fn skip_kits(file: &mut StockFile, network: &Network, matrix: &Matrix) {
    if !network.warehouses().any(|depot| network.has_kits(depot.owner())) {
        return;
    }
    let reason = Arc::<str>::from("the SKU is a kit, and has no stock of its own");
    let is_kit = |Count { warehouse, sku, .. }: &mut Count| {
        let owner = network.warehouse(warehouse).and_then(|depot| depot.owner());
        !network.components(owner, sku).is_empty() && !matrix.has_cell(warehouse, sku)
    };
    let skipped =
        file.counts.extract_if(.., is_kit).map(|count| stockfile::Note { row: count.row, reason: reason.clone() });
    file.skipped.extend(skipped);
}

fn choices(query: &ImportOptions) -> stockfile::Choices {
    let mut choices = stockfile::Choices::default();
    choices.sku_column = query.sku_column.clone();
    choices.quantity_column = query.quantity_column.clone();
    choices.warehouse_column = query.warehouse_column.clone();
    choices.safety_stock = query.also.contains(&CellSetting::SafetyStock);
    choices.unit_cost = query.also.contains(&CellSetting::UnitCost);
    choices.is_net = query.basis == Some(CountBasis::Available);
    choices
}

/// Refuses a file whose time is unknown, and turns rows from the future into errors.
pub(super) fn check_times(file: &mut StockFile, counted_at: Option<Timestamp>, now: Timestamp) -> Result<(), Invalid> {
    if counted_at.is_none() && file.counts.iter().any(|count| count.as_of.is_none()) {
        return Err(Invalid::field("counted_at", "say when the file's figures were true: a time, or `now`"));
    }
    let impossible: Arc<str> = "as_of is in the future, or before 1970".into();
    let mentioned = file.mentioned.len();
    file.counts.retain_mut(|count| match count.as_of.map(|time| not_in_future("as_of", time, now)).transpose() {
        Ok(time) => {
            count.as_of = time;
            true
        }
        Err(_) => {
            file.errors.push(stockfile::Note { row: count.row, reason: impossible.clone() });
            file.mentioned.push((count.warehouse.clone(), count.sku.clone()));
            false
        }
    });
    if file.mentioned.len() > mentioned {
        file.mentioned.sort_unstable();
    }
    Ok(())
}
