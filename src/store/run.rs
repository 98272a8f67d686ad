//! What a sweep asks for, how long that may take, and the work on one of its sizes.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
use super::file::SweepFile;
use super::kind::{Kind, SweepFormat};
use super::sizes::SizeSet;
use crate::circulant::Progress;
use crate::error::{Parameter, invalid};
use crate::files;
use crate::search::{Job, Outcome, Part, Search};
use crate::tables::Sizes;

/// A kill or a power cut loses at most this much work.
pub(super) const SAVE_EVERY: Duration = Duration::from_secs(10);

/// Work that took this long is saved before its winners are listed.
const WORTH_SAVING: Duration = Duration::from_millis(500);

/// A search that the formula puts below this is not timed first.
pub(super) const SURELY_SHORT: Duration = Duration::from_secs(20 * 60);

/// How long each of how many sizes is tried for an estimate.
pub(super) const MOMENT: Duration = Duration::from_millis(800);
const TRIED_SIZES: u64 = 4;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Search(#[from] crate::Error),
    #[error(transparent)]
    File(#[from] files::Error),
}

pub struct Sweep {
    pub search: Search,
    pub kind: Kind,
    pub time_limit: Option<Duration>,
    /// The sizes that are still to be searched.
    pub sizes: SizeSet,
}

impl Sweep {
    /// A range loses the sizes that cannot have such a network. A single size that cannot is an error.
    pub fn new(
        search: Search,
        part: Option<Part>,
        time_limit: Option<Duration>,
        asked: &[Sizes],
        mut note: impl FnMut(String),
    ) -> Result<Self, crate::Error> {
        let (kind, least, mut sizes) =
            (Kind::new(search, part), search.min_nodes(), SizeSet::new(&search));
        let reason = format!("{} needs at least {least} nodes", kind.count_flag());
        for &Sizes { first, last, is_range } in asked {
            if last < least {
                return Err(invalid(
                    Parameter::N,
                    format!("is {}{last}, but {reason}", if is_range { "at most " } else { "" }),
                ));
            }
            if first == last {
                search.size(last)?;
            } else if first < least {
                note(format!("skipped n = {first}..{}: {reason}", least - 1));
            }
            sizes.insert(first.max(least)..=last);
        }
        let last = sizes.iter().next_back().ok_or_else(|| invalid(Parameter::N, "is not given"))?;
        let (step_sets, limit) = (search.size(last)?.step_sets, search.max_timed_nodes());
        let is_too_large =
            if time_limit.is_some() { last > limit } else { last > search.max_nodes() };
        if is_too_large {
            let sets = step_sets.map_or("over 10^38".into(), |sets| sets.to_string());
            let timed = if limit > search.max_nodes() {
                format!(", or {limit} with a time limit")
            } else {
                String::new()
            };
            return Err(invalid(
                Parameter::N,
                format!(
                    "is {last}, with {sets} step sets, but the limit for this many steps is {}{timed}",
                    search.max_nodes()
                ),
            ));
        }
        Ok(Sweep { search, kind, time_limit, sizes })
    }

    pub fn format(&self) -> SweepFormat {
        self.kind.format(self.time_limit.is_some())
    }

    /// Leaves out the sizes that the file has finished, or has given as much time.
    pub fn resume(&mut self, file: &SweepFile) {
        let has_more_time =
            |before: Option<Duration>| self.time_limit.is_none_or(|limit| Some(limit) > before);
        let again = file
            .contents
            .timed_out
            .values()
            .filter(|row| self.sizes.contains(row.n()) && has_more_time(row.time_limit));
        let mut sizes = self.sizes.without(&file.contents.complete);
        again.for_each(|row| sizes.insert(row.n()..=row.n()));
        self.sizes = sizes;
    }

    /// The seconds that one size may take on one core, by a formula.
    pub fn rough_seconds(&self, n: u64) -> f64 {
        let whole = self.search.size(n).map_or(Duration::MAX, |size| size.rough_time);
        (whole.as_secs_f64() / self.kind.part.count() as f64)
            .min(self.time_limit.map_or(f64::MAX, |limit| limit.as_secs_f64()))
    }

    pub fn rough_total(&self) -> f64 {
        let sample = self.sizes.sample(256);
        sample.iter().map(|&n| self.rough_seconds(n)).sum::<f64>() * self.sizes.count() as f64
            / sample.len().max(1) as f64
    }

    /// The time of the exhaustive search on one core, if that is above `limit`. Where the formula
    /// leaves a doubt, a few of the sizes are tried for a moment each.
    pub fn time_if_above(
        &self,
        limit: Duration,
        observer: impl Fn(Progress),
    ) -> Result<Option<Duration>, crate::Error> {
        let (rough, count) = (self.rough_total(), self.sizes.count());
        if self.time_limit.is_some() || rough < SURELY_SHORT.as_secs_f64() {
            return Ok(None);
        }
        // With at most two steps to choose the formula is good, and the sizes may be countless.
        let is_simple = self.search.step_count() - usize::from(self.search.degree() == Some(5)) < 3;
        let (sample, started) =
            (self.sizes.sample(if is_simple { 0 } else { TRIED_SIZES }), Instant::now());
        let mut seconds = if is_simple { rough } else { 0.0 };
        for (done, &n) in (0..).zip(sample.iter().rev()) {
            if seconds <= limit.as_secs_f64() {
                observer(Progress { done, total: sample.len() as u64 });
                let time = self
                    .search
                    .start_part(n, self.kind.part)?
                    .estimate(MOMENT, || started.elapsed())?;
                seconds += time.as_secs_f64() * count as f64 / sample.len() as f64;
            }
        }
        Ok(Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            .filter(|&time| time > limit))
    }

    /// Searches one size, from its checkpoint if the file has one. If the observer breaks, the work
    /// is saved, and the best so far comes back as `Break`.
    pub fn solve(
        &self,
        n: u64,
        file: Option<&mut SweepFile>,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
        note: impl FnMut(String),
    ) -> Result<ControlFlow<Outcome, Outcome>, Error> {
        let (started, mut job) = (Instant::now(), self.search.start_part(n, self.kind.part)?);
        let spent = file
            .as_deref()
            .map_or(Ok(Duration::ZERO), |file| self.recall(&mut job, n, file, note))?;
        let (stopped, mut file) = (OnceLock::new(), file);
        loop {
            let save_at = file.is_some().then(|| started.elapsed() + SAVE_EVERY);
            let was_paused = OnceLock::new();
            let observe = |progress: Progress| {
                if observer(progress).is_break() {
                    stopped.get_or_init(|| ());
                } else if save_at.is_some_and(|time| started.elapsed() >= time) {
                    was_paused.get_or_init(|| ());
                } else {
                    return ControlFlow::Continue(());
                }
                ControlFlow::Break(())
            };
            let outcome = match self.time_limit {
                Some(limit) => job.run_for(limit, || spent + started.elapsed(), observe)?,
                None => job.run(observe)?,
            };
            let is_finished =
                !matches!(&outcome, Outcome::Unproven(best) if !best.is_finished_part());
            let is_over = is_finished || (stopped.get().is_none() && was_paused.get().is_none());
            if let Some(file) =
                file.as_deref_mut().filter(|_| !is_over || started.elapsed() >= WORTH_SAVING)
            {
                let spent = if is_over || self.time_limit.is_none() {
                    Duration::ZERO
                } else {
                    spent + started.elapsed()
                };
                file.sync()?;
                Checkpoint { saved: job.save(), spent }.store(
                    &Checkpoint::path(&file.path, n),
                    self.kind,
                    n,
                )?;
            }
            if is_over || stopped.get().is_some() {
                return Ok(if is_over {
                    ControlFlow::Continue(outcome)
                } else {
                    ControlFlow::Break(outcome)
                });
            }
        }
    }

    /// Gives the job what earlier runs found, and tells how much of the time limit they used.
    fn recall(
        &self,
        job: &mut Job,
        n: u64,
        file: &SweepFile,
        mut note: impl FnMut(String),
    ) -> Result<Duration, crate::Error> {
        if let Some(row) = file.contents.timed_out.get(&n) {
            job.suggest(&row.network)?;
            job.skip_rounds_of(row.time_limit.unwrap_or_default());
        }
        let path = Checkpoint::path(&file.path, n);
        let restored = Checkpoint::load(&path, self.kind, n).and_then(|checkpoint| {
            let restore = |found: Checkpoint| job.restore(&found.saved).map(|()| found.spent);
            checkpoint.map(restore).transpose().map_err(std::io::Error::other)
        });
        match &restored {
            Ok(None) => {}
            Ok(Some(_)) => note(format!("{}: going on with n = {n}", path.display())),
            Err(why) => {
                note(format!("cannot use {}: {why}; n = {n} starts afresh", path.display()))
            }
        }
        Ok(restored.ok().flatten().unwrap_or_default())
    }

    /// To be called once the rows of a size are stored. A search that timed out keeps its checkpoint
    /// if more time could end it.
    pub fn tidy(
        &self,
        n: u64,
        file: &mut SweepFile,
        outcome: &Outcome,
    ) -> Result<(), files::Error> {
        let path = Checkpoint::path(&file.path, n);
        let timed_out = matches!(outcome, Outcome::Unproven(best) if !best.is_finished_part());
        let whole = self.search.size(n).map_or(Duration::MAX, |size| size.rough_time);
        let is_in_reach = self.time_limit.is_some_and(|limit| whole / 1000 < limit);
        if !(timed_out && is_in_reach) && path.exists() {
            file.sync()?;
            std::fs::remove_file(&path).map_err(files::Error::during("remove", &path))?;
        }
        Ok(())
    }
}
