//! Joining what earlier runs stored.

use std::path::Path;

use super::Error;
use super::output::Output;
use super::settings::{Listed, Settings};
use super::sink::{self, Found, Sink};
use crate::files::{self, Target};
use crate::store::{self, LargestRow, Merged, MergedSweep, Source};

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
        Merged::Largest(rows) => give_largest(&rows, output, sink),
    }
}

fn give_largest(
    rows: &[LargestRow],
    output: Option<Output>,
    sink: &mut dyn Sink,
) -> Result<(), Error> {
    if let Some(mut output) = output {
        output.add(sink, |text| text.extend(LargestRow::header_line()))?;
        for row in rows {
            output.add(sink, |text| row.push_line(text))?;
        }
        output.finish(sink)?;
    }
    for row in rows {
        let found = if rows.len() == 1 { Found::Largest(row) } else { Found::Cell(row) };
        sink.row(found).map_err(files::Error::of_output)?;
    }
    Ok(())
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
