//! What the panes show, how far they are scrolled, and the commands that keys give.

use std::time::{Duration, Instant};

use zx_machine::Key;
use zx_session::{Action, DEBUGGER_KEYS, Inspection, Mode, Session};

const REFRESH: Duration = Duration::from_millis(200);

pub struct DebuggerPanel {
    pub inspection: Inspection,
    /// That of the stop before this one.
    pub(super) earlier: Inspection,
    /// The machine's time as it was looked at, and when that was.
    seen: (u64, Instant),
    /// Rows by which the user has moved the listing from what is next, and the variables from their start.
    pub(super) scroll: isize,
    pub(super) variables_scroll: usize,
    /// The register that memory is shown from, and by how many rows the user has moved that.
    pub(super) pointer: (&'static str, isize),
}

impl DebuggerPanel {
    pub fn new(session: &Session) -> DebuggerPanel {
        let inspection = session.inspect();
        let seen = (session.machine().time(), Instant::now());
        DebuggerPanel {
            earlier: inspection.clone(),
            inspection,
            seen,
            scroll: 0,
            variables_scroll: 0,
            pointer: ("HL", 0),
        }
    }

    /// Looks at the session again if that is due, and returns whether anything has changed.
    pub fn follow(&mut self, session: &Session, is_stale: bool) -> bool {
        let time = session.machine().time();
        let has_moved = session.mode() == Mode::Stopped && time != self.seen.0;
        // A command at the terminal may have changed a variable or a breakpoint.
        if !has_moved && !is_stale && self.seen.1.elapsed() < REFRESH {
            return false;
        }
        let old = std::mem::replace(&mut self.inspection, session.inspect());
        self.seen = (time, Instant::now());
        let has_changed = old != self.inspection;
        let is_in_code = old.code.is_some() || self.inspection.code.is_some();
        if old.steps != self.inspection.steps || (is_in_code && old.time != self.inspection.time) {
            self.earlier = old;
            self.scroll = 0;
        }
        has_changed
    }

    /// The command that a key gives. In machine code that has no source, a step is an instruction.
    pub fn command(&self, action: Action) -> Option<&'static str> {
        let action = if action == Action::BreakIn { Action::Press(Key::Enter) } else { action };
        let lacks_source = self.inspection.code.as_ref().is_some_and(|code| code.file.is_none());
        Some(match DEBUGGER_KEYS.iter().find(|known| known.0 == action)?.2 {
            "step" if lacks_source => "stepi",
            "back" if lacks_source => "reverse-stepi",
            command => command,
        })
    }

    /// The index of the line or the row that is next, and how many there are.
    pub(super) fn current(&self) -> (usize, usize) {
        let Inspection { lines, site, code, .. } = &self.inspection;
        match code {
            Some(code) => (code.current, code.rows.len()),
            None => (lines.iter().position(|line| line.number == site.line).unwrap_or(0), lines.len()),
        }
    }

    pub fn scroll_listing(&mut self, by: isize) {
        let (current, count) = self.current();
        self.scroll = (self.scroll + by).clamp(-(current as isize), count.saturating_sub(1 + current) as isize);
    }

    /// Scrolls the variables, or in machine code the memory.
    pub fn scroll_state(&mut self, by: isize) {
        let last = self.inspection.variables.len().saturating_sub(1);
        match self.inspection.code {
            Some(_) => self.pointer.1 = (self.pointer.1 + by) % 0x1000,
            None => self.variables_scroll = self.variables_scroll.saturating_add_signed(by).min(last),
        }
    }

    pub fn show_memory_at(&mut self, register: &'static str) {
        self.pointer = (register, 0);
    }
}
