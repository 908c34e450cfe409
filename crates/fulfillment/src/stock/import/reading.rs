//! From a file's bytes to counts, each with a time that can be believed.

use std::sync::Arc;

use bytes::Bytes;
use jiff::Timestamp;
use sha2::{Digest, Sha256};
use stockroute_model::Invalid;
use stockroute_stockfile::{self as stockfile, FileError, StockFile};
use stockroute_wire::{Decimal, ImportQuery};

use crate::{Actor, Error, Service, checks::not_in_future};

impl Service {
    /// The file's digest, and what it says of the warehouses that the actor may see.
    pub(super) async fn read_file(
        &self,
        actor: &Actor,
        query: &ImportQuery,
        bytes: Bytes,
    ) -> Result<(String, StockFile), Error> {
        let network = &self.settings.current().network;
        query.warehouse.as_ref().map(|id| actor.warehouse(network, id)).transpose()?;
        let own = network.warehouses().filter(|depot| actor.sees(depot));
        let options = stockfile::Options {
            warehouse: query.warehouse.clone(),
            warehouses: own
                .map(|depot| (depot.id.clone(), depot.warehouse.name.as_ref().map(ToString::to_string)))
                .collect(),
            encoding: query.encoding.clone(),
            duplicates: query.duplicates.map_or(stockfile::Duplicates::Refuse, |_| stockfile::Duplicates::Sum),
            decimal: query.decimal.map(|mark| match mark {
                Decimal::Point => stockfile::Decimal::Point,
                Decimal::Comma => stockfile::Decimal::Comma,
            }),
            sheet: query.sheet.clone(),
        };
        let read = move || stockfile::read(&bytes, &options).map(|file| (hex::encode(Sha256::digest(&bytes)), file));
        match tokio::task::spawn_blocking(read).await {
            Ok(Ok(read)) => Ok(read),
            Ok(Err(FileError::TooLarge(limit))) => Err(Error::TooLarge(limit)),
            Ok(Err(FileError::Unreadable(cause))) => Err(Invalid(cause).into()),
            Err(_) => Err(Invalid("the file cannot be read; save it again as CSV".into()).into()),
        }
    }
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
