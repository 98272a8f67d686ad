//! Shows an answer as text, as JSON, explained or drawn.

use std::io::Write;
use std::path::Path;

use crate::files::Target;
use crate::report::answers::Answer;
use crate::report::value;

use crate::cli::arguments::{Global, Views};
use crate::cli::failure::{Failure, Result};
use crate::cli::signals;
use crate::cli::streams::Stdout;

/// Shows answers in the views that the flags ask for.
pub struct Presenter<'a> {
    pub out: &'a Stdout,
    json: bool,
    explain: bool,
    svg: Option<&'a Path>,
    picture: Option<Target>,
    shown: u64,
}

impl<'a> Presenter<'a> {
    /// `inputs` are the files that the queries come from.
    pub fn new(
        out: &'a Stdout,
        global: &Global,
        views: &'a Views,
        inputs: &[&Path],
    ) -> Result<Self> {
        let svg = views.svg.as_deref();
        let picture = svg.map(|path| signals::target(path, global.force, inputs)).transpose()?;
        Ok(Presenter { out, json: global.json, explain: views.explain, svg, picture, shown: 0 })
    }

    /// Whether answers are bare text, one after another.
    pub fn is_plain(&self) -> bool {
        !self.json && !self.explain
    }

    #[inline]
    pub fn show(&mut self, answer: &impl Answer) -> Result {
        if self.is_plain() && self.svg.is_none() {
            return Ok(answer.write_text(&mut self.out)?);
        }
        self.show_views(answer)
    }

    #[inline(never)]
    fn show_views(&mut self, answer: &impl Answer) -> Result {
        self.shown += 1;
        if self.svg.is_some() && self.shown > 1 {
            return Err(Failure::usage("--svg draws one query, and this is a second"));
        }
        let explanation = if self.explain { Some(answer.explain()?) } else { None };
        if self.json {
            let mut record = answer.record();
            if let Some(explanation) = explanation {
                record.extend(explanation.into_record());
            }
            value::write_json(&mut self.out, &record)?;
        } else if self.explain || self.svg != Some(Path::new("-")) {
            // A picture on standard output takes the place of the plain answer, and stays valid SVG.
            if self.shown > 1 && self.explain {
                writeln!(self.out)?;
            }
            answer.write_text(&mut self.out)?;
            if let Some(explanation) = explanation {
                write!(self.out, "\n{explanation}")?;
            }
        }
        if let Some(target) = self.picture.take() {
            let picture = answer.draw()?;
            self.out.flush()?;
            target.fill(&mut self.out, |out| out.write_all(picture.as_bytes()))?;
        }
        Ok(())
    }
}
