//! A refusal reaches a client that reads nothing until it has sent its whole file.

use stockroute_testkit::{ADMIN_KEY, Node};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
};

use crate::PROGRAM;

const MIB: usize = 1 << 20;

/// The status line of the answer to a file of `declared` MiB, of which `sent` are written first.
async fn answer(node: &Node, key: &str, declared: usize, sent: usize) -> String {
    let mut connection = TcpStream::connect(("127.0.0.1", node.port)).await.unwrap();
    let headers = format!("Host: shop\r\nAuthorization: Bearer {key}\r\nContent-Length: {}", declared * MIB);
    connection.write_all(format!("POST /v1/stock/imports HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).await.unwrap();
    let part = vec![b'x'; MIB];
    for _ in 0..sent {
        connection.write_all(&part).await.expect("the service reads what it has refused");
    }
    BufReader::new(connection).lines().next_line().await.unwrap().unwrap()
}

#[tokio::test]
async fn an_early_refusal_reaches_a_client_that_is_still_sending() {
    let node = Node::start(PROGRAM, &[]).await;
    assert!(answer(&node, ADMIN_KEY, 257, 257).await.contains(" 413 "));
    assert!(answer(&node, "revoked", 64, 64).await.contains(" 401 "));
}

#[tokio::test]
async fn a_file_past_the_limit_is_refused_unsent_and_without_a_turn() {
    let node = Node::start(PROGRAM, &[]).await;
    let mut others = Vec::new();
    for _ in 0..2 {
        let mut connection = BufReader::new(TcpStream::connect(("127.0.0.1", node.port)).await.unwrap());
        let headers = format!("Host: shop\r\nAuthorization: Bearer {ADMIN_KEY}\r\nExpect: 100-continue");
        let request = format!("POST /v1/stock/imports HTTP/1.1\r\n{headers}\r\nContent-Length: 9\r\n\r\n");
        connection.write_all(request.as_bytes()).await.unwrap();
        // An import is asked for its body once it has its turn.
        assert!((&mut connection).lines().next_line().await.unwrap().unwrap().contains(" 100 "));
        others.push(connection);
    }
    assert!(answer(&node, ADMIN_KEY, 257, 0).await.contains(" 413 "));
}
