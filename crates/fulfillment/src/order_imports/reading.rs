//! From an order file's bytes to a queue of orders, oldest first.

use std::sync::Arc;

use bytes::Bytes;
use jiff::{SignedDuration, Timestamp, civil::Date};
use sha2::{Digest, Sha256};

use stockroute_model::{ChannelId, Label, SellerScope, later, v2::Order};

use stockroute_stockfile::{
    self as stockfile,
    orders::{Calendar, OpenOrder, OrderFile, restore_zeros},
};
use stockroute_wire::{
    RowNote, UsedColumn,
    current::{DateOrder, OrderImportOptions, OrderImportReport},
};

use crate::{Error, checks::time_zone, files, order_imports::OrderImports, settings::Configuration};

const MILLISECOND: SignedDuration = SignedDuration::from_millis(1);

/// An order that waits to be imported.
pub(super) struct Queued {
    pub(super) reference: Label,
    pub(super) customer: Option<Label>,
    /// Its lines are pinned to the warehouses that the file names.
    pub(super) order: Order,
    pub(super) placed_at: Timestamp,
    /// The time in its id. No two have the same, so that lists have them in the order in which they got their units.
    pub(super) listed_at: Timestamp,
    pub(super) promised_by: Option<Date>,
    pub(super) channel: Option<ChannelId>,
    rows: Vec<u32>,
}

impl Queued {
    pub(super) fn row_of(&self, line: usize) -> u32 {
        self.rows.get(line).or(self.rows.first()).copied().unwrap_or_default()
    }
}

impl OrderImports {
    /// The file's digest, its orders, and the report as far as reading them tells.
    pub(super) async fn read_orders(
        &self,
        query: &OrderImportOptions,
        bytes: Bytes,
    ) -> Result<(String, Vec<Queued>, OrderImportReport), Error> {
        let time_zone = time_zone(query.time_zone.as_deref())?;
        let is_day_first = query.dates.map(|order| order == DateOrder::DayFirst);
        let (calendar, settings) =
            (Calendar { is_day_first, time_zone, now: self.matrix.now() }, self.settings.current());
        let (encoding, sheet, dry_run) = (query.encoding.clone(), query.sheet.clone(), query.dry_run);
        let read = files::read(move || {
            let warehouses = files::names(settings.network.warehouses());
            let options = stockfile::Options { warehouses, encoding, sheet, ..stockfile::Options::default() };
            let OrderFile { rows, orders, spoiled, errors, used_columns, ignored_columns } =
                stockfile::orders::read(&bytes, &options, &calendar)?;
            let mut report = OrderImportReport {
                dry_run,
                rows,
                failed: spoiled,
                errors: errors.into_iter().map(|note| RowNote { row: note.row, reason: note.reason }).collect(),
                used_columns: used_columns.into_iter().map(|used| UsedColumn::new(used.title, used.read_as)).collect(),
                ignored_columns,
                ..OrderImportReport::default()
            };
            let queue = queue(orders, &settings, calendar.now, &mut report.warnings);
            Ok((hex::encode(Sha256::digest(&bytes)), queue, report))
        });
        read.await
    }
}

/// An order with no time takes one just before now, so that those keep the file's order.
fn queue(orders: Vec<OpenOrder>, settings: &Configuration, now: Timestamp, warnings: &mut Vec<RowNote>) -> Vec<Queued> {
    let (network, unknown) =
        (&settings.network, Arc::<str>::from("channel: there is no channel of this id, so the order gets none"));
    let restored = Arc::<str>::from("postal_code: it had lost its leading zeros, which were put back");
    let mut undated = now - MILLISECOND * orders.len() as i32;
    let mut queue = Vec::with_capacity(orders.len());
    for OpenOrder {
        reference,
        mut destination,
        service,
        customer,
        placed_at,
        promised_by,
        channel: named,
        mut lines,
        rows,
        ..
    } in orders
    {
        let channel = named.as_ref().and_then(|id| id.parse().ok()).filter(|id| settings.channels.contains_key(id));
        if named.is_some() && channel.is_none() {
            warnings.push(RowNote { row: rows[0], reason: unknown.clone() });
        }
        if restore_zeros(&mut destination, network.gazetteer()) {
            warnings.push(RowNote { row: rows[0], reason: restored.clone() });
        }
        let doubt = network.gazetteer().doubt(&destination);
        warnings.extend(doubt.map(|doubt| RowNote { row: rows[0], reason: format!("subdivision: {doubt}").into() }));
        for line in lines.iter_mut().filter(|line| line.seller.is_platform()) {
            let owner = line.warehouse.as_ref().and_then(|id| network.warehouse(id)?.owner());
            line.seller = owner.cloned().map_or(SellerScope::Platform, SellerScope::Seller);
        }
        network.resolve_kits(&mut lines);
        undated = later(undated, MILLISECOND);
        let placed_at = placed_at.map_or(undated, |time| time.min(now));
        let mut order = Order::new(destination, lines);
        order.service = service;
        queue.push(Queued { reference, customer, order, placed_at, listed_at: placed_at, promised_by, channel, rows });
    }
    queue.sort_by_key(|queued| queued.placed_at);
    let mut earliest = Timestamp::UNIX_EPOCH;
    for queued in &mut queue {
        queued.listed_at = queued.listed_at.max(earliest);
        earliest = later(queued.listed_at, MILLISECOND);
    }
    queue
}
