//! Where a deal moves a card.

use crate::error::{Error, Parameter, in_range, operand, within_limit};

/// The most cards whose possible positions are followed one by one. Each deal sorts them all, and
/// the search for a plan keeps many such lists.
pub(super) const MAX_UNEVEN_CARDS: u64 = 100_000;

/// A way of dealing: so many cards into so many piles.
///
/// ```
/// use ringstep::cards::Trick;
///
/// // The 21-card trick: three times into the middle, and the card is the eleventh.
/// let trick = Trick::new(21, 3)?;
/// for start in 1..=21 {
///     let end = [2, 2, 2].into_iter().try_fold(start, |at, slot| trick.follow(at, slot))?;
///     assert_eq!(end, 11);
/// }
/// # Ok::<(), ringstep::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Trick {
    pub(super) n: u64,
    pub(super) piles: u64,
    pub(super) reverse: bool,
}

/// The positions where the chosen card may be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Span {
    /// The possible position nearest to the top.
    pub first: u64,
    /// The possible position nearest to the bottom.
    pub last: u64,
    /// How many positions are possible. Uneven piles can leave gaps between `first` and `last`.
    pub count: u64,
}

impl Trick {
    /// Deals `n` cards into `piles` piles, each of which keeps the order of its cards.
    ///
    /// **Limits.** `n` is from 1 to 10^18 and `piles` from 2 to 10^18, else [`Error::OutOfRange`].
    pub fn new(n: u64, piles: u64) -> Result<Self, Error> {
        operand(Parameter::N, n, 1)?;
        operand(Parameter::Piles, piles, 2)?;
        Ok(Trick { n, piles, reverse: false })
    }

    /// Sets whether dealing reverses each pile, as when cards go face down onto stacks.
    #[must_use]
    pub fn reverse(self, reverse: bool) -> Self {
        Trick { reverse, ..self }
    }

    /// The number of cards.
    pub fn n(&self) -> u64 {
        self.n
    }

    /// The number of piles.
    pub fn piles(&self) -> u64 {
        self.piles
    }

    /// Whether dealing reverses each pile.
    pub fn is_reversed(&self) -> bool {
        self.reverse
    }

    /// Whether all piles have the same size.
    pub fn is_even(&self) -> bool {
        self.n.is_multiple_of(self.piles)
    }

    /// The pile that the card at `position` is dealt to, and its place there from the top.
    ///
    /// **Formula.** Pile `(position − 1) mod piles + 1`, at place `⌈position / piles⌉`, which
    /// counts from the bottom if dealing reverses.
    ///
    /// **Limits.** `position` is from 1 to `n`, else [`Error::OutOfRange`]. **Cost.** `O(1)`.
    ///
    /// ```
    /// assert_eq!(ringstep::cards::Trick::new(21, 3)?.locate(11)?, (2, 4));
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn locate(&self, position: u64) -> Result<(u64, u64), Error> {
        in_range(Parameter::Position, position, 1, self.n)?;
        let (pile, depth) = self.pile_and_depth(position - 1);
        Ok((pile + 1, depth + 1))
    }

    /// Where the chosen card is after one deal from `position`, with its pile gathered at `slot`.
    ///
    /// **Formula.** Its place in its pile, plus the sizes of the `slot − 1` piles before that one.
    ///
    /// **Limits.** `position` is from 1 to `n` and `slot` from 1 to `piles`, else
    /// [`Error::OutOfRange`]. **Cost.** `O(1)`.
    ///
    /// ```
    /// assert_eq!(ringstep::cards::Trick::new(21, 3)?.follow(1, 2)?, 8);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn follow(&self, position: u64, slot: u64) -> Result<u64, Error> {
        in_range(Parameter::Position, position, 1, self.n)?;
        self.check_slot(slot)?;
        Ok(self.moved(position - 1, slot - 1) + 1)
    }

    /// The whole deck after one deal, with the pile of the card at `position` gathered at `slot`.
    ///
    /// **Limits.** As [`follow`](Self::follow), and `deck` holds `n` cards. **Cost.** `O(n)`.
    ///
    /// ```
    /// let trick = ringstep::cards::Trick::new(6, 2)?;
    /// assert_eq!(trick.deal(&[4, 2, 1, 5, 6, 3], 3, 1)?, [4, 1, 6, 2, 5, 3]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn deal<Card: Clone>(
        &self,
        deck: &[Card],
        position: u64,
        slot: u64,
    ) -> Result<Vec<Card>, Error> {
        in_range("the length of deck", deck.len() as u64, self.n, self.n)?;
        let (named, _) = self.locate(position)?;
        self.check_slot(slot)?;
        let top_pile = (named + self.piles - slot) % self.piles;
        let mut gathered = deck.to_vec();
        for (above, card) in (0..).zip(deck) {
            let (pile, _) = self.pile_and_depth(above);
            let piles_above = (pile + self.piles - top_pile) % self.piles;
            gathered[self.moved(above, piles_above) as usize] = card.clone();
        }
        Ok(gathered)
    }

    /// Where a card that started anywhere may be after each of the deals.
    ///
    /// **Limits.** Each slot is from 1 to `piles`, else [`Error::OutOfRange`]. Uneven piles allow
    /// 100,000 cards, else [`Error::TooLarge`], unless every slot is 1 and nothing is reversed.
    ///
    /// **Cost.** `O(1)` a deal where that limit does not apply, else `O(n log n)` at first.
    ///
    /// ```
    /// let spans = ringstep::cards::Trick::new(21, 3)?.spans(&[2, 2, 2])?;
    /// let ends: Vec<_> = spans.iter().map(|span| (span.first, span.last)).collect();
    /// assert_eq!(ends, [(8, 14), (10, 12), (11, 11)]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn spans(&self, slots: &[u64]) -> Result<Vec<Span>, Error> {
        for &slot in slots {
            self.check_slot(slot)?;
        }
        // In these cases a deal is monotone and leaves no gaps, so the two ends tell everything.
        let gapless = self.is_even() || (!self.reverse && slots.iter().all(|&slot| slot == 1));
        let mut possible = if gapless {
            vec![0, self.n - 1]
        } else {
            within_limit(Parameter::N.as_in("n with uneven piles"), self.n, MAX_UNEVEN_CARDS)?;
            (0..self.n).collect()
        };
        let mut spans = Vec::with_capacity(slots.len());
        for &slot in slots {
            possible = self.all_moved(&possible, slot - 1);
            let first = possible[0] + 1;
            let last = possible[possible.len() - 1] + 1;
            let count = if gapless { last - first + 1 } else { possible.len() as u64 };
            spans.push(Span { first, last, count });
        }
        Ok(spans)
    }

    fn check_slot(&self, slot: u64) -> Result<(), Error> {
        in_range("slot", slot, 1, self.piles)
    }

    /// As [`Self::locate`], counting from 0.
    #[inline]
    fn pile_and_depth(&self, above: u64) -> (u64, u64) {
        let cards_before = if self.reverse { self.n - 1 - above } else { above };
        (above % self.piles, cards_before / self.piles)
    }

    /// As [`Self::follow`], counting from 0.
    #[inline]
    pub(super) fn moved(&self, above: u64, piles_above: u64) -> u64 {
        let (pile, depth) = self.pile_and_depth(above);
        let size = self.n / self.piles;
        let larger = self.n % self.piles;
        // The first `larger` piles hold a card more. Count those before this pile, cyclically.
        let extra = match pile.checked_sub(piles_above) {
            Some(top) => pile.min(larger) - top.min(larger),
            None => pile.min(larger) + larger.saturating_sub(pile + self.piles - piles_above),
        };
        piles_above * size + extra + depth
    }

    /// The image of a set of positions, sorted.
    pub(super) fn all_moved(&self, possible: &[u64], piles_above: u64) -> Vec<u64> {
        let mut image: Vec<u64> = possible.iter().map(|&at| self.moved(at, piles_above)).collect();
        image.sort_unstable();
        image.dedup();
        image
    }
}
