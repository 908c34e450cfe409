//! Why a command did not do its work, and the exit code that tells a script so.

use std::process::ExitCode;

use serde_json::json;
use stockroute_wire::Problem;

use super::output::{Output, Table, note};

pub(super) const EXIT_CODES: &str = "\
Exit codes:
  0  Done
  1  A fault in the service, or the output could not be written
  2  The arguments or the file are not valid
  3  No valid key, or one that may not do this
  4  Not found
  5  Refused as things stand: too little stock, a stale count, no plan
  6  No answer in time; the message says whether a change may have been made
  7  Done in part: an import had rows in error, or an erasure left open reservations";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Fault = 1,
    Invalid = 2,
    Denied = 3,
    NotFound = 4,
    Refused = 5,
    Unanswered = 6,
    Partial = 7,
}

#[derive(Debug)]
pub(super) struct Failure {
    pub(super) exit: Exit,
    pub(super) message: String,
    /// The service's refusal, if it was one.
    pub(super) problem: Option<Box<Problem>>,
}

impl Failure {
    pub(super) fn new(exit: Exit, message: impl ToString) -> Self {
        Self { exit, message: message.to_string(), problem: None }
    }

    pub(super) fn invalid(message: impl ToString) -> Self {
        Self::new(Exit::Invalid, message)
    }

    pub(super) fn about(self, subject: impl std::fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        let exit = match problem.status {
            _ if problem.code == stockroute_wire::Code::UnserviceableDestination => Exit::Refused,
            400 | 413 | 422 => Exit::Invalid,
            401 | 403 => Exit::Denied,
            404 => Exit::NotFound,
            409 => Exit::Refused,
            _ => Exit::Fault,
        };
        Self { exit, message: problem.detail.clone(), problem: Some(problem.into()) }
    }
}

pub(super) fn exit(outcome: Result<(), Failure>, output: Output) -> ExitCode {
    let Err(Failure { exit, message, problem }) = outcome else { return ExitCode::SUCCESS };
    // The first failure is the one to tell of, so one in printing it is dropped.
    let _ = match problem {
        Some(problem) => output.show(&problem, || particulars(output, &problem)),
        None if exit == Exit::Partial => Ok(()),
        None => output.show(&json!({"detail": message}), || Ok(())),
    };
    note(format_args!("error: {message}"));
    ExitCode::from(exit as u8)
}

fn particulars(output: Output, problem: &Problem) -> Result<(), Failure> {
    if let Some(shortages) = &problem.shortages {
        let mut table = Table::new(&["SKU", ">Requested", ">Available"]);
        shortages.iter().for_each(|short| table.row(&[&short.sku, &short.requested, &short.available]));
        output.table(table, "")?;
    }
    problem.cells.as_ref().map_or(Ok(()), |cells| output.table(super::stock::table(cells), ""))
}
