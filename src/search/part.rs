//! One of several shares of a search.

use crate::arithmetic::Random;
use crate::error::{Error, in_range};

/// The most parts that a search can be split into.
const MAX_COUNT: u64 = 1_000_000;

/// One of so many shares of the work for one `n`. A share depends on neither threads, kernel nor
/// machine, and [`Outcome::merge`](super::Outcome::merge) joins their results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Part {
    index: u64,
    count: u64,
}

impl Part {
    /// The only share of a search that is not split.
    pub(crate) const WHOLE: Part = Part { index: 1, count: 1 };

    /// Share `index` of `count`.
    ///
    /// **Limits.** `count` is from 1 to 10^6 and `index` from 1 to `count`, else [`Error::OutOfRange`].
    pub fn new(index: u64, count: u64) -> Result<Self, Error> {
        in_range("the count of parts", count, 1, MAX_COUNT)?;
        in_range("the index of a part", index, 1, count)?;
        Ok(Part { index, count })
    }

    /// Which share this is, from 1.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// How many shares there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// How many first steps of a set decide its share. A greater depth gives more prefixes to deal
    /// out, and so more even shares, but every part repeats the work above that depth.
    pub(super) fn depth(free_steps: usize) -> usize {
        if free_steps < 3 { 1 } else { (free_steps - 2).clamp(2, 5) }
    }

    /// Whether the sets that start with these steps are this part's. Stored parts rely on this rule
    /// and on [`depth`](Self::depth), so neither may change.
    #[inline]
    pub(super) fn holds(&self, n: u64, steps: &[u32]) -> bool {
        if self.count == 1 {
            return true;
        }
        let mut hash = n;
        for &step in steps {
            hash = Random(hash ^ u64::from(step)).below(u64::MAX);
        }
        hash % self.count + 1 == self.index
    }

    /// Whether this size is this part's, in a search that does not split its sizes.
    pub(super) fn holds_size(&self, n: u64) -> bool {
        self.holds(n, &[0])
    }
}

/// As `3/16`.
impl std::fmt::Display for Part {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
