//! Breadth-first traversal from node 0, in a few bits for each node.
//!
//! A thin frontier is a list, so that a long thin network costs no more than its nodes. A thick
//! one is a bitset, rotated 64 nodes at a time; fewer than 256 levels can be thick. With hundreds
//! of steps even a thick frontier stays a list, since its order spares most nodes most steps, and
//! only a step that many nodes have to take is a rotation.

use super::bits::{Bits, ones};
use super::progress::{Observer, Progress, report};
use crate::arithmetic::{add_mod, sub_mod};
use crate::error::{Error, Parameter, within_limit};

/// The most nodes that are traversed. Node numbers then fit in 32 bits.
const MAX_NODES: u64 = 1_000_000_000;

/// Progress is reported once in this many nodes.
const REPORT_EVERY: u64 = 1 << 18;

/// A list is visited in blocks. Once the bitset outgrows the caches, each is fetched first.
const BLOCK: usize = 64;
const WARM_FROM: u64 = 1 << 25;

/// A bitset is rotated in blocks of this many words, which stay in the nearest cache.
const BLOCK_WORDS: usize = 256;

/// Refuses a network that is too large, before any memory is taken.
pub(super) fn check_size(n: u64) -> Result<(), Error> {
    within_limit(Parameter::N.as_in("n with three or more steps"), n, MAX_NODES)
}

/// Is told how each node was first reached. A hop is an index into the sorted offsets.
pub(crate) trait Trail {
    /// If not, many hops are taken at once.
    const LISTENS: bool = true;

    fn node(&mut self, node: u64, hop: usize);
    /// For the nodes in word `index` of a bitset.
    fn word(&mut self, index: usize, nodes: u64, hop: usize);
}

impl Trail for () {
    const LISTENS: bool = false;

    fn node(&mut self, _: u64, _: usize) {}
    fn word(&mut self, _: usize, _: u64, _: usize) {}
}

pub(crate) struct Traversal<'a> {
    n: u64,
    /// The distinct neighbours of node 0, in increasing order.
    offsets: &'a [u64],
    /// Links go both ways, so `v` and `n − v` are equally far. A list then holds the lesser of the
    /// two, and keeps `seen` current for the lower half only.
    mirrored: bool,
    observer: Observer<'a>,
    seen: Bits,
    seen_count: u64,
    next_report: u64,
    /// The frontier, unless it is `thick`.
    list: Vec<u32>,
    spare_list: Vec<u32>,
    /// For each distinct step, how much of the list has to take it. Hops commute, so routes can
    /// take the steps in order, and a node that needed a later step need not try an earlier one.
    ends: Vec<usize>,
    thick: Option<Bits>,
    /// A rotation costs as much as a step from this many nodes of a list.
    many: usize,
    longest_list: usize,
}

impl<'a> Traversal<'a> {
    pub(crate) fn new(
        n: u64,
        offsets: &'a [u64],
        directed: bool,
        observer: Observer<'a>,
    ) -> Result<Self, Error> {
        check_size(n)?;
        let mut seen = Bits::new(n)?;
        seen.insert(0);
        // The bits past the last node never count as new.
        (n..n.next_multiple_of(64)).for_each(|padding| seen.insert(padding));
        let many = (n / 128).max(64) as usize;
        Ok(Traversal {
            n,
            offsets,
            mirrored: !directed,
            observer,
            seen,
            seen_count: 1,
            next_report: 0,
            list: vec![0],
            spare_list: Vec::new(),
            ends: vec![1; if directed { offsets.len() } else { offsets.len().div_ceil(2) }],
            thick: None,
            many,
            longest_list: many.max((offsets.len().min(8192) / 4).pow(2)),
        })
    }

    pub(super) fn has_reached(&self, node: u64) -> bool {
        self.seen.contains(if self.mirrored { node.min(self.n - node) } else { node })
    }

    /// Goes one hop further, and returns the number of new nodes: 0 at the end.
    #[inline(always)]
    pub(crate) fn advance(&mut self, trail: &mut impl Trail) -> Result<u64, Error> {
        let before = self.seen_count;
        if before == self.n {
            return Ok(0);
        }
        if before >= self.next_report {
            self.report()?;
        }
        match self.thick.take() {
            Some(frontier) => self.advance_bitset(frontier, trail)?,
            None => self.advance_list(trail)?,
        }
        Ok(self.seen_count - before)
    }

    fn report(&mut self) -> Result<(), Error> {
        self.next_report = self.seen_count + REPORT_EVERY;
        report(self.observer, Progress { done: self.seen_count, total: self.n })
    }

    #[inline(always)]
    fn advance_list<T: Trail>(&mut self, trail: &mut T) -> Result<(), Error> {
        let frontier = std::mem::replace(&mut self.list, std::mem::take(&mut self.spare_list));
        if frontier.len() > self.many {
            self.step_from_long_list(&frontier, trail)?;
        } else {
            for hop in 0..self.ends.len() {
                self.step_from_list(&frontier[..self.ends[hop]], hop, trail)?;
                self.ends[hop] = self.list.len();
            }
        }
        self.spare_list = frontier;
        self.spare_list.clear();
        if self.thick.is_some() {
            self.spill()?;
            if self.mirrored && T::LISTENS {
                self.seen.mirror(self.n);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn step_from_list(
        &mut self,
        nodes: &[u32],
        hop: usize,
        trail: &mut impl Trail,
    ) -> Result<(), Error> {
        for block in nodes.chunks(BLOCK) {
            if self.mirrored {
                self.take_step::<true>(block, hop, trail);
            } else {
                self.take_step::<false>(block, hop, trail);
            }
            if self.list.len() > self.longest_list {
                self.spill()?;
            }
        }
        Ok(())
    }

    /// Takes each step from a list or by a rotation, whichever costs less.
    #[inline(never)]
    fn step_from_long_list(
        &mut self,
        frontier: &[u32],
        trail: &mut impl Trail,
    ) -> Result<(), Error> {
        let (mut bits, mut marked) = (Bits::new(self.n)?, 0);
        for hop in 0..self.ends.len() {
            match self.ends[hop] {
                _ if self.seen_count == self.n => break,
                end if end <= self.many => self.step_from_list(&frontier[..end], hop, trail)?,
                end => {
                    mark(
                        &mut bits,
                        &frontier[std::mem::replace(&mut marked, end)..end],
                        self.n,
                        self.mirrored,
                    );
                    bits.close_ring(self.n);
                    self.rotate_into_list(&bits, hop, trail)?;
                }
            }
            self.ends[hop] = self.list.len();
            self.report()?;
        }
        Ok(())
    }

    /// Goes from each of `nodes` by one step, and by its opposite if links go both ways.
    #[inline(always)]
    fn take_step<const MIRRORED: bool>(
        &mut self,
        nodes: &[u32],
        hop: usize,
        trail: &mut impl Trail,
    ) {
        let (n, step, opposite) = (self.n, self.offsets[hop], self.offsets.len() - 1 - hop);
        let listed = |node: u64| if MIRRORED { node.min(n - node) } else { node };
        let (words, mut count) = (&mut self.seen.words[..], 0);
        if n >= WARM_FROM && nodes.len() == BLOCK {
            // With no branch between these reads, their cache misses overlap.
            let mut all = 0;
            for &from in nodes {
                all |= words[(listed(add_mod(from.into(), step, n)) / 64) as usize];
                if MIRRORED {
                    all |= words[(listed(add_mod(from.into(), n - step, n)) / 64) as usize];
                }
            }
            std::hint::black_box(all);
        }
        let mut visit = |node: u64, hop: usize, opposite: usize| {
            let (word, bit) = (&mut words[(listed(node) / 64) as usize], 1 << (listed(node) % 64));
            if *word & bit == 0 {
                *word |= bit;
                self.list.push(listed(node) as u32);
                count += 1;
                trail.node(node, hop);
                if MIRRORED && 2 * node != n {
                    count += 1;
                    trail.node(n - node, opposite);
                }
            }
        };
        for &from in nodes {
            visit(add_mod(from.into(), step, n), hop, opposite);
            if MIRRORED {
                visit(add_mod(from.into(), n - step, n), opposite, hop);
            }
        }
        self.seen_count += count;
    }

    /// As [`take_step`](Self::take_step), from the nodes of a bitset.
    fn rotate_into_list(
        &mut self,
        from: &Bits,
        hop: usize,
        trail: &mut impl Trail,
    ) -> Result<(), Error> {
        let (n, opposite) = (self.n, self.offsets.len() - 1 - hop);
        let (last, ways) = if self.mirrored { (n / 2, 2) } else { (n - 1, 1) };
        for (hop, opposite) in [(hop, opposite), (opposite, hop)].into_iter().take(ways) {
            let mut source = n - self.offsets[hop];
            for index in 0..=last / 64 {
                let new = from.window(source) & !self.seen.words[index as usize];
                for node in ones(new).map(|bit| 64 * index + bit).filter(|&node| node <= last) {
                    self.seen.insert(node);
                    self.list.push(node as u32);
                    self.seen_count += 1;
                    trail.node(node, hop);
                    if self.mirrored && 2 * node != n {
                        self.seen_count += 1;
                        trail.node(n - node, opposite);
                    }
                    if self.list.len() > self.longest_list {
                        self.spill()?;
                    }
                }
                source = add_mod(source, 64, n);
            }
        }
        Ok(())
    }

    /// Moves the list into the bitset frontier.
    #[cold]
    fn spill(&mut self) -> Result<(), Error> {
        let mut frontier = self.thick.take().map_or_else(|| Bits::new(self.n), Ok)?;
        mark(&mut frontier, &self.list, self.n, self.mirrored);
        self.list.clear();
        self.thick = Some(frontier);
        self.report()
    }

    fn advance_bitset<T: Trail>(&mut self, mut frontier: Bits, trail: &mut T) -> Result<(), Error> {
        let (n, before) = (self.n, self.seen_count);
        frontier.close_ring(n);
        let mut next = Bits::new(n)?;
        // Unless the hops are wanted, the upper half of the ring is the mirror image of the lower.
        let is_halved = self.mirrored && !T::LISTENS;
        let last = if is_halved { n / 2 } else { n - 1 };
        let words = last as usize / 64 + 1;
        for (hop, offsets) in self.offsets.chunks(if T::LISTENS { 1 } else { 32 }).enumerate() {
            let (had_antipode, mut count) = (self.seen.contains(last), 0);
            for start in (0..words).step_by(BLOCK_WORDS) {
                let mut block = [0; BLOCK_WORDS];
                let block = &mut block[..BLOCK_WORDS.min(words - start)];
                for &offset in offsets {
                    frontier.add_windows(block, sub_mod(64 * start as u64, offset, n), n);
                }
                if start + block.len() == words {
                    block[block.len() - 1] &= u64::MAX >> (63 - last % 64);
                }
                let each =
                    self.seen.words[start..].iter_mut().zip(&mut next.words[start..]).zip(&*block);
                for (index, ((seen, next), reached)) in each.enumerate() {
                    let new = reached & !*seen;
                    (*seen, *next) = (*seen | new, *next | new);
                    count += u64::from(new.count_ones());
                    trail.word(start + index, new, hop);
                }
            }
            let is_antipode_new = 2 * last == n && !had_antipode && self.seen.contains(last);
            self.seen_count +=
                if is_halved { 2 * count - u64::from(is_antipode_new) } else { count };
            self.report()?;
            if self.seen_count == n {
                return Ok(());
            }
        }
        if self.seen_count - before > self.many as u64 {
            if is_halved {
                next.mirror(n);
            }
            self.thick = Some(next);
        } else {
            let listed = next.nodes().filter(|&node| !self.mirrored || 2 * node <= n);
            self.list.extend(listed.map(|node| node as u32));
            self.ends.fill(self.list.len());
        }
        Ok(())
    }
}

fn mark(bits: &mut Bits, nodes: &[u32], n: u64, mirrored: bool) {
    for node in nodes.iter().copied().map(u64::from) {
        bits.insert(node);
        if mirrored {
            bits.insert(n - node);
        }
    }
}
