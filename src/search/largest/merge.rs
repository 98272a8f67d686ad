//! Joins the parts of a search for the largest network.

use std::collections::BTreeMap;

use super::Largest;
use crate::error::{Error, invalid};
use crate::search::Part;

impl Largest {
    /// Joins all parts of one search, in any order and however far each has come. The result is a
    /// whole search, which can run on.
    ///
    /// **Limits.** A part that is missing, or is from another search, is [`Error::Invalid`].
    pub fn merge(parts: impl IntoIterator<Item = Largest>) -> Result<Largest, Error> {
        // For each count of parts, the next size of each.
        let (mut splits, mut merged) =
            (BTreeMap::<u64, BTreeMap<u64, u64>>::new(), None::<Largest>);
        for own in parts {
            let next = splits
                .entry(own.part.count())
                .or_default()
                .entry(own.part.index())
                .or_insert(own.next);
            *next = own.next.min(*next);
            let Some(merged) = &mut merged else {
                merged = Some(own);
                continue;
            };
            let question =
                |largest: &Largest| (largest.search.kernel(Default::default()), largest.diameter);
            if question(merged) != question(&own) {
                return Err(invalid("parts", "come from different searches"));
            }
            merged.best.improve(own.best);
            merged.next_round = merged.next_round.max(own.next_round);
        }
        let mut merged = merged.ok_or_else(|| invalid("parts", "are all missing"))?;
        (merged.part, merged.job, merged.next, merged.times) =
            (Part::WHOLE, None, merged.ceiling, Default::default());
        for (count, nexts) in splits {
            if let Some(missing) = (1..=count).find(|index| !nexts.contains_key(index)) {
                return Err(invalid("parts", format!("lack part {missing}/{count}")));
            }
            merged.next = merged.next.min(nexts.into_values().fold(0, u64::max));
        }
        merged.next = merged.greatest_size(merged.next, true);
        Ok(merged)
    }
}
