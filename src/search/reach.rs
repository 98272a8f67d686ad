//! Whether a proof is in reach. Every choice between proving and guessing asks it here.

use std::time::Duration;

use super::space::Space;

/// A proof can end this many times sooner than it is expected to, since a network that meets the
/// bounds ends it. A greater factor would waste more first looks, and a smaller one miss more proofs.
const LUCK: u32 = 100;

/// Up to this many nodes the formula can be too high by any factor, and a look costs little.
const FEW_NODES: u64 = 5000;

/// Whether a proof that is expected to take so long on one thread may end within the limit, on the
/// threads of each of so many parts.
pub(super) fn is_in_reach(expected: Duration, parts: u64, limit: Duration) -> bool {
    per_thread(expected, parts) / LUCK < limit
}

/// The time that each thread of each part has to spend, if one thread alone would take `time`.
pub(super) fn per_thread(time: Duration, parts: u64) -> Duration {
    // There are at most 10^6 parts, and rayon has at most 65,535 threads.
    time / parts as u32 / rayon::current_num_threads() as u32
}

/// Whether to start on the proof for this size, when the formula is all that is known of its time.
pub(super) fn is_worth_a_look(space: &Space, parts: u64, limit: Duration) -> bool {
    if space.n > space.search.max_nodes() {
        return false;
    }
    space.n <= FEW_NODES || is_in_reach(rough_time(space), parts, limit)
}

/// The time of the exhaustive search on one thread, by the formula.
pub(super) fn rough_time(space: &Space) -> Duration {
    space.search.size(space.n).expect("a space has a size that suits its search").rough_time
}
