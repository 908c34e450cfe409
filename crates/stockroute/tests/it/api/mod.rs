//! The contract. `scripts/test` runs these on SQLite, on PostgreSQL and on a Redis Cluster.

mod holds;
mod idempotency;
mod races;
