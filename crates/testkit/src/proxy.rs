use std::{
    collections::HashSet,
    io,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU16, AtomicUsize, Ordering::SeqCst},
    },
};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    task::JoinHandle,
};
use tokio_util::sync::CancellationToken;

/// Stands between a client and one of the test's own servers, and breaks their connections on demand.
pub struct Proxy {
    pub port: u16,
    state: Arc<State>,
    listener: JoinHandle<()>,
}

#[derive(Default)]
struct State {
    target: AtomicU16,
    is_blocked: AtomicBool,
    loses_replies: AtomicBool,
    silenced: AtomicUsize,
    connections: Mutex<CancellationToken>,
    /// The ports that its connections to the server have come from.
    own_ports: Mutex<HashSet<u16>>,
}

impl Proxy {
    pub async fn to(port: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let state = Arc::new(State { target: port.into(), ..State::default() });
        Self {
            port: listener.local_addr().unwrap().port(),
            listener: tokio::spawn(accept(listener, state.clone())),
            state,
        }
    }

    /// Closes the open connections.
    fn cut(&self) {
        std::mem::take(&mut *self.state.connections.lock()).cancel();
    }

    /// Closes the open connections, and every new one until [`Self::mend`].
    pub fn block(&self) {
        self.state.is_blocked.store(true, SeqCst);
        self.cut();
    }

    /// Passes requests on and swallows what comes back, until [`Self::mend`].
    pub fn lose_replies(&self) {
        self.state.loses_replies.store(true, SeqCst);
    }

    /// Closes the open connections, and sends new ones to another server, as a failover does.
    pub fn switch_to(&self, port: u16) {
        self.send_new_connections_to(port);
        self.cut();
    }

    /// Leaves the open connections with the server that they have.
    pub fn send_new_connections_to(&self, port: u16) {
        self.state.target.store(port, SeqCst);
    }

    /// Whether a connection that the server sees coming from a port is one of this proxy's.
    pub fn connects_from(&self, port: u16) -> bool {
        self.state.own_ports.lock().contains(&port)
    }

    /// How many connections have lost a reply so far.
    pub fn silent_connections(&self) -> usize {
        self.state.silenced.load(SeqCst)
    }

    /// Lets new connections work, while those that have lost a reply stay open and silent, as after a network fault.
    pub fn mend_for_new_connections(&self) {
        self.state.loses_replies.store(false, SeqCst);
    }

    pub fn mend(&self) {
        self.cut();
        self.state.loses_replies.store(false, SeqCst);
        self.state.is_blocked.store(false, SeqCst);
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.listener.abort();
        self.cut();
    }
}

async fn accept(listener: TcpListener, state: Arc<State>) {
    while let Ok((client, _)) = listener.accept().await {
        let cut = state.connections.lock().clone();
        if !state.is_blocked.load(SeqCst) {
            tokio::spawn(cut.run_until_cancelled_owned(pass(client, state.clone())));
        }
    }
}

async fn pass(mut client: TcpStream, state: Arc<State>) -> io::Result<()> {
    let mut server = TcpStream::connect(("127.0.0.1", state.target.load(SeqCst))).await?;
    state.own_ports.lock().insert(server.local_addr()?.port());
    client.set_nodelay(true).and(server.set_nodelay(true))?;
    let ((mut requests, mut to_client), (mut replies, mut to_server)) = (client.split(), server.split());
    let pass_replies = async {
        let (mut buffer, mut has_lost) = (vec![0; 64 * 1024], false);
        while let length @ 1.. = replies.read(&mut buffer).await? {
            // TCP never delivers what follows a gap.
            if !has_lost && state.loses_replies.load(SeqCst) {
                has_lost = true;
                state.silenced.fetch_add(1, SeqCst);
            }
            if !has_lost {
                to_client.write_all(&buffer[..length]).await?;
            }
        }
        Ok(())
    };
    tokio::select! {
        ended = tokio::io::copy(&mut requests, &mut to_server) => ended.map(drop),
        ended = pass_replies => ended,
    }
}
