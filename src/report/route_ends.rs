//! Where a route goes.

/// The two ends of a route, counted from 0.
#[derive(Clone, Copy)]
pub struct Ends {
    /// The place where the route starts.
    pub from: u64,
    /// The place where the route ends.
    pub to: u64,
}
