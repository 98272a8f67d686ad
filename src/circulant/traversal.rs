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

/// Progress is reported once in this many nodes. Fewer would cancel sooner, and call the observer more.
const REPORT_EVERY: u64 = 1 << 18;

/// A list is visited in blocks of this many nodes. A longer block overlaps more cache misses, and
/// lets the list grow further past its limit.
const BLOCK: usize = 64;

/// From this many nodes the bitset takes 4 MB and outgrows the caches, so a block's words are fetched
/// first. In a smaller network that would only read them twice.
const WARM_FROM: u64 = 1 << 25;

/// A bitset is rotated in blocks of this many words, which stay in the nearest cache.
const BLOCK_WORDS: usize = 256;

/// A rotation of the bitset costs about as much as a step from one node in this many.
const NODES_PER_LIST_STEP: u64 = 128;

/// A frontier of up to this many nodes is never thick. So only a ring of more than a word is rotated.
const ALWAYS_THIN: u64 = 64;

/// The lists of a small network never outgrow this. Growing takes a lock in the allocator, at which
/// threads that measure many such networks would queue.
const FIRST_CAPACITY: usize = 256;

/// A list may grow to `(degree / 4)²` nodes, since with more steps its order spares more work. The
/// degree counts up to this, which holds the list to 2^22 nodes.
const MAX_COUNTED_DEGREE: usize = 8192;

/// So many rotations are merged before the new nodes are counted. More would save passes over the
/// bitset, and be later to notice that all nodes are reached.
const HOPS_AT_ONCE: usize = 32;

/// Refuses a network that is too large, before any memory is taken.
pub(super) fn check_size(n: u64) -> Result<(), Error> {
    within_limit(Parameter::N.as_in("n with three or more steps"), n, MAX_NODES)
}

/// Is told how each node was first reached. A hop is an index into the sorted offsets.
pub(crate) trait Trail {
    /// Whether the trail wants to be told. If not, many hops are taken at once.
    const LISTENS: bool = true;

    /// This hop has reached a node.
    fn node(&mut self, node: u64, hop: usize);
    /// This hop has reached these nodes of word `index` of a bitset.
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
    /// A list that grows past this becomes a bitset.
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
        for padding in n..n.next_multiple_of(64) {
            seen.insert(padding);
        }
        let many = (n / NODES_PER_LIST_STEP).max(ALWAYS_THIN) as usize;
        let distinct_steps = if directed { offsets.len() } else { offsets.len().div_ceil(2) };
        let mut list = Vec::with_capacity(FIRST_CAPACITY);
        list.push(0);
        Ok(Traversal {
            n,
            offsets,
            mirrored: !directed,
            observer,
            seen,
            seen_count: 1,
            next_report: 0,
            list,
            spare_list: Vec::with_capacity(FIRST_CAPACITY),
            ends: vec![1; distinct_steps],
            thick: None,
            many,
            longest_list: many.max((offsets.len().min(MAX_COUNTED_DEGREE) / 4).pow(2)),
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
        let mut bits = Bits::new(self.n)?;
        let mut marked = 0;
        for hop in 0..self.ends.len() {
            if self.seen_count == self.n {
                break;
            }
            let end = self.ends[hop];
            if end <= self.many {
                self.step_from_list(&frontier[..end], hop, trail)?;
            } else {
                mark(&mut bits, &frontier[marked..end], self.n, self.mirrored);
                marked = end;
                bits.close_ring(self.n);
                self.rotate_into_list(&bits, hop, trail)?;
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
        let n = self.n;
        let step = self.offsets[hop];
        let opposite = self.offsets.len() - 1 - hop;
        let listed = |node: u64| if MIRRORED { node.min(n - node) } else { node };
        let words = &mut self.seen.words[..];
        let mut count = 0;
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
            let word = &mut words[(listed(node) / 64) as usize];
            let bit = 1 << (listed(node) % 64);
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
        let n = self.n;
        let opposite = self.offsets.len() - 1 - hop;
        let last = if self.mirrored { n / 2 } else { n - 1 };
        let ways = if self.mirrored { 2 } else { 1 };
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
        let mut frontier = match self.thick.take() {
            Some(frontier) => frontier,
            None => Bits::new(self.n)?,
        };
        mark(&mut frontier, &self.list, self.n, self.mirrored);
        self.list.clear();
        self.thick = Some(frontier);
        self.report()
    }

    fn advance_bitset<T: Trail>(&mut self, mut frontier: Bits, trail: &mut T) -> Result<(), Error> {
        let n = self.n;
        let before = self.seen_count;
        frontier.close_ring(n);
        let mut next = Bits::new(n)?;
        // Unless the hops are wanted, the upper half of the ring is the mirror image of the lower.
        let is_halved = self.mirrored && !T::LISTENS;
        let last = if is_halved { n / 2 } else { n - 1 };
        let words = last as usize / 64 + 1;
        let hops_at_once = if T::LISTENS { 1 } else { HOPS_AT_ONCE };
        for (hop, offsets) in self.offsets.chunks(hops_at_once).enumerate() {
            let had_antipode = self.seen.contains(last);
            let mut count = 0;
            for start in (0..words).step_by(BLOCK_WORDS) {
                let mut block = [0; BLOCK_WORDS];
                let block = &mut block[..BLOCK_WORDS.min(words - start)];
                for &offset in offsets {
                    frontier.add_windows(block, sub_mod(64 * start as u64, offset, n), n);
                }
                if start + block.len() == words {
                    block[block.len() - 1] &= u64::MAX >> (63 - last % 64);
                }
                let seen_words = &mut self.seen.words[start..][..block.len()];
                let next_words = &mut next.words[start..][..block.len()];
                for (index, reached) in block.iter().enumerate() {
                    let new = reached & !seen_words[index];
                    seen_words[index] |= new;
                    next_words[index] |= new;
                    count += u64::from(new.count_ones());
                    trail.word(start + index, new, hop);
                }
            }
            if is_halved {
                // Each new node stands for its mirror image too, but node n/2 is its own image.
                let is_antipode_new = 2 * last == n && !had_antipode && self.seen.contains(last);
                count = if is_antipode_new { 2 * count - 1 } else { 2 * count };
            }
            self.seen_count += count;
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

/// Adds the nodes of a list to a bitset, with their mirror images if the list stands for those too.
fn mark(bits: &mut Bits, nodes: &[u32], n: u64, mirrored: bool) {
    for node in nodes.iter().copied().map(u64::from) {
        bits.insert(node);
        if mirrored {
            bits.insert(n - node);
        }
    }
}
