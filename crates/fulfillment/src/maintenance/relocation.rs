//! Moves an installation to another number of partitions, or to another Redis.
//!
//! One transaction in the ledger is the move. Before it, a node would rebuild the old partitions, and after it the new
//! ones, so a crash at any point loses nothing. The installation takes a new id, so that a node that is still running,
//! or is started on the old Redis, refuses to serve.

use std::{collections::BTreeMap, sync::Arc};

use stockroute_journal::{CounterState, Debts, guards};
use stockroute_ledger::{Installation, current::Books};
use stockroute_model::{
    Attempt, Counter, Delta, Guard, Leg, Move, Share, Shift, Spread, Verdict,
    current::{Change, Home, Record},
};
use stockroute_reservation::{Matrix, Redis};
use uuid::Uuid;

use super::{
    Error, Maintenance, Rebuilt,
    books::{away, stray_legs},
    correction::change,
    fence::Fence,
};
use crate::options::default_partitions;
use crate::transitions::into_moves;

impl Maintenance {
    /// With no number of partitions, takes as many as a new installation would have there.
    pub async fn relocate(&self, to: Option<Redis>, partitions: Option<u16>) -> Result<Rebuilt, Error> {
        let redis = to.map_or_else(|| self.matrix.redis.clone(), Arc::new);
        let partitions = partitions.unwrap_or(default_partitions(&redis));
        let installation = Installation { id: Uuid::new_v4(), partitions };
        let (ledger, progress) = (self.ledger.clone(), self.progress.clone());
        let next = Self { matrix: Matrix::new(redis, partitions, 0), ledger, installation, progress };
        self.check(None).await?;
        if next.matrix.partitions()[0].status().await?.installation.is_some_and(|id| id != self.installation.id) {
            return Err(Error::Occupied);
        }

        let mut fences = Vec::new();
        for partition in self.matrix.partitions() {
            fences.push(self.fence(partition, None).await?);
        }
        let mut books = self.books().await?;
        self.finish_legs(&mut fences, &mut books).await?;
        self.forget_gathered_shards(&books).await?;
        let (homes, legs) = redistribute(books, partitions);

        next.delete_partitions(0).await?;
        let epochs: Vec<_> = fences.iter().map(|fence| fence.head.epoch).collect();
        if !self.ledger.change_partitions(&epochs, installation, &homes, &legs).await? {
            return Err(Error::Overtaken);
        }
        drop(fences);
        tracing::info!("the ledger has moved; if this stops now, start the nodes as for a finished move");

        let mut rebuilt = Rebuilt { partitions, ..Rebuilt::default() };
        for partition in next.matrix.partitions() {
            rebuilt.rows += next.reload(next.fence(partition, None).await?).await?;
        }
        next.record("move", &rebuilt).await?;
        self.vacate().await.map(|()| rebuilt)
    }

    /// Brings every leg to what its home has decided. Behind the fences, no home can decide anything more.
    async fn finish_legs(&self, fences: &mut [Fence], books: &mut Books) -> Result<(), Error> {
        let count = self.matrix.count();
        let (mut changes, mut debts) = (vec![Vec::new(); fences.len()], self.ledger.debts(0, 1).await?);
        for (partition, leg, _) in stray_legs(books, count) {
            // A home that has finished is not in the books, but may have decided this leg's last step.
            let home = self.ledger.find_home(leg.id).await?.unwrap_or_else(|| Home::unknown(leg.id));
            let finished = self.finish_leg(books, &mut debts, leg, home.share(partition, count));
            changes.get_mut(usize::from(partition)).into_iter().for_each(|changes| changes.push(finished.clone()));
        }
        for (fence, changes) in fences.iter_mut().zip(changes) {
            self.amend(fence, changes).await?;
        }
        Ok(self.ledger.put_debts(&debts).await?)
    }

    fn finish_leg(&self, books: &mut Books, debts: &mut BTreeMap<Counter, Debts>, leg: Leg, decided: Share) -> Change {
        let settled = leg.prepared.as_ref().filter(|_| leg.verdict(&decided) == Verdict::Settle);
        let mut finished = change(settled.map_or("rolled_back", |prepared| prepared.event.as_str()));

        // What the leg's own verdict does, and then whatever it still claims beyond what home has decided.
        let (resolved, shifts) = leg.resolve(leg.verdict(&decided));
        let mut excess = Record::Leg(resolved.into()).claims(self.matrix.count());
        decided.claims.iter().for_each(|(counter, claim)| *excess.entry(counter.clone()).or_default() += -*claim);
        excess.retain(|_, claim| *claim != Delta::ZERO);
        let give_up =
            |(counter, claim): (Counter, Delta)| (counter, Shift { by: -claim, guard: Guard::None, occurred_at: None });

        let mut carry = guards::Carry::default();
        for Move { counter, action } in into_moves(shifts.into_iter().chain(excess.into_iter().map(give_up)).collect())
        {
            let (levels, owing) =
                (books.counters.entry(counter.clone()).or_default(), debts.entry(counter.clone()).or_default());
            let mut state = CounterState::restored(*levels, *owing, self.now());
            // None of these shifts can be refused.
            finished.movements.extend(guards::apply(&counter, &mut state, &action, &mut carry, self.now()));
            (*levels, *owing) = (state.levels, state.debts);
        }
        Change { record: Some(Record::Leg(Leg { id: leg.id, share: decided, prepared: None }.into())), ..finished }
    }

    /// A shard's running totals can be dropped only all at once, and while no node could be about to raise one.
    async fn forget_gathered_shards(&self, books: &Books) -> Result<(), Error> {
        let wanted = self.ledger.spread_cells().await?;
        for spread in Spread::all_of(&books.counters).into_values() {
            if !spread.is_active()
                && spread.pledged() == 0
                && !wanted.contains_key(&(spread.warehouse.clone(), spread.sku.clone()))
            {
                self.ledger.forget_shards(&spread.warehouse, &spread.sku).await?;
            }
        }
        Ok(())
    }

    /// Empties a Redis that was left, but for one key that says that it is no longer this ledger's.
    async fn vacate(&self) -> Result<(), Error> {
        let first = &self.matrix.partitions()[0];
        let status = first.status().await?;
        if status.installation == Some(self.installation.id) {
            first.reset(&status, self.installation.id, status.epoch.unwrap_or_default(), status.committed).await?;
            self.delete_partitions(1).await?;
        }
        Ok(())
    }
}

/// The homes whose legs change, and all the legs, for a number of partitions.
fn redistribute(books: Books, partitions: u16) -> (Vec<Home>, Vec<(u16, Leg)>) {
    let (mut homes, mut legs) = (Vec::new(), Vec::new());
    for mut home in books.homes.into_values() {
        let (had_legs, attempt) = (!home.legs.is_empty(), Attempt(rand::random()));
        home.legs = away(&home, partitions).into_iter().map(|partition| (partition, attempt)).collect();
        let leg =
            |&partition| (partition, Leg { id: home.id, share: home.share(partition, partitions), prepared: None });
        legs.extend(home.legs.keys().map(leg));
        if had_legs || !home.legs.is_empty() {
            homes.push(home);
        }
    }
    (homes, legs)
}
