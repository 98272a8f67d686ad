//! What a stored sweep holds, and where its sound part ends.

use std::io::{self, BufRead, Read};
use std::ops::RangeInclusive;

use super::row::{HEADER, Kind, Misfit};
use crate::wording::quoted;

/// No row is this long, so a foreign file is never read into memory.
const LONGEST_ROW: u64 = 1024;

/// What an existing file holds.
#[derive(Default)]
pub struct Contents {
    pub stored: Vec<RangeInclusive<u64>>,
    /// The bytes up to the end of the last finished `n`.
    pub sound_length: u64,
}

/// The contents, or why the file is not one to resume.
pub fn read_contents(mut reader: impl BufRead, kind: Kind) -> io::Result<Result<Contents, String>> {
    let (mut contents, mut bytes, mut offset) = (Contents::default(), Vec::new(), 0);
    let mut unfinished = None;
    for number in 1u64.. {
        bytes.clear();
        offset += reader.by_ref().take(LONGEST_ROW).read_until(b'\n', &mut bytes)? as u64;
        let line = String::from_utf8_lossy(&bytes);
        let damaged = || Ok(Err(format!("is damaged at line {number}")));
        if number == 1 {
            if !HEADER.starts_with(&*line) {
                return Ok(Err("is not a sweep file: its first line is not the header".into()));
            }
            if line != HEADER {
                break;
            }
            contents.sound_length = offset;
            continue;
        }
        let Some(row) = line.strip_suffix('\n') else {
            // After a power cut, some file systems show the lost end as zeros.
            let is_torn_end = kind.could_start_row(line.trim_end_matches('\0'))
                && reader.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()?.is_none();
            return Ok(if is_torn_end {
                Ok(contents)
            } else {
                Err(format!("ends at line {number} in something that this search did not write"))
            });
        };
        match kind.read_row(row) {
            Ok((n, _)) if n > crate::MAX_OPERAND || unfinished.is_some_and(|begun| begun != n) => {
                return damaged();
            }
            Ok((n, false)) => unfinished = Some(n),
            Ok((n, true)) => {
                (unfinished, contents.sound_length) = (None, offset);
                match contents.stored.last_mut() {
                    Some(run) if run.end() + 1 == n => *run = *run.start()..=n,
                    _ => contents.stored.push(n..=n),
                }
            }
            Err(Misfit::Damaged) => return damaged(),
            Err(Misfit::OtherSearch(cells)) => {
                let (found, own) = (quoted(&cells), quoted(&kind.cells()));
                return Ok(Err(format!(
                    "is from another kind of search: directed,step_count,ring,by,all is {found} there and {own} here"
                )));
            }
        }
    }
    Ok(Ok(contents))
}
