//! A SQLite ledger as a file, for backups. Nothing here migrates or changes it.

use std::{path::Path, time::Duration};

use sqlx::{
    Connection, SqliteConnection,
    sqlite::{SqliteConnectOptions, SqliteLockingMode},
};

use super::migration;
use crate::{Error, Outage};

pub struct SqliteFile(SqliteConnectOptions);

impl SqliteFile {
    pub fn at(path: &Path) -> Self {
        Self(SqliteConnectOptions::new().filename(path).read_only(true))
    }

    /// None if the URL is another database's.
    pub fn from_url(url: &str) -> Result<Option<Self>, Error> {
        let options = url.starts_with("sqlite:").then(|| url.parse::<SqliteConnectOptions>()).transpose()?;
        Ok(options.map(|options| Self::at(options.get_filename())))
    }

    pub fn path(&self) -> &Path {
        self.0.get_filename()
    }

    /// Writes the ledger as it was at one moment into an empty file. Nodes go on writing meanwhile.
    pub async fn copy_to(&self, empty_file: &str) -> Result<(), Error> {
        let mut connection = SqliteConnection::connect_with(&self.0).await?;
        sqlx::query("VACUUM INTO ?").bind(empty_file).execute(&mut connection).await?;
        Ok(connection.close().await?)
    }

    /// Whether another process has it open.
    pub async fn is_in_use(&self) -> bool {
        let alone = self.0.clone().read_only(false).locking_mode(SqliteLockingMode::Exclusive);
        let read = async {
            let mut connection = SqliteConnection::connect_with(&alone.busy_timeout(Duration::ZERO)).await?;
            let read = sqlx::query("SELECT count(*) FROM sqlite_schema").execute(&mut connection).await;
            connection.close().await.and(read)
        };
        read.await.is_err_and(|error| Error::from(error).outage() == Some(Outage::Locked))
    }

    /// Fails unless it is a whole ledger that this release can open.
    pub async fn verify(&self) -> Result<(), Error> {
        let mut connection = SqliteConnection::connect_with(&self.0).await?;
        let version =
            sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(&mut connection).await?;
        if !migration::SQLITE.version_exists(version) {
            return Err(Error::Newer(version));
        }
        let verdict: String = sqlx::query_scalar("PRAGMA quick_check(1)").fetch_one(&mut connection).await?;
        connection.close().await?;
        if verdict == "ok" { Ok(()) } else { Err(Error::Corrupt(verdict)) }
    }
}
