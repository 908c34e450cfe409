//! Brings a ledger that was restored from a backup up to what Redis holds.

use std::collections::{BTreeSet, HashSet};

use stockroute_journal::Debts;
use stockroute_ledger::current::Books;
use stockroute_model::{
    Counter, Effect, Leg, Levels, Movement, ReservationId, Status,
    current::{Change, Home, Record},
};
use stockroute_reservation::RecordKey;

use super::{
    Error, Maintenance,
    correction::{change, correction, quantities},
    fence::Fence,
};

const REASON: &str = "restore";

impl Maintenance {
    /// Copies what differs, and returns the reservations whose ending nobody knows.
    ///
    /// Until the partition is reloaded, nodes go on refusing it, so a copy that is cut short can be run again.
    pub(super) async fn adopt(&self, fence: &mut Fence, books: &Books) -> Result<BTreeSet<ReservationId>, Error> {
        let (number, now) = (fence.partition.number, fence.partition.now());
        let scan = self.scan(&fence.partition, &fence.status).await?;
        let (mut changes, mut unknown) = (Vec::new(), BTreeSet::new());
        let put = |record| Change { record: Some(record), ..change(REASON) };

        for (counter, levels) in scan.counters.iter().filter(|(_, levels)| levels.version > 0) {
            let kept = books.counters.get(counter).copied().unwrap_or_default();
            if *levels != kept {
                // A cell that was deleted and made again may have other figures at a version that is no higher.
                // Those who mirror stock would ignore such a movement.
                let figures = |levels: &Levels| (quantities(levels), levels.safety_stock, levels.unit_cost);
                let is_same = levels.version <= kept.version && figures(levels) == figures(&kept);
                let effect = if is_same { Effect::Unchanged } else { Effect::Applied };
                let after = Levels { version: levels.version.max(kept.version + u64::from(!is_same)), ..*levels };
                let movement = correction(counter, quantities(levels) - quantities(&kept), after, now);
                changes.push(Change { movements: vec![Movement { effect, ..movement }], ..change(REASON) });
            }
        }

        for (cell, kept) in books.counters.iter().filter(|(counter, _)| matches!(counter, Counter::Cell(..))) {
            if cell.bucket().partition(self.matrix.count()) == number && !scan.counters.contains_key(cell) {
                let deletion = correction(cell, -quantities(kept), Levels::default(), now);
                changes.push(Change { movements: vec![deletion], ..change(REASON) });
            }
        }

        let is_forgotten = |key| !scan.records.contains_key(&key);
        for stored in scan.records.values().flatten() {
            let is_kept = match &stored.record {
                Record::Home(home) => books.homes.get(&home.id) == Some(home),
                Record::Leg(leg) => books.legs.get(&(number, leg.id)) == Some(leg),
            };
            changes.extend((!is_kept).then(|| put(stored.record.clone())));
        }
        for &(_, id) in books.legs.keys().filter(|(at, id)| *at == number && is_forgotten(RecordKey::Leg(*id))) {
            changes.push(put(Record::Leg(Leg::empty(id).into())));
        }

        let known: HashSet<_> = books.markers.iter().map(|marker| marker.operation).collect();
        for marker in self.markers(&fence.partition).await?.into_values() {
            if marker.expires_at > now && !known.contains(&marker.operation) {
                unknown.extend(marker.reservation.filter(|id| is_forgotten(RecordKey::Home(*id))));
                changes.push(Change { marker: Some(marker), ..change(REASON) });
            }
        }

        let homes = books.homes.values().filter(|home| home.id.bucket().partition(self.matrix.count()) == number);
        for home in homes.filter(|home| is_forgotten(RecordKey::Home(home.id))) {
            unknown.insert(home.id);
            changes.push(put(Record::Home(closed(home.clone()).into())));
        }
        let mut debts = self.ledger.debts(number, self.matrix.count()).await?;
        debts.values_mut().for_each(|settled| *settled = Debts::default());
        debts.extend(self.debts(&fence.partition).await?);
        self.ledger.put_debts(&debts).await?;

        // The list is kept first, because a second run would no longer see what the first had closed.
        if !unknown.is_empty() {
            self.record("unknown_endings", &unknown).await?;
        }
        self.amend(fence, changes).await.map(|()| unknown)
    }
}

/// A reservation that claims nothing any more. No event says so, because it may in truth have been shipped.
fn closed(mut home: Home) -> Home {
    if let Some(reservation) = &mut home.reservation {
        reservation.status = if reservation.status == Status::Held { Status::Expired } else { Status::Cancelled };
        reservation.version += 1;
    }
    home
}
