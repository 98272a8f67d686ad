//! `net export`.

use std::path::Path;

use ringstep::files::Target;
use ringstep::wording::count;

use super::{Session, net};
use crate::cli::{self, Export};
use crate::failure::{Outcome, note};
use crate::progress::Meter;
use crate::signals;

pub fn run(mut session: Session<'_>, arguments: &Export) -> Outcome {
    let network = net::network(&arguments.graph, arguments.directed)?;
    let export = network.export(arguments.format.into())?;
    session.refuse_json("net export")?;
    let path = arguments.out.as_deref().unwrap_or(Path::new("-"));
    let target = signals::target(path, session.global.force, &[])?;
    if arguments.format == cli::Format::Edges && network.degree() == 0 {
        let nodes = count(network.n(), "node");
        note(format_args!(
            "an edge list cannot hold nodes without links, so it drops all {nodes}; graphml keeps them"
        ));
    }
    let (meter, is_printed) = (Meter::start(), matches!(target, Target::Stdout));
    let fill =
        || target.fill(&mut session.out, |out| export.write_with(out, meter.observer(network.n())));
    Ok(if is_printed { meter.around_output(fill) } else { fill() }?)
}
