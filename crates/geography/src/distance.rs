//! Great-circle distance.

/// The mean radius of the Earth, on which every distance is measured.
pub const EARTH_RADIUS_KM: f64 = 6371.0088;

/// A position as a unit vector, so that a distance costs one square root and one arcsine.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point([f64; 3]);

impl Point {
    /// From degrees.
    pub fn new(lat: f64, lon: f64) -> Self {
        let (sin_lat, cos_lat) = lat.to_radians().sin_cos();
        let (sin_lon, cos_lon) = lon.to_radians().sin_cos();
        Self([cos_lat * cos_lon, cos_lat * sin_lon, sin_lat])
    }

    /// The haversine distance: the haversine of an angle is the square of half its chord.
    #[inline]
    pub fn distance_km(&self, other: &Self) -> f64 {
        2.0 * EARTH_RADIUS_KM * self.half_chord(other).min(1.0).asin()
    }

    /// The distance straight through the earth, which is quicker to find and never more than [`Self::distance_km`].
    #[inline]
    pub fn chord_km(&self, other: &Self) -> f64 {
        2.0 * EARTH_RADIUS_KM * self.half_chord(other).min(1.0)
    }

    #[inline]
    fn half_chord(&self, other: &Self) -> f64 {
        let (a, b) = (&self.0, &other.0);
        let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
        (x * x + y * y + z * z).sqrt() / 2.0
    }
}

/// Names the coordinate that is out of range, and why.
pub(crate) fn check_degrees(lat: f64, lon: f64) -> Result<(), (&'static str, String)> {
    for (field, value, limit) in [("lat", lat, 90.0), ("lon", lon, 180.0)] {
        if !(-limit..=limit).contains(&value) {
            return Err((field, format!("{value:?} is not between -{limit} and {limit}")));
        }
    }
    Ok(())
}
