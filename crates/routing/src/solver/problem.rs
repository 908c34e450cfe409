//! Facility location with limited stock: the form in which the solver sees an order.

use std::ops::Index;

/// Choose at most `max_shipments` sites, and fill each need from the cheapest of them first.
#[derive(Debug)]
pub(crate) struct Problem {
    pub sites: Vec<Site>,
    pub needs: Vec<Need>,
    pub max_shipments: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Site {
    pub fixed: u64,
    pub metres: u64,
    /// It ships already, so using it adds no cost, shipment or distance.
    pub paid: bool,
}

/// Units of one SKU that may come from any of the offers.
#[derive(Debug)]
pub(crate) struct Need {
    pub quantity: u32,
    /// By cost, then by site.
    pub offers: Vec<Offer>,
    pub sharing: Sharing,
    /// Each site gives a multiple of this, which the quantity is too. Filling from the cheapest first does so unasked.
    pub lot: u32,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Offer {
    pub cost: u64,
    pub site: u32,
    pub units: u32,
}

/// Needs that draw on the same cells stand together, narrowest first.
///
/// Any two of them have nested or disjoint sites, which makes filling them in turn optimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sharing {
    Alone,
    First,
    Next,
}

/// Something that a plan should have little of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Unfilled,
    Cost,
    Shipments,
    Distance,
}

/// A plan's value under each measure.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Score([u128; 4]);

/// Units that one site gives to one need.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pick {
    pub need: usize,
    pub site: u32,
    pub units: u32,
}

/// Fills needs in turn, remembering what the earlier ones took from shared cells.
#[derive(Debug, Default)]
pub(super) struct Picker {
    taken: Vec<u32>,
    touched: Vec<usize>,
    /// Offers looked at since this was last reset.
    pub looks: usize,
}

impl Site {
    pub(super) fn weight(&self, measure: Measure) -> u64 {
        match measure {
            _ if self.paid => 0,
            Measure::Unfilled => 0,
            Measure::Cost => self.fixed,
            Measure::Shipments => 1,
            Measure::Distance => self.metres,
        }
    }
}

impl Offer {
    /// The key by which offers are sorted.
    pub(crate) fn rank(&self) -> u128 {
        u128::from(self.cost) << 32 | u128::from(self.site)
    }

    pub(super) fn weight(&self, measure: Measure) -> u64 {
        if measure == Measure::Cost { self.cost } else { 0 }
    }
}

impl Score {
    pub(crate) fn beats(&self, other: &Self, goals: &[Measure]) -> bool {
        goals.iter().map(|&goal| self[goal]).lt(goals.iter().map(|&goal| other[goal]))
    }

    pub(super) fn add(&mut self, measure: Measure, amount: u128) {
        self.0[measure as usize] += amount;
    }

    pub(super) fn raise(&mut self, measure: Measure, at_least: u128) {
        self.0[measure as usize] = self[measure].max(at_least);
    }
}

impl Index<Measure> for Score {
    type Output = u128;

    fn index(&self, measure: Measure) -> &u128 {
        &self.0[measure as usize]
    }
}

impl Picker {
    /// Fills `need` from the usable ones among its first `reach` offers, and answers how many units it still lacks.
    pub(super) fn fill(
        &mut self,
        need: &Need,
        reach: usize,
        usable: impl Fn(usize) -> bool,
        mut take: impl FnMut(&Offer, u32),
    ) -> u32 {
        if need.sharing == Sharing::First {
            self.touched.drain(..).for_each(|site| self.taken[site] = 0);
        }
        let mut short = need.quantity;
        for offer in &need.offers[..reach] {
            if short == 0 {
                break;
            }
            self.looks += 1;
            if usable(offer.site as usize) {
                let units =
                    if need.sharing == Sharing::Alone { offer.units.min(short) } else { self.share(offer, short) };
                if units > 0 {
                    short -= units;
                    take(offer, units);
                }
            }
        }
        short
    }

    fn share(&mut self, offer: &Offer, wanted: u32) -> u32 {
        let site = offer.site as usize;
        if self.taken.len() <= site {
            self.taken.resize(site + 1, 0);
        }
        let units = (offer.units - self.taken[site]).min(wanted);
        self.taken[site] += units;
        self.touched.push(site);
        units
    }
}

impl Problem {
    /// The best use of these sites.
    pub(crate) fn picks(&self, usable: impl Fn(usize) -> bool) -> Vec<Pick> {
        let (mut picker, mut picks) = (Picker::default(), Vec::with_capacity(self.needs.len() + 4));
        for (index, need) in self.needs.iter().enumerate() {
            picker.fill(need, need.offers.len(), &usable, |offer, units| {
                picks.push(Pick { need: index, site: offer.site, units });
            });
        }
        picks
    }

    /// Whether all sites together can fill every need.
    pub(crate) fn has_the_stock(&self) -> bool {
        let mut picker = Picker::default();
        self.needs.iter().all(|need| picker.fill(need, need.offers.len(), |_| true, |_, _| ()) == 0)
    }

    /// Lowers each quantity to what all sites together can give, and answers the units given up.
    pub(super) fn trim_to_supply(&mut self) -> u128 {
        let (mut picker, mut given_up) = (Picker::default(), 0);
        for need in &mut self.needs {
            let short = picker.fill(need, need.offers.len(), |_| true, |_, _| ());
            need.quantity -= short;
            given_up += u128::from(short);
        }
        given_up
    }

    /// Scores the best use of the `chosen` sites, and marks in `used` those that ship something.
    pub(super) fn score(&self, chosen: &[bool], used: &mut [bool], picker: &mut Picker) -> Score {
        let mut score = Score::default();
        used.fill(false);
        for need in &self.needs {
            let take = |offer: &Offer, units: u32| {
                score.add(Measure::Cost, u128::from(offer.cost) * u128::from(units));
                if !std::mem::replace(&mut used[offer.site as usize], true) {
                    for measure in [Measure::Cost, Measure::Shipments, Measure::Distance] {
                        score.add(measure, self.sites[offer.site as usize].weight(measure).into());
                    }
                }
            };
            let short = picker.fill(need, need.offers.len(), |site| chosen[site], take);
            score.add(Measure::Unfilled, short.into());
        }
        score
    }

    /// The costs of any two plans differ by a multiple of this. Under a flat tariff it is a whole shipment's cost.
    pub(super) fn cost_step(&self, may_fall_short: bool) -> u64 {
        let fixed = self.sites.iter().map(|site| site.weight(Measure::Cost));
        let per_unit = self.needs.iter().flat_map(|need| {
            let always_paid = need.offers.first().filter(|_| !may_fall_short).map_or(0, |offer| offer.cost);
            need.offers.iter().map(move |offer| offer.cost - always_paid)
        });
        let mut step = 0;
        for mut amount in fixed.chain(per_unit) {
            while amount != 0 {
                (step, amount) = (amount, step % amount);
            }
            if step == 1 {
                break;
            }
        }
        step.max(1)
    }

    /// A price for an unfilled unit that outweighs any saving under `measure`.
    pub(super) fn penalty(&self, measure: Measure) -> f64 {
        let dearest_site = self.sites.iter().map(|site| site.weight(measure)).max().unwrap_or(0);
        let dearest_unit = |need: &Need| need.offers.last().map_or(0, |offer| offer.weight(measure));
        let units: f64 = self.needs.iter().map(|need| dearest_unit(need) as f64 * f64::from(need.quantity)).sum();
        1.0 + units + dearest_site as f64 * f64::from(self.max_shipments).min(self.sites.len() as f64)
    }
}
