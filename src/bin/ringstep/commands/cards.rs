//! `cards`, `cards deal` and `cards plan`.

use std::io;

use ringstep::Error;
use ringstep::cards::{self, Trick};

use crate::cli::Dealing;
use crate::explain::{self, Explanation};
use crate::failure::{Failure, Outcome};
use crate::input::{list_items, number};
use crate::output::value::{Record, Value, record};
use crate::output::{Answer, Stdout, write_numbers};
use crate::picture::{self, Canvas};

/// A replay keeps every deck, so these bound its memory and its output.
const MAX_REPLAYED_CARDS: u64 = 1_000_000;
const MAX_REPLAYED_MOVES: u64 = 20_000_000;

fn trick(dealing: &Dealing) -> Result<Trick, Error> {
    Ok(Trick::new(dealing.n, dealing.m)?.reverse(dealing.reverse))
}

pub struct Deals {
    trick: Trick,
    deals: u64,
}

impl Deals {
    pub fn find([n, m]: [u64; 2]) -> Result<Self, Error> {
        Ok(Deals { trick: Trick::new(n, m)?, deals: cards::deals(n, m)? })
    }

    fn slots(&self) -> Vec<u64> {
        vec![1; self.deals as usize]
    }
}

impl Answer for Deals {
    fn write_text(&self, out: &mut Stdout) -> io::Result<()> {
        write_numbers(out, &[self.deals])
    }

    fn record(&self) -> Record {
        record!["n" => self.trick.n(), "m" => self.trick.piles(), "deals" => self.deals]
    }

    fn explain(&self) -> Outcome<Explanation> {
        explain::cards::deals(self.trick, &self.slots())
    }

    fn draw(&self) -> Outcome<Canvas> {
        picture::cards::any_start(self.trick, &self.slots())
    }
}

pub struct Plan {
    trick: Trick,
    to: u64,
    slots: Vec<u64>,
}

impl Plan {
    pub fn find(dealing: &Dealing, to: u64) -> Outcome<Self> {
        let trick = trick(dealing)?;
        Ok(Plan { trick, to, slots: trick.plan(to)? })
    }
}

impl Answer for Plan {
    fn write_text(&self, out: &mut Stdout) -> io::Result<()> {
        write_numbers(out, &self.slots)
    }

    fn record(&self) -> Record {
        record!["n" => self.trick.n(), "m" => self.trick.piles(), "to" => self.to,
                "reverse" => self.trick.is_reversed(), "slots" => &*self.slots]
    }

    fn explain(&self) -> Outcome<Explanation> {
        explain::cards::plan(self.trick, self.to, &self.slots)
    }

    fn draw(&self) -> Outcome<Canvas> {
        picture::cards::any_start(self.trick, &self.slots)
    }
}

pub struct Replay {
    trick: Trick,
    card: u64,
    slots: Vec<u64>,
    /// The deck and the card's position at the start, and then after each deal.
    decks: Vec<Vec<u64>>,
    positions: Vec<u64>,
}

impl Replay {
    pub fn find(
        dealing: &Dealing,
        card: u64,
        deck: Option<String>,
        slots: Option<String>,
    ) -> Outcome<Self> {
        let (trick, n) = (trick(dealing)?, dealing.n);
        let in_flag =
            |flag: &'static str| move |why: String| Failure::Usage(format!("{flag}: {why}"));
        if n > MAX_REPLAYED_CARDS {
            return Err(Failure::Usage(format!("N for a replay is {n}, but the limit is 10^6")));
        }
        let deck = deck
            .map_or_else(|| Ok((1..=n).collect()), |list| parse_deck(&list, n))
            .map_err(in_flag("--deck"))?;
        let start = deck.iter().position(|&held| held == card).map(|index| index as u64 + 1);
        let start = start.ok_or_else(|| {
            Failure::Usage(format!("--card is {card}, but must be from 1 to {n}"))
        })?;
        let slots = match slots {
            Some(list) => parse_slots(&list, dealing.m).map_err(in_flag("--slots"))?,
            None if dealing.reverse => {
                return Err(Failure::usage(
                    "with --reverse the card may never reach the top, so give --slots",
                ));
            }
            // The cards below the chosen one do not matter.
            None => vec![1; cards::deals(start, dealing.m)? as usize],
        };
        let moves = n * slots.len() as u64;
        if moves > MAX_REPLAYED_MOVES {
            return Err(Failure::Usage(format!(
                "cards times deals is {moves}, but the limit is {MAX_REPLAYED_MOVES}"
            )));
        }
        let (mut decks, mut positions) = (vec![deck], vec![start]);
        for (deal, &slot) in slots.iter().enumerate() {
            decks.push(trick.deal(&decks[deal], positions[deal], slot)?);
            positions.push(trick.follow(positions[deal], slot)?);
        }
        Ok(Replay { trick, card, slots, decks, positions })
    }
}

fn parse_deck(list: &str, n: u64) -> Result<Vec<u64>, String> {
    let deck: Vec<u64> =
        list_items(list)?.iter().map(|item| number::parse(item)).collect::<Result<_, _>>()?;
    if deck.len() as u64 != n {
        return Err(format!("it holds {} cards, but N is {n}", deck.len()));
    }
    let mut seen = vec![false; deck.len()];
    for &card in &deck {
        if !(1..=n).contains(&card) {
            return Err(format!("it holds {card}, but cards go from 1 to {n}"));
        }
        if std::mem::replace(&mut seen[card as usize - 1], true) {
            return Err(format!("it holds {card} twice, but must hold each of 1 to {n} once"));
        }
    }
    Ok(deck)
}

fn parse_slots(list: &str, piles: u64) -> Result<Vec<u64>, String> {
    let slot = |item: &String| match item.to_lowercase().as_str() {
        "top" => Ok(1),
        "bottom" => Ok(piles),
        "middle" if piles % 2 == 1 => Ok(piles.div_ceil(2)),
        "middle" => Err(format!("{piles} piles have no middle; give a slot from 1 to {piles}")),
        _ => number::parse(item).ok().filter(|slot| (1..=piles).contains(slot)).ok_or_else(|| {
            format!(
                "{} is no slot; give 1 to {piles}, top, middle or bottom",
                crate::failure::quoted(item)
            )
        }),
    };
    list_items(list)?.iter().map(slot).collect()
}

impl Answer for Replay {
    fn write_text(&self, out: &mut Stdout) -> io::Result<()> {
        self.decks[1..].iter().try_for_each(|deck| write_numbers(out, deck))
    }

    fn record(&self) -> Record {
        record!["n" => self.trick.n(), "m" => self.trick.piles(), "card" => self.card,
                "deck" => &*self.decks[0], "slots" => &*self.slots, "reverse" => self.trick.is_reversed(),
                "decks" => self.decks[1..].iter().map(Vec::as_slice).collect::<Value>(),
                "position" => self.positions.last().copied()]
    }

    fn explain(&self) -> Outcome<Explanation> {
        explain::cards::replay(self.trick, self.card, &self.slots, &self.positions)
    }

    fn draw(&self) -> Outcome<Canvas> {
        picture::cards::replay(self.trick, &self.decks[0], &self.slots, &self.positions)
    }
}
