//! Standard output, and the input that queries come from.

use std::cell::RefCell;
use std::io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};

use ringstep::tables;

use crate::failure::{Failure, Outcome, note};

/// Buffered, and shared between what answers and what waits for the next query.
pub struct Stdout(RefCell<BufWriter<StdoutLock<'static>>>);

impl Stdout {
    pub fn lock() -> Self {
        Stdout(RefCell::new(BufWriter::with_capacity(1 << 16, io::stdout().lock())))
    }
}

impl Write for &Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

/// A file or standard input. The answers are flushed before any wait for it, so that a person or a
/// program on the other end has each answer before sending the next query.
pub struct Input<'a> {
    source: Box<dyn Read>,
    name: PathBuf,
    answers: &'a Stdout,
}

impl<'a> Input<'a> {
    /// Someone at a terminal is told `what_to_type`.
    pub fn open(path: Option<&Path>, what_to_type: &str, answers: &'a Stdout) -> Outcome<Self> {
        if let Some(path) = path.filter(|path| path.as_os_str() != "-") {
            let file = std::fs::File::open(path).map_err(Failure::file("read", path))?;
            return Ok(Input { source: Box::new(file), name: path.into(), answers });
        }
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            note(format_args!("type {what_to_type}, one query a line; {end} ends"));
        }
        Ok(Input { source: Box::new(io::stdin()), name: "standard input".into(), answers })
    }
}

/// Its errors carry a [`Failure`], which tells reading from writing.
impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.flush().map_err(|error| io::Error::other(Failure::from(error)))?;
        self.source
            .read(buffer)
            .map_err(|error| io::Error::new(error.kind(), Failure::file("read", &self.name)(error)))
    }
}

impl From<tables::Error> for Failure {
    fn from(error: tables::Error) -> Self {
        match error {
            tables::Error::Read(error) => error.downcast().unwrap_or_else(Failure::from),
            other => Failure::Usage(other.to_string()),
        }
    }
}
