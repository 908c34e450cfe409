use std::{
    fs::{self, File},
    path::Path,
    time::Duration,
};

use redis::{FromRedisValue, RedisResult};
use tempfile::TempDir;

use crate::{Process, Signal, free_port, wait_until};

/// A `redis-server`. It persists nothing unless told to.
pub struct RedisServer {
    pub port: u16,
    process: Option<Process>,
    arguments: Vec<String>,
    folder: TempDir,
}

impl RedisServer {
    /// `settings` are lines of its configuration file.
    pub fn start(settings: &[&str]) -> Self {
        Self::launch(settings, &[])
    }

    /// A Sentinel that watches a primary under the name `shop`, and fails over by itself.
    pub fn sentinel(primary: &Self) -> Self {
        let monitor = format!("sentinel monitor shop 127.0.0.1 {} 1", primary.port);
        Self::launch(
            &[&monitor, "sentinel down-after-milliseconds shop 1000", "sentinel failover-timeout shop 3000"],
            &["--sentinel"],
        )
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn process(&mut self) -> &mut Process {
        self.process.as_mut().unwrap()
    }

    pub fn connection(&self) -> RedisResult<redis::Connection> {
        let connection = redis::Client::open(self.url())?.get_connection_with_timeout(Duration::from_secs(5))?;
        connection.set_read_timeout(Some(crate::PATIENCE)).map(|()| connection)
    }

    /// Runs a command whose words are separated by spaces.
    pub fn run<T: FromRedisValue>(&self, command: &str) -> T {
        self.try_run(command).unwrap_or_else(|error| panic!("{command}: {error}"))
    }

    pub fn try_run<T: FromRedisValue>(&self, command: &str) -> RedisResult<T> {
        let mut words = redis::Cmd::new();
        command.split(' ').fold(&mut words, |words, word| words.arg(word)).query(&mut self.connection()?)
    }

    /// The data as it is now, for [`Self::restore`].
    pub fn snapshot(&self) -> Vec<u8> {
        self.run::<()>("SAVE");
        fs::read(self.folder().join("dump.rdb")).unwrap()
    }

    /// Kills the server and starts it again from a snapshot.
    pub fn restore(&mut self, snapshot: &[u8]) {
        self.kill();
        fs::write(self.folder().join("dump.rdb"), snapshot).unwrap();
        self.restart();
    }

    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.stop(Signal::KILL);
        }
    }

    pub fn restart(&mut self) {
        self.kill();
        let log = self.folder().join("log");
        let mut command = Process::command("redis-server");
        command.args(&self.arguments).current_dir(self.folder()).env("TETHER_FOLDER", self.folder());
        let output = File::options().create(true).append(true).open(&log).unwrap();
        let mut process = Process::spawn(command.stderr(output.try_clone().unwrap()).stdout(output));
        wait_until("Redis answers", || {
            assert!(process.exit_status().is_none(), "Redis did not start: {}", fs::read_to_string(&log).unwrap());
            self.try_run::<()>("PING")
                .map_or_else(|error| matches!(error.code(), Some("NOAUTH" | "MASTERDOWN")), |()| true)
        });
        self.process = Some(process);
    }

    fn launch(settings: &[&str], flags: &[&str]) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let file = folder.path().join("redis.conf");
        let defaults = if flags.is_empty() { "save \"\"\nrepl-diskless-sync-delay 0\n" } else { "" };
        fs::write(&file, format!("bind 127.0.0.1\nport {port}\n{defaults}{}\n", settings.join("\n"))).unwrap();
        let arguments = [file.to_str().unwrap()].iter().chain(flags).map(ToString::to_string).collect();
        let mut server = Self { port, process: None, arguments, folder };
        server.restart();
        server
    }
}
