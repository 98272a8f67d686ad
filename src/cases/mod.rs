//! Test cases within the statements' limits. The inputs are chosen here; the problems' modules answer them.

mod balling;
mod cards;
mod folder;
mod watch;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::arithmetic::Random;
use crate::choice::Choice;
use crate::error::{Error, Parameter, invalid};
pub use folder::{Layout, write};

/// Enough for one at each power of two up to 10^9, while all cases stay under 100 and so sort by name.
const RANDOM_CASES: u64 = 30;

/// One of the three contest problems.
#[derive(Clone, Copy, PartialEq)]
pub enum Problem {
    /// Codeforces 1866L.
    Balling,
    /// The watch of the Lanqiao Cup 2018.
    Watch,
    /// The deals that bring a card to the top.
    Cards,
}

impl Choice for Problem {
    const PARAMETER: Parameter = Parameter::Problem;
    const NAMES: &'static [(Self, &'static str)] =
        &[(Problem::Balling, "balling"), (Problem::Watch, "watch"), (Problem::Cards, "cards")];
}

type Input = [u64; 2];

/// One input of a problem, with its answer.
pub struct Case {
    /// The name of its files, without an extension: its number and its purpose.
    pub name: String,
    /// Whether the case is one that the statement shows.
    pub is_sample: bool,
    /// The two numbers of the input, in the statement's order.
    pub input: Input,
    /// The right answer.
    pub answer: u64,
}

/// What one problem's cases are made from.
struct Recipe {
    n: RangeInclusive<u64>,
    /// What the statement allows as the second number, given the first.
    second: fn(u64) -> RangeInclusive<u64>,
    samples: &'static [Input],
    /// Small inputs on which a known kind of mistake shows, named after it.
    traps: &'static [(&'static str, &'static [Input])],
    /// The boundaries and the slowest inputs, for a greatest `n`.
    extremes: fn(u64) -> Vec<(&'static str, Input)>,
    answer: fn(Input) -> Result<u64, Error>,
}

/// Makes fewer than 100 cases for a problem, smallest first, with no `n` above `max_n`.
pub fn generate(problem: Problem, seed: u64, max_n: Option<u64>) -> Result<Vec<Case>, Error> {
    let recipe = match problem {
        Problem::Balling => balling::RECIPE,
        Problem::Watch => watch::RECIPE,
        Problem::Cards => cards::RECIPE,
    };
    let least = *recipe.n.start();
    let greatest = max_n.unwrap_or(u64::MAX).min(*recipe.n.end());
    if greatest < least {
        return Err(invalid(
            Parameter::MaxN,
            format!("is {greatest}, but this problem's n is at least {least}"),
        ));
    }
    let seconds = |n: u64| {
        let allowed = (recipe.second)(n);
        *allowed.start()..=greatest.min(*allowed.end())
    };

    let mut chosen: Vec<(&str, Input)> =
        recipe.samples.iter().map(|&input| ("sample", input)).collect();
    chosen.push(("smallest", [least, *seconds(least).start()]));
    for &(purpose, inputs) in recipe.traps {
        for &input in inputs {
            chosen.push((purpose, input));
        }
    }
    chosen.extend((recipe.extremes)(greatest));
    let mut random = Random(seed);
    for index in 1..=RANDOM_CASES {
        // Evenly spread over the orders of magnitude, and over both ends of the second's range.
        let ceiling = (4 << (u64::from(greatest.ilog2()) * index / RANDOM_CASES)).min(greatest);
        let n = random.within((ceiling / 2).max(least)..=ceiling);
        let (low, high) = seconds(n).into_inner();
        let high = if index % 2 == 0 { high } else { high.min(low + n.isqrt()) };
        chosen.push(("random", [n, random.within(low..=high)]));
    }

    // Sorted by input. Of two purposes for one input, the first names it.
    let mut purposes = BTreeMap::new();
    for (purpose, input @ [n, second]) in chosen {
        if (least..=greatest).contains(&n) && seconds(n).contains(&second) {
            purposes.entry(input).or_insert(purpose);
        }
    }
    let mut cases = Vec::new();
    for (number, (input, purpose)) in (1..).zip(purposes) {
        cases.push(Case {
            name: format!("{number:02}-{purpose}"),
            is_sample: purpose == "sample",
            input,
            answer: (recipe.answer)(input)?,
        });
    }
    Ok(cases)
}
