//! Where the CSV of a run goes if it is not a file to resume from.

use std::io::{self, Write};
use std::path::Path;

use super::sink::Sink;
use crate::files::{Error, OUTPUT_BLOCK, Place, Target};

/// What the `out` of a search names.
pub(super) enum Destination<'a> {
    Nowhere,
    /// A regular file, which is locked and resumed from.
    File(&'a Path),
    /// Standard output, a device or a pipe, which only takes the rows.
    Stream(Output),
}

impl<'a> Destination<'a> {
    pub fn of(out: Option<&'a Path>) -> Result<Self, Error> {
        let Some(path) = out else { return Ok(Destination::Nowhere) };
        if Place::of(path).map_err(Error::during("write", path))? == Place::File {
            return Ok(Destination::File(path));
        }
        Ok(Destination::Stream(Output::new(Target::open(path, false, &[])?)))
    }
}

/// The standard output that a sink has.
struct SinkPrinter<'a>(&'a mut dyn Sink);

impl Write for SinkPrinter<'_> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        self.0.print(lines)?;
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Lines on their way to a target.
pub(super) struct Output {
    target: Target,
    pending: Vec<u8>,
}

impl Output {
    pub fn new(target: Target) -> Self {
        Output { target, pending: Vec::new() }
    }

    /// Takes the whole lines that `push` appends.
    pub fn add(
        &mut self,
        sink: &mut dyn Sink,
        push: impl FnOnce(&mut Vec<u8>),
    ) -> Result<(), Error> {
        push(&mut self.pending);
        if self.pending.len() >= OUTPUT_BLOCK {
            self.flush(sink)?;
        }
        Ok(())
    }

    /// Passes on all the lines so far.
    pub fn flush(&mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        let written =
            self.target.append(&mut SinkPrinter(sink), |out| out.write_all(&self.pending));
        self.pending.clear();
        written
    }

    /// Passes on the last lines, and puts a file into its place.
    pub fn finish(mut self, sink: &mut dyn Sink) -> Result<(), Error> {
        self.flush(sink)?;
        self.target.finish()
    }
}
