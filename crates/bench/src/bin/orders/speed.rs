//! The rows about throughput and latency.

use stockroute_bench::{
    catalogue::Catalogue,
    load::{CONNECTIONS, Cart, Life, Pace, Work},
    median,
    report::{
        Target::{AtLeast, Under},
        Verdicts,
    },
    stand::{Layout, Ledger, Product, Stand},
};

use crate::{
    Flags,
    baseline::Kind,
    race::{LONE_SKU, Runner, Server, baseline, race},
    series::Series,
    trial::Trial,
};

const PRODUCT: &str = "Stockroute";
const THREE_LINES: &str = "Three-line holds";
const CONFIRMED: &str = "Hold, then confirm";
const HOLDS: Work = holds(Catalogue::USUAL);
const SALES: Work = Work { life: Life::ConfirmLater, ..HOLDS };
/// As many as a node lets in without shedding.
const CROWD: usize = 1_024;
const SPREAD_PRIMARIES: usize = 3;

pub(crate) struct Speed<'a>(pub(crate) &'a Flags);

impl Speed<'_> {
    pub(crate) async fn holds(&self, verdicts: &mut Verdicts) {
        let rivals = [(Kind::BareScript, Some(0.45)), (Kind::RowLock, Some(1.5)), (Kind::Floor, None)];
        self.compare(THREE_LINES, HOLDS, &rivals, verdicts).await;
    }

    pub(crate) async fn hot(&self, verdicts: &mut Verdicts) {
        let rivals = [(Kind::BareScript, Some(0.6)), (Kind::RowLock, None)];
        self.compare("One hot SKU", Work { cart: Cart::Only(0), life: Life::Hold }, &rivals, verdicts).await;
    }

    pub(crate) async fn confirm(&self, verdicts: &mut Verdicts) {
        self.compare(CONFIRMED, SALES, &[(Kind::RowLock, Some(1.5))], verdicts).await;
    }

    pub(crate) async fn nodes(&self, verdicts: &mut Verdicts) {
        for (title, work) in [(THREE_LINES, HOLDS), (CONFIRMED, SALES)] {
            let runners = [(PRODUCT, 1), ("Stockroute, two nodes", 2)].map(|(name, nodes)| {
                let server = Server::Product(Layout { nodes, ..self.0.ledger.into() }, Catalogue::USUAL);
                Runner { name: name.into(), server, work }
            });
            let figures = race(self.0, title, &runners).await;
            let ratio = figures[1].node_microseconds / figures[0].node_microseconds;
            verdicts.judge(&format!("{title}: an order's CPU in two nodes against one"), ratio, "×", Under(1.15));
        }
    }

    pub(crate) async fn spread(&self, verdicts: &mut Verdicts) {
        let layout = Layout { primaries: Some(SPREAD_PRIMARIES), ..self.0.ledger.into() };
        for (what, life) in [("holds", Life::Hold), ("hold, then confirm", Life::ConfirmLater)] {
            let (title, work) = (format!("One cell on a cluster: {what}"), Work { cart: Cart::Only(LONE_SKU), life });
            let runners = [(PRODUCT, false), ("Stockroute, spread", true)].map(|(name, is_spread)| Runner {
                name: name.into(),
                server: Server::OneCell { layout, is_spread },
                work,
            });
            let figures = race(self.0, &title, &runners).await;
            verdicts.note(&format!("{title}, spread against not"), figures[1].per_second / figures[0].per_second, "×");
        }
    }

    /// A sale is its hold and its confirm, so both are counted. An append has a fixed cost too, which the sales that wait
    /// together share, so the figure that bounds an installation is the one with the larger crowd.
    pub(crate) async fn append(&self, verdicts: &mut Verdicts) {
        for connections in [CONNECTIONS, CROWD] {
            let product = Product::stocked(Ledger::Postgres, Catalogue::USUAL).await;
            let (mut trial, mut rounds) = (Trial::warm_up(self.0, product, SALES).await, Vec::new());
            trial.reconnect(connections).await;
            for _ in 0..self.0.rounds {
                let before = trial.stand.appends();
                let sales = trial.round(Pace::Flat, self.0.seconds).await.tally.completed();
                let after = trial.stand.appends();
                rounds.push(((after.microseconds - before.microseconds) / sales, sales / (after.count - before.count)));
            }
            let (costs, shares): (Vec<_>, Vec<_>) = rounds.into_iter().unzip();
            let what =
                format!("Appends' CPU a sale, from {connections} connections, {:.0} sales an append", median(shares));
            verdicts.judge(&what, median(costs), " µs", Under(10.0));
        }
    }

    pub(crate) async fn latency(&self, verdicts: &mut Verdicts) {
        let p99 = self.p99_at_half_of_peak(PRODUCT, Product::stocked(self.0.ledger, Catalogue::USUAL).await).await;
        verdicts.judge("p99 of a hold at half of peak", p99, " ms", Under(10.0));
        for (name, kind, connections) in self.baselines([Kind::BareScript, Kind::RowLock, Kind::Floor]) {
            self.p99_at_half_of_peak(&name, baseline(kind, connections, HOLDS.cart).await).await;
        }
    }

    pub(crate) async fn skus(&self, verdicts: &mut Verdicts) {
        let catalogues = [1, 10].map(|times| Catalogue { skus: Catalogue::USUAL.skus * times, stores: 0 });
        verdicts.judge("Throughput with 10× the SKUs", self.second_against_first(catalogues).await, "×", AtLeast(0.8));
    }

    /// Both sides have few SKUs, as each SKU has 400 cells on one of them.
    pub(crate) async fn warehouses(&self, verdicts: &mut Verdicts) {
        let ratio = self.second_against_first([0, 1_988].map(|stores| Catalogue { skus: 500, stores })).await;
        verdicts.judge("Throughput with 2,000 warehouses against 12", ratio, "×", AtLeast(0.2));
    }

    /// Rounds add holds, so the second measurement begins at ten times what was open in the middle of the first.
    pub(crate) async fn open(&self, verdicts: &mut Verdicts) {
        let mut trial = Trial::warm_up(self.0, Product::stocked(self.0.ledger, Catalogue::USUAL).await, HOLDS).await;
        let measure = async |trial: &mut Trial<Product>| {
            let (title, mut series) = (format!("{THREE_LINES}, from {} open", trial.held), Series::default());
            series.add_round(trial, Pace::Flat, self.0.seconds).await;
            series.print(&title, PRODUCT)
        };
        let few = measure(&mut trial).await;
        while (trial.held as f64) < few.held * 10.0 {
            trial.round(Pace::Flat, self.0.seconds).await;
        }
        let many = measure(&mut trial).await;
        let what = format!("Throughput with {:.0} open reservations against {:.0}", many.held, few.held);
        verdicts.judge(&what, many.per_second / few.per_second, "×", AtLeast(0.8));
    }

    async fn second_against_first(&self, catalogues: [Catalogue; 2]) -> f64 {
        let runners = catalogues.map(|catalogue| Runner {
            name: format!("{PRODUCT}, {} SKUs, {} warehouses", catalogue.skus, catalogue.sites()),
            server: Server::Product(self.0.ledger.into(), catalogue),
            work: holds(catalogue),
        });
        let figures = race(self.0, THREE_LINES, &runners).await;
        figures[1].per_second / figures[0].per_second
    }

    /// Each rival comes with the multiple of its throughput that the product should reach.
    async fn compare(&self, title: &str, work: Work, rivals: &[(Kind, Option<f64>)], verdicts: &mut Verdicts) {
        let baselines = self.baselines(rivals.iter().map(|(kind, _)| *kind));
        let product = Server::Product(self.0.ledger.into(), Catalogue::USUAL);
        let mut runners = vec![Runner { name: PRODUCT.into(), server: product, work }];
        for (name, kind, connections) in &baselines {
            runners.push(Runner { name: name.clone(), server: Server::Baseline(*kind, *connections), work });
        }
        let figures = race(self.0, title, &runners).await;
        for &(kind, multiple) in rivals {
            let of_kind = baselines.iter().zip(&figures[1..]).filter(|((_, each, _), _)| *each == kind);
            let Some(best) = of_kind.map(|(_, figures)| figures.per_second).reduce(f64::max) else { continue };
            let (what, ratio) = (format!("{title}, against the {}", kind.name()), figures[0].per_second / best);
            match multiple {
                Some(multiple) => verdicts.judge(&what, ratio, "×", AtLeast(multiple)),
                None => verdicts.note(&what, ratio, "×"),
            }
        }
    }

    /// The name of each, and the numbers of connections to its store that it is tried with.
    fn baselines(&self, kinds: impl IntoIterator<Item = Kind>) -> Vec<(String, Kind, u16)> {
        let mut baselines = Vec::new();
        for kind in kinds.into_iter().filter(|_| !self.0.only_product) {
            match kind {
                Kind::RowLock => baselines.extend(
                    self.0.row_lock_connections.iter().map(|&pool| (format!("row lock, pool of {pool}"), kind, pool)),
                ),
                _ => baselines.push((kind.name().into(), kind, 1)),
            }
        }
        baselines
    }

    async fn p99_at_half_of_peak(&self, name: &str, stand: impl Stand) -> f64 {
        let mut trial = Trial::warm_up(self.0, stand, HOLDS).await;
        let peak = Series::of(self.0, &mut trial, Pace::Flat).await.print("Holds at peak", name).per_second;
        let half = Series::of(self.0, &mut trial, Pace::PerSecond(peak / 2.0)).await;
        half.print("Holds at half of that", name).p99_milliseconds
    }
}

const fn holds(catalogue: Catalogue) -> Work {
    Work { cart: Cart::ThreeOf(catalogue.skus), life: Life::Hold }
}
