//! Answers for people: explained in words and tables, and drawn. This needs the feature `report`.
//!
//! A [`Report`] holds one question with its answer. Its [`Explanation`] is a list of [`Block`]s,
//! and its picture is SVG text. Wording and looks may change between releases.
//!
//! ```
//! use ringstep::report::{Block, Report};
//!
//! let report = Report::watch(47, 11)?;
//! assert!(report.svg()?.starts_with("<svg"));
//! let explanation = report.explain()?;
//! assert!(matches!(&explanation.blocks()[0], Block::Paragraph(text) if text.contains("47 minutes")));
//! # Ok::<(), ringstep::Error>(())
//! ```

#[doc(hidden)]
pub mod answers;
mod explain;
mod explanation;
#[doc(hidden)]
pub mod lesson;
mod picture;
#[doc(hidden)]
pub mod play;
mod route_ends;
mod usual_names;
#[doc(hidden)]
pub mod value;

pub use explanation::{Block, Explanation};
#[doc(hidden)]
pub use picture::records::{RecordCell, draw_records};
#[doc(hidden)]
pub use route_ends::Ends;

use crate::Error;
use crate::cards::Trick;
use crate::circulant::{Circulant, unobserved};
use answers::{Answer, balling, cards, design, net, route, watch};

/// One question with its answer, ready to be explained or drawn.
///
/// Each constructor has the limits and the cost of the function that it names.
pub struct Report(Box<dyn Answer + Send + Sync>);

impl Report {
    fn of(answer: Result<impl Answer + Send + Sync + 'static, Error>) -> Result<Self, Error> {
        Ok(Report(Box::new(answer?)))
    }

    /// For [`balling::best`](crate::balling::best).
    pub fn balling(n: u64, max_stride: u64) -> Result<Self, Error> {
        Self::of(balling::Best::find([n, max_stride]))
    }

    /// For [`balling::score`](crate::balling::score).
    pub fn balling_score(n: u64, stride: u64) -> Result<Self, Error> {
        Self::of(balling::Score::find([n, stride]))
    }

    /// For [`watch::worst_case`](crate::watch::worst_case).
    pub fn watch(n: u64, k: u64) -> Result<Self, Error> {
        Self::of(watch::WorstCase::find([n, k]))
    }

    /// For [`watch::route`](crate::watch::route).
    pub fn watch_route(n: u64, k: u64, from: u64, to: u64) -> Result<Self, Error> {
        Self::of(watch::Route::find(n, k, Ends { from, to }))
    }

    /// For [`cards::deals`](crate::cards::deals).
    pub fn cards(n: u64, piles: u64) -> Result<Self, Error> {
        Self::of(cards::Deals::find([n, piles]))
    }

    /// For [`Trick::plan`].
    pub fn cards_plan(trick: Trick, position: u64) -> Result<Self, Error> {
        Self::of(cards::Plan::find(trick, position))
    }

    /// For [`Circulant::stats`].
    pub fn network(network: &Circulant) -> Result<Self, Error> {
        Self::of(net::Figures::find(network.clone(), net::Form::Summary, unobserved))
    }

    /// For [`Circulant::route`].
    pub fn network_route(network: &Circulant, from: u64, to: u64) -> Result<Self, Error> {
        let router = route::Router::new(network.clone(), false, false, unobserved)?;
        Self::of(router.route(Ends { from, to }, unobserved))
    }

    /// For [`Circulant::assess`], beside the [`usual_choices`](Circulant::usual_choices).
    pub fn network_design(network: &Circulant) -> Result<Self, Error> {
        Self::of(design::Design::find(network.clone(), net::Form::Summary, true, unobserved))
    }

    /// The reasons for the answer. Large inputs get a summary.
    pub fn explain(&self) -> Result<Explanation, Error> {
        self.0.explain()
    }

    /// A picture, as an SVG document of under 1 MB.
    pub fn svg(&self) -> Result<String, Error> {
        self.0.draw()
    }
}
