//! Replays the seeds, which include every input that the fuzzer has found a fault with.

#![allow(clippy::unwrap_used, reason = "a failure here should fail the test")]

use std::{
    fs,
    path::{Path, PathBuf},
};

use stockroute_fuzz::{TARGETS, target};

#[test]
fn a_seed_is_accepted_unless_its_name_says_that_it_is_refused() {
    let folders = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds"));
    let folders: Vec<_> = folders.iter().filter(|path| path.is_dir()).collect();
    assert!(folders.iter().map(|folder| name(folder)).eq(TARGETS.map(|(name, _)| name)));
    for folder in folders {
        for seed in entries(folder) {
            println!("{}", seed.display());
            let is_accepted = target(name(folder)).unwrap()(&fs::read(&seed).unwrap());
            assert_eq!(is_accepted, !name(&seed).starts_with("refused-"), "{}", seed.display());
        }
    }
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}
