//! Zones, compiled for testing places against them.

mod compile;
mod district;
mod membership;
mod memo;
mod prefixes;
mod shape;

pub use compile::{MAX_AREAS, MAX_POSITIONS, MAX_RULES, ZoneError};
use district::District;
pub use membership::{Membership, Missing};
pub use memo::PostalMemo;
pub use prefixes::{PrefixRanges, RangeError};
use shape::Shape;

use crate::{Country, Gazetteer, Place, Point, Precision};

/// A checked [`ZoneSpec`](crate::ZoneSpec).
#[derive(Debug, Clone)]
pub struct Zone {
    include: Areas,
    exclude: Areas,
    asks_for_subdivision: bool,
    gazetteer: Gazetteer,
}

/// A union of areas.
#[derive(Debug, Clone, Default)]
struct Areas {
    districts: Vec<District>,
    shapes: Vec<Shape>,
    /// A place for each listed subdivision and postal rule in which the gazetteer has no code.
    landmarks: Vec<Place>,
}

impl Zone {
    /// Never guesses: where the answer depends on something that the place lacks, it says what. A place whose
    /// subdivision contradicts its postal code is inside only if it is so by both.
    pub fn contains(&self, place: &Place) -> Membership {
        self.contains_with(place, &PostalMemo::default())
    }

    /// As [`contains`](Self::contains), for testing one place against many zones. Each place needs a memo of its own.
    pub fn contains_with(&self, place: &Place, memo: &PostalMemo) -> Membership {
        let judge = |place: &Place| {
            let is_in = |areas: &Areas| areas.contains(place, memo, &self.gazetteer);
            is_in(&self.include).and(|| is_in(&self.exclude).opposite())
        };
        let mut membership = judge(place);
        if !self.asks_for_subdivision || membership == Membership::Outside {
            return membership;
        }
        let table = self.gazetteer.table(place.country);
        if membership == Membership::Unknown(Missing::Subdivision) {
            // A border that runs through the postal code does not matter if the zone is the same on every side.
            let mut sides = memo.across_borders(place, table).iter().map(judge);
            membership = sides.next().filter(|first| sides.all(|side| side == *first)).unwrap_or(membership);
        }
        membership.and(|| memo.contradiction(place, table).map_or(Membership::Inside, judge))
    }

    /// How many areas and corners of polygons a test of one place may have to look at.
    #[doc(hidden)]
    pub fn effort(&self) -> u64 {
        let of = |areas: &Areas| areas.districts.len() + areas.shapes.iter().map(Shape::effort).sum::<usize>();
        (of(&self.include) + of(&self.exclude)) as u64
    }

    /// The countries that may have places in the zone.
    pub(crate) fn countries(&self) -> Vec<Country> {
        let Areas { districts, shapes, .. } = &self.include;
        let near = |country| {
            let place = self.gazetteer.table(country).place(None);
            self.include.in_shapes(&place, &self.gazetteer) != Membership::Outside
        };
        let named = |country| districts.iter().any(|district| district.country == country);
        Country::all().filter(|&country| named(country) || (!shapes.is_empty() && near(country))).collect()
    }

    /// Places for the parts of the zone that hold none of `known`. A shape's takes the address of the nearest.
    pub(crate) fn landmarks(&self, known: &[Place]) -> Vec<Place> {
        let Areas { shapes, landmarks, .. } = &self.include;
        let points: Vec<_> = known.iter().filter(|_| !shapes.is_empty()).map(Place::point).collect();
        let unsampled = shapes.iter().filter(|shape| {
            let mut near = known.iter().zip(&points).filter(|(_, point)| shape.may_meet(point, 0.0));
            !near.any(|(place, _)| place.precision >= Precision::PostalPrefix && shape.contains(place.lat, place.lon))
        });
        let anchors = unsampled.filter_map(|shape| {
            let (lat, lon) = shape.anchor;
            let anchor = Point::new(lat, lon);
            let distances = points.iter().map(|point| anchor.distance_km(point));
            let (nearest, _) = known.iter().zip(distances).min_by(|a, b| a.1.total_cmp(&b.1))?;
            // Subdivisions that have no point share their country's, so the nearest of them means nothing.
            let subdivision = nearest.subdivision.clone().filter(|_| nearest.precision > Precision::Country);
            Some(Place { lat, lon, subdivision, precision: Precision::Coordinates, ..nearest.clone() })
        });
        landmarks.iter().cloned().chain(anchors).collect()
    }
}

impl Areas {
    fn contains(&self, place: &Place, memo: &PostalMemo, gazetteer: &Gazetteer) -> Membership {
        let mut so_far = Membership::Outside;
        for district in &self.districts {
            so_far = so_far.or(|| district.contains(place, memo, gazetteer));
            if so_far == Membership::Inside {
                break;
            }
        }
        so_far.or(|| self.in_shapes(place, gazetteer))
    }

    fn in_shapes(&self, place: &Place, gazetteer: &Gazetteer) -> Membership {
        if self.shapes.is_empty() || place.precision >= Precision::PostalPrefix {
            let inside = self.shapes.iter().any(|shape| shape.contains(place.lat, place.lon));
            return if inside { Membership::Inside } else { Membership::Outside };
        }
        // The point only stands for a country or a subdivision, so it can rule out just the shapes far from all of it.
        let table = gazetteer.table(place.country);
        let (extent, _) = table.extent_of(place.subdivision.as_deref().and_then(|code| table.index_of(code)));
        let middle = extent.middle.point();
        match extent.reach_km {
            Some(km) if !self.shapes.iter().any(|shape| shape.may_meet(&middle, km.into())) => Membership::Outside,
            _ => Membership::Unknown(Missing::Coordinates),
        }
    }
}
