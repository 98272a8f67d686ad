//! Codeforces 1866L. Reads N and M, and prints the least stride K ≤ M that wins the most balls.
//! It takes O(M²) time, whatever N is.

use std::io::{self, Read};

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 {
        a
    } else {
        gcd(b, a % b)
    }
}

/// The balls that a stride of 2 or more wins from `n` boxes.
fn score(n: u64, stride: u64) -> u64 {
    let mut balls = 0;
    // After this many laps the stride lands on box n, and from then on it finds only empty boxes.
    for lap in 0..stride / gcd(stride, n) {
        // In this lap turn j opens box j·stride − lap·n, which is full if it lies past box j.
        let first = lap * n / (stride - 1) + 1;
        let last = (lap + 1) * n / stride;
        if first <= last {
            let opened = |turn: u64| turn * stride - lap * n;
            balls += (opened(first) + opened(last)) * (last - first + 1) / 2;
        }
    }
    balls
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let max_stride = numbers[1];

    // Stride 1 always opens the box that was just emptied.
    let mut best = 1;
    let mut most = 0;
    for stride in 2..=max_stride {
        let balls = score(n, stride);
        if balls > most {
            best = stride;
            most = balls;
        }
    }
    println!("{}", best);
}
