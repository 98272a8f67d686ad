//! The state of one size that is under way, in a file beside the sweep's.

use std::fmt::Write as _;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::kind::Kind;
use crate::files::{Draft, Error};
use crate::search::Saved;
use crate::wording::joined;

const FIRST_LINE: &str = "ringstep checkpoint 1";

/// No checkpoint is this long, so a foreign file is never read whole.
const LONGEST: u64 = 1 << 28;

#[derive(Debug, PartialEq, Default)]
pub(super) struct Checkpoint {
    pub saved: Saved,
    /// How much of its time limit an interrupted run had used.
    pub spent: Duration,
}

/// FNV-1a, which changes with any one byte.
pub(super) fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn heading(kind: Kind, n: u64) -> String {
    format!("{FIRST_LINE}\nsearch {n} {kind}\n")
}

impl Checkpoint {
    pub fn path(sweep: &Path, n: u64) -> PathBuf {
        let mut name = sweep.as_os_str().to_owned();
        name.push(format!(".{n}.checkpoint"));
        name.into()
    }

    fn text(&self, kind: Kind, n: u64) -> String {
        let (Saved { classes, lost_ties, spans, next_round }, mut text) =
            (&self.saved, heading(kind, n));
        let mut line = |key: &str, values: String| {
            writeln!(text, "{key} {values}").expect("a string takes any text")
        };
        line("spent", self.spent.as_millis().to_string());
        line("round", next_round.to_string());
        line("begun", spans.is_some().to_string());
        line("lost-ties", lost_ties.to_string());
        classes.iter().for_each(|set| line("class", joined(set, " ")));
        spans.iter().flatten().for_each(|span| line("span", joined(span, " ")));
        format!("{text}checksum {:016x}\n", checksum(&text))
    }

    /// `None` unless the text is whole, and from this search.
    fn parse(text: &str, kind: Kind, n: u64) -> Option<Self> {
        fn numbers<T: std::str::FromStr>(values: &str) -> Option<Vec<T>> {
            values.split(' ').map(|value| value.parse().ok()).collect()
        }
        // git may have changed the line ends.
        let text = text.replace("\r\n", "\n");
        let (body, sum) = text.rsplit_once("checksum ")?;
        let lines = body
            .strip_prefix(&heading(kind, n))
            .filter(|_| sum.trim_end() == format!("{:016x}", checksum(body)))?;
        let mut found = Checkpoint::default();
        for line in lines.lines() {
            match line.split_once(' ')? {
                ("spent", millis) => found.spent = Duration::from_millis(millis.parse().ok()?),
                ("round", round) => {
                    found.saved.next_round = round.parse().ok().filter(|&round| round < 1 << 62)?
                }
                ("begun", begun) => found.saved.spans = begun.parse::<bool>().ok()?.then(Vec::new),
                ("lost-ties", lost) => found.saved.lost_ties = lost.parse().ok()?,
                ("class", steps) => found.saved.classes.push(numbers(steps)?),
                ("span", steps) => found.saved.spans.as_mut()?.push(numbers(steps)?),
                _ => return None,
            }
        }
        Some(found)
    }

    /// `Ok(None)` if there is no such file.
    pub fn load(path: &Path, kind: Kind, n: u64) -> io::Result<Option<Self>> {
        let mut text = String::new();
        match std::fs::File::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened?.take(LONGEST).read_to_string(&mut text)?,
        };
        Self::parse(&text, kind, n)
            .map(Some)
            .ok_or_else(|| io::Error::other("it is damaged, or from another search"))
    }

    pub fn store(&self, path: &Path, kind: Kind, n: u64) -> Result<(), Error> {
        let attempt = || {
            let draft = Draft::beside(path, true)?;
            draft.file().write_all(self.text(kind, n).as_bytes())?;
            draft.place().map(drop)
        };
        attempt().map_err(Error::during("write", path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::search::Search;

    #[test]
    fn it_reads_back_and_no_cut_or_changed_byte_passes() {
        let kind = Kind::new(Search::new(4, Direction::Undirected).unwrap().all(true), None);
        let classes = vec![vec![1, 4, 19, 67], vec![1, 9, 30, 44]];
        let saved = Saved {
            classes,
            lost_ties: false,
            spans: Some(vec![vec![1, 7, 30], vec![1, 8]]),
            next_round: 5,
        };
        let checkpoint = Checkpoint { saved, spent: Duration::from_millis(1500) };
        let text = checkpoint.text(kind, 256);
        assert_eq!(Checkpoint::parse(&text, kind, 256), Some(checkpoint));
        assert_eq!(Checkpoint::parse(&text, kind, 257), None);
        for place in 0..text.len() - 1 {
            let mut changed = text.clone().into_bytes();
            changed[place] ^= 1;
            assert_eq!(Checkpoint::parse(str::from_utf8(&changed).unwrap(), kind, 256), None);
            assert_eq!(Checkpoint::parse(&text[..place], kind, 256), None);
        }
    }
}
