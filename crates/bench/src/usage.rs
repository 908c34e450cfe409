//! What processes use. It reads `/proc`, so it needs Linux.

use std::fs;

const TICK_MICROSECONDS: f64 = 10_000.0;

/// The user and system time of a process and of its children, living or not.
pub fn cpu_microseconds(id: u32) -> f64 {
    family(id).map(|stat| stat.own_ticks + stat.ended_children_ticks).sum::<f64>() * TICK_MICROSECONDS
}

/// The time of a process with one thread, to the microsecond.
pub fn thread_microseconds(id: u32) -> f64 {
    let figures = fs::read_to_string(format!("/proc/{id}/schedstat")).unwrap();
    figures.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e3
}

/// This process's time, without the servers that it started.
pub fn own_cpu_microseconds() -> f64 {
    Stat::of(std::process::id()).unwrap().own_ticks * TICK_MICROSECONDS
}

/// The resident memory of a process and of its children, with the pages that they share counted once.
pub fn megabytes(id: u32) -> f64 {
    let kibibytes = |stat: Stat| {
        let summary = fs::read_to_string(format!("/proc/{}/smaps_rollup", stat.id)).ok()?;
        summary.lines().find_map(|line| line.strip_prefix("Pss:"))?.split_whitespace().next()?.parse::<f64>().ok()
    };
    family(id).filter_map(kibibytes).sum::<f64>() * 1024.0 / 1e6
}

/// The most that was ever resident, where Linux tells it.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

struct Stat {
    id: u32,
    parent: u32,
    own_ticks: f64,
    ended_children_ticks: f64,
}

impl Stat {
    fn of(id: u32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let ticks = |first: usize| fields[first..first + 2].iter().map(|ticks| ticks.parse::<f64>().unwrap()).sum();
        Some(Self { id, parent: fields[1].parse().ok()?, own_ticks: ticks(11), ended_children_ticks: ticks(13) })
    }
}

fn family(id: u32) -> impl Iterator<Item = Stat> {
    let ids = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    ids.filter_map(Stat::of).filter(move |stat| stat.id == id || stat.parent == id)
}
