//! The file of a search for the largest network: a header and one row, replaced whole as the work
//! goes on.

use std::fs::File;
use std::io::{Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::checkpoint::checksum;
use super::row::flag;
use super::run::{Error, MOMENT, SAVE_EVERY, SURELY_SHORT};
use crate::circulant::{Circulant, Direction, Progress};
use crate::files::{self, Draft};
use crate::search::{Bracket, Largest, Part, SavedLargest};
use crate::tables::{number, split_cells};
use crate::wording::joined;

const HEADER: &str = "degree,diameter,directed,n,graph,distance_sum,proven,upper_bound,part,parts,next,spans,round,checksum";

/// No such file is this long, so a foreign one is never read whole.
const LONGEST: u64 = 1 << 24;

/// The whole file.
pub fn text(largest: &Largest) -> String {
    let SavedLargest { degree, diameter, part, network, next, spans, next_round } = largest.save();
    let row = format!(
        "{degree},{diameter},{},{},{network:#},{},{},{},{},{},{},{},{next_round}",
        network.direction().is_directed(),
        network.n(),
        largest.distance_sum(),
        largest.is_proven(),
        largest.upper_bound(),
        part.index(),
        part.count(),
        joined(next, ""),
        joined(spans.iter().map(|span| format!("[{}]", joined(span, " "))), ""),
    );
    format!("{HEADER}\n{row},x{:016x}\n", checksum(&row))
}

/// The lines that are not blank, as this program spells them. git or a spreadsheet may have saved
/// them with other line ends, delimiters, quotes, flags and numbers.
fn plain_lines(bytes: &[u8]) -> Vec<String> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let delimiter = text.chars().find(|letter| ",;\t".contains(*letter)).unwrap_or(',');
    let plain = |cell: &String| match (flag(cell.trim()), number::parse_wide(cell)) {
        (Some(flag), _) => flag.to_string(),
        (_, Ok(number)) => number.to_string(),
        _ => cell.trim().to_lowercase().replace("c(", "C("),
    };
    let line = |line: &str| {
        let cells = split_cells(line, delimiter).unwrap_or_else(|| vec![line.into()]);
        joined(cells.iter().map(plain), ",").trim_end_matches(',').to_owned()
    };
    text.split(['\r', '\n']).map(line).filter(|line| !line.is_empty()).collect()
}

/// Whether a file that starts with these bytes is of this format.
pub(super) fn is_own(start: &[u8]) -> bool {
    plain_lines(start).first().is_some_and(|line| line == HEADER)
}

fn parse(row: &str) -> Option<SavedLargest> {
    let (row, _) =
        row.rsplit_once(",x").filter(|(row, sum)| *sum == format!("{:016x}", checksum(row)))?;
    let cells: Vec<&str> = row.split(',').collect();
    let [degree, diameter, directed, _, graph, _, _, _, index, count, next, spans, round] =
        cells[..]
    else {
        return None;
    };
    let direction =
        if directed.parse().ok()? { Direction::Directed } else { Direction::Undirected };
    let span =
        |text: &str| text.strip_prefix('[')?.split(' ').map(|step| step.parse().ok()).collect();
    Some(SavedLargest {
        degree: degree.parse().ok()?,
        diameter: diameter.parse().ok()?,
        part: Part::new(index.parse().ok()?, count.parse().ok()?).ok()?,
        network: graph.parse::<Circulant>().ok()?.with_direction(direction),
        next: if next.is_empty() { None } else { Some(next.parse().ok()?) },
        spans: spans.split_terminator(']').map(span).collect::<Option<_>>()?,
        next_round: round.parse().ok().filter(|&round| round < 1 << 62)?,
    })
}

/// `None` if it is empty, as a run leaves it that was killed at its start.
pub(super) fn read(source: impl Read, path: &Path) -> Result<Option<Largest>, files::Error> {
    let (mut bytes, foreign) =
        (Vec::new(), |why: &str| files::Error::Foreign { path: path.into(), why: why.into() });
    source.take(LONGEST).read_to_end(&mut bytes).map_err(files::Error::during("read", path))?;
    match &plain_lines(&bytes)[..] {
        [] => Ok(None),
        [header, ..] if header != HEADER => {
            Err(foreign("is not from a search for the largest network"))
        }
        lines => {
            let saved = if let [_, row] = lines { parse(row) } else { None };
            saved
                .and_then(|saved| Largest::restore(&saved).ok())
                .map(Some)
                .ok_or_else(|| foreign("is damaged"))
        }
    }
}

/// The flags that ask this question.
pub(super) fn flags(largest: &Largest, with_part: bool) -> String {
    let (degree, diameter, direction, part) = largest.question();
    let directed = if direction.is_directed() { " --directed" } else { "" };
    let part =
        if with_part && part != Part::WHOLE { format!(" --part {part}") } else { String::new() };
    format!("--degree {degree} --diameter {diameter}{directed}{part}")
}

/// Holds the lock, which the system releases however the process ends.
pub struct LargestFile {
    file: File,
    path: PathBuf,
    is_new: bool,
}

impl LargestFile {
    /// Locks the file, and gives the search that it holds, which must ask the same as `asked`.
    pub fn open(path: &Path, asked: &Largest) -> Result<(Self, Option<Largest>), files::Error> {
        let (is_new, file) = (!path.exists(), files::open_locked(path)?);
        let stored = read(&file, path)?;
        if let Some(own) = stored.as_ref().filter(|own| own.question() != asked.question()) {
            let why = format!("is from another search: it has {}", flags(own, true));
            return Err(files::Error::Foreign { path: path.into(), why });
        }
        Ok((LargestFile { file, path: path.into(), is_new }, stored))
    }

    fn store(&mut self, largest: &Largest) -> Result<(), files::Error> {
        let failed = files::Error::during("write", &self.path);
        let draft = Draft::beside(&self.path, true).map_err(&failed)?;
        draft.file().write_all(text(largest).as_bytes()).map_err(&failed)?;
        files::lock(draft.file(), &self.path)?;
        self.file = draft.place().map_err(&failed)?;
        Ok(())
    }

    /// Removes the file if this run made it, for a search that does not start after all.
    pub fn abandon(self) {
        if self.is_new {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}

/// The time to the proof on one core, if that is above `limit`.
pub fn time_if_above(
    largest: &mut Largest,
    limit: Duration,
    observer: impl Fn(Progress) + Sync,
) -> Result<Option<Duration>, crate::Error> {
    let (started, total) = (Instant::now(), 2 * MOMENT.as_millis() as u64);
    let moment = if largest.rough_time() < SURELY_SHORT { SURELY_SHORT } else { MOMENT };
    let clock = || {
        observer(Progress { done: total.min(started.elapsed().as_millis() as u64), total });
        started.elapsed()
    };
    Ok(Some(largest.estimate(moment, clock)?).filter(|&time| time > limit))
}

/// Runs the search, and saves it as it goes and at its end. Breaks if the observer did.
pub fn run(
    largest: &mut Largest,
    time_limit: Option<Duration>,
    mut file: Option<&mut LargestFile>,
    observer: impl Fn(Bracket) -> ControlFlow<()> + Sync,
) -> Result<ControlFlow<()>, Error> {
    let (started, broke) = (Instant::now(), AtomicBool::new(false));
    loop {
        file.as_mut().map_or(Ok(()), |file| file.store(largest))?;
        let is_late = time_limit.is_some_and(|limit| started.elapsed() >= limit);
        if largest.is_finished() || (is_late && !broke.load(Ordering::Relaxed)) {
            return Ok(ControlFlow::Continue(()));
        } else if broke.load(Ordering::Relaxed) {
            return Ok(ControlFlow::Break(()));
        }
        let save_at = file.is_some().then(|| started.elapsed() + SAVE_EVERY);
        let observe = |bracket| {
            broke.fetch_or(observer(bracket).is_break(), Ordering::Relaxed);
            let is_due = save_at.is_some_and(|time| started.elapsed() >= time);
            if is_due || broke.load(Ordering::Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match time_limit {
            Some(limit) => largest.run_for(limit, || started.elapsed(), observe)?,
            None => largest.run(observe)?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_reads_back_at_any_stop_and_no_cut_or_changed_byte_passes() {
        let (mut largest, path) =
            (Largest::new(8, 4, Direction::Undirected).unwrap(), Path::new("file"));
        let (reports, mut with_spans) = (std::sync::atomic::AtomicU64::new(0), String::new());
        let observer = |_| match reports.fetch_add(1, Ordering::Relaxed) % 5 {
            4 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        while !largest.is_finished() {
            largest.run(observer).unwrap();
            let stored = text(&largest);
            let again = read(stored.as_bytes(), path).unwrap().unwrap();
            assert_eq!(text(&again), stored);
            if with_spans.is_empty() && stored.contains('[') {
                (with_spans, largest) = (stored, again);
            }
        }
        assert_eq!((largest.network().n(), largest.is_proven()), (248, true));
        assert!(with_spans.len() > HEADER.len());
        for place in 1..with_spans.len() - 1 {
            let mut changed = with_spans.clone().into_bytes();
            changed[place] ^= 1;
            assert!(
                read(&changed[..], path).is_err()
                    && read(&with_spans.as_bytes()[..place], path).is_err()
            );
        }
    }
}
