//! What mending finds in a listing.

use zx_listing::{Edit, Span};

/// What is wrong with a scanned listing. Each edit replaces whole rows.
#[derive(Clone, Debug, Default)]
pub struct Mending {
    /// The lines that have one likely reading, in the order of the text.
    pub mends: Vec<Edit>,
    pub doubts: Vec<Doubt>,
    /// Whether there were so many faults that some were not looked at.
    pub is_cut_short: bool,
}

/// A line that has more than one likely reading, or one that is too bold to make unasked.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub span: Span,
    /// The texts that could stand there, the likeliest first.
    pub readings: Vec<String>,
}
