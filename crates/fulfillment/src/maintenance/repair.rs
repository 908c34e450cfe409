//! Mends what an audit found. Events are believed over reservations, reservations over legs, movements and open
//! records over levels, and the ledger over Redis.

use std::collections::{BTreeMap, BTreeSet};

use stockroute_ledger::current::Books;
use stockroute_model::{
    Counter, Delta, Leg, Levels, ReservationId,
    current::{Change, Home, Record},
};

use super::{
    Error, Maintenance, Report, Subject,
    books::{away, due_debts, due_levels, is_sold, stray_legs},
    correction::{change, correction, quantities, with_quantities},
};

const REASON: &str = "repair";

/// Changes by partition.
type Amendments = BTreeMap<u16, Vec<Change>>;

impl Maintenance {
    /// Stops only the damaged partitions, and audits again afterwards.
    pub async fn repair(&self, mut report: Report) -> Result<Report, Error> {
        let damaged: BTreeSet<_> = report.damage.iter().map(|damage| damage.partition).collect();
        let mut fences = Vec::new();
        for partition in self.matrix.partitions().iter().filter(|partition| damaged.contains(&partition.number)) {
            fences.push(self.fence(partition, None).await?);
        }
        // A damaged partition's legs are judged by their homes, which may be in any partition. So the tables must have
        // all that every partition has.
        self.check(None).await?;

        // What the audit saw is out of date, so the corrections are worked out again behind the fences.
        let suspects = report.damage.iter().filter_map(|damage| match damage.subject {
            Subject::Reservation { reservation } => Some((damage.partition, reservation)),
            _ => None,
        });
        let (suspects, mut books, mut amendments) = (suspects.collect(), self.books().await?, Amendments::new());
        self.mend_homes(&mut books, &suspects, &mut amendments).await?;
        self.mend_legs(&mut books, &suspects, &mut amendments);
        self.mend_levels(&books, &mut amendments).await?;
        let mut debts = due_debts(&books, &due_levels(&books, self.matrix.count()));
        debts.retain(|cell, _| damaged.contains(&cell.bucket().partition(self.matrix.count())));
        self.ledger.put_debts(&debts).await?;
        for fence in &mut fences {
            let changes = amendments.remove(&fence.partition.number).unwrap_or_default();
            self.amend(fence, changes).await?;
        }
        for fence in fences {
            self.reload(fence).await?;
        }
        self.record(REASON, &report.damage).await?;
        report.repaired = self.audit().await?.damage.is_empty();
        Ok(report)
    }

    async fn mend_homes(
        &self,
        books: &mut Books,
        suspects: &BTreeSet<(u16, ReservationId)>,
        amendments: &mut Amendments,
    ) -> Result<(), Error> {
        let count = self.matrix.count();
        for &(partition, id) in suspects.iter().filter(|(partition, id)| id.bucket().partition(count) == *partition) {
            let Some(told) = self.ledger.after_last_step(id).await? else { continue };
            let mut home = self.ledger.find_home(id).await?.unwrap_or_else(|| Home::unknown(id));
            if home.reservation.as_ref().is_some_and(|kept| kept.version > told.version) {
                continue;
            }
            let is_open = told.is_open();
            home.reservation = Some(told);
            for away in away(&home, count) {
                let attempt = books.legs.get(&(away, id)).map(|leg| leg.share.attempt);
                home.legs.entry(away).or_insert(attempt.unwrap_or_default());
            }
            books.homes.remove(&id);
            books.homes.extend(is_open.then(|| (id, home.clone())));
            let record = Some(Record::Home(home.into()));
            amendments.entry(partition).or_default().push(Change { record, ..change(REASON) });
        }
        Ok(())
    }

    fn mend_legs(&self, books: &mut Books, suspects: &BTreeSet<(u16, ReservationId)>, amendments: &mut Amendments) {
        for (partition, leg, share) in stray_legs(books, self.matrix.count()) {
            let place = (partition, leg.id);
            if leg.prepared.is_none() && (is_sold(&leg.share) || is_sold(&share) || suspects.contains(&place)) {
                let leg = Leg { share, ..leg };
                books.legs.insert(place, leg.clone());
                let record = Some(Record::Leg(leg.into()));
                amendments.entry(partition).or_default().push(Change { record, ..change(REASON) });
            }
        }
    }

    async fn mend_levels(&self, books: &Books, amendments: &mut Amendments) -> Result<(), Error> {
        for (counter, mut due) in due_levels(books, self.matrix.count()) {
            let kept = books.counters.get(&counter).copied().unwrap_or_default();
            let history = books.histories.get(&counter).copied().unwrap_or_default();
            // A count since the damage has already put `on_hand` right, and it is the sum that is wrong.
            if let Counter::Cell(warehouse, sku) = &counter
                && !counter.is_pool()
                && i64::from(kept.on_hand) != history.sum.on_hand
                && let Some(on_hand) = self.ledger.on_hand_since_count(warehouse, sku).await?
            {
                due = with_quantities(due, Delta { on_hand, ..quantities(&due) });
            }
            let after = Levels { version: kept.version.max(history.version).saturating_add(1), ..due };
            let mut mend = change(REASON);
            let note = format!("was on_hand {}, held {}, committed {}", kept.on_hand, kept.held, kept.committed);
            mend.cause.note = note.parse().ok();
            // Measured from the sum of the movements, so that they add up again.
            mend.movements.push(correction(&counter, quantities(&after) - history.sum, after, self.now()));
            amendments.entry(counter.bucket().partition(self.matrix.count())).or_default().push(mend);
        }
        Ok(())
    }
}
