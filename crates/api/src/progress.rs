//! An answer in lines that tell how far long work has come.

use axum::{
    body::Body,
    http::{HeaderMap, header},
    response::IntoResponse,
};
use futures_util::{StreamExt, stream};
use serde::Serialize;
use stockroute_fulfillment::{Answer, Error};
use stockroute_wire::current::{PROGRESS_LINES, Progress, ProgressLine};
use tokio::sync::watch;

use crate::answer::{Reply, changed, internal_error, internal_problem};

pub(crate) fn is_wanted(headers: &HeaderMap) -> bool {
    let accepted = headers.get(header::ACCEPT).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|types| types.to_ascii_lowercase().contains(PROGRESS_LINES))
}

/// The work goes on if the client hangs up. If it ends before it has `told` anything, its answer is a plain one.
pub(crate) async fn answer<T: Serialize + Send + 'static>(
    work: impl Future<Output = Result<Answer<T>, Error>> + Send + 'static,
    mut told: watch::Receiver<Progress>,
) -> Reply {
    let work = tokio::spawn(work);
    if told.changed().await.is_err() {
        return work.await.map_or_else(|_| Ok(internal_error()), |outcome| changed(outcome?));
    }
    told.mark_changed();
    let progress = stream::unfold(told, |mut told| async {
        told.changed().await.ok()?;
        let so_far = *told.borrow_and_update();
        Some((ProgressLine::Progress(so_far), told))
    });
    let end = stream::once(async {
        match work.await {
            Ok(Ok(answer)) => ProgressLine::Answer(answer.value),
            Ok(Err(error)) => ProgressLine::Problem(Box::new(error.into())),
            Err(_) => ProgressLine::Problem(internal_problem().into()),
        }
    });
    let lines = progress.chain(end).map(|line| serde_json::to_string(&line).map(|json| json + "\n"));
    // Without the second header, nginx would hold the lines back until its buffer is full.
    Ok(([("content-type", PROGRESS_LINES), ("x-accel-buffering", "no")], Body::from_stream(lines)).into_response())
}
