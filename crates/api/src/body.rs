//! Reading a request's body, within its own limit and the one that large bodies share.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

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
use stockroute_fulfillment::{Actor, Work};
use stockroute_stockfile::limits::MAX_FILE_BYTES;
use stockroute_wire::Code;
use tokio::time::timeout;

use crate::{
    answer::Refusal,
    turns::{Turn, TurnLimits, Turns},
};

const MAX_JSON_BYTES: usize = 8 << 20;
/// A body up to this size waits for nothing. An order of 2,000 lines fits, unless its SKUs are long.
pub(crate) const SMALL_JSON_BYTES: usize = 128 << 10;
/// A large body is parsed off the async threads, where its time is not measured. So its bytes count this many times.
const PARSING_WEIGHT: usize = 2;
const JSON_TIMEOUT: Duration = Duration::from_secs(60);
const FILE_TIMEOUT: Duration = Duration::from_secs(300);
/// A seller's or a warehouse's file takes shared room to arrive in only once so much of it has come.
const SMALL_FILE_BYTES: usize = 8 << 20;
/// It loses that room if nothing comes for this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// In bytes.
pub(crate) const LARGE_JSON: TurnLimits = TurnLimits {
    what: "large requests",
    in_all: 4 * MAX_JSON_BYTES,
    a_party: MAX_JSON_BYTES,
    arriving_bytes: 0,
    patience: Duration::from_secs(10),
};
/// Each may hold a file of 256 MiB in memory.
pub(crate) const IMPORTS: TurnLimits = TurnLimits {
    what: "imports",
    in_all: 2,
    a_party: 1,
    arriving_bytes: MAX_FILE_BYTES + MAX_FILE_BYTES / 4,
    patience: Duration::from_secs(60),
};

/// A request's claim on [`LARGE_JSON`]. Its handler holds it to the end, as it does what is parsed from the body.
pub(crate) struct LargeBody {
    turns: Arc<Turns>,
    actor: Arc<Actor>,
    turn: OnceLock<(Turn, Option<Turn>)>,
}

impl LargeBody {
    /// None for a body that is known to be small.
    pub(crate) fn stake(parts: &mut Parts, turns: &Arc<Turns>, actor: &Arc<Actor>) -> Option<Arc<Self>> {
        let may_be_large =
            parts.headers.contains_key(TRANSFER_ENCODING) || declared(&parts.headers) > Some(SMALL_JSON_BYTES);
        let claim = may_be_large
            .then(|| Arc::new(Self { turns: turns.clone(), actor: actor.clone(), turn: OnceLock::new() }))?;
        parts.extensions.insert(claim.clone());
        Some(claim)
    }
}

pub(crate) async fn json(mut request: Request) -> Result<Bytes, Refusal> {
    let declared = check_length(&request, MAX_JSON_BYTES)?;
    let claim = request.extensions_mut().remove::<Arc<LargeBody>>();
    let (mut parts, mut whole) = (request.into_body().into_data_stream(), Vec::new());
    let read = async {
        // A body in chunks does not say how large it is, so once it is large it counts as the largest.
        while claim.is_none() || declared.unwrap_or(whole.len()) <= SMALL_JSON_BYTES {
            let Some(part) = next_part(&mut parts, whole.len(), MAX_JSON_BYTES).await? else { return Ok(()) };
            whole.extend_from_slice(&part);
        }
        if let Some(LargeBody { turns, actor, turn: kept }) = claim.as_deref() {
            let most = declared.unwrap_or(MAX_JSON_BYTES);
            let own = turns.begin(actor, most as u32).await?;
            while let Some(part) = next_part(&mut parts, whole.len(), MAX_JSON_BYTES).await? {
                whole.extend_from_slice(&part);
            }
            actor.share.charge(Work::Bytes(PARSING_WEIGHT * whole.len()));
            _ = kept.set((own, turns.finish(actor, most as u32).await?));
        }
        Ok::<_, Refusal>(())
    };
    timeout(JSON_TIMEOUT, read).await.map_err(|_| late(JSON_TIMEOUT))??;
    Ok(whole.into())
}

/// A file's bytes, with the shared turns that let them be in memory and be read.
struct File {
    bytes: Vec<u8>,
    _turns: [Option<Turn>; 2],
}

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// A stock file, and its sender's own turn. What parties share is given back when the bytes are dropped, so one whose
/// rows are then written slowly keeps no other waiting.
pub(crate) async fn file(request: Request, turns: &Turns, actor: &Actor) -> Result<(Bytes, Turn), Refusal> {
    let most = check_length(&request, MAX_FILE_BYTES)?.unwrap_or(MAX_FILE_BYTES);
    let own = turns.begin(actor, 1).await?;
    let (mut parts, mut bytes, mut room) = (request.into_body().into_data_stream(), Vec::new(), None);
    let read = async {
        loop {
            let patience = if room.is_some() { LONGEST_SILENCE } else { FILE_TIMEOUT };
            let part = timeout(patience, next_part(&mut parts, bytes.len(), MAX_FILE_BYTES)).await;
            let Some(part) = part.map_err(|_| stalled(patience))?? else { return Ok::<_, Refusal>(()) };
            if bytes.len() <= SMALL_FILE_BYTES && bytes.len() + part.len() > SMALL_FILE_BYTES {
                room = if actor.is_scoped() { Some(turns.grow(most).await?) } else { None };
                // In one step, so that a large file is never in memory twice.
                bytes.reserve_exact(most.saturating_sub(bytes.len()));
            }
            actor.share.charge(Work::Bytes(part.len()));
            bytes.extend_from_slice(&part);
        }
    };
    timeout(FILE_TIMEOUT, read).await.map_err(|_| late(FILE_TIMEOUT))??;
    let reading = turns.finish(actor, 1).await?;
    Ok((Bytes::from_owner(File { bytes, _turns: [room, reading] }), own))
}

/// None at the body's end.
async fn next_part(parts: &mut BodyDataStream, so_far: usize, limit: usize) -> Result<Option<Bytes>, Refusal> {
    let part = parts.try_next().await.map_err(|_| Refusal::malformed("the body was cut short"))?;
    if part.as_ref().is_some_and(|part| so_far + part.len() > limit) { Err(too_large(limit)) } else { Ok(part) }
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

fn stalled(patience: Duration) -> Refusal {
    Refusal::malformed(format!("nothing of the body arrived for {} seconds", patience.as_secs()))
}
