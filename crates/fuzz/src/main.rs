//! libFuzzer's program, for the target that `FUZZ_TARGET` names.

#![no_main]

use std::sync::LazyLock;

use stockroute_fuzz::{Target, target};

static TARGET: LazyLock<Target> =
    LazyLock::new(|| target(&std::env::var("FUZZ_TARGET").unwrap_or_default()).expect("FUZZ_TARGET names a target"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    TARGET(input);
});
