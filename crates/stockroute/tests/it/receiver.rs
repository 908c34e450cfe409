//! An HTTP server on loopback that keeps what it is sent, and answers as the test says.

use std::sync::{Arc, Mutex};

use axum::{
    Router,
    http::{HeaderMap, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use serde_json::Value;
use stockroute_testkit::eventually;
use tokio::net::TcpListener;

type Answer = Box<dyn FnMut(&str) -> Response + Send>;

pub(crate) struct Receiver {
    pub(crate) port: u16,
    state: Arc<Mutex<(Answer, Vec<Received>)>>,
}

#[derive(Clone)]
pub(crate) struct Received {
    pub(crate) path: String,
    pub(crate) headers: HeaderMap,
    pub(crate) body: String,
    pub(crate) was_accepted: bool,
}

impl Receiver {
    pub(crate) async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let state: Arc<Mutex<(Answer, Vec<Received>)>> =
            Arc::new(Mutex::new((Box::new(|_| StatusCode::OK.into_response()), Vec::new())));
        let receiver = Self { port: listener.local_addr().unwrap().port(), state: state.clone() };
        let receive = move |uri: Uri, headers: HeaderMap, body: String| async move {
            let (answer, received) = &mut *state.lock().unwrap();
            let response = answer(&body);
            let was_accepted = response.status().is_success();
            received.push(Received { path: uri.path().into(), headers, body, was_accepted });
            response
        };
        tokio::spawn(axum::serve(listener, Router::new().fallback(receive)).into_future());
        receiver
    }

    pub(crate) fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}{path}", self.port)
    }

    pub(crate) fn answer<R: IntoResponse>(&self, mut answer: impl FnMut(&str) -> R + Send + 'static) {
        self.state.lock().unwrap().0 = Box::new(move |body| answer(body).into_response());
    }

    pub(crate) fn received(&self) -> Vec<Received> {
        self.state.lock().unwrap().1.clone()
    }

    /// Waits until it has accepted at least this many events, and gives them all.
    pub(crate) async fn events(&self, count: usize) -> Vec<Value> {
        eventually("the events arrive", async || {
            let accepted = self.received().into_iter().filter(|request| request.was_accepted);
            let events: Vec<_> = accepted.map(|request| serde_json::from_str(&request.body).unwrap()).collect();
            (events.len() >= count).then_some(events)
        })
        .await
    }
}
