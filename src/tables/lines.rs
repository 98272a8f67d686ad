//! Bytes into lines: any line end, UTF-16 by its byte-order mark, and bounded memory.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytes;

use super::error::{Error, Fault};

/// The most bytes in a line, which bounds the memory that reading takes.
pub const LONGEST_LINE: usize = 1 << 20;
const READ_SIZE: usize = 1 << 16;

/// Splits a stream of bytes into numbered lines.
pub struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// The part of the buffer that is read but not handed out.
    start: usize,
    end: usize,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
    exhausted: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    /// Starts to read a source, decoding it if it has a UTF-16 byte-order mark.
    pub fn new(source: impl Read + 'a) -> Self {
        // Only a UTF-16 mark starts with these bytes. Anything else passes unchanged, so a legacy
        // code page is not harmed, and a short first line does not wait for the decoder to sniff.
        // A read that fails here fails again later, where it is reported.
        let mut source = BufReader::new(source);
        let first_byte = source.fill_buf().map(|bytes| bytes.first().copied());
        let is_decoded = matches!(first_byte, Ok(Some(0xfe | 0xff)));
        let source: Box<dyn Read + 'a> = match first_byte {
            _ if is_decoded => Box::new(DecodeReaderBytes::new(source)),
            Ok(None) => Box::new(std::io::empty()),
            _ => Box::new(source),
        };
        Lines {
            source,
            buffer: vec![0; READ_SIZE],
            start: 0,
            end: 0,
            after_return: false,
            exhausted: false,
            number: 0,
        }
    }

    /// The next line and its number. The source is read only when no whole line is left.
    #[inline]
    pub fn next(&mut self) -> Result<Option<(u64, &[u8])>, Error> {
        let mut searched = 0;
        let length = loop {
            if self.after_return && self.start < self.end {
                self.start += usize::from(self.buffer[self.start] == b'\n');
                self.after_return = false;
            }
            let unread = &self.buffer[self.start..self.end];
            if let Some(index) = memchr::memchr2(b'\n', b'\r', &unread[searched..]) {
                self.after_return = unread[searched + index] == b'\r';
                break searched + index;
            }
            searched = unread.len();
            if self.exhausted && searched == 0 {
                return Ok(None);
            }
            if self.exhausted || searched > LONGEST_LINE {
                break searched;
            }
            self.fill()?;
        };
        self.number += 1;
        if length > LONGEST_LINE {
            (self.start, self.exhausted) = (self.end, true);
            return Err(Fault::LongLine.at(self.number));
        }
        let line = &self.buffer[self.start..][..length];
        self.start = (self.start + length + 1).min(self.end);
        Ok(Some((self.number, line)))
    }

    fn fill(&mut self) -> Result<(), Error> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        self.buffer.resize(self.buffer.len().max(self.end + READ_SIZE), 0);
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.exhausted) = (self.end + count, count == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}
