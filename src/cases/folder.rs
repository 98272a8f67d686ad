//! Test cases as the files that a judge reads.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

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
    if !is_new_or_empty(root)? {
        return Err(Error::Foreign {
            path: root.into(),
            why: "exists and is not an empty folder".into(),
        });
    }
    let samples = layout.folder(root, "sample");
    let secrets = layout.folder(root, "secret");
    for folder in [&secrets, &samples] {
        std::fs::create_dir_all(folder).map_err(Error::during("create", folder))?;
    }
    for case in cases {
        let folder = if case.is_sample { &samples } else { &secrets };
        let path = folder.join(&case.name);
        let [first, second] = case.input;
        write_line(&path.with_extension(layout.answer_extension()), &case.answer.to_string())?;
        write_line(&path.with_extension("in"), &format!("{first} {second}"))?;
    }
    Ok(())
}

impl Layout {
    /// Where the cases of a group go.
    fn folder(self, root: &Path, group: &str) -> PathBuf {
        match self {
            Layout::Oj => root.to_owned(),
            Layout::Kattis => root.join("data").join(group),
        }
    }

    fn answer_extension(self) -> &'static str {
        match self {
            Layout::Oj => "out",
            Layout::Kattis => "ans",
        }
    }
}

fn is_new_or_empty(folder: &Path) -> Result<bool, Error> {
    match folder.read_dir() {
        Ok(mut entries) => Ok(entries.next().is_none()),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        Err(error) if error.kind() == ErrorKind::NotADirectory => Ok(false),
        // Systems differ in the error that they give for listing a file.
        Err(_) if folder.is_file() => Ok(false),
        Err(error) => Err(Error::during("read", folder)(error)),
    }
}

fn write_line(path: &Path, line: &str) -> Result<(), Error> {
    let target = Target::open(path, false, &[])?;
    target.fill(&mut std::io::sink(), |out| writeln!(out, "{line}"))?;
    Ok(())
}
