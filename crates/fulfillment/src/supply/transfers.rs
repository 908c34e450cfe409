//! Sending units from one warehouse to another.

use std::sync::Arc;

use stockroute_model::{
    InboundId, Invalid, Sku, WarehouseId,
    supply::{Heading, Inbound, Pool, Pools, SupplyStep, Transfer, TransferLine, next_after},
};
use stockroute_wire::{
    Cursor, Page, PageQuery,
    current::{self as wire, CloseRequest, TransferRequest, TransferShipRequest},
};
use tokio::time::Instant;

use super::{
    Attendant, far_end,
    inbounds::REPLANNING,
    lines::{by_sku, check_each},
    writer::{Author, Decision, PoolWriter},
};
use crate::{
    Actor, Answer, Call, Error, Work, cell_quota::CellQuota, checks::not_in_future, operation::Receipts,
    paging::Filling, settings::Settings,
};

#[doc(hidden)]
pub struct Transfers {
    pub(crate) settings: Arc<Settings>,
    pub(crate) receipts: Arc<Receipts>,
    pub(crate) quota: Arc<CellQuota>,
    pub(crate) writer: Arc<PoolWriter>,
    pub(crate) attendant: Attendant,
}

impl Transfers {
    /// Commits the units at the sender, all lines or none.
    pub async fn create(&self, call: &Call, request: &TransferRequest) -> Result<Answer<wire::Transfer>, Error> {
        let TransferRequest { from, to, expected_on, lines, note } = request;
        self.check_ends(&call.actor, from, to)?;
        let (quantities, heading) = (by_sku(lines)?, Heading::new(Some(to.clone()), *expected_on)?);
        call.actor.share.spend(Work::Change(2 * lines.len())).await;
        let author =
            Author { name: &call.actor.name, operation: self.receipts.operation(call, request), note: note.as_ref() };
        let id: InboundId = author.operation.id.0.to_string().parse()?;
        let is_new = self.writer.matrix.sender_of(&id).is_none();
        let new_lines = is_new.then_some((from, 2 * lines.len()));
        let _room = self.quota.room_with_lines(&call.actor, quantities.keys().map(|sku| (to, sku)), new_lines).await?;

        let line = |(sku, &quantity): (&Sku, _)| (sku.clone(), TransferLine { quantity, shipped: 0, unsent: quantity });
        let transfer =
            Transfer { id, from: from.clone(), to: to.clone(), heading, lines: quantities.iter().map(line).collect() };
        // Its id comes from the request's key, which may be used again once that has been forgotten.
        let commit = |exists, _| {
            if exists { Err(Error::KeyReused) } else { Ok(Decision::to(SupplyStep::TransferMade, transfer.commit())) }
        };
        let exists = |pools: &Pools| pools.contains_key(&Pool::Transfer(transfer.id.clone()));
        let written = self.writer.change(from, &author, exists, commit).await?;
        far_end::follow(&self.writer, &transfer, &author).await?;
        let shown = self.show(from, &transfer.id).await?;
        Ok(written.map(|_| shown))
    }

    pub async fn transfer(&self, actor: &Actor, id: &InboundId) -> Result<wire::Transfer, Error> {
        let shown = self.show(&self.sender(id).await?, id).await?;
        let network = &self.settings.current().network;
        let is_seen = [&shown.from, &shown.to].into_iter().any(|end| actor.warehouse(network, end).is_ok());
        if is_seen { Ok(shown) } else { Err(no_transfer(id)) }
    }

    /// Those that a warehouse sends, in the order of their ids.
    pub async fn transfers(
        &self,
        actor: &Actor,
        from: &WarehouseId,
        query: &PageQuery,
    ) -> Result<Page<wire::Transfer>, Error> {
        actor.warehouse(&self.settings.current().network, from)?;
        let (mut after, matrix) = (Cursor::key(query.after.as_ref())?, &self.writer.matrix);
        self.writer.read(from, |_| ()).await?;
        let next = || {
            after = Some(matrix.with_pools(from, |pools| next_after(pools, Pool::Transfer, after.as_ref()))?);
            let id = after.as_ref()?;
            let transfer = matrix.with_pools(from, |pools| Transfer::read(from, id, pools))?;
            let inbound = matrix.with_pools(&transfer.to, |pools| Inbound::read(&transfer.to, id, pools));
            Some(wire::Transfer::of(&transfer, inbound.as_ref()))
        };
        let mut page = Filling::new(query.limit);
        page.extend(std::iter::from_fn(next));
        Ok(page.finish(|transfer| transfer.id.clone()))
    }

    /// Takes units off the sender's shelf.
    pub async fn ship(
        &self,
        call: &Call,
        id: &InboundId,
        request: &TransferShipRequest,
    ) -> Result<Answer<wire::Transfer>, Error> {
        let (from, named) =
            (self.own_sender(&call.actor, id).await?, request.lines.as_deref().map(by_sku).transpose()?);
        let now = self.writer.matrix.of(from.bucket()).now();
        let occurred_at = request.occurred_at.map(|time| not_in_future("occurred_at", time, now)).transpose()?;
        call.actor.share.spend(Work::Change(named.as_ref().map_or(0, |units| units.len()))).await;
        let ship = |transfer: Option<Transfer>, _| {
            let transfer = transfer.ok_or_else(|| no_transfer(id))?;
            if transfer.heading.is_closed {
                return Err(Error::InvalidState(
                    "the transfer has been cancelled or closed, and nothing more can be shipped".into(),
                ));
            }
            let unsent = transfer.unsent();
            check_each(request.lines.as_deref(), |sku, units| {
                let left = unsent.get(sku).copied().unwrap_or(0);
                (units > left).then(|| format!("{units} of {sku} is more than the {left} unsent"))
            })?;
            let units = named.as_ref().unwrap_or(&unsent);
            Ok(if units.is_empty() {
                Decision::NOTHING
            } else {
                Decision::to(SupplyStep::TransferShipped, transfer.ship(units, occurred_at))
            })
        };
        let author = Author {
            name: &call.actor.name,
            operation: self.receipts.operation(call, request),
            note: request.note.as_ref(),
        };
        let written = self.writer.change(&from, &author, |pools| Transfer::read(&from, id, pools), ship).await?;
        let shown = self.show(&from, id).await?;
        Ok(written.map(|_| shown))
    }

    /// Frees the units that have not been sent. Those that have are still expected.
    pub async fn cancel(
        &self,
        call: &Call,
        id: &InboundId,
        request: &CloseRequest,
    ) -> Result<Answer<wire::Transfer>, Error> {
        let from = self.own_sender(&call.actor, id).await?;
        call.actor.share.spend(Work::Change(0)).await;
        let author = Author {
            name: &call.actor.name,
            operation: self.receipts.operation(call, request),
            note: request.note.as_ref(),
        };
        let written = self.stop_sending(&from, id, &author).await?;
        let shown = self.show(&from, id).await?;
        self.attendant.attend(&shown.to, id, REPLANNING).await;
        Ok(written.map(|_| shown))
    }

    /// Cancels what is unsent, and makes the inbound expect only what was shipped.
    pub(super) async fn stop_sending(
        &self,
        from: &WarehouseId,
        id: &InboundId,
        author: &Author<'_>,
    ) -> Result<Answer<bool>, Error> {
        let look = |pools: &Pools| Transfer::read(from, id, pools);
        let cancel = |transfer: Option<Transfer>, _| {
            let open = transfer.filter(|transfer| !transfer.unsent().is_empty());
            Ok(open
                .map_or(Decision::NOTHING, |transfer| Decision::to(SupplyStep::TransferCancelled, transfer.cancel())))
        };
        let written = self.writer.change(from, author, look, cancel).await?;
        if let Some(transfer) = self.writer.read(from, look).await? {
            far_end::follow(&self.writer, &transfer, author).await?;
        }
        Ok(written)
    }

    fn check_ends(&self, actor: &Actor, from: &WarehouseId, to: &WarehouseId) -> Result<(), Error> {
        let network = &self.settings.current().network;
        let owner = actor.warehouse(network, from)?.owner();
        if from == to {
            return Err(Invalid::field("to", "must be another warehouse than `from`").into());
        }
        match network.warehouse(to).filter(|depot| depot.owner() == owner) {
            Some(_) => Ok(()),
            None => Err(Invalid::field("to", format_args!("the owner of {from} has no warehouse {to}")).into()),
        }
    }

    async fn show(&self, from: &WarehouseId, id: &InboundId) -> Result<wire::Transfer, Error> {
        let transfer =
            self.writer.read(from, |pools| Transfer::read(from, id, pools)).await?.ok_or_else(|| no_transfer(id))?;
        Ok(wire::Transfer::of(&transfer, self.writer.inbound(&transfer.to, id).await?.as_ref()))
    }

    async fn own_sender(&self, actor: &Actor, id: &InboundId) -> Result<WarehouseId, Error> {
        let from = self.sender(id).await?;
        match actor.warehouse(&self.settings.current().network, &from) {
            Err(Error::NotFound(_)) => Err(no_transfer(id)),
            checked => checked.map(|_| from.clone()),
        }
    }

    /// One that this node has not heard of may have just been made, in any partition.
    async fn sender(&self, id: &InboundId) -> Result<WarehouseId, Error> {
        let (matrix, now) = (&self.writer.matrix, Instant::now());
        let mut outage = None;
        for partition in matrix.partitions() {
            if let Some(from) = matrix.sender_of(id) {
                return Ok(from);
            }
            outage = partition.refresh(Some(now)).await.err().or(outage);
        }
        matrix.sender_of(id).ok_or_else(|| outage.map_or_else(|| no_transfer(id), Error::from))
    }
}

fn no_transfer(id: &InboundId) -> Error {
    Error::NotFound(format!("transfer {id}"))
}
