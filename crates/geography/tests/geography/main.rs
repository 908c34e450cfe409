//! The crate through its public interface.
#![cfg(test)]

mod addresses;
mod customers;
mod own_file;
mod postal_rules;
mod regions;
mod zones;

use serde_json::{Value, from_value, json};
use stockroute_geography::{Gazetteer, Place, Zone, ZoneError};

fn place(address: Value) -> Place {
    Gazetteer::builtin().resolve(&from_value(address).unwrap()).unwrap()
}

fn at(country: &str, postal_code: &str) -> Place {
    place(json!({"country": country, "postal_code": postal_code}))
}

fn compile(spec: Value) -> Result<Zone, ZoneError> {
    Zone::compile(&from_value(spec).unwrap(), &Gazetteer::builtin())
}

fn zone_of(area: Value) -> Zone {
    compile(json!({"include": [area]})).unwrap()
}
