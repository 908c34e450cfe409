//! Lets a refusal reach a client that is still sending.
//!
//! Closing a connection with bytes unread resets it, and a client that writes its whole body before it reads, as
//! Python's does, then sees a broken pipe in place of the answer. So what a route leaves unread is read and dropped.

use std::{
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::{
    body::{Body, Bytes, HttpBody},
    extract::Request,
    http::header::EXPECT,
};
use http_body::{Frame, SizeHint};
use http_body_util::BodyExt;

/// The answer has gone out by then; this bounds only how long its connection is kept.
const LINGER: Duration = Duration::from_secs(30);

struct Lingering {
    body: Body,
    /// A client that sent `Expect: 100-continue` sends nothing until the body is first read.
    is_arriving: bool,
}

pub(crate) fn read_to_end(request: Request) -> Request {
    if request.body().is_end_stream() {
        return request;
    }
    let is_arriving = !request.headers().contains_key(EXPECT);
    request.map(|body| Body::new(Lingering { body, is_arriving }))
}

impl HttpBody for Lingering {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        let frame = ready!(Pin::new(&mut self.body).poll_frame(context));
        self.is_arriving = matches!(frame, Some(Ok(_)));
        Poll::Ready(frame)
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}

impl Drop for Lingering {
    fn drop(&mut self) {
        if self.is_arriving && !self.body.is_end_stream() {
            let mut body = std::mem::take(&mut self.body);
            tokio::spawn(tokio::time::timeout(LINGER, async move { while let Some(Ok(_)) = body.frame().await {} }));
        }
    }
}
