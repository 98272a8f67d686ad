//! The diameter of a connected network after one failure.
//!
//! A route with two different hops can be reordered round any node or link, and two routes that meet
//! on the way make such a route. So a failure lengthens only the *chains*: offsets whose one shortest
//! path is a single link taken again and again. One traversal bounds the detours of all chains of a
//! link, and as a rule a second attains that bound.

use std::cmp::Reverse;

use crate::arithmetic::{add_mod, sub_mod};
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};
use crate::error::Error;

/// The distance to a node that is out of reach. Two of them add up without overflow.
const UNREACHED: u32 = u32::MAX / 2;

/// The greatest diameter after one failure, or `None` if the failure can disconnect the rest.
pub(super) struct Diameters {
    pub after_link_failure: Option<u64>,
    pub after_node_failure: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Failure {
    Link,
    Node,
}

/// Whether distances are measured from a node or to it.
#[derive(Clone, Copy)]
enum Way {
    From,
    To,
}

/// `distances` are those from node 0 before any failure, and `diameter` is their greatest.
pub(super) fn diameters(
    network: &Circulant,
    distances: &[u32],
    diameter: u64,
    observer: Observer<'_>,
) -> Result<Diameters, Error> {
    // Some pair is still that far apart, unless only one node is left.
    let mut after_link = diameter as u32;
    let mut after_node = if network.n() > 2 { diameter as u32 } else { 0 };
    let total = network.distinct_steps().len() as u64;
    for (done, &link) in (0..).zip(network.distinct_steps()) {
        let report_progress = || report(observer, Progress { done, total });
        let chains = Chains { network, link, longest: longest_chain(network, distances, link) };
        let detours = chains.detours();
        after_link = chains.worst(Failure::Link, &detours, after_link, report_progress)?;
        after_node = chains.worst(Failure::Node, &detours, after_node, report_progress)?;
    }
    let if_connected = |diameter: u32| (diameter < UNREACHED).then_some(diameter.into());
    Ok(Diameters {
        after_link_failure: if_connected(after_link),
        after_node_failure: if_connected(after_node),
    })
}

/// The most hops of one link that are the only shortest path to where they lead.
fn longest_chain(network: &Circulant, distances: &[u32], link: u64) -> usize {
    let n = network.n();
    let is_chain = |&hops: &u32| {
        let end = u64::from(hops) * link % n;
        let is_last_hop = |&&offset: &&u64| distances[sub_mod(end, offset, n) as usize] == hops - 1;
        distances[end as usize] == hops && network.offsets().iter().filter(is_last_hop).count() == 1
    };
    (1..).take_while(is_chain).count()
}

/// The chains of one link. What fails is node 0, or this link from it.
struct Chains<'a> {
    network: &'a Circulant,
    link: u64,
    longest: usize,
}

impl Chains<'_> {
    /// The node that so many hops lead to.
    fn node(&self, hops: i64) -> u64 {
        (hops * self.link as i64).rem_euclid(self.network.n() as i64) as u64
    }

    /// The distances from `start`, or to it, by the arcs that `is_open`. It ends once the `targets` are reached.
    fn distances(
        &self,
        start: u64,
        way: Way,
        is_open: impl Fn(u64, u64) -> bool,
        targets: &[u64],
    ) -> Vec<u32> {
        let n = self.network.n();
        let mut distances = vec![UNREACHED; n as usize];
        distances[start as usize] = 0;
        let mut queue = vec![start as u32];
        let mut targets_reached = 0;
        for index in 0.. {
            while targets_reached < targets.len()
                && distances[targets[targets_reached] as usize] < UNREACHED
            {
                targets_reached += 1;
            }
            if targets_reached == targets.len() || index == queue.len() {
                break;
            }
            let node = u64::from(queue[index]);
            for &offset in self.network.offsets() {
                let next = match way {
                    Way::From => add_mod(node, offset, n),
                    Way::To => sub_mod(node, offset, n),
                };
                if distances[next as usize] < UNREACHED {
                    continue;
                }
                let is_usable = match way {
                    Way::From => is_open(node, next),
                    Way::To => is_open(next, node),
                };
                if is_usable {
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
        for &node in &nodes {
            is_closed[node as usize] = true;
        }
        let is_open = |from: u64, to| !is_closed[from as usize] && (from, to) != (0, self.link);
        let distances = self.distances(0, Way::From, is_open, &nodes);
        let mut detours = running_max(nodes.iter().rev().map(|&node| distances[node as usize]));
        detours.reverse();
        detours
    }

    /// Whether an arc is left after the failure.
    fn survives(&self, failure: Failure, from: u64, to: u64) -> bool {
        match failure {
            Failure::Node => from != 0 && to != 0,
            Failure::Link => {
                let is_forwards = from == 0 && to == self.link;
                let is_backwards = to == 0 && from == self.link && !self.network.is_directed();
                !is_forwards && !is_backwards
            }
        }
    }

    /// The greatest distance over the failure, or `worst` if that is more.
    ///
    /// Each source has a bound on its distances. The source with the greatest bound is measured, until
    /// no bound is above the worst distance found.
    fn worst(
        &self,
        failure: Failure,
        detours: &[u32],
        mut worst: u32,
        report_progress: impl Fn() -> Result<(), Error>,
    ) -> Result<u32, Error> {
        let is_open = |from, to| self.survives(failure, from, to);
        // Source `j` is `j` hops before the failure, and its chains have at most `longest − j` after it.
        let sources: Vec<u64> = (0..self.longest as i64).map(|hops| self.node(-hops)).collect();
        let targets: Vec<u64> = (1..=self.longest as i64).map(|hops| self.node(hops)).collect();
        let mut bounds = detours.to_vec();
        let mut live_sources = &sources[..];
        if failure == Failure::Node {
            // Source 0 is the node that failed.
            bounds[0] = 0;
            live_sources = &sources[1..];
        }
        let mut hub = None;
        loop {
            let source = (0..bounds.len())
                .min_by_key(|&source| Reverse(bounds[source]))
                .expect("one hop is a chain");
            if bounds[source] <= worst {
                return Ok(worst);
            }
            report_progress()?;
            if let Some(hub) = hub.take() {
                // Detours that go round the whole ring pass near one node, which bounds them all.
                let to_hub = self.distances(hub, Way::To, is_open, live_sources);
                let from_hub = self.distances(hub, Way::From, is_open, &targets);
                let farthest = running_max(targets.iter().map(|&node| from_hub[node as usize]));
                for (index, bound) in bounds.iter_mut().enumerate() {
                    let by_hub =
                        to_hub[sources[index] as usize] + farthest[self.longest - 1 - index];
                    *bound = by_hub.min(*bound);
                }
                continue;
            }
            let ends = &targets[..self.longest - source];
            let distances = self.distances(sources[source], Way::From, is_open, ends);
            let end = *ends
                .iter()
                .max_by_key(|&&end| distances[end as usize])
                .expect("a chain has a hop");
            worst = worst.max(distances[end as usize]);
            bounds[source] = 0;
            if worst < UNREACHED {
                hub = Some(self.halfway(&distances, end));
            }
        }
    }

    /// A node halfway along a shortest path to `end`.
    fn halfway(&self, distances: &[u32], end: u64) -> u64 {
        let n = self.network.n();
        let mut node = end;
        for _ in 0..distances[end as usize] / 2 {
            let mut before = self.network.offsets().iter().map(|&offset| sub_mod(node, offset, n));
            node = before
                .find(|&other| distances[other as usize] + 1 == distances[node as usize])
                .expect("a node that was reached has one before it");
        }
        node
    }
}

/// For each value, the greatest up to it.
fn running_max(values: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut maxima = Vec::new();
    let mut greatest = 0;
    for value in values {
        greatest = greatest.max(value);
        maxima.push(greatest);
    }
    maxima
}
