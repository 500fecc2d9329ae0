//! Exit statuses, beyond those of a run's own ending.

/// A file has faults, and the work was done on what could be read.
pub const FAULTY: u8 = 1;
/// A bad option, or a file that cannot be read or written.
pub const TROUBLE: u8 = 2;
