//! Networks that are too large for a queue, by one bit for each node. Nothing here uses the library.

/// How many nodes are within 0, 1, 2, … hops of node 0, for as long as that number grows.
///
/// A hop adds to the nodes that are reached a copy of them for each link, rotated by its step.
pub fn ball_sizes(n: u64, steps: &[u64], directed: bool) -> Vec<u64> {
    let mut reached = vec![0u64; n.div_ceil(64) as usize];
    reached[0] = 1;
    let mut sizes = vec![1];
    let mut size = 1;
    while size < n {
        let laps = two_laps(&reached, n);
        for step in steps.iter().map(|step| step % n) {
            // Node v is reached from v − step, and also from v + step if links go both ways.
            add_bits_from(&mut reached, &laps, n - step);
            if !directed {
                add_bits_from(&mut reached, &laps, step);
            }
        }
        if !n.is_multiple_of(64) {
            // The bits of the last word from n on are no nodes.
            reached[(n / 64) as usize] &= (1 << (n % 64)) - 1;
        }
        let new_size = reached.iter().map(|word| u64::from(word.count_ones())).sum();
        if new_size == size {
            break;
        }
        size = new_size;
        sizes.push(size);
    }
    sizes
}

/// The `n` bits twice in a row, and then some zeros. Any `n` bits in a row of those are a rotation.
fn two_laps(bits: &[u64], n: u64) -> Vec<u64> {
    let mut laps = bits.to_vec();
    laps.resize(2 * bits.len() + 1, 0);
    for (index, &word) in ((n / 64) as usize..).zip(bits) {
        let shifted = u128::from(word) << (n % 64);
        laps[index] |= shifted as u64;
        laps[index + 1] |= (shifted >> 64) as u64;
    }
    laps
}

/// Sets bit `v` of the target wherever bit `start + v` of the source is set.
fn add_bits_from(target: &mut [u64], source: &[u64], start: u64) {
    let source = &source[(start / 64) as usize..];
    for index in 0..target.len() {
        let pair = u128::from(source[index + 1]) << 64 | u128::from(source[index]);
        target[index] |= (pair >> (start % 64)) as u64;
    }
}
