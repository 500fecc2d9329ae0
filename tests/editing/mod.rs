//! The tools that change a listing, and those that serve it to an editor or a browser.

mod backups;
mod debugger;
mod following;
mod language_server;
mod mending;
mod pictures;
#[cfg(target_os = "linux")]
mod recordings;
mod same_run;
mod serving;
mod spacing;
