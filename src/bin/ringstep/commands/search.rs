//! `net search`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::time::Duration;

use ringstep::circulant::search::{Kernel, Ranking, Search};
use ringstep::report::value::write_json;
use ringstep::sweep::{HEADER, Kind, SweepFile};
use ringstep::tables::Sizes;

use super::Session;
use crate::cli::{self, By};
use crate::failure::{Failure, Outcome, note};
use crate::progress::{Meter, rough};

/// A search that may take longer than this on one core needs `--force`. The number of cores does
/// not count, so that a command is accepted or refused on every machine alike.
const HOPELESS: Duration = Duration::from_secs(24 * 60 * 60);

pub fn run(session: Session<'_>, arguments: &cli::Search) -> Outcome {
    let Session { mut out, global } = session;
    let (search, kind) = describe(arguments)?;
    let sizes = possible_sizes(&search, arguments.sizes, kind.step_count)?;
    check_size(&search, &sizes, global.force)?;
    if kind.step_count > 2 {
        session.start_threads()?;
    }
    let mut file =
        arguments.out.as_deref().map(|path| SweepFile::open(path, kind, note)).transpose()?;
    let pending = file.as_ref().map_or_else(|| vec![sizes.clone()], |file| file.missing(&sizes));
    let prints_csv = file.is_none() && !global.json;
    if prints_csv {
        out.write_all(HEADER.as_bytes())?;
    }

    let total: f64 = pending.iter().map(|sizes| rough_seconds(&search, sizes)).sum();
    let (meter, mut done) = (Meter::start(), 0.0);
    for n in pending.into_iter().flatten() {
        let share = rough_seconds(&search, &(n..=n)) / total;
        let optimum = search.run_with(n, meter.observer_of_part(n, done, share))?;
        if let Some(file) = &mut file {
            file.append(&optimum)?;
        }
        if prints_csv || global.json {
            meter.aside(|| {
                if prints_csv {
                    kind.write_rows(&mut out, &optimum)?;
                } else {
                    optimum.winners().try_for_each(|winner| {
                        write_json(&mut out, &kind.record(&winner, &optimum))
                    })?;
                }
                out.flush()
            })?;
        }
        done += share;
        meter.show(format_args!("n = {n}"), done);
    }
    Ok(file.map_or(Ok(()), |mut file| file.sync())?)
}

fn describe(arguments: &cli::Search) -> Outcome<(Search, Kind)> {
    let &cli::Search { step_count, ring, all, .. } = arguments;
    let ranking = match arguments.by {
        By::Diameter => Ranking::Diameter,
        By::Mean => Ranking::Mean,
    };
    let kernel = match arguments.kernel {
        cli::Kernel::Auto => Kernel::Auto,
        cli::Kernel::Avx512 => Kernel::Avx512,
        cli::Kernel::Avx2 => Kernel::Avx2,
        cli::Kernel::Portable => Kernel::Portable,
    };
    let (direction, step_count) =
        (arguments.directed.into(), usize::try_from(step_count).unwrap_or(usize::MAX));
    let search =
        Search::new(step_count, direction)?.ring(ring).ranking(ranking).all(all).kernel(kernel);
    Ok((search, Kind::of(&search)))
}

/// The sizes that have so many distinct steps.
fn possible_sizes(
    search: &Search,
    sizes: Sizes,
    step_count: usize,
) -> Outcome<RangeInclusive<u64>> {
    let (Sizes { first, last, is_range }, least) = (sizes, search.min_nodes());
    let reason = format!("--step-count {step_count} needs at least {least} nodes");
    if last < least {
        return Err(Failure::Usage(format!(
            "N is {}{last}, but {reason}",
            if is_range { "at most " } else { "" }
        )));
    }
    if first < least {
        note(format_args!("skipped n = {first}..{}: {reason}", least - 1));
    }
    Ok(first.max(least)..=last)
}

/// Refuses a search past its limit, and a hopeless one unless the user insists.
fn check_size(search: &Search, sizes: &RangeInclusive<u64>, force: bool) -> Outcome {
    let (last, limit) = (*sizes.end(), search.max_nodes());
    let time = Duration::try_from_secs_f64(rough_seconds(search, sizes)).unwrap_or(Duration::MAX);
    if last <= limit && (force || time <= HOPELESS) {
        return Ok(());
    }
    let sets = search.size(last)?.step_sets.map_or("over 10^38".into(), |sets| sets.to_string());
    Err(Failure::Usage(if last > limit {
        format!(
            "N is {last}, with {sets} step sets, but the limit for this many steps is {limit}, even with --force"
        )
    } else {
        let time = rough(time);
        format!(
            "this search may take {time} on one core (n = {last} has {sets} step sets); add --force to start it anyway"
        )
    }))
}

/// The estimated time of a range, from at most 256 of its sizes.
fn rough_seconds(search: &Search, sizes: &RangeInclusive<u64>) -> f64 {
    let stride = (sizes.end() - sizes.start()) / 256 + 1;
    let samples = (0..)
        .map(|index| sizes.start() + stride / 2 + index * stride)
        .take_while(|n| sizes.contains(n));
    let times =
        samples.filter_map(|n| search.size(n).ok()).map(|size| size.rough_time.as_secs_f64());
    times.sum::<f64>() * stride as f64
}
