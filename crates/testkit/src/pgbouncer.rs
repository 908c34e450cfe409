use std::{
    fs::{self, File},
    net::TcpStream,
    path::Path,
};

use tempfile::TempDir;

use crate::{Postgres, Process, free_port, postgres::unprivileged, wait_until};

/// Debian keeps it outside an ordinary user's `PATH`.
const DEBIAN_PROGRAM: &str = "/usr/sbin/pgbouncer";

/// A PgBouncer in front of every database of a server.
pub struct PgBouncer {
    pub port: u16,
    _process: Process,
    _folder: TempDir,
}

impl PgBouncer {
    /// `mode` is `session`, `transaction` or `statement`.
    pub fn start(server: &Postgres, mode: &str) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        Postgres::give(folder.path());
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n",
            server.port
        );
        fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
        let log = folder.path().join("log");
        let mut command =
            Process::command(if Path::new(DEBIAN_PROGRAM).exists() { DEBIAN_PROGRAM } else { "pgbouncer" });
        command.arg("pgbouncer.ini").current_dir(&folder).env("TETHER_FOLDER", folder.path());
        let mut process = Process::spawn(unprivileged(&mut command).stderr(File::create(&log).unwrap()));
        wait_until("PgBouncer listens", || {
            assert!(process.exit_status().is_none(), "PgBouncer did not start: {}", fs::read_to_string(&log).unwrap());
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        });
        Self { port, _process: process, _folder: folder }
    }
}
