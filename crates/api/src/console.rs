//! The console's files. They hold no business data, so they need no key: its pages call the API like any client.

use axum::{
    Router,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use rust_embed::Embed;
use stockroute_wire::Code;

use crate::{
    App,
    answer::{Refusal, Reply},
    caching::is_known,
    input::Path,
};

/// Trusted types with no policy make the browser refuse to parse any string as HTML.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
                      require-trusted-types-for 'script'; trusted-types 'none'";

/// A debug build reads them from disk.
#[derive(Embed)]
#[folder = "console/web"]
struct Files;

pub(crate) fn routes() -> Router<App> {
    Router::new()
        .route("/", get(async |request: HeaderMap| file("index.html", &request)))
        .route("/console/{*name}", get(async |Path(name): Path<String>, request: HeaderMap| file(&name, &request)))
}

fn file(name: &str, request: &HeaderMap) -> Reply {
    let file = Files::get(name).ok_or_else(|| Refusal::new(Code::NotFound, "the console has no such file"))?;
    let tag = format!("\"{}\"", hex::encode(&file.metadata.sha256_hash()[..16]));
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
        // The browser asks each time, so that it never mixes the modules of two versions.
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, &tag),
    ];
    if is_known(request, &tag) {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    Ok((headers, file.data).into_response())
}
