//! Products modulo an odd number without a division (Montgomery).
//!
//! A residue `x` is held as `x·2^BITS`. That factor is a unit, so it changes no common divisor.

use num_integer::Integer;

/// The odd modulus and what multiplying needs, in one width of word.
pub(super) trait Ring: Copy {
    type Word: Copy + Integer + From<u8> + Into<u128>;

    /// For an odd `modulus > 1`.
    fn new(modulus: Self::Word) -> Self;
    fn modulus(self) -> Self::Word;
    fn one(self) -> Self::Word;
    fn subtract(self, a: Self::Word, b: Self::Word) -> Self::Word;
    /// `a·b − c`, which takes no longer than the product alone.
    fn product_less(self, a: Self::Word, b: Self::Word, c: Self::Word) -> Self::Word;

    #[inline(always)]
    fn multiply(self, a: Self::Word, b: Self::Word) -> Self::Word {
        self.product_less(a, b, 0.into())
    }

    /// The held form of a small number.
    fn residue(self, value: u8) -> Self::Word {
        let add = |a, b| self.subtract(a, self.subtract(0.into(), b));
        let mut sum = 0.into();
        for bit in (0..u8::BITS).rev() {
            sum = add(sum, sum);
            if value >> bit & 1 == 1 {
                sum = add(sum, self.one());
            }
        }
        sum
    }

    /// For an `exponent ≥ 1`.
    fn power(self, base: Self::Word, exponent: u128) -> Self::Word {
        let mut power = base;
        for bit in (0..exponent.ilog2()).rev() {
            power = self.multiply(power, power);
            if exponent >> bit & 1 == 1 {
                power = self.multiply(power, base);
            }
        }
        power
    }
}

macro_rules! ring {
    ($name:ident, $word:ty, $full_product:ident) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name {
            modulus: $word,
            /// The inverse of the modulus, modulo `2^BITS`.
            inverse: $word,
            one: $word,
        }

        impl Ring for $name {
            type Word = $word;

            fn new(modulus: $word) -> Self {
                // An odd number is its own inverse to three bits, and Newton's step doubles them,
                // so six steps cover 128 bits.
                let mut inverse = modulus;
                for _ in 0..6 {
                    let correction = <$word>::wrapping_sub(2, inverse.wrapping_mul(modulus));
                    inverse = inverse.wrapping_mul(correction);
                }
                let one = modulus.wrapping_neg() % modulus;
                $name { modulus, inverse, one }
            }

            fn modulus(self) -> $word {
                self.modulus
            }

            fn one(self) -> $word {
                self.one
            }

            #[inline(always)]
            fn subtract(self, a: $word, b: $word) -> $word {
                let (difference, borrowed) = a.overflowing_sub(b);
                if borrowed { difference.wrapping_add(self.modulus) } else { difference }
            }

            #[inline(always)]
            fn product_less(self, a: $word, b: $word, c: $word) -> $word {
                // This multiple of the modulus has the same low word as the product.
                let (low, high) = $full_product(a, b);
                let (_, excess) = $full_product(low.wrapping_mul(self.inverse), self.modulus);
                self.subtract(self.subtract(high, c), excess)
            }
        }
    };
}

ring!(Narrow, u64, narrow_product);
ring!(Wide, u128, wide_product);

/// The low word and the high word.
#[inline(always)]
fn narrow_product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    (product as u64, (product >> 64) as u64)
}

#[inline(always)]
fn wide_product(a: u128, b: u128) -> (u128, u128) {
    let halves = |value: u128| (value & u128::from(u64::MAX), value >> 64);
    let (a_low, a_high) = halves(a);
    let (b_low, b_high) = halves(b);
    // A product of two halves leaves room for two more halves.
    let (lowest, carry) = halves(a_low * b_low);
    let (middle, first_carry) = halves(a_high * b_low + carry);
    let (middle, second_carry) = halves(a_low * b_high + middle);
    (middle << 64 | lowest, a_high * b_high + first_carry + second_carry)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `a·b` by doubling and adding.
    fn plain_product(a: u128, b: u128, modulus: u128) -> u128 {
        let add = |x: u128, y: u128| if x >= modulus - y { x - (modulus - y) } else { x + y };
        (0..128).rev().fold(0, |sum, bit| add(add(sum, sum), a * (b >> bit & 1)))
    }

    #[test]
    fn products_match_doubling_and_adding() {
        fn check<R: Ring>(ring: R, a: R::Word, b: R::Word) {
            let modulus = ring.modulus().into();
            let one = ring.one().into();
            let expected = plain_product(a.into(), b.into(), modulus);
            assert_eq!(plain_product(ring.multiply(a, b).into(), one, modulus), expected);
            assert_eq!(ring.residue(41).into(), plain_product(one, 41, modulus));
        }
        let mut random = fastrand::Rng::with_seed(10);
        for round in 0..4000 {
            let wide = random.u128(..) >> (round % 126) | 3;
            check(Wide::new(wide), random.u128(..wide), wide - 1 - random.u128(..wide) / 9);
            let narrow = random.u64(..) >> (round % 62) | 3;
            check(Narrow::new(narrow), random.u64(..narrow), narrow - 1);
        }
    }
}
