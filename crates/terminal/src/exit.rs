//! Telling of a command's failure as it ends.

use std::process::ExitCode;

use serde_json::json;
use stockroute_wire::Problem;

use crate::{
    cells,
    failure::{Exit, Failure},
    output::{Output, Table, note},
};

pub(crate) fn exit(outcome: Result<(), Failure>, output: Output) -> ExitCode {
    let Err(Failure { exit, message, refusal }) = outcome else { return ExitCode::SUCCESS };
    // The first failure is the one to tell of, so one in printing it is dropped.
    let _ = match refusal {
        Some(refusal) => output.show(&refusal, || particulars(output, &refusal.problem)),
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
    let shown: Vec<_> = problem.cells.iter().flatten().cloned().map(Into::into).collect();
    output.table(cells::table(&shown), "")
}
