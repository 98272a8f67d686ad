//! The `ringstep` command. `docs/command-line.md` is its manual. The Python package compiles this
//! file too, and calls [`run`].

pub(crate) mod cli;
mod commands;
pub(crate) mod failure;
pub(crate) mod presenter;
pub(crate) mod progress;
pub(crate) mod signals;
pub(crate) mod streams;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Gives the exit code. It runs once in a process, which it may also end.
pub(crate) fn run(arguments: Vec<OsString>) -> u8 {
    let arguments = cli::Arguments::parse_from(arguments);
    let out = streams::Stdout::lock();
    let outcome = commands::run(arguments, &out);
    // The answers before a bad line go out ahead of its message.
    let flushed = (&out).flush();
    signals::obey();
    outcome.and(flushed.map_err(Into::into)).map_or_else(failure::Failure::report, |()| 0)
}
