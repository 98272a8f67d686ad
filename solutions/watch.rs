//! Lanqiao Cup 2018. Reads n and k, and prints the most presses of +1 and +k that setting a watch
//! of n minutes may take. It takes O(n) time.

use std::collections::VecDeque;
use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let k = numbers[1];

    // Only how far ahead a minute is matters, so one search from minute 0 is enough.
    let mut is_reached = vec![false; n];
    is_reached[0] = true;
    let mut queue = VecDeque::new();
    queue.push_back((0, 0));
    let mut worst = 0;
    // Minutes leave the queue in the order of their presses, so the last is the hardest.
    while let Some((minute, presses)) = queue.pop_front() {
        worst = presses;
        for button in &[1, k] {
            let next = (minute + button) % n;
            if !is_reached[next] {
                is_reached[next] = true;
                queue.push_back((next, presses + 1));
            }
        }
    }
    println!("{}", worst);
}
