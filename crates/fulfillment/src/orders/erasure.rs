//! Forgetting who a finished reservation was for, and where it went.

use stockroute_ledger::current::OrderSearch;
use stockroute_model::{Cause, ERASED, Invalid, ReservationId, current::Reservation};
use stockroute_reservation::{Outcome, current::Write};
use stockroute_wire::{Erasure, ErasureRequest};

use super::Orders;
use crate::{Answer, Call, Error, attempts::Attempts};

const AT_ONCE: usize = 1_000;

impl Orders {
    pub async fn erase(&self, call: &Call, request: &ErasureRequest) -> Result<Answer<Erasure>, Error> {
        let operation = self.receipts.operation(call, request);
        if let Some(erasure) = self.receipts.recall(&operation).await? {
            return Ok(operation.replay(erasure));
        }
        let mut erasure = Erasure::default();
        match request.clone() {
            ErasureRequest { reservation: Some(id), customer: None, reference: None } => {
                self.erase_one(call, id, &mut erasure).await?;
            }
            ErasureRequest { reservation: None, customer, reference } if customer.is_some() != reference.is_some() => {
                let filter = OrderSearch { customer, reference, ..OrderSearch::default() };
                self.erase_all(call, &filter, &mut erasure).await?;
            }
            _ => return Err(Invalid::field("customer", "give just one of this, reference and reservation").into()),
        }
        self.receipts.remember(&operation, &erasure).await?;
        Ok(Answer::fresh(erasure))
    }

    async fn erase_all(&self, call: &Call, filter: &OrderSearch, erasure: &mut Erasure) -> Result<(), Error> {
        self.durability.barrier_all().await?;
        let mut after = None;
        loop {
            let page = self.ledger.search_orders(filter, after, None, AT_ONCE).await?;
            let Some(last) = page.last() else { return Ok(()) };
            after = Some(last.id);
            for Reservation { id, .. } in page {
                if erasure.erased.len() == AT_ONCE {
                    erasure.more = true;
                    return Ok(());
                }
                match self.erase_one(call, id, erasure).await {
                    // Retention has deleted it since it was listed.
                    Err(Error::NotFound(_)) => {}
                    outcome => outcome?,
                }
            }
        }
    }

    /// The record goes last, so that a request that is cut short finds it again. It goes through Redis like any other
    /// write, so that no step that read it earlier can put the old one back.
    async fn erase_one(&self, call: &Call, id: ReservationId, erasure: &mut Erasure) -> Result<(), Error> {
        let mut attempts = Attempts::new();
        loop {
            let loaded = self.transitions.load_current(id, None, &mut attempts).await?;
            let reservation = loaded.reservation()?;
            if reservation.is_open() {
                erasure.open.extend((erasure.open.len() < AT_ONCE).then_some(id));
                return Ok(());
            }
            let country = self.settings.current().network.gazetteer().resolve(&reservation.destination.country.into());
            let country = country.map_err(|error| Invalid::field("destination", error))?;
            self.durability.barrier(&loaded.partition).await?;
            self.ledger.rewrite_steps(id, |version| version.erase(&country)).await?;

            let mut home = loaded.home.clone();
            home.reservation.iter_mut().for_each(|reservation| reservation.erase(&country));
            let cause = Some(Cause::new(&call.actor.name, ERASED));
            let write = Write { durable: true, cause, ..loaded.replace(home) };
            if let Outcome::Applied { position, .. } = loaded.partition.apply(&write).await? {
                self.durability.wait_for_tables(&loaded.partition, loaded.epoch, position).await?;
                erasure.erased.push(id);
                return Ok(());
            }
        }
    }
}
