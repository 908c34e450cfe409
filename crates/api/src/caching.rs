//! Answers that are asked for often, and that a client may keep.

use std::hash::{DefaultHasher, Hash, Hasher};

use axum::{
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;

use crate::{answer::Reply, internal_error};

/// Writing more rows than this takes too long for an async thread.
const QUICK_ROWS: usize = 2_000;

/// An entity tag, without its mark of weakness.
pub(crate) fn tag_of(figures: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    figures.hash(&mut hasher);
    format!("\"{:016x}\"", hasher.finish())
}

/// The tags in a header, without the mark of weakness that a proxy adds when it compresses an answer.
pub(crate) fn tags_in(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lists = request.get_all(name).iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).map(|tag| tag.trim().trim_start_matches("W/"))
}

/// Whether `If-None-Match` has the tag.
pub(crate) fn is_known(request: &HeaderMap, tag: &str) -> bool {
    tags_in(request, header::IF_NONE_MATCH).any(|known| known == tag || known == "*")
}

/// A 304 if the client has these figures, and else the body.
///
/// The tag is weak because `as_of` moves without it. `private` keeps the answer out of shared caches, some of which
/// ignore `Vary`, and `Vary` keeps two keys apart in one browser.
pub(crate) fn revalidated(request: &HeaderMap, tag: &str, body: impl FnOnce() -> Response) -> Response {
    let terms = [(header::CACHE_CONTROL, "private, max-age=1"), (header::VARY, "Authorization")];
    let response = if is_known(request, tag) { StatusCode::NOT_MODIFIED.into_response() } else { body() };
    (terms, [(header::ETAG, format!("W/{tag}"))], response).into_response()
}

/// As [`revalidated`], for an answer all of which goes into its tag.
pub(crate) fn tagged_json(request: &HeaderMap, answer: &impl Serialize) -> Response {
    let Ok(json) = serde_json::to_vec(answer) else { return internal_error() };
    revalidated(request, &tag_of(&json), || ([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

pub(crate) async fn aside_if_long(rows: usize, write: impl FnOnce() -> Response + Send + 'static) -> Reply {
    if rows <= QUICK_ROWS {
        return Ok(write());
    }
    Ok(tokio::task::spawn_blocking(write).await.unwrap_or_else(|_| internal_error()))
}
