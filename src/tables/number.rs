//! Numbers, evaluated exactly: `1_000`, `2.5E+06`, `10^18`, `2**20`, `2^31-1`, `3*10^8`.

use std::borrow::Cow;

use crate::MAX_OPERAND;

use super::error::{Fault, fault};
use super::text::{NO_BREAK_SPACE, normalize};
use crate::wording::quoted;

/// Why a text is no operand.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    Malformed,
    Negative,
    Fractional,
    TooLarge,
    Ambiguous,
}

impl Flaw {
    fn in_text(self, text: &str) -> Fault {
        let why = match self {
            Flaw::Malformed => "is not a number; write one like 1000000, 1e6 or 10^6",
            Flaw::Negative => "is negative; numbers are whole, from 0 to 10^18",
            Flaw::Fractional => "is not a whole number",
            Flaw::TooLarge => "is too large; the limit is 10^18",
            Flaw::Ambiguous => {
                "is ambiguous: it may or may not be digit grouping; write 1000 or 1_000, and one kind of separator between numbers"
            }
        };
        fault!("{} {why}", quoted(text))
    }
}

/// A whole number from 0 to 10^18.
pub fn parse(text: &str) -> Result<u64, Fault> {
    match value(text) {
        Ok(value) if value <= MAX_OPERAND.into() => Ok(value as u64),
        Ok(_) => Err(Flaw::TooLarge.in_text(text)),
        Err(flaw) => Err(flaw.in_text(text)),
    }
}

/// As [`parse`], for a cell in which one whole number belongs.
pub(super) fn parse_cell(cell: &str) -> Result<u64, Fault> {
    parse(&ungrouped(cell))
}

/// Such a cell without the commas that group its digits. `1,250` is 1250, since 1.25 is not whole,
/// while `1,000` could still be 1.
pub(super) fn ungrouped(cell: &str) -> Cow<'_, str> {
    let unsigned = cell.trim_start_matches(['±', '+', '-']);
    if cell.contains(',') && is_grouping(unsigned.split(',')) && !cell.ends_with("000") {
        return cell.replace(',', "").into();
    }
    cell.into()
}

/// A whole number of up to 38 digits.
pub(crate) fn parse_wide(text: &str) -> Result<u128, Fault> {
    value(text).map_err(|flaw| flaw.in_text(text))
}

/// Whether the text is a whole number, or may be one with grouped digits.
pub(super) fn is_whole(text: &str) -> bool {
    matches!(value(text), Ok(_) | Err(Flaw::Ambiguous))
}

/// Whether the text is a number, but not a whole one.
pub(super) fn is_fractional(text: &str) -> bool {
    value(text) == Err(Flaw::Fractional)
}

/// The fault of a text that may be one number with grouped digits, or several numbers.
pub(super) fn ambiguous_grouping(text: &str) -> Fault {
    Flaw::Ambiguous.in_text(text)
}

fn value(text: &str) -> Result<u128, Flaw> {
    if let Ok(plain) = text.parse() {
        return Ok(plain);
    }
    // Every label of a table is tried as a number, so a word must fail quickly.
    if text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return Err(Flaw::Malformed);
    }
    expression(&normalize(text).trim().replace("**", "^"))?.try_into().map_err(|_| Flaw::Negative)
}

/// Whether these could be the groups of one number, as in 12,345,678.
pub fn is_grouping<'a>(groups: impl IntoIterator<Item = &'a str>) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = groups.into_iter().peekable();
    let leads =
        |first: &str| is_digits(first) && (1..=3).contains(&first.len()) && !first.starts_with('0');
    groups.next().is_some_and(leads)
        && groups.peek().is_some()
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// A sum of products of powers.
fn expression(text: &str) -> Result<i128, Flaw> {
    let mut terms = Vec::new();
    let mut start = 0;
    for (at, _) in text.match_indices(['+', '-']) {
        // The first term may have a sign, and so may the exponent of 1e+6.
        if at > 0 && !text[..at].ends_with(['e', 'E']) {
            terms.push(&text[start..at]);
            start = at;
        }
    }
    terms.push(&text[start..]);
    // Plain 2024-01-05 and 10-20 are a date and a range more often than arithmetic.
    if terms.len() > 1 && !text.contains(['^', '*', 'e', 'E']) {
        return Err(Flaw::Malformed);
    }
    let mut total = 0i128;
    for term in terms {
        let value = match term.strip_prefix('-') {
            Some(size) => -product(size)?,
            None => product(term.strip_prefix('+').unwrap_or(term))?,
        };
        total = total.checked_add(value).ok_or(Flaw::TooLarge)?;
    }
    Ok(total)
}

fn product(text: &str) -> Result<i128, Flaw> {
    let mut product = 1i128;
    for factor in text.split('*') {
        product = product.checked_mul(power(factor)?).ok_or(Flaw::TooLarge)?;
    }
    Ok(product)
}

/// Powers bind from the right.
fn power(text: &str) -> Result<i128, Flaw> {
    let mut power = 1;
    for base in text.rsplit('^') {
        let base = literal(base.trim())?;
        // A power of 0 or 1 is small, however large its exponent is.
        let exponent = if base <= 1 { power.min(1) } else { power };
        let exponent = u32::try_from(exponent).map_err(|_| Flaw::TooLarge)?;
        power = base.checked_pow(exponent).ok_or(Flaw::TooLarge)?;
    }
    Ok(power)
}

fn literal(text: &str) -> Result<i128, Flaw> {
    for mark in [',', '.', '\'', ' ', NO_BREAK_SPACE] {
        if is_grouping(text.split(mark)) {
            // A lone comma or point could as well be a decimal mark.
            let could_be_decimal = matches!(mark, ',' | '.') && text.matches(mark).count() == 1;
            return if could_be_decimal {
                Err(Flaw::Ambiguous)
            } else {
                decimal(&text.replace(mark, ""))
            };
        }
    }
    decimal(text)
}

/// Digits with an optional fraction and exponent, which must come to a whole number.
fn decimal(text: &str) -> Result<i128, Flaw> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let size = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let digits = whole.replace('_', "") + fraction;
    let stray_underscore = !whole.is_empty() && whole.split('_').any(str::is_empty);
    if !is_digits(&digits) || !is_digits(size) || stray_underscore {
        return Err(Flaw::Malformed);
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let size = i64::from(size.parse().unwrap_or(u32::MAX));
    let exponent = if exponent.starts_with('-') { -size } else { size };
    let trailing_zeros = (digits.len() - significant.len()) as i64;
    // The value is the significant digits, followed by so many zeros.
    let zeros = exponent + trailing_zeros - fraction.len() as i64;
    if zeros < 0 {
        return Err(Flaw::Fractional);
    }
    let zeros = u32::try_from(zeros).map_err(|_| Flaw::TooLarge)?;
    let scale = 10i128.checked_pow(zeros).ok_or(Flaw::TooLarge)?;
    let significant: i128 = significant.parse().map_err(|_| Flaw::TooLarge)?;
    significant.checked_mul(scale).ok_or(Flaw::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn spellings_are_exact() {
        let million =
            ["1000000", "1_000_000", "1e6", "1E+06", "10^6", "10**6", "1000000.0", "+1e6"];
        let grouped =
            ["1,000,000", "1.000.000", "1 000 000", "1'000'000", "1\u{202f}000\u{202f}000"];
        let computed =
            ["１ｅ６", ".1e7", "1,0E+06", "10000000e-1", "2^6*5^6", "10^7-9×10^6", "2^70-2^70+1e6"];
        for text in [&million[..], &grouped, &computed].concat() {
            assert_eq!(parse(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(parse("4.50283905890997364e17"), Ok(450_283_905_890_997_364));
        assert_eq!(parse("2^3^2"), Ok(512));
        assert_eq!(parse("1e9+7"), Ok(1_000_000_007));
        assert_eq!(parse("0e99999999999"), Ok(0));
    }

    #[test]
    fn faults_are_named() {
        let faults: [(&str, &[&str]); 5] = [
            (
                "not a number",
                &[
                    "",
                    "abc",
                    "4O",
                    "1e",
                    "2^",
                    "1__0",
                    "_1",
                    "0x10",
                    "2024-01-05",
                    "5-",
                    "-",
                    "1.2.3",
                ],
            ),
            ("negative", &["-3", "−3", "2^3-9"]),
            (
                "not a whole",
                &[
                    "2.5",
                    "2,5",
                    "1e-1",
                    "1e-99999999999",
                    "1.0000000000000000000000000000000000000000001",
                ],
            ),
            (
                "too large",
                &["1000000000000000001", "1e999999999", "2^2^2^2^2^2", "10^18+1", "1e30*1e30"],
            ),
            ("ambiguous", &["1,000", "1.000", "12,345"]),
        ];
        for (cause, texts) in faults {
            for text in texts {
                assert!(
                    parse(text).is_err_and(|fault| fault.to_string().contains(cause)),
                    "{text}"
                );
            }
        }
    }
}
