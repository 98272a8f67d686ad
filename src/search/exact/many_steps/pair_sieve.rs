//! Rule 6 for four steps: the losing relations of all pairs of last steps, with no look-up for any.
//!
//! Take a prefix of two steps, and the steps `t` and `s` after it. A relation with `i` hops of `t` and
//! `j` of `s` loses if `j·s − i·t` is one of a few *marked* nodes, which depend on `i`, `j` and the
//! prefix alone. So each `i` and `j` has a *table* of the marks, which lists the nodes in the order of
//! a walk by strides of `j`. The nodes `j·s − i·t` for `s = 0, 1, 2, …` are then one stretch of that
//! table, and the union of all those stretches has a bit for each `s` that loses beside `t`.

use std::collections::BTreeMap;

use super::bar::Scale;
use super::catalogue::Catalogue;
use super::losers::Losers;
use super::modulus::Modulus;
use crate::arithmetic::gcd;
use crate::search::Ranking;
use crate::search::kernel::{BitString, take_lowest_bit};
use crate::search::space::Space;

/// A table is used if it marks one node in this many. A stretch of a sparser one takes longer to
/// load than the few steps that it drops take to count.
const NODES_PER_MARK: u64 = 300;

/// The most bits of all tables together, which is 16 MB. Only rings too large to search have more.
const MOST_BITS: usize = 1 << 27;

/// The nodes in the order of a walk by one stride. The walk has gcd(stride, n) cycles. Each is
/// listed again and again, until a stretch can start at any of its nodes.
struct StrideOrder {
    /// The nodes of one cycle.
    period: usize,
    /// How often each cycle is listed.
    repeats: usize,
}

impl StrideOrder {
    /// The order for this stride. Appends to `places` the first place of each node in its list.
    fn new(space: &Space, stride: usize, places: &mut Vec<u32>) -> Self {
        let n = space.n as usize;
        let cycles = gcd(stride as u64, space.n) as usize;
        let period = n / cycles;
        let repeats = 1 + (space.max_step() as usize).div_ceil(period);
        let known = places.len();
        places.resize(known + n, 0);
        for cycle in 0..cycles {
            for index in 0..period {
                places[known + (cycle + index * stride) % n] =
                    (cycle * period * repeats + index) as u32;
            }
        }
        StrideOrder { period, repeats }
    }
}

/// The hop counts of the prefix in a losing relation.
#[derive(Clone, Copy)]
struct Mark {
    counts: [i32; 2],
    has_half_hop: bool,
}

/// The marks for one count of hops of each last step.
struct Table {
    /// The count `i`. An undirected table serves for `−i` too.
    earlier_hops: i32,
    /// The count `j`, which is at least 1.
    later_hops: usize,
    marks: Vec<Mark>,
    /// The table's first bit in the sieve's string.
    start: usize,
}

/// How to find the stretch of one table, and one sign of `i`, that belongs to a step `t`.
struct Stretch {
    /// The table's first bit.
    start: u32,
    /// Where the places of the table's order begin.
    order_start: u32,
    /// The index of the node `−i·t` among the multiples of `t`.
    node_index: u32,
}

/// One thread's sieve.
pub(super) struct PairSieve {
    /// The space, ranked by the mean, since the sieve asks only for the sum.
    space: Space,
    ring: Modulus,
    /// The catalogue is made on first use, since many searches never sieve.
    catalogue: Option<Catalogue>,
    /// The tables are for the relations that give a greater distance sum than this.
    sum: u64,
    tables: Vec<Table>,
    /// Entry `j − 1` is for the stride `j`.
    orders: Vec<StrideOrder>,
    /// For each order in turn, the first place of each node in it.
    places: Vec<u32>,
    stretches: Vec<Stretch>,
    /// The greatest size of `i` in any table.
    most_earlier_hops: i32,
    /// The bits of all tables together.
    total_bits: usize,
    /// All tables for the present prefix, one after another.
    bits: BitString,
    /// A bit for each step that may follow the prefix. It is empty if the sieve does not apply.
    candidates: Vec<u64>,
    /// Room for the multiples of a step, the first bit of each stretch, and their union.
    nodes: Vec<u32>,
    starts: Vec<u32>,
    losing: Vec<u64>,
}

impl PairSieve {
    /// A sieve that does not apply until it is filled.
    pub fn new(space: &Space) -> Self {
        PairSieve {
            space: Space { n: space.n, search: space.search.ranking(Ranking::Mean) },
            ring: Modulus::new(space.n as u32),
            catalogue: None,
            sum: 0,
            tables: Vec::new(),
            orders: Vec::new(),
            places: Vec::new(),
            stretches: Vec::new(),
            most_earlier_hops: 0,
            total_bits: 0,
            nodes: Vec::new(),
            bits: BitString::new(space.search.kernel),
            candidates: Vec::new(),
            starts: Vec::new(),
            losing: Vec::new(),
        }
    }

    /// Forgets the prefix, so that the sieve does not apply.
    pub fn clear(&mut self) {
        self.candidates.clear();
    }

    /// Whether the sieve has been filled since it was cleared.
    pub fn applies(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// Lists the relations that give a greater distance sum than this, and returns their number.
    pub fn aim_at(&mut self, sum: u64) -> usize {
        if sum != self.sum {
            // A catalogue can only follow a falling sum, and a better diameter may raise it.
            if sum > self.sum {
                self.catalogue = None;
            }
            self.sum = sum;
            let catalogue = self.catalogue.get_or_insert_with(|| Catalogue::new(&self.space));
            let losers = catalogue.losers(Scale::new(&self.space).key(self.space.n, sum));
            self.lay_out(&losers);
        }
        self.tables.iter().map(|table| table.marks.len()).sum()
    }

    /// Sorts the relations into tables, and finds a place for each table that is worth one.
    fn lay_out(&mut self, losers: &Losers) {
        let mut marks_by_hops = BTreeMap::<(usize, i32), Vec<Mark>>::new();
        for block in &losers.blocks {
            let [first, second, earlier_hops] = block.counts;
            if earlier_hops < 0 && !self.space.is_directed() {
                continue;
            }
            for (index, &reach) in block.reaches.iter().enumerate() {
                let counts = [first + index as i32, second];
                for later_hops in 1..=usize::from(reach) {
                    let marks = marks_by_hops.entry((later_hops, earlier_hops)).or_default();
                    marks.push(Mark { counts, has_half_hop: block.has_half_hop });
                }
            }
        }

        self.tables.clear();
        let mut start = 0;
        for ((later_hops, earlier_hops), marks) in marks_by_hops {
            if marks.len() as u64 * NODES_PER_MARK < self.space.n || start > MOST_BITS {
                continue;
            }
            while self.orders.len() < later_hops {
                self.orders.push(StrideOrder::new(
                    &self.space,
                    self.orders.len() + 1,
                    &mut self.places,
                ));
            }
            self.tables.push(Table { earlier_hops, later_hops, marks, start });
            start += self.space.n as usize * self.orders[later_hops - 1].repeats;
        }
        self.total_bits = start;
        self.list_stretches();
    }

    /// Lists a stretch for each table, and for each sign that it serves.
    fn list_stretches(&mut self) {
        let most = self.tables.iter().map(|table| table.earlier_hops.abs()).fold(0, i32::max);
        self.most_earlier_hops = most;
        self.stretches.clear();
        for table in &self.tables {
            let stretch = |hops: i32| Stretch {
                start: table.start as u32,
                order_start: (table.later_hops as u32 - 1) * self.space.n as u32,
                node_index: (most + hops) as u32,
            };
            self.stretches.push(stretch(table.earlier_hops));
            if table.earlier_hops > 0 && !self.space.is_directed() {
                self.stretches.push(stretch(-table.earlier_hops));
            }
        }
    }

    /// Prepares a cleared sieve for the pairs of these steps after a prefix of two.
    pub fn fill(&mut self, prefix: &[u32], steps: &[u32]) {
        self.bits.reset(self.total_bits);
        let prefix: [u32; 2] = prefix.try_into().expect("this sieve is for four steps");
        for table in &self.tables {
            let order = &self.orders[table.later_hops - 1];
            let places = &self.places[(table.later_hops - 1) * self.space.n as usize..];
            for mark in &table.marks {
                let node = self.ring.node_of(mark.counts, prefix, mark.has_half_hop);
                let bit = table.start + places[node] as usize;
                for repeat in 0..order.repeats {
                    self.bits.set(bit + repeat * order.period);
                }
            }
        }
        self.candidates.resize(self.space.max_step() as usize / 64 + 1, 0);
        for &step in steps {
            self.candidates[step as usize / 64] |= 1 << (step % 64);
        }
    }

    /// Replaces `kept` by the later steps that make no losing relation with the prefix and this step.
    pub fn partners(&mut self, step: u32, kept: &mut Vec<u32>) {
        let first_word = step as usize / 64;
        // Entry `most + i` is the node −i·t.
        let most = self.most_earlier_hops;
        self.nodes.clear();
        for hops in -most..=most {
            self.nodes.push(self.ring.reduce_signed(-hops * step as i32) as u32);
        }
        self.starts.resize(self.stretches.len(), 0);
        for (start, stretch) in self.starts.iter_mut().zip(&self.stretches) {
            let node = self.nodes[stretch.node_index as usize];
            let place = self.places[(stretch.order_start + node) as usize];
            *start = stretch.start + place + 64 * first_word as u32;
        }
        let candidates = &self.candidates[first_word..];
        self.bits.unite(&self.starts, candidates.len(), &mut self.losing);

        // The step itself and the earlier ones of its word are no partners.
        self.losing[0] |= u64::MAX >> (63 - step % 64);
        kept.clear();
        for (index, (candidates, losing)) in candidates.iter().zip(&self.losing).enumerate() {
            let mut left = candidates & !losing;
            while left != 0 {
                kept.push((64 * (first_word + index) + take_lowest_bit(&mut left)) as u32);
            }
        }
    }
}
