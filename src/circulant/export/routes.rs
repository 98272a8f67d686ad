//! The balanced routes as a table, as code, and in a configuration. Only numbers go into the templates.

use std::io::{self, Write};

use super::formats::Writer;
use super::ports::{StepPorts, step_ports};
use crate::circulant::routing::Rings;
use crate::circulant::{Circulant, Progress, Routes};
use crate::wording::joined;

/// A configuration offers the most traffic that the links can carry, divided by this. A smaller
/// divisor comes nearer to saturation, and a greater one gives fewer packets to average.
const LIGHT_LOAD_DIVISOR: u64 = 4;

/// The text of a template before its line `@ROWS@`, and after it.
struct Frame {
    head: String,
    tail: String,
}

impl Frame {
    fn around_rows(text: &str) -> Self {
        let (head, tail) = text.split_once("@ROWS@\n").expect("a template of code has rows");
        Frame { head: head.into(), tail: tail.into() }
    }
}

/// Fills in each `@NAME@` of a template but its rows.
fn fill(template: &str, network: &Circulant, values: &[(&str, String)]) -> String {
    let directed = if network.is_directed() { ", directed" } else { "" };
    let shared = [("NETWORK", format!("{network}{directed}")), ("NODES", network.n().to_string())];
    let mut text = template.replace('\r', "");
    for (name, value) in shared.iter().chain(values) {
        text = text.replace(&format!("@{name}@"), value);
    }
    text
}

/// A name for the routes, which depend on the order of the steps: `route_64_14_1`.
fn identifier(prefix: &str, network: &Circulant) -> String {
    let mut name = format!("{prefix}_{}", network.n());
    for ports in step_ports(network) {
        name += &format!("_{}", ports.step);
    }
    if network.is_directed() {
        name += "_directed";
    }
    name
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
            ("FUNCTION", identifier("balanced", network)),
            ("DISTINCT_STEPS", joined(network.distinct_steps(), ", ")),
            ("DEGREE", network.degree().to_string()),
            ("STEP_COUNT", steps.len().to_string()),
            ("STEPS", joined(rings().map(|rings| rings.step), ", ")),
            ("RINGS", joined(rings().map(|rings| rings.count), ", ")),
        ];
        let frame =
            Frame::around_rows(&fill(include_str!("booksim_routing.cpp.in"), network, &values));
        self.out.write_all(frame.head.as_bytes())?;
        self.lines(0..network.n(), |out, offset| {
            let counts = routes.counts(0, offset).map_err(io::Error::other)?;
            writeln!(out, "  {{{}}},", joined(counts, ", "))
        })?;
        self.out.write_all(frame.tail.as_bytes())
    }

    pub fn booksim_config(&mut self) -> io::Result<()> {
        const MILLION: u64 = 1_000_000;
        let routes = self.balanced_routes()?;
        let network = self.network;
        // In millionths of a flit per node and cycle. The busiest link carries one flit a cycle at
        // most, and so does a terminal.
        let n = network.n();
        let most_traffic = MILLION * n / routes.link_load().max(n);
        let rate = most_traffic / LIGHT_LOAD_DIVISOR;
        let links = match self.placement {
            Some(placement) => {
                let wires = network.links().map(|(from, to)| placement.wire(from, to));
                let longest = wires.max().unwrap_or(0);
                format!(
                    "Export that with the same grid and seed, for a cycle a tile and {longest} on the longest link."
                )
            }
            None => "Its links take one cycle each, unless it is exported with a grid.".to_string(),
        };
        let values = [
            ("FUNCTION", identifier("balanced", network)),
            ("RATE", format!("0.{rate:06}")),
            ("LINKS", links),
        ];
        let text = fill(include_str!("booksim_config.cfg.in"), network, &values);
        self.out.write_all(text.as_bytes())
    }

    pub fn verilog(&mut self) -> io::Result<()> {
        let routes = self.balanced_routes()?;
        let network = self.network;
        let n = self.network.n();
        let lengths = routes.lengths().expect("the network is connected");
        let diameter = lengths.into_iter().max().expect("a network has a node");
        let node_bits = bits(n - 1);
        let hop_bits = bits(diameter.into());
        let port_bits = bits(network.degree() as u64);

        let mut legs = step_ports(network);
        let mut port_lines = Vec::new();
        for &StepPorts { step, forwards, backwards, .. } in &legs {
            port_lines.push(format!("//   port {forwards}: to node + {step}"));
            if backwards != forwards {
                port_lines.push(format!("//   port {backwards}: to node - {step}"));
            }
        }
        if legs.is_empty() {
            // Verilog has no empty vectors. One node gets a leg of no hops, which reads every input.
            legs.push(StepPorts { column: 0, step: 0, forwards: 0, backwards: 0 });
        }

        let mut leg_lines = Vec::new();
        for (index, &StepPorts { step, forwards, backwards, .. }) in (0..).zip(&legs) {
            let Rings { count, length, inverse, .. } = Rings::new(n, step);
            // A leg's field of the route is a sign bit above its number of hops.
            let low = index * (hop_bits + 1);
            let high = low + hop_bits;
            // The product of two node numbers fits in so many bits.
            let wide = 2 * node_bits + 1;
            let place =
                format!("wide_node / {wide}'d{count} * {wide}'d{inverse} % {wide}'d{length}");
            let ring = format!("{}'d{length}", node_bits + 1);
            let ports = format!("{port_bits}'d{forwards}, {port_bits}'d{backwards}");
            leg_lines.push(format!("    leg(route[{high}:{low}], {place}, {ring}, {ports});"));
        }

        let values = [
            ("MODULE", identifier("route", network)),
            ("WRAP", format!("{node_bits}'d{}", n % (1 << node_bits))),
            ("PORTS", port_lines.join("\n")),
            ("NODE_TOP", (node_bits - 1).to_string()),
            ("HOP_TOP", (hop_bits - 1).to_string()),
            ("PORT_TOP", (port_bits - 1).to_string()),
            ("STEP_COUNT", legs.len().to_string()),
            ("LEGS", leg_lines.join("\n")),
        ];
        let frame = Frame::around_rows(&fill(include_str!("route.v.in"), network, &values));
        self.out.write_all(frame.head.as_bytes())?;
        self.lines(1..n, |out, offset| {
            let counts = routes.counts(0, offset).map_err(io::Error::other)?;
            let field = |leg: &StepPorts| {
                let count = counts[leg.column];
                let sign_bit = if count < 0 { 1 } else { 0 };
                format!("1'b{sign_bit}, {hop_bits}'d{}", count.abs())
            };
            let fields = joined(legs.iter().rev().map(field), ", ");
            writeln!(out, "      {node_bits}'d{offset}: route = {{{fields}}};")
        })?;
        self.out.write_all(frame.tail.as_bytes())
    }
}
