//! The card trick. Reads n and m, and prints how many deals into m piles always bring one of n cards
//! to the top. It takes O(log n) time.

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<u64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let n = numbers[0];
    let piles = numbers[1];

    // The bottom card is the hardest. Of the cards above it, one in `piles` joins its pile.
    let mut above = n - 1;
    let mut deals = 0;
    while above > 0 {
        above /= piles;
        deals += 1;
    }
    println!("{}", deals);
}
