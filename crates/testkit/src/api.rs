//! A client that speaks plain JSON, so that tests share no types with the product.

use std::{pin::Pin, sync::LazyLock};

use reqwest::{Client, Method, RequestBuilder, header::HeaderMap};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use crate::{Feed, PATIENCE, POLL};

#[derive(Clone)]
pub struct Api {
    pub url: String,
    pub key: String,
    client: Client,
}

/// Awaiting it sends it once.
#[must_use]
pub struct Request(RequestBuilder);

#[derive(Debug, Clone)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    /// Null unless the text is JSON.
    pub body: Value,
    pub text: String,
}

/// An order for New York.
pub fn order(lines: &[(&str, u32)]) -> Value {
    let lines: Vec<_> = lines.iter().map(|(sku, quantity)| json!({"sku": sku, "quantity": quantity})).collect();
    json!({"destination": {"country": "US", "postal_code": "10001"}, "lines": lines})
}

impl Api {
    pub fn new(url: &str, key: &str) -> Self {
        #[expect(deprecated, reason = "ring builds with a C compiler alone, and in seconds")]
        static TLS: LazyLock<bool> =
            LazyLock::new(|| rustls::crypto::ring::default_provider().install_default().is_ok());
        LazyLock::force(&TLS);
        let client = Client::builder().no_proxy().tls_certs_only([]).timeout(PATIENCE);
        // An import that waits for its turn reads nothing of its file meanwhile.
        #[cfg(target_os = "linux")]
        let client = client.tcp_user_timeout(None);
        let client = client.build().unwrap();
        Self { url: url.into(), key: key.into(), client }
    }

    pub fn with_key(&self, key: &str) -> Self {
        Self { key: key.into(), ..self.clone() }
    }

    pub fn request(&self, method: &str, path: &str) -> Request {
        let method = Method::from_bytes(method.to_uppercase().as_bytes()).unwrap();
        Request(self.client.request(method, format!("{}{path}", self.url)).bearer_auth(&self.key))
    }

    pub fn get(&self, path: &str) -> Request {
        self.request("GET", path)
    }

    pub fn post(&self, path: &str, body: Value) -> Request {
        self.request("POST", path).json(&body)
    }

    pub fn put(&self, path: &str, body: Value) -> Request {
        self.request("PUT", path).json(&body)
    }

    /// A client with a new key, made from these fields and a name.
    pub async fn as_role(&self, mut key: Value) -> Self {
        key["name"] = key["role"].clone();
        self.with_key(self.post("/v1/keys", key).await.ok()["key"].as_str().unwrap())
    }

    /// A warehouse at a ZIP code whose shipments cost a fixed amount, with stock.
    pub async fn warehouse(&self, id: &str, postal_code: &str, per_shipment: u32, stock: &[(&str, i64)]) {
        let rates = json!([{"per_shipment": per_shipment}]);
        let warehouse = json!({"address": {"country": "US", "postal_code": postal_code}, "rates": rates});
        self.put(&format!("/v1/warehouses/{id}"), warehouse).await.ok();
        if !stock.is_empty() {
            self.adjust(id, stock).await.ok();
        }
    }

    pub fn adjust(&self, warehouse: &str, lines: &[(&str, i64)]) -> Request {
        let lines: Vec<_> = lines.iter().map(|(sku, delta)| json!({"sku": sku, "delta": delta})).collect();
        self.post(&format!("/v1/warehouses/{warehouse}/adjustments"), json!({"reason": "received", "lines": lines}))
    }

    pub fn hold(&self, lines: &[(&str, u32)]) -> Request {
        self.post("/v1/reservations", order(lines))
    }

    pub fn sell(&self, lines: &[(&str, u32)]) -> Request {
        let mut sale = order(lines);
        sale["confirm"] = true.into();
        self.post("/v1/reservations", sale)
    }

    /// A step such as `confirm`, on a reservation as the API gave it.
    pub fn step(&self, reservation: &Value, step: &str, body: Value) -> Request {
        self.post(&format!("/v1/reservations/{}/{step}", reservation["id"].as_str().unwrap()), body)
    }

    /// `ship` or `reject`, on a reservation's shipment from a warehouse.
    pub fn shipment_step(&self, reservation: &Value, warehouse: &str, step: &str, body: Value) -> Request {
        let shipment = reservation["shipments"].as_array().unwrap().iter().rfind(|one| one["warehouse"] == warehouse);
        self.step(reservation, &format!("shipments/{}/{step}", shipment.unwrap()["id"].as_str().unwrap()), body)
    }

    pub fn reread(&self, reservation: &Value) -> Request {
        self.get(&format!("/v1/reservations/{}", reservation["id"].as_str().unwrap()))
    }

    pub async fn cell(&self, warehouse: &str, sku: &str) -> Value {
        let request = self.get(&format!("/v1/warehouses/{warehouse}/stock")).query(&[("sku", sku)]);
        request.until_answered().await.ok()["items"][0].clone()
    }

    /// A cell's `on_hand`, `held` and `committed`.
    pub async fn levels(&self, warehouse: &str, sku: &str) -> [u64; 3] {
        let cell = self.cell(warehouse, sku).await;
        ["on_hand", "held", "committed"].map(|field| cell[field].as_u64().unwrap_or_else(|| panic!("no cell {sku}")))
    }

    /// Every event so far that a query string selects.
    pub async fn events(&self, query: &str) -> Vec<Value> {
        let (mut events, mut request) = (Vec::new(), self.get(&format!("/v1/events?{query}")));
        loop {
            let page = request.until_answered().await.ok();
            events.extend(page["items"].as_array().unwrap().iter().cloned());
            if page["more"] == false {
                return events;
            }
            request = self.get(&format!("/v1/events?{query}")).query(&[("after", page["next"].as_str().unwrap())]);
        }
    }

    /// Every item of a list, page by page.
    pub async fn all(&self, path: &str) -> Vec<Value> {
        let (mut items, mut after) = (Vec::new(), None::<String>);
        loop {
            let query: Vec<_> = after.iter().map(|after| ("after", after.as_str())).collect();
            let page = self.get(path).query(&query).until_answered().await.ok();
            items.extend(page["items"].as_array().unwrap().iter().cloned());
            match page["next"].as_str() {
                Some(next) => after = Some(next.into()),
                None => return items,
            }
        }
    }
}

impl Request {
    pub fn json(self, body: &Value) -> Self {
        Self(self.0.json(body))
    }

    pub fn bytes(self, body: impl Into<Vec<u8>>) -> Self {
        Self(self.0.body(body.into()))
    }

    pub fn query(self, pairs: &[(&str, &str)]) -> Self {
        Self(self.0.query(pairs))
    }

    pub fn header(self, name: &str, value: &str) -> Self {
        Self(self.0.header(name, value))
    }

    /// For a request that may take longer than [`PATIENCE`].
    pub fn patience(self, limit: std::time::Duration) -> Self {
        Self(self.0.timeout(limit))
    }

    pub fn key(self, idempotency_key: &str) -> Self {
        self.header("Idempotency-Key", idempotency_key)
    }

    /// Asks for server-sent events.
    pub async fn follow(self) -> Feed {
        Feed::new(self.header("Accept", "text/event-stream").0.send().await.unwrap())
    }

    pub async fn try_send(&self) -> reqwest::Result<Reply> {
        let response = self.0.try_clone().unwrap().send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = String::from_utf8_lossy(&response.bytes().await?).into_owned();
        Ok(Reply { status, headers, body: serde_json::from_str(&text).unwrap_or_default(), text })
    }

    /// The size of a success's body, for a benchmark that should not time the parsing of it.
    pub async fn download(self) -> usize {
        self.0.send().await.unwrap().error_for_status().unwrap().bytes().await.unwrap().len()
    }

    /// The answer's status, for a load generator. Its body is read and thrown away.
    pub async fn status(&self) -> reqwest::Result<u16> {
        let mut response = self.0.try_clone().unwrap().send().await?;
        while response.chunk().await?.is_some() {}
        Ok(response.status().as_u16())
    }

    /// Repeats the request while its outcome is in doubt, as the contract tells clients to.
    pub async fn until_answered(&self) -> Reply {
        let began = Instant::now();
        loop {
            match self.try_send().await {
                Ok(reply) if reply.status != 503 && reply.body["code"] != "in_progress" => return reply,
                doubt => assert!(began.elapsed() < PATIENCE, "the request was never answered: {doubt:?}"),
            }
            sleep(POLL).await;
        }
    }
}

impl IntoFuture for Request {
    type Output = Reply;
    type IntoFuture = Pin<Box<dyn Future<Output = Reply> + Send>>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async move { self.try_send().await.unwrap() })
    }
}

impl Reply {
    /// The body of a success.
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{} {}", self.status, self.text);
        self.body
    }

    /// The body of a problem document with this status and code.
    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Value {
        assert_eq!((self.status, self.body["code"].as_str()), (status, Some(code)), "{}", self.text);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        self.body
    }

    /// Asserts an `invalid_request` whose detail has this in it.
    #[track_caller]
    pub fn invalid(self, named: &str) {
        let status = if self.status == 400 { 400 } else { 422 };
        let detail = self.refused(status, "invalid_request")["detail"].to_string();
        assert!(detail.contains(named), "{detail} does not name {named}");
    }

    pub fn is_replay(&self) -> bool {
        self.headers.get("idempotent-replayed").is_some_and(|value| value == "true")
    }
}
