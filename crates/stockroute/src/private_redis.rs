//! A Redis of the service's own, for an operator who has not named one.

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use stockroute_fulfillment::maintenance::Keep;
use stockroute_reservation::{ConnectError, Redis};
use tempfile::TempDir;
use tokio::{
    io::AsyncWriteExt,
    process::{Child, ChildStdin, Command},
    sync::oneshot,
    task::JoinHandle,
    time::{Instant, sleep},
};

use crate::data_folder::{self, DataFolder};

const SOCKET: &str = "redis.sock";
/// In Redis's folder, from a restore of the ledger until Redis has next loaded its files.
const RESTORE_NOTE: &str = "ledger-restored";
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
    /// The side that the operator has chosen to believe.
    keep: Option<Keep>,
}

struct Server {
    process: Child,
    /// The pipe to its watcher.
    tether: Option<ChildStdin>,
}

impl Server {
    /// Once it has ended, its process id may be another's, so the watcher is told to leave that alone.
    async fn dismiss_watcher(&mut self) {
        if let Some(mut watcher) = self.tether.take() {
            let _ = watcher.write_all(b"\n").await;
        }
    }
}

impl PrivateRedis {
    /// The caller holds the folder's lock.
    pub(crate) async fn start(data: &DataFolder, keep: Option<Keep>) -> Result<(Self, Redis)> {
        let link = data.join(SOCKET);
        let socket_folder = (link.as_os_str().len() > MAX_SOCKET_PATH).then(TempDir::new).transpose()?;
        let socket = socket_folder.as_ref().map_or(link.clone(), |folder| folder.path().join(SOCKET));
        let launcher =
            Launcher { program: find_server()?, folder: data.join("redis"), socket, log: data.join("redis.log"), keep };
        fs::create_dir_all(&launcher.folder)?;

        // An earlier server removes its socket as it stops.
        drop(launcher.take_log().await?);
        let _ = fs::remove_file(&link);
        if socket_folder.is_some() {
            std::os::unix::fs::symlink(&launcher.socket, &link)?;
        }
        let (server, redis) = launcher.start().await?;
        let (stop, stopped) = oneshot::channel();
        let supervisor = tokio::spawn(launcher.supervise(server, stopped));
        Ok((Self { stop, supervisor, _socket_folder: socket_folder }, redis))
    }

    /// Connects to the one that another process runs in this folder.
    pub(crate) async fn join(data: &DataFolder) -> Result<Redis> {
        let context = "the Stockroute that is using the data folder runs no private Redis; give its --redis-url";
        connect_when_loaded(&url(&data.join(SOCKET).canonicalize().context(context)?)?).await.context(context)
    }

    pub(crate) async fn stop(self) {
        drop(self.stop);
        let _ = self.supervisor.await;
    }
}

impl Launcher {
    /// If Redis will not load its files, they are set aside and it starts empty. The node then fills it from the ledger.
    async fn start(&self) -> Result<(Server, Redis)> {
        let note = self.folder.join(RESTORE_NOTE);
        if let Some(started) = self.try_start().await? {
            let _ = fs::remove_file(note);
            return Ok(started);
        }
        ensure!(
            self.keep.map_or_else(|| !note.exists(), |side| side == Keep::Ledger),
            "the private Redis cannot load its files, which may have sales that the restored ledger lacks; see {}. Mend \
             them with `redis-check-aof --fix {}`, or discard them with `stockroute rebuild --keep ledger`",
            self.log.display(),
            self.folder.join("appendonlydir/appendonly.aof.manifest").display(),
        );
        let aside = data_folder::aside(&self.folder, "damaged");
        fs::rename(&self.folder, &aside)?;
        fs::create_dir(&self.folder)?;
        let started = self.try_start().await;
        if let Ok(Some(started)) = started {
            let (aside, log) = (aside.display(), self.log.display());
            tracing::error!(
                "the private Redis could not load its files and starts empty. They are now in {aside}; see {log}"
            );
            return Ok(started);
        }
        // So the files were not the cause.
        fs::remove_dir_all(&self.folder)?;
        fs::rename(&aside, &self.folder)?;
        started?;
        bail!("the private Redis did not start; see {}", self.log.display())
    }

    /// None if the server ends before it has loaded its files.
    async fn try_start(&self) -> Result<Option<(Server, Redis)>> {
        let (mut server, url) = (self.launch(self.take_log().await?)?, url(&self.socket)?);
        loop {
            match connect_when_loaded(&url).await {
                Err(ConnectError::Failed(_)) => {}
                redis => return Ok(Some((server, redis.with_context(|| self.program.display().to_string())?))),
            }
            if let Some(status) = server.process.try_wait()? {
                server.dismiss_watcher().await;
                // One that was killed, as for lack of memory, has found nothing wrong with its files.
                ensure!(
                    status.code().is_some(),
                    "the private Redis did not start ({status}); see {}",
                    self.log.display()
                );
                return Ok(None);
            }
            sleep(Duration::from_millis(10)).await;
        }
    }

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

    fn launch(&self, log: File) -> Result<Server> {
        let mut process = Command::new("/bin/sh")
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
        Ok(Server { tether: process.stdin.take(), process })
    }

    async fn supervise(self, mut server: Server, mut stopped: oneshot::Receiver<()>) {
        loop {
            tokio::select! {
                _ = &mut stopped => break,
                status = server.process.wait() => tracing::error!(?status, "the private Redis has died; starting it again"),
            }
            server.dismiss_watcher().await;
            sleep(RESTART_AFTER).await;
            match self.start().await {
                Ok((next, _)) => server = next,
                Err(error) => tracing::error!("{error:#}"),
            }
        }
        drop(server.tether);
        let _ = server.process.wait().await;
    }
}

/// Keeps the private Redis's files from being set aside, as the ledger no longer has all that they have.
pub(crate) fn note_restore(data: &DataFolder) -> Result<()> {
    let folder = data.join("redis");
    if folder.exists() {
        File::create(folder.join(RESTORE_NOTE)).with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    Ok(())
}

pub(crate) async fn connect_when_loaded(url: &str) -> Result<Redis, ConnectError> {
    let redis = Redis::connect(url).await?;
    redis.until_loaded().await?;
    Ok(redis)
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
