//! Symmetric sets: unions of orbits of a small group of units. They are few, and the best of them
//! are far better than sets drawn at random.
//!
//! The *orbit* of a step is its products with all units of the group. Its length depends only on the
//! step's greatest common divisor with `n`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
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

/// A map of the steps that keeps the size of every ball: it multiplies by a unit, and adds a shift.
/// If undirected, a unit stands for its negative too.
///
/// The shift is 0, or n/2 if the degree is odd. Adding n/2 to every step moves the ball of radius r
/// by r · n/2: a route of r hops ends there, and a shorter one has a hop to spare for the step n/2.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Symmetry {
    pub unit: u64,
    pub shift: u64,
}

impl Symmetry {
    pub const IDENTITY: Symmetry = Symmetry { unit: 1, shift: 0 };

    /// The step that this one is mapped to.
    fn image(self, space: &Space, step: u64) -> u64 {
        // For a step s below n/2, the step s + n/2 is the same link as n/2 − s.
        self.shift.abs_diff(space.times(self.unit, step))
    }

    /// This map after the other. If n is even then every unit is odd, and leaves n/2 as it is.
    fn after(self, space: &Space, other: Symmetry) -> Symmetry {
        Symmetry {
            unit: space.times(self.unit, other.unit),
            shift: self.shift.abs_diff(other.shift),
        }
    }
}

/// One orbit's places in a set.
#[derive(Hash)]
struct Slot {
    places: Range<usize>,
    /// The divisors of `n` whose multiples it is drawn from, in increasing order.
    divisors: Vec<u64>,
}

/// A place in a set, and some evenly spaced steps that every symmetry maps to themselves.
#[derive(Clone, Copy)]
pub(super) struct FixedSteps {
    pub place: usize,
    pub first: u64,
    pub stride: u64,
    pub count: u64,
}

/// A group, and the lengths of the orbits that make up a set.
pub(super) struct Pattern {
    space: Space,
    group: Vec<Symmetry>,
    slots: Vec<Slot>,
}

impl Pattern {
    /// The effort of drawing one pattern in either way, which factorises `n`.
    pub const DRAW_EFFORT: u64 = 3000;

    /// Draws a group and the lengths of the orbits. `None` if this draw fails. For some `n` all do.
    pub fn draw(space: &Space, random: &mut Random) -> Option<Self> {
        let group = draw_group(space, random)?;
        let divisors_by_length = divisors_by_orbit_length(space, &group);
        let lengths: Vec<usize> = divisors_by_length.keys().copied().collect();
        let mut pattern = Pattern::without_orbits(space, group);
        while pattern.room() > 0 {
            let longest = lengths.iter().rposition(|&length| length <= pattern.room())?;
            let takes_any = random.below(ANY_LENGTH_ONE_IN) == 0;
            let chosen = if takes_any { random.index(longest + 1) } else { longest };
            let length = lengths[chosen];
            pattern.add_orbit(length, divisors_by_length[&length].clone());
        }
        Some(pattern)
    }

    /// The start of a pattern, to which orbits are added until there is no room left.
    pub(super) fn without_orbits(space: &Space, group: Vec<Symmetry>) -> Self {
        Pattern { space: *space, group, slots: Vec::new() }
    }

    /// Adds an orbit of this length, whose steps are multiples of one of these divisors.
    pub(super) fn add_orbit(&mut self, length: usize, divisors: Vec<u64>) {
        let first = self.space.free_steps() - self.room();
        self.slots.push(Slot { places: first..first + length, divisors });
    }

    /// How many steps are not in an orbit yet.
    fn room(&self) -> usize {
        self.space.free_steps() - self.slots.last().map_or(0, |slot| slot.places.end)
    }

    /// The number of nodes.
    pub fn n(&self) -> u64 {
        self.space.n
    }

    /// A number that equal patterns share, and others almost never do.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.space.n, &self.group, &self.slots).hash(&mut hasher);
        hasher.finish()
    }

    /// The number of symmetries in the group.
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

    /// About how many classes have this pattern, which must have been drawn by its factors. Then each
    /// orbit has one divisor, and equal orbits stand next to each other.
    pub fn classes(&self) -> f64 {
        let is_alike =
            |a: &Slot, b: &Slot| a.places.len() == b.places.len() && a.divisors == b.divisors;
        let mut sets = 1.0;
        for alike in self.slots.chunk_by(is_alike) {
            let steps = self.space.max_step() / alike[0].divisors[0];
            let orbits = steps as f64 / alike[0].places.len() as f64;
            // The order of orbits that are alike makes no difference.
            for count in 1..=alike.len() {
                sets *= orbits / count as f64;
            }
        }
        // About half of the steps are units, and each but those of the group gives another set.
        let sets_in_a_class = self.space.max_step() as f64 / 2.0 / self.group.len() as f64;
        (sets / sets_in_a_class).max(1.0)
    }

    /// If an orbit is a single step, its place in the set and the steps that may stand there.
    pub fn fixed_steps(&self, orbit: usize) -> Option<FixedSteps> {
        let Slot { places, divisors } = &self.slots[orbit];
        if places.len() > 1 {
            return None;
        }
        let first = divisors[0];
        // If `first` is fixed, so are its multiples. With a shift only the odd ones are, since
        // 2 · n/2 = 0.
        let has_shift = self.group.iter().any(|symmetry| symmetry.shift > 0);
        let stride = if has_shift { 2 * first } else { first };
        let count = (self.space.max_step() - first) / stride + 1;
        Some(FixedSteps { place: places.start, first, stride, count })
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
        for symmetry in &self.group {
            let image = symmetry.image(&self.space, step);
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
pub(super) fn divisors_by_orbit_length(
    space: &Space,
    group: &[Symmetry],
) -> BTreeMap<usize, Vec<u64>> {
    let mut by_length: BTreeMap<usize, Vec<u64>> = BTreeMap::new();
    for divisor in divisors(space.n) {
        if divisor <= space.max_step() {
            let stabiliser =
                group.iter().filter(|symmetry| symmetry.image(space, divisor) == divisor);
            by_length.entry(group.len() / stabiliser.count()).or_default().push(divisor);
        }
    }
    by_length
}

/// Draws a few units of small order, and gives the group that they generate, unless it is trivial or
/// too large.
fn draw_group(space: &Space, random: &mut Random) -> Option<Vec<Symmetry>> {
    let exponent = multiple_of_all_orders(space.n);
    let orders: Vec<u64> =
        (2..=greatest_order(space)).filter(|&order| exponent.is_multiple_of(order)).collect();

    let mut group = vec![Symmetry::IDENTITY];
    let generators = GENERATOR_COUNTS[random.index(GENERATOR_COUNTS.len())];
    for _ in 0..generators {
        // With no order to choose from, the draw is still made, and fails.
        let order = *orders.get(random.index(orders.len().max(1)))?;
        let unit = draw_root_of_unity(space.n, exponent, order, random);
        group = enlarged(space, group, Symmetry { unit, shift: 0 })?;
    }
    (group.len() > 1).then_some(group)
}

/// The greatest order of a unit whose orbits fit in a set. An undirected step stands for two residues.
pub(super) fn greatest_order(space: &Space) -> u64 {
    let count = space.free_steps() as u64;
    if space.is_directed() { count } else { 2 * count }
}

/// The group with one more generator, unless that is too large.
pub(super) fn enlarged(
    space: &Space,
    mut group: Vec<Symmetry>,
    generator: Symmetry,
) -> Option<Vec<Symmetry>> {
    // The list grows while it is gone through, until the generator leads to nothing new.
    let mut index = 0;
    while index < group.len() {
        let product = generator.after(space, group[index]);
        if !group.contains(&product) {
            group.push(product);
        }
        if group.len() > MOST_UNITS_PER_STEP * space.free_steps() {
            return None;
        }
        index += 1;
    }
    Some(group)
}

/// A number that the order of every unit modulo `n` divides: the least common multiple of the
/// totients of its prime powers.
pub(super) fn multiple_of_all_orders(n: u64) -> u64 {
    let mut multiple = 1;
    for equal_primes in factorize(n).chunk_by(u64::eq) {
        let prime = equal_primes[0];
        let totient = prime.pow(equal_primes.len() as u32 - 1) * (prime - 1);
        multiple = num_integer::lcm(multiple, totient);
    }
    multiple
}

/// Draws a unit whose order divides `order`, which must divide the `exponent` that all orders divide.
pub(super) fn draw_root_of_unity(n: u64, exponent: u64, order: u64, random: &mut Random) -> u64 {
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
    use crate::oracle;
    use crate::search::Search;

    /// Draws a set, checks that each symmetry maps it to itself, and tells whether one has a shift.
    fn check_a_set(pattern: &Pattern, random: &mut Random) -> Option<bool> {
        let n = pattern.n();
        let mut set = pattern.draw_set(random)?;
        set.sort_unstable();
        for Symmetry { unit, shift } in &pattern.group {
            let residues: Vec<u64> = set.iter().map(|step| (unit * step + shift) % n).collect();
            let mut image = Vec::new();
            pattern.space.image(1, &residues, &mut image);
            assert_eq!(image, set, "{n}");
        }
        Some(pattern.group.iter().any(|symmetry| symmetry.shift > 0))
    }

    #[test]
    fn its_group_maps_a_set_to_itself() {
        let mut random = Random(1);
        let mut sets = 0;
        let mut sets_with_shifts = 0;
        for (n, direction) in (20..400).flat_map(|n| [(n, Directed), (n, Undirected)]) {
            let search = Search::with_degree(6 + random.index(10), direction).unwrap();
            let Ok(space) = search.space(n) else { continue };
            for draw in [Pattern::draw, Pattern::draw_by_factors] {
                let Some(pattern) = draw(&space, &mut random) else { continue };
                let Some(has_shift) = check_a_set(&pattern, &mut random) else { continue };
                sets += 1;
                if has_shift {
                    sets_with_shifts += 1;
                }
            }
        }
        assert!(sets > 500 && sets_with_shifts > 5, "{sets} {sets_with_shifts}");
    }

    #[test]
    fn a_shift_by_the_half_step_keeps_the_figures() {
        let mut random = Random(4);
        for n in (20..200).step_by(2) {
            let steps = [random.below(n), random.below(n), random.below(n)];
            let shifted = steps.map(|step| (step + n / 2) % n);
            let figures = |[a, b, c]: [u64; 3]| oracle::figures(n, &[a, b, c, n / 2], false);
            assert_eq!(figures(shifted), figures(steps), "{n} {steps:?}");
        }
    }
}
