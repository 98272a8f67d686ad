//! From arguments to answers: one module for each command, and what they share.

mod cases;
mod check;
mod export;
mod net;
mod search;

use std::io::Write;

use crate::cards::Trick;
use crate::report::answers::{Answer, balling, cards, watch};
use crate::tables::{self, Operands};
use clap::CommandFactory;

use crate::cli::arguments::{
    Arguments, Balling, Batch, Cards, Command, Dealing, Global, Net, Views, Watch,
};
use crate::cli::failure::{Failure, Result, note};
use crate::cli::presenter::Presenter;
use crate::cli::streams::{Input, Stdout};

/// What every command has: the output, and the flags that all of them take.
struct Session<'a> {
    out: &'a Stdout,
    global: &'a Global,
}

pub fn run(arguments: Arguments, out: &Stdout) -> Result {
    let mut session = Session { out, global: &arguments.global };
    match arguments.command {
        Command::Balling { n, m, batch, command: None } => {
            session.answer_each(["N", "M"], [n, m], &batch, balling::Best::find)
        }
        Command::Watch { n, k, batch, command: None } => {
            session.answer_each(["N", "K"], [n, k], &batch, watch::WorstCase::find)
        }
        Command::Cards { n, m, batch, command: None } => {
            session.answer_each(["N", "M"], [n, m], &batch, cards::Deals::find)
        }
        Command::Balling { n, batch, .. }
        | Command::Watch { n, batch, .. }
        | Command::Cards { n, batch, .. }
            if n.is_some() || batch != Batch::default() =>
        {
            Err(Failure::usage(
                "operands, --input, --columns, --explain and --svg go after the whole command",
            ))
        }
        Command::Balling { command: Some(Balling::Score { n, k, batch }), .. } => {
            session.answer_each(["N", "K"], [n, k], &batch, balling::Score::find)
        }
        Command::Watch { command: Some(Watch::Best { n, batch }), .. } => {
            session.answer_each(["N"], [n], &batch, watch::Best::find)
        }
        Command::Watch { command: Some(Watch::Route { n, k, ends, views }), .. } => {
            session.answer_one(&views, || Ok(watch::Route::find(n, k, ends.into())?))
        }
        Command::Cards { command: Some(Cards::Deal { dealing, card, deck, slots }), .. } => {
            session.answer_one(&dealing.views, || replay(&dealing, card, deck, slots))
        }
        Command::Cards { command: Some(Cards::Plan { dealing, to }), .. } => {
            session.answer_one(&dealing.views, || Ok(cards::Plan::find(trick(&dealing)?, to)?))
        }
        Command::Net(Net::Stats { graph, flags, batch }) => {
            net::stats(session, &graph, flags.into(), &batch)
        }
        Command::Net(Net::Check(arguments)) => check::run(session, &arguments),
        Command::Net(Net::Assess { graph, flags, compare, batch }) => {
            net::assess(session, &graph, flags.into(), compare, &batch)
        }
        Command::Net(Net::Place(arguments)) => net::place(session, &arguments),
        Command::Net(Net::Route(arguments)) => net::route(session, &arguments),
        Command::Net(Net::Export(arguments)) => export::run(session, &arguments),
        Command::Net(Net::Search(arguments)) => search::search(session, &arguments),
        Command::Net(Net::Largest(arguments)) => search::largest(session, &arguments),
        Command::Net(Net::Merge(arguments)) => search::merge(session, &arguments),
        Command::Cases(arguments) => cases::run(session, &arguments),
        Command::Completions { shell } => {
            session.refuse_json("completions")?;
            // The generator would panic on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "ringstep", &mut script);
            Ok(session.out.write_all(&script)?)
        }
    }
}

impl Session<'_> {
    fn answer_one<A: Answer>(self, views: &Views, find: impl FnOnce() -> Result<A>) -> Result {
        Presenter::new(self.out, self.global, views, &[])?.show(&find()?)
    }

    /// Answers the query in the arguments, or if there is none, each query of the input.
    fn answer_each<const COUNT: usize, A: Answer>(
        self,
        names: [&'static str; COUNT],
        given: [Option<u64>; COUNT],
        batch: &Batch,
        find: impl Fn([u64; COUNT]) -> std::result::Result<A, crate::Error>,
    ) -> Result {
        if given[0].is_some() {
            refuse_input(batch)?;
            if let Some(missing) = given.iter().position(Option::is_none) {
                let name = names[missing];
                let all = names.join(" and ");
                return Err(Failure::Usage(format!(
                    "{name} is missing: give {all}, or neither to read them from the input"
                )));
            }
            return self
                .answer_one(&batch.views, || Ok(find(given.map(Option::unwrap_or_default))?));
        }
        let mut presenter = Presenter::new(self.out, self.global, &batch.views, &[batch.source()])?;
        let (input, options) = Input::open(batch, &names.join(" and "), self.out)?;
        let at_prompt = options.at_prompt;
        let mut queries = Operands::new(input, names, options)?;
        until_end(at_prompt, || {
            let Some((line, query)) = queries.next(&mut note)? else { return Ok(false) };
            let shown =
                find(query).map_err(Failure::from).and_then(|answer| presenter.show(&answer));
            shown.map_err(|failure| failure.at_line(line))?;
            Ok(true)
        })
    }

    fn start_threads(&self) -> Result {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.global.threads.unwrap_or(0));
        pool.build_global().map_err(|error| {
            Failure::Unable(format!("cannot start threads: {error}; try --threads 1"))
        })
    }

    fn refuse_json(&self, command: &str) -> Result {
        if self.global.json {
            return Err(Failure::Usage(format!(
                "{command} has its own format, so --json does not apply"
            )));
        }
        Ok(())
    }
}

/// Answers queries until there are no more. At a prompt, a bad one is pointed out and ends nothing.
/// `answer_next` tells whether there was a query.
#[inline]
fn until_end(at_prompt: bool, mut answer_next: impl FnMut() -> Result<bool>) -> Result {
    loop {
        match answer_next() {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(failure @ Failure::Usage(_)) if at_prompt => {
                failure.report();
            }
            Err(failure) => return Err(failure),
        }
    }
}

/// For a command that was given its query as arguments.
fn refuse_input(batch: &Batch) -> Result {
    match batch.input {
        Some(_) => Err(Failure::usage("give the query as arguments or with --input, not both")),
        None if batch.columns.columns.is_some() => Err(Failure::usage(
            "--columns chooses among the columns of an input, so give no query as arguments",
        )),
        None => Ok(()),
    }
}

fn trick(dealing: &Dealing) -> Result<Trick> {
    Ok(Trick::new(dealing.n, dealing.m)?.reverse(dealing.reverse))
}

fn replay(
    dealing: &Dealing,
    card: u64,
    deck: Option<String>,
    slots: Option<String>,
) -> Result<cards::Replay> {
    let trick = trick(dealing)?;
    let deck = deck.map(|list| tables::parse_list(&list)).transpose();
    let deck = deck.map_err(|why| Failure::Usage(format!("--deck: {why}")))?;
    let slots = slots.map(|list| tables::parse_slots(&list, dealing.m)).transpose();
    let slots = slots.map_err(|why| Failure::Usage(format!("--slots: {why}")))?;
    Ok(cards::Replay::find(trick, card, deck, slots)?)
}
