//! Shortest plans. Below the public method, positions count from 0, and a slot is the number of piles above it.

use std::collections::{HashSet, VecDeque};

use super::trick::{MAX_UNEVEN_CARDS, Trick};
use crate::error::{Error, Parameter, in_range, within_limit};

/// The search tries every slot from every set of positions, so its time grows with the piles.
const MAX_UNEVEN_PILES: u64 = 32;

impl Trick {
    /// A shortest list of slots that brings the chosen card to `position` from wherever it starts.
    ///
    /// **Formula.** With even piles the slots are the digits of one number in base `piles`
    /// (Gergonne). Uneven piles take a breadth-first search over the sets of possible positions.
    ///
    /// **Limits.** `position` is from 1 to `n`, else [`Error::OutOfRange`]. Uneven piles allow
    /// 100,000 cards and 32 piles (or any number of piles for up to 16 cards), else
    /// [`Error::TooLarge`]. No deck is known to give [`Error::NoPlan`].
    ///
    /// **Cost.** `O(log n)` for even piles; for uneven ones up to a second or two.
    ///
    /// ```
    /// use ringstep::cards::Trick;
    /// assert_eq!(Trick::new(27, 3)?.plan(11)?, [2, 1, 2]);
    /// assert_eq!(Trick::new(52, 3)?.plan(1)?, [1, 1, 1, 1]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn plan(&self, position: u64) -> Result<Vec<u64>, Error> {
        in_range(Parameter::Position, position, 1, self.n)?;
        let piles_above = if self.is_even() {
            by_digits(self, position - 1)
        } else {
            by_search(self, position - 1)?
        };
        Ok(piles_above.into_iter().map(|above| above + 1).collect())
    }
}

/// For even piles, where `k` deals take `p` to `⌊(p + n·X) / piles^k⌋` and the slots are the digits
/// of `X`, lowest first. Every `p` lands on `target` if the least `X` with `n·X ≥ target·piles^k`
/// overshoots by at most `piles^k − n`.
fn by_digits(trick: &Trick, target: u64) -> Vec<u64> {
    let n = u128::from(trick.n);
    let piles = u128::from(trick.piles);
    // Long division of target·piles^k by n. It ends by power ≥ 2n, so power < 2n·piles fits.
    let mut digits = Vec::new();
    let mut remainder = u128::from(target);
    let mut power = 1;
    while (n - remainder) % n + n > power {
        digits.push((remainder * piles / n) as u64);
        remainder = remainder * piles % n;
        power *= piles;
    }
    digits.reverse();
    if remainder > 0 {
        // The quotient is rounded up: add one, and carry.
        for digit in &mut digits {
            *digit = (*digit + 1) % trick.piles;
            if *digit > 0 {
                break;
            }
        }
    }
    if trick.reverse {
        // Reversing the piles is turning the deck over first, which mirrors all earlier slots.
        for digit in digits.iter_mut().rev().skip(1).step_by(2) {
            *digit = trick.piles - 1 - *digit;
        }
    }
    digits
}

/// For uneven piles: the lexicographically least of the shortest plans.
fn by_search(trick: &Trick, target: u64) -> Result<Vec<u64>, Error> {
    within_limit(Parameter::N.as_in("n with uneven piles"), trick.n, MAX_UNEVEN_CARDS)?;
    // With n piles or more on both sides of the named one, a deal moves nothing.
    if 2 * trick.n > MAX_UNEVEN_PILES {
        within_limit(
            Parameter::Piles.as_in("piles with uneven piles"),
            trick.piles,
            MAX_UNEVEN_PILES,
        )?;
    }
    let near_top = trick.piles.min(trick.n);
    let slots: Vec<u64> = (0..near_top)
        .chain(trick.piles.saturating_sub(trick.n).max(near_top)..trick.piles)
        .collect();

    if trick.n == 1 {
        return Ok(Vec::new());
    }
    // There is an origin for each set found. That of the first set, the whole deck, is never read.
    let mut origins = vec![Origin { parent: 0, slot: 0 }];
    let mut seen = Seen { alone: vec![false; trick.n as usize], sets: HashSet::new() };
    let whole_deck: Vec<u64> = (0..trick.n).collect();
    let mut queue = VecDeque::from([(0, whole_deck)]);
    while let Some((parent, possible)) = queue.pop_front() {
        for &slot in &slots {
            let mut image = trick.all_moved(&possible, slot);
            if !seen.admit(&image) {
                continue;
            }
            origins.push(Origin { parent, slot });
            if image == [target] {
                return Ok(trace_back(&origins));
            }
            image.shrink_to_fit();
            queue.push_back((origins.len() - 1, image));
        }
    }
    Err(Error::NoPlan { position: target + 1 })
}

/// How the search came to a set of positions.
struct Origin {
    /// The index of the set before the deal.
    parent: usize,
    slot: u64,
}

/// The sets of positions that the search has found.
struct Seen {
    /// The positions found as the only possible one.
    alone: Vec<bool>,
    sets: HashSet<Box<[u32]>>,
}

impl Seen {
    /// Records a set, unless it is known or holds a position known alone: whatever finishes from
    /// the set also finishes from that position, which was reached no later.
    fn admit(&mut self, possible: &[u64]) -> bool {
        if possible.iter().any(|&at| self.alone[at as usize]) {
            return false;
        }
        if let &[only] = possible {
            self.alone[only as usize] = true;
            return true;
        }
        self.sets.insert(possible.iter().map(|&at| at as u32).collect())
    }
}

/// The slots that lead to the last set found.
fn trace_back(origins: &[Origin]) -> Vec<u64> {
    let mut slots = Vec::new();
    let mut index = origins.len() - 1;
    while index > 0 {
        slots.push(origins[index].slot);
        index = origins[index].parent;
    }
    slots.reverse();
    slots
}
