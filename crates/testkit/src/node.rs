use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Command, ExitStatus},
};

use tempfile::TempDir;

use crate::{Api, Process, Signal, eventually, free_port};

pub const ADMIN_KEY: &str = "test-admin-key";

/// One `stockroute serve`, with a data folder and a port that it keeps across restarts.
pub struct Node {
    pub api: Api,
    pub port: u16,
    /// Environment variables, from which the next start takes its settings.
    pub settings: Vec<(String, String)>,
    /// What the next start runs.
    pub program: PathBuf,
    process: Option<Process>,
    folder: TempDir,
}

impl Node {
    /// A node that is not running yet. `settings` are named as flags are: `("redis-url", url)`.
    pub fn new(program: impl Into<PathBuf>, settings: &[(&str, &str)]) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let api = Api::new(&format!("http://127.0.0.1:{port}"), ADMIN_KEY);
        let mut node = Self { api, port, settings: Vec::new(), program: program.into(), process: None, folder };
        node.set("listen", &format!("127.0.0.1:{port}"));
        node.set("data-dir", node.data_dir().to_str().unwrap());
        node.set("admin-key", ADMIN_KEY);
        settings.iter().for_each(|(flag, value)| node.set(flag, value));
        node
    }

    pub async fn start(program: impl Into<PathBuf>, settings: &[(&str, &str)]) -> Self {
        let mut node = Self::new(program, settings);
        node.restart().await;
        node
    }

    pub fn set(&mut self, flag: &str, value: &str) {
        self.unset(flag);
        self.settings.push((variable(flag), value.into()));
    }

    pub fn unset(&mut self, flag: &str) {
        self.settings.retain(|(name, _)| *name != variable(flag));
    }

    pub fn data_dir(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// The program with this node's settings, to run another of its commands.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments).envs(self.settings.clone()).current_dir(&self.folder);
        command
    }

    /// Starts the process, after killing any that runs, and does not wait for it.
    pub fn launch(&mut self) {
        self.process = None;
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let mut command = Process::command(&self.program);
        command.arg("serve").envs(self.settings.clone()).current_dir(&self.folder);
        self.process = Some(Process::spawn(command.stderr(log.try_clone().unwrap()).stdout(log)));
    }

    /// Starts the process and waits until it takes orders.
    pub async fn restart(&mut self) {
        self.launch();
        self.ready().await;
    }

    pub async fn ready(&mut self) {
        eventually("the node is ready", async || {
            assert!(self.process().exit_status().is_none(), "the node has stopped");
            self.api.get("/readyz").try_send().await.ok().filter(|reply| reply.body["status"] == "ok")
        })
        .await;
    }

    /// Starts a process that must fail, and gives what it said.
    pub async fn refusal(&mut self) -> String {
        let earlier = self.log().len();
        self.launch();
        let status = eventually("the node gives up", async || self.process().exit_status()).await;
        assert!(!status.success());
        self.log().split_off(earlier)
    }

    pub fn process(&mut self) -> &mut Process {
        self.process.as_mut().unwrap()
    }

    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.process().stop(signal)
    }

    /// All that its processes have printed.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The log of the node on port {}:\n{}", self.port, self.log());
        }
    }
}

fn variable(flag: &str) -> String {
    format!("STOCKROUTE_{}", flag.to_uppercase().replace('-', "_"))
}
