//! What a place's postal code says, worked out once for all the zones that it is tested against.

use std::sync::OnceLock;

use crate::{Place, gazetteer::table::Table, postal::Code};

/// Belongs to one place.
#[derive(Debug, Default)]
pub struct PostalMemo {
    code: OnceLock<Option<Code>>,
    contradiction: OnceLock<Option<Place>>,
    across_borders: OnceLock<Vec<Place>>,
}

impl PostalMemo {
    pub(super) fn code(&self, place: &Place) -> Option<Code> {
        *self.code.get_or_init(|| Code::parse(place.country, place.postal_code.as_deref()?).ok())
    }

    /// The place as its postal code has it, if that is in another subdivision than the one given.
    pub(super) fn contradiction(&self, place: &Place, table: &Table) -> Option<&Place> {
        let find = || Some(moved(place, table, table.contradiction(&self.code(place)?, given(place, table)?)?));
        self.contradiction.get_or_init(find).as_ref()
    }

    /// The place in each subdivision that its postal code may reach into.
    pub(super) fn across_borders(&self, place: &Place, table: &Table) -> &[Place] {
        self.across_borders.get_or_init(|| {
            let reached = self.code(place).map(|code| table.across_borders(&code, given(place, table)));
            reached.into_iter().flatten().map(|index| moved(place, table, index)).collect()
        })
    }
}

fn given(place: &Place, table: &Table) -> Option<u16> {
    table.index_of(place.subdivision.as_deref()?)
}

fn moved(place: &Place, table: &Table, subdivision: u16) -> Place {
    Place { subdivision: Some(table.subdivision(subdivision).code.clone()), ..place.clone() }
}
