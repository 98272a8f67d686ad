//! The diameter of a connected network after one failure.
//!
//! A route with two different hops can be reordered round any node or link, and two routes that meet
//! on the way make such a route. So a failure lengthens only the *chains*: offsets whose one shortest
//! path is a single link taken again and again. One traversal bounds the detours of all chains of a
//! link, and as a rule a second attains that bound.

use crate::arithmetic::{add_mod, sub_mod};
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};
use crate::error::Error;

const UNREACHED: u32 = u32::MAX / 2;

/// After a link has failed, and after a node has; `None` if that can disconnect the rest.
pub(super) fn diameters(
    network: &Circulant,
    diameter: u64,
    observer: Observer<'_>,
) -> Result<[Option<u64>; 2], Error> {
    let (n, distances) = (network.n(), network.distances()?);
    // Some pair is still that far apart, unless only one node is left.
    let mut worst = [diameter as u32, if n > 2 { diameter as u32 } else { 0 }];
    for (done, &link) in (0..).zip(network.distinct_steps()) {
        let ask =
            || report(observer, Progress { done, total: network.distinct_steps().len() as u64 });
        let is_chain = |hops: &u64| {
            let is_last_hop = |&&offset: &&u64| {
                distances[sub_mod(hops * link % n, offset, n) as usize] == Some(*hops as u32 - 1)
            };
            distances[(hops * link % n) as usize] == Some(*hops as u32)
                && network.offsets().iter().filter(is_last_hop).count() == 1
        };
        let longest = (1..).take_while(is_chain).count();
        let chain = Chain { network, link, longest };
        let detours = chain.detours();
        for (is_node, worst) in [false, true].into_iter().zip(&mut worst) {
            *worst = chain.worst(is_node, &detours, *worst, ask)?;
        }
    }
    Ok(worst.map(|worst| (worst < UNREACHED).then_some(worst.into())))
}

/// The chains of one link. What fails is node 0, or this link from it.
struct Chain<'a> {
    network: &'a Circulant,
    link: u64,
    longest: usize,
}

impl Chain<'_> {
    /// The node that so many hops lead to.
    fn node(&self, hops: i64) -> u64 {
        (hops * self.link as i64).rem_euclid(self.network.n() as i64) as u64
    }

    /// The distances from `start`, or to it, by the arcs that `is_open`. It ends once the `targets` are reached.
    fn distances(
        &self,
        start: u64,
        is_back: bool,
        is_open: impl Fn(u64, u64) -> bool,
        targets: &[u64],
    ) -> Vec<u32> {
        let (n, mut queue, mut reached) = (self.network.n(), vec![start as u32], 0);
        let mut distances = vec![UNREACHED; n as usize];
        distances[start as usize] = 0;
        for index in 0.. {
            reached += targets[reached..]
                .iter()
                .take_while(|&&node| distances[node as usize] < UNREACHED)
                .count();
            let Some(node) =
                queue.get(index).map(|&node| u64::from(node)).filter(|_| reached < targets.len())
            else {
                break;
            };
            for &offset in self.network.offsets() {
                let next =
                    if is_back { sub_mod(node, offset, n) } else { add_mod(node, offset, n) };
                if distances[next as usize] == UNREACHED
                    && if is_back { is_open(next, node) } else { is_open(node, next) }
                {
                    distances[next as usize] = distances[node as usize] + 1;
                    queue.push(next as u32);
                }
            }
        }
        distances
    }

    /// Entry `j`: the longest detour that a chain of more than `j` hops needs to avoid all chains' nodes and links.
    fn detours(&self) -> Vec<u32> {
        let nodes: Vec<u64> = (1..=self.longest as i64).map(|hops| self.node(hops)).collect();
        let mut is_closed = vec![false; self.network.n() as usize];
        nodes.iter().for_each(|&node| is_closed[node as usize] = true);
        let is_open = |from: u64, to| !is_closed[from as usize] && (from, to) != (0, self.link);
        let distances = self.distances(0, false, is_open, &nodes);
        let mut detours = running_max(nodes.iter().rev().map(|&node| distances[node as usize]));
        detours.reverse();
        detours
    }

    /// The greatest distance over the failure, or `worst` if that is more.
    fn worst(
        &self,
        is_node: bool,
        detours: &[u32],
        mut worst: u32,
        ask: impl Fn() -> Result<(), Error>,
    ) -> Result<u32, Error> {
        let is_open = |from: u64, to: u64| match is_node {
            true => from != 0 && to != 0,
            false => {
                (from, to) != (0, self.link)
                    && (self.network.is_directed() || (to, from) != (0, self.link))
            }
        };
        // Chain `j` starts `j` hops before the failure, and has at most `longest − j` after it.
        let sources: Vec<u64> = (0..self.longest as i64).map(|hops| self.node(-hops)).collect();
        let targets: Vec<u64> = (1..=self.longest as i64).map(|hops| self.node(hops)).collect();
        let (mut bounds, mut hub) = (detours.to_vec(), None);
        bounds[0] *= u32::from(!is_node);
        while let Some(own) = (0..bounds.len())
            .rev()
            .max_by_key(|&own| bounds[own])
            .filter(|&own| bounds[own] > worst)
        {
            ask()?;
            if let Some(hub) = hub.take() {
                // Detours that go round the whole ring pass near one node, which bounds them all.
                let (before, after) = (
                    self.distances(hub, true, is_open, &sources[usize::from(is_node)..]),
                    self.distances(hub, false, is_open, &targets),
                );
                let farthest = running_max(targets.iter().map(|&node| after[node as usize]));
                for ((bound, &source), after) in
                    bounds.iter_mut().zip(&sources).zip(farthest.into_iter().rev())
                {
                    *bound = (before[source as usize] + after).min(*bound);
                }
                continue;
            }
            let ends = &targets[..self.longest - own];
            let distances = self.distances(sources[own], false, is_open, ends);
            let end = ends
                .iter()
                .copied()
                .max_by_key(|&end| distances[end as usize])
                .expect("a chain has a hop");
            (worst, bounds[own]) = (worst.max(distances[end as usize]), 0);
            hub = (worst < UNREACHED).then(|| self.halfway(&distances, end));
        }
        Ok(worst)
    }

    /// A node halfway along a shortest path to `end`.
    fn halfway(&self, distances: &[u32], end: u64) -> u64 {
        let before = |&node: &u64| {
            let mut nodes = self
                .network
                .offsets()
                .iter()
                .map(|&offset| sub_mod(node, offset, self.network.n()));
            nodes.find(|&other| distances[other as usize] + 1 == distances[node as usize])
        };
        std::iter::successors(Some(end), before)
            .nth(distances[end as usize] as usize / 2)
            .expect("the end was reached")
    }
}

fn running_max(values: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut most = 0;
    values
        .map(|value| {
            most = most.max(value);
            most
        })
        .collect()
}
