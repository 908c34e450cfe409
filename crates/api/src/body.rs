//! Reading a request's body, within its own limit and the one that large bodies share.

use std::{sync::Arc, time::Duration};

use axum::{
    body::{BodyDataStream, Bytes},
    extract::Request,
    http::{
        HeaderMap,
        header::{CONTENT_LENGTH, TRANSFER_ENCODING},
        request::Parts,
    },
};
use futures_util::TryStreamExt;
use stockroute_fulfillment::Actor;
use stockroute_stockfile::limits::MAX_FILE_BYTES;
use stockroute_wire::Code;
use tokio::{sync::OnceCell, time::timeout};

use crate::{
    App,
    answer::Refusal,
    turns::{Quota, Turn},
};

const MAX_JSON_BYTES: usize = 8 << 20;
/// A body up to this size waits for nothing. An order of 2,000 lines fits, unless its SKUs are long.
const SMALL_JSON_BYTES: usize = 128 << 10;
const JSON_TIMEOUT: Duration = Duration::from_secs(60);
const FILE_TIMEOUT: Duration = Duration::from_secs(300);

/// In bytes.
pub(crate) const LARGE_JSON: Quota = Quota {
    what: "large requests",
    in_all: 4 * MAX_JSON_BYTES,
    a_party: MAX_JSON_BYTES,
    patience: Duration::from_secs(10),
};
/// Each may hold a file of 256 MiB in memory.
pub(crate) const IMPORTS: Quota = Quota { what: "imports", in_all: 2, a_party: 1, patience: Duration::from_secs(60) };

/// A request's claim on [`LARGE_JSON`]. Its handler holds it to the end, as it does what is parsed from the body.
pub(crate) struct Claim {
    app: App,
    actor: Arc<Actor>,
    turn: OnceCell<Turn>,
}

impl Claim {
    /// None for a body that is known to be small.
    pub(crate) fn stake(parts: &mut Parts, app: &App, actor: &Arc<Actor>) -> Option<Arc<Self>> {
        let may_be_large =
            parts.headers.contains_key(TRANSFER_ENCODING) || declared(&parts.headers) > Some(SMALL_JSON_BYTES);
        let claim =
            may_be_large.then(|| Arc::new(Self { app: app.clone(), actor: actor.clone(), turn: OnceCell::new() }))?;
        parts.extensions.insert(claim.clone());
        Some(claim)
    }

    async fn take(&self, bytes: usize) -> Result<(), Refusal> {
        self.turn.get_or_try_init(|| self.app.large_json().take(&self.actor, bytes as u32)).await.map(drop)
    }
}

pub(crate) async fn json(mut request: Request) -> Result<Bytes, Refusal> {
    let declared = check_length(&request, MAX_JSON_BYTES)?;
    let claim = request.extensions_mut().remove::<Arc<Claim>>();
    let (mut parts, mut whole) = (request.into_body().into_data_stream(), Vec::new());
    let read = async {
        loop {
            // A body in chunks does not say how large it is, so once it is large it counts as the largest.
            if let Some(claim) = claim.as_ref().filter(|_| declared.unwrap_or(whole.len()) > SMALL_JSON_BYTES) {
                claim.take(declared.unwrap_or(MAX_JSON_BYTES)).await?;
            }
            if !read_more(&mut parts, &mut whole, MAX_JSON_BYTES).await? {
                return Ok(whole.into());
            }
        }
    };
    timeout(JSON_TIMEOUT, read).await.map_err(|_| late(JSON_TIMEOUT))?
}

/// A stock file, which is never in memory twice, and the turn that lets it be there.
pub(crate) async fn file(request: Request, app: &App, actor: &Actor) -> Result<(Bytes, Turn), Refusal> {
    let room = check_length(&request, MAX_FILE_BYTES)?.unwrap_or(MAX_FILE_BYTES);
    let turn = app.imports().take(actor, 1).await?;
    let (mut parts, mut whole) = (request.into_body().into_data_stream(), Vec::with_capacity(room));
    let read = async {
        while read_more(&mut parts, &mut whole, MAX_FILE_BYTES).await? {}
        Ok((whole.into(), turn))
    };
    timeout(FILE_TIMEOUT, read).await.map_err(|_| late(FILE_TIMEOUT))?
}

/// False at the body's end.
async fn read_more(parts: &mut BodyDataStream, whole: &mut Vec<u8>, limit: usize) -> Result<bool, Refusal> {
    let part = parts.try_next().await.map_err(|_| Refusal::malformed("the body was cut short"))?;
    let Some(part) = part else { return Ok(false) };
    if whole.len() + part.len() > limit {
        return Err(too_large(limit));
    }
    whole.extend_from_slice(&part);
    Ok(true)
}

/// The length that the request declares, if it is within the limit.
fn check_length(request: &Request, limit: usize) -> Result<Option<usize>, Refusal> {
    let declared = declared(request.headers());
    if declared > Some(limit) { Err(too_large(limit)) } else { Ok(declared) }
}

fn declared(headers: &HeaderMap) -> Option<usize> {
    let length = headers.get(CONTENT_LENGTH).filter(|_| !headers.contains_key(TRANSFER_ENCODING))?;
    length.to_str().ok()?.parse().ok()
}

fn too_large(limit: usize) -> Refusal {
    Refusal::new(Code::TooLarge, format!("the body is larger than the limit of {} MiB", limit >> 20))
}

fn late(patience: Duration) -> Refusal {
    Refusal::malformed(format!("the body did not arrive within {} seconds", patience.as_secs()))
}
