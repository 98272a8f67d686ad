//! What the tests of all routines share, and the tests of choosing a kernel, extending and counting.
//!
//! A kernel that the processor lacks gives way to a narrower one, and a test of it would then pass
//! without running it. So each test asks the processor itself, and says which kernels it has run.

use std::io::Write;

use super::*;
use crate::oracle;

/// Every kernel, from the narrowest to the widest.
const KERNELS: [Kernel; 3] = [Kernel::Portable, Kernel::Avx2, Kernel::Avx512];

/// Whether the processor can run a kernel, found out without the code that is tested.
fn processor_has(kernel: Kernel) -> bool {
    match kernel {
        Kernel::Auto | Kernel::Portable => true,
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512 => {
            is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vpopcntdq")
                && is_x86_feature_detected!("popcnt")
        }
        #[cfg(not(target_arch = "x86_64"))]
        Kernel::Avx2 | Kernel::Avx512 => false,
    }
}

/// Runs `test` with each kernel that the processor has, and prints which were tested and which not.
pub(super) fn with_each_kernel(subject: &str, mut test: impl FnMut(Kernel)) {
    let mut verdicts = Vec::new();
    for kernel in KERNELS {
        if processor_has(kernel) {
            test(kernel);
            verdicts.push(format!("{kernel:?} tested"));
        } else {
            verdicts.push(format!("{kernel:?} NOT TESTED (the processor lacks it)"));
        }
    }
    // The test harness would hide what `eprintln!` prints in a test that passes.
    let line = format!("kernels for {subject}: {}\n", verdicts.join(", "));
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Asserts that these routines are those of `kernel`, and not of one that stands in for it.
#[track_caller]
pub(super) fn assert_is_kernel(routines: &Routines, kernel: Kernel) {
    let used = match routines.bits {
        128 => Kernel::Portable,
        256 => Kernel::Avx2,
        512 => Kernel::Avx512,
        bits => panic!("no kernel has vectors of {bits} bits"),
    };
    assert_eq!(used, kernel, "another kernel was used than the one under test");
}

/// A layout that is asserted to use `kernel`, except that AVX-512 leaves a short window to AVX2.
pub(super) fn layout_for(kernel: Kernel, n: usize, directed: bool, radius: usize) -> BallLayout {
    let layout = BallLayout::new(n, directed, radius, kernel);
    if kernel == Kernel::Avx512 && layout.window_bits <= 256 {
        assert_is_kernel(&layout.routines, Kernel::Avx2);
    } else {
        assert_is_kernel(&layout.routines, kernel);
    }
    layout
}

/// The balls of these steps up to that radius, with all their rows.
pub(super) fn shifted_balls(layout: &BallLayout, steps: &[u32], radius: usize) -> BallBits {
    let mut balls = layout.origin();
    for &step in steps {
        let mut child = layout.balls(true);
        layout.extend(&balls, &mut child, step, 1..radius + 1);
        layout.shift(&mut child, 1..radius + 1);
        balls = child;
    }
    balls
}

/// How many of these nodes are farther than `radius`, or not reached at all.
pub(super) fn count_beyond(distances: &[Option<u64>], radius: u64) -> usize {
    distances.iter().filter(|distance| distance.is_none_or(|hops| hops > radius)).count()
}

#[test]
fn each_choice_gives_the_widest_kernel_that_it_allows_and_the_processor_has() {
    let mut widest = Kernel::Portable;
    for kernel in KERNELS {
        if processor_has(kernel) {
            widest = kernel;
        }
        assert_is_kernel(&kernel.widest(), widest);
        assert_eq!(kernel.counts_quickly(), widest != Kernel::Portable);
    }
    assert_is_kernel(&Kernel::Auto.widest(), widest);
}

/// Checks the size of every ball of a random prefix with each of some random steps.
fn check_ball_sizes(kernel: Kernel, n: usize, directed: bool, random: &mut fastrand::Rng) {
    // This is far enough for balls that are written directly, and for some that are grown.
    const MAX_RADIUS: usize = 6;
    let max_step = if directed { n as u32 - 1 } else { n as u32 / 2 };
    let prefix = [1, random.u32(1..=max_step), random.u32(1..=max_step)];
    let mut steps: Vec<u32> = (0..n % 9).map(|_| random.u32(1..=max_step)).collect();
    steps.push(max_step);

    let layout = layout_for(kernel, n, directed, MAX_RADIUS);
    let parent = shifted_balls(&layout, &prefix[..2], MAX_RADIUS);
    let mut unshifted = layout.balls(false);
    let mut shifted = layout.balls(false);
    for balls in [&mut unshifted, &mut shifted] {
        layout.extend(&parent, balls, prefix[2], 1..3);
        layout.extend(&parent, balls, prefix[2], 3..MAX_RADIUS + 1);
    }
    layout.shift(&mut shifted, 1..MAX_RADIUS + 1);

    let mut distances = Vec::new();
    for &step in &steps {
        let set = [prefix[0], prefix[1], prefix[2], step].map(u64::from);
        distances.push(oracle::distances(n as u64, &set, directed));
    }
    let context = format!("{kernel:?} {n} {prefix:?} {steps:?}");
    let count = |query: BallQuery| {
        let mut sizes = vec![0; steps.len()];
        layout.count(&shifted, query, &steps, &mut sizes);
        let mut from_first_rows = vec![0; steps.len()];
        layout.count_unshifted(&unshifted, query, &steps, &mut from_first_rows);
        assert_eq!(sizes, from_first_rows, "{context}");
        sizes
    };
    for radius in 0..=MAX_RADIUS {
        let size = |distances: &Vec<_>| (n - count_beyond(distances, radius as u64)) as u32;
        let expected: Vec<u32> = distances.iter().map(size).collect();
        assert_eq!(count(BallQuery { radius, glimpse: None }), expected, "{context}");

        for vector in 0..layout.glimpses().min(3) {
            let first = n - layout.window_bits + vector * layout.routines.bits;
            let seen = first..first + layout.routines.bits;
            let is_seen =
                |node: usize| seen.contains(&node) || (!directed && seen.contains(&(n - node)));
            assert_eq!(
                (1..n).filter(|&node| is_seen(node)).count() as u32,
                layout.glimpsed_nodes(vector)
            );
            let bound = |distances: &Vec<Option<u64>>| {
                let seen: Vec<_> =
                    (1..n).filter(|&node| is_seen(node)).map(|node| distances[node]).collect();
                (n - count_beyond(&seen, radius as u64)) as u32
            };
            let expected: Vec<u32> = distances.iter().map(bound).collect();
            assert_eq!(count(BallQuery { radius, glimpse: Some(vector) }), expected, "{context}");
        }
    }

    if directed {
        let radii = n % 4..MAX_RADIUS + 1 - n % 3;
        let mut totals = vec![0; steps.len()];
        layout.count_nested(&shifted, radii.clone(), &steps, &mut totals);
        for (&total, distances) in totals.iter().zip(&distances) {
            let sizes: usize =
                radii.clone().map(|radius| n - count_beyond(distances, radius as u64)).sum();
            assert!((sizes..=sizes + radii.len()).contains(&(total as usize)), "{context}");
        }
    }
}

#[test]
fn every_kernel_extends_and_counts_balls_as_a_queue_does() {
    let mut sizes: Vec<usize> = (6..140).collect();
    // Near these sizes a window ends with a whole vector or a whole block.
    for edge in [256, 512, 1024, 1536, 2048, 4096, 5120] {
        sizes.extend(edge - 2..edge + 4);
    }
    sizes.extend((150..5500).step_by(137));
    with_each_kernel("extend, count and nested", |kernel| {
        let mut random = fastrand::Rng::with_seed(8);
        for &n in &sizes {
            for directed in [false, true] {
                check_ball_sizes(kernel, n, directed, &mut random);
            }
        }
    });
}
