//! The values in answers and explanations, and their spelling in JSON and in text.

use std::fmt::{self, Display};
use std::io::{self, Write};

use ringstep::circulant::Circulant;
use serde::{Serialize, Serializer};

pub type Record = Vec<(&'static str, Value)>;

#[derive(Clone)]
pub enum Value {
    Null,
    Bool(bool),
    Integer(i128),
    Mean(Mean),
    Text(String),
    /// Apart from `List`, so that a deck of a million cards stays small.
    Numbers(Vec<u64>),
    List(Vec<Value>),
    Object(Record),
}

/// Makes a [`Record`] from `"key" => value` pairs.
macro_rules! record {
    ($($key:literal => $value:expr),* $(,)?) => {
        vec![$(($key, $crate::output::value::Value::from($value))),*]
    };
}
pub(crate) use record;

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
            Value::Mean(mean) => (mean.sum as f64 / mean.others as f64).serialize(serializer),
            Value::Text(value) => value.serialize(serializer),
            Value::Numbers(values) => values.serialize(serializer),
            Value::List(values) => values.serialize(serializer),
            Value::Object(record) => Object(record).serialize(serializer),
        }
    }
}

pub fn write_json(out: &mut impl Write, record: &Record) -> io::Result<()> {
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
            Value::Text(value) => f.pad(value),
            Value::Numbers(values) => f.pad(&joined(values, " ")),
            Value::List(values) => f.pad(&joined(values, " | ")),
            Value::Object(record) => f.pad(&joined(record.iter().map(|(_, value)| value), " ")),
        }
    }
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A signature with no space or comma, as tables spell it: `C(64;1;14)`.
pub fn compact_signature(network: &Circulant) -> String {
    format!("C({};{})", network.n(), joined(network.steps(), ";"))
}

/// A mean distance. It displays with six decimals, rounded exactly, halves to even.
#[derive(Clone, Copy)]
pub struct Mean {
    sum: u128,
    others: u128,
}

impl Mean {
    pub fn new(distance_sum: u128, n: u64) -> Self {
        Mean { sum: distance_sum, others: n.saturating_sub(1).max(1).into() }
    }
}

impl Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNIT: u128 = 1_000_000;
        let scaled = self.sum % self.others * UNIT;
        let (decimals, rest) = (scaled / self.others, scaled % self.others);
        let decimals = decimals + u128::from(2 * rest + decimals % 2 > self.others);
        write!(f, "{}.{:06}", self.sum / self.others + decimals / UNIT, decimals % UNIT)
    }
}

#[cfg(test)]
mod tests {
    use super::Mean;

    #[test]
    fn means_round_as_printf_does_and_stay_exact_when_huge() {
        for (sum, n) in (0..700).flat_map(|sum| [2, 8, 64, 129, 257].map(|n| (sum, n))) {
            assert_eq!(
                Mean::new(sum, n).to_string(),
                format!("{:.6}", sum as f64 / (n - 1) as f64)
            );
        }
        assert_eq!(Mean::new(0, 1).to_string(), "0.000000");
        assert_eq!(
            Mean::new(10u128.pow(35) - 1, 10u64.pow(18) + 1).to_string(),
            "100000000000000000.000000"
        );
    }
}
