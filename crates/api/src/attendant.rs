//! What is done for every request: it gets an id, runs to its end, and is counted and logged.

use std::time::Instant;

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderName, HeaderValue, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::future::BoxFuture;
use stockroute_wire::Code;
use tokio::runtime::Handle;
use tracing::Instrument;

use crate::{App, fairness, linger, metrics::Answered};

pub(crate) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 128;
const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/// A request runs to its end even if the client hangs up. So a change leaves nothing for a sweeper, and a search keeps
/// its turn for as long as the database is at work on it.
struct Unstoppable(Option<BoxFuture<'static, Response>>);

impl Unstoppable {
    async fn finish(mut self) -> Response {
        let response = self.0.as_mut().expect("it is taken only at the end").await;
        self.0 = None;
        response
    }
}

impl Drop for Unstoppable {
    fn drop(&mut self) {
        if let (Some(work), Ok(runtime)) = (self.0.take(), Handle::try_current()) {
            runtime.spawn(work);
        }
    }
}

pub(crate) async fn attend(State(app): State<App>, request: Request, next: Next) -> Response {
    let (began, id) = (Instant::now(), request_id(&request));
    let method = METHODS.into_iter().find(|known| request.method() == *known).unwrap_or("other");
    // A path or a query may hold a SKU or a postal code, so only the route is kept.
    let route = request.extensions().get::<MatchedPath>().map_or("unknown", MatchedPath::as_str).to_owned();
    let span = tracing::info_span!("request", id = id.to_str().unwrap_or_default());

    let mut request = linger::read_to_end(request);
    let work: BoxFuture<_> = match app.identify(&mut request, &route) {
        Ok(None) => Box::pin(next.run(request).instrument(span.clone())),
        Ok(Some(share)) => Box::pin(fairness::run(share, request, next).instrument(span.clone())),
        Err(refusal) => Box::pin(async { refusal.into_response() }),
    };
    let mut response = Unstoppable(Some(work)).finish().await;

    let (took, code) = (began.elapsed(), response.extensions().get::<Code>().copied());
    let answered = Answered { method, route, status: response.status().as_u16() };
    app.metrics().record(&answered, took, code);
    let Answered { route, status, .. } = answered;
    tracing::debug!(target: "access", parent: &span, method, route, status, microseconds = took.as_micros() as u64);
    if code == Some(Code::Internal) {
        tracing::error!(parent: &span, method, route, "the request met a fault");
    }
    response.headers_mut().insert(REQUEST_ID, id);
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

/// The caller's own, if it can stand in a log as it is.
fn request_id(request: &Request) -> HeaderValue {
    let is_plain = |id: &&HeaderValue| {
        (1..=MAX_ID_BYTES).contains(&id.len())
            && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.:=".contains(byte))
    };
    request.headers().get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| rand::random::<u64>().into())
}
