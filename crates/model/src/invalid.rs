/// A value that breaks a rule. The text says what to change.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Invalid(pub String);

impl Invalid {
    /// A complaint about the named field.
    pub fn field(name: impl std::fmt::Display, complaint: impl std::fmt::Display) -> Self {
        Self(format!("{name}: {complaint}"))
    }
}
