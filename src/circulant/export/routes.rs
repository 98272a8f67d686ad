//! The balanced routes as a table, and as code. Only numbers go into the templates.

use std::io::{self, Write};

use super::formats::Writer;
use crate::circulant::routing::Rings;
use crate::circulant::{Circulant, Progress, Routes};

/// The text before the line `@ROWS@` and after it, with each other `@NAME@` filled in.
fn fill(template: &str, network: &Circulant, values: &[(&str, String)]) -> (String, String) {
    let directed = if network.is_directed() { ", directed" } else { "" };
    let shared = [("NETWORK", format!("{network}{directed}")), ("NODES", network.n().to_string())];
    let filled =
        shared.iter().chain(values).fold(template.replace('\r', ""), |text, (name, value)| {
            text.replace(&format!("@{name}@"), value)
        });
    let (head, tail) = filled.split_once("@ROWS@\n").expect("a template has rows");
    (head.into(), tail.into())
}

fn listed(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The bits of a number up to this one, and at least one.
fn bits(greatest: u64) -> u32 {
    greatest.max(1).ilog2() + 1
}

impl Writer<'_> {
    /// Choosing the routes is the first half of the progress.
    fn balanced_routes(&mut self) -> io::Result<Routes> {
        let (observer, n) = (self.observer, self.network.n());
        let first_half =
            |own: Progress| observer(Progress { done: n * own.done / own.total, total: 2 * n });
        self.progress.done = n;
        self.network.balanced_routes_with(first_half).map_err(io::Error::other)
    }

    /// A row for each offset from 1; its other cells are empty if that node is out of reach.
    pub fn routes(&mut self) -> io::Result<()> {
        let (routes, steps) = (self.balanced_routes()?, self.network.steps());
        writeln!(
            self.out,
            "offset{}",
            listed(steps.iter().map(|step| format!(",step_{step}")), "")
        )?;
        self.lines(1..self.network.n(), |out, offset| {
            write!(out, "{offset}")?;
            match routes.counts(0, offset) {
                Ok(counts) => counts.iter().try_for_each(|count| write!(out, ",{count}"))?,
                Err(_) => out.write_all(",".repeat(steps.len()).as_bytes())?,
            }
            writeln!(out)
        })
    }

    pub fn booksim_routing(&mut self) -> io::Result<()> {
        let (routes, network) = (self.balanced_routes()?, self.network);
        // C++ has no empty arrays, and a step of 0 is never taken.
        let steps = if network.steps().is_empty() { &[0] } else { network.steps() };
        let rings = || steps.iter().map(|&step| Rings::new(network.n(), step));
        let values = [
            ("DEGREE", network.degree().to_string()),
            ("STEP_COUNT", steps.len().to_string()),
            ("STEPS", listed(rings().map(|rings| rings.step), ", ")),
            ("RINGS", listed(rings().map(|rings| rings.count), ", ")),
        ];
        let (head, tail) = fill(include_str!("booksim_routing.cpp.in"), network, &values);
        self.out.write_all(head.as_bytes())?;
        self.lines(0..network.n(), |out, offset| {
            writeln!(
                out,
                "  {{{}}},",
                listed(routes.counts(0, offset).map_err(io::Error::other)?.iter(), ", ")
            )
        })?;
        self.out.write_all(tail.as_bytes())
    }

    pub fn verilog(&mut self) -> io::Result<()> {
        let (routes, network, n) = (self.balanced_routes()?, self.network, self.network.n());
        let diameter = network
            .stats()
            .map_err(io::Error::other)?
            .expect("the network is connected")
            .diameter();
        let (node_bits, hop_bits) = (bits(n - 1), bits(diameter));
        // Each step that adds links, with its column and its port forwards. The one backwards is the next.
        let ports = || routes.loads().iter().zip(1..).map(|(load, port)| (load.step, port));
        let used = |(step, port): (i64, u32)| {
            Some((network.steps().iter().position(|&own| (own % n) as i64 == step)?, port))
        };
        let legs: Vec<(usize, u32)> = ports().filter_map(used).collect();
        let leg = |(index, &(column, port)): (u32, &(usize, u32))| {
            let Rings { count, length, inverse, .. } = Rings::new(n, network.steps()[column]);
            let (low, wide) = (index * (hop_bits + 1), 2 * node_bits + 1);
            format!(
                "    leg(route[{}:{low}], node / {wide}'d{count} * {wide}'d{inverse} % {wide}'d{length}, {length}, {port});",
                low + hop_bits
            )
        };
        let port = |(step, port): (i64, u32)| {
            format!("//   port {port}: to node {} {}", if step < 0 { '-' } else { '+' }, step.abs())
        };
        let name = listed(
            std::iter::once(n).chain(legs.iter().map(|&(column, _)| network.steps()[column] % n)),
            "_",
        );
        let values = [
            (
                "MODULE",
                format!("route_{name}{}", if network.is_directed() { "_directed" } else { "" }),
            ),
            ("PORTS", listed(ports().map(port), "\n")),
            ("NODE_TOP", (node_bits - 1).to_string()),
            ("HOP_TOP", (hop_bits - 1).to_string()),
            ("PORT_TOP", (bits(network.degree() as u64) - 1).to_string()),
            ("STEP_COUNT", legs.len().max(1).to_string()),
            ("LEGS", listed((0..).zip(&legs).map(leg), "\n")),
        ];
        let (head, tail) = fill(include_str!("route.v.in"), network, &values);
        self.out.write_all(head.as_bytes())?;
        self.lines(1..n, |out, offset| {
            let counts = routes.counts(0, offset).map_err(io::Error::other)?;
            let field = |&(column, _): &(usize, u32)| {
                format!("1'b{}, {hop_bits}'d{}", u8::from(counts[column] < 0), counts[column].abs())
            };
            writeln!(
                out,
                "      {offset}: route = {{{}}};",
                listed(legs.iter().rev().map(field), ", ")
            )
        })?;
        self.out.write_all(tail.as_bytes())
    }
}
