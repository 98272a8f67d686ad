//! A good first record, so that the walk prunes from its start. This decides speed, never a result.

use super::Shared;
use super::last_step::LastStep;
use super::prefix::Prefix;
use super::record::Bar;
use crate::error::Error;

/// Each prefix gets so many batches of so many last steps.
const BATCHES: usize = 8;
const BATCH: usize = 16;

/// Offers a geometric set, and the best ends of some scattered prefixes.
pub(super) fn seed(shared: &Shared<'_>) -> Result<(), Error> {
    let Shared { space, record, .. } = shared;
    let (count, max_step) = (space.step_count(), space.max_step());
    let ratio = num_integer::Roots::nth_root(&space.n, count as u32);
    let geometric: Vec<u64> = match ratio {
        1 => (1..=count as u64).collect(),
        _ => (0..count as u32).map(|power| ratio.pow(power)).collect(),
    };
    let key = shared.measure(&geometric)?.expect("the step 1 connects the ring");
    record.offer(space, key, &space.least_of_class(&geometric));

    let (mut prefix, mut last) = (Prefix::new(&shared.layout, count), LastStep::new(shared));
    let (mut bar, mut pace, mut scatter) = (Bar::default(), shared.gauge.pace(space.n), 0u64);
    for _ in 0..(max_step.saturating_pow(count as u32 - 2) >> (3 * count)).clamp(4, 200) {
        let mut rest: Vec<u32> = (2..=max_step as u32).collect();
        prefix.set(0, 1);
        for depth in 1..count - 1 {
            scatter =
                scatter.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x9e37_79b9_7f4a_7c15);
            prefix.set(depth, rest.swap_remove((scatter >> 33) as usize % rest.len()));
        }
        // Only a stretch of the last steps: one thread does this, against a record that is still weak.
        let start = (scatter >> 20) as usize % rest.len();
        for batch in rest[start..].chunks_mut(BATCH).take(BATCHES) {
            record.refresh(space, &mut bar);
            let bound = shared.scale.key(1, space.n - 1);
            last.try_each(&mut prefix, batch, bound, bar.key - 1, |key, set| {
                record.offer(space, key, &space.least_of_class(set));
            })?;
        }
        pace.account(0.0, BATCH * BATCHES)?;
    }
    Ok(())
}
