//! What the text above a row is: titles, and the lines of a header.

use super::{Rows, Schema};
use crate::tables::error::{Error, Fault, Note, Notes};
use crate::tables::header::Header;
use crate::tables::row::Row;

impl Rows<'_> {
    /// Whether these names are a header, whatever follows them.
    pub(super) fn is_sure(&self, header: &Header, schema: &impl Schema) -> bool {
        self.options.columns.as_ref().is_some_and(|columns| columns.are_named_in(header))
            || (!header.is_prose && schema.insists_on(header))
    }

    /// Decides what the waiting text is, now that `row` follows it.
    pub(super) fn settle(
        &mut self,
        row: &Row,
        schema: &impl Schema,
        notes: Notes<'_>,
    ) -> Result<(), Error> {
        let (mut headers, mut titles, mut misfit) = (Vec::new(), Vec::new(), None);
        let fit = |reading: &Header| reading.fitted(row, |cell| schema.holds_query(cell));
        let text = std::mem::take(&mut self.text);
        for (line, readings) in &text {
            let sure = readings.iter().find(|reading| self.is_sure(reading, schema));
            match sure.map_or_else(|| readings.iter().find_map(fit), fit).or_else(|| {
                readings.iter().filter(|reading| self.is_sure(reading, schema)).find_map(fit)
            }) {
                Some(header) => headers.push((header, line)),
                None => {
                    // Names with spaces between them, above a lone signature, are a title.
                    let is_title =
                        |header: &&Header| header.delimiter == ' ' && schema.holds_query(&row.text);
                    misfit = sure
                        .filter(|sure| !is_title(sure))
                        .map(|sure| (sure.clone(), line))
                        .or(misfit);
                    titles.push(line);
                }
            }
        }
        let merit =
            |header: &Header| (self.is_sure(header, schema), header.known_names(), header.line);
        if !headers.iter().any(|(header, _)| merit(header).0 || header.known_names() > 1)
            && let Some((header, line)) = misfit
        {
            titles.retain(|title| title.line != line.line);
            titles.extend(headers.drain(..).map(|(_, line)| line));
            headers.push((header, line));
        }
        headers.sort_by_key(|(header, _)| std::cmp::Reverse(merit(header)));
        let repeats = |header: &Header| {
            self.header
                .iter()
                .chain(&self.loose_header)
                .any(|old| old.is_named(0, &header.names[0][0]))
        };
        let may_follow_rows = |(header, _): &(Header, _)| merit(header).0 || repeats(header);
        if self.has_data && !headers.iter().any(may_follow_rows) {
            return text
                .first()
                .map_or(Ok(()), |(line, _)| Err(line.error(Fault::TextBetweenRows(line.shown()))));
        }
        let mut headers = headers.into_iter();
        let mut header = headers.next().map(|(header, _)| header);
        for (other, line) in headers {
            match &mut header {
                Some(header) if other.delimiter == header.delimiter && !other.is_prose => {
                    if other.known_names() == 0 {
                        notes(Note::SecondHeader { line: line.line, text: line.shown() });
                    }
                    header.merge(other);
                }
                _ => titles.push(line),
            }
        }
        titles.sort_by_key(|title| title.line);
        self.has_title |= !text.is_empty();
        titles
            .into_iter()
            .for_each(|title| notes(Note::Title { line: title.line, text: title.shown() }));
        self.header = header.or_else(|| self.commented_header(row, schema));
        self.header_is_new = true;
        Ok(())
    }

    fn commented_header(&mut self, row: &Row, schema: &impl Schema) -> Option<Header> {
        let mut comment = self.comment.take()?;
        comment.rewrite(comment.content().trim_start_matches('#').to_owned());
        let is_header = |header: &Header| {
            let in_order = self.options.columns.is_some() || header.known_names() == header.width();
            in_order
                && self.is_sure(header, schema)
                && header.split(row).is_ok_and(|cells| cells.len() == header.width())
        };
        Header::readings(&comment)
            .into_iter()
            .find(is_header)
            .map(|header| Header { is_comment: true, ..header })
    }
}
