//! Serving connections, none of which can keep its place, or hold up a stop, by being slow.

use std::{
    io::{self, IoSlice},
    pin::{Pin, pin},
    sync::Arc,
    task::{Context, Poll, ready},
    time::Duration,
};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    task::JoinHandle,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

/// More wait in the kernel's queue. This bounds the memory that any number of clients can take.
const MAX_CONNECTIONS: u32 = 16_384;
/// Left for the stores and the sinks.
const SPARE_FILES: u64 = 512;
const MAX_HEAD_BYTES: usize = 256 << 10;
/// How long, once the server is stopping, a client may take nothing of its answer.
const STALL_TIMEOUT: Duration = Duration::from_secs(2);

struct Connection {
    stream: TcpStream,
    patience: Duration,
    stopping: CancellationToken,
    /// Runs while a write is blocked.
    stall: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
}

/// Starts a task that ends once `stopping` is cancelled and every request under way is answered.
///
/// A client has `patience` to send the head of its next request, and to take more of an answer.
pub fn serve(socket: TcpListener, router: Router, patience: Duration, stopping: CancellationToken) -> JoinHandle<()> {
    tokio::spawn(accept(socket, router, patience, stopping))
}

async fn accept(mut socket: TcpListener, router: Router, patience: Duration, stopping: CancellationToken) {
    let most = connection_limit();
    let places = Arc::new(Semaphore::new(most as usize));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(MAX_HEAD_BYTES);

    let mut next = async || (places.clone().acquire_owned().await, axum::serve::Listener::accept(&mut socket).await.0);
    while let Some((place, stream)) = stopping.run_until_cancelled(next()).await {
        let _ = stream.set_nodelay(true);
        let stream = TokioIo::new(Connection { stream, patience, stopping: stopping.clone(), stall: None });
        let connection = http.serve_connection(stream, TowerToHyperService::new(router.clone()));
        let stopping = stopping.child_token();
        tokio::spawn(async move {
            let (_place, mut connection) = (place, pin!(connection));
            if stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
                connection.as_mut().graceful_shutdown();
                let _ = connection.await;
            }
        });
    }
    drop(socket);
    let _ = places.acquire_many(most).await;
}

/// Takes as many files as the system allows, since the usual 1,024 would end a rush early.
fn connection_limit() -> u32 {
    let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
    let wanted = u64::from(MAX_CONNECTIONS) + SPARE_FILES;
    let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(maximum.unwrap_or(wanted).min(wanted)), maximum });
    let files = getrlimit(Resource::Nofile).current.unwrap_or(wanted).min(wanted);
    files.saturating_sub(SPARE_FILES).max(files / 2) as u32
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let Self { stream, patience, stopping, stall } = self.get_mut();
        let written = Pin::new(stream).poll_write_vectored(cx, parts);
        if written.is_ready() {
            *stall = None;
            return written;
        }
        ready!(stall.get_or_insert_with(|| Box::pin(give_up(*patience, stopping.clone()))).as_mut().poll(cx));
        *stall = None;
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}

async fn give_up(patience: Duration, stopping: CancellationToken) {
    if timeout(patience, stopping.cancelled()).await.is_ok() {
        sleep(STALL_TIMEOUT).await;
    }
}
