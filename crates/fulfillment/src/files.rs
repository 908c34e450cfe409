//! What the imports of all kinds of file share.

use stockroute_model::{Invalid, WarehouseId};
use stockroute_routing::Depot;
use stockroute_stockfile::FileError;
use stockroute_wire::Decimal;

use crate::Error;

/// Reads a file off the async threads.
pub(crate) async fn read<T: Send + 'static>(
    read: impl FnOnce() -> Result<T, FileError> + Send + 'static,
) -> Result<T, Error> {
    match tokio::task::spawn_blocking(read).await {
        Ok(Ok(read)) => Ok(read),
        Ok(Err(FileError::TooLarge(limit))) => Err(Error::TooLarge(limit)),
        Ok(Err(FileError::Unreadable(cause))) => Err(Invalid(cause).into()),
        Err(_) => Err(Invalid("the file cannot be read; save it again as CSV".into()).into()),
    }
}

/// What a file may call each of these warehouses: its id, and its name.
pub(crate) fn names<'a>(depots: impl Iterator<Item = &'a Depot>) -> Vec<(WarehouseId, Option<String>)> {
    depots.map(|depot| (depot.id.clone(), depot.warehouse.name.as_ref().map(ToString::to_string))).collect()
}

pub(crate) fn decimal(mark: Decimal) -> stockroute_stockfile::Decimal {
    match mark {
        Decimal::Point => stockroute_stockfile::Decimal::Point,
        Decimal::Comma => stockroute_stockfile::Decimal::Comma,
    }
}
