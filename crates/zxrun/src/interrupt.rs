//! Ctrl-C and the other requests to end, as a flag that hosts poll.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};

/// What shells report for a command that Ctrl-C ended.
pub const STATUS: u8 = 130;
/// How long a host gets to wind up. Only one that is stuck, say on a full pipe, needs more.
const GRACE: Duration = Duration::from_secs(3);

static REQUESTED: AtomicBool = AtomicBool::new(false);

pub fn listen() -> Result<()> {
    ctrlc::set_handler(|| {
        REQUESTED.store(true, Ordering::Relaxed);
        std::thread::sleep(GRACE);
        let _ = crossterm::terminal::disable_raw_mode();
        std::process::exit(STATUS.into());
    })
    .context("cannot listen for Ctrl-C")
}

pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}
