//! Symmetry. Only the least set of each class is needed, and by rule 1 its first step divides `n`.
//!
//! Rule 2: if a unit sends one of its steps to the first, it sends no other below the second. That
//! image would be a lesser set of the class. So each pair of steps can be tested alone. The pairs
//! with the first step are tested here, and the others by a [`PairRule`].
//!
//! Rule 9: a directed set has the figures of its translates, so there only the least of all their
//! classes is needed. Both rules then hold for the differences of its steps too.
//!
//! Rule 10: beside the step n/2, a set has the figures of its *twin*, which has n/2 − s for each step s.
//! Where only the least winner is wanted, both rules hold for the twin too.
//!
//! Where few steps are allowed there is no symmetry: any of them may be first, and every pair passes.

use std::sync::Arc;

use super::pair_rule::{FORBIDDEN, NO_PIVOT, PairRule, fraction_of};
use super::shares::Weight;
use crate::arithmetic::{divisors, gcd};
use crate::search::space::{Pivot, Space};

/// All families of a space, in the order of their first steps.
pub(super) struct Families {
    /// The number of steps in a set.
    pub free_steps: usize,
    families: Vec<Family>,
}

/// The sets that start with one step.
pub(super) struct Family {
    pub first: u32,
    /// Without symmetry, all families share one table.
    rules: Arc<Rules>,
    pub weight: Weight,
}

/// What rules 1, 2, 9 and 10 say of each step in one family.
struct Rules {
    /// The steps that the sets can hold after the first, in increasing order. Without symmetry these
    /// are all allowed steps.
    members: Vec<u32>,
    /// For each of those, the greatest second step that its pair with the first allows.
    greatest_second: Vec<u32>,
    /// For every step from 0, its fraction for the [`PairRule`].
    fractions: Vec<u64>,
    has_twins: bool,
}

/// The members that may follow the latest first and second step of one thread.
#[derive(Default)]
pub(super) struct LaterSteps {
    /// Those two steps, or 0 before there are any.
    first: u32,
    second: u32,
    steps: Vec<u32>,
    /// For each of the steps, the greatest second step that its pair with the first allows.
    greatest_second: Vec<u32>,
}

impl Families {
    /// The families that hold a set of every class.
    pub fn new(space: &Space, has_twins: bool) -> Self {
        let mut families = if space.uses_symmetry() {
            symmetric_families(space, has_twins)
        } else {
            plain_families(space)
        };
        let total: f64 = families.iter().map(|family| family.weight.share).sum();
        for family in &mut families {
            family.weight.share /= total;
        }
        Families { free_steps: space.free_steps(), families }
    }

    /// Every family, in order.
    pub fn all(&self) -> &[Family] {
        &self.families
    }

    /// The family of this first step, if it has one.
    pub fn get(&self, first: u32) -> Option<&Family> {
        let index = self.families.binary_search_by_key(&first, |family| family.first).ok()?;
        Some(&self.families[index])
    }
}

/// A family for each divisor of `n` that starts a connected set.
fn symmetric_families(space: &Space, has_twins: bool) -> Vec<Family> {
    let pivots: Vec<Pivot> = (1..=space.max_step()).map(|step| space.pivot(step)).collect();
    let mut families = Vec::new();
    for first in divisors(space.n) {
        if first < space.max_step()
            && (first == 1 || !space.search.ring)
            && let Some(family) = Family::symmetric(space, first, &pivots, has_twins)
        {
            families.push(family);
        }
    }
    families
}

/// A family for each allowed step but the last, with rules that every pair passes.
fn plain_families(space: &Space) -> Vec<Family> {
    let members: Vec<u32> = space.steps_from(1).map(|step| step as u32).collect();
    let count = members.len();
    let rules = Arc::new(Rules {
        members,
        greatest_second: vec![u32::MAX; count],
        fractions: vec![NO_PIVOT; space.max_step() as usize + 1],
        has_twins: false,
    });
    let mut families = Vec::new();
    for (index, &first) in rules.members[..count - 1].iter().enumerate() {
        if first == 1 || !space.search.ring {
            let weight = Weight::plain(space, count - index);
            families.push(Family { first, rules: Arc::clone(&rules), weight });
        }
    }
    families
}

impl Family {
    /// The family of this divisor of `n`, unless no connected set starts with it. `pivots` has an
    /// entry for each step from 1.
    fn symmetric(space: &Space, first: u64, pivots: &[Pivot], has_twins: bool) -> Option<Self> {
        let pivot = |step: u64| pivots[step as usize - 1];

        // Rule 1: no step has a lesser divisor than the first. Rules 9 and 10: nor has a difference,
        // or a step of the twin.
        let twin_allows = |step: u64| !has_twins || pivot(space.n / 2 - step).divisor >= first;
        if !twin_allows(first) {
            return None;
        }
        let may_follow = |step: u64| {
            pivot(step).divisor >= first
                && (!space.is_directed() || pivot(step - first).divisor >= first)
                && twin_allows(step)
        };
        let members: Vec<u64> =
            (first + 1..=space.max_step()).filter(|&step| may_follow(step)).collect();
        let mut common_divisor = if space.search.half { gcd(first, space.n / 2) } else { first };
        for &step in &members {
            common_divisor = gcd(common_divisor, pivot(step).divisor);
        }
        if members.is_empty() || common_divisor > 1 {
            return None;
        }

        let units = Units::new(space, first, pivots);
        let fraction = |step: u64| match units.for_step[step as usize] {
            Some(unit) => fraction_of(unit, space.n),
            None if step > 0 && pivot(step).divisor < first => FORBIDDEN,
            None => NO_PIVOT,
        };
        let greatest_second = |&step: &u64| {
            let mut greatest = units.greatest_second(space, step);
            if has_twins {
                greatest = greatest.min(units.greatest_second_for_twin(space, step));
            }
            greatest as u32
        };
        let rules = Rules {
            members: members.iter().map(|&step| step as u32).collect(),
            greatest_second: members.iter().map(greatest_second).collect(),
            fractions: (0..=space.max_step()).map(fraction).collect(),
            has_twins,
        };

        let is_pivot = |step: u64| units.for_step[step as usize].is_some();
        let pivot_count = members.iter().filter(|&&step| is_pivot(step)).count();
        let weight = Weight::symmetric(space, members.len(), pivot_count, units.fixing.len());
        Some(Family { first: first as u32, rules: Arc::new(rules), weight })
    }

    /// The steps from `least` on that the family's sets can hold.
    pub fn members_from(&self, least: u32) -> &[u32] {
        let members = &self.rules.members;
        &members[members.partition_point(|&member| member < least)..]
    }

    /// Whether a least set can have this second step.
    pub fn allows_second(&self, second: u32) -> bool {
        let Rules { members, greatest_second, .. } = &*self.rules;
        members.binary_search(&second).is_ok_and(|index| greatest_second[index] >= second)
    }

    /// The steps that the first allows after this second one. They are taken from `later`, if that
    /// still holds those for an earlier second step, since the list only shrinks.
    pub fn later_steps<'l>(&self, second: u32, later: &'l mut LaterSteps) -> &'l [u32] {
        if later.first != self.first || later.second > second {
            later.steps.clone_from(&self.rules.members);
            later.greatest_second.clone_from(&self.rules.greatest_second);
        }
        later.first = self.first;
        later.second = second;
        // Every step is written, and one that fails is overwritten, so this compiles without a branch.
        let mut kept = 0;
        for index in later.steps.partition_point(|&step| step <= second)..later.steps.len() {
            let greatest = later.greatest_second[index];
            later.steps[kept] = later.steps[index];
            later.greatest_second[kept] = greatest;
            kept += usize::from(greatest >= second);
        }
        later.steps.truncate(kept);
        later.greatest_second.truncate(kept);
        &later.steps
    }

    /// The test for the pairs of later steps in the sets with this second step.
    pub fn pair_rule(&self, space: &Space, second: u32) -> PairRule<'_> {
        let Rules { fractions, has_twins, .. } = &*self.rules;
        PairRule::new(space, fractions, self.first, second, *has_twins)
    }
}

/// The units that send a step to the first step of one family.
struct Units {
    first: u64,
    /// All units that keep the first step where it is.
    fixing: Vec<u64>,
    /// For each step from 0, one unit that sends it to the first, if there is any.
    for_step: Vec<Option<u64>>,
}

impl Units {
    /// The units for this first step. `pivots` has an entry for each step from 1.
    fn new(space: &Space, first: u64, pivots: &[Pivot]) -> Self {
        let mut for_step = vec![None; pivots.len() + 1];
        for (unit, &pivot) in for_step[1..].iter_mut().zip(pivots) {
            if pivot.divisor == first {
                let least = space.units_sending(pivot, first).next();
                *unit = Some(least.expect("a unit modulo a divisor of n lifts to one modulo n"));
            }
        }
        let fixing = space.units_sending(space.pivot(first), first).collect();
        Units { first, fixing, for_step }
    }

    /// The greatest second step of a least set that holds `step`. It is the least step that stands
    /// beside the first in any image of those two.
    fn greatest_second(&self, space: &Space, step: u64) -> u64 {
        let first = self.first;
        let image = |unit: u64, step: u64| {
            let image = space.times(unit, step);
            // Seen from the first step instead of node 0, a directed image lies as far the other way.
            if space.is_directed() { image.min(space.n + first - image) } else { image }
        };
        let mut greatest = step;
        for &unit in &self.fixing {
            greatest = greatest.min(image(unit, step));
        }
        if let Some(unit) = self.for_step[step as usize] {
            greatest = greatest.min(image(unit, first));
        }
        // Rule 9: seen from the first step, the other two elements are `step − first` and `−first`.
        if space.is_directed()
            && let Some(unit) = self.for_step[(step - first) as usize]
        {
            greatest = greatest.min(image(unit, space.n - first));
        }
        greatest
    }

    /// As [`greatest_second`](Self::greatest_second), from the twins of `step` and the first step.
    fn greatest_second_for_twin(&self, space: &Space, step: u64) -> u64 {
        let twins = [self.first, step].map(|step| space.n / 2 - step);
        let mut greatest = step;
        for [pivot, other] in [twins, [twins[1], twins[0]]] {
            if let Some(unit) = self.for_step[pivot as usize] {
                greatest = greatest.min(space.times(unit, other));
            }
        }
        greatest
    }
}

/// A set of each class that the walk finds through this one: its own, and by rule 9 those of its
/// translates. There is none unless it is the least of them all, since the walk meets that one too.
pub(super) fn classes_found_through(space: &Space, set: &[u64]) -> Vec<Vec<u64>> {
    if space.uses_symmetry() && space.least_of_class(set) != set {
        return Vec::new();
    }
    let mut classes = vec![set.to_vec()];
    if space.has_translates() {
        for translate in space.translates(set) {
            let least = space.least_of_class(&translate);
            if least.as_slice() < set {
                return Vec::new();
            }
            if !classes.contains(&least) {
                classes.push(least);
            }
        }
    }
    classes
}
