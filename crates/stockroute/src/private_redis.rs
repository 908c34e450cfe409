//! A Redis of the service's own, for an operator who has not named one.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail};
use stockroute_reservation::{ConnectError, Redis};
use tempfile::TempDir;
use tokio::{
    io::AsyncWriteExt,
    process::{Child, ChildStdin, Command},
    sync::oneshot,
    task::JoinHandle,
    time::{Instant, sleep},
};

use crate::data_folder::DataFolder;

const SOCKET: &str = "redis.sock";
/// The most that `sockaddr_un` holds on every Unix.
const MAX_SOCKET_PATH: usize = 100;
const RESTART_AFTER: Duration = Duration::from_millis(200);
/// How long a Redis that a killed service left may take to stop.
const PREDECESSOR_TIMEOUT: Duration = Duration::from_secs(30);

/// Becomes the server, having started a watcher that stops it when the pipe on standard input closes without a word.
/// The kernel closes that pipe however the service ends, `kill -9` included.
const TETHER: &str = r#"exec 3<&0; { read -r _ <&3 || kill $$; } >/dev/null 2>&1 & exec "$@" </dev/null 3<&-"#;

pub(crate) struct PrivateRedis {
    stop: oneshot::Sender<()>,
    supervisor: JoinHandle<()>,
    _socket_folder: Option<TempDir>,
}

struct Launcher {
    program: PathBuf,
    folder: PathBuf,
    socket: PathBuf,
    log: PathBuf,
}

impl PrivateRedis {
    /// The caller holds the folder's lock.
    pub(crate) async fn start(data: &DataFolder) -> Result<(Self, Redis)> {
        let link = data.join(SOCKET);
        let socket_folder = (link.as_os_str().len() > MAX_SOCKET_PATH).then(TempDir::new).transpose()?;
        let socket = socket_folder.as_ref().map_or(link.clone(), |folder| folder.path().join(SOCKET));
        let launcher =
            Launcher { program: find_server()?, folder: data.join("redis"), socket, log: data.join("redis.log") };
        fs::create_dir_all(&launcher.folder)?;

        let log = launcher.take_log().await?;
        let _ = fs::remove_file(&link);
        if socket_folder.is_some() {
            std::os::unix::fs::symlink(&launcher.socket, &link)?;
        }
        let (mut server, tether) = launcher.launch(log)?;
        let redis = loop {
            match Redis::connect(&url(&launcher.socket)?).await {
                Err(ConnectError::Failed(_)) if server.try_wait()?.is_none() => sleep(Duration::from_millis(10)).await,
                Err(ConnectError::Failed(_)) => {
                    bail!("the private Redis did not start; see {}", launcher.log.display())
                }
                connected => break connected.with_context(|| launcher.program.display().to_string())?,
            }
        };
        let (stop, stopped) = oneshot::channel();
        let supervisor = tokio::spawn(launcher.supervise(server, tether, stopped));
        Ok((Self { stop, supervisor, _socket_folder: socket_folder }, redis))
    }

    /// Connects to the one that another process runs in this folder.
    pub(crate) async fn join(data: &DataFolder) -> Result<Redis> {
        let context = "the Stockroute that is using the data folder runs no private Redis; give its --redis-url";
        Redis::connect(&url(&data.join(SOCKET).canonicalize().context(context)?)?).await.context(context)
    }

    pub(crate) async fn stop(self) {
        drop(self.stop);
        let _ = self.supervisor.await;
    }
}

impl Launcher {
    /// The log, locked. The server inherits the lock with the file, so no two servers ever share the folder.
    async fn take_log(&self) -> Result<File> {
        let log = File::options().create(true).append(true).open(&self.log)?;
        let asked = Instant::now();
        while log.try_lock().is_err() {
            if asked.elapsed() > PREDECESSOR_TIMEOUT {
                bail!("an earlier Redis is still running in {}; stop it first", self.folder.display());
            }
            sleep(Duration::from_millis(20)).await;
        }
        Ok(log)
    }

    fn launch(&self, log: File) -> Result<(Child, Option<ChildStdin>)> {
        let mut server = Command::new("/bin/sh")
            .args(["-c", TETHER, "tether"])
            .arg(&self.program)
            .args(["--port", "0", "--unixsocketperm", "600", "--unixsocket"])
            .arg(&self.socket)
            .args(["--appendonly", "yes", "--appendfsync", "always", "--save", "", "--maxmemory-policy", "noeviction"])
            // At the default of 64 MB, a large import has the file rewritten every few seconds, which delays holds.
            .args(["--auto-aof-rewrite-min-size", "256mb"])
            .current_dir(&self.folder)
            .stdin(Stdio::piped())
            .stderr(log.try_clone()?)
            .stdout(log)
            // Ctrl-C must not reach it before the service has drained.
            .process_group(0)
            .spawn()
            .context("cannot start the private Redis")?;
        let tether = server.stdin.take();
        Ok((server, tether))
    }

    async fn supervise(self, mut server: Child, mut tether: Option<ChildStdin>, mut stopped: oneshot::Receiver<()>) {
        loop {
            tokio::select! {
                _ = &mut stopped => break,
                status = server.wait() => tracing::error!(?status, "the private Redis has died; starting it again"),
            }
            if let Some(mut watcher) = tether.take() {
                // The process id may be another's by now, so the watcher is told to leave it alone.
                let _ = watcher.write_all(b"\n").await;
            }
            sleep(RESTART_AFTER).await;
            match self.take_log().await.and_then(|log| self.launch(log)) {
                Ok(next) => (server, tether) = next,
                Err(error) => tracing::error!("{error:#}"),
            }
        }
        drop(tether);
        let _ = server.wait().await;
    }
}

fn find_server() -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let find = |name| env::split_paths(&path).map(|folder| folder.join(name)).find(|program| program.is_file());
    let found = find("redis-server").or_else(|| find("valkey-server"));
    let found = found.context("neither redis-server nor valkey-server is on PATH; install one, or give --redis-url")?;
    Ok(std::path::absolute(found)?)
}

fn url(socket: &Path) -> Result<String> {
    let url = url::Url::from_file_path(socket).map_err(|()| anyhow!("{} is not absolute", socket.display()))?;
    Ok(format!("unix://{}", url.path()))
}
