//! The ZX81's ULA, and the television that makes a picture of what it sends.
//!
//! The processor makes the picture by executing it. The ULA turns each such opcode into eight pixels, counts scan
//! lines, and sends the pulses to which the television locks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::beam::BeamPlace;
use crate::raster::{COLUMNS, LEFT, LINES, Raster, TOP};

pub const LINE: u64 = 207;
/// How far into the ULA's count of a line its sync pulse begins.
const SYNC_START: u64 = 16;
/// From the start of a line's sync pulse to the raster's first pixel.
const LEFT_EDGE: u64 = 43;
/// And to the screen's, at four T-states to a column.
const SCREEN_EDGE: u64 = LEFT_EDGE + 4 * LEFT as u64;
/// A television takes a sync pulse for a new line only this long after the last, and makes its own after the second.
const LINE_LOCK: std::ops::Range<u64> = 180..230;
/// The same for a new frame, in lines.
const FRAME_LOCK: std::ops::Range<usize> = 200..340;
/// A longer pulse than this ends a frame.
const LONGEST_LINE_PULSE: u64 = 2 * LINE;
const BLACK_ON_BRIGHT_WHITE: u8 = 0x78;

/// What a ZX81's ULA remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Zx81Ula {
    /// Whether each line's pulse is also an NMI.
    pub makes_nmi: bool,
    /// Whether the processor has begun a pulse, and not yet ended it.
    pub holds_sync: bool,
    /// The row of a character that is being drawn.
    pub line_counter: u8,
    /// T-states to the next line's pulse.
    pub next_pulse: u8,
}

/// The ULA's counts and the television's lock on them, for a saved state. The times are the board's.
#[derive(Clone, Serialize, Deserialize)]
pub struct TelevisionState {
    makes_nmi: bool,
    line_counter: u8,
    next_pulse: u64,
    sync_since: Option<u64>,
    line_start: u64,
    line: u16,
}

impl TelevisionState {
    pub fn is_possible(&self, latest_time: u64) -> bool {
        self.next_pulse.max(self.line_start).max(self.sync_since.unwrap_or(0)) < latest_time
    }
}

#[derive(Clone, Default)]
pub struct Television {
    pub makes_nmi: bool,
    pub line_counter: u8,
    /// When the ULA next sends a line's pulse.
    pub next_pulse: u64,
    /// When the processor began the pulse that it is holding.
    held_since: Option<u64>,
    /// When the television began its line, and which that is.
    line_start: u64,
    line: usize,
    /// Whether a held pulse is drawn, as the black stripes of loading.
    pub shows_sync: bool,
    /// The margin that the ROM makes.
    top_lines: usize,
    drawing: Option<Box<Raster>>,
    /// Whether anything has been drawn in it.
    is_lit: bool,
    pub shown: Option<Arc<Raster>>,
}

impl Television {
    pub fn new(top_lines: u64) -> Television {
        Television { top_lines: top_lines as usize, ..Television::default() }
    }

    pub(crate) fn place(&self, now: u64) -> BeamPlace {
        let within = now.saturating_sub(self.line_start) % LINE;
        let pixel = 2 * ((within + LINE - SCREEN_EDGE) % LINE);
        BeamPlace {
            t_state: self.line as u64 * LINE + within,
            line: self.line as i64 - self.top_lines as i64 - 1,
            pixel,
        }
    }

    pub fn ula(&self, now: u64) -> Zx81Ula {
        let holds_sync = self.held_since.is_some();
        let next_pulse = self.next_pulse.saturating_sub(now) as u8;
        Zx81Ula { makes_nmi: self.makes_nmi, holds_sync, line_counter: self.line_counter, next_pulse }
    }

    pub fn set_ula(&mut self, ula: Zx81Ula, now: u64) {
        self.makes_nmi = ula.makes_nmi;
        self.held_since = ula.holds_sync.then_some(now);
        self.line_counter = ula.line_counter & 7;
        self.next_pulse = now + u64::from(ula.next_pulse);
    }

    pub fn state(&self) -> TelevisionState {
        let Television { makes_nmi, line_counter, next_pulse, held_since: sync_since, line_start, line, .. } = *self;
        TelevisionState { makes_nmi, line_counter, next_pulse, sync_since, line_start, line: line as u16 }
    }

    pub fn restore(&mut self, state: &TelevisionState) {
        self.makes_nmi = state.makes_nmi;
        self.line_counter = state.line_counter & 7;
        self.next_pulse = state.next_pulse;
        self.held_since = state.sync_since;
        self.line_start = state.line_start;
        self.line = state.line.into();
    }

    /// An interrupt has been acknowledged, which starts the ULA's count afresh.
    pub fn restart_line(&mut self, now: u64) {
        self.next_pulse = now + SYNC_START;
    }

    /// Goes on from another time, with nothing to show.
    pub fn skip_to(&mut self, now: u64) {
        self.line_start = now;
        self.held_since = None;
        self.restart_line(now);
        self.forget_pictures();
    }

    /// Sends the pulse that is due.
    pub fn pulse(&mut self) {
        let now = self.next_pulse;
        self.next_pulse += LINE;
        if self.held_since.is_none() {
            self.line_counter = (self.line_counter + 1) & 7;
        }
        self.draw_sync(now);
        self.fly_back(now);
    }

    fn draw_sync(&mut self, now: u64) {
        if let Some(since) = self.held_since.filter(|_| self.shows_sync) {
            for time in (since.max(now.saturating_sub(LINE))..now).step_by(4) {
                self.shift_out(time, 0xFF);
            }
        }
    }

    fn fly_back(&mut self, now: u64) {
        let elapsed = now.saturating_sub(self.line_start);
        if elapsed >= LINE_LOCK.start {
            let lines = if elapsed < LINE_LOCK.end { 1 } else { (elapsed + LINE / 2) / LINE };
            self.line_start = now;
            self.line = self.line.saturating_add(lines as usize);
            if self.line >= FRAME_LOCK.end {
                self.end_frame();
            }
        }
    }

    /// An IN from the keyboard's port, with no NMIs, starts a pulse that lasts until the next OUT.
    pub fn hold_sync(&mut self, now: u64) {
        if !self.makes_nmi && self.held_since.is_none() {
            self.held_since = Some(now);
            self.line_counter = 0;
        }
    }

    pub fn release_sync(&mut self, now: u64) {
        self.draw_sync(now);
        if self.held_since.take().is_some_and(|since| now.saturating_sub(since) > LONGEST_LINE_PULSE)
            && self.line >= FRAME_LOCK.start
        {
            self.end_frame();
        }
    }

    fn end_frame(&mut self) {
        self.shown = None;
        if std::mem::take(&mut self.is_lit) || self.drawing.is_none() {
            self.shown = self.drawing.replace(Raster::blank(BLACK_ON_BRIGHT_WHITE)).map(Arc::from);
        }
        self.line = 0;
    }

    /// Eight pixels, which take four T-states.
    pub fn shift_out(&mut self, now: u64, pixels: u8) {
        let line = (self.line + TOP).checked_sub(self.top_lines + 1).filter(|&line| line < LINES);
        let x = now.checked_sub(self.line_start + LEFT_EDGE).map(|time| 2 * time as usize);
        if let (Some(raster), Some(line), Some(x)) = (&mut self.drawing, line, x) {
            self.is_lit = true;
            let spread = (u16::from(pixels) << 8 >> (x % 8)).to_be_bytes();
            for (column, bits) in (x / 8..COLUMNS).zip(spread) {
                raster.cells[line][column][0] |= bits;
            }
        }
    }

    pub fn forget_pictures(&mut self) {
        self.drawing = None;
        self.shown = None;
    }
}
