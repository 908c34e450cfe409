//! Finds damage while orders flow.
//!
//! Redis is read, the journals are relayed, the ledger is read at one moment, and Redis is read again. So the ledger
//! lies between the two readings, and whatever is the same in both must be the same in the ledger. Whatever moved has
//! carried any damage into the ledger, which is checked against its own movements and reservations.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};
use stockroute_ledger::current::Books;
use stockroute_model::{Counter, Delta, Due, Levels, current::Record, later};
use stockroute_reservation::{RecordKey, current::Stored};

use super::{
    Amount, Damage, Error, Kind, Maintenance, Report, Subject,
    books::{due_debts, due_levels, is_sold, stray_legs},
    damage::amounts,
    fence::Agreement,
    scan::Scan,
};
use crate::durability::ABANDONED;

/// An audit starts again when Redis is rebuilt under it, this many times.
const MAX_TRIES: usize = 5;
/// A sweeper that takes an overdue record postpones its deadline, by less than this, so that no other takes it too.
const LEASE: SignedDuration = SignedDuration::from_secs(10);

type Finding = (Kind, Subject, Vec<Amount>);

impl Maintenance {
    /// Damage is reported only if two audits find it: a scan may skip rows when its key moves to another server.
    pub async fn audit(&self) -> Result<Report, Error> {
        let first = self.steady_audit().await?;
        if first.damage.is_empty() {
            return Ok(first);
        }
        let suspects: HashSet<_> = first.damage.iter().map(|damage| (damage.partition, &damage.subject)).collect();
        let mut second = self.steady_audit().await?;
        second.damage.retain(|damage| suspects.contains(&(damage.partition, &damage.subject)));
        second.damage.sort_by_cached_key(Damage::to_string);
        Ok(second)
    }

    async fn steady_audit(&self) -> Result<Report, Error> {
        for _ in 0..MAX_TRIES {
            if let Some(report) = self.try_audit().await? {
                return Ok(report);
            }
        }
        Err(Error::Overtaken)
    }

    /// None if a partition lost writes or was rebuilt meanwhile.
    async fn try_audit(&self) -> Result<Option<Report>, Error> {
        let (count, mut damage, mut surveyed) = (self.matrix.count(), Vec::new(), Vec::new());
        let mut note = |partition, (kind, subject, amounts)| damage.push(Damage { kind, partition, subject, amounts });
        let mut grace = ABANDONED;
        for partition in self.matrix.partitions() {
            let sight = self.drain_at_rest(partition, grace).await?;
            sight.agreement.permit(None)?;
            if sight.agreement == Agreement::Astray {
                note(partition.number, (Kind::OutOfStep, Subject::Partition {}, Vec::new()));
                // No node is running, or it would have begun to rebuild.
                grace = std::time::Duration::ZERO;
                continue;
            }
            let before = self.scan(partition, &sight.status).await?;
            surveyed.push((partition, sight.head.epoch, before, self.deadlines(partition).await?));
            self.drain(partition).await?;
        }

        let books = self.books().await?;
        let due = due_levels(&books, count);
        for (counter, due) in &due {
            let wrong = amounts(figures(&books.counters.get(counter).copied().unwrap_or_default()), figures(due));
            note(counter.bucket().partition(count), (Kind::WrongLevels, counter.into(), wrong));
        }
        for (cell, due) in due_debts(&books, &due) {
            let kept = books.debts.get(&cell).copied().unwrap_or_default();
            let [kept, due] =
                [kept, due].map(|debts| [("owed", debts.owed.into()), ("protected", debts.protected.into())]);
            let wrong = amounts(kept, due);
            note(cell.bucket().partition(count), (Kind::WrongLevels, (&cell).into(), wrong));
        }
        for (partition, leg, decided) in stray_legs(&books, count) {
            if leg.prepared.is_none() && (is_sold(&leg.share) || is_sold(&decided)) {
                let [found, expected] = [&leg.share, &decided].map(|share| total(share.claims.iter().map(|c| c.1)));
                note(partition, (Kind::StrayLeg, leg.id.into(), amounts(found, expected)));
            }
        }

        for (partition, epoch, before, deadlines) in surveyed {
            let after = self.scan(partition, &partition.status().await?).await?;
            let markers = self.markers(partition).await?;
            let sight = self.drain(partition).await?;
            if sight.agreement != Agreement::Follows || sight.head.epoch != epoch {
                return Ok(None);
            }
            let (number, now) = (partition.number, sight.status.now);
            let comparison = Comparison { number, count, books: &books, before, after };
            let findings = comparison.counters(&due).chain(comparison.records(&deadlines, now));
            findings.for_each(|finding| note(number, finding));

            let kept =
                books.markers.iter().filter(|kept| kept.bucket.partition(count) == number && kept.expires_at > now);
            let lost = kept.filter(|kept| !markers.contains_key(&kept.operation)).count() as i64;
            if lost > 0 {
                let amount =
                    Amount { field: "keys", found: markers.len() as i64, expected: markers.len() as i64 + lost };
                note(number, (Kind::MissingMarkers, Subject::Partition {}, vec![amount]));
            }
        }
        Ok(Some(Report {
            counters: books.counters.len(),
            open_reservations: books.homes.len(),
            damage,
            repaired: false,
        }))
    }
}

/// One partition in Redis, before and after the ledger was read.
struct Comparison<'a> {
    number: u16,
    count: u16,
    books: &'a Books,
    before: Scan,
    after: Scan,
}

impl Comparison<'_> {
    fn counters(&self, due: &BTreeMap<Counter, Levels>) -> impl Iterator<Item = Finding> {
        let kept = self.books.counters.keys().filter(|counter| counter.bucket().partition(self.count) == self.number);
        let extra = self.before.counters.keys().filter(|counter| !self.books.counters.contains_key(counter));
        kept.chain(extra).filter_map(|counter| {
            let (before, after) = (self.before.counters.get(counter), self.after.counters.get(counter));
            let kept = self.books.counters.get(counter).copied().unwrap_or_default();
            let (kind, found) = match (before, after) {
                (_, Some(after)) if after.version == 0 => (Kind::Unreadable, *after),
                (_, None) => (Kind::Missing, Levels::default()),
                (Some(before), _) if kept.version == 0 => (Kind::Extra, *before),
                (Some(before), _) if before.version > kept.version => (Kind::Altered, *before),
                (_, Some(after)) if after.version < kept.version => (Kind::Altered, *after),
                (Some(before), Some(after)) if before == after && *after != kept => (Kind::Altered, *after),
                // A count that changes no quantity moves `counted_at` and not the version.
                (Some(before), _) if before.version == kept.version && figures(before) != figures(&kept) => {
                    (Kind::Altered, *before)
                }
                _ => return None,
            };
            let wrong = amounts(figures(&found), figures(due.get(counter).unwrap_or(&kept)));
            let is_the_ledgers = due.contains_key(counter) && wrong.is_empty();
            (!is_the_ledgers).then(|| (kind, counter.into(), wrong))
        })
    }

    fn records(&self, deadlines: &HashMap<RecordKey, Timestamp>, now: Timestamp) -> impl Iterator<Item = Finding> {
        let homes = self.books.homes.keys().filter(|id| id.bucket().partition(self.count) == self.number);
        let legs = self.books.legs.keys().filter(|(partition, _)| *partition == self.number);
        let kept = homes.map(|id| RecordKey::Home(*id)).chain(legs.map(|(_, id)| RecordKey::Leg(*id)));
        let keys: HashSet<_> = kept.chain(self.before.records.keys().copied()).collect();
        keys.into_iter().filter_map(move |key| {
            let stamp = |scan: &Scan| scan.records.get(&key).map(|stored| stored.as_ref().map(|one| one.stamp));
            if stamp(&self.before) != stamp(&self.after) {
                return None;
            }
            let (id, kept) = match key {
                RecordKey::Home(id) => (id, self.books.homes.get(&id).map(|home| Record::Home(home.clone().into()))),
                RecordKey::Leg(id) => {
                    (id, self.books.legs.get(&(self.number, id)).map(|leg| Record::Leg(leg.clone().into())))
                }
            };
            let stored = self.after.records.get(&key);
            let found = stored.and_then(Option::as_ref).map(|Stored { record, .. }| record).filter(|one| is_open(one));
            let is_late = |due: Timestamp| deadlines.get(&key).is_none_or(|set| *set > due.max(later(now, LEASE)));
            let kind = match (found, &kept) {
                _ if matches!(stored, Some(None)) => Kind::Unreadable,
                (None, Some(_)) if stored.is_none() => Kind::Missing,
                (Some(_), None) => Kind::Extra,
                (found, kept) if found != kept.as_ref() => Kind::Altered,
                (Some(found), _) if matches!(found.due(now), Due::At(due) if is_late(due)) => Kind::NoDeadline,
                _ => return None,
            };
            let [found, expected] = [found, kept.as_ref()]
                .map(|record| total(record.into_iter().flat_map(|record| record.claims(self.count).into_values())));
            Some((kind, id.into(), amounts(found, expected)))
        })
    }
}

fn is_open(record: &Record) -> bool {
    match record {
        Record::Home(home) => home.reservation.as_ref().is_some_and(|reservation| reservation.is_open()),
        Record::Leg(leg) => !leg.is_finished(),
    }
}

fn figures(levels: &Levels) -> [(&'static str, i64); 5] {
    [
        ("on_hand", levels.on_hand.into()),
        ("held", levels.held.into()),
        ("committed", levels.committed.into()),
        ("safety_stock", levels.safety_stock.into()),
        ("unit_cost", levels.unit_cost.into()),
    ]
}

fn total(claims: impl Iterator<Item = Delta>) -> [(&'static str, i64); 2] {
    let mut sum = Delta::ZERO;
    claims.for_each(|claim| sum += claim);
    [("held", sum.held), ("committed", sum.committed)]
}
