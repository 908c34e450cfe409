//! Sits between a coordinator and Redis, and sees each of the protocol's messages.

use std::{io, sync::Arc};

use parking_lot::Mutex;
use redis::{Cmd, aio::MultiplexedConnection};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
};
use tokio_util::sync::CancellationToken;

/// `EVALSHA`, the digest, the number of keys, seven keys, seven arguments, and two for the first write.
const WORDS_OF_A_WRITE: usize = 19;
const KEYS: std::ops::Range<usize> = 3..10;

type Words = Vec<Vec<u8>>;

pub(crate) struct Tap {
    pub(crate) port: u16,
    /// Cancelled when the coordinator is cut off for good.
    pub(crate) stopped: CancellationToken,
    redis: MultiplexedConnection,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// How many writes may pass. Until this is set, none is counted.
    allowance: Option<usize>,
    repeats: bool,
    /// With the one that was withheld.
    writes: Vec<Words>,
}

impl Tap {
    pub(crate) async fn to(port: u16, redis: MultiplexedConnection) -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (stopped, state) = (CancellationToken::new(), Mutex::default());
        let tap = Arc::new(Self { port: listener.local_addr().unwrap().port(), stopped, redis, state });
        let accepting = tap.clone();
        tokio::spawn(tap.stopped.clone().run_until_cancelled_owned(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(accepting.stopped.clone().run_until_cancelled_owned(accepting.clone().pass(client, port)));
            }
        }));
        tap
    }

    /// Lets this many writes through and stops at the next. With `repeats`, each is sent twice, as a driver may.
    pub(crate) fn arm(&self, allowance: usize, repeats: bool) {
        *self.state.lock() = State { allowance: Some(allowance), repeats, writes: Vec::new() };
    }

    pub(crate) fn writes_seen(&self) -> usize {
        self.state.lock().writes.len()
    }

    /// Delivers every write again, the withheld one too, newest first.
    pub(crate) async fn deliver_late(&self) {
        let writes = self.state.lock().writes.clone();
        for words in writes.iter().rev() {
            self.run::<redis::Value>(Cmd::new().arg(words)).await;
        }
    }

    /// Puts a partition back to its oldest state that still has the ledger's head. True if that lost an entry.
    pub(crate) async fn take_back(&self, partition: u16, committed: u64) -> bool {
        let writes = self.state.lock().writes.clone();
        let tag = format!("stockroute:{{{partition}.");
        for (index, words) in
            writes.iter().enumerate().filter(|(_, words)| words[KEYS.start].starts_with(tag.as_bytes()))
        {
            let number = async |meta: &[u8]| self.run::<Option<u64>>(redis::cmd("HGET").arg(meta).arg("number")).await;
            let (then, now) = (number(&backup(index, &words[KEYS.start])).await, number(&words[KEYS.start]).await);
            if then >= Some(committed) {
                let mut restore = redis::pipe();
                for key in &words[KEYS] {
                    restore.del(key).cmd("COPY").arg(backup(index, key)).arg(key);
                }
                restore.atomic().exec_async(&mut self.redis.clone()).await.unwrap();
                return then < now;
            }
        }
        false
    }

    async fn run<T: redis::FromRedisValue>(&self, command: &Cmd) -> T {
        command.query_async(&mut self.redis.clone()).await.unwrap()
    }

    async fn pass(self: Arc<Self>, client: TcpStream, port: u16) -> io::Result<()> {
        let server = TcpStream::connect(("127.0.0.1", port)).await?;
        client.set_nodelay(true).and(server.set_nodelay(true))?;
        let (mut client, mut server) = (BufReader::new(client), BufReader::new(server));
        loop {
            let (request, words) = frame(&mut client).await?;
            let mut copies = 1;
            if let Some((index, is_allowed, repeats)) = self.note(&words) {
                if !is_allowed {
                    self.stopped.cancel();
                    return Ok(());
                }
                let mut save = redis::pipe();
                words[KEYS].iter().for_each(|key| _ = save.cmd("COPY").arg(key).arg(backup(index, key)));
                save.atomic().exec_async(&mut self.redis.clone()).await.unwrap();
                copies += usize::from(repeats);
            }
            let mut reply = Vec::new();
            for _ in 0..copies {
                server.write_all(&request).await?;
                reply = frame(&mut server).await?.0;
            }
            client.write_all(&reply).await?;
        }
    }

    fn note(&self, words: &Words) -> Option<(usize, bool, bool)> {
        let mut state = self.state.lock();
        let allowance = state.allowance.filter(|_| words.len() >= WORDS_OF_A_WRITE)?;
        state.writes.push(words.clone());
        Some((state.writes.len() - 1, state.writes.len() <= allowance, state.repeats))
    }
}

fn backup(index: usize, key: &[u8]) -> Vec<u8> {
    [format!("before-{index}:").as_bytes(), key].concat()
}

/// One RESP value's bytes, and the strings in it.
async fn frame(stream: &mut BufReader<TcpStream>) -> io::Result<(Vec<u8>, Words)> {
    let (mut bytes, mut words, mut values) = (Vec::new(), Vec::new(), 1);
    while values > 0 {
        let start = bytes.len();
        if stream.read_until(b'\n', &mut bytes).await? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        values -= 1;
        match (bytes[start], String::from_utf8_lossy(&bytes[start + 1..]).trim().parse::<usize>()) {
            (b'*', Ok(count)) => values += count,
            (b'$', Ok(length)) => {
                let mut word = vec![0; length + 2];
                stream.read_exact(&mut word).await?;
                bytes.extend(&word);
                words.push(word[..length].to_vec());
            }
            _ => {}
        }
    }
    Ok((bytes, words))
}
