//! Saving something only over what its editor read.

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::Error;

/// [`Error`] can gain no variant, so a failed precondition is told from other invalid states by this text.
pub(crate) const FAILED: &str = "what is stored is not what If-Match or If-None-Match expects; read it again";

#[derive(Debug, Clone, Default)]
pub enum Precondition {
    #[default]
    None,
    Absent,
    Present,
    /// What is stored has one of these [tags](entity_tag).
    Tagged(Vec<String>),
}

/// Is the same on every node for the same content.
pub fn entity_tag(content: &impl Serialize) -> String {
    let digest = Sha256::digest(serde_json::to_vec(content).unwrap_or_default());
    format!("\"{}\"", hex::encode(&digest[..16]))
}

impl Precondition {
    /// It also holds if what is wanted is stored already, so that a save whose answer was lost can be repeated.
    pub(crate) fn check<T: Serialize>(&self, stored: Option<T>, wanted: T) -> Result<(), Error> {
        let stored_tag = || stored.as_ref().map(entity_tag);
        let holds = match self {
            Self::None => true,
            Self::Absent => stored.is_none(),
            Self::Present => stored.is_some(),
            Self::Tagged(tags) => stored_tag().is_some_and(|tag| tags.contains(&tag)),
        };
        if holds || stored_tag() == Some(entity_tag(&wanted)) {
            Ok(())
        } else {
            Err(Error::InvalidState(FAILED.into()))
        }
    }
}
