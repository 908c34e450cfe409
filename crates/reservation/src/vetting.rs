//! Refuses at the start, with the reason, a Redis that could not keep stock safe or would not let a node work.

use redis::InfoDict;

use crate::{ConnectError, Error, Redis};

/// A use of each command that nodes send or that their scripts call. `KEY` stands for any key of ours.
const COMMANDS: [&str; 19] = [
    "PING",
    "EVAL script 1 KEY",
    "EVALSHA digest 1 KEY",
    "TIME",
    "HGET KEY field",
    "HMGET KEY field",
    "HSET KEY field value",
    "HDEL KEY field",
    "HLEN KEY",
    "HSCAN KEY 0",
    "ZADD KEY 0 member",
    "ZREM KEY member",
    "ZRANGE KEY 0 0",
    "ZSCAN KEY 0",
    "XADD KEY * field value",
    "XLEN KEY",
    "XRANGE KEY - +",
    "XTRIM KEY MINID 0",
    "UNLINK KEY",
];

/// Returns the names of those among its arguments that the user may not run. It runs none of them.
const DENIED: &str = r"
    local denied = {}
    for _, command in ipairs(ARGV) do
        local words = {}
        for word in command:gmatch('%S+') do words[#words + 1] = word end
        if not redis.acl_check_cmd(unpack(words)) then denied[#denied + 1] = words[1] end
    end
    return denied";

pub(crate) fn check_server(info: &InfoDict) -> Result<(), ConnectError> {
    let text = |field: &str| info.get::<String>(field).unwrap_or_default();
    let version = text("redis_version");
    if version.split('.').next().and_then(|major| major.parse::<u32>().ok()) < Some(7) {
        return Err(ConnectError::TooOld(version));
    }
    // Valkey has its own name for the field.
    if [text("redis_mode"), text("server_mode")].contains(&"sentinel".into()) {
        return Err(ConnectError::url("that is a Sentinel: write redis+sentinel://host:port/name"));
    }
    match text("maxmemory_policy") {
        policy if policy.is_empty() => {
            tracing::warn!("Redis does not say what its maxmemory-policy is: see that it is not an allkeys one");
            Ok(())
        }
        // A volatile policy evicts only keys that have a time to live, and none of ours has.
        policy if policy == "noeviction" || policy.starts_with("volatile-") => Ok(()),
        policy => Err(ConnectError::Evicts(policy)),
    }
}

impl Redis {
    /// Names the commands that this user needs and may not run, if there are any.
    #[doc(hidden)]
    pub async fn lacking_rights(&self) -> Result<Option<String>, Error> {
        let uses = COMMANDS.map(|command| command.replace("KEY", "stockroute:{0}:rights"));
        let denied: Vec<String> = match self.run(redis::cmd("EVAL").arg(DENIED).arg(0).arg(&uses)).await {
            Err(error) if error.is_denied() => vec!["EVAL".into()],
            answer => redis::from_redis_value(answer?)?,
        };
        let advice = || format!("its ACL must allow this user {} on the keys stockroute:*", denied.join(", "));
        Ok((!denied.is_empty()).then(advice))
    }

    pub(crate) async fn check_rights(&self) -> Result<(), ConnectError> {
        match self.lacking_rights().await {
            Ok(Some(lacking)) => return Err(Error::denied(&lacking).into()),
            Ok(None) => {}
            // It may be loading, or between primaries. A node looks again while it runs.
            Err(error) => tracing::info!(%error, "the rights of the Redis user could not be checked"),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(fields: &str) -> Option<String> {
        check_server(&InfoDict::new(&fields.replace(' ', "\n"))).err().map(|error| error.to_string())
    }

    #[test]
    fn a_redis_older_than_seven_is_refused() {
        let vetted = |version| refusal(&format!("redis_version:{version} maxmemory_policy:noeviction"));
        assert_eq!(vetted("6.2.14").unwrap(), "Redis 6.2.14 is too old: Stockroute needs 7.0 or later");
        assert_eq!([vetted("7.0.0"), vetted("10.1.0")], [None, None]);
    }

    #[test]
    fn only_a_policy_that_can_evict_stock_is_refused() {
        for policy in ["volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl"] {
            assert_eq!(refusal(&format!("redis_version:7.1.0 maxmemory_policy:{policy}")), None);
        }
        assert_eq!(refusal("redis_version:7.1.0"), None);
        assert!(refusal("redis_version:7.1.0 maxmemory_policy:allkeys-lfu").unwrap().contains("can delete stock"));
    }

    #[test]
    fn a_sentinel_of_redis_or_valkey_gets_the_hint() {
        for field in ["redis_mode", "server_mode"] {
            assert!(refusal(&format!("redis_version:7.2.4 {field}:sentinel")).unwrap().contains("redis+sentinel://"));
        }
    }
}
