//! Plans that may wait, against trying everything. The oracle shares no code with the crate.

use jiff::{ToSpan, civil::Date};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};
use stockroute_model::current::Plan;
use stockroute_routing::{Incoming, Level, Refusal};

use crate::world::{World, line, order};

const TODAY: Date = Date::constant(2027, 3, 1);
const STRATEGIES: [&str; 5] = ["cheapest", "fewest_shipments", "fastest", "nearest", "priority"];

/// A shelf, or one inbound of a warehouse. Each makes a shipment of its own.
#[derive(Debug)]
struct Site {
    depot: usize,
    in_days: Option<u64>,
    units: Vec<u32>,
}

#[derive(Debug)]
struct Depot {
    fixed: u64,
    transit_days: u64,
    unit_costs: Vec<u32>,
    is_preferred: bool,
}

#[derive(Debug)]
struct Line {
    sku: usize,
    /// If it is a kit: how many it has of each SKU.
    parts: Option<Vec<u32>>,
    quantity: u32,
    split: bool,
    pin: Option<usize>,
}

#[derive(Debug)]
struct Case {
    /// Nearest first, which is also the order of their priorities.
    depots: Vec<Depot>,
    sites: Vec<Site>,
    lines: Vec<Line>,
    strategy: &'static str,
    max_shipments: Option<u64>,
    within_days: Option<u64>,
    partial: bool,
}

/// For each line, the units from each site.
type Assignment = Vec<Vec<u32>>;

#[test]
fn every_mix_of_strategy_and_constraint_equals_trying_every_assignment() {
    let mut waited = 0;
    for seed in 0..3_000 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (depots, skus) = (rng.random_range(1..=3), rng.random_range(1..=3));
        let mut case = Case::without_lines(rng, depots, skus);
        for _ in 0..rng.random_range(1..=3) {
            let (sku, quantity) = (rng.random_range(0..skus), rng.random_range(1..=3));
            let pin = rng.random_bool(0.15).then(|| rng.random_range(0..depots));
            case.lines.push(Line { sku, parts: None, quantity, split: rng.random_bool(0.7), pin });
        }
        waited += case.check(seed, case.best(&mut vec![vec![0; case.sites.len()]; case.lines.len()], 0, 0));
    }
    assert!(waited > 1_000, "only {waited} plans waited");
}

#[test]
fn kits_that_wait_for_some_parts_equal_trying_every_assignment() {
    let mut waited = 0;
    for seed in 0..2_000 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let depots = rng.random_range(1..=2);
        let mut case = Case::without_lines(rng, depots, 2);
        case.strategy = STRATEGIES[rng.random_range(0..3)];
        case.sites.iter_mut().flat_map(|site| &mut site.units).for_each(|units| *units *= rng.random_range(1..=3));
        for number in 0..rng.random_range(1..=3) {
            let parts =
                (number == 0 || rng.random_bool(0.5)).then(|| [1, 2].map(|most| rng.random_range(1..=most)).into());
            let sku = if parts.is_some() { 2 + number } else { rng.random_range(0..2) };
            case.lines.push(Line {
                sku,
                parts,
                quantity: rng.random_range(1..=3),
                split: rng.random_bool(0.8),
                pin: None,
            });
        }
        waited += case.check(seed, case.best(&mut vec![vec![0; case.sites.len()]; case.lines.len()], 0, 0));
    }
    assert!(waited > 600, "only {waited} plans waited");
}

#[test]
fn larger_networks_equal_trying_every_set_of_sites() {
    for seed in 0..200 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut case = Case::without_lines(rng, 6, 6);
        case.sites.truncate(12);
        case.lines = (0..6)
            .map(|sku| Line { sku, parts: None, quantity: rng.random_range(1..=7), split: true, pin: None })
            .collect();
        case.check(seed, (0..1 << case.sites.len()).filter_map(|set| case.rank(&case.fill_from(set))).min());
    }
}

#[test]
fn a_waiting_shipment_is_dated_from_its_supply_by_the_warehouses_calendar_and_capacity() {
    let weekdays = ["mon", "tue", "wed", "thu", "fri"];
    let fields =
        json!({"working_days": weekdays, "handling_days": 1, "daily_capacity": 1, "rates": [{"transit_days": 2}]});
    let mut world = World::new().warehouse("east", 1.0, fields, &[("A", 1)]);
    // A week overdue, and two on a Saturday.
    world
        .stock
        .expect("A".parse().unwrap(), [(0, -7), (1, 5), (2, 5)].map(|(id, days)| incoming(0, id, days, 1, 0)).into());
    let plan = world.network.best_plan(&order(json!({"lines": [line("A", 4)]})), &world.stock, &world.options).unwrap();
    let shown = |plan: &Plan| -> Vec<Value> {
        plan.shipments.iter().map(|one| json!([one.awaits, one.ships_on, one.delivers_by])).collect()
    };
    let expected = [
        json!([null, "2027-03-02", "2027-03-04"]),
        json!(["0", "2027-03-03", "2027-03-05"]),
        json!(["1", "2027-03-09", "2027-03-11"]),
        json!(["2", "2027-03-10", "2027-03-12"]),
    ];
    assert_eq!(shown(&plan), expected);
    world.check(&[(json!({"lines": [line("A", 4)]}), "short A 1/4")]);
}

fn incoming(slot: usize, id: usize, in_days: i64, available: u32, unit_cost: u32) -> Incoming {
    let level = Level { slot: slot as u32, available, unit_cost };
    Incoming { level, source: id.to_string().parse().unwrap(), expected_on: TODAY + in_days.days() }
}

impl Line {
    fn each(&self, sku: usize) -> u32 {
        self.parts.as_ref().map_or(u32::from(sku == self.sku), |parts| parts[sku])
    }
}

impl Case {
    fn without_lines(rng: &mut Xoshiro256PlusPlus, depots: usize, skus: usize) -> Self {
        let dearest = [1, 3, 900, 999_999_999][rng.random_range(0..4)];
        let depot = |_| Depot {
            fixed: rng.random_range(0..=dearest).into(),
            transit_days: rng.random_range(1..=6),
            unit_costs: (0..skus).map(|_| rng.random_range(0..=dearest)).collect(),
            is_preferred: rng.random_bool(0.1),
        };
        let (depots, mut sites) = ((0..depots).map(depot).collect::<Vec<_>>(), Vec::new());
        for round in 0..3 {
            for depot in 0..depots.len() {
                let units = (0..skus).map(|_| rng.random_range(0..=1 + 2 * u32::from(round > 0))).collect();
                let site = Site { depot, in_days: (round > 0).then(|| rng.random_range(1..=5)), units };
                sites.extend((round == 0 || rng.random_bool(0.55)).then_some(site));
            }
        }
        Self {
            max_shipments: rng.random_bool(0.35).then(|| rng.random_range(1..=1 + sites.len() as u64 / 2)),
            strategy: STRATEGIES[rng.random_range(0..5)],
            within_days: rng.random_bool(0.15).then(|| rng.random_range(4..=9)),
            partial: rng.random_bool(0.35),
            lines: Vec::new(),
            depots,
            sites,
        }
    }

    /// 1 if the plan waits.
    fn check(&self, seed: u64, best: Option<Vec<u64>>) -> usize {
        match (self.plan(), best) {
            (Ok(plan), Some(best)) => {
                let mut assignment = vec![vec![0; self.sites.len()]; self.lines.len()];
                for shipment in &plan.shipments {
                    let site = shipment.awaits.as_ref().map_or(shipment.warehouse.as_str(), |source| source.as_str());
                    let site: usize = site.parse().unwrap();
                    let arrives = TODAY + (self.days(&self.sites[site]) as i64).days();
                    assert_eq!(shipment.delivers_by, Some(arrives), "seed {seed}");
                    for part in shipment.lines.iter().filter(|part| part.kit.is_none() || part.sku.as_str() == "0") {
                        let each = self.lines[part.line as usize].parts.as_ref().map_or(1, |parts| parts[0]);
                        assignment[part.line as usize][site] += part.quantity / each;
                    }
                }
                assert_eq!(self.rank(&assignment).as_ref(), Some(&best), "seed {seed}: {self:?}\n{plan:?}");
                assert_eq!(plan.cost, self.cost(&assignment), "seed {seed}");
                assert!(plan.optimal && plan.lower_bound == plan.cost, "seed {seed}: not proven");
                usize::from(best[1] > 0)
            }
            (Err(Refusal::InsufficientStock(_) | Refusal::NoPlan { .. }), None) => 0,
            (answer, best) => panic!("seed {seed}: {self:?}\ngave {answer:?}, and the best is {best:?}"),
        }
    }

    fn plan(&self) -> Result<Plan, Refusal> {
        let mut world = World::new();
        for (index, depot) in self.depots.iter().enumerate() {
            let rate = json!({"per_shipment": depot.fixed, "transit_days": depot.transit_days});
            world = world.warehouse(
                &index.to_string(),
                (index + 1) as f64,
                json!({"priority": index, "rates": [rate]}),
                &[],
            );
            world.options.prefer.extend(depot.is_preferred.then(|| index.to_string().parse().unwrap()));
        }
        for sku in 0..self.depots[0].unit_costs.len() {
            let mut expected = Vec::new();
            for (id, Site { depot, in_days, units }) in self.sites.iter().enumerate() {
                let one =
                    incoming(*depot, id, in_days.unwrap_or(0) as i64, units[sku], self.depots[*depot].unit_costs[sku]);
                if in_days.is_some() { expected.push(one) } else { world.add_level(&sku.to_string(), one.level) }
            }
            world.stock.expect(sku.to_string().parse().unwrap(), expected);
        }
        for (sku, parts) in self.lines.iter().filter_map(|line| Some((line.sku, line.parts.as_ref()?))) {
            let parts = Vec::from_iter(parts.iter().enumerate().map(|(sku, each)| line(&sku.to_string(), *each)));
            world = world.product(json!({"sku": sku.to_string(), "components": parts}));
        }
        let line = |Line { sku, quantity, split, pin, .. }: &Line| json!({"sku": sku.to_string(), "quantity": quantity, "split": split, "warehouse": pin.map(|pin| pin.to_string())});
        world.best_plan(json!({ "lines": self.lines.iter().map(line).collect::<Vec<_>>(),
            "strategy": self.strategy,
            "max_shipments": self.max_shipments,
            "deliver_by": self.within_days.map(|days| TODAY + (days as i64).days()),
            "allow_partial": self.partial,
        }))
    }

    fn best(&self, assignment: &mut Assignment, line: usize, site: usize) -> Option<Vec<u64>> {
        let Some(wanted) = self.lines.get(line) else { return self.rank(assignment) };
        let left = wanted.quantity - assignment[line].iter().sum::<u32>();
        if site == self.sites.len() {
            return (self.partial || left == 0).then(|| self.best(assignment, line + 1, 0))?;
        }
        let most = left.min(self.room(assignment, line, site));
        let with = |units| {
            assignment[line][site] = units;
            self.best(assignment, line, site + 1)
        };
        (0..=most).rev().filter_map(with).min()
    }

    /// Each line from the earliest of the sites in the bit set, and among those from the best.
    fn fill_from(&self, set: u32) -> Assignment {
        let mut assignment = vec![vec![0; self.sites.len()]; self.lines.len()];
        let mut sites: Vec<usize> = (0..self.sites.len()).filter(|site| set >> site & 1 == 1).collect();
        for (index, line) in self.lines.iter().enumerate() {
            let cost = |at: usize| u64::from(self.depots[self.sites[at].depot].unit_costs[line.sku]);
            sites.sort_by_key(|&at| (self.sites[at].in_days, self.preference(at).unwrap_or(cost(at))));
            let mut left = line.quantity;
            for &site in &sites {
                assignment[index][site] = left.min(self.room(&assignment, index, site));
                left -= assignment[index][site];
            }
        }
        assignment
    }

    fn room(&self, assignment: &Assignment, index: usize, at: usize) -> u32 {
        let (line, site) = (&self.lines[index], &self.sites[at]);
        let allowed = line.pin.is_none_or(|pin| pin == site.depot)
            && self.within_days.is_none_or(|limit| self.days(site) <= limit)
            && (line.split || assignment[index][..at].iter().all(|&units| units == 0));
        if line.parts.is_some() {
            // It waits only where something is coming. `has_the_parts` does the counting.
            let may_go = allowed && (site.in_days.is_none() || site.units.iter().any(|units| *units > 0));
            return if may_go { line.quantity } else { 0 };
        }
        let earlier = (0..index).filter(|&other| self.lines[other].sku == line.sku).map(|other| assignment[other][at]);
        if allowed { site.units[line.sku].saturating_sub(earlier.sum()) } else { 0 }
    }

    /// What a waiting shipment needs beyond its own site's units comes from its warehouse's shelf.
    fn has_the_parts(&self, assignment: &Assignment) -> bool {
        let skus = self.depots[0].unit_costs.len();
        (0..self.depots.len()).flat_map(|depot| (0..skus).map(move |sku| (depot, sku))).all(|(depot, sku)| {
            let spare = |(at, site): (usize, &Site)| {
                let needed: u32 =
                    self.lines.iter().zip(assignment).map(|(line, units)| line.each(sku) * units[at]).sum();
                let spare = i64::from(site.units[sku]) - i64::from(needed);
                if site.in_days.is_some() { spare.min(0) } else { spare }
            };
            self.sites.iter().enumerate().filter(|(_, site)| site.depot == depot).map(spare).sum::<i64>() >= 0
        })
    }

    /// The units unfilled, those that wait, the days that they wait, and what the strategy minimises.
    fn rank(&self, assignment: &Assignment) -> Option<Vec<u64>> {
        let wanted: u64 = self.lines.iter().map(|line| u64::from(line.quantity)).sum();
        let (mut filled, mut waiting, mut waited, mut preference, mut shipments, mut days) = (0, 0, 0, 0, 0, 0);
        for (at, site) in self.sites.iter().enumerate() {
            if (0..self.lines.len()).any(|line| assignment[line][at] > self.room(assignment, line, at)) {
                return None;
            }
            let units: u64 = assignment.iter().map(|units| u64::from(units[at])).sum();
            filled += units;
            waiting += site.in_days.map_or(0, |_| units);
            waited += units * site.in_days.unwrap_or(0);
            preference += units * self.preference(at).unwrap_or(0);
            if units > 0 {
                (shipments, days) = (shipments + u64::from(!self.is_joined(site)), days.max(self.days(site)));
            }
        }
        let strategy = match self.strategy {
            "cheapest" => vec![self.cost(assignment), shipments],
            "fewest_shipments" => vec![shipments, self.cost(assignment)],
            "fastest" => vec![days, self.cost(assignment), shipments],
            // With a limit on shipments, their order depends on distances that this test does not model.
            _ if self.max_shipments.is_some() || self.lines.iter().any(|line| !line.split) => Vec::new(),
            _ => vec![preference],
        };
        let is_allowed = self.has_the_parts(assignment)
            && filled > 0
            && (self.partial || filled == wanted)
            && self.max_shipments.is_none_or(|most| shipments <= most);
        is_allowed.then(|| [vec![wanted - filled, waiting, waited], strategy].concat())
    }

    fn cost(&self, assignment: &Assignment) -> u64 {
        let of_site = |(at, site): (usize, &Site)| {
            let depot = &self.depots[site.depot];
            let units = self.lines.iter().zip(assignment).map(|(line, units)| {
                u64::from(units[at])
                    * depot
                        .unit_costs
                        .iter()
                        .enumerate()
                        .map(|(sku, cost)| u64::from(*cost) * u64::from(line.each(sku)))
                        .sum::<u64>()
            });
            let is_paid = self.is_joined(site) || assignment.iter().all(|units| units[at] == 0);
            units.sum::<u64>() + if is_paid { 0 } else { depot.fixed }
        };
        self.sites.iter().enumerate().map(of_site).sum()
    }

    fn preference(&self, at: usize) -> Option<u64> {
        let site = &self.sites[at];
        matches!(self.strategy, "nearest" | "priority")
            .then(|| site.depot as u64 + if self.is_joined(site) { 0 } else { 100 })
    }

    fn is_joined(&self, site: &Site) -> bool {
        site.in_days.is_none() && self.depots[site.depot].is_preferred
    }

    fn days(&self, site: &Site) -> u64 {
        site.in_days.unwrap_or(0) + self.depots[site.depot].transit_days
    }
}
