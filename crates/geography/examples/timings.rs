//! Times the calls that an order makes, over every ZIP code.

use std::{hint::black_box, time::Instant};

use anyhow::Result;
use stockroute_geography::{Gazetteer, Place, Region, Zone};

fn main() -> Result<()> {
    let (gazetteer, us) = (Gazetteer::builtin(), "US".parse()?);
    let start = Instant::now();
    black_box(gazetteer.subdivisions(us));
    println!("unpack the US table: {:.1?}", start.elapsed());

    let places = gazetteer.samples(Region::Country(us))?;
    let addresses: Vec<_> = places.iter().map(Place::to_address).collect();
    let points: Vec<_> = places.iter().map(Place::point).collect();
    let compile = |json| anyhow::Ok(Zone::compile(&serde_json::from_str(json)?, &gazetteer)?);
    let states =
        compile(r#"{"include": [{"country": "US"}], "exclude": [{"country": "US", "subdivisions": ["AK"]}]}"#)?;
    let codes = compile(r#"{"include": [{"country": "US", "postal_codes": ["8*", "90000...96199"]}]}"#)?;

    time("resolve", &addresses, |address| gazetteer.resolve(address));
    time("contains, by subdivision", &places, |place| states.contains(place));
    time("contains, by postal rule", &places, |place| codes.contains(place));
    time("distance", &points, |point| points[0].distance_km(point));
    time("sample California", &["CA"], |code| gazetteer.samples(Region::Subdivision(us, code)));
    Ok(())
}

/// Prints the mean time of a call in the best of nine passes.
fn time<T, R>(name: &str, inputs: &[T], call: impl Fn(&T) -> R) {
    let pass = |_| {
        let start = Instant::now();
        inputs.iter().for_each(|input| drop(black_box(call(input))));
        start.elapsed() / inputs.len() as u32
    };
    println!("{name}: {:.1?}", (0..9).map(pass).min().unwrap_or_default());
}
