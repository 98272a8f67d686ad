//! A real bisection with few links: the best two arcs of the renumbered ring, improved by swapping
//! nodes in the manner of Fiduccia and Mattheyses.

use std::collections::BinaryHeap;

use super::span;
use crate::arithmetic::{add_mod, gcd, sub_mod};
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};
use crate::error::Error;

/// So many multipliers are tried besides the best unit, and fewer in a large network.
const STARTS: u64 = 12;

/// A pass ends after so many moves without a better cut, and swapping after so many passes.
const PATIENCE: usize = 200;
const PASSES: usize = 6;

pub(super) struct Cut {
    pub links: u64,
    pub nodes: Vec<u64>,
    pub multiplier: u64,
}

/// `unit` orders the nodes that a multiplier leaves together.
pub(super) fn least_found(
    network: &Circulant,
    unit: u64,
    observer: Observer<'_>,
) -> Result<Cut, Error> {
    let n = network.n();
    // Where the multiplier is a unit, the two arcs have exactly this many arcs from one to the other.
    let wire = |multiplier: u64| {
        network.offsets().iter().map(|offset| span(offset * multiplier % n, n)).sum::<u64>()
    };
    let mut ranked: Vec<(u64, u64)> =
        (1..=(n / 2).max(1)).map(|multiplier| (wire(multiplier), multiplier)).collect();
    ranked.sort_unstable();
    let best_unit =
        ranked.iter().position(|&(_, multiplier)| gcd(multiplier, n) == 1).expect("1 is a unit");
    let starts =
        (STARTS * 1_000_000 / (n * network.degree().max(1) as u64)).clamp(2, STARTS) as usize;
    ranked[..=best_unit].rotate_right(1);
    ranked.truncate(starts + 1);
    let mut best: Option<Cut> = None;
    for (done, &(_, multiplier)) in (0..).zip(&ranked) {
        report(observer, Progress { done, total: ranked.len() as u64 })?;
        let mut halves = Halves::new(network, |node| (node * multiplier % n, node * unit % n));
        let _ = (0..PASSES).all(|_| halves.pass());
        if best.as_ref().is_none_or(|best| halves.arcs < best.links) {
            let nodes = (0..n).filter(|&node| halves.is_first[node as usize]).collect();
            best = Some(Cut { links: halves.arcs, nodes, multiplier });
        }
    }
    Ok(best.expect("there is a multiplier"))
}

struct Halves<'a> {
    network: &'a Circulant,
    is_first: Vec<bool>,
    /// The arcs from the first half to the second. As many lead back, since each node has as many in as out.
    arcs: u64,
    /// For each node, twice the arcs that moving it would save.
    gains: Vec<i32>,
}

fn neighbours(network: &Circulant, node: usize) -> impl Iterator<Item = usize> {
    let (n, node) = (network.n(), node as u64);
    network.offsets().iter().flat_map(move |&offset| {
        [add_mod(node, offset, n), sub_mod(node, offset, n)].map(|other| other as usize)
    })
}

impl<'a> Halves<'a> {
    /// The first half has the ⌊n/2⌋ nodes with the least keys.
    fn new(network: &'a Circulant, key: impl Fn(u64) -> (u64, u64)) -> Self {
        let keys: Vec<_> = (0..network.n()).map(key).collect();
        let middle = *keys.clone().select_nth_unstable(keys.len() / 2).1;
        let is_first: Vec<bool> = keys.into_iter().map(|key| key < middle).collect();
        let degree = network.degree() as i32;
        let across = |node: usize| {
            neighbours(network, node).filter(|&other| is_first[other] != is_first[node]).count()
                as i32
        };
        let gains: Vec<i32> = (0..is_first.len()).map(|node| 2 * (across(node) - degree)).collect();
        let ends: u64 = gains.iter().map(|gain| (gain / 2 + degree) as u64).sum();
        Halves { network, is_first, arcs: ends / 4, gains }
    }

    fn shift(&mut self, node: usize) {
        self.arcs = self
            .arcs
            .checked_add_signed((-self.gains[node] / 2).into())
            .expect("no more is taken away than was added");
        (self.is_first[node], self.gains[node]) = (!self.is_first[node], -self.gains[node]);
        for other in neighbours(self.network, node) {
            self.gains[other] += if self.is_first[other] == self.is_first[node] { -2 } else { 2 };
        }
    }

    /// Moves the best unmoved node of each half in turn, and goes back to the best cut on the way.
    /// Tells whether that is a better one.
    fn pass(&mut self) -> bool {
        let inside = -2 * self.network.degree() as i32;
        let border = |side: bool| {
            let nodes = (0..self.gains.len())
                .filter(|&node| self.is_first[node] == side && self.gains[node] > inside);
            nodes.map(|node| (self.gains[node], node)).collect::<BinaryHeap<_>>()
        };
        let (mut heaps, mut is_moved) =
            ([border(false), border(true)], vec![false; self.gains.len()]);
        let (mut moves, mut best) = (Vec::new(), (self.arcs, 0));
        while let Some((gain, node)) =
            heaps[moves.len() % 2].pop().filter(|_| moves.len() < best.1 + PATIENCE)
        {
            if is_moved[node] || gain != self.gains[node] {
                continue;
            }
            is_moved[node] = true;
            self.shift(node);
            moves.push(node);
            for other in neighbours(self.network, node).filter(|&other| !is_moved[other]) {
                heaps[usize::from(self.is_first[other])].push((self.gains[other], other));
            }
            if moves.len() % 2 == 0 && self.arcs < best.0 {
                best = (self.arcs, moves.len());
            }
        }
        moves[best.1..].iter().for_each(|&node| self.shift(node));
        best.1 > 0
    }
}
