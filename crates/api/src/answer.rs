//! Results and refusals as HTTP responses.

use axum::{
    Json,
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use stockroute_fulfillment::{Answer, Error, Saved};
use stockroute_wire::{Code, Problem, Warned};

pub(crate) type Reply = Result<Response, Refusal>;

pub(crate) struct Refusal(Box<Problem>);

impl Refusal {
    pub(crate) fn new(code: Code, detail: impl ToString) -> Self {
        Self(Problem::new(code, detail).into())
    }

    /// For a request that cannot be parsed at all.
    pub(crate) fn malformed(detail: impl ToString) -> Self {
        Self(Problem { status: 400, title: "Bad Request".into(), ..Problem::new(Code::InvalidRequest, detail) }.into())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(Problem::from(error).into())
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(problem.into())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response =
            (status, [(header::CONTENT_TYPE, "application/problem+json")], Json(&self.0)).into_response();
        let extra = match self.0.code {
            Code::Unauthenticated => Some((header::WWW_AUTHENTICATE, "Bearer")),
            Code::RateLimited | Code::Unavailable | Code::InProgress => Some((header::RETRY_AFTER, "1")),
            _ => None,
        };
        response.headers_mut().extend(extra.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response.extensions_mut().insert(self.0.code);
        response
    }
}

pub(crate) fn internal_error() -> Response {
    Refusal::new(Code::Internal, "the request met a fault in the service; its log has the cause").into_response()
}

pub(crate) fn ok(value: impl Serialize) -> Reply {
    Ok(Json(value).into_response())
}

pub(crate) fn deleted((): ()) -> Reply {
    Ok(StatusCode::NO_CONTENT.into_response())
}

pub(crate) fn saved(Saved { value, is_new }: Saved<impl Serialize>) -> Reply {
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(value)).into_response())
}

pub(crate) fn saved_with_warnings<T: Serialize + Into<Warned<T>>>(Saved { value, is_new }: Saved<T>) -> Reply {
    saved(Saved { value: value.into(), is_new })
}

pub(crate) fn changed(answer: Answer<impl Serialize>) -> Reply {
    Ok((answer.replayed.then_some([("idempotent-replayed", "true")]), Json(answer.value)).into_response())
}

pub(crate) fn created(answer: Answer<impl Serialize>) -> Reply {
    Ok((StatusCode::CREATED, changed(answer)?).into_response())
}
