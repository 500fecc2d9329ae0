//! Taking the terminal, and giving it back as it was.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Once, OnceLock};

use crossterm::event::{self, KeyboardEnhancementFlags as Flags};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::{cursor, execute, terminal};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static ERASER: OnceLock<&str> = OnceLock::new();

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

/// A character's width and height in pixels, if the terminal has told its driver.
pub fn cell() -> Option<(usize, usize)> {
    let size = terminal::window_size().ok()?;
    Some((size.width.checked_div(size.columns)?.into(), size.height.checked_div(size.rows)?.into()))
}

/// tmux and screen answer for themselves, not for the terminal that shows them.
pub fn is_multiplexed() -> bool {
    std::env::var_os("TMUX").is_some()
        || std::env::var("TERM").is_ok_and(|name| name.starts_with("tmux") || name.starts_with("screen"))
}

/// Raw mode on the alternate screen, until it is dropped.
pub struct FullScreen {
    /// These would spoil the screen, so they are printed when it is given back.
    pub messages: Vec<String>,
}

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
        let screen = FullScreen { messages: Vec::new() };
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(screen)
    }

    /// Asks for pastes, focus and the releases of keys. A terminal that lacks them ignores it.
    pub fn enable_extras(&self) {
        let flags = Flags::DISAMBIGUATE_ESCAPE_CODES | Flags::REPORT_EVENT_TYPES | Flags::REPORT_ALTERNATE_KEYS;
        let _ = execute!(io::stdout(), event::EnableBracketedPaste, event::EnableFocusChange);
        let _ = execute!(io::stdout(), event::PushKeyboardEnhancementFlags(flags));
    }

    /// Codes to send first when the terminal is given back, however that comes about.
    pub fn erase_with(&self, codes: &'static str) {
        ERASER.get_or_init(|| codes);
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
        for message in &self.messages {
            crate::console::note(message);
        }
    }
}

/// Each step is tried whatever became of the last.
pub fn restore() {
    if !IS_TAKEN.swap(false, SeqCst) {
        return;
    }
    let mut out = io::stdout();
    let _ = execute!(out, Print(ERASER.get().unwrap_or(&"")));
    let _ = execute!(out, event::PopKeyboardEnhancementFlags);
    let _ = execute!(out, event::DisableFocusChange, event::DisableBracketedPaste);
    let _ = execute!(out, SetAttribute(Attribute::Reset), cursor::Show, terminal::EnableLineWrap);
    let _ = execute!(out, terminal::LeaveAlternateScreen);
    let _ = terminal::disable_raw_mode();
}
