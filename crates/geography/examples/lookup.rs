//! Prints the places that postal codes resolve to with a gazetteer file of one's own.

use anyhow::{Context, Result};
use stockroute_geography::{Address, Country, Gazetteer};

fn main() -> Result<()> {
    const USAGE: &str = "usage: lookup FILE COUNTRY:CODE...";
    let mut arguments = std::env::args().skip(1);
    let gazetteer = Gazetteer::builtin().with_file(&std::fs::read(arguments.next().context(USAGE)?)?)?;
    for argument in arguments {
        let (country, code) = argument.split_once(':').context(USAGE)?;
        let address = Address { postal_code: Some(code.into()), ..country.parse::<Country>()?.into() };
        println!("{}", serde_json::to_string(&gazetteer.resolve(&address)?)?);
    }
    Ok(())
}
