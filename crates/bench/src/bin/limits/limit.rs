//! One stated limit, and how its answers are judged.

use serde_json::Value;
use stockroute_testkit::{Api, Reply, Request};

pub(crate) struct Limit {
    pub(crate) what: &'static str,
    pub(crate) value: u64,
    /// Far over. For a list in JSON, about as many as a body may have.
    pub(crate) far: u64,
    /// A request of a given size.
    pub(crate) request: fn(&Api, u64) -> Request,
    /// How many requests of the limit's size are sent together.
    pub(crate) at_once: usize,
    refusal: Refusal,
    /// Where the answer to a request at the limit shows its size.
    shown_at: Option<&'static str>,
}

/// Each has words that the explanation must contain.
#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    Invalid(&'static str),
    TooLarge(&'static str),
    /// An import answers 200, and lists the row among its errors.
    Row(&'static str),
}

impl Limit {
    pub(crate) fn new(
        what: &'static str,
        [value, far]: [u64; 2],
        refusal: Refusal,
        request: fn(&Api, u64) -> Request,
    ) -> Self {
        Self { what, value, far, request, at_once: 1, refusal, shown_at: None }
    }

    /// `pointer` is a JSON pointer to a number, a text or a list.
    pub(crate) fn shown_at(self, pointer: &'static str) -> Self {
        Self { shown_at: Some(pointer), ..self }
    }

    pub(crate) fn at_once(self, at_once: usize) -> Self {
        Self { at_once, ..self }
    }

    pub(crate) fn fault_in_refusal(&self, reply: &Reply) -> Option<String> {
        let says = |text: &Value, words| text.as_str().is_some_and(|text| text.contains(words));
        let is_problem = |code, words| {
            reply.headers.get("content-type").is_some_and(|kind| kind == "application/problem+json")
                && reply.body["code"] == code
                && says(&reply.body["detail"], words)
        };
        let is_right = match self.refusal {
            Refusal::Invalid(words) => matches!(reply.status, 400 | 422) && is_problem("invalid_request", words),
            Refusal::TooLarge(words) => reply.status == 413 && is_problem("too_large", words),
            Refusal::Row(words) => reply.status == 200 && says(&reply.body["errors"][0]["reason"], words),
        };
        // A refusal must not echo what was too long.
        (!is_right || reply.text.len() > 2_000).then(|| excerpt(reply))
    }

    pub(crate) fn fault_in_success(&self, reply: &Reply) -> Option<String> {
        let size = |pointer| match reply.body.pointer(pointer)? {
            Value::Array(items) => Some(items.len() as f64),
            Value::String(text) => Some(text.chars().count() as f64),
            number => number.as_f64(),
        };
        let is_import = reply.body["rows"].is_number();
        let is_right = (200..300).contains(&reply.status)
            && (!is_import || (size("/rows") > Some(0.0) && size("/errors") == Some(0.0)))
            && self.shown_at.is_none_or(|pointer| size(pointer) == Some(self.value as f64));
        (!is_right).then(|| excerpt(reply))
    }
}

fn excerpt(reply: &Reply) -> String {
    format!("{} {:.300}", reply.status, reply.text)
}
