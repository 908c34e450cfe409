//! Reading an answer that tells, line by line, how far the service has come.

use bytes::Bytes;
use indicatif::{ProgressBar, ProgressStyle};
use reqwest::{Response, StatusCode};
use serde_json::value::RawValue;
use stockroute_wire::current::ProgressLine;

const TEMPLATE: &str = "{bar:30} {human_pos} of {human_len}, {elapsed}";

/// Moves the bar along, and gives the status and body that a plain answer would have had. None if it breaks off.
pub(crate) async fn follow(mut response: Response, bar: &ProgressBar) -> reqwest::Result<Option<(StatusCode, Bytes)>> {
    let mut line = Vec::new();
    bar.set_style(ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar()));
    while let Some(chunk) = response.chunk().await? {
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            line.extend_from_slice(piece);
            if !piece.ends_with(b"\n") {
                continue;
            }
            match serde_json::from_slice::<ProgressLine<Box<RawValue>>>(&std::mem::take(&mut line)) {
                Ok(ProgressLine::Progress(so_far)) => {
                    bar.set_length(so_far.total as u64);
                    bar.set_position(so_far.done as u64);
                }
                Ok(ProgressLine::Answer(answer)) => return Ok(Some((StatusCode::OK, answer.to_string().into()))),
                Ok(ProgressLine::Problem(problem)) => {
                    let (status, body) = (StatusCode::from_u16(problem.status).ok(), serde_json::to_vec(&problem).ok());
                    return Ok(status.zip(body.map(Bytes::from)));
                }
                // A later release may tell more.
                Err(_) => {}
            }
        }
    }
    Ok(None)
}
