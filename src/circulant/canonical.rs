//! The least set of a class.
//!
//! Multiplying every step by a unit modulo `n` renumbers the nodes and changes nothing else. The
//! product is an *image* of the set, and all its images form a *class*. The *period* of a step is
//! `n / gcd(step, n)`, and the step's image depends only on the unit's residue modulo that period.
//!
//! So the unit is fixed a residue at a time: of the steps whose images are still open, one that can
//! become least is made so, and every tie is followed.

use super::{Circulant, Direction};
use crate::arithmetic::{gcd, inverse_mod, mul_mod, sub_mod};
use crate::error::{Error, within_limit};

/// So many steps have at most 2^16 ties to follow, whatever their divisors.
const FEW_STEPS: u64 = 16;

/// For more steps, the limit on their squared number times their least gcd with `n`. It keeps
/// the work well below a second.
const MAX_WORK: u64 = 1_000_000;

impl Circulant {
    /// The same network, renumbered so that its steps are the least set of their class.
    ///
    /// Networks with the same canonical form are isomorphic. The converse can fail, since not every
    /// isomorphism multiplies by a unit: `C(16; 1, 2, 7)` and `C(16; 2, 3, 5)` are an example.
    ///
    /// **Formula.** Multiply the distinct steps by a unit modulo `n`, take `min(s, n − s)` for each if
    /// the network is undirected, and sort them. The result is the lexicographically least such list.
    /// **Limits.** None for up to 16 distinct steps. For `k` above that, `k²·g` is at most 10^6, else
    /// [`Error::TooLarge`]. Here `g` is the least `gcd(step, n)` divided by the number of
    /// [`components`](Self::components), so it is 1 if a step is a unit.
    /// **Cost.** `O(min(2ᵏ, k·g))` lists are compared.
    ///
    /// ```
    /// let network: ringstep::circulant::Circulant = "C(25; 3, 4)".parse()?;
    /// assert_eq!(network.canonical()?.steps(), [1, 7]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn canonical(&self) -> Result<Circulant, Error> {
        let ring = Ring { n: self.n(), direction: self.direction() };
        let steps = self.distinct_steps();
        let count = steps.len() as u64;
        if count > FEW_STEPS {
            let divisor = steps.iter().map(|&step| gcd(step, ring.n)).fold(ring.n, u64::min);
            let work = count.saturating_mul(count).saturating_mul(divisor / self.components());
            let subject = "the squared number of steps times their least gcd with n over the \
                           components, for a canonical form of more than 16 steps,";
            within_limit(subject, work, MAX_WORK)?;
        }
        Ok(Circulant::from_valid(ring.n, ring.least_of_class(steps), ring.direction))
    }
}

/// The ring on which units multiply steps.
#[derive(Clone, Copy)]
pub(crate) struct Ring {
    pub n: u64,
    pub direction: Direction,
}

impl Ring {
    /// `unit · step`, the shorter way round if the links go both ways.
    #[inline]
    pub fn times(self, unit: u64, step: u64) -> u64 {
        let product = mul_mod(unit, step, self.n);
        if self.direction.is_directed() { product } else { product.min(self.n - product) }
    }

    /// Writes the set `unit · steps` in increasing order.
    #[inline]
    pub fn image(self, unit: u64, steps: &[u64], image: &mut Vec<u64>) {
        image.clear();
        image.extend(steps.iter().map(|&step| self.times(unit, step)));
        image.sort_unstable();
    }

    /// The lexicographically least set of the class. It starts with the least `gcd(step, n)`.
    pub fn least_of_class(self, steps: &[u64]) -> Vec<u64> {
        let factored: Vec<Factored> =
            steps.iter().map(|&step| Factored::new(step, self.n)).collect();
        let Some(first) = factored.iter().map(|step| step.divisor).min() else {
            return Vec::new();
        };
        let mut descent = Descent {
            ring: self,
            steps,
            factored: &factored,
            least: Vec::new(),
            image: Vec::new(),
        };
        // A unit and its negative give the same undirected set, so here one sign is enough.
        for step in factored.iter().filter(|step| step.divisor == first) {
            let residue = inverse_mod(step.cofactor, step.period);
            descent.visit(Units { residue, modulus: step.period });
        }
        descent.least
    }
}

/// A step as `divisor · cofactor`, where `divisor · period = n` and the cofactor is a unit modulo
/// the period.
#[derive(Clone, Copy)]
struct Factored {
    divisor: u64,
    cofactor: u64,
    period: u64,
}

impl Factored {
    fn new(step: u64, n: u64) -> Self {
        let divisor = gcd(step, n);
        Factored { divisor, cofactor: step / divisor, period: n / divisor }
    }

    fn opposite(self) -> Self {
        Factored { cofactor: self.period - self.cofactor, ..self }
    }
}

/// The units with one residue modulo a divisor of `n`. The residue is coprime to that divisor, so
/// there are some.
#[derive(Clone, Copy)]
struct Units {
    residue: u64,
    modulus: u64,
}

impl Units {
    /// Whether they all send the step to the same place.
    fn settle(self, step: Factored) -> bool {
        self.modulus.is_multiple_of(step.period)
    }

    /// The least residue that one of them sends the step to.
    fn least_target(self, step: Factored) -> u64 {
        // The cofactor can become any unit of its period that has the right residue modulo `shared`.
        let shared = gcd(self.modulus, step.period);
        let mut cofactor = mul_mod(self.residue, step.cofactor, shared);
        while gcd(cofactor, step.period) != 1 {
            cofactor += shared;
        }
        step.divisor * cofactor
    }

    /// Those of them that send the step to `target`, as some must.
    fn sending(self, step: Factored, target: u64) -> Units {
        // Solve (residue + lift · modulus) · cofactor ≡ target / divisor, modulo the period.
        let shared = gcd(self.modulus, step.period);
        let lifts = step.period / shared;
        let reached = mul_mod(self.residue, step.cofactor, step.period);
        let gap = sub_mod(target / step.divisor, reached, step.period);
        let stride = mul_mod(self.modulus / shared, step.cofactor, lifts);
        let lift = mul_mod(gap / shared, inverse_mod(stride, lifts), lifts);
        Units { residue: self.residue + lift * self.modulus, modulus: self.modulus * lifts }
    }
}

/// The search through ever fewer units for the least image of one set.
struct Descent<'a> {
    ring: Ring,
    steps: &'a [u64],
    factored: &'a [Factored],
    /// The least image so far. It is empty before the first.
    least: Vec<u64>,
    /// Room for the image in hand.
    image: Vec<u64>,
}

impl Descent<'_> {
    /// Finds the least image under these units. The modulus at least doubles with each call within a
    /// call, so there are no more than 60 levels.
    fn visit(&mut self, units: Units) {
        // A unit among the steps settles them all, and that is the usual case of a search.
        if units.modulus == self.ring.n {
            return self.compare(units);
        }
        let signs = if self.ring.direction.is_directed() { 1 } else { 2 };
        let mut least_target = u64::MAX;
        let mut ties = Vec::new();
        for &step in self.factored {
            // No unit sends a step below its divisor.
            if step.divisor > least_target || units.settle(step) {
                continue;
            }
            let both_signs = [step, step.opposite()];
            for &signed in &both_signs[..signs] {
                let target = units.least_target(signed);
                if target < least_target {
                    least_target = target;
                    ties.clear();
                }
                if target == least_target {
                    ties.push(signed);
                }
            }
        }
        if ties.is_empty() {
            self.compare(units);
        }
        for step in ties {
            self.visit(units.sending(step, least_target));
        }
    }

    /// Keeps the one image of units that settle every step, if it is the least so far.
    fn compare(&mut self, units: Units) {
        self.ring.image(units.residue, self.steps, &mut self.image);
        if self.least.is_empty() || self.image < self.least {
            std::mem::swap(&mut self.least, &mut self.image);
        }
    }
}
