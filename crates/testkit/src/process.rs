//! Child processes that end with the test.

use std::{
    ffi::OsStr,
    io::Write,
    net::TcpListener,
    os::unix::process::CommandExt,
    process::{Child, ChildStdin, Command, ExitStatus, Stdio},
    sync::atomic::{AtomicU32, Ordering},
};

pub use rustix::process::Signal;
use rustix::process::{Pid, kill_process};

/// Becomes the program, having started a watcher for the pipe on standard input. If that closes without a word, the
/// test process has gone: the watcher ends the program, and removes the folder in `TETHER_FOLDER`.
const TETHER: &str = r#"exec 3<&0
( { read -r _ <&3 || { kill -"${TETHER_SIGNAL:-KILL}" $$; kill -CONT $$; sleep 1; rm -rf "${TETHER_FOLDER:-}"; }; } >/dev/null 2>&1 & )
exec "$@" </dev/null 3<&-"#;

pub struct Process {
    child: Child,
    tether: ChildStdin,
}

impl Process {
    /// A command to pass to [`Self::spawn`].
    pub fn command(program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", TETHER, "tether"]).arg(program).stdin(Stdio::piped()).process_group(0);
        command
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        Self { tether: child.stdin.take().unwrap(), child }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&mut self, signal: Signal) {
        if self.exit_status().is_none() {
            let _ = kill_process(Pid::from_child(&self.child), signal);
        }
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().unwrap()
    }

    /// Sends a signal, and waits for the end.
    pub fn stop(&mut self, signal: Signal) -> ExitStatus {
        self.signal(signal);
        self.child.wait().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop(Signal::KILL);
        let _ = self.tether.write_all(b"\n");
    }
}

/// A port below the range that the kernel hands out, so that no outgoing connection takes it while its server is down.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 10_000 + ((std::process::id() * 997 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 22_000) as u16;
    std::iter::repeat_with(next).find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}
