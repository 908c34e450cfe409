//! `ETag`, `If-Match` and `If-None-Match` on what a `PUT` replaces whole.

use axum::{
    extract::FromRequestParts,
    http::{header, request::Parts},
    response::IntoResponse,
};
use stockroute_fulfillment::Precondition;

use crate::{
    answer::{Refusal, Reply},
    caching::tags_in,
};

pub(crate) struct OnlyIf(pub(crate) Precondition);

impl<S: Send + Sync> FromRequestParts<S> for OnlyIf {
    type Rejection = Refusal;

    async fn from_request_parts(Parts { headers, .. }: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let [wanted, unwanted] = [header::IF_MATCH, header::IF_NONE_MATCH]
            .map(|name| headers.contains_key(&name).then(|| Vec::from_iter(tags_in(headers, name))));
        Ok(Self(match (wanted.as_deref(), unwanted.as_deref()) {
            (None, None) => Precondition::None,
            (None, Some(["*"])) => Precondition::Absent,
            (Some(["*"]), None) => Precondition::Present,
            (Some(tags), None) => Precondition::Tagged(tags.iter().map(ToString::to_string).collect()),
            _ => return Err(Refusal::malformed("If-None-Match: a PUT takes only `*` there, and then no If-Match")),
        }))
    }
}

/// Adds to an answer the [tag](stockroute_fulfillment::entity_tag) of what a `PUT` of its resource would replace.
pub(crate) fn tagged(tag: String, reply: Reply) -> Reply {
    Ok(([(header::ETAG, tag)], reply?).into_response())
}
