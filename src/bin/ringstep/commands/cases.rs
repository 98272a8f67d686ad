//! `cases`.

use std::io::Write;

use ringstep::cases;
use ringstep::report::value::{Record, write_json};
use ringstep::wording::count;

use super::Session;
use crate::cli::Cases;
use crate::failure::{Failure, Outcome};
use crate::signals;

pub fn run(mut session: Session<'_>, arguments: &Cases) -> Outcome {
    let cases = cases::generate(arguments.problem.into(), arguments.seed, arguments.max_n)?;
    let root = &arguments.out;
    if root.as_os_str() == "-" {
        return Err(Failure::usage(
            "- is standard output, but cases need a folder; choose another --out",
        ));
    }
    signals::watch();
    cases::write(&cases, root, arguments.layout.into())?;
    let folder = root.display().to_string();
    if session.global.json {
        let (problem, layout) = (name(arguments.problem), name(arguments.layout));
        let record: Record = vec![
            ("problem", problem.into()),
            ("out", folder.into()),
            ("layout", layout.into()),
            ("seed", arguments.seed.into()),
            ("max_n", arguments.max_n.into()),
            ("cases", cases.len().into()),
        ];
        return Ok(write_json(&mut session.out, &record)?);
    }
    Ok(writeln!(session.out, "wrote {} to {folder}", count(cases.len() as u64, "case"))?)
}

fn name(choice: impl clap::ValueEnum) -> Option<String> {
    choice.to_possible_value().map(|value| value.get_name().to_owned())
}
