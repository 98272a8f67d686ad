//! The `ringstep` command. `docs/command-line.md` is its manual.

mod cases;
mod cli;
mod commands;
mod explain;
mod failure;
mod input;
mod output;
mod picture;
mod sweep;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let arguments = cli::Arguments::parse();
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let outcome = commands::run(arguments, &mut out);
    // The answers before a bad line go out ahead of its message.
    let flushed = out.flush();
    match outcome.and(flushed.map_err(Into::into)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
