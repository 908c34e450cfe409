//! Purchase orders from a file.

use bytes::Bytes;
use futures_util::{StreamExt, TryStreamExt, stream};
use stockroute_model::{InboundId, Invalid, Quantity, WarehouseId};
use stockroute_stockfile::{
    self as stockfile,
    inbounds::{Expected, InboundFile},
};
use stockroute_wire::{
    RowNote,
    current::{DateOrder, InboundImportOptions, InboundImportReport},
};

use super::{Inbounds, inbounds::Wanted, lines::MAX_LINES};
use crate::{Actor, Error, checks::within, files};

const INBOUNDS_AT_ONCE: usize = 8;

enum Outcome {
    Created,
    Changed,
    Unchanged,
    Refused(RowNote),
}

impl Inbounds {
    /// Puts each of the file's inbounds, so sending it again changes nothing. If a row cannot be read, none is put: a line
    /// that was left out would take their units from the orders that wait for it.
    pub async fn import(
        &self,
        actor: &Actor,
        query: &InboundImportOptions,
        bytes: Bytes,
    ) -> Result<InboundImportReport, Error> {
        let InboundFile { inbounds, errors, ignored_columns } = self.read_file(actor, query, bytes).await?;
        let errors: Vec<_> = errors.into_iter().map(|note| RowNote { row: note.row, reason: note.reason }).collect();
        let mut report =
            InboundImportReport { dry_run: query.dry_run, errors, ignored_columns, ..InboundImportReport::default() };
        if !report.errors.is_empty() {
            return Ok(report);
        }
        let put = async |((warehouse, id), expected): ((WarehouseId, InboundId), Expected)| match self
            .import_one(actor, &warehouse, &id, &expected, query.dry_run)
            .await
        {
            Err(error) if error.is_refusal() => {
                Ok(Outcome::Refused(RowNote { row: expected.first_row, reason: error.to_string().into() }))
            }
            outcome => outcome,
        };
        let outcomes: Vec<_> = stream::iter(inbounds).map(put).buffered(INBOUNDS_AT_ONCE).try_collect().await?;
        for outcome in outcomes {
            match outcome {
                Outcome::Created => report.created += 1,
                Outcome::Changed => report.changed += 1,
                Outcome::Unchanged => report.unchanged += 1,
                Outcome::Refused(note) => report.errors.push(note),
            }
        }
        report.errors.sort_by_key(|note| note.row);
        Ok(report)
    }

    async fn import_one(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        id: &InboundId,
        Expected { expected_on, quantities, .. }: &Expected,
        dry_run: bool,
    ) -> Result<Outcome, Error> {
        within(&format!("the inbound {id}"), quantities.len(), MAX_LINES)?;
        if let Some((sku, units)) = quantities.iter().find(|(_, units)| **units > Quantity::MAX) {
            return Err(Invalid(format!(
                "the rows of {sku} in the inbound {id} come to {units}, and the limit is 1,000,000"
            ))
            .into());
        }
        let (wanted, known) = (
            Wanted { warehouse, id, expected_on: *expected_on, quantities, only_if: &crate::Precondition::None },
            self.writer.inbound(warehouse, id).await?,
        );
        let is_new = known.is_none();
        if wanted.revision_of(known)?.moves.is_empty() {
            return Ok(Outcome::Unchanged);
        }
        if !dry_run {
            self.writer.durability.keep_bulk_pace().await?;
            self.store(actor, &wanted).await?;
        }
        Ok(if is_new { Outcome::Created } else { Outcome::Changed })
    }

    async fn read_file(&self, actor: &Actor, query: &InboundImportOptions, bytes: Bytes) -> Result<InboundFile, Error> {
        let network = &self.settings.current().network;
        query.warehouse.as_ref().map(|id| actor.warehouse(network, id)).transpose()?;
        let options = stockfile::Options {
            warehouse: query.warehouse.clone(),
            warehouses: files::names(network.warehouses().filter(|depot| actor.warehouse(network, &depot.id).is_ok())),
            encoding: query.encoding.clone(),
            sheet: query.sheet.clone(),
            ..stockfile::Options::default()
        };
        let (is_day_first, _timed) = (query.dates.map(|order| order == DateOrder::DayFirst), actor.share.stopwatch());
        files::read(move || stockfile::inbounds::read(&bytes, &options, is_day_first)).await
    }
}
