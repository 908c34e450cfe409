//! Kits for the cases: lines whose units are sets of the other lines' SKUs.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::index::sample};
use serde_json::{Value, json};
use stockroute_model::v2::PlannedPart;

use super::{Assignment, Case, Line, carriers::Way, seeds};

#[test]
fn kits_that_share_parts_beside_those_parts_alone_equal_trying_every_assignment() {
    check_all(3_000, Case::with_kits);
}

#[test]
fn with_cards_and_carriers_kits_equal_trying_every_assignment() {
    check_all(2_000, |seed| Case::with_kits(seed).with_carriers(seed));
}

fn check_all(count: u64, draw: impl Fn(u64) -> Case) {
    let mut with_plans = 0;
    for seed in seeds(count) {
        let case = draw(seed);
        let best = case.best_assignment(&mut vec![vec![0; case.depots.len()]; case.lines.len()], 0, 0);
        with_plans += u64::from(best.is_some());
        case.check(seed, best);
    }
    assert!(with_plans > count / 4, "only {with_plans} cases have a plan");
}

impl Case {
    /// Two or three kits of a few parts, so that most lines compete for one.
    fn with_kits(seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (depots, skus, most) = (rng.random_range(2..=4), rng.random_range(2..=3), rng.random_range(5..=12));
        let mut case = Self::without_lines(rng, depots, skus, most);
        for _ in 0..rng.random_range(2..=3) {
            let count = rng.random_range(1..=skus);
            let parts = sample(rng, skus, count).into_vec();
            case.kits.push(parts.into_iter().map(|sku| (sku, rng.random_range(1..=3))).collect());
        }
        for number in 0..rng.random_range(2..=4) {
            let first = if number < 2 { skus } else { 0 };
            case.lines.push(Line {
                sku: rng.random_range(first..skus + case.kits.len()),
                quantity: rng.random_range(1..=3),
                seller: None,
                split: rng.random_bool(0.8),
                pin: rng.random_bool(0.06).then(|| rng.random_range(0..depots)),
            });
        }
        case
    }

    pub(super) fn kit_products(&self) -> impl Iterator<Item = Value> {
        (self.goods.len()..).zip(&self.kits).map(|(sku, parts)| {
            let parts = parts.iter().map(|(sku, each)| json!({"sku": sku.to_string(), "quantity": each}));
            json!({"sku": sku.to_string(), "components": parts.collect::<Vec<_>>()})
        })
    }

    /// What one unit of a line takes from a shelf.
    pub(super) fn parts(&self, line: &Line) -> Vec<(usize, u32)> {
        line.sku.checked_sub(self.goods.len()).map_or_else(|| vec![(line.sku, 1)], |kit| self.kits[kit].clone())
    }

    pub(super) fn unit_cost(&self, line: &Line, at: usize) -> u64 {
        self.parts(line).iter().map(|&(sku, each)| u64::from(self.depots[at].cells[sku].1) * u64::from(each)).sum()
    }

    pub(super) fn is_carried(&self, line: &Line, way: &Way) -> bool {
        self.parts(line).iter().all(|&(sku, _)| way.carries(self.goods[sku]))
    }

    /// The units of a line that a depot can make of what some lines have left.
    pub(super) fn left_for(&self, line: &Line, earlier: &[Line], assignment: &Assignment, at: usize) -> u32 {
        let mut shelf: Vec<_> = self.depots[at].cells.iter().map(|(units, _)| *units).collect();
        for (other, units) in earlier.iter().zip(assignment) {
            self.parts(other).iter().for_each(|&(sku, each)| shelf[sku] = shelf[sku].saturating_sub(each * units[at]));
        }
        self.parts(line).iter().map(|&(sku, each)| shelf[sku] / each).min().unwrap()
    }

    /// The units of a line in one shipment, which must have every part of each.
    pub(super) fn whole_units<'a>(&self, line: &Line, sent: impl Iterator<Item = &'a PlannedPart>) -> u32 {
        let kit = (line.sku >= self.goods.len()).then(|| line.sku.to_string().parse().unwrap());
        let (mut parts, mut sent) = (self.parts(line), Vec::from_iter(sent.inspect(|part| assert_eq!(part.kit, kit))));
        parts.sort_unstable();
        sent.sort_by_key(|part| &part.sku);
        let Some(units) = sent.first().map(|first| first.quantity / parts[0].1) else { return 0 };
        let sent = sent.iter().map(|part| (part.sku.as_str().parse::<usize>().unwrap(), part.quantity));
        assert!(units > 0 && sent.eq(parts.iter().map(|&(sku, each)| (sku, each * units))), "a kit is not whole");
        units
    }
}
