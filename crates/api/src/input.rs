//! Extractors whose every refusal is a problem document that names the field.

use std::fmt::Display;

use axum::{
    extract::{FromRequest, FromRequestParts, Request},
    http::{Method, request::Parts},
};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};
use stockroute_wire::{
    Code,
    wording::{brief, mistake},
};

use crate::{answer::Refusal, body};

/// Two bytes of JSON can be hundreds in memory, long before a list's own limit is checked.
const MAX_JSON_CONTAINERS: usize = 250_000;

/// A JSON body. No body at all stands for `{}`.
pub(crate) struct Json<T>(pub(crate) T);

/// The body of a `PUT`, which may be the resource just as it was read, with the fields that only answers have.
#[derive(serde::Deserialize)]
pub(crate) struct Resource(Map<String, Value>);

pub(crate) struct Query<T>(pub(crate) T);

/// The ids in a path. One that could name nothing is not found, unless the request is to create it.
pub(crate) struct Path<T>(pub(crate) T);

impl Resource {
    /// Drops from each item of a list the fields that only answers have.
    pub(crate) fn without_in_each(mut self, list: &str, derived: &[&str]) -> Self {
        let items = self.0.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        items
            .filter_map(Value::as_object_mut)
            .for_each(|item| item.retain(|field, _| !derived.contains(&field.as_str())));
        self
    }

    /// What is to be stored under `id`. The `derived` fields are worked out anew.
    pub(crate) fn parse<T: DeserializeOwned>(mut self, id: &str, derived: &[&str]) -> Result<T, Refusal> {
        // No client could ask for such an id, so one that lists the ids and reads each would fail.
        if matches!(id, "." | "..") {
            return Err(Refusal::new(
                Code::InvalidRequest,
                "id: must not be `.` or `..`, which clients drop from a URL",
            ));
        }
        if self.0.remove("id").is_some_and(|given| given != id) {
            return Err(Refusal::new(
                Code::InvalidRequest,
                format!("id: must be {id}, as in the path, or be left out"),
            ));
        }
        self.0.retain(|field, _| !derived.contains(&field.as_str()));
        serde_path_to_error::deserialize(Value::Object(self.0)).map_err(|error| invalid(&error))
    }
}

impl<S: Send + Sync, T: DeserializeOwned + Send + 'static> FromRequest<S> for Json<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let bytes = body::json(request).await?;
        if bytes.len() <= body::SMALL_JSON_BYTES {
            return Self::parse(&bytes);
        }
        let parsed = tokio::task::spawn_blocking(move || Self::parse(&bytes)).await;
        parsed.unwrap_or_else(|crash| Err(Refusal::new(Code::Internal, crash)))
    }
}

impl<T: DeserializeOwned> Json<T> {
    fn parse(bytes: &[u8]) -> Result<Self, Refusal> {
        if bytes.len() > MAX_JSON_CONTAINERS && containers(bytes) > MAX_JSON_CONTAINERS {
            let detail = format!("the body has more than the limit of {MAX_JSON_CONTAINERS} objects and lists");
            return Err(Refusal::new(Code::TooLarge, detail));
        }
        let text = match bytes.trim_ascii() {
            [] => b"{}",
            // Serde would also read a struct from an array of its fields.
            [b'[', ..] => return Err(Refusal::new(Code::InvalidRequest, "the body must be a JSON object")),
            _ => bytes,
        };
        // Tracking the path costs time, so only a body that has failed pays for it.
        let error = match serde_json::from_slice(text) {
            Ok(value) => return Ok(Self(value)),
            Err(error) => error,
        };
        match serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_slice(text)) {
            Err(located) if error.is_data() || serde_json::from_slice::<IgnoredAny>(text).is_ok() => {
                Err(invalid(&located))
            }
            Err(located) => Err(Refusal::malformed(format!("the body is not valid JSON: {}", brief(&located)))),
            Ok(_) => Err(Refusal::malformed(format!("the body is not valid JSON: {error}"))),
        }
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = serde_html_form::Deserializer::from_bytes(parts.uri.query().unwrap_or_default().as_bytes());
        serde_path_to_error::deserialize(query).map(Self).map_err(|error| invalid(&error))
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

/// Counts objects and lists without building them.
fn containers(json: &[u8]) -> usize {
    let (mut bytes, mut is_text, mut count) = (json.iter(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_text = !is_text,
            b'{' | b'[' if !is_text => count += 1,
            _ => {}
        }
    }
    count
}

fn invalid(error: &serde_path_to_error::Error<impl Display>) -> Refusal {
    Refusal::new(Code::InvalidRequest, mistake(error.path(), error.inner()))
}
