//! `net export`.

use std::io::Write;

use super::{Session, net};
use crate::cli::{Export, Format};
use crate::failure::{Failure, Outcome};
use crate::output::progress::Meter;
use crate::output::{export, file};

/// The most nodes, and the most links. A file of that many takes tens of gigabytes.
const MAX_ITEMS: u128 = 1_000_000_000;

pub fn run(session: Session<'_>, arguments: &Export) -> Outcome {
    let network = net::network(&arguments.graph, arguments.directed)?;
    let (n, format, directed) = (network.n(), arguments.format, network.direction().is_directed());
    if format == Format::Booksim && directed {
        return Err(Failure::usage(
            "BookSim's anynet has only two-way links; leave out --directed",
        ));
    }
    if format == Format::Booksim && network.components() > 1 {
        return Err(Failure::Usage(format!(
            "BookSim needs a connected network, and {network} is not"
        )));
    }
    let links = u128::from(n) * network.degree() as u128 / if directed { 1 } else { 2 };
    for (name, count) in
        [("nodes", n.into()), ("links", if format == Format::NextHop { 0 } else { links })]
    {
        if count > MAX_ITEMS {
            return Err(Failure::Usage(format!(
                "the export has {count} {name}, but the limit is 10^9"
            )));
        }
    }
    session.refuse_json("net export")?;
    let (path, force) = (arguments.out.as_deref(), session.global.force);
    path.map_or(Ok(()), |path| file::check_writable(path, force))?;

    let table = (format == Format::NextHop)
        .then(|| network.next_hops_with(Meter::start().observer(n)))
        .transpose()?;
    let write = |out: &mut dyn Write| match (&table, format) {
        (Some(table), _) => export::next_hop(out, &network, table),
        (None, Format::Graphml) => export::graphml(out, &network),
        (None, Format::Dot) => export::dot(out, &network),
        (None, Format::Booksim) => export::booksim(out, &network),
        (None, _) => export::edges(out, &network),
    };
    match path {
        Some(path) => file::write_whole(path, force, |out| write(out)),
        None => Ok(write(session.out)?),
    }
}
