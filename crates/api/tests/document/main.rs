//! The OpenAPI document. `scripts/contract` holds a running server to it.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

mod accuracy;
mod breaks;
mod compatibility;
mod shape;
