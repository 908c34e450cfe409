//! The contract. `scripts/test` runs these on SQLite, on PostgreSQL and on a Redis Cluster.

mod availability;
mod console;
mod counts;
mod coverage;
mod customer_limits;
mod erasure;
mod events;
mod holds;
mod idempotency;
mod imports;
mod input;
mod life;
mod network;
mod promise;
mod races;
mod rerouting;
mod roles;
mod search_index;
mod spreading;
mod stock;
mod webhooks;
