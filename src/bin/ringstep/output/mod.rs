//! Everything that leaves the program. A command computes an [`Answer`]; text, JSON, an explanation
//! and a picture are views of it.

pub mod export;
pub mod file;
pub mod progress;
pub mod value;

use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;

use crate::cli::{Global, Views};
use crate::explain::Explanation;
use crate::failure::{Failure, Outcome};
use crate::picture::Canvas;
use value::Record;

pub type Stdout = BufWriter<StdoutLock<'static>>;

pub trait Answer {
    /// The plain answer, in whole lines.
    fn write_text(&self, out: &mut Stdout) -> io::Result<()>;
    /// The inputs and the results, for JSON.
    fn record(&self) -> Record;
    fn explain(&self) -> Outcome<Explanation>;
    fn draw(&self) -> Outcome<Canvas>;
}

/// Shows answers in the views that the flags ask for.
pub struct Presenter<'a> {
    pub out: &'a mut Stdout,
    json: bool,
    explain: bool,
    svg: Option<&'a Path>,
    force: bool,
    shown: u64,
}

impl<'a> Presenter<'a> {
    pub fn new(out: &'a mut Stdout, global: &Global, views: &'a Views) -> Outcome<Self> {
        let svg = views.svg.as_deref();
        svg.map_or(Ok(()), |path| file::check_writable(path, global.force))?;
        Ok(Presenter {
            out,
            json: global.json,
            explain: views.explain,
            svg,
            force: global.force,
            shown: 0,
        })
    }

    /// Whether answers are bare text, one after another.
    pub fn is_plain(&self) -> bool {
        !self.json && !self.explain
    }

    #[inline]
    pub fn show(&mut self, answer: &impl Answer) -> Outcome {
        if self.is_plain() && self.svg.is_none() {
            return Ok(answer.write_text(self.out)?);
        }
        self.show_views(answer)
    }

    fn show_views(&mut self, answer: &dyn Answer) -> Outcome {
        self.shown += 1;
        if self.svg.is_some() && self.shown > 1 {
            return Err(Failure::usage("--svg draws one query, and this is a second"));
        }
        let explanation = self.explain.then(|| answer.explain()).transpose()?;
        if self.json {
            let mut record = answer.record();
            record.extend(explanation.into_iter().flat_map(Explanation::into_record));
            value::write_json(self.out, &record)?;
        } else {
            if self.shown > 1 && self.explain {
                writeln!(self.out)?;
            }
            answer.write_text(self.out)?;
            explanation.map_or(Ok(()), |explanation| explanation.write_text(self.out))?;
        }
        if let Some(path) = self.svg {
            let picture = answer.draw()?.finish();
            file::write_whole(path, self.force, |file| file.write_all(picture.as_bytes()))?;
        }
        Ok(())
    }
}

/// Writes numbers on one line, with spaces between them.
#[inline]
pub fn write_numbers<T: itoa::Integer>(
    out: &mut (impl Write + ?Sized),
    numbers: &[T],
) -> io::Result<()> {
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            out.write_all(b" ")?;
        }
        out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    }
    out.write_all(b"\n")
}
