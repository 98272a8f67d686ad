//! Lets a stop end the work on one prefix, which on a large ring can take many seconds.
//!
//! A pause waits for the walk's next report, where nothing is lost. A stop cannot wait so long. So
//! the long loops tell the brake what they do, and it looks for a stop now and then. Once it is *on*,
//! they return early with results that mean nothing, and the walk gives the whole prefix back.

/// The brake looks for a stop once in this much work. A unit is one bit of a ball that is loaded,
/// so this is about 20 ms with 256-bit vectors, and a small search never looks at all.
pub(super) const WORK_BETWEEN_LOOKS: u64 = 1 << 32;

/// A traversal takes about as long for each node as loading this many bits does.
pub(super) const WORK_FOR_A_TRAVERSED_NODE: u64 = 2048;

/// Rule 8 works on about this many bits for each last step and each radius: a line and its mirror image.
pub(super) const WORK_FOR_A_SCREENED_ROW: u64 = 1024;

/// One thread's brake.
pub(super) struct Brake<'a> {
    /// Tells whether the work must stop. Without it the brake never comes on.
    must_stop: Option<&'a dyn Fn() -> bool>,
    work_between_looks: u64,
    work_since_look: u64,
    is_on: bool,
}

impl<'a> Brake<'a> {
    /// A brake that asks `must_stop` once in so much work.
    pub fn new(must_stop: &'a dyn Fn() -> bool, work_between_looks: u64) -> Self {
        Brake { must_stop: Some(must_stop), work_between_looks, ..Brake::none() }
    }

    /// For work that has to be seen to its end.
    pub fn none() -> Self {
        Brake { must_stop: None, work_between_looks: u64::MAX, work_since_look: 0, is_on: false }
    }

    /// Whether work has been left undone. It stays on.
    #[inline]
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Counts this much work if it can be done before the next look is due, and tells whether it can.
    #[inline]
    pub fn admits(&mut self, work: u64) -> bool {
        let total = self.work_since_look.saturating_add(work);
        if total > self.work_between_looks || self.is_on {
            return false;
        }
        self.work_since_look = total;
        true
    }

    /// Tells whether this much work may be done, after a look for a stop if one is due.
    #[inline]
    pub fn allows(&mut self, work: u64) -> bool {
        self.admits(work) || self.look()
    }

    /// How many pieces of this much work each can be done between two looks. It is at least 1.
    pub fn pieces_between_looks(&self, work: u64) -> usize {
        (self.work_between_looks / work.max(1)).max(1).try_into().unwrap_or(usize::MAX)
    }

    /// Looks for a stop, and tells whether the work may go on.
    #[cold]
    pub fn look(&mut self) -> bool {
        self.work_since_look = 0;
        if let Some(must_stop) = self.must_stop {
            self.is_on = self.is_on || must_stop();
        }
        !self.is_on
    }
}
