//! A reader of server-sent events.

use reqwest::Response;
use serde_json::Value;

pub struct Feed {
    response: Response,
    unread: Vec<u8>,
    /// What a browser would send as `Last-Event-ID`.
    pub last_id: String,
}

impl Feed {
    pub(crate) fn new(response: Response) -> Self {
        assert_eq!(response.status(), 200);
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Self { response, unread: Vec::new(), last_id: String::new() }
    }

    /// The next event's data. None once the server has ended the stream in good order.
    pub async fn next(&mut self) -> Option<Value> {
        let mut data = None;
        loop {
            let Some(end) = self.unread.iter().position(|byte| *byte == b'\n') else {
                self.unread.extend(self.response.chunk().await.unwrap()?);
                continue;
            };
            let line = String::from_utf8(self.unread.drain(..=end).collect()).unwrap();
            match line.trim_end().split_once(": ") {
                Some(("id", id)) => self.last_id = id.into(),
                Some(("data", json)) => data = Some(serde_json::from_str(json).unwrap()),
                None if data.is_some() => return data,
                _ => {}
            }
        }
    }

    pub async fn take(&mut self, count: usize) -> Vec<Value> {
        let mut events = Vec::new();
        while events.len() < count {
            events.push(self.next().await.expect("the feed has ended"));
        }
        events
    }
}
