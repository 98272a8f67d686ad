//! The three contest problems, at the statements' sizes and far past them.

use ringstep::{balling, cards, watch};

fn main() -> Result<(), ringstep::Error> {
    for n in [1_000_000_000, ringstep::MAX_OPERAND] {
        let best = balling::best(n, n / 1000)?;
        println!("{n} boxes: stride {} wins {} balls", best.stride, best.balls);
        let button = watch::best(n)?;
        println!(
            "{n} minutes: +317 takes {} presses, and +{} only {}",
            watch::worst_case(n, 317)?,
            button.k,
            button.presses
        );
        println!("{n} cards: {} deals into 3 piles", cards::deals(n, 3)?);
    }
    Ok(())
}
