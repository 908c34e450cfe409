//! Purchase orders: putting, receiving and closing them.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use jiff::civil::Date;
use stockroute_model::{
    InboundId, Sku, WarehouseId,
    supply::{Heading, Inbound, Pool, Pools, Receipt, SupplyStep, Transfer, next_after},
};
use stockroute_wire::{
    Cursor, Page,
    current::{self as wire, CloseRequest, InboundRequest, InboundsQuery, ReceiveRequest},
};

use super::{
    Attendant, SupplyArchive, Transfers,
    lines::{MAX_LINES, by_sku, check_each},
    writer::{Author, Decision, PoolWriter},
};
use crate::{
    Actor, Answer, Call, Error, Precondition, Saved, Work,
    cell_quota::CellQuota,
    checks::not_in_future,
    operation::Receipts,
    paging::{Filling, going_on},
    settings::Settings,
};

/// A request waits this long for the orders to follow its change, so that a short queue is done by its answer.
const SERVING: Duration = Duration::from_millis(400);
pub(super) const REPLANNING: Duration = Duration::from_secs(2);
/// A page of a narrow filter looks at no more inbounds than this.
const MOST_LOOKED_AT: usize = 2_000;

#[doc(hidden)]
pub struct Inbounds {
    pub(crate) settings: Arc<Settings>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) quota: Arc<CellQuota>,
    pub(crate) writer: Arc<PoolWriter>,
    pub(crate) attendant: Attendant,
    pub(crate) transfers: Arc<Transfers>,
    pub(crate) archive: Arc<SupplyArchive>,
}

/// What an inbound is to be.
pub(super) struct Wanted<'a> {
    pub(super) warehouse: &'a WarehouseId,
    pub(super) id: &'a InboundId,
    pub(super) expected_on: Date,
    pub(super) quantities: &'a BTreeMap<Sku, u32>,
    pub(super) only_if: &'a Precondition,
}

impl Inbounds {
    pub async fn inbound(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        id: &InboundId,
    ) -> Result<wire::Inbound, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        Ok((&self.writer.inbound(warehouse, id).await?.ok_or_else(|| no_inbound(id))?).into())
    }

    /// In the order of their ids.
    pub async fn inbounds(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        query: &InboundsQuery,
    ) -> Result<Page<wire::Inbound>, Error> {
        actor.warehouse(&self.settings.current().network, warehouse)?;
        let (mut after, matrix) = (Cursor::key(query.after.as_ref())?, &self.writer.matrix);
        self.writer.read(warehouse, |_| ()).await?;
        let (_timed, mut page, mut looked_at) = (actor.share.stopwatch(), Filling::new(query.limit), 0);
        let next = || {
            after = Some(matrix.with_pools(warehouse, |pools| next_after(pools, Pool::Inbound, after.as_ref()))?);
            looked_at += 1;
            matrix.with_pools(warehouse, |pools| Inbound::read(warehouse, after.as_ref()?, pools))
        };
        let all = std::iter::from_fn(next).take(MOST_LOOKED_AT);
        let with_sku = all.filter(|inbound| query.sku.as_ref().is_none_or(|sku| inbound.lines.contains_key(sku)));
        let shown = with_sku.map(|inbound| wire::Inbound::from(&inbound));
        page.extend(shown.filter(|inbound| query.status.is_none_or(|status| inbound.status == status)));
        Ok(going_on(page.finish(|inbound| inbound.id.clone()), after.filter(|_| looked_at == MOST_LOOKED_AT)))
    }

    /// Makes an inbound, or replaces its day and its quantities.
    pub async fn put(
        &self,
        actor: &Actor,
        warehouse: &WarehouseId,
        id: &InboundId,
        request: &InboundRequest,
        only_if: &Precondition,
    ) -> Result<Saved<wire::Inbound>, Error> {
        let quantities = &by_sku(&request.lines)?;
        let wanted = Wanted { warehouse, id, expected_on: request.expected_on, quantities, only_if };
        let is_new = self.store(actor, &wanted).await?;
        self.attendant.attend(warehouse, id, REPLANNING).await;
        Ok(Saved { value: self.inbound(actor, warehouse, id).await?, is_new })
    }

    /// Shelves units. Those that orders wait for are theirs from the same moment.
    pub async fn receive(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        id: &InboundId,
        request: &ReceiveRequest,
    ) -> Result<Answer<wire::Inbound>, Error> {
        let known = self.inbound(&call.actor, warehouse, id).await?;
        let (named, now) =
            (request.lines.as_deref().map(by_sku).transpose()?, self.writer.matrix.of(warehouse.bucket()).now());
        let occurred_at = request.occurred_at.map(|time| not_in_future("occurred_at", time, now)).transpose()?;
        call.actor.share.spend(Work::Change(named.as_ref().map_or(known.lines.len(), BTreeMap::len))).await;
        let transfer = match &known.from {
            Some(from) => self.writer.read(from, |pools| Transfer::read(from, id, pools)).await?,
            None => None,
        };
        let receive = |inbound: Option<Inbound>, has_lost_a_race| {
            let inbound = inbound.ok_or_else(|| no_inbound(id))?;
            if inbound.heading.is_closed {
                return Err(Error::InvalidState(format!(
                    "the inbound {id} is closed; put another, or adjust the stock"
                )));
            }
            check_each(request.lines.as_deref(), |sku, _| {
                (!inbound.lines.contains_key(sku))
                    .then(|| format!("the inbound has no {sku}; put it again with that line first"))
            })?;
            let units = to_receive(&inbound, transfer.as_ref(), named.as_ref())?;
            let receipt = Receipt { units, state: request.state, occurred_at };
            Ok(match receipt.units.is_empty() {
                true => Decision::NOTHING,
                false => Decision::to(SupplyStep::Received, inbound.receive(&receipt, has_lost_a_race)),
            })
        };
        let author = Author {
            name: &call.actor.name,
            operation: self.receipts.operation(call, request),
            note: request.note.as_ref(),
        };
        let written =
            self.writer.change(warehouse, &author, |pools| Inbound::read(warehouse, id, pools), receive).await?;
        self.attendant.attend(warehouse, id, SERVING).await;
        let shown = self.inbound(&call.actor, warehouse, id).await?;
        Ok(written.map(|_| shown))
    }

    /// No more will come. A transfer's unsent units are freed first, so only shipped ones count as lost.
    pub async fn close(
        &self,
        call: &Call,
        warehouse: &WarehouseId,
        id: &InboundId,
        request: &CloseRequest,
    ) -> Result<Answer<wire::Inbound>, Error> {
        let known = self.inbound(&call.actor, warehouse, id).await?;
        call.actor.share.spend(Work::Change(known.lines.len())).await;
        let author = Author {
            name: &call.actor.name,
            operation: self.receipts.operation(call, request),
            note: request.note.as_ref(),
        };
        if let Some(from) = &known.from {
            self.transfers.stop_sending(from, id, &author.besides()).await?;
        }
        let close = |inbound: Option<Inbound>, _| match inbound.ok_or_else(|| no_inbound(id))? {
            closed if closed.heading.is_closed => Ok(Decision::NOTHING),
            open => {
                Ok(Decision::to(SupplyStep::Closed, open.revise(&open.quantities(), open.heading.expected_on, true)))
            }
        };
        let written =
            self.writer.change(warehouse, &author, |pools| Inbound::read(warehouse, id, pools), close).await?;
        self.attendant.attend(warehouse, id, REPLANNING).await;
        let shown = self.inbound(&call.actor, warehouse, id).await?;
        Ok(written.map(|_| shown))
    }

    /// Forgets one that is finished, and its transfer if it is one. Its id can then be used again.
    pub async fn delete(&self, actor: &Actor, warehouse: &WarehouseId, id: &InboundId) -> Result<(), Error> {
        let known = self.inbound(actor, warehouse, id).await?;
        actor.share.spend(Work::Change(known.lines.len())).await;
        self.archive.forget(warehouse, id, &actor.name).await
    }

    /// True if it is new.
    pub(super) async fn store(&self, actor: &Actor, wanted: &Wanted<'_>) -> Result<bool, Error> {
        let Wanted { warehouse, id, quantities, .. } = *wanted;
        actor.warehouse(&self.settings.current().network, warehouse)?;
        actor.share.spend(Work::Change(quantities.len())).await;
        let known = self.writer.inbound(warehouse, id).await?;
        let new_lines =
            quantities.keys().filter(|sku| known.as_ref().is_none_or(|known| !known.lines.contains_key(*sku)));
        let (cells, new_lines) = (quantities.keys().map(|sku| (warehouse, sku)), Some((warehouse, new_lines.count())));
        let _room = self.quota.room_with_lines(actor, cells, new_lines).await?;
        let author = Author::named(&actor.name);
        let look = |pools: &Pools| Inbound::read(warehouse, id, pools);
        self.writer.change(warehouse, &author, look, |inbound, _| wanted.revision_of(inbound)).await?;
        Ok(known.is_none())
    }
}

impl Wanted<'_> {
    pub(super) fn revision_of(&self, inbound: Option<Inbound>) -> Result<Decision, Error> {
        let Self { warehouse, id, expected_on, quantities, only_if } = *self;
        let stored = inbound.as_ref().map(|inbound| wire::Inbound::from(inbound).as_put());
        only_if.check(stored, (expected_on, quantities.clone()))?;
        let heading = Heading::new(None, expected_on)?;
        let Some(inbound) = inbound else {
            let moves = Inbound::new(warehouse, id, heading).revise(quantities, expected_on, false);
            return Ok(Decision::to(SupplyStep::Expected, moves));
        };
        let has_quantities = inbound.has_quantities(quantities);
        let lines = inbound.lines.len() + quantities.keys().filter(|sku| !inbound.lines.contains_key(*sku)).count();
        let refuse = |why: &str| Err(Error::InvalidState(format!("the inbound {id} {why}")));
        let step = match &inbound.heading {
            now if has_quantities && now.expected_on == expected_on => return Ok(Decision::NOTHING),
            now if now.is_closed => return refuse("is closed; put another under a new id"),
            now if now.other.is_some() && !has_quantities => {
                return refuse("is a transfer, so only its expected_on can be changed");
            }
            _ if lines > MAX_LINES => {
                return refuse("would have had more than 2,000 SKUs; put the rest under a new id");
            }
            now if expected_on > now.expected_on => SupplyStep::Delayed,
            _ => SupplyStep::Changed,
        };
        Ok(Decision::to(step, inbound.revise(quantities, expected_on, false)))
    }
}

/// The units that are named, or else all that are on their way. Units that a transfer has yet to ship cannot have come.
fn to_receive(
    inbound: &Inbound,
    transfer: Option<&Transfer>,
    named: Option<&BTreeMap<Sku, u32>>,
) -> Result<BTreeMap<Sku, u32>, Error> {
    let most = |sku: &Sku| {
        let sent = transfer.and_then(|transfer| transfer.lines.get(sku));
        sent.map_or(u32::MAX, |line| line.shipped.saturating_sub(inbound.line(sku).received))
    };
    let Some(named) = named else {
        let all = inbound.lines.iter().map(|(sku, line)| (sku.clone(), line.outstanding.min(most(sku))));
        let all: BTreeMap<_, _> = all.filter(|(_, units)| *units > 0).collect();
        if all.is_empty() && inbound.lines.values().any(|line| line.outstanding > 0) {
            return Err(Error::InvalidState("nothing of the transfer is in transit; ship it first".into()));
        }
        return Ok(all);
    };
    match named.iter().find(|(sku, units)| **units > most(sku)) {
        Some((sku, units)) => Err(Error::InvalidState(format!(
            "{units} of {sku} is more than the {} that the transfer has in transit; ship them first, or adjust the stock",
            most(sku)
        ))),
        None => Ok(named.clone()),
    }
}

fn no_inbound(id: &InboundId) -> Error {
    Error::NotFound(format!("inbound {id}"))
}
