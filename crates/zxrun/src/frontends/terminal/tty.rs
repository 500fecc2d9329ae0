//! Taking the terminal, and giving it back as it was.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crossterm::event::{self, KeyboardEnhancementFlags as Flags};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::{cursor, execute, terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Columns and rows. A serial line may not know them.
pub fn size() -> (usize, usize) {
    match terminal::size() {
        Ok((columns @ 1.., rows @ 1..)) => (columns.into(), rows.into()),
        _ => (80, 24),
    }
}

/// A terminal that has hung up no longer answers as one.
pub fn has_vanished() -> bool {
    !io::stdin().is_terminal()
}

/// Whether the terminal will report the release of a key. Call it in full screen, before any key is read.
#[cfg(unix)]
pub fn reports_releases() -> bool {
    use std::io::Write;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// The kitty protocol's flags, then the device's attributes, which nearly every terminal gives.
    const QUERY: &[u8] = b"\x1b[?u\x1b[c";
    const PATIENCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 300_000_000 };

    // crossterm would wait two seconds for a terminal that never answers, so it asks only one that has just done so.
    let (input, mut out) = (io::stdin(), io::stdout());
    let mut watched = [PollFd::new(&input, PollFlags::IN)];
    out.write_all(QUERY).and_then(|()| out.flush()).is_ok()
        && poll(&mut watched, Some(&PATIENCE)).is_ok()
        && watched[0].revents() == PollFlags::IN
        && terminal::supports_keyboard_enhancement().unwrap_or(false)
}

/// The Windows console always does.
#[cfg(not(unix))]
pub fn reports_releases() -> bool {
    true
}

/// Raw mode on the alternate screen, until it is dropped.
pub struct FullScreen;

impl FullScreen {
    pub fn enter() -> io::Result<FullScreen> {
        static HOOK: Once = Once::new();
        // Unwinding comes too late: by then the message is on the alternate screen, and would go with it.
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if std::thread::current().name() == Some("main") {
                    restore();
                }
                report(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, SeqCst);
        let screen = FullScreen;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        // These are extras, which a terminal that lacks them ignores.
        let flags = Flags::DISAMBIGUATE_ESCAPE_CODES | Flags::REPORT_EVENT_TYPES | Flags::REPORT_ALTERNATE_KEYS;
        let _ = execute!(io::stdout(), event::EnableBracketedPaste, event::EnableFocusChange);
        let _ = execute!(io::stdout(), event::PushKeyboardEnhancementFlags(flags));
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

/// Each step is tried whatever became of the last.
pub fn restore() {
    if !IS_TAKEN.swap(false, SeqCst) {
        return;
    }
    let mut out = io::stdout();
    let _ = execute!(out, event::PopKeyboardEnhancementFlags);
    let _ = execute!(out, event::DisableFocusChange, event::DisableBracketedPaste);
    let _ = execute!(out, SetAttribute(Attribute::Reset), cursor::Show, terminal::EnableLineWrap);
    let _ = execute!(out, terminal::LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}
