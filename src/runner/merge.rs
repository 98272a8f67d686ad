//! Joining what earlier runs stored.

use std::path::Path;

use super::Error;
use super::output::Output;
use super::settings::{Listed, Settings};
use super::sink::{self, Found, Sink};
use crate::files::{self, Target};
use crate::store::{self, Merged, MergedSweep, Source, largest_text};

/// Joins parts, and sweeps over different sizes, and gives the output and the sink what one unbroken
/// run would. Of the settings it uses `out` and `listed`, and `force` lets it overwrite a file.
pub fn merge(
    sources: &[Source<'_>],
    settings: &Settings,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    let mut inputs: Vec<&Path> = Vec::new();
    for source in sources {
        if let Source::File(path) = source {
            inputs.push(path);
        }
    }
    let output = match &settings.out {
        Some(path) => Some(Output::new(Target::open(path, settings.force, &inputs)?)),
        None => None,
    };
    let merged =
        store::merge(sources, &sink::observer(sink, "measuring the stored rows"), &|note| {
            sink.note(note)
        })?;
    match merged {
        Merged::Sweep(sweep) => give_sweep(&sweep, output, settings.listed, sink),
        Merged::Largest(largest) => {
            if let Some(mut output) = output {
                output.add(sink, |text| text.extend(largest_text(&largest)))?;
                output.finish(sink)?;
            }
            Ok(sink.row(Found::Largest(&largest)).map_err(files::Error::of_output)?)
        }
    }
}

fn give_sweep(
    sweep: &MergedSweep,
    mut output: Option<Output>,
    listed: Listed,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    if output.is_none() && listed == Listed::Nothing {
        // A sweep has no other form than its rows, so they are printed.
        output = Some(Output::new(Target::Stdout));
    }
    if let Some(output) = &mut output {
        output.add(sink, |text| text.extend(sweep.format().header_line()))?;
    }
    for (index, row) in sweep.rows().enumerate() {
        if let Some(output) = &mut output {
            output.add(sink, |text| row.push_line(text))?;
        }
        if listed != Listed::Nothing {
            sink.row(Found::Winner(&row)).map_err(files::Error::of_output)?;
        }
        sink::show_listing(sink, index, &row);
        sink::obey_stop(sink)?;
    }
    if let Some(output) = output {
        output.finish(sink)?;
    }
    Ok(())
}
