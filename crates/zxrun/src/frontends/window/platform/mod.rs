//! What minifb leaves undone, or gets wrong, on each system.

#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "unix/mod.rs")]
mod current;

pub use self::current::{Input, lacks_title_bars, prepare};
