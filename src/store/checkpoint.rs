//! The state of one size that is under way, in a file beside the sweep's.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::checksum::Checksum;
use super::kind::Kind;
use crate::files::{Draft, Error};
use crate::search::SavedJob;
use crate::tables::text::Text;
use crate::wording::joined;

const FIRST_LINE: &str = "ringstep checkpoint 1";
const ENDING: &str = ".checkpoint";

/// No checkpoint is this long, so a foreign file is never read whole.
const LONGEST: u64 = 1 << 28;

/// The checkpoint of one size of one sweep, whether or not its file exists.
pub(crate) struct Checkpoint {
    path: PathBuf,
    kind: Kind,
    n: u64,
}

/// What a checkpoint holds.
#[derive(Debug, PartialEq, Default)]
pub(crate) struct Contents {
    pub job: SavedJob,
    /// How much of its time limit an interrupted run had used.
    pub spent: Duration,
}

impl Checkpoint {
    /// The checkpoint for `n` nodes of the sweep in that file.
    pub fn beside(sweep: &Path, kind: Kind, n: u64) -> Self {
        let mut name = sweep.as_os_str().to_owned();
        name.push(format!(".{n}{ENDING}"));
        Checkpoint { path: name.into(), kind, n }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// `Ok(None)` if there is no such file, or if its name is too long for there to be one.
    pub fn load(&self) -> io::Result<Option<Contents>> {
        let file = match File::open(&self.path) {
            Ok(file) => file,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) =>
            {
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        let text = io::read_to_string(Text::new(file.take(LONGEST)))?;
        match self.parse(&text) {
            Some(contents) => Ok(Some(contents)),
            None => Err(io::Error::other("it is damaged, or from another search")),
        }
    }

    /// Replaces the file whole.
    pub fn store(&self, job: SavedJob, spent: Duration) -> Result<(), Error> {
        let failed = Error::during("write", &self.path);
        let draft = Draft::beside(&self.path, true).map_err(&failed)?;
        draft.file().write_all(self.text(&Contents { job, spent }).as_bytes()).map_err(&failed)?;
        draft.place().map_err(&failed)
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn remove(&self) -> Result<(), Error> {
        std::fs::remove_file(&self.path).map_err(Error::during("remove", &self.path))
    }

    /// Removes the sweep's checkpoints for finished sizes. A kill leaves one if it comes just after
    /// the rows were stored. They do no harm, so one that cannot be removed is left.
    pub(super) fn remove_stale(sweep: &Path, kind: Kind, is_finished: impl Fn(u64) -> bool) {
        let Ok(absolute) = std::path::absolute(sweep) else { return };
        let Some(Ok(entries)) = absolute.parent().map(Path::read_dir) else { return };
        let start = format!("{}.", absolute.file_name().unwrap_or_default().to_string_lossy());
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let digits = name.strip_prefix(&start).and_then(|rest| rest.strip_suffix(ENDING));
            let Some(Ok(n)) = digits.map(str::parse) else { continue };
            let checkpoint = Checkpoint::beside(sweep, kind, n);
            if is_finished(n) && matches!(checkpoint.load(), Ok(Some(_))) {
                let _ = checkpoint.remove();
            }
        }
    }

    /// The lines that say which search it is from.
    fn heading(&self) -> String {
        format!("{FIRST_LINE}\nsearch {} {}\n", self.n, self.kind)
    }

    fn text(&self, contents: &Contents) -> String {
        let SavedJob { classes, lost_ties, spans, next_round } = &contents.job;
        let mut text = self.heading();
        text += &format!("spent {}\n", contents.spent.as_millis());
        text += &format!("round {next_round}\n");
        text += &format!("begun {}\n", spans.is_some());
        text += &format!("lost-ties {lost_ties}\n");
        for set in classes {
            text += &format!("class {}\n", joined(set, " "));
        }
        for span in spans.iter().flatten() {
            text += &format!("span {}\n", joined(span, " "));
        }
        format!("{text}checksum {:016x}\n", Checksum::of(&text).0)
    }

    /// `None` unless the text is whole, and from this search.
    fn parse(&self, text: &str) -> Option<Contents> {
        // git may have changed the line ends.
        let text = text.replace("\r\n", "\n");
        let (body, checksum) = text.rsplit_once("checksum ")?;
        if checksum.trim_end() != format!("{:016x}", Checksum::of(body).0) {
            return None;
        }
        let mut found = Contents::default();
        for line in body.strip_prefix(&self.heading())?.lines() {
            match line.split_once(' ')? {
                ("spent", millis) => found.spent = Duration::from_millis(millis.parse().ok()?),
                ("round", round) => found.job.next_round = round.parse().ok()?,
                ("begun", "true") => found.job.spans = Some(Vec::new()),
                ("begun", "false") => found.job.spans = None,
                ("lost-ties", lost) => found.job.lost_ties = lost.parse().ok()?,
                ("class", steps) => found.job.classes.push(numbers(steps)?),
                ("span", steps) => found.job.spans.as_mut()?.push(numbers(steps)?),
                _ => return None,
            }
        }
        Some(found)
    }
}

/// Numbers with single spaces between them.
pub(super) fn numbers<T: std::str::FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(' ').map(|number| number.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::search::{Part, Search};

    #[test]
    fn it_reads_back_and_no_cut_or_changed_byte_passes() {
        let kind = Kind::new(Search::new(4, Direction::Undirected).unwrap().all(true), Part::WHOLE);
        let checkpoint = Checkpoint::beside(Path::new("sweep"), kind, 256);
        let job = SavedJob {
            classes: vec![vec![1, 4, 19, 67], vec![1, 9, 30, 44]],
            lost_ties: false,
            spans: Some(vec![vec![1, 7, 30], vec![1, 8]]),
            next_round: 5,
        };
        let contents = Contents { job, spent: Duration::from_millis(1500) };
        let text = checkpoint.text(&contents);
        assert_eq!(checkpoint.parse(&text), Some(contents));
        assert_eq!(Checkpoint::beside(Path::new("sweep"), kind, 257).parse(&text), None);
        for place in 0..text.len() - 1 {
            let mut changed = text.clone().into_bytes();
            changed[place] ^= 1;
            assert_eq!(checkpoint.parse(str::from_utf8(&changed).unwrap()), None);
            assert_eq!(checkpoint.parse(&text[..place]), None);
        }
    }
}
