//! Why a command did not do its work, and the exit code that tells a script so.

use stockroute_wire::{Problem, current::ExplainedProblem};

pub(crate) const EXIT_CODES: &str = "\
Exit codes:
  0  Done
  1  A fault in the service, or the output could not be written
  2  The arguments or the file are not valid
  3  No valid key, or one that may not do this
  4  Not found
  5  Refused as things stand: too little stock, a stale count, no plan
  6  No answer in time; the message says whether a change may have been made
  7  Done in part: an import had rows in error, or an erasure or a re-route left some orders";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Fault = 1,
    Invalid = 2,
    Denied = 3,
    NotFound = 4,
    Refused = 5,
    Unanswered = 6,
    Partial = 7,
}

#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) exit: Exit,
    pub(crate) message: String,
    /// The service's refusal, if it was one.
    pub(crate) refusal: Option<Box<ExplainedProblem>>,
}

impl Failure {
    pub(crate) fn problem(&self) -> Option<&Problem> {
        self.refusal.as_ref().map(|refusal| &refusal.problem)
    }

    /// The service's advice names its field.
    pub(crate) fn with_force_as_a_flag(self) -> Self {
        Self { message: self.message.replace("\"force\": true", "--force"), ..self }
    }

    pub(crate) fn new(exit: Exit, message: impl ToString) -> Self {
        Self { exit, message: message.to_string(), refusal: None }
    }

    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::new(Exit::Invalid, message)
    }

    pub(crate) fn about(self, subject: impl std::fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl From<ExplainedProblem> for Failure {
    fn from(refusal: ExplainedProblem) -> Self {
        let problem = &refusal.problem;
        let exit = match problem.status {
            _ if problem.code == stockroute_wire::Code::UnserviceableDestination => Exit::Refused,
            400 | 413 | 422 => Exit::Invalid,
            401 | 403 => Exit::Denied,
            404 => Exit::NotFound,
            409 => Exit::Refused,
            _ => Exit::Fault,
        };
        // The service advises in the words of its JSON.
        let message = problem.detail.replace(r#"send "force": true"#, "give --force");
        Self { exit, message, refusal: Some(refusal.into()) }
    }
}
