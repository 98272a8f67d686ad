//! The best strides without scoring them all. `docs/methods.md` proves each bound.
//!
//! A coprime stride is `h + 1`. Write `h/n = [0; a_1, a_2, …]` and call `a_2 + a_4 + …` its *gain*.
//! Then `12·score < 4n² + n·(gain − a_1)`: only a stride with a large gain can lead.

use std::cmp::Reverse;

use super::{Choice, score};
use crate::arithmetic::{divisors_up_to, factorize, gcd, sub_mod};

/// Strides are scanned in blocks of the bits of a word.
const BLOCK: u64 = 64;

/// The primes that the scan sieves by. A larger one would strike out about one stride of a block.
const SIEVE_PRIMES: [u64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

/// The scan goes first, for the cost of so many factorisations. Its strides give the divisor search
/// a score to beat, and settle a small `max_stride` with no factorising at all.
const HEAD_START: i64 = 2;

/// How many scanned strides cost as much as factorising `value`. This steers the balance of the
/// two searches, never the result. Pollard's rho takes longer with the bits of the value, and past
/// 64 bits each of its products takes two words.
fn factorising_cost(value: u128) -> u64 {
    match value.ilog2() {
        ..40 => 50,
        40..52 => 150,
        52..64 => 500,
        _ => 1200,
    }
}

pub(super) struct Search {
    n: u64,
    count: usize,
    /// The best strides so far, in the order of the result.
    leaders: Vec<Choice>,
    /// A stride can join the leaders only if its gain is at least `a_1` plus this.
    margin: i64,
    /// Every `h` above this has been considered.
    unscanned: u64,
    /// So has every `h` that divides some `p·n − r` with `p·r` up to this.
    product: u64,
    sieve: Vec<SmallPrime>,
}

/// A prime of `n` whose multiples the scan skips.
struct SmallPrime {
    prime: u64,
    /// A bit at every multiple in a block.
    pattern: u64,
    /// The next block's top stride, modulo the prime.
    phase: u64,
    /// The size of a block, modulo the prime.
    drift: u64,
}

impl Search {
    /// For `1 ≤ max_stride ≤ n`.
    pub(super) fn run(n: u64, max_stride: u64, count: usize) -> Self {
        let sieve = SIEVE_PRIMES
            .into_iter()
            .filter(|&prime| n.is_multiple_of(prime))
            .map(|prime| SmallPrime {
                prime,
                pattern: (0..BLOCK).step_by(prime as usize).map(|bit| 1 << bit).sum(),
                phase: max_stride % prime,
                drift: BLOCK % prime,
            })
            .collect();
        let mut search = Search {
            n,
            count,
            leaders: Vec::with_capacity(count + 1),
            margin: i64::MIN,
            unscanned: max_stride - 1,
            product: 0,
            sieve,
        };
        search.offer(1, 0);
        search.coprime_strides();
        search.other_strides(max_stride);
        search
    }

    pub(super) fn into_leaders(self) -> Vec<Choice> {
        self.leaders
    }

    /// Widens the scan and the divisor search in turn, at equal cost, until they leave no rival.
    fn coprime_strides(&mut self) {
        let mut scan_credit = HEAD_START * factorising_cost(self.n.into()) as i64;
        while !self.is_settled() {
            if scan_credit > 0 {
                scan_credit -= self.scan_block() as i64;
            } else {
                scan_credit = match self.next_product() {
                    Some(cost) => cost as i64,
                    // A factorisation stayed unproven. The scan alone still reaches the answer.
                    None => i64::MAX,
                };
            }
        }
    }

    fn is_settled(&self) -> bool {
        let h = self.unscanned;
        if h == 0 {
            return true;
        }
        // A larger quotient would have made its `h` one of the divisors that were considered.
        let largest_quotient = h / (self.product + 1);
        (gain_bound(h, largest_quotient) as i64) < self.needed_gain(self.n / h)
    }

    fn needed_gain(&self, first_quotient: u64) -> i64 {
        self.margin + first_quotient as i64
    }

    /// Considers the next block of `h`, downwards, and returns its cost.
    fn scan_block(&mut self) -> u64 {
        let top = self.unscanned;
        let length = self.unscanned.min(BLOCK);
        // Bit i stands for h = top − i, and is cleared if the stride h + 1 shares a small prime.
        let mut open = u64::MAX >> (BLOCK - length);
        for small in &mut self.sieve {
            open &= !(small.pattern << small.phase);
            small.phase = sub_mod(small.phase, small.drift, small.prime);
        }
        let cost = u64::from(open.count_ones()) + 1;
        while open != 0 {
            self.consider(top - u64::from(open.trailing_zeros()));
            open &= open - 1;
        }
        self.unscanned -= length;
        cost
    }

    /// Considers the divisors of `p·n − r` for the next value of `p·r`, and returns the cost.
    fn next_product(&mut self) -> Option<u64> {
        let product = self.product + 1;
        let mut cost = 1;
        for r in divisors_up_to(product.into(), product)? {
            // For even n a coprime stride has an even h, and then r = p·n − q·h is even too.
            if r >= self.unscanned || (self.n.is_multiple_of(2) && r % 2 == 1) {
                continue;
            }
            let value = u128::from(product / r) * u128::from(self.n) - u128::from(r);
            cost += factorising_cost(value);
            for h in divisors_up_to(value, self.unscanned)? {
                self.consider(h);
            }
        }
        self.product = product;
        Some(cost)
    }

    #[inline]
    fn consider(&mut self, h: u64) {
        let n = self.n;
        let stride = h + 1;
        if may_gain(h, n % h, self.needed_gain(n / h)) && gcd(stride, n) == 1 {
            self.offer(stride, score::coprime_stride(n, stride));
        }
    }

    /// A stride that shares the factor `g` with `n` opens only multiples of `g`. That rules them
    /// all out unless the leaders are weak, and weak leaders mean that there are few strides.
    fn other_strides(&mut self, max_stride: u64) {
        let n = self.n;
        let all_multiples = |g: u64| u128::from(n) * u128::from(n / g + 1) / 2;
        if all_multiples(2) < self.score_to_match() {
            return;
        }
        let Some(least_prime) = factorize(n).first().copied() else {
            return;
        };
        for stride in least_prime..=max_stride {
            let common = gcd(stride, n);
            if common > 1 && all_multiples(common) >= self.score_to_match() {
                self.offer(stride, score::any_stride(n, stride));
            }
        }
    }

    fn score_to_match(&self) -> u128 {
        self.leaders.get(self.count - 1).map_or(0, |last| last.balls)
    }

    fn offer(&mut self, stride: u64, balls: u128) {
        let rank = |choice: &Choice| (Reverse(choice.balls), choice.stride);
        let choice = Choice { stride, balls };
        if let Err(place) = self.leaders.binary_search_by_key(&rank(&choice), rank)
            && place < self.count
        {
            self.leaders.insert(place, choice);
            self.leaders.truncate(self.count);
            let n = i128::from(self.n);
            // Between −4n and 2n + 7, so it fits.
            self.margin = ((12 * self.score_to_match() as i128).div_euclid(n) - 4 * n + 1) as i64;
        }
    }
}

/// False if the quotients in odd places of `larger/smaller` surely add up to less than `needed`.
#[inline]
fn may_gain(mut larger: u64, mut smaller: u64, mut needed: i64) -> bool {
    // The quotients still to come add up to at most `larger`.
    while needed > 0 {
        if smaller == 0 || larger < needed as u64 {
            return false;
        }
        needed -= (larger / smaller) as i64;
        larger %= smaller;
        if larger == 0 || (smaller as i64) < needed {
            break;
        }
        smaller %= larger;
    }
    needed <= 0
}

/// At least the gain of any `h' ≤ h` whose quotients in even places are all at most `largest`.
fn gain_bound(h: u64, largest: u64) -> u64 {
    // There are at most this many such quotients, and each counts 1 here and the rest below.
    let mut bound = u64::from(h.ilog2()) + 1;
    // Their product is at most h, and the sum is greatest when all but one are 1 or `largest`.
    let mut product = h;
    while largest > 1 && product > 1 {
        bound += product.min(largest) - 1;
        product = product.div_ceil(largest);
    }
    bound
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `a_1`, and `a_2, a_4, …`.
    fn quotients(h: u64, n: u64) -> (u64, Vec<u64>) {
        let remainders = std::iter::successors(Some((n, h)), |&(a, b)| {
            Some((b, a % b)).filter(|&(_, rest)| rest > 0)
        });
        (n / h, remainders.map(|(a, b)| a / b).skip(1).step_by(2).collect())
    }

    fn samples() -> impl Iterator<Item = (u64, u64)> {
        let mut random = fastrand::Rng::with_seed(3);
        let small = (3..200).flat_map(|n| (1..n - 1).map(move |h| (h, n)));
        small.chain((0..20_000).map(move |_| {
            let n = random.u64(3..=crate::MAX_OPERAND);
            ((random.u64(1..n - 1) >> random.u32(0..55)).max(1), n)
        }))
    }

    #[test]
    fn the_gain_bounds_the_score() {
        for (h, n) in samples().filter(|&(h, n)| gcd(h + 1, n) == 1) {
            let (first, even) = quotients(h, n);
            let surplus = i128::from(even.iter().sum::<u64>()) - i128::from(first);
            let wide = i128::from(n);
            assert!(12 * (score::any_stride(n, h + 1) as i128) < wide * (4 * wide + surplus));
        }
    }

    #[test]
    fn the_largest_quotient_bounds_the_gain() {
        for (h, n) in samples() {
            let (_, even) = quotients(h, n);
            let gain = even.iter().sum();
            let largest = even.iter().copied().max().unwrap_or(0);
            assert!(gain_bound(h, largest) >= gain, "{h} {n}");
            assert!(may_gain(h, n % h, gain as i64), "{h} {n}");
            assert!(!may_gain(h, n % h, gain as i64 + 1), "{h} {n}");
        }
    }

    #[test]
    fn a_large_quotient_makes_a_divisor() {
        for (h, n) in samples().filter(|&(h, _)| h < 100_000) {
            if let Some(largest) = quotients(h, n).1.into_iter().max() {
                let remainder = |p: u64| crate::arithmetic::mul_mod(p, n, h);
                let witness = |p: u64| remainder(p) > 0 && p * remainder(p) <= h / largest;
                assert!((1..=h).any(witness), "{h} {n}");
            }
        }
    }

    #[test]
    fn both_kinds_of_pruning_run_and_match_a_scan() {
        let mut random = fastrand::Rng::with_seed(4);
        let mut cut_short = 0;
        let mut won_by_divisor = 0;
        for _ in 0..60 {
            let n = random.u64(1_000_000..10_000_000_000);
            let max_stride = random.u64(50_000..200_000);
            let search = Search::run(n, max_stride, 1);
            let scanned = (1..=max_stride).min_by_key(|&k| Reverse(score::any_stride(n, k)));
            assert_eq!(Some(search.leaders[0].stride), scanned, "{n} {max_stride}");
            if search.unscanned > max_stride / 2 {
                cut_short += 1;
            }
            if search.leaders[0].stride <= search.unscanned {
                won_by_divisor += 1;
            }
        }
        assert!(cut_short > 50 && won_by_divisor > 20, "{cut_short} {won_by_divisor}");
    }
}
