//! Checking a zone as written, and turning it into one that can be tested.

use std::collections::BTreeSet;

use super::{
    Areas, Zone,
    district::{District, verdicts},
    shape::{Ring, Shape},
};
use crate::{
    Address, Area, Center, Country, Gazetteer, Geometry, ZoneSpec,
    distance::check_degrees,
    postal::{self, Rule, RuleSet},
};

/// Areas are tested one after another, for every order.
pub const MAX_AREAS: usize = 1_000;
/// Postal rules and subdivisions in a zone: enough to list every ZIP code twice.
pub const MAX_RULES: usize = 100_000;
/// Positions in a zone's polygons: enough for a detailed coastline.
pub const MAX_POSITIONS: usize = 100_000;

/// Why a zone is refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {reason}")]
pub struct ZoneError {
    /// A path into the zone, as `include[0].postal_codes[2]`.
    pub field: String,
    pub reason: String,
}

fn refuse(field: impl Into<String>, reason: impl Into<String>) -> ZoneError {
    ZoneError { field: field.into(), reason: reason.into() }
}

impl Zone {
    pub fn compile(spec: &ZoneSpec, gazetteer: &Gazetteer) -> Result<Self, ZoneError> {
        check_size(spec)?;
        let compile = |list: &str, written: &[Area]| {
            let mut areas = Areas::default();
            for (index, area) in written.iter().enumerate() {
                let added = areas.add(area, gazetteer);
                added.map_err(|error| refuse(format!("{list}[{index}]{}", error.field), error.reason))?;
            }
            Ok(areas)
        };
        let (include, exclude) = (compile("include", &spec.include)?, compile("exclude", &spec.exclude)?);
        let asks_for_subdivision =
            include.districts.iter().chain(&exclude.districts).any(District::asks_for_subdivision);
        Ok(Self { include, exclude, asks_for_subdivision, gazetteer: gazetteer.clone() })
    }
}

impl ZoneSpec {
    /// The postal rules that compile, but are most likely ranges that were written with a dash.
    pub fn doubts(&self) -> impl Iterator<Item = ZoneError> {
        let areas = [("include", &self.include), ("exclude", &self.exclude)].into_iter();
        let areas =
            areas.flat_map(|(list, areas)| areas.iter().enumerate().map(move |(index, area)| (list, index, area)));
        areas.flat_map(|(list, index, area)| {
            area.postal_codes.iter().flatten().enumerate().filter_map(move |(number, rule)| {
                let advice =
                    "looks like a range, and is read as one code. A range is written LOW...HIGH, with both ends in full";
                let doubt = || refuse(format!("{list}[{index}].postal_codes[{number}]"), format!("{rule:?} {advice}"));
                postal::has_stray_dash(area.country?, rule).then(doubt)
            })
        })
    }
}

fn check_size(spec: &ZoneSpec) -> Result<(), ZoneError> {
    if spec.include.is_empty() {
        return Err(refuse("include", "needs at least one area"));
    }
    let areas = || spec.include.iter().chain(&spec.exclude);
    let rules: usize = areas().flat_map(|area| [&area.subdivisions, &area.postal_codes]).flatten().map(Vec::len).sum();
    let rings = areas().filter_map(|area| area.geometry.as_ref()).flat_map(polygons).flatten();
    let parts = |area: &Area| area.geometry.as_ref().map_or(1, |geometry| polygons(geometry).len().max(1));
    for (what, count, limit) in [
        ("areas, counting each polygon", areas().map(parts).sum(), MAX_AREAS),
        ("postal rules and subdivisions", rules, MAX_RULES),
        ("polygon positions", rings.map(Vec::len).sum(), MAX_POSITIONS),
    ] {
        if count > limit {
            return Err(refuse("include", format!("with exclude, has {count} {what}; the limit is {limit}")));
        }
    }
    Ok(())
}

fn polygons(geometry: &Geometry) -> &[Vec<Vec<Vec<f64>>>] {
    match geometry {
        Geometry::Polygon(rings) => std::slice::from_ref(rings),
        Geometry::MultiPolygon(polygons) => polygons,
    }
}

/// Reads each item of a list that, if present, must not be empty.
fn read_list<T>(
    field: &str,
    list: &Option<Vec<String>>,
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Option<Vec<T>>, ZoneError> {
    let Some(list) = list else { return Ok(None) };
    if list.is_empty() {
        return Err(refuse(format!(".{field}"), "is empty: leave it out to mean the whole country"));
    }
    let read = |(index, item): (usize, &String)| read(item).map_err(|why| refuse(format!(".{field}[{index}]"), why));
    list.iter().enumerate().map(read).collect::<Result<_, _>>().map(Some)
}

impl Areas {
    fn add(&mut self, area: &Area, gazetteer: &Gazetteer) -> Result<(), ZoneError> {
        match (area.country, &area.geometry, area.center, area.radius_km) {
            (Some(country), None, None, None) => self.add_district(country, area, gazetteer),
            (None, ..) if area.subdivisions.is_some() || area.postal_codes.is_some() => {
                Err(refuse(".country", "is required with subdivisions or postal_codes"))
            }
            (None, Some(geometry), None, None) => self.add_geometry(geometry),
            (None, None, Some(center), Some(radius_km)) => self.add_circle(center, radius_km),
            (None, None, Some(_), None) => Err(refuse(".radius_km", "is required with center")),
            (None, None, None, Some(_)) => Err(refuse(".center", "is required with radius_km")),
            _ => Err(refuse("", "needs exactly one of country, geometry, or center with radius_km")),
        }
    }

    fn add_district(&mut self, country: Country, area: &Area, gazetteer: &Gazetteer) -> Result<(), ZoneError> {
        let table = || gazetteer.table(country);
        let mut named = read_list("subdivisions", &area.subdivisions, |text| table().read_subdivision(text))?;
        let rules = read_list("postal_codes", &area.postal_codes, |text| Rule::parse(country, text))?;

        if let Some(named) = &mut named {
            named.sort_unstable();
            named.dedup();
            let uncoded = named.iter().filter(|&&index| table().subdivision(index).extent.is_none());
            let uncoded = uncoded.filter(|_| !table().entries.is_empty());
            self.landmarks.extend(uncoded.map(|&index| table().place(Some(index))));
        }
        let uncoded = rules.iter().flatten().filter(|rule| table().within(rule.span).is_empty());
        for start in uncoded.map(|rule| rule.start).collect::<BTreeSet<_>>() {
            let address = Address { postal_code: Some(postal::print(country, start)), ..country.into() };
            self.landmarks.extend(gazetteer.resolve(&address).ok());
        }

        let subdivisions = named.map(|named| verdicts(table(), &named));
        self.districts.push(District { country, subdivisions, postal_codes: rules.as_deref().map(RuleSet::new) });
        Ok(())
    }

    fn add_circle(&mut self, Center { lat, lon }: Center, radius_km: f64) -> Result<(), ZoneError> {
        // As in a polygon, a panned map may give a longitude past ±180.
        let lon = if (180.0..=540.0).contains(&lon.abs()) { lon - 360.0_f64.copysign(lon) } else { lon };
        check_degrees(lat, lon).map_err(|(field, reason)| refuse(format!(".center.{field}"), reason))?;
        if !(radius_km > 0.0 && radius_km.is_finite()) {
            return Err(refuse(".radius_km", format!("{radius_km:?} is not a distance above 0")));
        }
        self.shapes.push(Shape::circle(lat, lon, radius_km));
        Ok(())
    }

    fn add_geometry(&mut self, geometry: &Geometry) -> Result<(), ZoneError> {
        if polygons(geometry).is_empty() {
            return Err(refuse(".geometry.coordinates", "needs at least one polygon"));
        }
        // Simplifying a map flattens its islets and ponds. Those are left out, unless there is nothing else.
        let is_flat = |rings: &Vec<Vec<_>>| rings.first().is_some_and(|outline| Ring::is_flat(outline));
        let has_more = !polygons(geometry).iter().all(is_flat);
        for (number, rings) in polygons(geometry).iter().enumerate().filter(|(_, rings)| !(has_more && is_flat(rings)))
        {
            let field = || match geometry {
                Geometry::Polygon(_) => ".geometry.coordinates".to_owned(),
                Geometry::MultiPolygon(_) => format!(".geometry.coordinates[{number}]"),
            };
            let read = |(index, ring): (usize, &Vec<_>)| {
                Ring::new(ring).map_err(|why| refuse(format!("{}[{index}]", field()), why))
            };
            let kept = rings.iter().enumerate().filter(|(index, ring)| *index == 0 || !Ring::is_flat(ring));
            let rings = kept.map(read).collect::<Result<_, _>>()?;
            self.shapes.push(Shape::polygon(rings).ok_or_else(|| refuse(field(), "needs at least one ring"))?);
        }
        Ok(())
    }
}
