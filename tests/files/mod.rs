//! Tapes, snapshots, spreadsheets and what releases stored.

mod loading;
#[cfg(target_os = "linux")]
mod recordings;
mod released;
mod rzx;
mod saving;
mod sheets;
#[cfg(target_os = "linux")]
mod snapshots;
mod tapes;
#[cfg(target_os = "linux")]
mod worn;
