//! What one row of an order file says, or what is wrong with it.

use std::str::FromStr;

use jiff::{SignedDuration, Timestamp, civil::Date};
use serde::{Deserialize, Serialize};
use stockroute_geography::Country;
use stockroute_model::{Label, Service, v2::OrderLine};

use super::{Calendar, columns::Field};
use crate::{
    dates,
    fields::{self, Columns},
    figure::Notation,
    location::Directory,
    row::{Row, Value},
    table::text,
};

/// A time with no offset may seem this far ahead only for its time zone.
const MOST_AHEAD: SignedDuration = SignedDuration::from_hours(24);

pub(super) struct Cells<'a> {
    pub(super) row: &'a Row,
    /// The header's, as in [`Row::fields`].
    pub(super) fields: Option<usize>,
    pub(super) columns: &'a Columns,
    pub(super) notation: Notation,
    pub(super) warehouses: &'a Directory<'a>,
    pub(super) checks_warehouses: bool,
    pub(super) calendar: &'a Calendar,
}

/// What is wrong with one field.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Complaint(pub(super) Field, pub(super) &'static str);

/// What holds for a whole order. Each may stand on any of its rows, or on all.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Heading {
    pub(super) country: Option<Country>,
    pub(super) postal_code: Option<String>,
    pub(super) subdivision: Option<String>,
    pub(super) lat: Option<f64>,
    pub(super) lon: Option<f64>,
    pub(super) service: Option<Service>,
    pub(super) customer: Option<Label>,
    /// In microseconds.
    pub(super) placed_at: Option<i64>,
    pub(super) wait_until: Option<Date>,
    pub(super) promised_by: Option<Date>,
    pub(super) channel: Option<String>,
}

impl Cells<'_> {
    pub(super) fn get(&self, field: Field) -> Option<&Value> {
        self.row.get(self.columns.of(field as usize)?)
    }

    /// In a row with more fields than the header, the values that may have slipped out of the column of references.
    pub(super) fn slipped_references(&self) -> impl Iterator<Item = Label> {
        let excess = self.row.fields.zip(self.fields).map_or(0, |(own, header)| own.saturating_sub(header));
        let column = self.columns.of(Field::Reference as usize).unwrap_or(0);
        (column + 1..=column + excess).filter_map(|later| text(self.row.get(later)?, false).parse().ok())
    }

    pub(super) fn reference(&self) -> Result<Label, Complaint> {
        needed(Field::Reference, self.code(Field::Reference, "must be one line of up to 256 characters")?)
    }

    pub(super) fn line(&self) -> Result<OrderLine, Complaint> {
        let sku = needed(Field::Sku, self.code(Field::Sku, "must be one line of up to 128 characters")?)?;
        let quantity = self.read(Field::Quantity, |value| fields::quantity(value, self.notation))?;
        let warehouse = self.read(Field::Warehouse, |value| fields::warehouse(value, self.warehouses));
        let warehouse = if self.checks_warehouses { warehouse? } else { warehouse.unwrap_or_default() };
        let seller = self.code(Field::Seller, "must be a seller's id, or *")?.unwrap_or_default();
        let mut line = OrderLine::new(sku, needed(Field::Quantity, quantity)?);
        (line.seller, line.warehouse) = (seller, warehouse);
        line.pickup = self.read(Field::Pickup, |value| fields::warehouse(value, self.warehouses))?;
        Ok(line)
    }

    /// Adds what this row says of its order to what the earlier ones have said.
    pub(super) fn add_to(&self, heading: &mut Heading) -> Result<(), Complaint> {
        fn agree<T: PartialEq>(field: Field, known: &mut Option<T>, given: Option<T>) -> Result<(), Complaint> {
            match given {
                Some(given) if known.as_ref().is_some_and(|known| *known != given) => {
                    Err(Complaint(field, "differs from that in an earlier row of the same order"))
                }
                given => {
                    *known = given.or(known.take());
                    Ok(())
                }
            }
        }
        use Field::{Channel, Country, Customer, Lat, Lon, PlacedAt, PostalCode, PromisedBy, Service, Subdivision};
        agree(Country, &mut heading.country, self.code(Country, "must be a code of two letters, such as US")?)?;
        agree(PostalCode, &mut heading.postal_code, self.code(PostalCode, "")?)?;
        agree(Subdivision, &mut heading.subdivision, self.code(Subdivision, "")?)?;
        agree(Channel, &mut heading.channel, self.code(Channel, "")?)?;
        agree(Lat, &mut heading.lat, self.read(Lat, degrees)?)?;
        agree(Lon, &mut heading.lon, self.read(Lon, degrees)?)?;
        agree(Service, &mut heading.service, self.code(Service, "must be the name of a service, such as standard")?)?;
        agree(Customer, &mut heading.customer, self.code(Customer, "must be one line of up to 256 characters")?)?;
        agree(
            PlacedAt,
            &mut heading.placed_at,
            self.read(PlacedAt, |value| Ok(self.placed_at(value)?.as_microsecond()))?,
        )?;
        let day = |value: &Value| Ok(dates::read(value, self.calendar.is_day_first)?.0.date());
        agree(Field::WaitUntil, &mut heading.wait_until, self.read(Field::WaitUntil, day)?)?;
        agree(PromisedBy, &mut heading.promised_by, self.read(PromisedBy, day)?)
    }

    fn placed_at(&self, value: &Value) -> Result<Timestamp, &'static str> {
        let Calendar { is_day_first, time_zone, now } = self.calendar;
        let (civil, offset) = dates::read(value, *is_day_first)?;
        let time = offset.map_or_else(|| time_zone.to_timestamp(civil), |offset| offset.to_timestamp(civil));
        let time = time.and_then(|time| Timestamp::from_microsecond(time.as_microsecond())).ok();
        let is_past = |time: &Timestamp| *time > Timestamp::UNIX_EPOCH && time.duration_since(*now) <= MOST_AHEAD;
        time.filter(is_past).ok_or("is in the future, or before 1970")
    }

    fn code<T: FromStr>(&self, field: Field, otherwise: &'static str) -> Result<Option<T>, Complaint> {
        self.read(field, |value| fields::code(value, otherwise))
    }

    fn read<T>(&self, field: Field, parse: impl Fn(&Value) -> Result<T, &'static str>) -> Result<Option<T>, Complaint> {
        self.get(field).map(parse).transpose().map_err(|why| Complaint(field, why))
    }
}

fn needed<T>(field: Field, value: Option<T>) -> Result<T, Complaint> {
    value.ok_or(Complaint(field, "is blank"))
}

/// No coordinate has thousands, so a comma can only be its decimal mark.
fn degrees(value: &Value) -> Result<f64, &'static str> {
    let degrees = text(value, false).replace(',', ".").replace('−', "-").parse().ok();
    degrees.filter(|degrees: &f64| degrees.is_finite()).ok_or("must be a number of degrees, such as 40.75")
}
