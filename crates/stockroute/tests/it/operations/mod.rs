//! Failing stores, and the operator's commands.

/// Makes a test for each database of a function that takes one.
macro_rules! on_both {
    ($($rule:ident),+ $(,)?) => {$(
        mod $rule {
            #[tokio::test]
            async fn sqlite() {
                super::$rule(super::Database::Sqlite).await;
            }

            #[tokio::test]
            async fn postgres() {
                super::$rule(super::Database::Postgres).await;
            }
        }
    )+};
}

mod backup;
mod channels;
mod connections;
mod deleted_cells;
mod flash_sales;
mod formats;
mod health;
mod legs;
mod migration;
mod monitoring;
mod outage;
mod postgres;
mod rebuild;
mod reconcile;
mod recovery;
mod redis_servers;
mod reports;
mod retention;
mod runbooks;
mod site;
mod stored;
mod supply;
mod tables;
mod views;
