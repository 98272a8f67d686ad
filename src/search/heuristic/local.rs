//! Local search: replace one step at a time.

use std::ops::ControlFlow;

use super::trial::{Found, Trial};
use crate::search::exact::many_steps::{Replacer, Tables};
use crate::search::space::Figures;

/// The most replacements that are tried for a step at once.
const MAX_CANDIDATES: usize = 4096;

/// A forced replacement is the best of only so many, which takes the set somewhere new.
const FORCED_CANDIDATES: usize = 32;

fn random_set(trial: &mut Trial<'_>) -> Vec<u64> {
    // With the step 1 it is connected.
    let mut set = vec![1];
    while set.len() < trial.space.free_steps() {
        set.push(trial.new_step(&set));
    }
    set
}

/// Takes the best replacement of each step in turn. Where none improves the set, it forces one.
pub(super) fn by_kernel(
    trial: &mut Trial<'_>,
    tables: &Tables,
    known: Option<&Found>,
) -> ControlFlow<()> {
    let (space, count) = (trial.space, trial.space.free_steps());
    let mut set = known.map_or_else(|| random_set(trial), |known| known.set.clone());
    let mut current = match known {
        Some(known) => known.figures,
        None => trial.try_set(&set, Figures::WORST)?.unwrap_or(Figures::WORST),
    };
    if space.choices() == count as u64 {
        return ControlFlow::Break(());
    }
    let (mut replacer, mut candidates, mut failures) = (Replacer::new(tables), Vec::new(), 0);
    // A ring keeps its step 1, which comes first.
    let fixed = usize::from(space.search.ring);
    let all: Vec<u32> = space.steps_from(1).map(|step| step as u32).collect();
    loop {
        set[fixed..].rotate_left(1);
        let is_stuck = failures + 1 >= (count - fixed).max(2);
        let (start, length) = (
            trial.random.index(all.len()),
            if is_stuck { count + FORCED_CANDIDATES } else { MAX_CANDIDATES },
        );
        candidates.clear();
        candidates.extend(all[start..].iter().take(length));
        candidates.extend(all[..start].iter().take(length - candidates.len()));
        for &step in &set {
            let place = all.binary_search(&(step as u32)).expect("every step is allowed");
            if let Some(own) = candidates.get_mut((place + all.len() - start) % all.len()) {
                *own = 0;
            }
        }
        candidates.retain(|&step| step > 0);
        let (found, effort) =
            replacer.best(&set[..count - 1], &mut candidates, Some(current).filter(|_| !is_stuck));
        failures += 1;
        if let Some((figures, step)) = found {
            (current, set[count - 1], failures) = (figures, step, 0);
            trial.keep(figures, &set);
        }
        trial.spend(effort)?;
    }
}

/// For networks too large for the kernels: one replacement at a time, near the old step or anywhere.
pub(super) fn by_traversal(trial: &mut Trial<'_>, known: Option<&Found>) -> ControlFlow<()> {
    let space = trial.space;
    let mut set = known.map_or_else(|| random_set(trial), |known| known.set.clone());
    let mut current = known.map_or(Figures::WORST, |known| known.figures);
    let fixed = usize::from(space.search.ring);
    while space.choices() > set.len() as u64 {
        let (mut next, place) = (set.clone(), fixed + trial.random.index(set.len() - fixed));
        let reach = 1 << trial.random.below(u64::from(space.longest_step().ilog2()) + 1);
        let near = (set[place] + trial.random.below(2 * reach + 1)).saturating_sub(reach);
        next[place] =
            if space.allows(near) && !set.contains(&near) { near } else { trial.new_step(&set) };
        if let Some(figures) = trial.try_set(&next, current)? {
            (current, set) = (figures, next);
        }
    }
    trial.spend(trial.effort_left)
}
