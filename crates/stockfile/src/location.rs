//! From what a file calls a location to a warehouse.

use std::collections::HashMap;

use compact_str::ToCompactString;
use stockroute_model::WarehouseId;
use unicode_normalization::UnicodeNormalization;

use crate::{escape::unescape_text, reason::Cause, row::Value};

pub(crate) struct Directory<'a> {
    exact: HashMap<&'a str, Result<&'a WarehouseId, Cause>>,
    folded: HashMap<String, Result<&'a WarehouseId, Cause>>,
}

impl<'a> Directory<'a> {
    pub(crate) fn new(warehouses: &'a [(WarehouseId, Option<String>)]) -> Self {
        let mut folded = HashMap::new();
        for (id, name) in warehouses {
            for name in name.as_deref().into_iter().chain([id.as_str()]) {
                let known = folded.entry(fold(name)).or_insert(Ok(id));
                if *known != Ok(id) {
                    *known = Err(Cause::AmbiguousLocation);
                }
            }
        }
        // Ids go in last and win, so that an export always reads back, whatever the warehouses are named.
        let names = warehouses.iter().filter_map(|(_, name)| name.as_deref()).map(|name| (name, folded[&fold(name)]));
        let exact = names.chain(warehouses.iter().map(|(id, _)| (id.as_str(), Ok(id)))).collect();
        Self { exact, folded }
    }

    pub(crate) fn find(&self, location: &Value) -> Result<&'a WarehouseId, Cause> {
        let location = location.to_compact_string();
        let location = unescape_text(&location).unwrap_or(&location);
        let found = self.exact.get(location).or_else(|| self.folded.get(&fold(location)));
        found.copied().unwrap_or(Err(Cause::UnknownLocation))
    }
}

fn fold(name: &str) -> String {
    let plain: String = name.nfkc().flat_map(char::to_lowercase).collect();
    plain.split_whitespace().collect::<Vec<_>>().join(" ")
}
