//! Extractors whose every refusal is a problem document that names the field.

use std::{error::Error as _, time::Duration};

use axum::{
    body::{Bytes, to_bytes},
    extract::{FromRequest, FromRequestParts, Request},
    http::{Method, header::CONTENT_LENGTH, request::Parts},
};
use http_body_util::LengthLimitError;
use serde::de::DeserializeOwned;
use stockroute_wire::Code;

use crate::answer::Refusal;

const MAX_JSON_BYTES: usize = 8 << 20;
const JSON_TIMEOUT: Duration = Duration::from_secs(60);
/// A parser's message may quote the value, which can be megabytes long.
const MAX_DETAIL_CHARS: usize = 600;

/// A JSON body. No body at all stands for `{}`.
pub(crate) struct Json<T>(pub(crate) T);

pub(crate) struct Query<T>(pub(crate) T);

/// The ids in a path. One that could name nothing is not found, unless the request is to create it.
pub(crate) struct Path<T>(pub(crate) T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Json<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let bytes = body(request, MAX_JSON_BYTES, JSON_TIMEOUT).await?;
        let text = match bytes.trim_ascii() {
            [] => b"{}",
            // Serde would also read a struct from an array of its fields.
            [b'[', ..] => return Err(Refusal::new(Code::InvalidRequest, "the body must be a JSON object")),
            _ => &bytes[..],
        };
        // Tracking the path costs time, so only a body that has failed pays for it.
        let error = match serde_json::from_slice(text) {
            Ok(value) => return Ok(Self(value)),
            Err(error) => error,
        };
        match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(text)) {
            Err(located) if error.is_data() => Err(Refusal::new(Code::InvalidRequest, brief(&located))),
            Err(located) => Err(Refusal::malformed(format!("the body is not valid JSON: {}", brief(&located)))),
            Ok(_) => Err(Refusal::malformed(format!("the body is not valid JSON: {error}"))),
        }
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = serde_html_form::Deserializer::from_bytes(parts.uri.query().unwrap_or_default().as_bytes());
        serde_path_to_error::deserialize(query)
            .map(Self)
            .map_err(|error| Refusal::new(Code::InvalidRequest, brief(&error)))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send> FromRequestParts<S> for Path<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Refusal> {
        let creates = parts.method == Method::PUT && !parts.uri.path().starts_with("/v1/reservations/");
        match axum::extract::Path::from_request_parts(parts, state).await {
            Ok(axum::extract::Path(ids)) => Ok(Self(ids)),
            Err(error) if creates => Err(Refusal::new(Code::InvalidRequest, format!("id: {}", brief(&error)))),
            Err(_) => Err(Refusal::new(Code::NotFound, "there is nothing with that id")),
        }
    }
}

/// A whole body, refused as soon as it is known to be too large.
pub(crate) async fn body(request: Request, limit: usize, patience: Duration) -> Result<Bytes, Refusal> {
    check_length(&request, limit)?;
    match tokio::time::timeout(patience, to_bytes(request.into_body(), limit)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(error)) if error.source().is_some_and(|source| source.is::<LengthLimitError>()) => Err(too_large(limit)),
        Ok(Err(_)) => Err(Refusal::malformed("the body was cut short")),
        Err(_) => Err(Refusal::malformed(format!("the body did not arrive within {} seconds", patience.as_secs()))),
    }
}

pub(crate) fn check_length(request: &Request, limit: usize) -> Result<(), Refusal> {
    let declared = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    if declared > Some(limit as u64) { Err(too_large(limit)) } else { Ok(()) }
}

fn too_large(limit: usize) -> Refusal {
    Refusal::new(Code::TooLarge, format!("the body is larger than the limit of {} MiB", limit >> 20))
}

fn brief(error: &impl ToString) -> String {
    error.to_string().chars().take(MAX_DETAIL_CHARS).collect()
}
