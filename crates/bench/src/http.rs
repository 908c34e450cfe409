//! The least HTTP/1.1 client that will do, as the load generator shares its cores with what it measures.

use std::io::Write;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

pub(crate) struct Connection {
    stream: TcpStream,
    /// From the request line's version to the last header that never changes.
    common: String,
    request: Vec<u8>,
    answer: Vec<u8>,
}

impl Connection {
    pub(crate) async fn open(port: u16, key: &str) -> Self {
        let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let common =
            format!("HTTP/1.1\r\nhost: 127.0.0.1\r\nauthorization: Bearer {key}\r\ncontent-type: application/json");
        Self { stream, common, request: Vec::new(), answer: Vec::with_capacity(4096) }
    }

    /// The answer's status and body.
    pub(crate) async fn post(&mut self, path: &str, idempotency_key: Option<u128>, body: &[u8]) -> (u16, &[u8]) {
        self.request.clear();
        write!(self.request, "POST {path} {}\r\ncontent-length: {}\r\n", self.common, body.len()).unwrap();
        if let Some(key) = idempotency_key {
            write!(self.request, "idempotency-key: {key:x}\r\n").unwrap();
        }
        self.request.extend_from_slice(b"\r\n");
        self.request.extend_from_slice(body);
        self.stream.write_all(&self.request).await.unwrap();

        self.answer.clear();
        loop {
            assert!(self.stream.read_buf(&mut self.answer).await.unwrap() > 0, "the server hung up");
            if let Some((status, body_at)) = whole(&self.answer) {
                return (status, &self.answer[body_at..]);
            }
        }
    }
}

/// The status and where the body begins, once all of an answer has come.
fn whole(bytes: &[u8]) -> Option<(u16, usize)> {
    let mut headers = [httparse::EMPTY_HEADER; 16];
    let mut answer = httparse::Response::new(&mut headers);
    let httparse::Status::Complete(body_at) = answer.parse(bytes).unwrap() else { return None };
    let length = answer.headers.iter().find(|header| header.name.eq_ignore_ascii_case("content-length"));
    let length: usize = str::from_utf8(length.expect("an answer gives its length").value).unwrap().parse().unwrap();
    (bytes.len() >= body_at + length).then_some((answer.code?, body_at))
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_answer_is_whole_only_with_its_last_byte() {
        let answer = b"HTTP/1.1 201 Created\r\nContent-Length: 2\r\n\r\n{}";
        assert!((0..answer.len()).all(|length| super::whole(&answer[..length]).is_none()));
        assert_eq!(super::whole(answer), Some((201, answer.len() - 2)));
    }
}
