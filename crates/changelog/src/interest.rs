//! Which events a reader gets, and under which of their names.

use std::collections::BTreeSet;

use stockroute_model::WarehouseId;
use stockroute_wire::{AnyEventType, WantedType};

use crate::Filter;

/// An empty list lets everything through, but a new type only under an older name.
#[derive(Debug, Clone, Default)]
pub struct Interest {
    pub types: Vec<WantedType>,
    pub warehouses: BTreeSet<WarehouseId>,
}

impl From<&Filter> for Interest {
    fn from(Filter { types, warehouses }: &Filter) -> Self {
        Self { types: types.iter().copied().map(WantedType::from).collect(), warehouses: warehouses.clone() }
    }
}

impl Interest {
    pub fn new(types: &[WantedType], warehouses: &[WarehouseId]) -> Self {
        let mut interest = Self { types: Vec::new(), warehouses: warehouses.iter().cloned().collect() };
        for kind in types {
            if !interest.types.contains(kind) {
                interest.types.push(*kind);
            }
        }
        interest
    }

    /// The type under which the reader gets an event of this type, if it gets it.
    pub(crate) fn name_for(&self, kind: AnyEventType) -> Option<AnyEventType> {
        if self.types.contains(&WantedType::EVERY) || self.types.contains(&WantedType::One(kind)) {
            return Some(kind);
        }
        let nearest = kind.nearest()?;
        (self.types.is_empty() || self.types.contains(&nearest.into())).then_some(AnyEventType::Original(nearest))
    }

    pub(crate) fn covers<'a>(&self, warehouses: impl IntoIterator<Item = &'a WarehouseId>) -> bool {
        self.warehouses.is_empty() || warehouses.into_iter().any(|id| self.warehouses.contains(id))
    }
}
