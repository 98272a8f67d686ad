//! Whether a cell says what was computed. No float decides it.

use crate::tables::number::{is_grouping, parse_wide};

/// A mean is read to so many significant digits, far more than one part in a million needs.
const DIGITS: usize = 18;

/// Whether the cell spells the computed whole number.
pub fn is_integer(cell: &str, computed: u128) -> bool {
    if parse_wide(cell) == Ok(computed) {
        return true;
    }
    // `1,550` may be grouped digits and `6,000` a decimal, and either reading will do.
    let Some(mark) = [',', '.'].into_iter().find(|&mark| is_grouping(cell.split(mark))) else {
        return false;
    };
    let spells = |digits: &str| digits.replace(mark, "").parse() == Ok(computed);
    spells(cell) || cell.strip_suffix("000").is_some_and(spells)
}

/// Whether the cell is off from `sum / count` by less than a unit of its last digit, or by at most
/// one part in a million. A fraction must be exact.
pub fn is_mean(cell: &str, sum: u128, count: u64) -> bool {
    let count = u128::from(count.max(1));
    let agrees = || {
        if let Some((above, below)) = cell.split_once('/') {
            let above = parse_wide(above).ok()?;
            let below = parse_wide(below).ok().filter(|&below| below > 0)?;
            let lowest =
                |a: u128, b: u128| (a / num_integer::gcd(a, b), b / num_integer::gcd(a, b));
            return Some(lowest(above, below) == lowest(sum, count));
        }
        // Both sides are scaled to whole numbers. One side is below 10^36, so if the other
        // overflows they are far apart.
        let Decimal { digits, exponent } = decimal(cell)?;
        let power = |exponent: i64| 10u128.checked_pow(exponent.max(0).try_into().ok()?);
        let unit = power(exponent)?.checked_mul(count)?;
        let computed = sum.checked_mul(power(-exponent)?)?;
        let error = digits.checked_mul(unit)?.abs_diff(computed);
        Some(error < unit || error <= computed / 1_000_000)
    };
    agrees().unwrap_or(false)
}

struct Decimal {
    /// The digits as a whole number.
    digits: u128,
    /// The power of ten of the last digit.
    exponent: i64,
}

fn decimal(cell: &str) -> Option<Decimal> {
    let (mantissa, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let whole = whole.strip_prefix('+').unwrap_or(whole);
    let mut digits = 0;
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - fraction.len() as i64;
    for (index, letter) in whole.chars().chain(fraction.chars()).enumerate() {
        let digit = letter.to_digit(10)?;
        if digits < 10u128.pow(DIGITS as u32 - 1) && index < whole.len() + DIGITS {
            digits = digits * 10 + u128::from(digit);
        } else {
            exponent += 1;
        }
    }
    if whole.is_empty() && fraction.is_empty() { None } else { Some(Decimal { digits, exponent }) }
}

/// Whether the cell says that there is no such distance, as in a disconnected network.
pub fn is_none(cell: &str) -> bool {
    crate::tables::names::is_among(
        &cell.to_lowercase(),
        "- — inf +inf infinity ∞ nan na n/a #n/a null none",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mean_may_be_rounded_or_cut_off_but_no_more() {
        let right =
            "3|4|3.7|3.8|3,78|3.777|3.777778|3.777781|3.7777777777777776790913|37.78e-1|34/9|4.";
        let wrong =
            "5|3.6|3.76|3.70|3.777782|3.71875|3.78.2020|янв.44|45017|-3.78|35/9|1/0|.|1e99999|";
        for (cells, verdict) in [(right, true), (wrong, false)] {
            cells.split('|').for_each(|cell| assert_eq!(is_mean(cell, 238, 63), verdict, "{cell}"));
        }
        assert!(!is_mean("1.6", 3, 2) && !is_mean("1.4", 3, 2) && is_mean("0.000000", 0, 0));
        assert!(is_mean("2.5E+17", 10u128.pow(36) / 4, 10u64.pow(18)));
    }

    #[test]
    fn an_integer_is_exact_in_any_spelling() {
        assert!(
            ["1550", "1,550", "1.550", "1550.0", "1.55e3", "1550.000"]
                .iter()
                .all(|cell| is_integer(cell, 1550))
        );
        assert!(is_integer("6.000", 6) && is_integer(&"9".repeat(36), 10u128.pow(36) - 1));
        assert!(!["1551", "1550.5", "1.6e3", "x"].iter().any(|cell| is_integer(cell, 1550)));
    }
}
