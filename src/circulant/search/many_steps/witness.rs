//! Rule 8: a set that meets a diameter reaches every node within it, so one node that it misses is
//! a *witness* against it. Where that diameter is rare, the first few dozen nodes hold a witness
//! against nearly every last step.

use super::Tables;
use crate::arithmetic::{gcd, mul_mod};
use crate::circulant::search::Ranking;
use crate::circulant::search::kernel::{Bytes, Distances};
use crate::circulant::search::space::{Figures, Space};

/// With up to this many routes for a hundred nodes, most networks miss some of the nodes.
const MOST_ROUTES: u64 = 330;

pub(super) fn pays(space: &Space, diameter: u64) -> bool {
    let is_rare = 100 * space.ideal_ball(diameter, 100 * space.n) < MOST_ROUTES * space.n;
    // With more steps the balls as bits are small enough for the nearest cache, and then they win.
    space.free_steps() == 3
        && space.search.ranking == Ranking::Diameter
        && is_rare
        && diameter < u8::MAX.into()
}

pub(super) struct Witnesses {
    bytes: Bytes,
    /// Each step times a unit, and the way back. Neighbours on the ring are reached or missed
    /// together if a step is short, so the network is renumbered to make them strangers.
    renumbered: Vec<u32>,
    original: Vec<u32>,
    /// Entry `d` has the distances of the first `d` steps of `prefix`, and the last those of a whole set.
    distances: Vec<Distances>,
    prefix: Vec<u32>,
}

impl Witnesses {
    pub fn new(Tables { space, .. }: &Tables, diameter: u8) -> Self {
        let (n, bytes) = (
            space.n,
            Bytes::new(space.n as usize, space.is_directed(), diameter, space.search.kernel),
        );
        let unit = (n * 382 / 1000..).find(|&unit| gcd(unit, n) == 1).expect("n − 1 is a unit");
        let renumbered: Vec<u32> = (0..n).map(|step| mul_mod(step, unit, n) as u32).collect();
        let mut original = vec![0; n as usize];
        (0..).zip(&renumbered).for_each(|(step, &image)| original[image as usize] = step);
        let distances = (0..=space.free_steps()).map(|_| bytes.origin(space.search.half)).collect();
        Witnesses { bytes, renumbered, original, distances, prefix: Vec::new() }
    }

    /// Keeps the last steps that meet the diameter after the prefix, and gives each with its figures.
    pub fn survivors<'a>(
        &'a mut self,
        prefix: &[u32],
        steps: &'a mut Vec<u32>,
    ) -> impl ExactSizeIterator<Item = (u32, Figures)> + use<'a> {
        let known = prefix.iter().zip(&self.prefix).take_while(|(own, old)| own == old).count();
        self.prefix.truncate(known);
        for (depth, &step) in prefix.iter().enumerate().skip(known) {
            let (above, below) = self.distances.split_at_mut(depth + 1);
            self.bytes.extend(&above[depth], &mut below[0], self.renumbered[step as usize]);
            self.prefix.push(step);
        }
        let Witnesses { bytes, renumbered, original, distances, .. } = self;
        let [.., table, whole] = &mut distances[..] else { unreachable!("a set has three steps") };
        steps.iter_mut().for_each(|step| *step = renumbered[*step as usize]);
        bytes.keep_reaching(table, steps);
        steps.iter().map(move |&step| {
            bytes.extend(table, whole, step);
            let (diameter, sum) = bytes.figures(whole);
            (original[step as usize], Figures { diameter, distance_sum: sum.into() })
        })
    }
}
