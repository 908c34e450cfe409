//! The first admin key, for an operator who has not set one.

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use stockroute_terminal::admin_key::FILE;
use tempfile::NamedTempFile;

use crate::data_folder::DataFolder;

/// The key in the data folder, which is made and announced on the first start.
pub(crate) fn kept_in(folder: &Path) -> Result<String> {
    let folder = DataFolder::open(folder)?;
    let path = folder.join(FILE);
    if !path.exists() {
        let key = format!("sr_{}", hex::encode(rand::random::<[u8; 32]>()));
        // A temporary file has mode 0600, and appears under its name only when it is whole.
        let mut file = NamedTempFile::new_in(folder.join("."))?;
        writeln!(file, "{key}")?;
        file.as_file().sync_all()?;
        if file.persist_noclobber(&path).is_ok() {
            println!("Made an admin key: {key}");
        }
    }
    println!("The admin key is in {}", path.display());
    let key = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(!key.trim().is_empty(), "{} is empty; delete it to have a new key made", path.display());
    Ok(key.trim().into())
}
