use std::{
    fs::{self, File},
    os::unix::{fs::chown, process::CommandExt},
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;
use uuid::Uuid;

use crate::{Lock, Process, Signal, free_port, wait_until};

/// PostgreSQL will not run as root, so root runs it as this user.
const NOBODY: u32 = 65_534;

pub struct Postgres {
    pub port: u16,
    process: Option<Process>,
    settings: Vec<String>,
    folder: TempDir,
}

impl Postgres {
    /// `settings` are `name=value`. Tests kill processes and not the machine, so `fsync` is off unless they say so.
    pub fn start(settings: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        Self::give(folder.path());
        let mut initdb = Command::new(Self::program("initdb"));
        initdb.args(["--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C", "data"]);
        output(unprivileged(&mut initdb).current_dir(&folder));
        let defaults = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off", "max_connections=300"];
        let settings = defaults.iter().chain(settings).map(|setting| format!("--{setting}")).collect();
        let mut server = Self { port: free_port(), process: None, settings, folder };
        server.restart();
        server
    }

    /// A server that follows this one and takes only reads. From now on, each commit here waits for it.
    pub fn synchronous_standby(&self) -> Self {
        let folder = TempDir::new().unwrap();
        Self::give(folder.path());
        let mut copy = Command::new(Self::program("pg_basebackup"));
        copy.args(["--no-sync", "--checkpoint=fast", "--write-recovery-conf", "--create-slot", "--slot=standby"]);
        output(unprivileged(copy.args(["--pgdata=data", "--dbname", &self.url("postgres")])).current_dir(&folder));
        let mut standby = Self { port: free_port(), process: None, settings: self.settings.clone(), folder };
        standby.restart();

        self.sql("postgres", "ALTER SYSTEM SET synchronous_standby_names = '*'");
        self.sql("postgres", "SELECT pg_reload_conf()");
        let is_synchronous = "SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync'";
        wait_until("the standby is synchronous", || self.sql("postgres", is_synchronous) == "1");
        // Once it has this commit, it has all that came before.
        self.sql("postgres", "SELECT pg_logical_emit_message(true, 'test', '')");
        standby
    }

    /// Makes a standby a primary.
    pub fn promote(&self) {
        assert_eq!(self.sql("postgres", "SELECT pg_promote()"), "t");
    }

    /// Ends the database's sessions, and makes new ones read-only for life, as a managed failover does.
    pub fn make_read_only(&self, database: &str) {
        self.sql("postgres", &format!("ALTER DATABASE {database} SET default_transaction_read_only = on"));
        let sessions = format!("pg_stat_activity WHERE datname = '{database}' AND application_name <> 'psql'");
        self.sql("postgres", &format!("SELECT pg_terminate_backend(pid) FROM {sessions}"));
    }

    /// Lets new sessions write again.
    pub fn make_writable(&self, database: &str) {
        let reset = format!("BEGIN READ WRITE; ALTER DATABASE {database} RESET default_transaction_read_only; COMMIT");
        self.sql("postgres", &reset);
    }

    /// One of PostgreSQL's programs, from Debian's folder or else from `PATH`.
    pub fn program(name: &str) -> PathBuf {
        let versions = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
        let servers = versions.map(|version| version.path().join("bin")).filter(|bin| bin.join("initdb").exists());
        servers.max().unwrap_or_default().join(name)
    }

    /// Lets the server read a file or folder.
    pub fn give(path: &Path) {
        if rustix::process::geteuid().is_root() {
            chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
        }
    }

    /// The name of a new, empty database.
    pub fn create_database(&self) -> String {
        let name = format!("shop_{}", Uuid::new_v4().simple());
        self.sql("postgres", &format!("CREATE DATABASE {name}"));
        name
    }

    pub fn url(&self, database: &str) -> String {
        format!("postgres://postgres@127.0.0.1:{}/{database}", self.port)
    }

    /// Runs SQL, and gives its rows as lines with `|` between the columns.
    pub fn sql(&self, database: &str, sql: &str) -> String {
        let mut psql = Command::new(Self::program("psql"));
        output(psql.args(["-X", "-A", "-t", "-v", "ON_ERROR_STOP=1", "-c", sql, &self.url(database)])).trim().into()
    }

    /// Lets a table be read and not written.
    pub fn lock(&self, database: &str, table: &str) -> Lock {
        let mut psql = Command::new(Self::program("psql"));
        Lock::take(psql.args(["-XAtq", &self.url(database)]), &format!("BEGIN; LOCK {table} IN EXCLUSIVE MODE"))
    }

    pub fn process(&mut self) -> &mut Process {
        self.process.as_mut().unwrap()
    }

    /// Ends the server and all its sessions at once, with no checkpoint, as a crash does.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.stop(Signal::QUIT);
        }
    }

    pub fn restart(&mut self) {
        self.kill();
        let log = self.folder.path().join("log");
        let launch = || {
            let mut command = Process::command(Self::program("postgres"));
            command.args(["-D", "data", "-p", &self.port.to_string()]).args(&self.settings).current_dir(&self.folder);
            command.env("TETHER_SIGNAL", "QUIT").env("TETHER_FOLDER", self.folder.path());
            Process::spawn(unprivileged(&mut command).stderr(File::create(&log).unwrap()))
        };
        let mut process = launch();
        wait_until("PostgreSQL answers", || {
            if process.exit_status().is_some() {
                // The sessions of a server that was killed take a moment to notice.
                let said = fs::read_to_string(&log).unwrap();
                assert!(said.contains("pre-existing shared memory"), "PostgreSQL did not start: {said}");
                process = launch();
            }
            let mut probe = Command::new(Self::program("pg_isready"));
            probe
                .args(["-q", "-h", "127.0.0.1", "-U", "postgres", "-p", &self.port.to_string()])
                .status()
                .unwrap()
                .success()
        });
        self.process = Some(process);
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.kill();
    }
}

pub(crate) fn unprivileged(command: &mut Command) -> &mut Command {
    if rustix::process::geteuid().is_root() { command.uid(NOBODY).gid(NOBODY) } else { command }
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}; is PostgreSQL installed?"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
