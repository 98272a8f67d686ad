//! Where a route goes.

/// The two ends of a route, counted from 0.
#[allow(missing_docs)]
#[derive(Clone, Copy)]
pub struct Ends {
    pub from: u64,
    pub to: u64,
}
