//! Patterns that are drawn factor by factor.
//!
//! The ring of `n` nodes is a product of smaller rings, one for each prime power in `n`. In most of
//! the largest networks of a small diameter, a symmetry turns one or two of those and leaves the others
//! alone, and most steps lie in the subgroup that it leaves alone. [`Pattern::draw`] seldom meets
//! that shape, since it turns every factor and prefers long orbits.

use super::orbits::{self, Pattern, Symmetry};
use crate::arithmetic::{Random, factorize, gcd, inverse_mod, mul_mod};
use crate::search::space::Space;

/// A group's number of generators is drawn from this list. With none, every set is symmetric, and
/// some of the best sets have no other symmetry.
const GENERATOR_COUNTS: [usize; 8] = [0, 1, 1, 1, 1, 2, 2, 3];

/// A generator's order is mostly drawn from this list, which follows how often each order occurs in
/// the best networks that are known.
const USUAL_ORDERS: [u64; 10] = [2, 2, 2, 3, 3, 3, 4, 4, 5, 6];

/// One generator in this many has any order whose orbits can fit in a set.
const ANY_ORDER_ONE_IN: u64 = 6;

/// A generator leaves one factor in this many alone, of those that it could turn. It leaves others
/// alone by chance, or because they have no unit of its order.
const LEFT_ALONE_ONE_IN: u64 = 3;

/// Orbits of one length, whose steps are multiples of one divisor of `n`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OrbitKind {
    length: usize,
    divisor: u64,
}

impl Pattern {
    /// Draws a group, and for each orbit a length and a subgroup. `None` if this draw fails. Equal
    /// patterns come with their parts in the same order.
    pub fn draw_by_factors(space: &Space, random: &mut Random) -> Option<Self> {
        let mut group = vec![Symmetry::IDENTITY];
        for _ in 0..GENERATOR_COUNTS[random.index(GENERATOR_COUNTS.len())] {
            group = orbits::enlarged(space, group, draw_generator(space, random))?;
        }
        group.sort_unstable();

        let mut kinds = widest_kinds(space, &group);
        let mut chosen = Vec::new();
        let mut room = space.free_steps();
        while room > 0 {
            kinds.retain(|kind| kind.length <= room);
            let kind = draw_kind(space, &kinds, random)?;
            room -= kind.length;
            chosen.push(kind);
        }
        // Steps that all lie in one subgroup leave the ring apart, unless n/2 joins its two halves.
        let pieces = chosen.iter().fold(space.n, |common, kind| gcd(common, kind.divisor));
        let most_pieces = if space.search.half { 2 } else { 1 };
        if pieces > most_pieces {
            return None;
        }

        chosen.sort_unstable();
        let mut pattern = Pattern::without_orbits(space, group);
        for kind in chosen.into_iter().rev() {
            pattern.add_orbit(kind.length, vec![kind.divisor]);
        }
        Some(pattern)
    }
}

/// Draws a symmetry of small order, which turns some of the factors of the ring.
fn draw_generator(space: &Space, random: &mut Random) -> Symmetry {
    let n = space.n;
    let order = if random.below(ANY_ORDER_ONE_IN) == 0 {
        random.within(2..=orbits::greatest_order(space))
    } else {
        USUAL_ORDERS[random.index(USUAL_ORDERS.len())]
    };
    let mut unit = 1;
    for equal_primes in factorize(n).chunk_by(u64::eq) {
        if random.below(LEFT_ALONE_ONE_IN) == 0 {
            continue;
        }
        let factor: u64 = equal_primes.iter().product();
        let root = draw_root_modulo(factor, order, random);
        // By the Chinese remainder theorem, this is the root modulo the factor, and 1 modulo the rest.
        let rest = n / factor;
        let lifted = 1 + rest * mul_mod(root - 1, inverse_mod(rest % factor, factor), factor);
        unit = mul_mod(unit, lifted, n);
    }
    // A shift has the order 2, so it goes with even orders only.
    let is_shifted = space.search.half && order.is_multiple_of(2) && random.below(2) == 0;
    Symmetry { unit, shift: if is_shifted { n / 2 } else { 0 } }
}

/// Draws a unit modulo a prime power, whose order divides `order`.
fn draw_root_modulo(prime_power: u64, order: u64, random: &mut Random) -> u64 {
    let exponent = orbits::multiple_of_all_orders(prime_power);
    let root = orbits::draw_root_of_unity(prime_power, exponent, gcd(order, exponent), random);
    // Modulo a power of 2, no power of another unit is −1, so the sign is drawn apart.
    let is_negated = order.is_multiple_of(2) && random.below(2) == 0;
    if is_negated { prime_power - root } else { root }
}

/// The kinds of orbit whose subgroup lies in that of no other kind with the same length.
fn widest_kinds(space: &Space, group: &[Symmetry]) -> Vec<OrbitKind> {
    let mut kinds: Vec<OrbitKind> = Vec::new();
    for (length, divisors) in orbits::divisors_by_orbit_length(space, group) {
        for divisor in divisors {
            let holds = |kind: &OrbitKind| kind.length == length && divisor % kind.divisor == 0;
            if !kinds.iter().any(holds) {
                kinds.push(OrbitKind { length, divisor });
            }
        }
    }
    kinds
}

/// Draws one of the kinds, if there is any. Its chance grows with its length and, slowly, with its
/// subgroup: a tiny subgroup has room for one orbit at most, but one of some dozen nodes often has several.
fn draw_kind(space: &Space, kinds: &[OrbitKind], random: &mut Random) -> Option<OrbitKind> {
    let weight = |kind: &OrbitKind| {
        let bits = u64::from((space.max_step() / kind.divisor).ilog2()) + 1;
        kind.length as u64 * bits * bits
    };
    let total: u64 = kinds.iter().map(weight).sum();
    let mut ticket = random.below(total.max(1));
    for kind in kinds {
        if ticket < weight(kind) {
            return Some(*kind);
        }
        ticket -= weight(kind);
    }
    None
}
