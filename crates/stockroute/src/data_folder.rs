//! The folder that holds whatever the operator has not put elsewhere.

use std::{
    fs::{DirBuilder, File, TryLockError},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

pub(crate) struct DataFolder(PathBuf);

impl DataFolder {
    /// Creates it if need be, for its owner alone.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let open = DirBuilder::new().recursive(true).mode(0o700).create(path).and_then(|()| path.canonicalize());
        open.map(Self).with_context(|| format!("--data-dir: cannot use {}", path.display()))
    }

    pub(crate) fn join(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Takes the folder for as long as the file is open, which ends however the process does. None if it is taken.
    pub(crate) fn lock(&self) -> Result<Option<File>> {
        let context = || format!("--data-dir: cannot lock {}", self.0.display());
        let file = File::create(self.join("lock")).with_context(context)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(file)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error).with_context(context),
        }
    }
}

/// A name beside this file or folder under which to keep it, such as `redis.damaged-20270104T093000.123Z`.
pub(crate) fn aside(path: &Path, why: &str) -> PathBuf {
    path.with_added_extension(format!("{why}-{}", jiff::Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ")))
}
