//! Holds a seller's or a warehouse's request to its party's [`Share`]: it waits for a turn, pays for its work, and keeps
//! the turn until its answer has been read.

use std::{future::poll_fn, pin::pin, sync::Arc, time::Instant};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    http::header::{CONTENT_LENGTH, CONTENT_TYPE},
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::TryStreamExt;
use stockroute_fulfillment::{Share, Work};
use stockroute_wire::Code;

use crate::answer::Refusal;

/// An answer up to this size fits in a socket's buffer, so it leaves the node's memory at once.
const SMALL_ANSWER_BYTES: u64 = 16 << 10;

pub(crate) async fn run(share: Share, request: Request, next: Next) -> Response {
    let Some(turn) = share.admit().await else {
        let detail = "this key's seller or warehouse has more work under way than its share; send less at once";
        return Refusal::new(Code::RateLimited, detail).into_response();
    };
    let mut work = pin!(next.run(request));
    let timed = poll_fn(|context| {
        let began = Instant::now();
        let polled = work.as_mut().poll(context);
        share.charge(Work::Time(began.elapsed()));
        polled
    });
    let response = timed.await;
    share.charge(Work::Bytes(response.body().size_hint().lower() as usize));
    // A followed feed never ends, and has a limit of its own.
    let is_feed = response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "text/event-stream");
    if is_feed { response } else { keep_until_read(response, turn) }
}

/// Drops `turn` only when the last of a response has been sent, or its connection has closed.
pub(crate) fn keep_until_read(response: Response, turn: impl Send + Sync + 'static) -> Response {
    let length = response.body().size_hint().exact();
    if length.is_some_and(|length| length <= SMALL_ANSWER_BYTES) {
        return response;
    }
    let ((mut head, body), turn) = (response.into_parts(), Arc::new(turn));
    head.headers.extend(length.map(|length| (CONTENT_LENGTH, length.into())));
    let parts = body.into_data_stream().map_ok(move |bytes| Bytes::from_owner(Unsent { bytes, _turn: turn.clone() }));
    Response::from_parts(head, Body::from_stream(parts))
}

/// The server takes a body's bytes at once, and holds them until the client reads them.
struct Unsent<T> {
    bytes: Bytes,
    _turn: Arc<T>,
}

impl<T> AsRef<[u8]> for Unsent<T> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
