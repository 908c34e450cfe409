//! `stockroute backup` and `stockroute restore`, for a ledger in SQLite.

use std::{
    fs::{self, File},
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use stockroute_ledger::SqliteFile;
use tempfile::NamedTempFile;

use crate::{
    data_folder::{self, DataFolder},
    private_redis,
    stores::LEDGER,
};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Flags {
    /// The backup
    file: PathBuf,

    /// The folder that holds the SQLite ledger
    #[arg(long, env = "STOCKROUTE_DATA_DIR", value_name = "DIR", default_value = "stockroute-data")]
    data_dir: PathBuf,

    /// A sqlite:// URL, for a ledger that is not in the data folder
    #[arg(long, env = "STOCKROUTE_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<String>,
}

impl Flags {
    /// `tool` does the same job for PostgreSQL.
    fn ledger(&self, tool: &str) -> Result<SqliteFile> {
        let Some(url) = &self.database_url else { return Ok(SqliteFile::at(&self.data_dir.join(LEDGER))) };
        SqliteFile::from_url(url)?.with_context(|| format!("this command is for SQLite; for PostgreSQL, use {tool}"))
    }
}

pub(crate) async fn back_up(flags: Flags) -> Result<()> {
    let (ledger, name) = (flags.ledger("pg_dump")?, flags.file.display());
    ensure!(ledger.path().exists(), "there is no ledger at {}; check --data-dir", ledger.path().display());
    ensure!(!flags.file.exists(), "{name} exists already; give a new name");
    let copy = copy_beside(&ledger, &flags.file).await.with_context(|| format!("cannot write {name}"))?;
    let bytes = put_in_place(copy, &flags.file)?;
    println!("Backed up the ledger to {name} ({bytes} bytes).");
    Ok(())
}

pub(crate) async fn restore(flags: Flags) -> Result<()> {
    let (backup, name) = (SqliteFile::at(&flags.file), flags.file.display());
    let ledger = flags.ledger("pg_restore")?.path().to_owned();
    ensure!(flags.file.is_file(), "there is no file {name}");
    backup.verify().await.with_context(|| format!("{name} is not a whole backup, so nothing was changed"))?;
    let in_use = || format!("a Stockroute is using {}; stop it first", flags.data_dir.display());
    let needs_folder = flags.database_url.is_none() || flags.data_dir.exists();
    let folder = needs_folder.then(|| DataFolder::open(&flags.data_dir)).transpose()?;
    let _lock = folder.as_ref().map(|folder| folder.lock()?.with_context(in_use)).transpose()?;
    // A node that was given the ledger by its URL may have no data folder, or another.
    ensure!(!SqliteFile::at(&ledger).is_in_use().await, "a program is using {}; stop it first", ledger.display());
    folder.as_ref().map(private_redis::note_restore).transpose()?;

    let copy = copy_beside(&backup, &ledger).await.with_context(|| format!("cannot write {}", ledger.display()))?;
    // SQLite would apply the old ledger's write-ahead log to the new one. Under the same name, it stays with its own.
    let aside = data_folder::aside(&ledger, "replaced");
    for suffix in ["-wal", "-shm", ""] {
        let [from, to] = [&ledger, &aside].map(|path| with_suffix(path, suffix));
        if from.exists() {
            fs::rename(&from, to).with_context(|| format!("cannot move {}", from.display()))?;
        }
    }
    put_in_place(copy, &ledger)?;
    println!("Restored the ledger {} from {name}.", ledger.display());
    if aside.exists() {
        println!("The one that it replaced is {}.", aside.display());
    }
    println!("If Redis has changes since the backup, `stockroute rebuild --keep redis` keeps them.");
    Ok(())
}

/// The copy is for its owner's eyes alone, and is deleted unless it is put in place.
async fn copy_beside(source: &SqliteFile, target: &Path) -> Result<NamedTempFile> {
    let copy = NamedTempFile::new_in(folder_of(target)?)?;
    source.copy_to(copy.path().to_str().context("its path is not UTF-8")?).await?;
    Ok(copy)
}

/// Returns its size, once both it and its name are on disk.
fn put_in_place(copy: NamedTempFile, target: &Path) -> Result<u64> {
    copy.as_file().sync_all()?;
    let file = copy.persist_noclobber(target).with_context(|| format!("cannot write {}", target.display()))?;
    File::open(folder_of(target)?)?.sync_all()?;
    Ok(file.metadata()?.len())
}

fn folder_of(file: &Path) -> Result<PathBuf> {
    Ok(path::absolute(file)?.parent().context("it is not a file's name")?.into())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
