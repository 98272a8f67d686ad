//! The `ringstep` command. `docs/command-line.md` is its manual.

mod cli;
mod commands;
mod failure;
mod presenter;
mod progress;
mod signals;
mod streams;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = cli::Arguments::parse();
    let out = streams::Stdout::lock();
    let outcome = commands::run(arguments, &out);
    // The answers before a bad line go out ahead of its message.
    let flushed = (&out).flush();
    signals::obey();
    match outcome.and(flushed.map_err(Into::into)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
