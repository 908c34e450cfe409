//! Every hold ends: any node sweeps the deadlines, and whoever reads an overdue hold ends it first.

use std::{sync::Arc, time::Duration};

use futures_util::{StreamExt, future::join_all, stream};
use stockroute_model::{Due, Epoch, LINGER, OperationId, ReservationId, SERVICE, current::Step, later};
use stockroute_reservation::{Partition, RecordKey, Stamp};
use tokio::time::sleep;

use super::Loaded;
use super::Transitions;
use crate::{
    Error,
    attempts::{Attempts, deadline},
    troubles::Watch,
};

const SWEEP_EVERY: Duration = Duration::from_millis(250);
/// Enough at once that their writes share script calls.
const CONCURRENCY: usize = 128;

impl Transitions {
    pub(crate) async fn sweep(self: Arc<Self>, partition: Arc<Partition>, watch: Watch) {
        loop {
            // A partition that is closed is named by itself.
            let has_more = match partition.epoch() {
                Ok(epoch) => watch.note(self.sweep_once(&partition, epoch).await) == Some(true),
                Err(_) => false,
            };
            if !has_more {
                sleep(SWEEP_EVERY * u32::from(self.matrix.count().min(2))).await;
            }
        }
    }

    /// Attends to records that are due, and says whether there are more. One that fails comes up again in a later round.
    async fn sweep_once(&self, partition: &Partition, epoch: Epoch) -> Result<bool, Error> {
        let (due, has_more) = partition.sweep_up_to(epoch, self.durability.projected(partition, epoch)).await?;
        let attend = async |key| match key {
            RecordKey::Home(id) => self.attend_home(id).await,
            RecordKey::Leg(id) => self.resolve_leg(partition.number, id, None).await.map(drop),
        };
        let outcomes: Vec<_> = stream::iter(due).map(attend).buffer_unordered(CONCURRENCY).collect().await;
        // A refusal means that another step got there first.
        let mut failures = outcomes.into_iter().filter_map(Result::err).filter(|error| !error.is_refusal());
        failures.next().map_or(Ok(has_more), Err)
    }

    /// Reads a reservation that is not overdue, expiring it first if it is.
    pub(crate) async fn load_current(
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
    pub(crate) async fn end_hold(&self, loaded: &Loaded, step: Step) -> Result<(), Error> {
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
        // The node that ended this hold may have died before it freed the legs. Home keeps coming up until each is free,
        // and no loss of Redis can take that back.
        let freeing: Vec<_> = loaded.home.legs.keys().map(|&partition| self.free_leg(partition, id)).collect();
        if join_all(freeing).await.into_iter().collect::<Result<Vec<_>, _>>()?.contains(&false) {
            return Ok(());
        }
        let mut write = loaded.replace(loaded.home.clone());
        write.frees = true;
        write.put.iter_mut().for_each(|put| put.due = Due::Forget(later(loaded.now, LINGER)));
        loaded.partition.apply(&write).await?;
        Ok(())
    }
}
