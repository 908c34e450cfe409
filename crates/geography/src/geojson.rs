//! GeoJSON as maps export it, where polygons come wrapped in features and collections.

use serde::Deserialize;

use crate::Geometry;

/// A ring is a list of positions, and a polygon is its outline and then its holes.
type Polygon = Vec<Vec<Vec<f64>>>;

/// Other members, such as `bbox` and `properties`, are ignored.
#[derive(Deserialize)]
#[serde(tag = "type")]
pub(crate) enum GeoJson {
    Polygon { coordinates: Polygon },
    MultiPolygon { coordinates: Vec<Polygon> },
    Feature { geometry: Option<Box<GeoJson>> },
    FeatureCollection { features: Vec<GeoJson> },
    GeometryCollection { geometries: Vec<GeoJson> },
}

impl From<GeoJson> for Geometry {
    fn from(written: GeoJson) -> Self {
        match written {
            GeoJson::Polygon { coordinates } => Self::Polygon(coordinates),
            GeoJson::MultiPolygon { coordinates } => Self::MultiPolygon(coordinates),
            GeoJson::Feature { geometry } => geometry.map_or(Self::MultiPolygon(Vec::new()), |inner| (*inner).into()),
            GeoJson::FeatureCollection { features: members } | GeoJson::GeometryCollection { geometries: members } => {
                let polygons = |member: GeoJson| match member.into() {
                    Self::Polygon(polygon) => vec![polygon],
                    Self::MultiPolygon(polygons) => polygons,
                };
                Self::MultiPolygon(members.into_iter().flat_map(polygons).collect())
            }
        }
    }
}
