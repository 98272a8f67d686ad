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

/// The rounds of a phase. Its first forces a few routes, to leave a local optimum.
const PHASE: u64 = 6;
const FORCED_ROUTES: u64 = 3;

/// Once the load is within 1% or one route of the bound, rounds go on for about this many links.
const POLISH: u64 = 10_000_000;
/// Until then they go on so many times as long.
const PERSISTENCE: u64 = 20;

/// A kind of link: a step in one direction.
#[derive(Clone, Copy)]
struct Link {
    column: usize,
    sign: i32,
    offset: u64,
}

/// The place of a signed count among the loads.
fn slot(column: usize, count: i32) -> usize {
    2 * column + usize::from(count < 0)
}

/// Each offset belongs to the first step that gives it.
fn links(network: &Circulant) -> Vec<Link> {
    let (n, mut links) = (network.n(), Vec::<Link>::new());
    for (column, step) in network.steps().iter().map(|step| step % n).enumerate() {
        for (sign, offset) in
            [(1, step), (-1, n - step)].into_iter().take(2 - usize::from(network.is_directed()))
        {
            if step > 0 && links.iter().all(|link| link.offset != offset) {
                links.push(Link { column, sign, offset });
            }
        }
    }
    links
}

/// The offsets that can be reached, nearest first, and the last hops of their shortest routes.
struct Paths {
    offsets: Vec<u32>,
    /// For each offset, where its last hops end in the list.
    ends: Vec<u32>,
    /// The index of the offset before, and of the link.
    last_hops: Vec<(u32, u8)>,
}

impl Paths {
    fn new(n: u64, links: &[Link]) -> Self {
        let (mut paths, mut indices) = (
            Paths { offsets: vec![0], ends: Vec::new(), last_hops: Vec::new() },
            vec![u32::MAX; n as usize],
        );
        indices[0] = 0;
        // The offsets one hop nearer than the present one, and where its own level ends.
        let (mut nearer, mut level_end) = (0..0, 1);
        while let Some(&offset) = paths.offsets.get(paths.ends.len()) {
            if paths.ends.len() as u32 == level_end {
                (nearer, level_end) = (nearer.end..level_end, paths.offsets.len() as u32);
            }
            for (index, link) in links.iter().enumerate() {
                let before = indices[sub_mod(offset.into(), link.offset, n) as usize];
                paths.last_hops.extend(nearer.contains(&before).then_some((before, index as u8)));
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
    width: usize,
    /// The present routes and the lightest, a row of counts for each of the paths' offsets.
    routes: Vec<i32>,
    lightest: Vec<i32>,
    route_weights: Vec<u64>,
    loads: Vec<u64>,
    random: Random,
}

impl Balancer {
    /// Finds the lightest routes, with ties broken at random, and gives the bound.
    fn weigh(&mut self, weights: &[u64]) -> u64 {
        let (Paths { ends, last_hops, .. }, width) = (&self.paths, self.width);
        for row in 1..ends.len() {
            let hops = &last_hops[ends[row - 1] as usize..ends[row] as usize];
            let (late, early) =
                hops.split_at(if hops.len() > 1 { self.random.index(hops.len()) } else { 0 });
            let weight = |&&(before, link): &&(u32, u8)| {
                self.route_weights[before as usize] + weights[link as usize]
            };
            let hop = early.iter().chain(late).min_by_key(weight).expect("a route has a last hop");
            self.route_weights[row] = weight(&hop);
            let (before, link) = (hop.0 as usize * width, self.links[hop.1 as usize]);
            self.lightest.copy_within(before..before + width, row * width);
            self.lightest[row * width + link.column] += link.sign;
        }
        let total: u128 = self.route_weights.iter().map(|&weight| u128::from(weight)).sum();
        total.div_ceil(weights.iter().sum::<u64>().max(1).into()) as u64
    }

    /// Each link's excess over the target, in at most 20 bits, and perhaps blurred or left out.
    fn weights(&mut self, target: u64, blur: u64) -> Vec<u64> {
        let excess = |link: &Link| self.loads[slot(link.column, link.sign)].saturating_sub(target);
        let most = self.links.iter().map(excess).fold(1, u64::max);
        let weight = |link| (u128::from(excess(link)) * (1 << 19) / u128::from(most)) as u64;
        self.links.iter().map(|link| weight(link) + self.random.below(blur + 1)).collect()
    }

    /// Swaps a row's route with its lightest, and gives the change of the excess.
    fn swap(&mut self, row: usize, target: u64) -> i128 {
        let (places, mut change) = (row * self.width..(row + 1) * self.width, 0);
        let square = |load: u64| i128::from(load.saturating_sub(target)).pow(2);
        for (column, (old, new)) in
            self.routes[places.clone()].iter_mut().zip(&mut self.lightest[places]).enumerate()
        {
            for (count, by) in
                [(*old, -old.abs()), (*new, new.abs())].into_iter().filter(|_| old != new)
            {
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
        let row_of = |counts| <[i32]>::chunks(counts, self.width);
        let differs =
            row_of(&self.routes).zip(row_of(&self.lightest)).map(|(own, other)| own != other);
        let mut rows: Vec<u32> =
            (0..).zip(differs).filter_map(|(row, differs)| differs.then_some(row)).collect();
        for taken in 0..rows.len() {
            let drawn = taken + self.random.index(rows.len() - taken);
            rows.swap(taken, drawn);
            if self.swap(rows[taken] as usize, target) > 0 && taken as u64 >= forced {
                self.swap(rows[taken] as usize, target);
            }
        }
    }

    fn load(&self) -> u64 {
        self.loads.iter().copied().fold(0, u64::max)
    }
}

/// A row of counts for each offset, and the loads.
pub(super) fn choose(
    network: &Circulant,
    observer: Observer<'_>,
) -> Result<(Vec<i32>, Vec<StepLoad>), Error> {
    let (n, width, links) = (network.n(), network.steps().len(), links(network));
    if links.is_empty() {
        return Ok((vec![0; n as usize * width], Vec::new()));
    }
    let paths = Paths::new(n, &links);
    let (rows, degree) = (paths.offsets.len(), links.len());
    let (routes, lightest, route_weights) =
        (vec![0; rows * width], vec![0; rows * width], vec![0; rows]);
    let mut own = Balancer {
        links,
        paths,
        width,
        routes,
        lightest,
        route_weights,
        loads: vec![0; 2 * width],
        random: Random(0),
    };
    let mut bound = own.weigh(&vec![1; degree]);
    for row in 0..rows {
        own.swap(row, 0);
    }
    let (mut best, mut load) = ((own.routes.clone(), own.loads.clone()), own.load());
    let polish = (POLISH / (rows * degree) as u64).clamp(4 * PHASE, 300);
    for round in 0..PERSISTENCE * polish {
        if load <= bound + bound / 2000 || (round >= polish && load <= bound + (bound / 100).max(1))
        {
            break;
        }
        report(observer, Progress { done: round, total: round + polish })?;
        // The bound may be out of reach of whole routes, so some phases aim just below the best.
        let (phase, is_kick) = (round / PHASE, round >= 3 * PHASE && round.is_multiple_of(PHASE));
        let target = if phase % 3 == 2 { load - 1 } else { bound - u64::from(phase % 3 == 1) };
        let weights = match (is_kick, round % 2) {
            (true, _) => vec![1; degree],
            (_, blurred) => own.weights(target, blurred << 18),
        };
        bound = bound.max(own.weigh(&weights));
        let forced = if is_kick { own.random.within(1..=FORCED_ROUTES) } else { 0 };
        own.exchange(target, forced);
        if own.load() < load {
            (best, load) = ((own.routes.clone(), own.loads.clone()), own.load());
        }
    }
    let mut counts = own.lightest;
    counts.resize(n as usize * width, 0);
    for (&offset, row) in own.paths.offsets.iter().zip(best.0.chunks(width)) {
        counts[offset as usize * width..][..width].copy_from_slice(row);
    }
    let step_load = |link: &Link| StepLoad {
        step: i64::from(link.sign) * (network.steps()[link.column] % n) as i64,
        routes: best.1[slot(link.column, link.sign)],
    };
    Ok((counts, own.links.iter().map(step_load).collect()))
}
