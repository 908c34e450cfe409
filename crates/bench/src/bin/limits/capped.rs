//! A node with a cap on its memory, which is watched and revived.

use std::{
    fs,
    path::Path,
    time::{Duration, Instant},
};

use stockroute_testkit::{Api, Node, eventually};
use tempfile::TempDir;

use crate::{MIB, Trial};

pub(crate) struct Capped {
    pub(crate) node: Node,
    pub(crate) cap_mib: u64,
    folder: TempDir,
}

impl Capped {
    /// It is not running yet.
    pub(crate) fn new(program: &Path, cap_mib: u64) -> Self {
        let folder = TempDir::new().unwrap();
        let node = stockroute_bench::capped_node(program, cap_mib, folder.path());
        Self { node, cap_mib, folder }
    }

    pub(crate) fn api(&self) -> Api {
        self.node.api.clone()
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) async fn revive(&mut self) {
        self.node.restart().await;
    }

    /// Starts it, or gives its last words.
    pub(crate) async fn try_start(&mut self) -> Result<(), String> {
        self.node.launch();
        let is_ready = eventually("the node starts or gives up", async || match self.node.process().exit_status() {
            Some(_) => Some(false),
            None => self.api().get("/readyz").try_send().await.is_ok_and(|reply| reply.status == 200).then_some(true),
        });
        if is_ready.await { Ok(()) } else { Err(self.death().await) }
    }

    /// Waits for its end, and gives its last words.
    pub(crate) async fn death(&mut self) -> String {
        eventually("the node ends", async || self.node.process().exit_status()).await;
        self.node.log().lines().rfind(|line| !line.starts_with("note: ")).unwrap_or_default().into()
    }

    /// Times some work, and notes the node's peak memory. A node that dies of it is started again.
    pub(crate) async fn watch<T>(&mut self, trial: &mut Trial, work: impl Future<Output = T>) -> (T, Duration) {
        const RESET_PEAK: &str = "5";
        fs::write(format!("/proc/{}/clear_refs", self.node.process().id()), RESET_PEAK).unwrap();
        let began = Instant::now();
        let (outcome, time) = (work.await, began.elapsed());
        if self.api().get("/healthz").try_send().await.is_ok() {
            trial.peak_mib = trial.peak_mib.max(self.peak_mib());
        } else {
            trial.faults.push(format!("the node died: {}", self.death().await));
            self.revive().await;
        }
        (outcome, time)
    }

    pub(crate) fn peak_mib(&mut self) -> u64 {
        (stockroute_bench::usage::peak_megabytes(self.node.process().id()).unwrap() * 1e6) as u64 / MIB
    }
}
