//! Requests to the API, each repeated until it is answered or its time is up.

use std::time::Duration;

use bytes::Bytes;
use futures_util::{StreamExt, stream};
use indicatif::ProgressBar;
use reqwest::{Body, Method, RequestBuilder, header, redirect};
use serde::{Serialize, de::DeserializeOwned};
use stockroute_wire::{
    Code, Cursor, MAX_PAGE, Page,
    current::{ExplainedProblem, PROGRESS_LINES},
};
use tokio::time::{Instant, sleep};
use url::Url;
use uuid::Uuid;

use crate::{
    failure::{Exit, Failure},
    output::{note, progress},
    progress_lines,
    settings::Settings,
};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);
/// Room for the largest file to wait its turn, travel and be applied.
const FILE_TIMEOUT: Duration = Duration::from_secs(1_800);
/// A service that has never been reached is more likely a wrong URL than a restart.
const FIRST_CONTACT: Duration = Duration::from_secs(2);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(5);
const UPLOAD_STEP_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub(crate) struct Client {
    http: reqwest::Client,
    url: Url,
    key: String,
    idempotency_key: String,
    patience: Duration,
}

/// Why an attempt gave no result.
enum Miss {
    Final(Failure),
    /// Nothing was sent.
    Unreached(String),
    Passing {
        cause: String,
        retry_after: Duration,
    },
}

impl Client {
    pub(crate) fn new(settings: &Settings) -> Result<Self, Failure> {
        let mut http = reqwest::Client::builder()
            .user_agent(concat!("stockroute/", env!("CARGO_PKG_VERSION")))
            .connect_timeout(CONNECT_TIMEOUT)
            // A redirect would turn a change into a GET.
            .redirect(redirect::Policy::none());
        // An import that waits for its turn reads nothing of its file meanwhile, which is no dead connection.
        #[cfg(target_os = "linux")]
        {
            http = http.tcp_user_timeout(None);
        }
        if settings.is_loopback() {
            http = http.no_proxy();
        }
        if settings.url.scheme() == "http" {
            // Plain HTTP should work on a computer that has no root certificates.
            http = http.tls_certs_only([]);
        }
        Ok(Self {
            http: http.build().map_err(|error| Failure::new(Exit::Fault, cause(error)))?,
            url: settings.url.clone(),
            key: settings.key()?,
            idempotency_key: settings.idempotency_key.clone().unwrap_or_else(|| Uuid::new_v4().to_string()),
            patience: Duration::from_secs(settings.retry_seconds.into()),
        })
    }

    /// For each further change that one command sends to one path.
    pub(crate) fn with_new_idempotency_key(&self) -> Self {
        Self { idempotency_key: Uuid::new_v4().to_string(), ..self.clone() }
    }

    /// `query` is one of the API's query types, or `&()` for none.
    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str, query: &impl Serialize) -> Result<T, Failure> {
        let url = self.url(path, query)?;
        self.parse(&self.send(false, &ProgressBar::hidden(), || self.http.get(url.clone())).await?)
    }

    /// The items of every page, up to `most`. The query's own `after` and `limit` are replaced.
    pub(crate) async fn list<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &impl Serialize,
        most: Option<usize>,
    ) -> Result<Vec<T>, Failure> {
        let first = self.url(path, query)?;
        let filters: Vec<_> = first.query_pairs().filter(|(name, _)| name != "after" && name != "limit").collect();
        let (bar, mut items, mut after) = (progress("{spinner} {human_pos} read"), Vec::new(), None::<Cursor>);
        while let wanted @ 1.. = most.unwrap_or(usize::MAX).saturating_sub(items.len()) {
            let mut url = first.clone();
            url.query_pairs_mut()
                .clear()
                .extend_pairs(&filters)
                .append_pair("limit", &wanted.min(MAX_PAGE as usize).to_string())
                .extend_pairs(after.as_ref().map(|cursor| ("after", cursor.as_str())));
            let page: Page<T> = self.parse(&self.send(false, &bar, || self.http.get(url.clone())).await?)?;
            items.extend(page.items);
            bar.set_position(items.len() as u64);
            after = page.next;
            if after.is_none() {
                break;
            }
        }
        Ok(items)
    }

    /// A `POST` that changes nothing.
    pub(crate) async fn ask<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T, Failure> {
        let url = self.url(path, &())?;
        self.parse(&self.send(false, &ProgressBar::hidden(), || self.http.post(url.clone()).json(body)).await?)
    }

    pub(crate) async fn change<T: DeserializeOwned>(
        &self,
        method: Method,
        path: &str,
        body: &impl Serialize,
    ) -> Result<T, Failure> {
        let url = self.url(path, &())?;
        let request = || self.http.request(method.clone(), url.clone()).json(body);
        self.parse(&self.send(true, &ProgressBar::hidden(), request).await?)
    }

    pub(crate) async fn delete(&self, path: &str) -> Result<(), Failure> {
        let url = self.url(path, &())?;
        self.send(true, &ProgressBar::hidden(), || self.http.delete(url.clone())).await.map(drop)
    }

    /// Deletes what must be there, and gives it as it was.
    pub(crate) async fn remove<T: DeserializeOwned>(&self, path: &str) -> Result<T, Failure> {
        let resource = self.get(path, &()).await?;
        match self.delete(path).await {
            // It was there a moment ago, so an attempt whose answer was lost has deleted it.
            Err(failure) if failure.exit == Exit::NotFound => Ok(resource),
            outcome => outcome.map(|()| resource),
        }
    }

    pub(crate) async fn upload<T: DeserializeOwned>(
        &self,
        path: &str,
        query: &impl Serialize,
        file: &Bytes,
    ) -> Result<T, Failure> {
        let (url, bar) = (self.url(path, query)?, progress("{spinner} {msg} {bytes} of {total_bytes}, {elapsed}"));
        let sending = bar.style();
        let request = || {
            // An earlier attempt may have gone on to count something else.
            bar.set_style(sending.clone());
            bar.set_length(file.len() as u64);
            let (file, length, bar) = (file.clone(), file.len(), bar.downgrade());
            let parts = stream::iter((0..length).step_by(UPLOAD_STEP_BYTES)).map(move |start| {
                let end = length.min(start + UPLOAD_STEP_BYTES);
                if let Some(bar) = bar.upgrade() {
                    bar.set_position(end as u64);
                    bar.set_message(if end < length { "Sending:" } else { "The service is working through" });
                }
                Ok::<_, std::convert::Infallible>(file.slice(start..end))
            });
            let accepted = format!("application/json, {PROGRESS_LINES}");
            let request = self.http.post(url.clone()).timeout(FILE_TIMEOUT).header(header::ACCEPT, accepted);
            request.header(header::CONTENT_LENGTH, length).body(Body::wrap_stream(parts))
        };
        self.parse(&self.send(true, &bar, request).await?)
    }

    /// The whole body or none of it.
    pub(crate) async fn download(&self, path: &str, query: &impl Serialize) -> Result<Bytes, Failure> {
        let (url, bar) = (self.url(path, query)?, progress("{spinner} Receiving, {elapsed}"));
        self.send(false, &bar, || self.http.get(url.clone()).timeout(FILE_TIMEOUT)).await
    }

    async fn send(
        &self,
        is_change: bool,
        bar: &ProgressBar,
        request: impl Fn() -> RequestBuilder,
    ) -> Result<Bytes, Failure> {
        let (mut first_setback, mut was_sent, mut pause) = (None, false, FIRST_PAUSE);
        loop {
            let mut request = request().bearer_auth(&self.key);
            if is_change {
                request = request.header("idempotency-key", &self.idempotency_key);
            }
            let (cause, retry_after) = match attempt(request, bar).await {
                Ok(body) => return Ok(body),
                Err(Miss::Final(failure)) => return Err(failure),
                Err(Miss::Unreached(cause)) => (cause, Duration::ZERO),
                Err(Miss::Passing { cause, retry_after }) => {
                    if !std::mem::replace(&mut was_sent, true) && !self.patience.is_zero() {
                        bar.suspend(|| note(format_args!("{cause}; trying again for up to {:?}", self.patience)));
                    }
                    (cause, retry_after)
                }
            };
            let patience = if was_sent { self.patience } else { self.patience.min(FIRST_CONTACT) };
            let left = patience.saturating_sub(first_setback.get_or_insert_with(Instant::now).elapsed());
            if left.is_zero() {
                return Err(self.unanswered(&cause, was_sent, is_change));
            }
            sleep(pause.mul_f64(rand::random_range(0.5..1.0)).max(retry_after).min(left)).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    fn unanswered(&self, cause: &str, was_sent: bool, is_change: bool) -> Failure {
        let advice = match (was_sent, is_change) {
            (false, _) => "Check --url, and that `stockroute serve` is running".into(),
            (true, false) => "Try again later".into(),
            (true, true) => format!(
                "The change may have been made: to finish it once, run the command again with --idempotency-key {}",
                self.idempotency_key
            ),
        };
        Failure::new(Exit::Unanswered, format!("no answer from {}: {cause}. {advice}", self.url))
    }

    fn url(&self, path: &str, query: &impl Serialize) -> Result<Url, Failure> {
        let (mut url, query) = (self.url.clone(), serde_html_form::to_string(query).map_err(Failure::invalid)?);
        url.set_path(&format!("{}{path}", self.url.path().trim_end_matches('/')));
        url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
        Ok(url)
    }

    fn parse<T: DeserializeOwned>(&self, body: &[u8]) -> Result<T, Failure> {
        serde_json::from_slice(body).map_err(|error| {
            Failure::new(Exit::Fault, format!("{} did not answer as Stockroute does: {error}", self.url))
        })
    }
}

async fn attempt(request: RequestBuilder, bar: &ProgressBar) -> Result<Bytes, Miss> {
    let lost = |error: reqwest::Error| match error {
        _ if error.is_builder() => Miss::Final(Failure::invalid(cause(error))),
        _ if error.is_connect() => Miss::Unreached(cause(error)),
        _ => Miss::Passing { cause: cause(error), retry_after: Duration::ZERO },
    };
    let (http, request) = request.build_split();
    let mut request = request.map_err(lost)?;
    request.timeout_mut().get_or_insert(ANSWER_TIMEOUT);
    let response = http.execute(request).await.map_err(lost)?;
    let seconds = response.headers().get(header::RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
    let (status, body) = if response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == PROGRESS_LINES) {
        let cut_short = || Miss::Passing { cause: "the answer broke off".into(), retry_after: Duration::ZERO };
        progress_lines::follow(response, bar).await.map_err(lost)?.ok_or_else(cut_short)?
    } else {
        (response.status(), response.bytes().await.map_err(lost)?)
    };
    if status.is_success() {
        return Ok(body);
    }
    let refusal = serde_json::from_slice::<ExplainedProblem>(&body).ok();
    let problem = refusal.as_ref().map(|refusal| &refusal.problem);
    // 502 and 504 are how a load balancer tells of a lost connection.
    if matches!(status.as_u16(), 429 | 502..=504) || problem.is_some_and(|one| one.code == Code::InProgress) {
        // What follows the semicolon is advice to repeat the request.
        let cause = problem.and_then(|problem| problem.detail.split(';').next().map(String::from));
        let retry_after = Duration::from_secs(seconds.unwrap_or(0));
        return Err(Miss::Passing { cause: cause.unwrap_or_else(|| status.to_string()), retry_after });
    }
    let foreign = || Failure::new(Exit::Fault, format!("the answer, {status}, is not Stockroute's; check --url"));
    Err(Miss::Final(refusal.map_or_else(foreign, Failure::from)))
}

fn cause(error: reqwest::Error) -> String {
    anyhow::Error::from(error.without_url()).root_cause().to_string()
}
