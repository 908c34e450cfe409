//! Setting and listing what each channel may take of a warehouse's cells.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Bound,
    sync::Arc,
};

use stockroute_model::{
    ChannelId, Counter, Invalid, Sku, Units, WarehouseId,
    supply::{ALLOCATED, Allocation, AllocationLimit, Allocations, Pools},
};
use stockroute_reservation::Matrix;
use stockroute_wire::{
    self as wire, Cursor, Page,
    current::{AllocationLine, AllocationsQuery, AllocationsRequest},
};

use super::writer::{Author, Decision, PoolWriter};
use crate::{
    Actor, Answer, Call, Error, Work,
    cell_quota::CellQuota,
    checks::{at_most, some_lines, within},
    operation::Receipts,
    paging::going_on,
    settings::{Configuration, Settings},
};

const MAX_LINES: usize = 1_000;
/// About what setting one figure takes.
const MOVES_A_LINE: usize = 6;
/// A page for one channel ends early once it has looked at so many SKUs.
const MOST_TRIED: usize = 2_000;

#[doc(hidden)]
pub struct ChannelAllocations {
    pub(crate) matrix: Arc<Matrix>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) quota: Arc<CellQuota>,
    pub(crate) writer: Arc<PoolWriter>,
}

impl ChannelAllocations {
    /// All lines or none.
    pub async fn set(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        request: &AllocationsRequest,
    ) -> Result<Answer<wire::current::Allocations>, Error> {
        let (settings, lines) = (self.settings.current(), &request.lines);
        call.actor.warehouse(&settings.network, warehouse)?;
        check(&settings, warehouse, lines)?;
        call.actor.share.spend(Work::Change(MOVES_A_LINE * lines.len())).await;

        // A figure that is removed and was never set is left alone, or it would make a cell.
        let changes = |line: &AllocationLine| {
            let now = self.matrix.allocations(warehouse, &line.sku);
            let has = |limit| now.0.keys().any(|one| one.limit == limit && one.channel == line.channel);
            let changes: Vec<_> = figures(line).filter(|&(limit, units)| units.is_some() || has(limit)).collect();
            (now, changes)
        };
        let is_new = |line: &&AllocationLine| {
            let (now, changes) = changes(line);
            changes.iter().any(|&(limit, units)| units.is_some() && now.find(&line.channel, limit).is_none())
        };
        let new: Vec<_> = lines.iter().filter(is_new).collect();
        let counters = new.iter().flat_map(|line| figures(line)).filter(|(_, units)| units.is_some()).count();
        let cells = new.iter().map(|line| (warehouse, &line.sku));
        let _room = self
            .quota
            .room_with_lines(&call.actor, cells, Some((warehouse, counters)).filter(|_| counters > 0))
            .await?;

        let revisions = |pools: &Pools| -> BTreeMap<_, _> {
            lines.iter().map(|line| (&line.channel, Allocation::revision(pools, &line.channel))).collect()
        };
        let decide = |revisions: BTreeMap<&ChannelId, u32>, has_lost| {
            let (mut moves, mut revised) = (Vec::new(), BTreeSet::new());
            for line @ AllocationLine { sku, channel, .. } in lines {
                let (now, changes) = changes(line);
                for (limit, units) in changes {
                    let new = Allocation { channel: channel.clone(), limit, revision: revisions[channel] + 1 };
                    moves.extend(now.replace((warehouse, sku), &new, units, has_lost));
                    revised.insert(channel);
                }
            }
            moves.extend(revised.into_iter().map(|channel| Allocation::revise(warehouse, channel, revisions[channel])));
            Ok(Decision { reason: ALLOCATED, moves })
        };
        let author = Author { name: &call.actor.name, operation: self.receipts.operation(call, request), note: None };
        let changed = self.writer.change(warehouse, &author, revisions, decide).await?;

        // Only the cell itself can protect units, so those that it has lent to shards come back.
        let cells: Vec<_> = lines.iter().map(|line| Counter::Cell(warehouse.clone(), line.sku.clone())).collect();
        self.writer.spreading.make_room(cells.iter().collect()).await?;
        self.writer.read(warehouse, |_| ()).await?;
        let shown = |AllocationLine { sku, channel, .. }: &AllocationLine| {
            self.show(&settings, (warehouse, sku), channel, &self.matrix.allocations(warehouse, sku))
        };
        Ok(changed.map(|_| wire::current::Allocations { items: lines.iter().map(shown).collect() }))
    }

    /// By SKU, and then by channel.
    pub async fn list(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        AllocationsQuery { sku: named, channel, after, limit }: AllocationsQuery,
    ) -> Result<Page<wire::current::Allocation>, Error> {
        let settings = self.settings.current();
        actor.warehouse(&settings.network, warehouse)?;
        at_most("sku", named.len())?;
        let after: Option<(Sku, Option<ChannelId>)> = Cursor::key(after.as_ref())?;
        self.writer.read(warehouse, |_| ()).await?;
        let _timed = actor.share.stopwatch();

        // A cursor with no channel is past all of its SKU's.
        let from = match &after {
            Some((sku, Some(_))) => Bound::Included(sku),
            Some((sku, None)) => Bound::Excluded(sku),
            None => Bound::Unbounded,
        };
        let skus = match named.is_empty() {
            true => self.matrix.allocated_skus(warehouse, from, MOST_TRIED),
            false => {
                BTreeSet::from_iter(named).range::<Sku, _>((from, Bound::Unbounded)).take(MOST_TRIED).cloned().collect()
            }
        };
        let stopped_at = skus.get(MOST_TRIED - 1).map(|sku| (sku.clone(), None::<ChannelId>));
        let of_sku = |sku: &Sku| {
            let allocations = self.matrix.allocations(warehouse, sku);
            let is_next =
                |id: &&ChannelId| after.as_ref().is_none_or(|(last, at)| (sku, Some(*id)) > (last, at.as_ref()));
            let channels = allocations.in_force().map(|(one, _)| &one.channel).filter(is_next);
            let channels: BTreeSet<_> = channels.filter(|id| channel.as_ref().is_none_or(|only| only == *id)).collect();
            Vec::from_iter(channels.into_iter().map(|id| self.show(&settings, (warehouse, sku), id, &allocations)))
        };
        let found = skus.iter().flat_map(of_sku).take(limit.probe()).collect();
        Ok(going_on(Page::of(found, limit, |one| (one.sku.clone(), Some(one.channel.clone()))), stopped_at))
    }

    fn show(
        &self,
        settings: &Configuration,
        (warehouse, sku): (&WarehouseId, &Sku),
        channel: &ChannelId,
        allocations: &Allocations,
    ) -> wire::current::Allocation {
        let figure =
            |limit| allocations.find(channel, limit).map(|(_, levels)| (levels.unit_cost, levels.available())).unzip();
        let ((protected, protected_left), (cap, cap_left)) =
            (figure(AllocationLimit::Protected), figure(AllocationLimit::Cap));
        let may_use = settings.channels.get(channel).is_none_or(|channel| channel.may_use(warehouse));
        let free = self.matrix.unlent(warehouse, sku).filter(|_| may_use).unwrap_or(0).max(0).unsigned_abs();
        let (warehouse, sku, available) = (warehouse.clone(), sku.clone(), allocations.offer(Some(channel), free));
        wire::current::Allocation {
            warehouse,
            sku,
            channel: channel.clone(),
            protected,
            protected_left,
            cap,
            cap_left,
            available,
        }
    }
}

/// Those that a line sets, and with no units those that it removes.
fn figures(line: &AllocationLine) -> impl Iterator<Item = (AllocationLimit, Option<Units>)> + use<> {
    let all = [(AllocationLimit::Protected, line.protected), (AllocationLimit::Cap, line.cap)];
    all.into_iter().filter_map(|(limit, given)| Some((limit, given?)))
}

fn check(settings: &Configuration, warehouse: &WarehouseId, lines: &[AllocationLine]) -> Result<(), Invalid> {
    within("lines", lines.len(), MAX_LINES)?;
    some_lines("lines", lines.len())?;
    let mut seen = BTreeSet::new();
    for (index, line @ AllocationLine { sku, channel, protected, cap }) in lines.iter().enumerate() {
        let (field, why) = match (protected.flatten(), cap.flatten()) {
            _ if figures(line).next().is_none() => ("cap", "give this, `protected` or both; null removes one".into()),
            _ if !seen.insert((sku, channel)) => ("sku", format!("{sku} stands twice for the channel {channel}")),
            (Some(protected), Some(cap)) if protected > cap => {
                ("protected", format!("is more than the cap of {cap}, so the rest could never be sold"))
            }
            (Some(_), _) | (_, Some(_)) if !settings.channels.contains_key(channel) => {
                ("channel", format!("there is no channel {channel}"))
            }
            (Some(units), _)
                if units.get() > 0 && settings.channels.get(channel).is_some_and(|one| !one.may_use(warehouse)) =>
            {
                ("protected", format!("the channel {channel} may not use {warehouse}, so nobody could buy these units"))
            }
            _ => continue,
        };
        return Err(Invalid::field(format_args!("lines[{index}].{field}"), why));
    }
    Ok(())
}
