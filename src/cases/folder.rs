//! Test cases as the files that a judge reads.

use std::io::ErrorKind;
use std::path::Path;

use super::Case;
use crate::choice::Choice;
use crate::error::Parameter;
use crate::files::{Error, Target};

/// How the files of the cases are named and arranged.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// As `oj test` reads them.
    Oj,
    /// As in a Kattis problem package.
    Kattis,
}

impl Choice for Layout {
    const PARAMETER: Parameter = Parameter::Layout;
    const NAMES: &'static [(Self, &'static str)] =
        &[(Layout::Oj, "oj"), (Layout::Kattis, "kattis")];

    fn help(self) -> Option<&'static str> {
        Some(match self {
            Layout::Oj => "NAME.in and NAME.out, for `oj test`",
            Layout::Kattis => "data/sample and data/secret, with NAME.in and NAME.ans",
        })
    }
}

/// Fills a new or empty folder. Old cases beside new ones would be judged too.
pub fn write(cases: &[Case], root: &Path, layout: Layout) -> Result<(), Error> {
    match root.read_dir().map(|mut entries| entries.next().is_none()) {
        Ok(true) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) if error.kind() != ErrorKind::NotADirectory => {
            return Err(Error::during("read", root)(error));
        }
        _ => {
            return Err(Error::Foreign {
                path: root.into(),
                why: "exists and is not an empty folder".into(),
            });
        }
    }
    let (folders, extension) = match layout {
        Layout::Oj => ([root.to_owned(), root.to_owned()], "out"),
        Layout::Kattis => (["secret", "sample"].map(|group| root.join("data").join(group)), "ans"),
    };
    for folder in &folders {
        std::fs::create_dir_all(folder).map_err(Error::during("create", folder))?;
    }
    for case in cases {
        let (path, [first, second]) =
            (folders[usize::from(case.is_sample)].join(&case.name), case.input);
        for (extension, line) in
            [(extension, case.answer.to_string()), ("in", format!("{first} {second}"))]
        {
            let target = Target::open(&path.with_extension(extension), false, &[])?;
            target.fill(&mut std::io::sink(), |out| writeln!(out, "{line}"))?;
        }
    }
    Ok(())
}
