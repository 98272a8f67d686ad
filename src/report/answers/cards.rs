//! The number of deals, a plan and a replay.

use std::io::{self, Write};

use super::Answer;
use crate::cards::{self, Trick};
use crate::error::{Error, Parameter, in_range, invalid, within_limit};
use crate::report::explanation::Explanation;
use crate::report::value::{Record, Value, record, write_numbers};
use crate::report::{explain, picture};

/// A replay keeps every deck, so these bound its memory and its output.
const MAX_REPLAYED_CARDS: u64 = 1_000_000;
const MAX_REPLAYED_MOVES: u64 = 20_000_000;

/// The number of deals that always bring the chosen card to the top.
pub struct Deals {
    trick: Trick,
    deals: u64,
}

impl Deals {
    /// Answers as [`cards::deals`] does, for `n` cards and `m` piles.
    pub fn find([n, m]: [u64; 2]) -> Result<Self, Error> {
        Ok(Deals { trick: Trick::new(n, m)?, deals: cards::deals(n, m)? })
    }

    fn slots(&self) -> Vec<u64> {
        vec![1; self.deals as usize]
    }
}

impl Answer for Deals {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &[self.deals])
    }

    fn record(&self) -> Record {
        record!["n" => self.trick.n(), "m" => self.trick.piles(), "deals" => self.deals]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::cards::deals(self.trick, &self.slots())
    }

    fn draw(&self) -> Result<String, Error> {
        picture::cards::any_start(self.trick, &self.slots())
    }
}

/// The slots that bring the chosen card to one position, wherever it starts.
pub struct Plan {
    trick: Trick,
    to: u64,
    slots: Vec<u64>,
}

impl Plan {
    /// Answers as [`Trick::plan`] does.
    pub fn find(trick: Trick, to: u64) -> Result<Self, Error> {
        Ok(Plan { trick, to, slots: trick.plan(to)? })
    }

    /// The slot of the named pile in each deal.
    pub fn slots(&self) -> &[u64] {
        &self.slots
    }
}

impl Answer for Plan {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &self.slots)
    }

    fn record(&self) -> Record {
        record![
            "n" => self.trick.n(),
            "m" => self.trick.piles(),
            "to" => self.to,
            "reverse" => self.trick.is_reversed(),
            "slots" => &*self.slots,
        ]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::cards::plan(self.trick, self.to, &self.slots)
    }

    fn draw(&self) -> Result<String, Error> {
        picture::cards::any_start(self.trick, &self.slots)
    }
}

/// One performance of the trick, with the whole deck after each deal.
pub struct Replay {
    trick: Trick,
    card: u64,
    slots: Vec<u64>,
    /// The deck and the card's position at the start, and then after each deal.
    decks: Vec<Vec<u64>>,
    positions: Vec<u64>,
}

impl Replay {
    /// Plays the trick for one card. By default the deck is in order, and the named pile goes on
    /// top until the card is there.
    pub fn find(
        trick: Trick,
        card: u64,
        deck: Option<Vec<u64>>,
        slots: Option<Vec<u64>>,
    ) -> Result<Self, Error> {
        let n = trick.n();
        within_limit(Parameter::N.as_in("n for a replay"), n, MAX_REPLAYED_CARDS)?;
        let deck = deck.unwrap_or_else(|| (1..=n).collect());
        check_deck(&deck, n).map_err(|why| invalid(Parameter::Deck, why))?;
        in_range(Parameter::Card, card, 1, n)?;
        let above = deck.iter().position(|&held| held == card).expect("a deck holds every card");
        let start = above as u64 + 1;
        let slots = match slots {
            Some(slots) => slots,
            None if trick.is_reversed() => {
                let why =
                    "must be given if dealing reverses, since the card may never reach the top";
                return Err(invalid(Parameter::Slots, why));
            }
            // The cards below the chosen one do not matter.
            None => vec![1; cards::deals(start, trick.piles())? as usize],
        };
        within_limit("cards times deals", n * slots.len() as u64, MAX_REPLAYED_MOVES)?;
        let mut decks = vec![deck];
        let mut positions = vec![start];
        for (deal, &slot) in slots.iter().enumerate() {
            decks.push(trick.deal(&decks[deal], positions[deal], slot)?);
            positions.push(trick.follow(positions[deal], slot)?);
        }
        Ok(Replay { trick, card, slots, decks, positions })
    }
}

fn check_deck(deck: &[u64], n: u64) -> Result<(), String> {
    if deck.len() as u64 != n {
        return Err(format!("holds {} cards, but must hold {n}", deck.len()));
    }
    let mut seen = vec![false; deck.len()];
    for &card in deck {
        if !(1..=n).contains(&card) {
            return Err(format!("holds {card}, but cards go from 1 to {n}"));
        }
        if seen[card as usize - 1] {
            return Err(format!("holds {card} twice, but must hold each of 1 to {n} once"));
        }
        seen[card as usize - 1] = true;
    }
    Ok(())
}

impl Answer for Replay {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        for deck in &self.decks[1..] {
            write_numbers(out, deck)?;
        }
        Ok(())
    }

    fn record(&self) -> Record {
        record![
            "n" => self.trick.n(),
            "m" => self.trick.piles(),
            "card" => self.card,
            "deck" => &*self.decks[0],
            "slots" => &*self.slots,
            "reverse" => self.trick.is_reversed(),
            "decks" => self.decks[1..].iter().map(Vec::as_slice).collect::<Value>(),
            "position" => self.positions.last().copied(),
        ]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::cards::replay(self.trick, self.card, &self.slots, &self.positions)
    }

    fn draw(&self) -> Result<String, Error> {
        picture::cards::replay(self.trick, &self.decks[0], &self.slots, &self.positions)
    }
}
