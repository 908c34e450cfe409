//! The solver against trying everything, on seeded cases. The oracles share no code with the crate.

mod carriers;
mod kits;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use serde_json::json;
use stockroute_model::{Strategy, v2::Plan};
use stockroute_routing::{Budget, Level, Refusal};

use self::carriers::{Goods, Way};
use crate::world::World;

const STRATEGIES: [Strategy; 5] =
    [Strategy::Cheapest, Strategy::FewestShipments, Strategy::Fastest, Strategy::Nearest, Strategy::Priority];

#[derive(Debug)]
struct Case {
    depots: Vec<Depot>,
    lines: Vec<Line>,
    /// For each SKU.
    goods: Vec<Goods>,
    /// The parts of each, with their units. A line names one by a SKU past the last.
    kits: Vec<Vec<(usize, u32)>>,
    strategy: Strategy,
    max_shipments: Option<u64>,
    within_days: Option<u64>,
    partial: bool,
}

#[derive(Debug)]
struct Depot {
    north: f64,
    seller: Option<&'static str>,
    priority: i32,
    ways: Vec<Way>,
    excluded: bool,
    preferred: bool,
    /// The units of the first SKU that a preferred one sends already, by its first way.
    begun: Option<u32>,
    /// For each SKU, the units available and the cost of one.
    cells: Vec<(u32, u32)>,
}

#[derive(Debug)]
struct Line {
    sku: usize,
    quantity: u32,
    seller: Option<&'static str>,
    split: bool,
    pin: Option<usize>,
}

/// For each line, the units from each depot.
type Assignment = Vec<Vec<u32>>;

#[test]
fn every_mix_of_strategy_and_constraint_equals_trying_every_assignment() {
    for seed in seeds(4_000) {
        let case = Case::tangled(seed);
        let mut assignment = vec![vec![0; case.depots.len()]; case.lines.len()];
        case.check(seed, case.best_assignment(&mut assignment, 0, 0));
    }
}

#[test]
fn larger_networks_equal_trying_every_set_of_warehouses() {
    for seed in seeds(600) {
        let case = Case::wide(seed);
        case.check(seed, (0..1 << case.depots.len()).filter_map(|set| case.rank(&case.fill_from(set))).min());
    }
}

#[test]
fn with_cards_and_carriers_every_mix_of_strategy_and_constraint_equals_trying_every_assignment() {
    for seed in seeds(4_000) {
        let case = Case::tangled(seed).with_carriers(seed);
        let mut assignment = vec![vec![0; case.depots.len()]; case.lines.len()];
        case.check(seed, case.best_assignment(&mut assignment, 0, 0));
    }
}

#[test]
fn with_cards_and_carriers_heavier_orders_equal_trying_every_assignment() {
    for seed in seeds(300) {
        let case = Case::heavy(seed).with_carriers(seed);
        let mut assignment = vec![vec![0; case.depots.len()]; case.lines.len()];
        case.check(seed, case.best_assignment(&mut assignment, 0, 0));
    }
}

/// `ROUTING_SOAK=50` tries fifty times as many.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("ROUTING_SOAK").map_or(1, |factor| factor.parse().unwrap())
}

impl Case {
    /// A few warehouses, with lines that share SKUs and differ in seller, pin and split.
    fn tangled(seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (depots, skus, sellers) = (rng.random_range(2..=4), rng.random_range(1..=3), rng.random_bool(0.5));
        let mut case = Self::without_lines(rng, depots, skus, 5);
        for depot in case.depots.iter_mut().filter(|_| sellers) {
            depot.seller = [None, None, Some("acme"), Some("zeta")][rng.random_range(0..4)];
        }
        for _ in 0..rng.random_range(1..=4) {
            let near = rng.random_range(0..depots);
            case.lines.push(Line {
                sku: rng.random_range(0..skus),
                quantity: rng.random_range(1..=3),
                seller: if rng.random_bool(0.5) { Some("*") } else { case.depots[near].seller },
                split: rng.random_bool(0.6),
                pin: rng.random_bool(0.12).then_some(near),
            });
        }
        case
    }

    /// Enough warehouses for the search to branch, with one plain line for each SKU.
    fn wide(seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (depots, skus) = (rng.random_range(7..=10), rng.random_range(3..=9));
        let mut case = Self::without_lines(rng, depots, skus, 6);
        let line = |sku| Line { sku, quantity: rng.random_range(1..=7), seller: None, split: true, pin: None };
        case.lines = (0..skus).map(line).collect();
        case
    }

    /// Enough units for shipments of several parcels, and for weights to be traded between them.
    fn heavy(seed: u64) -> Self {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (depots, skus, most) = [(3, 4, 4), (4, 3, 4), (6, 3, 2), (2, 3, 12)][rng.random_range(0..4)];
        let mut case = Self { partial: false, ..Self::without_lines(rng, depots, skus, most) };
        let line = |sku| Line { sku, quantity: rng.random_range(1..=most), seller: None, split: true, pin: None };
        case.lines = (0..skus).map(line).collect();
        case
    }

    fn without_lines(rng: &mut Xoshiro256PlusPlus, depots: usize, skus: usize, most_units: u32) -> Self {
        // Narrow ranges make ties, and wide ones strain the bounds' arithmetic.
        let (fixed, spread) =
            [(0, 0), (0, 2), (500, 0), (500, 3), (100, 900), (0, 999_999_999)][rng.random_range(0..6)];
        let dearest_unit = [0, 1, 3, 200, 999_999_999][rng.random_range(0..5)];
        let depot = |_| Depot {
            north: f64::from(rng.random_range(0..12)) * 0.37,
            seller: None,
            priority: rng.random_range(-1..=1),
            ways: vec![Way {
                fixed: fixed + rng.random_range(0..=spread),
                transit_days: rng.random_bool(0.9).then(|| rng.random_range(1..=4)),
                ..Way::default()
            }],
            excluded: rng.random_bool(0.05),
            preferred: rng.random_bool(0.07),
            begun: None,
            cells: (0..skus)
                .map(|_| {
                    (
                        rng.random_range(1..=most_units) * u32::from(rng.random_bool(0.75)),
                        rng.random_range(0..=dearest_unit),
                    )
                })
                .collect(),
        };
        Self {
            depots: (0..depots).map(depot).collect(),
            lines: Vec::new(),
            goods: vec![Goods::default(); skus],
            kits: Vec::new(),
            strategy: STRATEGIES[rng.random_range(0..5)],
            max_shipments: rng.random_bool(0.4).then(|| rng.random_range(1..=1 + depots as u64 / 2)),
            within_days: rng.random_bool(0.15).then(|| rng.random_range(2..=4)),
            partial: rng.random_bool(0.35),
        }
    }

    fn check(&self, seed: u64, best: Option<Vec<u64>>) {
        let answer = self.plan(seed, Budget::FULL);
        assert_eq!(answer, self.plan(seed + 1, Budget::FULL), "seed {seed}: slots changed the answer");
        match (&answer, &best) {
            (Ok(plan), Some(_)) => {
                assert_eq!(self.rank(&self.read(plan)), best, "seed {seed}: {self:?}\n{plan:?}");
                assert!(plan.optimal && plan.lower_bound == plan.cost, "seed {seed}: not proven");
            }
            (Err(Refusal::InsufficientStock(_) | Refusal::NoPlan { .. }), None) => {}
            _ => panic!("seed {seed}: {self:?}\ngave {answer:?}, and the best is {best:?}"),
        }

        match self.plan(seed, Budget::of(seed % 40 * 150)) {
            Ok(hasty) if !hasty.optimal => {
                assert!(self.rank(&self.read(&hasty)).is_some(), "seed {seed}: a hasty plan breaks a rule");
                assert!(
                    hasty.lower_bound <= answer.unwrap().cost.min(hasty.cost),
                    "seed {seed}: the bound is too high"
                );
            }
            Err(Refusal::SearchExhausted) => {
                let has_a_choice = self.depots.iter().any(|depot| depot.ways.len() > 1);
                let is_hard = self.max_shipments.is_some()
                    || self.lines.iter().any(|line| !line.split)
                    || has_a_choice
                    || !self.kits.is_empty();
                assert!(is_hard, "seed {seed}: gave up");
            }
            hasty => assert_eq!(hasty, answer, "seed {seed}: the budget changed a proven answer"),
        }
    }

    /// Plans with the warehouses added in an order that `shuffle` picks.
    fn plan(&self, shuffle: u64, budget: Budget) -> Result<Plan, Refusal> {
        let mut sequence: Vec<usize> = (0..self.depots.len()).collect();
        sequence.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(shuffle));
        let mut world = World::new();
        for (slot, index) in (0..).zip(sequence) {
            let depot = &self.depots[index];
            let rates: Vec<_> = depot.ways.iter().map(|way| way.rate(&mut world)).collect();
            let fields = json!({"seller": depot.seller, "priority": depot.priority, "rates": rates});
            if let Some(units) = depot.begun {
                let carrier = depot.ways[0].carrier.map(|id| id.parse().unwrap());
                world.stock.already_ships(slot, carrier, vec![("0".parse().unwrap(), units)]);
            }
            world = world.warehouse(&index.to_string(), depot.north, fields, &[]);
            for (sku, &(available, unit_cost)) in depot.cells.iter().enumerate() {
                world.add_level(&sku.to_string(), Level { slot, available, unit_cost });
            }
        }
        world = self.goods.iter().enumerate().fold(world, |world, (sku, goods)| world.product(goods.product(sku)));
        world = self.kit_products().fold(world, World::product);
        let mut lines = Vec::new();
        for Line { sku, quantity, seller, split, pin } in &self.lines {
            let (sku, pin) = (sku.to_string(), pin.map(|pin| pin.to_string()));
            lines.push(json!({"sku": sku, "quantity": quantity, "seller": seller, "split": split, "warehouse": pin}));
        }
        let ids = |wanted: fn(&Depot) -> bool| {
            (0..self.depots.len()).filter(move |&index| wanted(&self.depots[index])).map(|index| index.to_string())
        };
        world.options.budget = budget;
        world.options.prefer = ids(|depot| depot.preferred).map(|id| id.parse().unwrap()).collect();
        world.best_plan(json!({
            "lines": lines,
            "strategy": self.strategy,
            "max_shipments": self.max_shipments,
            "deliver_by": self.within_days.map(|days| format!("2027-03-0{}", 1 + days)),
            "exclude_warehouses": ids(|depot| depot.excluded).collect::<Vec<_>>(),
            "allow_partial": self.partial,
        }))
    }

    /// The plan's assignment, once its own sums are checked.
    fn read(&self, plan: &Plan) -> Assignment {
        let mut assignment = vec![vec![0; self.depots.len()]; self.lines.len()];
        for shipment in &plan.shipments {
            let index: usize = shipment.warehouse.as_str().parse().unwrap();
            let mut own_costs = 0;
            for (number, line) in self.lines.iter().enumerate() {
                let units = self.whole_units(line, shipment.lines.iter().filter(|part| part.line as usize == number));
                assignment[number][index] += units;
                own_costs += u64::from(units) * self.unit_cost(line, index);
            }
            assert_eq!(shipment.cost, shipment.shipping_cost + own_costs);
            let days = shipment.transit_days.map_or(u64::MAX, u64::from);
            assert!(self.offers(&assignment, index).contains(&(days, shipment.shipping_cost)), "{self:?}\n{plan:?}");
        }
        if let Some(rank) = self.rank(&assignment).filter(|_| plan.optimal) {
            assert_eq!(plan.cost, self.cost(&assignment, (self.strategy == Strategy::Fastest).then(|| rank[1])));
        }
        assert_eq!(plan.cost, plan.shipments.iter().map(|shipment| shipment.cost).sum::<u64>());
        for (index, (line, units)) in (0..).zip(self.lines.iter().zip(&assignment)) {
            let unfilled: u32 = plan.unfilled.iter().filter(|part| part.line == index).map(|part| part.quantity).sum();
            assert_eq!(units.iter().sum::<u32>() + unfilled, line.quantity);
        }
        assignment
    }

    fn best_assignment(&self, assignment: &mut Assignment, line: usize, depot: usize) -> Option<Vec<u64>> {
        let Some(wanted) = self.lines.get(line) else { return self.rank(assignment) };
        let left = wanted.quantity - assignment[line].iter().sum::<u32>();
        if depot == self.depots.len() {
            return (self.partial || left == 0).then(|| self.best_assignment(assignment, line + 1, 0))?;
        }
        let most = left.min(self.room(assignment, line, depot));
        let with = |units| {
            assignment[line][depot] = units;
            self.best_assignment(assignment, line, depot + 1)
        };
        (0..=most).rev().filter_map(with).min()
    }

    /// Each line from the best of the depots in the bit set first.
    fn fill_from(&self, set: u32) -> Assignment {
        let mut assignment = vec![vec![0; self.depots.len()]; self.lines.len()];
        let mut depots: Vec<usize> = (0..self.depots.len()).filter(|depot| set >> depot & 1 == 1).collect();
        let preferences = self.preferences();
        for (index, line) in self.lines.iter().enumerate() {
            depots.sort_by_key(|&depot| {
                preferences.as_ref().map_or(self.depots[depot].cells[line.sku].1.into(), |all| all[depot])
            });
            let mut left = line.quantity;
            for &depot in &depots {
                assignment[index][depot] = left.min(self.room(&assignment, index, depot));
                left -= assignment[index][depot];
            }
        }
        assignment
    }

    /// The most that a line may take from a depot, given what the lines before it took and what it took elsewhere.
    fn room(&self, assignment: &Assignment, index: usize, at: usize) -> u32 {
        let (line, depot) = (&self.lines[index], &self.depots[at]);
        let allowed = line.admits(depot)
            && line.pin.is_none_or(|pin| pin == at)
            && !depot.excluded
            && self.ways_in_time(depot).any(|way| self.is_carried(line, way))
            && (line.split || assignment[index][..at].iter().all(|&units| units == 0));
        if allowed { self.left_for(line, &self.lines[..index], assignment, at) } else { 0 }
    }

    /// What the strategy minimises, in order, or none if the assignment breaks a rule.
    fn rank(&self, assignment: &Assignment) -> Option<Vec<u64>> {
        let wanted: u64 = self.lines.iter().map(|line| u64::from(line.quantity)).sum();
        let filled: u64 = assignment.iter().flatten().map(|&units| u64::from(units)).sum();
        if filled == 0 || (filled < wanted && !self.partial) {
            return None;
        }
        let preferences = self.preferences();
        let (mut preference, mut shipments, mut metres, mut days) = (0, 0, 0, 0);
        for (at, depot) in
            self.depots.iter().enumerate().filter(|&(at, _)| assignment.iter().any(|units| units[at] > 0))
        {
            for index in (0..self.lines.len()).filter(|&index| assignment[index][at] > 0) {
                let units = assignment[index][at];
                if units > self.room(assignment, index, at) {
                    return None;
                }
                preference += u64::from(units) * preferences.as_ref().map_or(0, |all| all[at]);
            }
            days = days.max(self.offers(assignment, at).into_iter().min()?.0);
            if !depot.preferred {
                (shipments, metres) = (shipments + 1, metres + depot.metres());
            }
        }
        let (unfilled, cost) =
            (wanted - filled, self.cost(assignment, (self.strategy == Strategy::Fastest).then_some(days)));
        self.max_shipments.is_none_or(|limit| shipments <= limit).then(|| match self.strategy {
            Strategy::Cheapest => vec![unfilled, cost, shipments, metres],
            Strategy::FewestShipments => vec![unfilled, shipments, cost, metres],
            Strategy::Fastest => vec![unfilled, days, cost, shipments, metres],
            Strategy::Nearest | Strategy::Priority => vec![unfilled, preference],
        })
    }

    /// What a unit from each depot counts for under `nearest` and `priority`, as the manual defines it.
    fn preferences(&self) -> Option<Vec<u64>> {
        let by_priority = self.strategy == Strategy::Priority;
        if !by_priority && self.strategy != Strategy::Nearest {
            return None;
        }
        let stocks = |depot: &Depot| {
            let is_carried = |line: &Line| depot.usable_ways().any(|way| self.is_carried(line, way));
            let has = |line: &Line| self.parts(line).iter().all(|&(sku, each)| depot.cells[sku].0 >= each);
            self.lines.iter().any(|line| line.admits(depot) && has(line) && is_carried(line))
        };
        let mut queue: Vec<_> = self.depots.iter().enumerate().filter(|(_, depot)| stocks(depot)).collect();
        queue.sort_by_key(|(_, depot)| (!depot.preferred, by_priority.then_some(depot.priority), depot.metres()));
        let (mut all, mut last) = (vec![0; self.depots.len()], 0);
        for (index, depot) in queue {
            last = (last + 1).max(if by_priority { 0 } else { depot.metres() + (u64::from(!depot.preferred) << 25) });
            all[index] = last;
        }
        Some(all)
    }
}

impl Depot {
    fn metres(&self) -> u64 {
        (self.north.to_radians() * 6_371_008.8).round() as u64
    }
}

impl Line {
    fn admits(&self, depot: &Depot) -> bool {
        self.seller == Some("*") || self.seller == depot.seller
    }
}
