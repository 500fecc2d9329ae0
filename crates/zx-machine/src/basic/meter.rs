//! The meter of emulated time.
//!
//! Operations charge *work*: the T-states that the ROM's code would take on an undisturbed processor. Time runs ahead
//! of work by a *stretch*, which stands for interrupts, contended memory and the ZX81's drawing of its own picture.

use serde::{Deserialize, Serialize};
use zx_float::Calculator;
use zx_model::Family;

use super::cost::{Cost, Costs};
use crate::memory::ScreenTrail;

/// A stretch of 1.
pub const UNSTRETCHED: u32 = 1000;
/// Only RAM under this has to wait for a Spectrum's picture.
const CONTENDED_END: u16 = 0x8000;

/// How much has been done, and how much more may be before the driver must look.
#[derive(Clone)]
pub struct Meter {
    pub family: Family,
    pub costs: Costs,
    /// The work done since the stretch last changed.
    pub work: u64,
    /// The inner loop begins no statement once either of these is reached.
    pub work_limit: u64,
    pub step_limit: u64,
    /// The ROM's SP between statements. ERR SP is a copy, until a program changes that.
    pub stack_top: u16,
    /// Bytes of machine stack that the ROM would have in use under that: at the latest action, and for calls of FN and VAL.
    pub stack: u16,
    pub call_stack: u32,
    /// The length of a television frame.
    pub frame: u64,
    pub idle: u64,
    /// The T-states that a ZX81's own routine for the picture left to the program in the last frame.
    pub margins: u64,
    /// Whether `work` counts from the start of a ZX81's picture, and so tells where its beam is.
    pub follows_beam: bool,
    /// It is here because every part that prints has the meter.
    pub trail: ScreenTrail,
    stretch: u32,
    /// The work that is done before the stretch begins.
    unstretched: u64,
    /// The time when `work` was 0.
    origin: u64,
    /// Frames that FRAMES has been told of.
    frames: u64,
}

/// The clock to a fraction of a T-state, for a saved state: a time, and the work that has been done since.
#[derive(Clone, Serialize, Deserialize)]
pub struct Timing {
    since: u64,
    work: u64,
    stretch: u32,
    unstretched: u64,
    frames_counted: u64,
    idle: u64,
    margins: u64,
    follows_beam: bool,
}

impl Meter {
    pub fn timing(&self) -> Timing {
        let Meter { origin: since, work, stretch, unstretched, frames: frames_counted, .. } = *self;
        let Meter { idle, margins, follows_beam, .. } = *self;
        Timing { since, work, stretch, unstretched, frames_counted, idle, margins, follows_beam }
    }

    /// A timing that does not come to `now` is set aside, and the clock starts afresh from there.
    pub fn set_timing(&mut self, timing: &Timing, now: u64) {
        /// In frames. One service may take some seconds.
        const MOST_OWED: u64 = 1 << 16;
        self.origin = timing.since;
        self.work = timing.work;
        self.stretch = timing.stretch.max(1);
        self.unstretched = timing.unstretched.min(self.frame);
        self.frames = timing.frames_counted;
        self.idle = timing.idle.min(now);
        self.margins = timing.margins;
        self.follows_beam = timing.follows_beam;
        if self.work > now || self.now() != now || (now / self.frame).wrapping_sub(self.frames) > MOST_OWED {
            self.set_time(now);
        }
    }

    pub fn new(family: Family, frame: u64) -> Meter {
        Meter {
            family,
            costs: Costs::of(family),
            work: 0,
            work_limit: 0,
            step_limit: 0,
            stack_top: 0,
            stack: 0,
            call_stack: 0,
            frame,
            idle: 0,
            margins: 0,
            follows_beam: false,
            trail: ScreenTrail::new(),
            stretch: UNSTRETCHED,
            unstretched: 0,
            origin: 0,
            frames: 0,
        }
    }

    #[inline]
    pub fn charge(&mut self, cost: Cost) {
        self.work += u64::from(self.costs[cost]);
    }

    #[inline]
    pub fn charge_each(&mut self, cost: Cost, count: impl Into<u64>) {
        self.work += u64::from(self.costs[cost]) * count.into();
    }

    /// Charges for a block move.
    #[inline]
    pub fn charge_move(&mut self, to: u16, bytes: u16) {
        self.work += self.cost_of_move(self.family, to, bytes);
    }

    /// The family is the meter's own, which a caller may have as a constant.
    #[inline(always)]
    pub fn cost_of_move(&self, family: Family, to: u16, bytes: u16) -> u64 {
        let contended = if family.is_zx81() { 0 } else { bytes.min(CONTENDED_END.saturating_sub(to)) };
        u64::from(self.costs[Cost::ByteMoved]) * u64::from(bytes)
            + u64::from(self.costs[Cost::ByteContended]) * u64::from(contended)
    }

    /// Does some arithmetic, and charges for it.
    #[inline]
    pub fn calculate<T>(&mut self, work: impl FnOnce(&mut Calculator) -> T) -> T {
        let mut calculator = Calculator::new(self.family);
        let result = work(&mut calculator);
        self.work += calculator.t_states;
        result
    }

    /// Makes the running statement the last that the inner loop begins by itself.
    #[inline]
    pub fn want_attention(&mut self) {
        self.work_limit = 0;
    }

    /// T-states since power-on.
    pub fn now(&self) -> u64 {
        let plain = self.work.min(self.unstretched);
        let rest = self.work - plain;
        let stretch = u64::from(self.stretch);
        let unit = u64::from(UNSTRETCHED);
        let stretched = (rest / unit).wrapping_mul(stretch).wrapping_add(rest % unit * stretch / unit);
        self.origin.saturating_add(plain).saturating_add(stretched)
    }

    /// The least work that takes the clock to `time`.
    pub fn work_at(&self, time: u64) -> u64 {
        let ahead = time.saturating_sub(self.origin);
        let plain = ahead.min(self.unstretched);
        let scaled = (ahead - plain).checked_mul(UNSTRETCHED.into());
        scaled.map_or(u64::MAX, |scaled| scaled.div_ceil(self.stretch.into())).saturating_add(plain)
    }

    pub fn set_stretch(&mut self, stretch: u32, unstretched: u64) {
        if stretch != self.stretch {
            self.origin = self.now();
            self.work = 0;
            self.stretch = stretch.max(1);
            self.unstretched = unstretched;
            self.follows_beam = false;
        }
    }

    /// Follows a clock that something else keeps. The frames up to then count as taken.
    pub fn set_time(&mut self, now: u64) {
        self.origin = now;
        self.work = 0;
        self.stretch = UNSTRETCHED;
        self.unstretched = 0;
        self.frames = now / self.frame;
    }

    /// Lets time pass in which the program does nothing.
    pub fn wait(&mut self, t_states: u64) {
        self.origin = self.origin.saturating_add(t_states);
        self.idle = self.idle.saturating_add(t_states);
    }

    /// HALT.
    pub fn wait_for_frame(&mut self) {
        self.wait(self.frames_from_now(1) - self.now());
    }

    /// The time of the `count`th interrupt from now.
    pub fn frames_from_now(&self, count: u16) -> u64 {
        (self.now() / self.frame + u64::from(count)).saturating_mul(self.frame)
    }

    /// Whether a frame has begun that has not been taken.
    pub fn has_frame(&self) -> bool {
        self.now() / self.frame > self.frames
    }

    /// Takes one such frame, if there is one.
    pub fn take_frame(&mut self) -> bool {
        let has_frame = self.has_frame();
        self.frames += u64::from(has_frame);
        has_frame
    }

    /// Takes them all, and tells how many.
    pub fn take_frames(&mut self) -> u64 {
        let frames = self.now() / self.frame;
        frames - std::mem::replace(&mut self.frames, frames)
    }
}
