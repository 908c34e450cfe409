//! Results and refusals as HTTP responses.

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use stockroute_fulfillment::{Answer, Error, Saved, StepRefusal};
use stockroute_model::v2::Explanation;
use stockroute_wire::{
    Code, Problem, Warned,
    current::{ExplainedProblem, Reservation},
};

pub(crate) type Reply = Result<Response, Refusal>;

/// Most answers fit in this, so their buffer never has to grow.
const USUAL_ANSWER_BYTES: usize = 2_000;

pub(crate) struct Refusal(Box<Refused>);

/// As axum's, whose buffer is slower to write to, and begins too small for an order.
pub(crate) struct Json<T>(pub(crate) T);

#[derive(Serialize)]
struct Refused {
    #[serde(flatten)]
    problem: Problem,
    /// In place of the problem's own, whose type has no room for all of a reservation.
    #[serde(skip_serializing_if = "Option::is_none")]
    reservation: Option<Box<Reservation>>,
    /// Likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Explanation>,
}

impl Refusal {
    pub(crate) fn new(code: Code, detail: impl ToString) -> Self {
        Problem::new(code, detail).into()
    }

    /// For a request that cannot be parsed at all.
    pub(crate) fn malformed(detail: impl ToString) -> Self {
        Problem { status: 400, title: "Bad Request".into(), ..Problem::new(Code::InvalidRequest, detail) }.into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Problem::from(error).into()
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        ExplainedProblem::from(problem).into()
    }
}

impl From<ExplainedProblem> for Refusal {
    fn from(ExplainedProblem { problem, explanation }: ExplainedProblem) -> Self {
        Self(Refused { problem, reservation: None, explanation }.into())
    }
}

impl From<StepRefusal> for Refusal {
    fn from(refusal: StepRefusal) -> Self {
        let reservation = if let StepRefusal::Outdated(now) = &refusal { Some(now.clone()) } else { None };
        Self(
            Refused {
                problem: Problem { reservation: None, ..refusal.into_error().into() },
                reservation,
                explanation: None,
            }
            .into(),
        )
    }
}

impl<T: Serialize> IntoResponse for Json<T> {
    fn into_response(self) -> Response {
        let mut body = Vec::with_capacity(USUAL_ANSWER_BYTES);
        match serde_json::to_writer(&mut body, &self.0) {
            Ok(()) => ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response(),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()).into_response(),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.problem.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response =
            (status, [(header::CONTENT_TYPE, "application/problem+json")], Json(&self.0)).into_response();
        let extra = match self.0.problem.code {
            Code::Unauthenticated => Some((header::WWW_AUTHENTICATE, "Bearer")),
            Code::RateLimited | Code::Unavailable | Code::InProgress => Some((header::RETRY_AFTER, "1")),
            _ => None,
        };
        response.headers_mut().extend(extra.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response.extensions_mut().insert(self.0.problem.code);
        response
    }
}

pub(crate) fn internal_error() -> Response {
    Refusal::from(internal_problem()).into_response()
}

pub(crate) fn internal_problem() -> Problem {
    Problem::new(Code::Internal, "the request met a fault in the service; its log has the cause")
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

pub(crate) fn saved_with_warnings<T: Serialize>(
    Saved { value, is_new }: Saved<T>,
    warn: impl FnOnce(T) -> Warned<T>,
) -> Reply {
    saved(Saved { value: warn(value), is_new })
}

pub(crate) fn changed(answer: Answer<impl Serialize>) -> Reply {
    Ok((answer.replayed.then_some([("idempotent-replayed", "true")]), Json(answer.value)).into_response())
}

pub(crate) fn created(answer: Answer<impl Serialize>) -> Reply {
    Ok((StatusCode::CREATED, changed(answer)?).into_response())
}

/// A CSV file that a browser saves under this name.
pub(crate) fn csv(name: &'static str, body: impl Into<axum::body::Body>) -> Response {
    let disposition = format!("attachment; filename=\"{name}.csv\"");
    ([(header::CONTENT_TYPE, "text/csv; charset=utf-8"), (header::CONTENT_DISPOSITION, &disposition)], body.into())
        .into_response()
}
