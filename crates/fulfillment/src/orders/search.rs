//! Searching reservations, which the ledger answers once it has caught up.

use jiff::tz::TimeZone;
use stockroute_ledger::current::{OrderSearch, Selection};
use stockroute_model::current::Reservation;
use stockroute_wire::{
    self as wire, Cursor, Page,
    current::{Blockage, ReservationsQuery},
};

use super::Orders;
use crate::{
    Actor, Error,
    paging::{gather, going_on},
};

impl Orders {
    pub async fn reservations(
        &self,
        actor: &Actor,
        query: ReservationsQuery,
    ) -> Result<Page<wire::current::Reservation>, Error> {
        let ReservationsQuery {
            status,
            reference,
            customer,
            search: text,
            blocked,
            sku,
            from,
            to,
            late,
            paused,
            channel,
            newest_first,
            after,
            limit,
        } = query;
        let store = actor.taking_a_return();
        if store.is_some() && (reference.is_none() || customer.is_some() || text.is_some()) {
            return Err(Error::Forbidden(
                "a key that takes returns finds an order by its reference, and in no other way",
            ));
        }
        let (actor, after) = (store.as_ref().unwrap_or(actor), Cursor::key(after.as_ref())?);
        let (from, to, late) = (
            from.map(|from| from.start(&TimeZone::UTC)),
            to.map(|to| to.end(&TimeZone::UTC)),
            late.map(|is_so| (is_so, self.matrix.now())),
        );
        let mut search = OrderSearch {
            status,
            reference,
            customer,
            sku,
            from,
            to,
            late,
            paused,
            channel: actor.channel(channel)?,
            text,
            only: Vec::new(),
            newest_first,
        };
        self.durability.barrier_all().await?;
        if let Some(blockage) = blocked {
            search.only.push(actor.share.search(self.blocked_by(blockage)).await?);
        }
        let until = self.ledger.end_of_search(&search, after).await?;
        if search.text.is_some() {
            search.only.push(self.ledger.orders_with_text(&search, after, until).await?);
        }
        let read = |after, rows| self.ledger.search_orders(&search, after, until, rows);
        let found = gather(after, limit, |reservation: &Reservation| reservation.id, read);
        let page = if actor.is_scoped() { actor.share.search(found).await? } else { found.await? };
        Ok(going_on(page, until).filter_map(|reservation| self.show(actor, &reservation).ok()))
    }

    async fn blocked_by(&self, blockage: Blockage) -> Result<Selection, Error> {
        Ok(match blockage {
            Blockage::Short => Selection::These(self.ledger.short_sales().await?),
            Blockage::Waiting => Selection::Waiting,
            Blockage::Stuck => {
                let network = &self.settings.current().network;
                let closed = network.warehouses().filter(|depot| !network.is_active(depot));
                Selection::Stuck(closed.map(|depot| depot.id.clone()).collect())
            }
        })
    }
}
