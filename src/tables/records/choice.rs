//! Which of the lines of text above a row is its header.

use crate::tables::dialect::Dialect;
use crate::tables::error::{Doubt, Notes};
use crate::tables::header::Header;
use crate::tables::lines::Line;
use crate::tables::signature;

/// A line of text that waits for the next row, with each way to read it as a header.
pub struct Candidate {
    pub line: Line,
    pub readings: Vec<Header>,
}

/// The header, if there is one, and the other lines.
pub struct Choice<'a> {
    pub header: Option<Header>,
    pub titles: Vec<&'a Line>,
}

/// Finds the header of `row` among the text above it. A header may have several lines, and the best of them comes first.
pub fn choose<'a>(texts: &'a [Candidate], row: &Line, notes: &mut Notes<'_>) -> Choice<'a> {
    let mut fitting = Vec::new();
    let mut sure_misfit = None;
    for text in texts {
        let first_sure = text.readings.iter().find(|reading| reading.is_sure);
        let mut readings =
            text.readings.iter().filter(|reading| reading.is_sure || first_sure.is_none());
        if let Some(header) = readings.find_map(|reading| reading.fitted(row)) {
            fitting.push((header, &text.line));
        } else if let Some(header) = first_sure {
            // Words with spaces between them, above a signature, are a title however they sound.
            if header.dialect != Dialect::Plain || signature::find_all(&row.text).is_empty() {
                sure_misfit = Some(header);
            }
        }
    }
    // A sure header comes first, then one with more known names, then one nearer to the row.
    fitting.sort_by_key(|(header, _)| {
        std::cmp::Reverse((header.is_sure, header.known_names(), header.line))
    });
    let has_good_fit = fitting.iter().any(|(header, _)| header.is_sure || header.known_names() > 1);
    if let Some(header) = sure_misfit
        && !has_good_fit
    {
        // The row is then an error that names this header, unless it is only short of some cells.
        let others = texts.iter().map(|text| &text.line).filter(|line| line.number != header.line);
        return Choice { header: Some(header.clone()), titles: others.collect() };
    }

    let mut titles: Vec<&Line> = texts.iter().map(|text| &text.line).collect();
    let mut chosen: Option<Header> = None;
    for (header, line) in fitting {
        match &mut chosen {
            None => chosen = Some(header),
            Some(best) if header.dialect == best.dialect && !header.is_prose => {
                if header.known_names() == 0 {
                    let text =
                        format_args!("took {} for another line of the header", line.quoted());
                    notes.add(Doubt::SecondHeader, line.number, text);
                }
                best.fill_gaps_from(header);
            }
            Some(_) => continue,
        }
        titles.retain(|title| title.number != line.number);
    }
    Choice { header: chosen, titles }
}
