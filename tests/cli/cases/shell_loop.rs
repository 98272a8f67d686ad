//! The manual's shell function passes a right solution, and names the first case that fails a wrong one.

use std::process::Command;

use crate::{BINARY, Folder, Run};

const MANUAL: &str = include_str!("../../../docs/test-cases.md");

/// Runs the function on a shell script as the solution, which finds the binary in `$RINGSTEP`.
fn check(folder: &Folder, solution: &str) -> Run {
    let start = MANUAL.find("check() {").unwrap();
    let (function, _) = MANUAL[start..].split_once("```").unwrap();
    folder.write("solution", solution);
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{function} check sh solution")]).env("RINGSTEP", BINARY);
    let output = shell.current_dir(folder.path("")).output().unwrap();
    Run {
        code: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn folder_with_cases() -> Folder {
    let folder = Folder::new();
    folder.run("cases watch --max-n 5 --all --out test").answer();
    folder
}

#[test]
fn a_right_solution_passes_however_it_ends_its_line() {
    let folder = folder_with_cases();
    for ending in [r"\n", "", r" \n", r"\r\n", r"\n\n"] {
        let solution = format!(r#"printf '%s{ending}' "$("$RINGSTEP" watch)""#);
        assert_eq!(check(&folder, &solution).answer(), "all cases pass\n", "{solution}");
    }
}

#[test]
fn the_first_failure_is_named() {
    let folder = folder_with_cases();
    let failures = [
        ("echo 1", "test/02-both-buttons-add-one.in: the answer to 3 1 is 2, not '1'\n"),
        ("true", "test/01-smallest.in: the answer to 2 1 is 1, not ''\n"),
        ("echo 1; exit 3", "test/01-smallest.in: the solution failed on 2 1\n"),
    ];
    for (solution, message) in failures {
        let run = check(&folder, solution);
        assert_eq!(run.code, Some(1));
        assert_eq!(run.out, message);
    }
}

#[test]
fn nothing_passes_without_cases() {
    assert_eq!(check(&Folder::new(), "echo 1").code, Some(1));
}
