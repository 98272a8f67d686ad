//! Symmetric sets: unions of orbits of a small group of units. They are few, and the best of them
//! are far better than sets drawn at random.

use crate::arithmetic::{Random, divisors, factorize, gcd, pow_mod};
use crate::search::space::Space;

/// One orbit's places in a set.
struct Slot {
    places: std::ops::Range<usize>,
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

/// The units that a few of small order generate, unless there are too many.
fn small_group(space: &Space, random: &mut Random) -> Option<Vec<u64>> {
    let (n, count, primes) = (space.n, space.free_steps(), factorize(space.n));
    let powers =
        primes.chunk_by(u64::eq).map(|equal| equal[0].pow(equal.len() as u32 - 1) * (equal[0] - 1));
    // Every unit's order divides this.
    let exponent = powers.fold(1, num_integer::lcm);
    let longest = if space.is_directed() { count } else { 2 * count } as u64;
    let orders: Vec<u64> = (2..=longest).filter(|&order| exponent.is_multiple_of(order)).collect();
    let mut group = vec![1];
    for _ in 0..[1, 1, 2, 2, 3][random.index(5)] {
        let order = *orders.get(random.index(orders.len().max(1)))?;
        let base = std::iter::repeat_with(|| random.below(n)).find(|&base| gcd(base, n) == 1);
        let root =
            |exponent: u64| pow_mod(base.expect("the draws do not end"), exponent / order, n);
        // Modulo a power of 2 the orders are half as long.
        let unit =
            Some(root(exponent)).filter(|&unit| unit > 1 || !exponent.is_multiple_of(2 * order));
        let (unit, mut index) = (unit.unwrap_or_else(|| root(exponent / 2)), 0);
        while let Some(&known) = group.get(index) {
            group.extend(Some(space.times(unit, known)).filter(|image| !group.contains(image)));
            index += 1;
            if group.len() > 3 * count {
                return None;
            }
        }
    }
    (group.len() > 1).then_some(group)
}

impl Pattern {
    /// `None` if this draw fails. For some `n` all do.
    pub fn draw(space: &Space, random: &mut Random) -> Option<Self> {
        let (n, group) = (space.n, small_group(space, random)?);
        let orbit_length = |divisor: u64| {
            group.len()
                / group.iter().filter(|&&unit| space.times(unit, divisor) == divisor).count()
        };
        let allowed = divisors(n).into_iter().filter(|&divisor| divisor <= space.max_step());
        let mut kinds: Vec<(usize, u64)> =
            allowed.map(|divisor| (orbit_length(divisor), divisor)).collect();
        kinds.sort_unstable();
        let kinds: Vec<&[(usize, u64)]> = kinds.chunk_by(|a, b| a.0 == b.0).collect();
        let (mut slots, mut filled) = (Vec::new(), 0);
        while filled < space.free_steps() {
            // Long orbits are the better ones, and short ones fill the last places.
            let longest =
                kinds.iter().rposition(|kind| filled + kind[0].0 <= space.free_steps())?;
            let kind = kinds[if random.below(4) > 0 { longest } else { random.index(longest + 1) }];
            let places = filled..filled + kind[0].0;
            filled = places.end;
            slots.push(Slot {
                places,
                divisors: kind.iter().map(|&(_, divisor)| divisor).collect(),
            });
        }
        Some(Pattern { space: *space, group, slots })
    }

    pub fn group_order(&self) -> u64 {
        self.group.len() as u64
    }

    pub fn orbit_count(&self) -> usize {
        self.slots.len()
    }

    /// About how many classes of sets have this pattern.
    pub fn variety(&self) -> u64 {
        let choices =
            |slot: &Slot| self.space.max_step() / slot.divisors[0] / slot.places.len() as u64 + 1;
        // A unit takes the first orbit to that of its divisor.
        let first = self.slots[0].divisors.len().min(3) as u64;
        self.slots[1..].iter().map(choices).fold(first, u64::saturating_mul)
    }

    /// A set of this pattern, unless the draws fail. Two of its orbits may be the same.
    pub fn set(&self, random: &mut Random) -> Option<Vec<u64>> {
        let mut set = vec![0; self.space.free_steps()];
        (0..self.slots.len())
            .all(|orbit| (0..8).any(|_| self.redraw(&mut set, orbit, random)))
            .then_some(set)
    }

    /// Overwrites one orbit of the set, and tells whether the new one has the right length.
    pub fn redraw(&self, set: &mut [u64], orbit: usize, random: &mut Random) -> bool {
        let Slot { places, divisors } = &self.slots[orbit];
        let divisor = divisors[if random.below(2) == 0 { 0 } else { random.index(divisors.len()) }];
        let step = divisor * random.within(1..=self.space.max_step() / divisor);
        let (own, mut length) = (&mut set[places.clone()], 0);
        for image in self.group.iter().map(|&unit| self.space.times(unit, step)) {
            if !own[..length].contains(&image) {
                let Some(place) = own.get_mut(length) else { return false };
                (*place, length) = (image, length + 1);
            }
        }
        length == own.len()
    }
}

/// So many sets are drawn for one pattern of a given size.
const DRAWS: u64 = 24;

pub(super) fn search(trial: &mut super::Trial<'_>) -> std::ops::ControlFlow<()> {
    loop {
        trial.spend(3000)?;
        let Some(pattern) = Pattern::draw(trial.space, &mut trial.random) else { continue };
        for _ in 0..pattern.variety().min(DRAWS) {
            if let Some(set) = pattern.set(&mut trial.random) {
                trial.try_set(&set, trial.best_figures())?;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction::{Directed, Undirected};
    use crate::search::Search;

    #[test]
    fn its_group_maps_a_set_to_itself() {
        let (mut random, mut sets) = (Random(1), 0);
        for (n, direction) in (20..400).flat_map(|n| [(n, Directed), (n, Undirected)]) {
            let space = Search::new(3 + n as usize % 6, direction).unwrap().space(n).unwrap();
            let Some(pattern) = Pattern::draw(&space, &mut random) else { continue };
            let Some(set) = pattern.set(&mut random) else { continue };
            let (mut sorted, mut image) = (Vec::new(), Vec::new());
            space.image(1, &set, &mut sorted);
            for &unit in &pattern.group {
                space.image(unit, &set, &mut image);
                assert_eq!(image, sorted, "{n}");
            }
            sets += 1;
        }
        assert!(sets > 200, "{sets}");
    }
}
