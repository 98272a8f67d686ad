//! The text of each format.

use std::f64::consts::TAU;
use std::io::{self, BufWriter, Write};

use super::Format;
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};

/// Progress is reported once in this many lines.
const REPORT_EVERY: u64 = 1 << 14;

type Out<'a> = BufWriter<&'a mut dyn Write>;

pub(super) struct Writer<'a> {
    pub out: Out<'a>,
    pub network: &'a Circulant,
    pub observer: Observer<'a>,
    pub progress: Progress,
}

impl<'a> Writer<'a> {
    pub fn new(out: Out<'a>, network: &'a Circulant, observer: Observer<'a>) -> Self {
        Writer { out, network, observer, progress: Progress { done: 0, total: 0 } }
    }

    pub fn write(mut self, format: Format) -> io::Result<()> {
        let (nodes, links) = (self.network.n(), self.network.link_count() as u64);
        let (lines, write): (u64, fn(&mut Self) -> io::Result<()>) = match format {
            Format::Edges => (links, Self::edges),
            Format::Graphml => (nodes + links, Self::graphml),
            Format::Dot => (nodes + links, Self::dot),
            Format::Booksim => (nodes, Self::booksim),
            Format::NextHop => (2 * nodes, Self::next_hop),
            Format::Routes => (2 * nodes, Self::routes),
            Format::BooksimRouting => (2 * nodes, Self::booksim_routing),
            Format::Verilog => (2 * nodes, Self::verilog),
        };
        self.progress.total = lines;
        write(&mut self)?;
        self.out.flush()
    }

    /// Writes a line for each item.
    pub fn lines<T>(
        &mut self,
        mut items: impl Iterator<Item = T>,
        line: impl Fn(&mut Out<'a>, T) -> io::Result<()>,
    ) -> io::Result<()> {
        items.try_for_each(|item| {
            if self.progress.done.is_multiple_of(REPORT_EVERY) {
                report(self.observer, self.progress).map_err(io::Error::other)?;
            }
            self.progress.done += 1;
            line(&mut self.out, item)
        })
    }

    fn edges(&mut self) -> io::Result<()> {
        self.lines(self.network.links(), |out, (from, to)| {
            [(from, b" "), (to, b"\n")].into_iter().try_for_each(|(node, after)| {
                out.write_all(itoa::Buffer::new().format(node).as_bytes())?;
                out.write_all(after)
            })
        })
    }

    fn graphml(&mut self) -> io::Result<()> {
        let (network, out) = (self.network, &mut self.out);
        let kind = if network.is_directed() { "directed" } else { "undirected" };
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        writeln!(out, r#"  <key id="name" for="graph" attr.name="name" attr.type="string"/>"#)?;
        writeln!(out, r#"  <graph id="G" edgedefault="{kind}">"#)?;
        writeln!(out, r#"    <data key="name">{network}</data>"#)?;
        self.lines(0..network.n(), |out, node| writeln!(out, r#"    <node id="{node}"/>"#))?;
        self.lines(network.links(), |out, (from, to)| {
            writeln!(out, r#"    <edge source="{from}" target="{to}"/>"#)
        })?;
        writeln!(self.out, "  </graph>\n</graphml>")
    }

    /// The file asks for the `neato` layout, which keeps pinned positions, so plain `dot` draws it.
    fn dot(&mut self) -> io::Result<()> {
        let (network, out) = (self.network, &mut self.out);
        let (kind, arrow) = if network.is_directed() { ("digraph", "->") } else { ("graph", "--") };
        let n = network.n() as f64;
        let node_inches = 0.3 + 0.1 * f64::from(network.n().ilog10() + 1);
        let radius = (1.5 * node_inches * n / TAU).max(1.0);
        writeln!(out, "{kind} \"{network}\" {{")?;
        writeln!(
            out,
            "  layout=neato; size=\"20,20\"; outputorder=edgesfirst; label=\"{network}\";"
        )?;
        writeln!(
            out,
            "  node [shape=circle, fixedsize=true, width={node_inches:.1}, style=filled, fillcolor=white];"
        )?;
        self.lines(0..network.n(), |out, node| {
            let (x, y) = (TAU * node as f64 / n).sin_cos();
            writeln!(out, "  {node} [pos=\"{:.3},{:.3}!\"];", radius * x, radius * y)
        })?;
        self.lines(network.links(), |out, (from, to)| writeln!(out, "  {from} {arrow} {to};"))?;
        writeln!(self.out, "}}")
    }

    /// One router with one terminal for each node. BookSim's reader splits at single spaces only.
    fn booksim(&mut self) -> io::Result<()> {
        let network = self.network;
        self.lines(0..network.n(), |out, node| {
            write!(out, "router {node} node {node}")?;
            for offset in network.offsets() {
                write!(out, " router {}", (node + offset) % network.n())?;
            }
            writeln!(out)
        })
    }

    /// A row for each offset from 1; its other cells are empty if that node is out of reach.
    fn next_hop(&mut self) -> io::Result<()> {
        let (network, n, total) = (self.network, self.network.n(), self.progress.total);
        let observer = self.observer;
        let first_half = |progress| observer(Progress { total, ..progress });
        let table = network.next_hops_with(first_half).map_err(io::Error::other)?;
        self.progress.done = n;
        writeln!(self.out, "offset,next_hop,step")?;
        self.lines(1..n, |out, offset| match table.toward(offset) {
            Some(hop) if !network.is_directed() && 2 * hop > n => {
                writeln!(out, "{offset},{hop},-{}", n - hop)
            }
            Some(hop) => writeln!(out, "{offset},{hop},{hop}"),
            None => writeln!(out, "{offset},,"),
        })
    }
}
