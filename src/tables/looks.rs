//! What can be told of a line without its header.

use super::dialect::DELIMITERS;
use super::lines::Line;
use super::names::is_among;
use super::plain::{is_separator, uncommented};

/// What programs write in place of a number.
const MISSING_MARKS: &str = "nan na n/a null none inf";

/// What spreadsheets call a row that sums up the others.
const TOTALS: &str = "total totals subtotal sum summe gesamt Итог Итого ИТОГО Всего 合计 总计";

/// What they call a row of averages. A true row may have such a label too.
const AVERAGES: &str = "average avg mean median Mittelwert moyenne promedio Среднее 平均";

/// How many fields of a line are mostly digits, and how many are not.
pub struct Shape {
    pub numbers: usize,
    pub words: usize,
}

impl Shape {
    pub fn of(text: &str) -> Self {
        let is_number = |field: &&str| is_mostly_digits(field) && !is_numbered_name(field);
        let numbers = fields(text).filter(is_number).count();
        Shape { numbers, words: fields(text).count() - numbers }
    }
}

impl Line {
    /// The text from the first cell that is not empty.
    pub fn content(&self) -> &str {
        self.text.trim_start_matches(is_between_fields)
    }

    /// Whether its label says that it sums up the other rows.
    pub fn is_total(&self) -> bool {
        self.labels().next().is_some_and(|label| is_among(label, TOTALS))
    }

    /// Whether its label says that it may be their average. `mean field` and `mean,n,k` do not.
    pub fn may_be_average(&self) -> bool {
        let mut labels = self.labels();
        labels.next().is_some_and(|label| is_among(label, AVERAGES)) && labels.next().is_none()
    }

    /// The words before its first number.
    fn labels(&self) -> impl Iterator<Item = &str> {
        let words = fields(&self.text).map(|word| word.trim_matches(['*', ':']));
        words
            .take_while(|word| word.starts_with(char::is_alphabetic))
            .filter(|word| !is_among(word, "grand"))
    }

    /// Whether it has a word such as `Итого`. `Müller` is none, nor is a lone sign.
    pub fn has_word_without_ascii(&self) -> bool {
        fields(&self.text)
            .any(|field| field.chars().count() > 1 && field.bytes().all(|byte| !byte.is_ascii()))
    }

    /// How many empty cells come before its content.
    pub fn leading_delimiters(&self) -> usize {
        self.text[..self.text.len() - self.content().len()].matches(DELIMITERS).count()
    }

    /// Whether it is the header `0,1,2` or `,0,1`, which pandas gives to columns without names.
    pub fn numbers_its_columns(&self) -> bool {
        let counts_up =
            fields(&self.text).zip(0u32..).all(|(name, number)| name.parse() == Ok(number));
        counts_up && self.text.matches(DELIMITERS).count() > 1
    }

    /// Whether it starts with a number, or with a mark for a missing one such as `NaN` or `#N/A`.
    pub fn starts_like_number(&self) -> bool {
        let unsigned = self.content().trim_start_matches(['+', '-', '.', '\'', '(', '[', '=', '$']);
        match unsigned.chars().next() {
            // A superscript starts a footnote.
            Some('¹' | '²' | '³') => false,
            Some('#') => !unsigned.starts_with("# ") && !self.heads_row_numbers(),
            Some(first) if first.is_numeric() => true,
            // A command that is not known, as in `\best{64}`.
            Some('\\') => {
                let argument = unsigned.split(['{', '}']).nth(1).unwrap_or_default();
                argument.parse::<u64>().is_ok() && unsigned.contains('\t')
            }
            _ => {
                let first = fields(&self.text).next().unwrap_or_default();
                is_among(first, MISSING_MARKS) && !self.goes_on_with_word()
            }
        }
    }

    /// Whether a word follows its first space, as in `3 colourings` or `None has`.
    pub fn goes_on_with_word(&self) -> bool {
        let word = self.content().split(' ').nth(1).unwrap_or_default();
        let word = word.trim_end_matches(is_separator);
        !word.is_empty() && word.chars().all(char::is_alphabetic) && !is_among(word, MISSING_MARKS)
    }

    /// Whether it is a header whose first name is `#`.
    pub fn heads_row_numbers(&self) -> bool {
        let Some(after_hash) = self.content().strip_prefix('#') else { return false };
        let mut cells = after_hash.split(DELIMITERS).map(|cell| cell.trim_matches([' ', '"']));
        after_hash.len() > 1
            && cells.next() == Some("")
            && cells.all(|cell| cell.parse::<u64>().is_err())
    }

    /// Whether it counts the rows, as `(2 rows)` does.
    pub fn is_tally(&self) -> bool {
        let noun = fields(&self.text).nth(1).unwrap_or_default().trim_end_matches([')', ']', '.']);
        noun.starts_with(char::is_alphabetic)
            && is_among(noun, "row rows records lines networks graphs results")
    }

    /// Whether it is empty or only drawn. Among rows, a lone dash is a missing value.
    pub fn is_blank(&self, is_among_rows: bool) -> bool {
        let text = self.content().trim_end();
        if text.is_empty() || text == "[" || text.starts_with("```") || text.starts_with("sep=") {
            return true;
        }
        let is_ink = |letter| matches!(letter, '-' | '=' | ':' | '+' | '\u{2500}'..='\u{257f}');
        let has_rule =
            || ["---", "+-", "===", "──", "━━", "══"].iter().any(|run| text.contains(run));
        text.chars().all(|letter| is_ink(letter) || is_separator(letter))
            && (!is_among_rows || has_rule())
    }
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    uncommented(text).split(is_between_fields).filter(|field| !field.is_empty())
}

fn is_between_fields(letter: char) -> bool {
    is_separator(letter) || letter == '"'
}

/// `V1` is such a name, but `l1` and `O1` are mistyped numbers.
fn is_numbered_name(field: &str) -> bool {
    let number = field.strip_prefix(|first: char| first.is_alphabetic() && !"lIoO".contains(first));
    number.is_some_and(|number| number.parse::<u8>().is_ok())
}

/// Whether it is a number, or a mistyped one.
pub fn is_mostly_digits(field: &str) -> bool {
    let digits = field.chars().filter(char::is_ascii_digit).count();
    digits > 0 && digits >= field.chars().filter(|letter| letter.is_alphabetic()).count()
}
