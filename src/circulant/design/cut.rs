//! A real bisection with few links: the best two arcs of the renumbered ring, improved by swapping
//! nodes in the manner of Fiduccia and Mattheyses.

use std::collections::BinaryHeap;

use super::span;
use crate::arithmetic::{add_mod, gcd, sub_mod};
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};
use crate::error::Error;

/// So many multipliers are tried besides the best unit. Each is another chance of a smaller cut, and
/// costs some passes over the network.
const MAX_STARTS: u64 = 12;
/// A network of more arcs than this gets fewer starts in proportion, but at least [`MIN_STARTS`].
const ARCS_FOR_ALL_STARTS: u64 = 1_000_000;
const MIN_STARTS: u64 = 2;

/// A pass ends after so many moves without a better cut. More would climb out of deeper local
/// optima, and be undone in vain more often.
const PATIENCE: usize = 200;
/// The most passes from one start. Each pass tends to gain less than the one before.
const MAX_PASSES: usize = 6;

/// One half of the nodes, and the links that leave it.
pub(super) struct Cut {
    pub links: u64,
    pub nodes: Vec<u64>,
    /// The renumbering whose two arcs the swaps started from.
    pub multiplier: u64,
}

/// The least cut from several starts. `unit` orders the nodes that a multiplier leaves together.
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
    let arcs = n * network.degree().max(1) as u64;
    let starts = (MAX_STARTS * ARCS_FOR_ALL_STARTS / arcs).clamp(MIN_STARTS, MAX_STARTS) as usize;
    // The best unit goes first, so that it is always tried.
    ranked[..=best_unit].rotate_right(1);
    ranked.truncate(starts + 1);
    let mut best: Option<Cut> = None;
    for (done, &(_, multiplier)) in (0..).zip(&ranked) {
        report(observer, Progress { done, total: ranked.len() as u64 })?;
        let mut halves = Halves::new(network, |node| (node * multiplier % n, node * unit % n));
        for _ in 0..MAX_PASSES {
            let before = halves.arcs;
            halves.pass();
            if halves.arcs == before {
                break;
            }
        }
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

/// The other end of each arc out of the node and into it.
fn neighbours(network: &Circulant, node: usize) -> impl Iterator<Item = usize> {
    let n = network.n();
    let node = node as u64;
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

    /// Moves a node to the other half.
    fn shift(&mut self, node: usize) {
        self.arcs = self
            .arcs
            .checked_add_signed((-self.gains[node] / 2).into())
            .expect("no more is taken away than was added");
        self.is_first[node] = !self.is_first[node];
        self.gains[node] = -self.gains[node];
        for other in neighbours(self.network, node) {
            self.gains[other] += if self.is_first[other] == self.is_first[node] { -2 } else { 2 };
        }
    }

    /// The nodes of one half that have a neighbour in the other, by their gains.
    fn border(&self, is_first: bool) -> BinaryHeap<(i32, usize)> {
        let gain_inside = -2 * self.network.degree() as i32;
        (0..self.gains.len())
            .filter(|&node| self.is_first[node] == is_first && self.gains[node] > gain_inside)
            .map(|node| (self.gains[node], node))
            .collect()
    }

    /// Moves the best unmoved node of each half in turn, and goes back to the best cut on the way.
    fn pass(&mut self) {
        let mut first_border = self.border(true);
        let mut second_border = self.border(false);
        let mut is_moved = vec![false; self.gains.len()];
        let mut moves = Vec::new();
        let mut least_arcs = self.arcs;
        let mut moves_to_keep = 0;
        while moves.len() < moves_to_keep + PATIENCE {
            let border = if moves.len() % 2 == 0 { &mut second_border } else { &mut first_border };
            let Some((gain, node)) = border.pop() else { break };
            // A node is pushed again whenever its gain changes, which leaves its older entries stale.
            if is_moved[node] || gain != self.gains[node] {
                continue;
            }
            is_moved[node] = true;
            self.shift(node);
            moves.push(node);
            for other in neighbours(self.network, node).filter(|&other| !is_moved[other]) {
                let border =
                    if self.is_first[other] { &mut first_border } else { &mut second_border };
                border.push((self.gains[other], other));
            }
            // Only an even number of moves leaves the halves at their sizes.
            if moves.len() % 2 == 0 && self.arcs < least_arcs {
                least_arcs = self.arcs;
                moves_to_keep = moves.len();
            }
        }
        for &node in &moves[moves_to_keep..] {
            self.shift(node);
        }
    }
}
