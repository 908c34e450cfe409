//! Circles and polygons.

use geo::{
    Area as _, BoundingRect, ConvexHull, Coord, InteriorPoint, LineString, Polygon, Rect,
    coordinate_position::{CoordPos, coord_pos_relative_to_ring},
};

use crate::{EARTH_RADIUS_KM, Point};

/// A web map that is panned once around the world gives longitudes up to this.
const MAX_LONGITUDE: f64 = 540.0;

#[derive(Debug, Clone)]
pub(super) struct Shape {
    /// A point of the shape, as latitude and longitude.
    pub(super) anchor: (f64, f64),
    /// The circle itself, or one around the polygon.
    center: Point,
    radius_km: f64,
    /// A polygon's outline and then its holes; a circle has none.
    rings: Vec<Ring>,
}

/// A closed line on the plane of longitude and latitude, which runs on past ±180 where it crosses the antimeridian.
#[derive(Debug, Clone)]
pub(super) struct Ring {
    line: LineString,
    bounds: Rect,
}

impl Shape {
    pub(super) fn circle(lat: f64, lon: f64, radius_km: f64) -> Self {
        Self { anchor: (lat, lon), center: Point::new(lat, lon), radius_km, rings: Vec::new() }
    }

    pub(super) fn polygon(rings: Vec<Ring>) -> Option<Self> {
        let Ring { line, bounds } = rings.first()?;
        let inner = Polygon::new(line.clone(), Vec::new()).interior_point().map_or(bounds.center(), Coord::from);
        // From the middle of the bounds, any point is reached along a meridian and then a parallel.
        let radius_km = (bounds.height() + bounds.width()).to_radians() / 2.0 * EARTH_RADIUS_KM;
        let center = Point::new(bounds.center().y, bounds.center().x);
        Some(Self { anchor: (inner.y, (inner.x + 180.0).rem_euclid(360.0) - 180.0), center, radius_km, rings })
    }

    /// A corner is far quicker to test than a circle.
    pub(super) fn effort(&self) -> usize {
        1 + self.rings.iter().map(|ring| ring.line.0.len()).sum::<usize>() / 16
    }

    /// The edge belongs to the shape.
    pub(super) fn contains(&self, lat: f64, lon: f64) -> bool {
        match self.rings.split_first() {
            None => self.center.distance_km(&Point::new(lat, lon)) <= self.radius_km,
            Some((outline, holes)) => {
                outline.position(lat, lon) != CoordPos::Outside
                    && holes.iter().all(|hole| hole.position(lat, lon) != CoordPos::Inside)
            }
        }
    }

    /// False only if nothing within `reach_km` of `point` is in the shape.
    pub(super) fn may_meet(&self, point: &Point, reach_km: f64) -> bool {
        self.center.distance_km(point) <= self.radius_km + reach_km
    }
}

impl Ring {
    pub(super) fn new(positions: &[Vec<f64>]) -> Result<Self, String> {
        let mut written = Self::read(positions)?;
        written.close();
        let line = match unwrapped(&written) {
            line if line.is_closed() && has_area(&line) => line,
            // A band around the world, or a cap that follows the map's edge, means what it says.
            line if line.is_closed() || written.lines().any(|edge| edge.dx().abs() == 360.0) => written,
            _ => return Err("goes around a pole: draw it along the antimeridian and the pole's latitude".into()),
        };
        match line.bounding_rect() {
            Some(bounds) if bounds.width() > 360.0 => Err("spans more than 360 degrees of longitude".into()),
            Some(bounds) if has_area(&line) => Ok(Self { line, bounds }),
            _ => Err("encloses nothing: it needs three corners that are not in line, in order around it".into()),
        }
    }

    /// Whether all of its positions are in line. One that goes round the world along a parallel is not.
    pub(super) fn is_flat(positions: &[Vec<f64>]) -> bool {
        let is_small = |line: &LineString| line.bounding_rect().is_some_and(|bounds| bounds.width() < 180.0);
        Self::read(positions).is_ok_and(|line| is_small(&line) && line.convex_hull().unsigned_area() == 0.0)
    }

    fn read(positions: &[Vec<f64>]) -> Result<LineString, String> {
        let read = |(index, position): (usize, &Vec<f64>)| match position[..] {
            [x, y] | [x, y, _]
                if x.abs() <= MAX_LONGITUDE && y.abs() <= 90.0 && position.iter().all(|n| n.is_finite()) =>
            {
                Ok(Coord { x, y })
            }
            _ => Err(format!("position {index} must be [longitude, latitude], within ±{MAX_LONGITUDE} and ±90")),
        };
        positions.iter().enumerate().map(read).collect::<Result<_, _>>().map(LineString)
    }

    fn position(&self, lat: f64, lon: f64) -> CoordPos {
        let (min, max) = (self.bounds.min(), self.bounds.max());
        if !(min.y..=max.y).contains(&lat) {
            return CoordPos::Outside;
        }
        let turns = [0.0, 360.0, -360.0, 720.0, -720.0].into_iter().map(|turn| lon + turn);
        turns
            .filter(|x| (min.x..=max.x).contains(x))
            .map(|x| coord_pos_relative_to_ring(Coord { x, y: lat }, &self.line))
            .find(|&position| position != CoordPos::Outside)
            .unwrap_or(CoordPos::Outside)
    }
}

fn has_area(line: &LineString) -> bool {
    Polygon::new(line.clone(), Vec::new()).unsigned_area() > 0.0
}

/// The ring with each edge going the short way round, so that 170 to -170 becomes 170 to 190.
fn unwrapped(ring: &LineString) -> LineString {
    if ring.coords().any(|at| at.x.abs() > 180.0) {
        return ring.clone();
    }
    let mut turn = 0.0;
    let rest = ring.lines().map(|edge| {
        // An edge from the antimeridian to elsewhere already says which side it is on.
        let one_end_on_it = (edge.start.x.abs() == 180.0) != (edge.end.x.abs() == 180.0);
        if edge.dx().abs() > 180.0 && !one_end_on_it {
            turn -= 360.0_f64.copysign(edge.dx());
        }
        Coord { x: edge.end.x + turn, y: edge.end.y }
    });
    ring.coords().take(1).copied().chain(rest).collect()
}
