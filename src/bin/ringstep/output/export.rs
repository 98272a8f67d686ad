//! A network in the formats of other programs, streamed. Only numbers go into them.

use std::f64::consts::TAU;
use std::io::{self, Write};

use ringstep::circulant::{Circulant, NextHops};

use super::write_numbers;

/// Every link once, as its two nodes.
pub fn links(network: &Circulant) -> impl Iterator<Item = (u64, u64)> {
    let (n, directed) = (network.n(), network.direction().is_directed());
    let from_node =
        move |node: u64| network.offsets().iter().map(move |offset| (node, (node + offset) % n));
    (0..n).flat_map(from_node).filter(move |(from, to)| directed || from < to)
}

pub fn edges(out: &mut dyn Write, network: &Circulant) -> io::Result<()> {
    links(network).try_for_each(|(from, to)| write_numbers(out, &[from, to]))
}

pub fn graphml(out: &mut dyn Write, network: &Circulant) -> io::Result<()> {
    let kind = if network.direction().is_directed() { "directed" } else { "undirected" };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    writeln!(out, r#"  <key id="name" for="graph" attr.name="name" attr.type="string"/>"#)?;
    writeln!(out, r#"  <graph id="G" edgedefault="{kind}">"#)?;
    writeln!(out, r#"    <data key="name">{network}</data>"#)?;
    for node in 0..network.n() {
        writeln!(out, r#"    <node id="{node}"/>"#)?;
    }
    for (from, to) in links(network) {
        writeln!(out, r#"    <edge source="{from}" target="{to}"/>"#)?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

/// The file asks for the `neato` layout, which keeps pinned positions, so plain `dot` draws it.
pub fn dot(out: &mut dyn Write, network: &Circulant) -> io::Result<()> {
    let (kind, arrow) =
        if network.direction().is_directed() { ("digraph", "->") } else { ("graph", "--") };
    let n = network.n() as f64;
    let node_inches = 0.3 + 0.1 * f64::from(network.n().ilog10() + 1);
    let radius = (1.5 * node_inches * n / TAU).max(1.0);
    writeln!(out, "{kind} \"{network}\" {{")?;
    writeln!(out, "  layout=neato; size=\"20,20\"; outputorder=edgesfirst; label=\"{network}\";")?;
    writeln!(
        out,
        "  node [shape=circle, fixedsize=true, width={node_inches:.1}, style=filled, fillcolor=white];"
    )?;
    for node in 0..network.n() {
        let (x, y) = (TAU * node as f64 / n).sin_cos();
        writeln!(out, "  {node} [pos=\"{:.3},{:.3}!\"];", radius * x, radius * y)?;
    }
    for (from, to) in links(network) {
        writeln!(out, "  {from} {arrow} {to};")?;
    }
    writeln!(out, "}}")
}

/// One router with one terminal for each node. BookSim's reader splits at single spaces only.
pub fn booksim(out: &mut dyn Write, network: &Circulant) -> io::Result<()> {
    for node in 0..network.n() {
        write!(out, "router {node} node {node}")?;
        for offset in network.offsets() {
            write!(out, " router {}", (node + offset) % network.n())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A row for each offset from 1; its other cells are empty if that node is out of reach.
pub fn next_hop(out: &mut dyn Write, network: &Circulant, table: &NextHops) -> io::Result<()> {
    let n = network.n();
    writeln!(out, "offset,next_hop,step")?;
    for offset in 1..n {
        match table.toward(offset) {
            Some(hop) if !network.direction().is_directed() && 2 * hop > n => {
                writeln!(out, "{offset},{hop},-{}", n - hop)?
            }
            Some(hop) => writeln!(out, "{offset},{hop},{hop}")?,
            None => writeln!(out, "{offset},,")?,
        }
    }
    Ok(())
}
