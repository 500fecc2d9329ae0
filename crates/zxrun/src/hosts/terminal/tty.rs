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
        // These are extras. Asking whether the terminal has them would stall on one that does not answer.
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
