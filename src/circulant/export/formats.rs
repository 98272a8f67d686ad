//! The text of each format.

use std::f64::consts::TAU;
use std::io::{self, BufWriter, Write};

use super::Format;
use super::ports::{StepPorts, step_ports};
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Placement, Progress};

/// Progress is reported once in this many lines. Fewer would cancel sooner, and call the observer more.
const REPORT_EVERY: u64 = 1 << 14;

type Out<'a> = BufWriter<&'a mut dyn Write>;

pub(super) struct Writer<'a> {
    pub out: Out<'a>,
    pub network: &'a Circulant,
    pub placement: Option<&'a Placement>,
    pub observer: Observer<'a>,
    pub progress: Progress,
}

impl<'a> Writer<'a> {
    pub fn new(
        out: Out<'a>,
        network: &'a Circulant,
        placement: Option<&'a Placement>,
        observer: Observer<'a>,
    ) -> Self {
        Writer { out, network, placement, observer, progress: Progress { done: 0, total: 0 } }
    }

    pub fn write(mut self, format: Format) -> io::Result<()> {
        let nodes = self.network.n();
        let links = self.network.link_count() as u64;
        self.progress.total = match format {
            Format::Edges | Format::Cables => links,
            Format::Graphml | Format::Dot => nodes + links,
            Format::Booksim => nodes,
            // Making the table counts for as much as writing it.
            Format::NextHop
            | Format::Routes
            | Format::BooksimRouting
            | Format::BooksimConfig
            | Format::Verilog => 2 * nodes,
        };
        match format {
            Format::Edges => self.edges()?,
            Format::Graphml => self.graphml()?,
            Format::Dot => self.dot()?,
            Format::Booksim => self.booksim()?,
            Format::NextHop => self.next_hop()?,
            Format::Routes => self.routes()?,
            Format::BooksimRouting => self.booksim_routing()?,
            Format::Verilog => self.verilog()?,
            Format::Cables => self.cables()?,
            Format::BooksimConfig => self.booksim_config()?,
        }
        self.out.flush()
    }

    /// Writes a line for each item.
    pub fn lines<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        line: impl Fn(&mut Out<'a>, T) -> io::Result<()>,
    ) -> io::Result<()> {
        for item in items {
            if self.progress.done.is_multiple_of(REPORT_EVERY) {
                report(self.observer, self.progress).map_err(io::Error::other)?;
            }
            self.progress.done += 1;
            line(&mut self.out, item)?;
        }
        Ok(())
    }

    fn edges(&mut self) -> io::Result<()> {
        self.lines(self.network.links(), |out, (from, to)| {
            out.write_all(itoa::Buffer::new().format(from).as_bytes())?;
            out.write_all(b" ")?;
            out.write_all(itoa::Buffer::new().format(to).as_bytes())?;
            out.write_all(b"\n")
        })
    }

    fn graphml(&mut self) -> io::Result<()> {
        let network = self.network;
        let out = &mut self.out;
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
        let network = self.network;
        let out = &mut self.out;
        let kind = if network.is_directed() { "digraph" } else { "graph" };
        let arrow = if network.is_directed() { "->" } else { "--" };
        let n = network.n() as f64;
        // A node is as wide as its digits need, and half a node's width parts it from the next.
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

    /// A row for each link, from the node at which it goes forwards.
    fn cables(&mut self) -> io::Result<()> {
        let network = self.network;
        let placement = self.placement;
        let n = network.n();
        write!(self.out, "node,port,peer,peer_port,step")?;
        if placement.is_some() {
            write!(self.out, ",length")?;
        }
        writeln!(self.out)?;
        let steps = step_ports(network);
        if steps.is_empty() {
            return Ok(());
        }
        // A two-way link of the step n/2 goes forwards from both ends, and is listed at the lesser.
        let is_listed =
            |node: u64, step: u64| network.is_directed() || 2 * step != n || node < step;
        for node in 0..n {
            let listed = steps.iter().filter(|ports| is_listed(node, ports.step));
            self.lines(listed, |out, &StepPorts { step, forwards, backwards, .. }| {
                let peer = (node + step) % n;
                write!(out, "{node},{forwards},{peer},{backwards},{step}")?;
                if let Some(placement) = placement {
                    write!(out, ",{}", placement.wire(node, peer))?;
                }
                writeln!(out)
            })?;
        }
        Ok(())
    }

    /// One router with one terminal for each node. BookSim's reader splits at single spaces only.
    fn booksim(&mut self) -> io::Result<()> {
        let network = self.network;
        let placement = self.placement;
        self.lines(0..network.n(), |out, node| {
            write!(out, "router {node} node {node}")?;
            for offset in network.offsets() {
                let peer = (node + offset) % network.n();
                write!(out, " router {peer}")?;
                // The cycles hold for one direction, so both ends give them.
                if let Some(placement) = placement {
                    write!(out, " {}", placement.wire(node, peer))?;
                }
            }
            writeln!(out)
        })
    }

    /// A row for each offset from 1; its other cells are empty if that node is out of reach.
    fn next_hop(&mut self) -> io::Result<()> {
        let network = self.network;
        let n = self.network.n();
        let total = self.progress.total;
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
