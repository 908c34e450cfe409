//! A table of warehouses. One with several rates has a row for each.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use stockroute_geography::{Address, Gazetteer};
use stockroute_model::{
    WarehouseId,
    v2::{Rate, Warehouse},
};

use super::{
    Errors,
    fields::Part,
    sheet::{Object, Row, Sheet, parse},
};

/// What all the rows of one warehouse say.
#[derive(Default)]
struct Entry {
    first_row: u32,
    own: Object,
    address: Object,
    pickup: Object,
    rates: Vec<Object>,
}

pub(super) fn read(
    sheet: &Sheet,
    stored: &BTreeMap<WarehouseId, Warehouse>,
    errors: &mut Errors,
) -> BTreeMap<WarehouseId, Warehouse> {
    let mut entries = BTreeMap::new();
    for (number, row) in sheet.rows() {
        errors.check(number, row.and_then(|row| enter(&mut entries, number, row)));
    }
    let warehouse = |(id, entry): (WarehouseId, Entry)| {
        errors.check(entry.first_row, entry.warehouse(sheet, stored.get(&id))).map(|warehouse| (id, warehouse))
    };
    entries.into_iter().filter_map(warehouse).collect()
}

fn enter(entries: &mut BTreeMap<WarehouseId, Entry>, number: u32, mut row: Row) -> Result<(), String> {
    let (mut own, address, rate) = (row.take(Part::Own), row.take(Part::Address), row.take(Part::Rate));
    let id = parse(own.remove("id").ok_or("it has no warehouse id")?)?;
    let entry = entries.entry(id).or_insert_with(|| Entry { first_row: number, ..Entry::default() });
    for (known, fields) in
        [(&mut entry.own, own), (&mut entry.address, address), (&mut entry.pickup, row.take(Part::Pickup))]
    {
        for (name, value) in fields {
            if *known.entry(&name).or_insert_with(|| value.clone()) != value {
                return Err(format!(
                    "{name} differs from an earlier row of the warehouse, which begins at row {}",
                    entry.first_row
                ));
            }
        }
    }
    if !rate.is_empty() {
        parse::<Rate>(rate.clone())?;
        entry.rates.push(rate);
    }
    Ok(())
}

impl Entry {
    fn warehouse(self, sheet: &Sheet, stored: Option<&Warehouse>) -> Result<Warehouse, String> {
        let mut fields = sheet.overlay(Part::Own, json!(stored), self.own);
        fields.insert("address".into(), json!(address(sheet, stored.map(|stored| &stored.address), self.address)?));
        let pickup = sheet.overlay(Part::Pickup, json!(stored.map(|stored| &stored.pickup)), self.pickup);
        fields.insert("pickup".into(), json!(Some(pickup).filter(|terms| !terms.is_empty())));
        if !self.rates.is_empty() || (stored.is_none() && sheet.names(Part::Rate).next().is_some()) {
            let stored = stored.and_then(|stored| stored.rates.clone()).unwrap_or_default();
            fields.insert("rates".into(), json!(rates(sheet, stored, self.rates)?));
        }
        parse(Value::Object(fields))
    }
}

fn address(sheet: &Sheet, stored: Option<&Address>, mut given: Object) -> Result<Address, String> {
    let country = given.remove("country").or(stored.map(|stored| json!(stored.country)));
    given.insert("country".into(), country.ok_or("a new warehouse needs a country")?);
    let mut address: Address = parse(sheet.overlay(Part::Address, json!(stored), given.clone()))?;
    // One that has moved keeps nothing else, as old coordinates would overrule a new postal code.
    if stored.is_some_and(|stored| (stored.country, &stored.postal_code) != (address.country, &address.postal_code)) {
        address = parse(given)?;
    }
    // The service would refuse it too, but only once the warehouses before it had been written.
    match Gazetteer::builtin().resolve(&address) {
        Ok(_) => Ok(address),
        Err(error) if error.field == "postal_code" => Err(format!("{error} (a spreadsheet drops leading zeros)")),
        Err(error) => Err(error.to_string()),
    }
}

/// Each row is laid over the next stored rate of its service and carrier, where columns name those. Or it adds a rate.
fn rates(sheet: &Sheet, mut rates: Vec<Rate>, rows: Vec<Object>) -> Result<Vec<Rate>, String> {
    let [has_services, has_carriers] =
        ["service", "carrier"].map(|field| sheet.names(Part::Rate).any(|name| name == field));
    let mut unmatched: Vec<_> = (0..rates.len()).collect();
    for row in rows {
        let alone: Rate = parse(row.clone())?;
        let is_alike = |rate: &Rate| {
            (!has_services || rate.service == alone.service) && (!has_carriers || rate.carrier == alone.carrier)
        };
        match unmatched.iter().position(|index| is_alike(&rates[*index])) {
            Some(place) => {
                let rate = &mut rates[unmatched.remove(place)];
                *rate = parse(sheet.overlay(Part::Rate, json!(rate), row))?;
            }
            None => rates.push(alone),
        }
    }
    Ok(rates)
}
