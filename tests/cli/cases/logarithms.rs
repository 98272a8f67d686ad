//! The cases for cards fail every wrong solution of the form round(log x / log m + tolerance).

use super::{Case, generate};

const MAX_N: u64 = 1_000_000_000;

/// The sizes of the tolerances, each of which is tried with both signs.
const TOLERANCES: [f64; 10] = [1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15];

#[derive(Clone, Copy, Debug)]
enum Base {
    E,
    Two,
    Ten,
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    N,
    NMinusOne,
}

#[derive(Clone, Copy, Debug)]
enum Rounding {
    Ceiling,
    FloorPlusOne,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Precision {
    Float,
    /// What C makes of `logf(n) / logf(m) - 1e-9`.
    FloatWithDoubleTolerance,
    Double,
}

/// One member of the family.
#[derive(Clone, Copy, Debug)]
struct Formula {
    base: Base,
    operand: Operand,
    rounding: Rounding,
    precision: Precision,
    tolerance: f64,
}

impl Base {
    fn float_log(self, x: u64) -> f32 {
        match self {
            Base::E => (x as f32).ln(),
            Base::Two => (x as f32).log2(),
            Base::Ten => (x as f32).log10(),
        }
    }

    fn double_log(self, x: u64) -> f64 {
        match self {
            Base::E => (x as f64).ln(),
            Base::Two => (x as f64).log2(),
            Base::Ten => (x as f64).log10(),
        }
    }
}

impl Formula {
    fn deals(self, [n, m]: [u64; 2]) -> i64 {
        let x = match self.operand {
            Operand::N => n,
            Operand::NMinusOne => n - 1,
        };
        let float_quotient = || self.base.float_log(x) / self.base.float_log(m);
        let unrounded = match self.precision {
            Precision::Float => f64::from(float_quotient() + self.tolerance as f32),
            Precision::FloatWithDoubleTolerance => f64::from(float_quotient()) + self.tolerance,
            Precision::Double => self.base.double_log(x) / self.base.double_log(m) + self.tolerance,
        };
        match self.rounding {
            Rounding::Ceiling => unrounded.ceil() as i64,
            Rounding::FloorPlusOne => unrounded.floor() as i64 + 1,
        }
    }

    fn is_right_on(self, input @ [n, m]: [u64; 2]) -> bool {
        self.deals(input) == i64::from((n - 1).ilog(m)) + 1
    }

    /// Whether a case that is the same for every seed fails the formula.
    fn is_caught_by(self, cases: &[Case]) -> bool {
        let mut fixed = cases.iter().filter(|case| !case.name.ends_with("random"));
        fixed.any(|case| self.deals(case.input) != case.answer as i64)
    }

    /// The tolerance in the direction that repairs a quotient which should be a whole number.
    fn margin(self) -> f64 {
        match self.operand {
            Operand::N => -self.tolerance,
            Operand::NMinusOne => self.tolerance,
        }
    }

    /// A quotient that is not whole lies at least 4.8e-11 from a whole number, so these margins
    /// cross none. They still cover the rounding errors of doubles.
    fn is_right_everywhere(self) -> bool {
        self.precision == Precision::Double && (1e-14..=1e-11).contains(&self.margin())
    }

    /// This margin is as small as the rounding errors, so the system's logarithm decides.
    fn depends_on_the_system(self) -> bool {
        self.precision == Precision::Double && self.margin() == 1e-15
    }
}

fn family() -> Vec<Formula> {
    let mut tolerances = vec![0.0];
    for size in TOLERANCES {
        tolerances.extend([size, -size]);
    }
    let precisions = [Precision::Float, Precision::FloatWithDoubleTolerance, Precision::Double];
    let mut family = Vec::new();
    for base in [Base::E, Base::Two, Base::Ten] {
        for operand in [Operand::N, Operand::NMinusOne] {
            for rounding in [Rounding::Ceiling, Rounding::FloorPlusOne] {
                for precision in precisions {
                    for &tolerance in &tolerances {
                        family.push(Formula { base, operand, rounding, precision, tolerance });
                    }
                }
            }
        }
    }
    family
}

/// The inputs that show whether a formula in doubles is right on all.
///
/// The formula grows with n, and the answer changes only from a power of m to the next number, so
/// those two decide. An m above √MAX_N has no power but itself, where the quotient is exactly 1. Its
/// neighbour's quotient comes closer to 1 as m grows, so the greatest m stand for the others.
fn deciding_inputs() -> Vec<[u64; 2]> {
    let least_piles = 2..=MAX_N.isqrt() + 1;
    let greatest_piles = MAX_N - 1000..=MAX_N;
    let mut inputs = Vec::new();
    for m in least_piles.chain(greatest_piles) {
        let mut power = m;
        while power < MAX_N {
            inputs.push([power, m]);
            inputs.push([power + 1, m]);
            power *= m;
        }
        inputs.push([MAX_N, m]);
    }
    inputs
}

#[test]
fn every_seed_catches_all_but_the_formulas_that_are_right() {
    let family = family();
    assert_eq!(family.len(), 756);
    let seeds = ["0", "1", "2", "7", "2018", "1e18"];
    let sets = seeds.map(|seed| generate(&format!("cards --seed {seed}")));
    let deciding_inputs = deciding_inputs();

    for formula in family {
        let is_caught = sets.iter().all(|cases| formula.is_caught_by(cases));
        if !formula.depends_on_the_system() {
            assert_eq!(is_caught, !formula.is_right_everywhere(), "{formula:?}");
        }
        if !is_caught {
            for &input in &deciding_inputs {
                assert!(formula.is_right_on(input), "{formula:?} passes, but fails on {input:?}");
            }
        }
    }
}
