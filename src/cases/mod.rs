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

/// The most cases that [`all`] makes. Each is two files, and one run of the solution.
const MAX_CASES: u64 = 10_000;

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

impl Problem {
    fn recipe(self) -> Recipe {
        match self {
            Problem::Balling => balling::RECIPE,
            Problem::Watch => watch::RECIPE,
            Problem::Cards => cards::RECIPE,
        }
    }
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

/// Makes fewer than 100 cases for a problem, smallest first, with no number above `max_n`.
pub fn generate(problem: Problem, seed: u64, max_n: Option<u64>) -> Result<Vec<Case>, Error> {
    let recipe = problem.recipe();
    let least = *recipe.n.start();
    let greatest = recipe.greatest_n(max_n.unwrap_or(u64::MAX))?;

    let mut chosen = recipe.fixed_inputs();
    chosen.extend((recipe.extremes)(greatest));
    let mut random = Random(seed);
    for index in 1..=RANDOM_CASES {
        // Evenly spread over the orders of magnitude, and over both ends of the second's range.
        let ceiling = (4 << (u64::from(greatest.ilog2()) * index / RANDOM_CASES)).min(greatest);
        let n = random.within((ceiling / 2).max(least)..=ceiling);
        let (low, high) = recipe.seconds(n, greatest).into_inner();
        let high = if index % 2 == 0 { high } else { high.min(low + n.isqrt()) };
        chosen.push(("random", [n, random.within(low..=high)]));
    }
    recipe.cases(chosen, greatest)
}

/// Makes a case of every valid input with no number above `max_n`, smallest first.
/// A `max_n` that is missing, or that gives more than 10,000 cases, is an error.
pub fn all(problem: Problem, max_n: Option<u64>) -> Result<Vec<Case>, Error> {
    let recipe = problem.recipe();
    let limit = recipe.greatest_n_for_all();
    let Some(max_n) = max_n else {
        return Err(invalid(
            Parameter::MaxN,
            format!("is needed to list all inputs, and can be at most {limit} for this problem"),
        ));
    };
    if max_n > limit {
        return Err(invalid(
            Parameter::MaxN,
            format!(
                "is {max_n}, but can be at most {limit} for this problem, \
                 since all inputs would make more than {MAX_CASES} cases"
            ),
        ));
    }
    let greatest = recipe.greatest_n(max_n)?;

    // The samples and the traps come first, so that they keep their names.
    let mut chosen = recipe.fixed_inputs();
    for n in *recipe.n.start()..=greatest {
        for second in recipe.seconds(n, greatest) {
            chosen.push(("all", [n, second]));
        }
    }
    recipe.cases(chosen, greatest)
}

impl Recipe {
    /// The greatest `n` that both the statement and `max_n` allow.
    fn greatest_n(&self, max_n: u64) -> Result<u64, Error> {
        let least = *self.n.start();
        if max_n < least {
            return Err(invalid(
                Parameter::MaxN,
                format!("is {max_n}, but this problem's n is at least {least}"),
            ));
        }
        Ok(max_n.min(*self.n.end()))
    }

    /// The greatest `n` up to which there are at most [`MAX_CASES`] inputs.
    fn greatest_n_for_all(&self) -> u64 {
        let mut greatest = *self.n.start();
        while self.count_inputs(greatest + 1) <= MAX_CASES {
            greatest += 1;
        }
        greatest
    }

    /// How many valid inputs have no number above `greatest`.
    fn count_inputs(&self, greatest: u64) -> u64 {
        let mut count = 0;
        for n in *self.n.start()..=greatest {
            let seconds = self.seconds(n, greatest);
            count += seconds.end() - seconds.start() + 1;
        }
        count
    }

    /// The second numbers up to `greatest` that the statement allows with `n`.
    fn seconds(&self, n: u64, greatest: u64) -> RangeInclusive<u64> {
        let allowed = (self.second)(n);
        *allowed.start()..=greatest.min(*allowed.end())
    }

    /// The inputs that depend on no seed and no limit, each with its purpose.
    fn fixed_inputs(&self) -> Vec<(&'static str, Input)> {
        let mut chosen = Vec::new();
        for &input in self.samples {
            chosen.push(("sample", input));
        }
        let least = *self.n.start();
        chosen.push(("smallest", [least, *(self.second)(least).start()]));
        for &(purpose, inputs) in self.traps {
            for &input in inputs {
                chosen.push((purpose, input));
            }
        }
        chosen
    }

    /// Sorts, names and answers the chosen inputs that are valid and have no number above `greatest`.
    fn cases(&self, chosen: Vec<(&str, Input)>, greatest: u64) -> Result<Vec<Case>, Error> {
        // Sorted by input. Of two purposes for one input, the first names it.
        let mut purposes = BTreeMap::new();
        for (purpose, input @ [n, second]) in chosen {
            let is_n_allowed = self.n.contains(&n) && n <= greatest;
            if is_n_allowed && self.seconds(n, greatest).contains(&second) {
                purposes.entry(input).or_insert(purpose);
            }
        }

        // Numbers of one width make the names sort as the inputs do.
        let width = purposes.len().to_string().len().max(2);
        let mut cases = Vec::new();
        for (number, (input, purpose)) in (1..).zip(purposes) {
            cases.push(Case {
                name: format!("{number:0width$}-{purpose}"),
                is_sample: purpose == "sample",
                input,
                answer: (self.answer)(input)?,
            });
        }
        Ok(cases)
    }
}
