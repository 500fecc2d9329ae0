//! The window, the terminal and the pages.

#[cfg(all(target_os = "linux", feature = "window"))]
mod controls;
#[cfg(all(target_os = "linux", feature = "window"))]
mod desktop;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod terminal_pixels;
mod typing;
mod web;
#[cfg(all(target_os = "linux", feature = "window"))]
pub mod window;
