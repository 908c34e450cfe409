//! Every hold ends: any node sweeps the deadlines, and whoever reads an overdue hold ends it first.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, stream};
use stockroute_model::{Due, LINGER, OperationId, ReservationId, SERVICE, Step, later};
use stockroute_reservation::{Partition, RecordKey, Stamp};
use tokio::time::sleep;

use super::attempt::Loaded;
use crate::{
    Error, Service,
    operation::{Attempts, deadline},
};

const SWEEP_EVERY: Duration = Duration::from_millis(250);
/// Enough at once that their writes share script calls.
const CONCURRENCY: usize = 128;

impl Service {
    pub(crate) async fn sweep(self: Arc<Self>, partition: Arc<Partition>) {
        loop {
            let round = async {
                let epoch = partition.epoch()?;
                partition.sweep_up_to(epoch, self.durability.projected(&partition, epoch)).await
            };
            let (due, has_more) = round.await.unwrap_or_default();
            // What fails here comes up again in a later round.
            let attend = async |key| {
                let outcome = match key {
                    RecordKey::Home(id) => self.attend_home(id).await,
                    RecordKey::Leg(id) => self.resolve_leg(partition.number, id, None).await.map(drop),
                };
                if let Err(error) = outcome {
                    tracing::debug!(?key, %error, "a record that is due must wait");
                }
            };
            stream::iter(due).for_each_concurrent(CONCURRENCY, attend).await;
            if !has_more {
                sleep(SWEEP_EVERY * u32::from(self.matrix.count().min(2))).await;
            }
        }
    }

    /// Reads a reservation that is not overdue, expiring it first if it is.
    pub(super) async fn load_current(
        &self,
        id: ReservationId,
        operation: Option<OperationId>,
        attempts: &mut Attempts,
    ) -> Result<Loaded, Error> {
        loop {
            let loaded = self.load(id, operation, attempts.next()?).await?;
            if !loaded.reservation().is_ok_and(|reservation| reservation.is_overdue(loaded.now)) {
                return Ok(loaded);
            }
            Box::pin(self.end_hold(&loaded, Step::Expire)).await?;
        }
    }

    /// One attempt. Losing to another step is no error: the caller reads again.
    pub(super) async fn end_hold(&self, loaded: &Loaded, step: Step) -> Result<(), Error> {
        if let Some(transition) = loaded.reservation()?.step(step, loaded.now)? {
            self.carry_out(loaded, transition, None, SERVICE).await?;
        }
        Ok(())
    }

    async fn attend_home(&self, id: ReservationId) -> Result<(), Error> {
        let loaded = self.load(id, None, deadline()).await?;
        if loaded.reservation()?.is_overdue(loaded.now) {
            return self.end_hold(&loaded, Step::Expire).await;
        }
        if !loaded.home.has_ended_hold() || loaded.stamp == Stamp::ABSENT {
            return Ok(());
        }
        // The node that ended this hold may have died before it freed the legs.
        for &partition in loaded.home.legs.keys() {
            if !self.resolve_leg(partition, id, None).await? {
                return Ok(());
            }
        }
        let mut write = loaded.replace(loaded.home.clone());
        write.frees = true;
        write.put.iter_mut().for_each(|put| put.due = Due::Forget(later(loaded.now, LINGER)));
        loaded.partition.write(&write).await?;
        Ok(())
    }
}
