//! Who may migrate a ledger. A migration stops the nodes of an earlier release, so only a new node may do that to them.

use std::{sync::LazyLock, time::Duration};

use sqlx::{
    Connection, PgConnection, SqlStr, SqliteConnection,
    migrate::{Migration, MigrationType, Migrator},
    sqlite::{SqliteConnectOptions, SqliteLockingMode},
};

use crate::Error;

/// `sqlx::migrate!` would find the files by itself, but it has both drivers compiled a second time.
macro_rules! migrations {
    ($dialect:literal) => {
        LazyLock::new(|| {
            migrator(&[
                ("ledger", include_str!(concat!("../../migrations/", $dialect, "/0001_ledger.sql"))),
                ("log", include_str!(concat!("../../migrations/", $dialect, "/0002_log.sql"))),
            ])
        })
    };
}

pub(super) static POSTGRES: LazyLock<Migrator> = migrations!("postgres");
pub(super) static SQLITE: LazyLock<Migrator> = migrations!("sqlite");

/// It fails on a new database, which has no node either.
const APPLIED: &str = "SELECT count(*) FROM _sqlx_migrations";

#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opener {
    Node,
    /// It migrates only a ledger that nothing else is using.
    Command,
}

impl Opener {
    pub(super) async fn check_postgres(self, connection: &mut PgConnection) -> Result<(), Error> {
        if self == Self::Node || !lacks_some(&POSTGRES, sqlx::query_scalar(APPLIED).fetch_one(&mut *connection).await) {
            return Ok(());
        }
        // A running node queries several times a second, so a session that has been quiet for two is not one.
        let sql = "SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() \
                   AND usename = current_user AND pid <> pg_backend_pid() \
                   AND (xact_start IS NOT NULL OR state_change > now() - interval '2 s'))";
        if sqlx::query_scalar(sql).fetch_one(connection).await? { Err(in_use()) } else { Ok(()) }
    }

    pub(super) async fn check_sqlite(self, options: &SqliteConnectOptions) -> Result<(), Error> {
        let applied = async |options: SqliteConnectOptions| {
            let mut connection = SqliteConnection::connect_with(&options).await?;
            let applied = sqlx::query_scalar(APPLIED).fetch_one(&mut connection).await;
            connection.close().await.and(applied)
        };
        if self == Self::Node || !lacks_some(&SQLITE, applied(options.clone()).await) {
            return Ok(());
        }
        let alone = options.clone().locking_mode(SqliteLockingMode::Exclusive).busy_timeout(Duration::ZERO);
        applied(alone).await.map(drop).map_err(|_| in_use())
    }
}

/// From each migration's name and text, in the order of their numbers.
fn migrator(files: &[(&'static str, &'static str)]) -> Migrator {
    let migration = |(version, &(name, sql)): (i64, &(&'static str, _))| {
        Migration::new(version, name.into(), MigrationType::Simple, SqlStr::from_static(sql), false)
    };
    Migrator::with_migrations((1..).zip(files).map(migration).collect())
}

fn lacks_some(migrator: &Migrator, applied: sqlx::Result<i64>) -> bool {
    applied.is_ok_and(|applied| applied < migrator.iter().count() as i64)
}

fn in_use() -> Error {
    let cause = "it is in an earlier release's format and in use, and migrating it would stop that release's nodes. \
                 Upgrade the nodes first, or run this command with their program";
    Error::Failed(cause.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_listed() {
        for (dialect, migrator) in [("postgres", &POSTGRES), ("sqlite", &SQLITE)] {
            let folder = std::fs::read_dir(format!("{}/migrations/{dialect}", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let mut files: Vec<_> = folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
            files.sort();
            let listed: Vec<_> =
                migrator.iter().map(|one| format!("{:04}_{}.sql", one.version, one.description)).collect();
            assert_eq!(listed, files);
        }
    }
}
