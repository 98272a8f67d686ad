//! Joins the parts of a search for the largest network.

use std::collections::BTreeMap;

use super::{Largest, pacing};
use crate::error::{Error, invalid};
use crate::search::{Job, Part};

/// For each part of one split, by its index, the size at which its scan stands.
type Split = BTreeMap<u64, u64>;

impl Largest {
    /// Joins all parts of one search, in any order and however far each has come. The result is a
    /// whole search, which can run on.
    ///
    /// **Limits.** A part from another search is [`Error::Invalid`]. So is a part that is missing,
    /// unless the others prove the result without it.
    pub fn merge(parts: impl IntoIterator<Item = Largest>) -> Result<Largest, Error> {
        let mut parts = parts.into_iter();
        let mut whole = parts.next().ok_or_else(|| invalid("parts", "are all missing"))?;
        // The splits by their count of parts. A whole search is a split into one.
        let mut splits = BTreeMap::<u64, Split>::new();
        // For each size that some part has begun, the job that has come furthest.
        let mut jobs = BTreeMap::<u64, Job>::new();
        whole.enter_in(&mut splits);
        whole.hand_over_job(&mut jobs);
        for mut other in parts {
            if other.cell() != whole.cell() {
                return Err(invalid("parts", "come from different searches"));
            }
            other.enter_in(&mut splits);
            other.hand_over_job(&mut jobs);
            whole.last_round = whole.last_round.max(other.last_round);
            whole.best.improve(other.best);
        }

        // A split has ruled out every size above its slowest part, and the best split counts.
        let mut top = whole.ceiling;
        let mut missing_part = None;
        for (count, split) in splits {
            match (1..=count).find(|index| !split.contains_key(index)) {
                Some(index) => missing_part = missing_part.or(Some(format!("{index}/{count}"))),
                None => top = top.min(split.into_values().max().expect("a split has a part")),
            }
        }
        whole.part = Part::WHOLE;
        whole.spent = pacing::TimeSpent::default();
        whole.scan_down_from(top);
        // The parts share out whole sizes, so the job of any of them serves the whole search.
        whole.scan.job = jobs.remove(&whole.scan.size);
        // The job and the network may come from parts with other kernels.
        let kernel = whole.search.kernel;
        let whole = whole.kernel(kernel);
        match missing_part {
            Some(part) if !whole.is_proven() => Err(invalid("parts", format!("lack part {part}"))),
            _ => Ok(whole),
        }
    }

    /// Moves the job of its present size to `jobs`, unless one there has come further.
    fn hand_over_job(&mut self, jobs: &mut BTreeMap<u64, Job>) {
        let Some(job) = self.scan.job.take() else { return };
        let rival = jobs.get(&self.scan.size);
        if rival.is_none_or(|rival| job.first_span() > rival.first_span()) {
            jobs.insert(self.scan.size, job);
        }
    }

    /// Notes how far this part has come. If it comes twice, the further one counts.
    fn enter_in(&self, splits: &mut BTreeMap<u64, Split>) {
        let split = splits.entry(self.part.count()).or_default();
        let size = split.entry(self.part.index()).or_insert(self.scan.size);
        *size = self.scan.size.min(*size);
    }
}
