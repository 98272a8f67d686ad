//! The values in answers and explanations, and their spelling in JSON and in text.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::circulant::Mean;
use crate::wording::joined;

/// Values by their keys, in the order in which they are shown.
pub type Record = Vec<(&'static str, Value)>;

/// One value of an answer.
#[derive(Clone)]
pub enum Value {
    /// No value, shown as `-` in text.
    Null,
    /// A truth value, shown as `yes` or `no` in text.
    Bool(bool),
    /// A whole number, exact in both text and JSON.
    Integer(i128),
    /// A mean distance, with six decimals in text and as a double in JSON.
    Mean(Mean),
    /// An irrational figure, with seven significant digits in text and as a double in JSON.
    Approximate(f64),
    /// A time in seconds, cut to whole milliseconds in text.
    Seconds(std::time::Duration),
    /// A word or a sentence.
    Text(String),
    /// Whole numbers, kept apart from `List` so that a deck of a million cards stays small.
    Numbers(Vec<u64>),
    /// Values of any kind, with `|` between them in text.
    List(Vec<Value>),
    /// A nested record, whose keys only JSON shows.
    Object(Record),
}

/// Makes a [`Record`] from `"key" => value` pairs.
macro_rules! record {
    ($($key:literal => $value:expr),* $(,)?) => {
        vec![$(($key, $crate::report::value::Value::from($value))),*]
    };
}
pub(crate) use record;

/// Makes one row of a table.
macro_rules! row {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::report::value::Value::from($value)),*]
    };
}
pub(crate) use row;

macro_rules! conversions {
    ($($source:ty => |$value:ident| $converted:expr),* $(,)?) => {
        $(impl From<$source> for Value {
            fn from($value: $source) -> Self {
                $converted
            }
        })*
    };
}

conversions! {
    bool => |value| Value::Bool(value),
    u64 => |value| Value::Integer(value.into()),
    i64 => |value| Value::Integer(value.into()),
    usize => |value| Value::Integer(value as i128),
    // Scores and distance sums are below 10^36.
    u128 => |value| Value::Integer(value as i128),
    Mean => |value| Value::Mean(value),
    std::time::Duration => |value| Value::Seconds(value),
    &str => |value| Value::Text(value.to_owned()),
    String => |value| Value::Text(value),
    &[u64] => |value| Value::Numbers(value.to_vec()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Value::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

/// A record as a JSON object. By itself it would be written as a list of pairs.
struct Object<'a>(&'a Record);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => serializer.serialize_none(),
            Value::Bool(value) => value.serialize(serializer),
            Value::Integer(value) => value.serialize(serializer),
            Value::Mean(mean) => mean.to_f64().serialize(serializer),
            Value::Approximate(value) => value.serialize(serializer),
            Value::Seconds(time) => time.as_secs_f64().serialize(serializer),
            Value::Text(value) => value.serialize(serializer),
            Value::Numbers(values) => values.serialize(serializer),
            Value::List(values) => values.serialize(serializer),
            Value::Object(record) => Object(record).serialize(serializer),
        }
    }
}

/// Writes a record as a JSON object on one line.
pub fn write_json(out: &mut (impl Write + ?Sized), record: &Record) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Object(record))?;
    out.write_all(b"\n")
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Null => f.pad("-"),
            Value::Bool(value) => f.pad(if *value { "yes" } else { "no" }),
            Value::Integer(value) => value.fmt(f),
            Value::Mean(mean) => f.pad(&mean.to_string()),
            Value::Approximate(value) => f.pad(&seven_digits(*value)),
            Value::Seconds(time) => (time.as_millis() as f64 / 1000.0).fmt(f),
            Value::Text(value) => f.pad(value),
            Value::Numbers(values) => f.pad(&joined(values, " ")),
            Value::List(values) => f.pad(&joined(values, " | ")),
            Value::Object(record) => f.pad(&joined(record.iter().map(|(_, value)| value), " ")),
        }
    }
}

/// Seven significant digits, the fewest that are right to one part in a million. Below 10^−4 they
/// take an exponent, which keeps a figure under 1 within twelve columns.
fn seven_digits(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let scientific = format!("{value:.6e}");
    let exponent =
        scientific.split_once('e').and_then(|(_, exponent)| exponent.parse::<i32>().ok());
    match exponent {
        Some(exponent @ -4..=0) => format!("{value:.*}", (6 - exponent) as usize),
        _ => scientific,
    }
}

/// Writes numbers on one line, with spaces between them.
#[inline]
pub fn write_numbers<T: itoa::Integer>(
    out: &mut (impl Write + ?Sized),
    numbers: &[T],
) -> io::Result<()> {
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            out.write_all(b" ")?;
        }
        out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    }
    out.write_all(b"\n")
}
