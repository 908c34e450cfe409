//! Searching reservations, which the ledger answers once it has caught up.

use jiff::tz::TimeZone;
use stockroute_ledger::current::OrderSearch;
use stockroute_model::current::Reservation;
use stockroute_wire::{self as wire, Cursor, Page, current::ReservationsQuery};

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
        if store.is_some() && (reference.is_none() || customer.is_some()) {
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
        let search = OrderSearch {
            status,
            reference,
            customer,
            sku,
            from,
            to,
            late,
            paused,
            channel: actor.channel(channel)?,
            newest_first,
        };
        self.durability.barrier_all().await?;
        let until = self.ledger.end_of_search(&search, after).await?;
        let read = |after, rows| self.ledger.search_orders(&search, after, until, rows);
        let found = gather(after, limit, |reservation: &Reservation| reservation.id, read);
        let page = if actor.is_scoped() { actor.share.search(found).await? } else { found.await? };
        Ok(going_on(page, until).filter_map(|reservation| self.show(actor, &reservation).ok()))
    }
}
