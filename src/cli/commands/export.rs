//! `net export`.

use std::path::Path;

use crate::circulant::export::Format;
use crate::files::Target;
use crate::wording::count;

use super::{Session, net};
use crate::cli::arguments::Export;
use crate::cli::failure::{Result, note};
use crate::cli::progress::Meter;
use crate::cli::signals;

pub fn run(mut session: Session<'_>, arguments: &Export) -> Result {
    let network = net::network(&arguments.graph, arguments.directed)?;
    let mut export = network.export(arguments.format)?;
    if arguments.grid.is_some() {
        export.check_placeable()?;
    }
    session.refuse_json("net export")?;
    let path = arguments.out.as_deref().unwrap_or(Path::new("-"));
    let target = signals::target(path, session.global.force, &[])?;
    if arguments.format == Format::Edges && network.degree() == 0 {
        let nodes = count(network.n(), "node");
        note(format_args!(
            "an edge list cannot hold nodes without links, so it drops all {nodes}; graphml keeps them"
        ));
    }
    let placement;
    if let Some(grid) = arguments.grid {
        let seed = arguments.seed.unwrap_or(0);
        let meter = Meter::start();
        placement = network.place_with(grid, seed, meter.observer(network.n()))?;
        export = export.placed(&placement)?;
    }
    let meter = Meter::start();
    let is_printed = matches!(target, Target::Stdout);
    let fill =
        || target.fill(&mut session.out, |out| export.write_with(out, meter.observer(network.n())));
    Ok(if is_printed { meter.around_output(fill) } else { fill() }?)
}
