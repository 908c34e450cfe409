//! Logs the failure of work that is tried many times a second: when it begins, when its cause changes, and when it ends.

pub(crate) struct Outage {
    effect: &'static str,
    cause: Option<String>,
}

impl Outage {
    pub(crate) fn of(effect: &'static str) -> Self {
        Self { effect, cause: None }
    }

    /// Takes the cause of the last try's failure, or none if it worked.
    pub(crate) fn note(&mut self, cause: Option<String>) {
        match &cause {
            same if *same == self.cause => {}
            Some(cause) => tracing::warn!("{}: {cause}", self.effect),
            None => tracing::info!("no longer so: {}", self.effect),
        }
        self.cause = cause;
    }
}
