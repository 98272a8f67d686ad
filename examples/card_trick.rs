//! Plans a trick that takes any of 52 cards to position 17, and performs it for one card.

use ringstep::cards::Trick;

fn main() -> Result<(), ringstep::Error> {
    let trick = Trick::new(52, 3)?;
    let mut position = 40;
    for slot in trick.plan(17)? {
        let (pile, _) = trick.locate(position)?;
        position = trick.follow(position, slot)?;
        println!("pile {pile} goes to slot {slot}, and the card is at {position}");
    }
    assert_eq!(position, 17);
    Ok(())
}
