//! Keeping a transfer's inbound in line with what its sender has committed and shipped.
//!
//! The two may be in different partitions, so the sender's write decides and this follows. Any node does it for one
//! that died in between.

use stockroute_model::{
    InboundId, WarehouseId,
    supply::{Heading, Inbound, Pools, SupplyStep, Transfer},
};

use super::writer::{Author, Decision, PoolWriter};
use crate::{Error, attempts::Attempts};

/// As [`follow`], for background work. It costs nothing where the copies of the two ends agree.
pub(super) async fn mend(writer: &PoolWriter, from: &WarehouseId, id: &InboundId) -> Result<(), Error> {
    let Some(transfer) = writer.matrix.with_pools(from, |pools| Transfer::read(from, id, pools)) else { return Ok(()) };
    let inbound = writer.matrix.with_pools(&transfer.to, |pools| Inbound::read(&transfer.to, id, pools));
    if decide(&transfer, inbound).moves.is_empty() {
        return Ok(());
    }
    follow(writer, &transfer, &Author::service()).await
}

pub(super) async fn follow(
    writer: &PoolWriter,
    Transfer { id, from, to, .. }: &Transfer,
    author: &Author<'_>,
) -> Result<(), Error> {
    let attempts = Attempts::new();
    loop {
        attempts.next()?;
        // The inbound is read first, and must not have changed, so an older view of the transfer never undoes a newer.
        let seen = writer.inbound(to, id).await?.map(|inbound| inbound.heading.revision);
        let Some(transfer) = writer.read(from, |pools| Transfer::read(from, id, pools)).await? else { return Ok(()) };
        let look = |pools: &Pools| Inbound::read(to, id, pools);
        let unless_changed =
            |inbound: Option<Inbound>, _| match inbound.as_ref().map(|inbound| inbound.heading.revision) == seen {
                true => Ok(decide(&transfer, inbound)),
                false => Err(Error::InProgress),
            };
        match writer.change(to, &author.besides(), look, unless_changed).await {
            Err(Error::InProgress) => {}
            outcome => return outcome.map(drop),
        }
    }
}

fn decide(transfer: &Transfer, inbound: Option<Inbound>) -> Decision {
    let expected = transfer.expected();
    let is_void = expected.values().all(|units| *units == 0);
    let (step, inbound) = match inbound {
        Some(inbound) if inbound.heading.is_closed || inbound.has_quantities(&expected) => return Decision::NOTHING,
        Some(inbound) => (if is_void { SupplyStep::Closed } else { SupplyStep::Changed }, inbound),
        None => {
            let heading =
                Heading { other: Some(transfer.from.clone()), is_closed: false, revision: 0, ..transfer.heading };
            (SupplyStep::Expected, Inbound::new(&transfer.to, &transfer.id, heading))
        }
    };
    Decision::to(step, inbound.revise(&expected, inbound.heading.expected_on, is_void))
}
