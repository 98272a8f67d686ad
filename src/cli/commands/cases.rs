//! `cases`.

use std::io::Write;

use crate::cases;
use crate::choice::Choice;
use crate::report::value::{Record, write_json};
use crate::wording::count;

use super::Session;
use crate::cli::arguments::Cases;
use crate::cli::failure::{Failure, Result};
use crate::cli::signals;

pub fn run(mut session: Session<'_>, arguments: &Cases) -> Result {
    let cases = if arguments.all {
        cases::all(arguments.problem, arguments.max_n)?
    } else {
        cases::generate(arguments.problem, arguments.seed, arguments.max_n)?
    };
    let root = &arguments.out;
    if root.as_os_str() == "-" {
        return Err(Failure::usage(
            "- is standard output, but cases need a folder; choose another --out",
        ));
    }
    signals::watch();
    cases::write(&cases, root, arguments.layout)?;
    let folder = root.display().to_string();
    if session.global.json {
        let record: Record = vec![
            ("problem", arguments.problem.name().into()),
            ("out", folder.into()),
            ("layout", arguments.layout.name().into()),
            ("seed", arguments.seed.into()),
            ("max_n", arguments.max_n.into()),
            ("all", arguments.all.into()),
            ("cases", cases.len().into()),
        ];
        return Ok(write_json(&mut session.out, &record)?);
    }
    Ok(writeln!(session.out, "wrote {} to {folder}", count(cases.len() as u64, "case"))?)
}
