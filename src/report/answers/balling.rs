//! The best stride, and the score of one.

use std::io::{self, Write};

use super::Answer;
use crate::report::explanation::Explanation;
use crate::report::value::{Record, record, write_numbers};
use crate::report::{explain, picture};
use crate::{Error, balling};

/// The best stride up to `m` among `n` boxes.
pub struct Best {
    n: u64,
    m: u64,
    choice: balling::Choice,
}

impl Best {
    /// Answers as [`balling::best`] does.
    pub fn find([n, m]: [u64; 2]) -> Result<Self, Error> {
        Ok(Best { n, m, choice: balling::best(n, m)? })
    }
}

impl Answer for Best {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &[self.choice.stride])
    }

    fn record(&self) -> Record {
        record![
            "n" => self.n,
            "m" => self.m,
            "stride" => self.choice.stride,
            "balls" => self.choice.balls,
        ]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::balling::best(self.n, self.m, self.choice)
    }

    fn draw(&self) -> Result<String, Error> {
        picture::balling::scores(self.n, self.m, self.choice.stride, "Best stride")
    }
}

/// The balls that the stride `k` wins among `n` boxes.
pub struct Score {
    n: u64,
    k: u64,
    balls: u128,
}

impl Score {
    /// Answers as [`balling::score`] does.
    pub fn find([n, k]: [u64; 2]) -> Result<Self, Error> {
        Ok(Score { n, k, balls: balling::score(n, k)? })
    }
}

impl Answer for Score {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &[self.balls])
    }

    fn record(&self) -> Record {
        record!["n" => self.n, "k" => self.k, "balls" => self.balls]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::balling::game(self.n, self.k, self.balls)
    }

    fn draw(&self) -> Result<String, Error> {
        picture::balling::scores(self.n, self.n, (self.k - 1) % self.n + 1, "Stride")
    }
}
