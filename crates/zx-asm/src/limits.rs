//! What keeps any source from taking much time or memory. The manual states each of these.

/// Brackets and signs within each other.
pub const MAX_BRACKETS: usize = 100;
/// Macros, repeats and includes within each other.
pub const MAX_NESTING: usize = 1000;
/// Modules within each other, and defines that stand for other defines.
pub const MAX_DEPTH: usize = 32;
pub const MAX_NAME_LENGTH: usize = 255;
pub const MAX_PASSES: u32 = 40;
/// The work that expansions may add to one pass, counted in tokens.
pub const MAX_EXPANSION: usize = 3_000_000;
/// However long a source is, it may take this many passes.
pub const MIN_PASSES: u32 = 4;
/// Any further pass begins only while those before it have read fewer tokens than this.
pub const MAX_WORK: usize = 6_000_000;
/// The bytes that one pass writes, which is more than memory holds because an ORG may go back.
pub const MAX_OUTPUT: usize = 4 << 20;
/// Errors and warnings are each cut off here.
pub const MAX_DIAGNOSTICS: usize = 50;
