//! Webhooks: one signed `POST` an event, as the Standard Webhooks specification has it.

mod signature;
mod targets;

use std::{sync::OnceLock, time::Duration};

use jiff::Timestamp;
use reqwest::{Client, Response, StatusCode, header, redirect};
use serde::{Deserialize, Serialize};
use stockroute_wire::{ContentType, Delivery, current::Event};

pub use self::targets::Targets;
use crate::{
    Filter, USER_AGENT, cause,
    sink::{Delivered, Sink, Undelivered},
};

const ANSWER_TIMEOUT: Duration = Duration::from_secs(15);
/// Reading a short answer to its end lets the connection be used again.
const MAX_ANSWER_BYTES: usize = 64 << 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Endpoint {
    pub url: String,
    pub filter: Filter,
    pub secret: String,
}

/// The HTTP client that all webhooks share. It can reach only what the operator allows.
pub(crate) struct Courier {
    targets: Targets,
    /// Made at first use, as it has to load the root certificates.
    client: OnceLock<Result<Client, String>>,
}

pub(crate) struct Sender<'a> {
    pub(crate) courier: &'a Courier,
    pub(crate) endpoint: Endpoint,
    pub(crate) content_type: ContentType,
}

impl Endpoint {
    /// With a new secret.
    pub fn new(url: String, filter: Filter) -> Self {
        Self { url, filter, secret: signature::new_secret() }
    }
}

impl Courier {
    pub(crate) fn new(targets: Targets) -> Self {
        Self { targets, client: OnceLock::new() }
    }

    async fn post(&self, endpoint: &Endpoint, content_type: ContentType, event: &Event) -> Result<Response, String> {
        // What was allowed when the webhook was made may not be now.
        let url = self.targets.check(&endpoint.url)?;
        let client = self.client.get_or_init(|| {
            // A proxy or a redirect would lead to an address that nobody has checked.
            let client = Client::builder().no_proxy().redirect(redirect::Policy::none());
            client
                .dns_resolver(self.targets.clone())
                .timeout(ANSWER_TIMEOUT)
                .user_agent(USER_AGENT)
                .build()
                .map_err(cause)
        });
        let body = serde_json::to_vec(event).map_err(|error| error.to_string())?;
        let (id, second) = (event.id.to_string(), Timestamp::now().as_second());
        let signature = signature::sign(&endpoint.secret, &id, second, &body).ok_or("its secret cannot be read")?;
        let request = client
            .as_ref()?
            .post(url)
            .header(header::CONTENT_TYPE, content_type.as_str())
            .header("webhook-id", id)
            .header("webhook-timestamp", second)
            .header("webhook-signature", signature);
        request.body(body).send().await.map_err(cause)
    }
}

impl Sink for Sender<'_> {
    const BATCH: usize = 1;
    const LONGEST_BACKOFF: Duration = Duration::from_secs(3_600);

    async fn deliver(&mut self, events: &[Event], log: &mut Vec<Delivery>) -> Delivered<()> {
        for event in events {
            let entry = Delivery { time: Timestamp::now(), event: Some(event.id), ..Delivery::default() };
            let mut answer = self.courier.post(&self.endpoint, self.content_type, event).await.map_err(|error| {
                Undelivered { entry: Delivery { error: Some(error), ..entry.clone() }, ..Undelivered::default() }
            })?;
            let status = answer.status();
            let entry = Delivery { status: Some(status.as_u16()), ..entry };
            if !status.is_success() {
                let wait = answer.headers().get(header::RETRY_AFTER).and_then(|wait| wait.to_str().ok()?.parse().ok());
                return Err(Undelivered {
                    entry: Delivery { error: Some(format!("the receiver answered {status}")), ..entry },
                    retry_after: Duration::from_secs(wait.unwrap_or(0)),
                    is_final: status == StatusCode::GONE,
                });
            }
            log.push(entry);
            let mut read = 0;
            while read < MAX_ANSWER_BYTES
                && let Ok(Some(chunk)) = answer.chunk().await
            {
                read += chunk.len();
            }
        }
        Ok(())
    }
}
