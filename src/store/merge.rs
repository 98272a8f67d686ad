//! Joins parts, and sweeps over different sizes, into what one unbroken run gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::file::written_part;
use super::kind::{Kind, SweepFormat};
use super::largest;
use super::reader::{Reader, Unfit};
use super::row::{self, SweepRow};
use super::run::Error;
use crate::error::invalid;
use crate::files;
use crate::search::{Largest, Outcome};

/// All the rows of one size from one run.
struct Group {
    /// The last of them.
    model: SweepRow,
    /// The steps of each, one after another.
    steps: Vec<u64>,
}

/// The result for one size.
enum Size {
    /// Proven by whole runs.
    Whole(Group),
    /// Put together from parts and timed runs, with a row of the run that had the longest limit.
    Joined(Outcome, SweepRow),
}

/// Files that are known to fit together.
pub struct Merged {
    kind: Kind,
    format: SweepFormat,
    sizes: Vec<Size>,
}

/// What some files come to.
pub enum Joined {
    Sweep(Merged),
    Largest(Box<Largest>),
}

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// `-` is standard input.
    File(&'a Path),
    /// What a file would hold.
    Text(&'a str),
}

/// Reads the sources, in any order. Their rows are held in memory.
pub fn merge<'a>(
    sources: impl IntoIterator<Item = Source<'a>>,
    mut note: impl FnMut(String),
) -> Result<Joined, Error> {
    let (mut sizes, mut first, mut is_timed) =
        (BTreeMap::<u64, Vec<Group>>::new(), None::<(Kind, &Path)>, false);
    let mut searches: Vec<(Largest, &Path)> = Vec::new();
    for source in sources {
        let (path, contents) = match source {
            Source::File(path) => (path, read_file(path, &mut note)),
            Source::Text(text) => {
                (Path::new("a result"), read(text.as_bytes(), Path::new("a result"), &mut note))
            }
        };
        let groups = match contents? {
            Contents::Sweep(groups) => groups,
            Contents::Largest(own) => {
                searches.push((*own, path));
                continue;
            }
        };
        for group in groups {
            let SweepRow { kind, time_limit, bounds, .. } = group.model;
            let (own, origin) = *first.get_or_insert((kind, path));
            if kind.search != own.search {
                let why = format!(
                    "is from another search: it has {kind}, and {} has {own}",
                    origin.display()
                );
                return Err(files::Error::Foreign { path: path.into(), why }.into());
            }
            is_timed |= time_limit.is_some() || (kind.is_whole() && bounds.is_some());
            sizes.entry(group.model.n()).or_default().push(group);
        }
    }
    if !searches.is_empty() {
        return join_largest(searches, first.map(|(_, path)| path));
    }
    let (kind, _) = first.ok_or_else(|| invalid("the files", "hold no finished size"))?;
    let kind = Kind::new(kind.search, None);
    let sizes =
        sizes.into_iter().map(|(n, groups)| join(kind, n, groups)).collect::<Result<_, _>>()?;
    Ok(Joined::Sweep(Merged { kind, format: kind.format(is_timed), sizes }))
}

fn join_largest(searches: Vec<(Largest, &Path)>, sweep: Option<&Path>) -> Result<Joined, Error> {
    let (flags, origin) = (largest::flags(&searches[0].0, false), searches[0].1);
    let other =
        searches.iter().find(|(own, _)| largest::flags(own, false) != flags).map(|&(_, path)| path);
    if let Some(path) = sweep.or(other) {
        let why = format!(
            "is from another search: {} is for the largest network, with {flags}",
            origin.display()
        );
        return Err(files::Error::Foreign { path: path.into(), why }.into());
    }
    match Largest::merge(searches.into_iter().map(|(own, _)| own)) {
        Err(crate::Error::Invalid { reason, .. }) => Err(invalid("the files", reason).into()),
        merged => Ok(Joined::Largest(Box::new(merged?))),
    }
}

enum Contents {
    Sweep(Vec<Group>),
    Largest(Box<Largest>),
}

fn read_file(path: &Path, note: &mut impl FnMut(String)) -> Result<Contents, files::Error> {
    let failed = files::Error::during("read", path);
    let file = (path.as_os_str() != "-").then(|| File::open(path)).transpose().map_err(&failed)?;
    let source: Box<dyn Read> = match &file {
        Some(file) if path.is_file() => Box::new(written_part(file).map_err(&failed)?),
        Some(stream) => Box::new(stream),
        None => Box::new(std::io::stdin()),
    };
    read(source, path, note)
}

fn read(
    mut source: impl Read,
    path: &Path,
    note: &mut impl FnMut(String),
) -> Result<Contents, files::Error> {
    let mut start = Vec::new();
    source
        .by_ref()
        .take(1024)
        .read_to_end(&mut start)
        .map_err(files::Error::during("read", path))?;
    let source = start.as_slice().chain(source);
    if largest::is_own(&start) {
        return Ok(Contents::Largest(Box::new(
            largest::read(source, path)?.expect("it has a header"),
        )));
    }
    read_groups(source, path, note).map(Contents::Sweep).map_err(|unfit| unfit.of(path))
}

fn read_groups(
    source: impl Read,
    path: &Path,
    note: &mut impl FnMut(String),
) -> Result<Vec<Group>, Unfit> {
    let (mut reader, mut groups, mut steps, mut begun) =
        (Reader::new(source, None), Vec::new(), Vec::new(), None);
    while let Some(row) = reader.next()? {
        if begun.is_some_and(|n| n != row.n()) {
            return Err(Unfit::damaged(reader.line));
        }
        steps.extend(row.network.steps());
        begun = (!row.last).then(|| row.n());
        if row.last {
            groups.push(Group { model: row, steps: std::mem::take(&mut steps) });
        }
    }
    if begun.is_some() || reader.is_torn {
        note(format!("{}: left out an unfinished end", path.display()));
    } else if groups.is_empty() {
        note(format!("{} holds no finished size", path.display()));
    }
    Ok(groups)
}

impl Group {
    fn sets(&self) -> impl Iterator<Item = &[u64]> {
        self.steps.chunks(self.model.kind.search.step_count())
    }

    fn rows(&self) -> impl Iterator<Item = SweepRow> {
        let (model, count) = (&self.model, self.sets().count());
        self.sets().zip(1..).map(move |(steps, place)| SweepRow {
            network: model.network.with_steps(steps),
            last: place == count,
            ..model.clone()
        })
    }
}

fn join(kind: Kind, n: u64, groups: Vec<Group>) -> Result<Size, crate::Error> {
    let (proven, others): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|group| group.model.is_proven());
    if let Some(Group { model, .. }) = proven.first() {
        let sets: BTreeSet<&[u64]> = proven.iter().flat_map(Group::sets).collect();
        let figures = |row: &SweepRow| (row.diameter, row.distance_sum);
        let has_ties = kind.search.keeps_all() || kind.search.keeps_classes();
        if proven.iter().any(|group| figures(&group.model) != figures(model))
            || (sets.len() > 1 && !has_ties)
        {
            return Err(invalid("the files", format!("hold different proven results for n = {n}")));
        }
        return Ok(Size::Whole(Group {
            model: model.clone(),
            steps: sets.into_iter().flatten().copied().collect(),
        }));
    }
    // Every network counts for every split, whichever run found it.
    let mut splits = BTreeMap::<u64, Vec<Outcome>>::new();
    let mut best = kind.search.start(n)?;
    for group in &others {
        let mut job = kind.search.start_part(n, group.model.kind.part)?;
        for row in group.rows() {
            job.suggest(&row.network)?;
            best.suggest(&row.network)?;
        }
        if group.model.finished {
            job.take_as_finished();
        }
        splits.entry(group.model.kind.part.count()).or_default().push(job.outcome()?);
    }
    let longest = others
        .iter()
        .map(|group| &group.model)
        .max_by_key(|model| model.time_limit)
        .expect("a size has a row")
        .clone();
    let merged: Vec<_> = splits.into_values().map(Outcome::merge).collect();
    match merged
        .iter()
        .find(|outcome| matches!(outcome, Ok(Outcome::Proven(_))))
        .or(merged.iter().find(|outcome| outcome.is_err()))
    {
        Some(Err(crate::Error::Invalid { reason, .. })) => {
            Err(invalid("the files", format!("{reason} for n = {n}")))
        }
        Some(outcome) => Ok(Size::Joined(outcome.clone()?, longest)),
        None => Ok(Size::Joined(best.outcome()?, longest)),
    }
}

impl Merged {
    pub fn format(&self) -> SweepFormat {
        self.format
    }

    /// In the order of their sizes.
    pub fn rows(&self) -> impl Iterator<Item = SweepRow> {
        self.sizes.iter().flat_map(|size| -> Box<dyn Iterator<Item = SweepRow>> {
            match size {
                Size::Whole(group) => Box::new(group.rows().map(|row| row.in_format(self.format))),
                Size::Joined(outcome, model) => Box::new(
                    row::rows(self.kind, self.format, model.time_limit, outcome)
                        .expect("the size suits the search"),
                ),
            }
        })
    }
}
