//! Measures one network, and sends a packet through it by the table of next hops.

use ringstep::circulant::{Circulant, Direction};

fn main() -> Result<(), ringstep::Error> {
    let network = Circulant::new(333, &[1, 9, 73], Direction::Undirected)?;
    if let Some(stats) = network.stats()? {
        println!(
            "{network} has diameter {}; the lower bound is {}",
            stats.diameter(),
            network.lower_bound()
        );
    }
    let table = network.next_hops()?;
    let n = network.n();
    let mut node = 5;
    let destination = 200;
    while let Some(hop) = table.toward(destination + n - node) {
        node = (node + hop) % n;
        println!("hop to {node}");
    }
    assert_eq!(node, destination);
    Ok(())
}
