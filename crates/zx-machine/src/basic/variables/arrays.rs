//! What a statement keeps while it works out subscripts, or the sizes of a new array.

use crate::basic::index::SlotId;
use crate::memory::Text;

/// An element or a slice in the finding.
#[derive(Clone, Copy, Default)]
pub struct Subscripts {
    /// The size of the next dimension stands here.
    pub size_at: u16,
    /// Subscripts still to come, before any slice.
    pub wanted: u8,
    pub element: u16,
    /// The string to be sliced, once no subscript is wanted.
    pub text: Text,
    pub from: u16,
}

/// An array in the making.
#[derive(Clone, Default)]
pub struct Dim {
    pub slot: SlotId,
    pub sizes: Vec<u16>,
    pub bytes: u16,
}

/// What the running statement has begun and not finished.
#[derive(Clone, Default)]
pub struct Pending {
    pub subscripts: Vec<Subscripts>,
    pub dim: Dim,
}
