//! `balling` and `balling score`.

use std::io;

use ringstep::{Error, balling};

use crate::explain::{self, Explanation};
use crate::failure::Outcome;
use crate::output::value::{Record, record};
use crate::output::{Answer, Stdout, write_numbers};
use crate::picture::{self, Canvas};

pub struct Best {
    n: u64,
    m: u64,
    choice: balling::Choice,
}

impl Best {
    pub fn find([n, m]: [u64; 2]) -> Result<Self, Error> {
        Ok(Best { n, m, choice: balling::best(n, m)? })
    }
}

impl Answer for Best {
    fn write_text(&self, out: &mut Stdout) -> io::Result<()> {
        write_numbers(out, &[self.choice.stride])
    }

    fn record(&self) -> Record {
        record!["n" => self.n, "m" => self.m, "stride" => self.choice.stride, "balls" => self.choice.balls]
    }

    fn explain(&self) -> Outcome<Explanation> {
        explain::balling::best(self.n, self.m, self.choice)
    }

    fn draw(&self) -> Outcome<Canvas> {
        picture::balling::scores(self.n, self.m, self.choice.stride, "Best stride")
    }
}

pub struct Score {
    n: u64,
    k: u64,
    balls: u128,
}

impl Score {
    pub fn find([n, k]: [u64; 2]) -> Result<Self, Error> {
        Ok(Score { n, k, balls: balling::score(n, k)? })
    }
}

impl Answer for Score {
    fn write_text(&self, out: &mut Stdout) -> io::Result<()> {
        write_numbers(out, &[self.balls])
    }

    fn record(&self) -> Record {
        record!["n" => self.n, "k" => self.k, "balls" => self.balls]
    }

    fn explain(&self) -> Outcome<Explanation> {
        explain::balling::game(self.n, self.k, self.balls)
    }

    fn draw(&self) -> Outcome<Canvas> {
        picture::balling::scores(self.n, self.n, (self.k - 1) % self.n + 1, "Stride")
    }
}
