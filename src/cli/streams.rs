//! Standard output, and the input that queries come from.

use std::cell::RefCell;
use std::io::{self, BufRead, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::PathBuf;

use crate::tables::{self, Options};

use crate::cli::arguments::Batch;
use crate::cli::failure::{Failure, Result, note};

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
    pub fn open(batch: &Batch, what_to_type: &str, answers: &'a Stdout) -> Result<(Self, Options)> {
        let mut name = PathBuf::from("standard input");
        let mut at_prompt = false;
        let source: Box<dyn Read> = match batch.source() {
            path if path.as_os_str() != "-" => {
                name = path.into();
                Box::new(std::fs::File::open(path).map_err(Failure::file("read", path))?)
            }
            _ if io::stdin().is_terminal() => {
                at_prompt = true;
                Box::new(Prompt::new(what_to_type))
            }
            _ => Box::new(io::stdin()),
        };
        Ok((
            Input { source, name, answers },
            Options { columns: batch.columns.columns.clone(), at_prompt },
        ))
    }
}

/// A terminal, at which `help` and `quit` are words for the program.
struct Prompt {
    help: String,
    line: io::Cursor<Vec<u8>>,
}

impl Prompt {
    fn new(what_to_type: &str) -> Self {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        let help = format!("type {what_to_type}, one query a line; quit or {end} ends");
        note(&help);
        Prompt { help, line: io::Cursor::default() }
    }
}

impl Read for Prompt {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            let mut line = Vec::new();
            io::stdin().lock().read_until(b'\n', &mut line)?;
            match &*line.trim_ascii().to_ascii_lowercase() {
                b"quit" | b"exit" | b"q" => line.clear(),
                b"help" | b"?" | b"h" | b"--help" => {
                    note(format_args!("{}. Numbers may be written 1e6, 10^6 or 2^31-1", self.help));
                    line = b"\n".into();
                }
                _ => {}
            }
            self.line = io::Cursor::new(line);
        }
        self.line.read(buffer)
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
