//! The `ringstep` command: arguments, dispatch, the terminal and exit codes.
//! `docs/command-line.md` is its manual. The binary and the Python package both call [`run`].

mod arguments;
mod commands;
mod failure;
mod presenter;
mod progress;
mod signals;
mod sink;
mod streams;

use std::ffi::OsString;
use std::io::Write;

use clap::Parser;

use failure::Failure;

/// Runs a command line, whose first word is the program's name, and gives the exit code.
///
/// Call it once in a process. It ends that process after help, bad usage or an interrupt.
pub fn run(words: Vec<OsString>) -> u8 {
    let arguments = arguments::Arguments::parse_from(words);
    let out = streams::Stdout::lock();
    let result = commands::run(arguments, &out);
    // The answers before a bad line go out ahead of its message.
    let flushed = (&out).flush().map_err(Failure::from);
    signals::obey();
    match result.and(flushed) {
        Ok(()) => 0,
        Err(failure) => failure.report(),
    }
}
