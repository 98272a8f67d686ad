//! The balanced routes as a table, and as code. Only numbers go into the templates.

use std::io::{self, Write};

use super::formats::Writer;
use crate::circulant::routing::Rings;
use crate::circulant::{Circulant, Progress, Routes};
use crate::wording::joined;

/// The text of a template before its line `@ROWS@`, and after it.
struct Frame {
    head: String,
    tail: String,
}

/// Fills in each `@NAME@` of a template but its rows.
fn fill(template: &str, network: &Circulant, values: &[(&str, String)]) -> Frame {
    let directed = if network.is_directed() { ", directed" } else { "" };
    let shared = [("NETWORK", format!("{network}{directed}")), ("NODES", network.n().to_string())];
    let mut text = template.replace('\r', "");
    for (name, value) in shared.iter().chain(values) {
        text = text.replace(&format!("@{name}@"), value);
    }
    let (head, tail) = text.split_once("@ROWS@\n").expect("a template has rows");
    Frame { head: head.into(), tail: tail.into() }
}

/// A step that adds links, as the Verilog module knows it.
struct Leg {
    /// The step's place among the network's steps.
    column: usize,
    /// The step's port forwards. Its port backwards is the next.
    port: u32,
}

/// The bits of a number up to this one, and at least one.
fn bits(greatest: u64) -> u32 {
    greatest.max(1).ilog2() + 1
}

impl Writer<'_> {
    /// Choosing the routes is the first half of the progress.
    fn balanced_routes(&mut self) -> io::Result<Routes> {
        let observer = self.observer;
        let n = self.network.n();
        let first_half = |choosing: Progress| {
            observer(Progress { done: n * choosing.done / choosing.total, total: 2 * n })
        };
        self.progress.done = n;
        self.network.balanced_routes_with(first_half).map_err(io::Error::other)
    }

    /// A row for each offset from 1; its other cells are empty if that node is out of reach.
    pub fn routes(&mut self) -> io::Result<()> {
        let routes = self.balanced_routes()?;
        let steps = self.network.steps();
        write!(self.out, "offset")?;
        for step in steps {
            write!(self.out, ",step_{step}")?;
        }
        writeln!(self.out)?;
        self.lines(1..self.network.n(), |out, offset| {
            write!(out, "{offset}")?;
            match routes.counts(0, offset) {
                Ok(counts) => {
                    for count in counts {
                        write!(out, ",{count}")?;
                    }
                }
                Err(_) => out.write_all(",".repeat(steps.len()).as_bytes())?,
            }
            writeln!(out)
        })
    }

    pub fn booksim_routing(&mut self) -> io::Result<()> {
        let routes = self.balanced_routes()?;
        let network = self.network;
        // C++ has no empty arrays, and a step of 0 is never taken.
        let steps = if network.steps().is_empty() { &[0] } else { network.steps() };
        let rings = || steps.iter().map(|&step| Rings::new(network.n(), step));
        let values = [
            ("DEGREE", network.degree().to_string()),
            ("STEP_COUNT", steps.len().to_string()),
            ("STEPS", joined(rings().map(|rings| rings.step), ", ")),
            ("RINGS", joined(rings().map(|rings| rings.count), ", ")),
        ];
        let frame = fill(include_str!("booksim_routing.cpp.in"), network, &values);
        self.out.write_all(frame.head.as_bytes())?;
        self.lines(0..network.n(), |out, offset| {
            let counts = routes.counts(0, offset).map_err(io::Error::other)?;
            writeln!(out, "  {{{}}},", joined(counts, ", "))
        })?;
        self.out.write_all(frame.tail.as_bytes())
    }

    pub fn verilog(&mut self) -> io::Result<()> {
        let routes = self.balanced_routes()?;
        let network = self.network;
        let n = self.network.n();
        let lengths = routes.lengths().expect("the network is connected");
        let diameter = lengths.into_iter().max().expect("a network has a node");
        let node_bits = bits(n - 1);
        let hop_bits = bits(diameter.into());

        let mut port_lines = Vec::new();
        let mut legs = Vec::new();
        for (port, load) in (1..).zip(routes.loads()) {
            let sign = if load.step < 0 { '-' } else { '+' };
            port_lines.push(format!("//   port {port}: to node {sign} {}", load.step.abs()));
            let is_this_step = |&step: &u64| (step % n) as i64 == load.step;
            if let Some(column) = network.steps().iter().position(is_this_step) {
                legs.push(Leg { column, port });
            }
        }

        let mut module = format!("route_{n}");
        let mut leg_lines = Vec::new();
        for (index, &Leg { column, port }) in (0..).zip(&legs) {
            let Rings { step, count, length, inverse } = Rings::new(n, network.steps()[column]);
            module += &format!("_{step}");
            // A leg's field of the route is a sign bit above its number of hops.
            let low = index * (hop_bits + 1);
            let high = low + hop_bits;
            // The product of two node numbers fits in so many bits.
            let wide = 2 * node_bits + 1;
            let place = format!("node / {wide}'d{count} * {wide}'d{inverse} % {wide}'d{length}");
            leg_lines.push(format!("    leg(route[{high}:{low}], {place}, {length}, {port});"));
        }
        if network.is_directed() {
            module += "_directed";
        }

        let values = [
            ("MODULE", module),
            ("PORTS", port_lines.join("\n")),
            ("NODE_TOP", (node_bits - 1).to_string()),
            ("HOP_TOP", (hop_bits - 1).to_string()),
            ("PORT_TOP", (bits(network.degree() as u64) - 1).to_string()),
            ("STEP_COUNT", legs.len().max(1).to_string()),
            ("LEGS", leg_lines.join("\n")),
        ];
        let frame = fill(include_str!("route.v.in"), network, &values);
        self.out.write_all(frame.head.as_bytes())?;
        self.lines(1..n, |out, offset| {
            let counts = routes.counts(0, offset).map_err(io::Error::other)?;
            let field = |leg: &Leg| {
                let count = counts[leg.column];
                let sign_bit = if count < 0 { 1 } else { 0 };
                format!("1'b{sign_bit}, {hop_bits}'d{}", count.abs())
            };
            let fields = joined(legs.iter().rev().map(field), ", ");
            writeln!(out, "      {offset}: route = {{{fields}}};")
        })?;
        self.out.write_all(frame.tail.as_bytes())
    }
}
