//! Symmetric sets: unions of orbits of a small group of units. They are few, and the best of them
//! are far better than sets drawn at random.

use std::ops::ControlFlow;

use super::trial::Trial;
use crate::arithmetic::{divisors, factorize, gcd, mul_mod, pow_mod};

/// So many sets are drawn for one group.
const DRAWS: usize = 24;

pub(super) fn search(trial: &mut Trial<'_>) -> ControlFlow<()> {
    let (space, n, count) = (trial.space, trial.space.n, trial.space.free_steps());
    let primes = factorize(n);
    let powers =
        primes.chunk_by(u64::eq).map(|equal| equal[0].pow(equal.len() as u32 - 1) * (equal[0] - 1));
    // Every unit's order divides this.
    let exponent = powers.fold(1, num_integer::lcm);
    let longest = if space.is_directed() { count } else { 2 * count } as u64;
    let orders: Vec<u64> = (2..=longest).filter(|&order| exponent.is_multiple_of(order)).collect();
    let factors = divisors(n);
    while !orders.is_empty() {
        let unit = |trial: &mut Trial<'_>| {
            // The larger of two draws, since large groups are the better ones.
            let order =
                orders[trial.random.index(orders.len()).max(trial.random.index(orders.len()))];
            let base =
                std::iter::repeat_with(|| trial.random.below(n)).find(|&base| gcd(base, n) == 1);
            pow_mod(base.expect("the draws do not end"), exponent / order, n)
        };
        let generators: Vec<u64> =
            (0..1 + trial.random.below(3) / 2).map(|_| unit(trial)).collect();
        let orbit = |step: u64| {
            let (mut orbit, mut index) = (vec![space.times(1, step)], 0);
            while index < orbit.len() && orbit.len() <= count {
                for &unit in &generators {
                    let image = space.times(unit, orbit[index]);
                    orbit.extend(Some(image).filter(|image| !orbit.contains(image)));
                }
                index += 1;
            }
            orbit
        };
        let first = orbit(1);
        trial.spend(2000)?;
        for _ in (0..if first.len() == count { 1 } else { DRAWS })
            .filter(|_| (2..=count).contains(&first.len()))
        {
            let mut set = if trial.random.below(8) == 0 { Vec::new() } else { first.clone() };
            for _ in 0..4 * count {
                // A step that shares a factor with n may have a short orbit, which fills the last places.
                let is_tight = count - set.len() < first.len();
                let factor = if is_tight || trial.random.below(4) == 0 {
                    factors[trial.random.index(factors.len())]
                } else {
                    1
                };
                let more = orbit(mul_mod(factor, trial.random.below(n), n));
                if set.len() + more.len() <= count
                    && (1..=space.max_step()).contains(&more[0])
                    && !set.contains(&more[0])
                {
                    set.extend(more);
                }
                if set.len() == count {
                    trial.try_set(&set, trial.best_figures())?;
                    break;
                }
                trial.spend(100)?;
            }
        }
    }
    trial.spend(0)
}
