//! `cases`.

use std::io::{ErrorKind, Write};

use ringstep::cases::{self, Problem};
use ringstep::report::value::{Record, write_json};
use ringstep::wording::count;

use super::Session;
use crate::cli::{self, Cases, Layout};
use crate::failure::{Failure, Outcome};
use crate::signals;

pub fn run(mut session: Session<'_>, arguments: &Cases) -> Outcome {
    let problem = match arguments.problem {
        cli::Problem::Balling => Problem::Balling,
        cli::Problem::Watch => Problem::Watch,
        cli::Problem::Cards => Problem::Cards,
    };
    let cases = cases::generate(problem, arguments.seed, arguments.max_n)?;
    let root = &arguments.out;
    if root.as_os_str() == "-" {
        return Err(Failure::usage(
            "- is standard output, but cases need a folder; choose another --out",
        ));
    }
    match root.read_dir().map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) if error.kind() != ErrorKind::NotADirectory => {
            return Err(Failure::file("read", root)(error));
        }
        // Even --force does not help: old cases beside new ones would be judged too.
        _ => {
            return Err(Failure::Usage(format!(
                "{} exists and is not an empty folder; choose another --out",
                root.display()
            )));
        }
    }
    let (folders, extension) = match arguments.layout {
        Layout::Oj => ([root.clone(), root.clone()], "out"),
        Layout::Kattis => (["secret", "sample"].map(|group| root.join("data").join(group)), "ans"),
    };
    for folder in &folders {
        std::fs::create_dir_all(folder).map_err(Failure::file("create", folder))?;
    }
    for case in &cases {
        let path = folders[usize::from(case.is_sample)].join(&case.name);
        let [first, second] = case.input;
        for (extension, line) in
            [(extension, case.answer.to_string()), ("in", format!("{first} {second}"))]
        {
            let target = signals::target(&path.with_extension(extension), false, &[])?;
            target.fill(&mut session.out, |out| writeln!(out, "{line}"))?;
        }
    }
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
