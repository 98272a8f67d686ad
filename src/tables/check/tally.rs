//! Compares the figures of measured rows, and counts them for each file and for the whole run.

use std::path::{Path, PathBuf};

use super::{Column, Distances, Event, Finding, Item, Summary, agreement};
use crate::report::value::Value;
use crate::tables::{Entry, Figure};

#[derive(Default)]
pub struct Tally {
    file: PathBuf,
    columns: [Column; Figure::ALL.len()],
    pub summary: Summary,
}

impl Tally {
    pub fn add<E>(
        &mut self,
        item: Item,
        tell: &mut impl FnMut(&Path, Event<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        match item {
            Item::Start(file) => {
                self.file = file;
                self.summary.files += 1;
            }
            Item::Row(entry, distances) => {
                self.summary.rows += 1;
                for (figure, published) in &entry.figures {
                    if let Some(finding) =
                        self.compare(&entry, distances.as_ref(), *figure, published)
                    {
                        tell(&self.file, Event::Wrong(&finding))?;
                        self.columns[*figure as usize].first_wrong.get_or_insert(finding);
                    }
                }
            }
            Item::Note(note) => tell(&self.file, Event::Note(note))?,
            Item::Unreadable(why) => {
                self.summary.unreadable += 1;
                tell(&self.file, Event::Unreadable(why))?;
            }
            Item::End => {
                let columns = std::mem::take(&mut self.columns);
                for ((cells, wrong), column) in self.summary.figures.iter_mut().zip(&columns) {
                    *cells += column.cells;
                    *wrong += column.wrong;
                }
                tell(&self.file, Event::End(&columns))?;
            }
        }
        Ok(())
    }

    /// Counts one published figure, and gives its finding if it is wrong.
    fn compare(
        &mut self,
        entry: &Entry,
        distances: Option<&Distances>,
        figure: Figure,
        published: &str,
    ) -> Option<Finding> {
        let network = &entry.network;
        let computed: Value = match figure {
            Figure::Nodes => network.n().into(),
            Figure::Degree => network.degree().into(),
            Figure::Diameter => distances.map(|distances| distances.diameter).into(),
            Figure::MeanDistance => distances.map(|distances| distances.mean).into(),
            Figure::DistanceSum => distances.map(|distances| distances.sum).into(),
            Figure::Links => network.link_count().into(),
        };
        let is_mean_over = |count| {
            figure == Figure::MeanDistance
                && distances
                    .is_some_and(|distances| agreement::is_mean(published, distances.sum, count))
        };
        let agrees = match computed {
            Value::Integer(value) => agreement::is_integer(published, value as u128),
            Value::Null => agreement::is_none(published),
            _ => is_mean_over(network.n() - 1),
        };
        let column = &mut self.columns[figure as usize];
        let divides_by_n = (!agrees || column.all_divide_by_n()) && is_mean_over(network.n());
        column.cells += 1;
        if divides_by_n {
            column.by_n += 1;
        }
        if agrees {
            return None;
        }
        column.wrong += 1;
        let published = published.to_owned();
        Some(Finding {
            line: entry.line,
            network: network.clone(),
            figure,
            published,
            computed,
            divides_by_n,
        })
    }
}
