//! The choice among tied shortest routes. It uses whole numbers and seeded draws only.
//!
//! Each round gives the links weights, and finds the lightest shortest route to every offset. Those
//! routes replace the present ones wherever that lessens the *excess*: the sum of the squares of the
//! loads above a target. Their total weight over the sum of the weights is a *bound*, since the
//! greatest load is at least any weighted mean of the loads. Weighing links by their own excess raises
//! the bound, and the target follows it, so the two ends meet.

use super::StepLoad;
use crate::arithmetic::{Random, add_mod, sub_mod};
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};
use crate::error::Error;

/// The rounds of a phase, which keeps to one kind of target. Its first round is a *kick*: it forces a
/// few routes, to leave a local optimum. A longer phase settles further between kicks.
const PHASE: u64 = 6;
/// The most routes that a kick forces. More would leave deeper optima, and undo more progress.
const FORCED_ROUTES: u64 = 3;
/// The first kick waits until each of the three kinds of target has had a phase.
const FIRST_KICK: u64 = 3 * PHASE;

/// A load within one part in so many of the bound is not worth another round.
const DONE_WITHIN: u64 = 2000;
/// A load within one part in so many of the bound, or within one route, is *close*.
const CLOSE_WITHIN: u64 = 100;

/// With a close load, the rounds end once they have weighed about this many links. That trades time
/// for the last few routes, alike for every size of network.
const POLISH: u64 = 10_000_000;
/// Even a large network gets a phase with a kick, and a small one soon has nothing new to try.
const MIN_POLISH_ROUNDS: u64 = FIRST_KICK + PHASE;
const MAX_POLISH_ROUNDS: u64 = 300;
/// With a load that is not close, the rounds go on so many times as long.
const PERSISTENCE: u64 = 20;

/// The weight of the link with the most excess. It is fine enough to tell excesses apart, and leaves
/// a route's weight far below 2^64.
const FULL_WEIGHT: u64 = 1 << 19;
/// Every other round adds up to this much to each weight at random, so that other routes get a turn.
const BLUR: u64 = FULL_WEIGHT / 2;

/// A kind of link: a step in one direction.
#[derive(Clone, Copy)]
struct Link {
    column: usize,
    sign: i32,
    offset: u64,
}

/// The place of a signed count among the loads.
fn slot(column: usize, count: i32) -> usize {
    if count < 0 { 2 * column + 1 } else { 2 * column }
}

/// The kinds of link. Each offset belongs to the first step that gives it.
fn links(network: &Circulant) -> Vec<Link> {
    let n = network.n();
    let mut links = Vec::<Link>::new();
    for (column, step) in network.steps().iter().map(|step| step % n).enumerate() {
        if step == 0 {
            continue;
        }
        let mut add = |sign: i32, offset: u64| {
            if links.iter().all(|link| link.offset != offset) {
                links.push(Link { column, sign, offset });
            }
        };
        add(1, step);
        if !network.is_directed() {
            add(-1, n - step);
        }
    }
    links
}

/// The offsets that can be reached, nearest first, and the last hops of their shortest routes.
struct Paths {
    offsets: Vec<u32>,
    /// For each offset, where its last hops end in the list.
    ends: Vec<u32>,
    last_hops: Vec<LastHop>,
}

/// The last hop of a shortest route.
#[derive(Clone, Copy)]
struct LastHop {
    /// The index of the offset that the hop leaves.
    before: u32,
    /// The index of its link.
    link: u8,
}

impl Paths {
    fn new(n: u64, links: &[Link]) -> Self {
        let mut paths = Paths { offsets: vec![0], ends: Vec::new(), last_hops: Vec::new() };
        let mut indices = vec![u32::MAX; n as usize];
        indices[0] = 0;
        // The offsets one hop nearer than the present one, and where its own level ends.
        let mut nearer = 0..0;
        let mut level_end = 1;
        while let Some(&offset) = paths.offsets.get(paths.ends.len()) {
            if paths.ends.len() as u32 == level_end {
                nearer = nearer.end..level_end;
                level_end = paths.offsets.len() as u32;
            }
            for (index, link) in links.iter().enumerate() {
                let before = indices[sub_mod(offset.into(), link.offset, n) as usize];
                if nearer.contains(&before) {
                    paths.last_hops.push(LastHop { before, link: index as u8 });
                }
                let next = add_mod(offset.into(), link.offset, n) as usize;
                if indices[next] == u32::MAX {
                    indices[next] = paths.offsets.len() as u32;
                    paths.offsets.push(next as u32);
                }
            }
            paths.ends.push(paths.last_hops.len() as u32);
        }
        paths
    }
}

struct Balancer {
    links: Vec<Link>,
    paths: Paths,
    /// The number of steps, and so of counts in a row.
    width: usize,
    /// The present routes and the lightest, a row of counts for each of the paths' offsets.
    routes: Vec<i32>,
    lightest: Vec<i32>,
    route_weights: Vec<u64>,
    loads: Vec<u64>,
    random: Random,
}

impl Balancer {
    /// A balancer that has no routes yet.
    fn new(network: &Circulant, links: Vec<Link>) -> Self {
        let paths = Paths::new(network.n(), &links);
        let rows = paths.offsets.len();
        let width = network.steps().len();
        Balancer {
            links,
            paths,
            width,
            routes: vec![0; rows * width],
            lightest: vec![0; rows * width],
            route_weights: vec![0; rows],
            loads: vec![0; 2 * width],
            random: Random(0),
        }
    }

    /// Finds the lightest routes, with ties broken at random, and gives the bound.
    fn weigh(&mut self, weights: &[u64]) -> u64 {
        let Paths { ends, last_hops, .. } = &self.paths;
        let width = self.width;
        for row in 1..ends.len() {
            let hops = &last_hops[ends[row - 1] as usize..ends[row] as usize];
            // The first of equal hops wins, so they are tried from a random place on.
            let first = if hops.len() > 1 { self.random.index(hops.len()) } else { 0 };
            let (late, early) = hops.split_at(first);
            let weight = |hop: &&LastHop| {
                self.route_weights[hop.before as usize] + weights[hop.link as usize]
            };
            let hop = early.iter().chain(late).min_by_key(weight).expect("a route has a last hop");
            self.route_weights[row] = weight(&hop);
            let before = hop.before as usize * width;
            let link = self.links[hop.link as usize];
            self.lightest.copy_within(before..before + width, row * width);
            self.lightest[row * width + link.column] += link.sign;
        }
        let total: u128 = self.route_weights.iter().map(|&weight| u128::from(weight)).sum();
        total.div_ceil(weights.iter().sum::<u64>().max(1).into()) as u64
    }

    /// Each link's excess over the target, scaled to [`FULL_WEIGHT`], plus up to `blur` at random.
    fn weights(&mut self, target: u64, blur: u64) -> Vec<u64> {
        let excess = |link: &Link| self.loads[slot(link.column, link.sign)].saturating_sub(target);
        let most = self.links.iter().map(excess).fold(1, u64::max);
        let mut weights = Vec::with_capacity(self.links.len());
        for link in &self.links {
            let scaled = u128::from(excess(link)) * u128::from(FULL_WEIGHT) / u128::from(most);
            weights.push(scaled as u64 + self.random.below(blur + 1));
        }
        weights
    }

    /// Swaps a row's route with its lightest, and gives the change of the excess.
    fn swap(&mut self, row: usize, target: u64) -> i128 {
        let places = row * self.width..(row + 1) * self.width;
        let mut change = 0;
        let square = |load: u64| i128::from(load.saturating_sub(target)).pow(2);
        let present = &mut self.routes[places.clone()];
        let lightest = &mut self.lightest[places];
        for (column, (old, new)) in present.iter_mut().zip(lightest).enumerate() {
            if old == new {
                continue;
            }
            for (count, by) in [(*old, -old.abs()), (*new, new.abs())] {
                let load = &mut self.loads[slot(column, count)];
                change -= square(*load);
                *load = load
                    .checked_add_signed(by.into())
                    .expect("no more is taken away than was added");
                change += square(*load);
            }
            std::mem::swap(old, new);
        }
        change
    }

    /// Takes those of the lightest routes that add no excess, and so many `forced` others.
    fn exchange(&mut self, target: u64, forced: u64) {
        let pairs = self.routes.chunks(self.width).zip(self.lightest.chunks(self.width));
        let mut rows: Vec<u32> = Vec::new();
        for (row, (present, lightest)) in (0..).zip(pairs) {
            if present != lightest {
                rows.push(row);
            }
        }
        for taken in 0..rows.len() {
            let drawn = taken + self.random.index(rows.len() - taken);
            rows.swap(taken, drawn);
            let row = rows[taken] as usize;
            let added_excess = self.swap(row, target);
            if added_excess > 0 && taken as u64 >= forced {
                // A second swap undoes the first.
                self.swap(row, target);
            }
        }
    }

    fn load(&self) -> u64 {
        self.loads.iter().copied().fold(0, u64::max)
    }
}

/// The routes that were chosen.
pub(super) struct Table {
    /// A row for each offset, with a column for each step.
    pub counts: Vec<i32>,
    pub loads: Vec<StepLoad>,
}

/// Chooses a shortest route for each offset, with as small a greatest load as the rounds can find.
pub(super) fn choose(network: &Circulant, observer: Observer<'_>) -> Result<Table, Error> {
    let n = network.n();
    let width = network.steps().len();
    let links = links(network);
    if links.is_empty() {
        return Ok(Table { counts: vec![0; n as usize * width], loads: Vec::new() });
    }
    let equal_weights = vec![1; links.len()];
    let mut balancer = Balancer::new(network, links);
    let rows = balancer.paths.offsets.len();
    let mut bound = balancer.weigh(&equal_weights);
    for row in 0..rows {
        balancer.swap(row, 0);
    }
    let mut best_routes = balancer.routes.clone();
    let mut best_loads = balancer.loads.clone();
    let mut best_load = balancer.load();

    let links_per_round = (rows * balancer.links.len()) as u64;
    let polish_rounds = (POLISH / links_per_round).clamp(MIN_POLISH_ROUNDS, MAX_POLISH_ROUNDS);
    for round in 0..PERSISTENCE * polish_rounds {
        let is_done = best_load <= bound + bound / DONE_WITHIN;
        let is_close = best_load <= bound + (bound / CLOSE_WITHIN).max(1);
        if is_done || (is_close && round >= polish_rounds) {
            break;
        }
        report(observer, Progress { done: round, total: round + polish_rounds })?;
        let target = match round / PHASE % 3 {
            0 => bound,
            1 => bound - 1,
            // The bound may be out of reach of whole routes, so this phase aims just below the best.
            _ => best_load - 1,
        };
        if round >= FIRST_KICK && round.is_multiple_of(PHASE) {
            bound = bound.max(balancer.weigh(&equal_weights));
            let forced = balancer.random.within(1..=FORCED_ROUTES);
            balancer.exchange(target, forced);
        } else {
            let blur = if round % 2 == 1 { BLUR } else { 0 };
            let weights = balancer.weights(target, blur);
            bound = bound.max(balancer.weigh(&weights));
            balancer.exchange(target, 0);
        }
        if balancer.load() < best_load {
            best_routes.clone_from(&balancer.routes);
            best_loads.clone_from(&balancer.loads);
            best_load = balancer.load();
        }
    }

    // The rows go from the order of the paths to that of the offsets, in memory that is free by now.
    let mut counts = balancer.lightest;
    counts.resize(n as usize * width, 0);
    for (&offset, row) in balancer.paths.offsets.iter().zip(best_routes.chunks(width)) {
        counts[offset as usize * width..][..width].copy_from_slice(row);
    }
    let step_load = |link: &Link| StepLoad {
        step: i64::from(link.sign) * (network.steps()[link.column] % n) as i64,
        routes: best_loads[slot(link.column, link.sign)],
    };
    Ok(Table { counts, loads: balancer.links.iter().map(step_load).collect() })
}
