//! Symmetric sets: unions of orbits of a small group of units. They are few, and the best of them
//! are far better than sets drawn at random.
//!
//! The *orbit* of a step is its products with all units of the group. Its length depends only on the
//! step's greatest common divisor with `n`.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::arithmetic::{Random, divisors, factorize, gcd, pow_mod};
use crate::search::space::Space;

/// A group's number of generators is drawn from this list. More generators reach more groups, but
/// more often make one that is too large.
const GENERATOR_COUNTS: [usize; 5] = [1, 1, 2, 2, 3];

/// A group has at most this many units for each step of a set. In a larger one only steps that share
/// a large divisor with `n` have orbits that fit, and those make poor networks.
const MOST_UNITS_PER_STEP: usize = 3;

/// One orbit in this many has any length that fits, and the others have the greatest. Long orbits
/// are the better ones, but some good sets need short ones too.
const ANY_LENGTH_ONE_IN: u64 = 4;

/// An orbit is drawn at most so often until it has the right length. More draws would save a few
/// patterns, but waste more on the hopeless ones.
const DRAWS_PER_ORBIT: usize = 8;

/// At most so many divisors count for the variety of the first orbit, since most draws take the least.
const COUNTED_DIVISORS: usize = 3;

/// One orbit's places in a set.
struct Slot {
    places: Range<usize>,
    /// The divisors of `n` whose orbits have this length, in increasing order.
    divisors: Vec<u64>,
}

/// A group, and the lengths of the orbits that make up a set.
pub(in crate::search) struct Pattern {
    space: Space,
    /// If undirected, a unit stands for its negative too.
    group: Vec<u64>,
    slots: Vec<Slot>,
}

impl Pattern {
    /// The effort of one [`draw`](Self::draw), which factorises `n`.
    pub const DRAW_EFFORT: u64 = 3000;

    /// Draws a group and the lengths of the orbits. `None` if this draw fails. For some `n` all do.
    pub fn draw(space: &Space, random: &mut Random) -> Option<Self> {
        let group = draw_group(space, random)?;
        let divisors_by_length = divisors_by_orbit_length(space, &group);
        let lengths: Vec<usize> = divisors_by_length.keys().copied().collect();
        let mut slots = Vec::new();
        let mut filled = 0;
        while filled < space.free_steps() {
            let room = space.free_steps() - filled;
            let longest = lengths.iter().rposition(|&length| length <= room)?;
            let takes_any = random.below(ANY_LENGTH_ONE_IN) == 0;
            let chosen = if takes_any { random.index(longest + 1) } else { longest };
            let length = lengths[chosen];
            let divisors = divisors_by_length[&length].clone();
            slots.push(Slot { places: filled..filled + length, divisors });
            filled += length;
        }
        Some(Pattern { space: *space, group, slots })
    }

    /// The number of units in the group.
    pub fn group_order(&self) -> u64 {
        self.group.len() as u64
    }

    /// The number of orbits in a set.
    pub fn orbit_count(&self) -> usize {
        self.slots.len()
    }

    /// About how many classes of sets have this pattern.
    pub fn variety(&self) -> u64 {
        // A unit takes the first orbit to that of its divisor, so only that divisor is a choice.
        let mut variety = self.slots[0].divisors.len().min(COUNTED_DIVISORS) as u64;
        for slot in &self.slots[1..] {
            let steps = self.space.max_step() / slot.divisors[0];
            let orbits = steps / slot.places.len() as u64 + 1;
            variety = variety.saturating_mul(orbits);
        }
        variety
    }

    /// Draws a set of this pattern, unless the draws fail. Two of its orbits may be the same.
    pub fn draw_set(&self, random: &mut Random) -> Option<Vec<u64>> {
        let mut set = vec![0; self.space.free_steps()];
        'orbits: for orbit in 0..self.slots.len() {
            for _ in 0..DRAWS_PER_ORBIT {
                if self.try_redraw(&mut set, orbit, random) {
                    continue 'orbits;
                }
            }
            return None;
        }
        Some(set)
    }

    /// Overwrites one orbit of the set with a random one, and tells whether that has the right
    /// length. If not, the orbit's places hold nothing of use.
    pub fn try_redraw(&self, set: &mut [u64], orbit: usize, random: &mut Random) -> bool {
        let Slot { places, divisors } = &self.slots[orbit];
        // The least divisor has the most multiples to choose from, so it gets half of the draws.
        let takes_least = random.below(2) == 0;
        let divisor =
            if takes_least { divisors[0] } else { divisors[random.index(divisors.len())] };
        let step = divisor * random.within(1..=self.space.max_step() / divisor);

        let orbit_steps = &mut set[places.clone()];
        let mut length = 0;
        for &unit in &self.group {
            let image = self.space.times(unit, step);
            if orbit_steps[..length].contains(&image) {
                continue;
            }
            if length == orbit_steps.len() {
                return false;
            }
            orbit_steps[length] = image;
            length += 1;
        }
        length == orbit_steps.len()
    }
}

/// The divisors of `n` that are steps, in increasing order, for each length that their orbits have.
fn divisors_by_orbit_length(space: &Space, group: &[u64]) -> BTreeMap<usize, Vec<u64>> {
    let mut by_length: BTreeMap<usize, Vec<u64>> = BTreeMap::new();
    for divisor in divisors(space.n) {
        if divisor <= space.max_step() {
            let stabiliser = group.iter().filter(|&&unit| space.times(unit, divisor) == divisor);
            by_length.entry(group.len() / stabiliser.count()).or_default().push(divisor);
        }
    }
    by_length
}

/// Draws a few units of small order, and gives the group that they generate, unless it is trivial or
/// too large.
fn draw_group(space: &Space, random: &mut Random) -> Option<Vec<u64>> {
    let count = space.free_steps();
    let exponent = multiple_of_all_orders(space.n);
    // An orbit must fit in a set, where an undirected step stands for two residues.
    let greatest_order = if space.is_directed() { count } else { 2 * count };
    let orders: Vec<u64> =
        (2..=greatest_order as u64).filter(|&order| exponent.is_multiple_of(order)).collect();

    let mut group = vec![1];
    let generators = GENERATOR_COUNTS[random.index(GENERATOR_COUNTS.len())];
    for _ in 0..generators {
        // With no order to choose from, the draw is still made, and fails.
        let order = *orders.get(random.index(orders.len().max(1)))?;
        let generator = draw_root_of_unity(space.n, exponent, order, random);
        // The list grows while it is gone through, until the generator leads to nothing new.
        let mut index = 0;
        while index < group.len() {
            let product = space.times(generator, group[index]);
            if !group.contains(&product) {
                group.push(product);
            }
            if group.len() > MOST_UNITS_PER_STEP * count {
                return None;
            }
            index += 1;
        }
    }
    (group.len() > 1).then_some(group)
}

/// A number that the order of every unit modulo `n` divides: the least common multiple of the
/// totients of its prime powers.
fn multiple_of_all_orders(n: u64) -> u64 {
    let mut multiple = 1;
    for equal_primes in factorize(n).chunk_by(u64::eq) {
        let prime = equal_primes[0];
        let totient = prime.pow(equal_primes.len() as u32 - 1) * (prime - 1);
        multiple = num_integer::lcm(multiple, totient);
    }
    multiple
}

/// Draws a unit whose order divides `order`, which must divide the `exponent` that all orders divide.
fn draw_root_of_unity(n: u64, exponent: u64, order: u64, random: &mut Random) -> u64 {
    let mut base = random.below(n);
    while gcd(base, n) != 1 {
        base = random.below(n);
    }
    let root = pow_mod(base, exponent / order, n);
    // Modulo a power of 2 the orders are only half of the totient, so half of the power may do better.
    if root == 1 && exponent.is_multiple_of(2 * order) {
        return pow_mod(base, exponent / 2 / order, n);
    }
    root
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction::{Directed, Undirected};
    use crate::search::Search;

    #[test]
    fn its_group_maps_a_set_to_itself() {
        let mut random = Random(1);
        let mut sets = 0;
        for (n, direction) in (20..400).flat_map(|n| [(n, Directed), (n, Undirected)]) {
            let space = Search::new(3 + n as usize % 6, direction).unwrap().space(n).unwrap();
            let Some(pattern) = Pattern::draw(&space, &mut random) else { continue };
            let Some(set) = pattern.draw_set(&mut random) else { continue };
            let mut sorted = Vec::new();
            space.image(1, &set, &mut sorted);
            let mut image = Vec::new();
            for &unit in &pattern.group {
                space.image(unit, &set, &mut image);
                assert_eq!(image, sorted, "{n}");
            }
            sets += 1;
        }
        assert!(sets > 200, "{sets}");
    }
}
