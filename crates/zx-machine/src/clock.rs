//! Emulated time.
//!
//! Operations charge *work*: the T-states that the ROM's code would take on an undisturbed processor. Time runs ahead
//! of work by a *stretch*, which stands for interrupts, contended memory and the ZX81's drawing of its own picture.

use zx_model::Model;

use crate::cost::Cost;
use crate::machine::Machine;
use crate::sysvars::{sv, sv81};

/// A stretch of 1.
pub const UNSTRETCHED: u32 = 1000;

/// The blank lines above a ZX81's picture, and again below it, at 50 Hz and at 60 Hz.
const MARGINS: (u8, u8) = (55, 31);
const ZX81_LINE: u64 = 207;
/// What the NMI leaves of such a line.
const WORK_IN_A_MARGIN_LINE: u64 = 149;
/// In SLOW a program runs only during those lines, so the TS1000 is much the slower.
const TS1000_STRETCH: u32 = 6030;

#[derive(Clone)]
pub struct Clock {
    /// Since the last change of stretch.
    pub work: u64,
    stretch: u32,
    /// The work that is done before the stretch begins.
    unstretched: u64,
    /// The time when `work` was 0.
    origin: u64,
    pub idle: u64,
    /// The time of the first step.
    pub started: Option<u64>,
    /// Frames that FRAMES has been told of.
    frames: u64,
    /// T-states by which a frame is shorter than is usual for the model.
    shortening: u64,
}

impl Clock {
    pub fn new() -> Clock {
        Clock {
            work: 0,
            stretch: UNSTRETCHED,
            unstretched: 0,
            origin: 0,
            idle: 0,
            started: None,
            frames: 0,
            shortening: 0,
        }
    }

    pub fn of_ts1000() -> Clock {
        Clock { shortening: 2 * u64::from(MARGINS.0 - MARGINS.1) * ZX81_LINE, ..Clock::new() }
    }

    fn frame(&self, model: Model) -> u64 {
        model.frame() - self.shortening
    }

    pub fn now(&self) -> u64 {
        let plain = self.work.min(self.unstretched);
        let stretched = u128::from(self.work - plain) * u128::from(self.stretch) / u128::from(UNSTRETCHED);
        self.origin.saturating_add(plain).saturating_add(stretched as u64)
    }

    /// The least work that takes the clock to `time`.
    pub fn work_at(&self, time: u64) -> u64 {
        let ahead = time.saturating_sub(self.origin);
        let plain = ahead.min(self.unstretched);
        let stretched = (u128::from(ahead - plain) * u128::from(UNSTRETCHED)).div_ceil(self.stretch.into());
        u64::try_from(stretched).unwrap_or(u64::MAX).saturating_add(plain)
    }

    /// Lets time pass in which the program does nothing.
    pub fn wait(&mut self, t_states: u64) {
        self.origin = self.origin.saturating_add(t_states);
        self.idle = self.idle.saturating_add(t_states);
    }

    /// Whether a frame has begun that has not been taken.
    pub fn has_frame(&self, model: Model) -> bool {
        self.now() / self.frame(model) > self.frames
    }

    /// Takes one such frame, if there is one.
    pub fn take_frame(&mut self, model: Model) -> bool {
        let has_frame = self.has_frame(model);
        self.frames += u64::from(has_frame);
        has_frame
    }

    fn set_stretch(&mut self, stretch: u32, unstretched: u64) {
        if stretch != self.stretch {
            (self.origin, self.work, self.stretch, self.unstretched) = (self.now(), 0, stretch.max(1), unstretched);
        }
    }
}

impl Machine {
    /// T-states in a television frame. A TS1000's is shorter than [`Model::frame`].
    pub fn frame(&self) -> u64 {
        self.clock.frame(self.model)
    }

    pub(crate) fn margin_zx81(&self) -> u8 {
        if self.fittings.sixty_hertz { MARGINS.1 } else { MARGINS.0 }
    }

    #[inline]
    pub(crate) fn charge(&mut self, cost: Cost) {
        self.clock.work += u64::from(self.costs[cost]);
    }

    #[inline]
    pub(crate) fn charge_each(&mut self, cost: Cost, count: impl Into<u64>) {
        self.clock.work += u64::from(self.costs[cost]) * count.into();
    }

    /// Charges for a block move. Only the part under 32K has to wait for the picture.
    #[inline]
    pub(crate) fn charge_move(&mut self, to: u16, bytes: u16) {
        self.charge_each(Cost::ByteMoved, bytes);
        self.charge_each(Cost::ByteContended, bytes.min(self.contended_end().saturating_sub(to)));
    }

    fn contended_end(&self) -> u16 {
        if self.model.is_zx81() { 0 } else { 0x8000 }
    }

    /// Follows a change between FAST and SLOW, or between BASIC and machine code.
    pub(crate) fn restretch(&mut self) {
        // Machine code meets the Spectrum's interrupts and contention for itself.
        let is_fast = if self.model.is_zx81() { !self.memory.flag(sv81::IS_SLOW) } else { self.is_in_code() };
        let stretch = if self.fittings.sixty_hertz { TS1000_STRETCH } else { self.costs[Cost::Stretch] };
        // A ZX81 starts its picture at the top margin, in which the program still runs.
        let margin = if self.model.is_zx81() { u64::from(self.margin_zx81()) * WORK_IN_A_MARGIN_LINE } else { 0 };
        self.clock.set_stretch(if is_fast { UNSTRETCHED } else { stretch }, margin);
        self.want_attention();
    }

    /// The time of the `count`th interrupt from now.
    pub(crate) fn frames_from_now(&self, count: u16) -> u64 {
        let frame = self.frame();
        (self.clock.now() / frame + u64::from(count)).saturating_mul(frame)
    }

    /// When a PAUSE ends. The ZX81 makes its own frames, and starts one as it begins to wait.
    pub(crate) fn end_of_pause(&self, frames: u16) -> u64 {
        if self.model.is_zx81() {
            self.clock.now().saturating_add(self.frame() * u64::from(frames))
        } else {
            self.frames_from_now(frames)
        }
    }

    /// The frames begun since the last call.
    pub(crate) fn take_frames(&mut self) -> u64 {
        let frames = self.clock.now() / self.frame();
        frames - std::mem::replace(&mut self.clock.frames, frames)
    }

    /// Brings FRAMES up to date. Nothing counts them until something might look.
    pub(crate) fn count_frames(&mut self) {
        // A processor that takes its own interrupts counts them by calling the ROM's routine, or not at all.
        if self.model.is_zx81() || !(self.is_in_code() || self.is_vectored()) {
            let frames = self.take_frames();
            self.add_frames(frames);
        }
    }

    pub(crate) fn add_frames(&mut self, frames: u64) {
        if self.model != Model::Zx81 {
            let low = u64::from(self.memory.word(sv::FRAMES)) + frames;
            self.memory.set_word(sv::FRAMES, low as u16);
            self.memory.set(sv::FRAMES + 2, self.memory.byte(sv::FRAMES + 2).wrapping_add((low >> 16) as u8));
        } else if frames > 0 && self.memory.flag(sv81::IS_SLOW) {
            let count = self.memory.word(sv81::FRAMES);
            self.memory.set_word(sv81::FRAMES, count & 0x8000 | count.wrapping_sub(frames as u16) & 0x7FFF);
            if self.fittings.sixty_hertz {
                // Each frame's keyboard scan sets it, so a tape saved at 50 Hz does not leave its own.
                self.memory.set(sv81::MARGIN, self.margin_zx81());
            }
        }
    }
}
