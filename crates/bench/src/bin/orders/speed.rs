//! The rows about throughput and latency.

use stockroute_bench::{
    catalogue::Catalogue,
    load::{Cart, Life, Pace, Work},
    report::{
        Target::{AtLeast, Under},
        Verdicts,
    },
    stand::{Product, Stand},
};

use crate::{
    Flags,
    baseline::{Baseline, Kind},
    trial::Trial,
};

const PRODUCT: &str = "Stockroute";
const THREE_LINES: &str = "Three-line holds";
const HOLDS: Work = holds(Catalogue::USUAL);

pub(crate) struct Speed<'a> {
    flags: &'a Flags,
    /// The product's three-line holds a second, once a row has measured them.
    usual: Option<f64>,
}

impl<'a> Speed<'a> {
    pub(crate) fn new(flags: &'a Flags) -> Self {
        Self { flags, usual: None }
    }

    pub(crate) async fn holds(&mut self, verdicts: &mut Verdicts) {
        let own = self.usual().await;
        let rivals = [(Kind::BareScript, Some(1.0)), (Kind::RowLock, Some(3.0)), (Kind::Floor, None)];
        self.compare(THREE_LINES, HOLDS, own, &rivals, verdicts).await;
    }

    pub(crate) async fn hot(&self, verdicts: &mut Verdicts) {
        let (title, work) = ("One hot SKU", Work { cart: Cart::Only(0), life: Life::Hold });
        let own = self.peak(title, Catalogue::USUAL, work).await;
        self.compare(title, work, own, &[(Kind::RowLock, Some(10.0))], verdicts).await;
    }

    pub(crate) async fn confirm(&self, verdicts: &mut Verdicts) {
        let (title, work) = ("Hold, then confirm", Work { life: Life::HoldThenConfirm, ..HOLDS });
        let own = self.peak(title, Catalogue::USUAL, work).await;
        self.compare(title, work, own, &[(Kind::RowLock, Some(1.5))], verdicts).await;
    }

    pub(crate) async fn latency(&self, verdicts: &mut Verdicts) {
        let p99 = p99_at_half_of_peak(self.product(Catalogue::USUAL, HOLDS).await).await;
        verdicts.judge("p99 of a hold at half of peak", p99, " ms", Under(10.0));
        for kind in [Kind::BareScript, Kind::RowLock, Kind::Floor].into_iter().filter(|_| !self.flags.only_product) {
            for &connections in self.pools(kind) {
                p99_at_half_of_peak(self.baseline(kind, connections, HOLDS).await).await;
            }
        }
    }

    pub(crate) async fn skus(&mut self, verdicts: &mut Verdicts) {
        let (few, large) = (self.usual().await, Catalogue { skus: Catalogue::USUAL.skus * 10, stores: 0 });
        let many = self.peak(&format!("{THREE_LINES}, {} SKUs", large.skus), large, holds(large)).await;
        verdicts.judge("Throughput with 10× the SKUs", many / few, "×", AtLeast(0.8));
    }

    /// Rounds add holds, so the second measurement begins at ten times what was open in the middle of the first.
    pub(crate) async fn open(&self, verdicts: &mut Verdicts) {
        let mut trial = self.product(Catalogue::USUAL, HOLDS).await;
        let few = trial.measure(&format!("{THREE_LINES}, from {} open", trial.held), Pace::Flat).await;
        while (trial.held as f64) < few.held * 10.0 {
            trial.round(Pace::Flat, self.flags.seconds).await;
        }
        let many = trial.measure(&format!("{THREE_LINES}, from {} open", trial.held), Pace::Flat).await;
        let what = format!("Throughput with {:.0} open reservations against {:.0}", many.held, few.held);
        verdicts.judge(&what, many.per_second / few.per_second, "×", AtLeast(0.8));
    }

    /// Both sides have few SKUs, as each SKU has 400 cells on one of them.
    pub(crate) async fn warehouses(&self, verdicts: &mut Verdicts) {
        let mut rates = Vec::new();
        for catalogue in [0, 1_988].map(|stores| Catalogue { skus: 500, stores }) {
            let title = format!("{THREE_LINES}, {} SKUs, {} warehouses", catalogue.skus, catalogue.sites());
            rates.push(self.peak(&title, catalogue, holds(catalogue)).await);
        }
        verdicts.judge("Throughput with 2,000 warehouses against 12", rates[1] / rates[0], "×", AtLeast(0.2));
    }

    async fn usual(&mut self) -> f64 {
        match self.usual {
            Some(rate) => rate,
            None => *self.usual.insert(self.peak(THREE_LINES, Catalogue::USUAL, HOLDS).await),
        }
    }

    async fn peak(&self, title: &str, catalogue: Catalogue, work: Work) -> f64 {
        self.product(catalogue, work).await.measure(title, Pace::Flat).await.per_second
    }

    /// Each rival comes with the multiple of its throughput that the product should reach.
    async fn compare(&self, title: &str, work: Work, own: f64, rivals: &[(Kind, Option<f64>)], out: &mut Verdicts) {
        for &(kind, multiple) in rivals.iter().filter(|_| !self.flags.only_product) {
            let mut best = 0.0_f64;
            for &connections in self.pools(kind) {
                best =
                    best.max(self.baseline(kind, connections, work).await.measure(title, Pace::Flat).await.per_second);
            }
            let what = format!("{title}, against the {}", kind.name());
            match multiple {
                Some(multiple) => out.judge(&what, own / best, "×", AtLeast(multiple)),
                None => out.note(&what, own / best, "×"),
            }
        }
    }

    async fn product(&self, catalogue: Catalogue, work: Work) -> Trial<'a, Product> {
        Trial::warm_up(self.flags, PRODUCT.into(), Product::stocked(self.flags.ledger, catalogue).await, work).await
    }

    async fn baseline(&self, kind: Kind, connections: u16, work: Work) -> Trial<'a, Baseline> {
        let name =
            if kind == Kind::RowLock { format!("{}, pool of {connections}", kind.name()) } else { kind.name().into() };
        Trial::warm_up(self.flags, name, Baseline::start(kind, Catalogue::USUAL.skus, connections).await, work).await
    }

    /// The numbers of connections to its store that a baseline is tried with.
    fn pools(&self, kind: Kind) -> &[u16] {
        if kind == Kind::RowLock { &self.flags.row_lock_connections } else { &[1] }
    }
}

const fn holds(catalogue: Catalogue) -> Work {
    Work { cart: Cart::ThreeOf(catalogue.skus), life: Life::Hold }
}

async fn p99_at_half_of_peak(mut trial: Trial<'_, impl Stand>) -> f64 {
    let peak = trial.measure("Holds at peak", Pace::Flat).await.per_second;
    trial.measure("Holds at half of that", Pace::PerSecond(peak / 2.0)).await.p99_milliseconds
}
