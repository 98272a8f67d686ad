//! `net export`.

use std::io::Write;

use ringstep::circulant::export::Format;

use super::{Session, net};
use crate::cli::{self, Export};
use crate::failure::Outcome;
use crate::file;
use crate::progress::Meter;

pub fn run(mut session: Session<'_>, arguments: &Export) -> Outcome {
    let network = net::network(&arguments.graph, arguments.directed)?;
    let export = network.export(match arguments.format {
        cli::Format::Edges => Format::Edges,
        cli::Format::Graphml => Format::Graphml,
        cli::Format::Dot => Format::Dot,
        cli::Format::Booksim => Format::Booksim,
        cli::Format::NextHop => Format::NextHop,
    })?;
    session.refuse_json("net export")?;
    let write = |out: &mut dyn Write| export.write_with(out, Meter::start().observer(network.n()));
    match &arguments.out {
        Some(path) => file::write_whole(path, session.global.force, |out| write(out)),
        None => Ok(write(&mut session.out)?),
    }
}
