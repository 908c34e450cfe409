//! The scripts of `lua/`, each with its includes and its flags.

use std::sync::LazyLock;

use redis::{ErrorKind, ServerErrorKind, ToRedisArgs, Value};

use crate::{Error, Redis, error::classify};

pub(crate) struct Script {
    source: String,
    digest: String,
}

macro_rules! script {
    ($file:literal, $flags:literal $(, $include:literal)*) => {
        LazyLock::new(|| {
            Script::new($flags, concat!(
                $("local ", $include, " = (function()\n", include_str!(concat!("../lua/include/", $include, ".lua")), "end)()\n",)*
                include_str!(concat!("../lua/", $file, ".lua")),
            ))
        })
    };
}

// A full Redis refuses only what takes more memory. No script is marked `no-writes`, so that a replica refuses all.
pub(crate) static APPLY: LazyLock<Script> = script!("apply", "", "partition", "moves");
pub(crate) static APPLY_WHEN_FULL: LazyLock<Script> = script!("apply", " flags=allow-oom", "partition", "moves");
pub(crate) static READ: LazyLock<Script> = script!("read", " flags=allow-oom", "partition");
pub(crate) static COMMIT: LazyLock<Script> = script!("commit", " flags=allow-oom", "partition");
pub(crate) static SWEEP: LazyLock<Script> = script!("sweep", " flags=allow-oom", "partition");
pub(crate) static RESET: LazyLock<Script> = script!("reset", " flags=allow-oom", "partition");
pub(crate) static LOAD: LazyLock<Script> = script!("load", " flags=allow-oom", "partition");
pub(crate) static GATE: LazyLock<Script> = script!("gate", " flags=allow-oom", "partition");

impl Script {
    fn new(flags: &str, body: &str) -> Self {
        const STRICT: &str =
            concat!("local redis = (function()\n", include_str!("../lua/include/strict.lua"), "end)()\n");
        let source = format!("#!lua{flags}\n{}{body}", if cfg!(debug_assertions) { STRICT } else { "" });
        Self { digest: redis::Script::new(&source).get_hash().into(), source }
    }

    /// Runs by digest, and else by `EVAL`, which unlike `SCRIPT LOAD` needs only the node that has the keys.
    pub(crate) async fn run(&self, redis: &Redis, keys: &[String], args: &impl ToRedisArgs) -> Result<Value, Error> {
        let call = |command, script: &str| redis::cmd(command).arg(script).arg(keys.len()).arg(keys).arg(args).take();
        match redis.try_run(&call("EVALSHA", &self.digest)).await? {
            Err(error) if error.kind() == ErrorKind::Server(ServerErrorKind::NoScript) => {
                redis.run(&call("EVAL", &self.source)).await
            }
            result => result.map_err(|error| classify(&error)),
        }
    }
}
