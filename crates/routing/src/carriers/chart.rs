//! A zone chart, checked, and packed so that each of thousands of stores can have its own.

use std::collections::BTreeSet;

use compact_str::CompactString;
use stockroute_geography::{Country, Missing, Place, PostalMemo, PrefixRanges, RangeError};
use stockroute_model::{CardZone, ChartRow, Invalid, Label, ZoneChart};

use crate::limits::{MAX_CARD_ZONES, MAX_CHART_ROWS, MAX_CHART_SERVICES, at_most};

/// Stands in a cell for a service that does not deliver. No zone has this number.
const NONE: u8 = u8::MAX;

#[derive(Debug)]
pub(crate) struct Chart {
    pub country: Country,
    pub services: Vec<Label>,
    /// Each row's first prefix and last.
    pub prefixes: Vec<[CompactString; 2]>,
    ranges: PrefixRanges,
    /// Sorted.
    zones: Vec<CardZone>,
    /// Row by row, each service's place in `zones`.
    cells: Vec<u8>,
    /// For each service, the places of the zones that it has.
    used: Vec<Vec<u8>>,
}

impl Chart {
    pub(super) fn new(chart: ZoneChart) -> Result<Self, Invalid> {
        check_shape(&chart)?;
        let ZoneChart { country, services, rows, .. } = chart;
        let ranges = PrefixRanges::compile(country, rows.iter().map(|row| (row.from.as_str(), row.to.as_str())));
        let ranges = ranges.map_err(|error| match error {
            RangeError::Unreadable { range, reason } => Invalid::field(format_args!("rows[{range}]"), reason),
            RangeError::Overlap { range, earlier } => {
                let [own, other] = [range, earlier].map(|row| format!("{}-{}", rows[row].from, rows[row].to));
                Invalid::field(format_args!("rows[{range}]"), format_args!("{own} overlaps {other}, in an earlier row"))
            }
        })?;
        let all_cells = || rows.iter().flat_map(|row| &row.zones);
        let zones: Vec<_> = all_cells().flatten().collect::<BTreeSet<_>>().into_iter().cloned().collect();
        at_most("rows", zones.len(), MAX_CARD_ZONES, "different zones")?;
        let place = |zone: &CardZone| zones.binary_search(zone).map_or(NONE, |place| place as u8);
        let cells: Vec<_> = all_cells().map(|zone| zone.as_ref().map_or(NONE, place)).collect();
        let used_by = |service| {
            let places = cells.iter().copied().skip(service).step_by(services.len()).filter(|&place| place != NONE);
            places.collect::<BTreeSet<_>>().into_iter().collect()
        };
        let used = (0..services.len()).map(used_by).collect();
        let mut prefixes: Vec<_> = rows.into_iter().map(|row| [row.from, row.to]).collect();
        prefixes.shrink_to_fit();
        Ok(Self { country, services, prefixes, ranges, zones, cells, used })
    }

    /// As it was put.
    pub(super) fn spec(&self) -> ZoneChart {
        let row = |([from, to], cells): (&[CompactString; 2], &[u8])| {
            ChartRow::new(from, to, cells.iter().map(|&place| self.zones.get(usize::from(place)).cloned()).collect())
        };
        let rows = self.prefixes.iter().zip(self.cells.chunks(self.services.len())).map(row).collect();
        ZoneChart::new(self.country, self.services.clone(), rows)
    }

    /// The place of the service with this name, in any case.
    pub(crate) fn service(&self, name: &str) -> Option<usize> {
        self.services.iter().position(|service| service.as_str().eq_ignore_ascii_case(name))
    }

    pub(crate) fn zones_of(&self, service: usize) -> impl Iterator<Item = &CardZone> {
        self.used[service].iter().map(|&place| &self.zones[usize::from(place)])
    }

    /// A place's zone under a service, or the part of its address that would tell.
    pub(crate) fn zone(&self, service: usize, place: &Place, memo: &PostalMemo) -> Result<Option<&CardZone>, Missing> {
        let cell = self.ranges.find(place, memo)?.map(|row| self.cells[row * self.services.len() + service]);
        Ok(cell.and_then(|place| self.zones.get(usize::from(place))))
    }
}

fn check_shape(ZoneChart { services, rows, .. }: &ZoneChart) -> Result<(), Invalid> {
    at_most("services", services.len(), MAX_CHART_SERVICES, "services")?;
    at_most("rows", rows.len(), MAX_CHART_ROWS, "rows")?;
    if services.is_empty() || rows.is_empty() {
        return Err(Invalid::field(if rows.is_empty() { "rows" } else { "services" }, "a chart needs at least one"));
    }
    let mut seen = BTreeSet::new();
    if let Some(twice) = services.iter().find(|service| !seen.insert(service.as_str().to_ascii_lowercase())) {
        return Err(Invalid::field("services", format_args!("{twice} stands twice")));
    }
    match rows.iter().position(|row| row.zones.len() != services.len()) {
        Some(index) => Err(Invalid::field(
            format_args!("rows[{index}].zones"),
            format_args!("needs one for each of the {} services; write null where there is none", services.len()),
        )),
        None => Ok(()),
    }
}
