//! A node under `prlimit --data`, which caps all the writable memory that it maps, resident or not.

use std::{
    fs::{self, Permissions},
    os::unix::fs::PermissionsExt,
    path::Path,
};

use stockroute_testkit::Node;

/// It is not running yet. Its launcher is written in `folder`.
pub fn capped_node(program: &Path, cap_mib: u64, folder: &Path) -> Node {
    let launcher = folder.join("capped");
    let script = format!("#!/bin/sh\nexec prlimit --core=0 --data={} \"$PROGRAM\" \"$@\"\n", cap_mib << 20);
    fs::write(&launcher, script).unwrap();
    fs::set_permissions(&launcher, Permissions::from_mode(0o755)).unwrap();
    let mut node = Node::new(launcher, &[]);
    // Each thread's stack counts against the cap, so their number must not depend on the machine.
    let variables = [("PROGRAM", program.to_str().unwrap()), ("TOKIO_WORKER_THREADS", "2"), ("RUST_BACKTRACE", "0")];
    node.settings.extend(variables.map(|(name, value)| (name.into(), value.into())));
    node
}
