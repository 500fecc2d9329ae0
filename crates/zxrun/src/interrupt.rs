//! Ctrl-C and the other requests to end, as flags that hosts poll.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::{Context, Result};
use signal_hook::{consts, flag};

/// What shells report for a command that Ctrl-C ended.
pub const STATUS: u8 = 130;
/// How long a host gets to wind up. Only one that is stuck, say on a full pipe, needs more.
const GRACE: Duration = Duration::from_secs(3);

static CTRL_C: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static TERMINATED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static CTRL_C_BREAKS_IN: AtomicBool = AtomicBool::new(false);

/// `restore` gives the terminal back, if the process has to be ended by force.
pub fn listen(restore: fn()) -> Result<()> {
    let signals = [
        (consts::SIGINT, &CTRL_C),
        (consts::SIGTERM, &TERMINATED),
        #[cfg(unix)]
        (consts::SIGHUP, &TERMINATED),
    ];
    for (signal, raised) in signals {
        flag::register(signal, Arc::clone(raised)).context("cannot listen for Ctrl-C")?;
    }
    std::thread::spawn(move || {
        loop {
            let was_raised = requested();
            std::thread::sleep(if was_raised { GRACE } else { GRACE / 16 });
            if was_raised {
                // On a thread of its own, since it may get stuck as the host did.
                std::thread::spawn(restore);
                std::thread::sleep(GRACE / 16);
                let _ = crossterm::terminal::disable_raw_mode();
                std::process::exit(STATUS.into());
            }
        }
    });
    Ok(())
}

/// Whether to end.
pub fn requested() -> bool {
    TERMINATED.load(Relaxed) || (CTRL_C.load(Relaxed) && !CTRL_C_BREAKS_IN.load(Relaxed))
}

/// From now on Ctrl-C asks for the debugger, and only the other signals ask to end.
pub fn let_ctrl_c_break_in() {
    CTRL_C_BREAKS_IN.store(true, Relaxed);
}

pub fn wants_break() -> bool {
    CTRL_C_BREAKS_IN.load(Relaxed) && CTRL_C.load(Relaxed)
}

/// As [`wants_break`], and the request is then answered.
pub fn take_break() -> bool {
    CTRL_C_BREAKS_IN.load(Relaxed) && CTRL_C.swap(false, Relaxed)
}
