//! The keyboard, live or scripted, as the machine sees it.

mod key;
mod legends;
mod live;
mod script;

use std::collections::VecDeque;

pub use key::Key;
pub use legends::KeyMode;
use live::{Chord, Live, Moment};
use script::Script;
use zx_syntax::end_of_line;

use crate::machine::Machine;
use crate::run::Wait;
use crate::sysvars::{sv, sv81};

/// How many steps a scripted key, or a tap that ends a PAUSE, stays down.
const KEY_STEPS: u64 = 20;
/// In frames.
const JOYSTICK_TAP: u64 = 5;
/// The ZX81 has no repeat of its own. These are frames, as REPDEL and REPPER.
const ZX81_REPEAT: (u64, u64) = (35, 5);

#[derive(Clone, Default)]
pub struct Keyboard {
    live: Live,
    script: Option<Script>,
    tempo: Tempo,
    /// The rest of an answer to INPUT.
    typed: VecDeque<u8>,
    /// The ZX81 reads its keyboard for an INKEY$ even in a line that it is only checking. That is a look, in step 0.
    pub looked_early: bool,
}

/// The host's speed, and the clocks when it was set.
#[derive(Clone, Copy, Default)]
struct Tempo {
    divisor: u64,
    persons_time: u64,
    now: u64,
    idle: u64,
}

impl Keyboard {
    pub fn is_live(&self) -> bool {
        self.script.is_none()
    }

    /// Keys from before a command are not meant for it.
    pub fn forget_keys(&mut self) {
        self.live = Live::default();
    }

    pub fn is_breaking(&self) -> bool {
        self.live.is_breaking
    }

    /// The count of steps after which the keyboard needs tending.
    pub fn next_event(&self, steps: u64) -> u64 {
        self.script.as_ref().map_or(u64::MAX, |script| script.next_event(steps))
    }
}

impl Machine {
    /// Makes the run a scripted one, in which these keys come by the rules of `docs/scripting.md`.
    pub fn script(&mut self, keys: &[Key]) {
        self.keyboard.script = Some(Script::new(keys));
    }

    /// Types these codes and ENTER for INPUT. A scripted run asks for them with [`crate::Stop::Input`].
    pub fn answer(&mut self, codes: &[u8]) {
        self.keyboard.typed.extend(codes.iter().chain(&[end_of_line(self.model)]));
    }

    /// Adds a key to the script, or presses and releases it on a live keyboard.
    pub fn tap(&mut self, key: Key) {
        match &mut self.keyboard.script {
            Some(script) => script.add(key),
            None => {
                self.press(key);
                self.release(key);
            }
        }
    }

    /// A key of a live keyboard goes down. No tap is lost, however short. A shift that is held changes what other keys
    /// give, as on the original.
    pub fn press(&mut self, key: Key) {
        if key.exists_on(self.model) {
            // The editor never tests for BREAK, and takes it for a space.
            let space_breaks = !self.model.is_zx81() && !matches!(self.interpreter.wait, Some(Wait::Answer(_)));
            self.keyboard.live.press(key, space_breaks);
            self.tend_live_keys(false);
        }
    }

    pub fn release(&mut self, key: Key) {
        self.keyboard.live.release(Some(key));
    }

    pub fn release_all(&mut self) {
        self.keyboard.live.release(None);
    }

    /// Tells a live machine that its host computes `factor` times as fast as the original, so that a held key still
    /// repeats, and a tap still waits, by the person's time.
    pub fn set_speed(&mut self, factor: u32) {
        if self.keyboard.tempo.divisor == u64::from(factor) {
            return;
        }
        let (now, idle) = (self.clock.now(), self.clock.idle);
        self.keyboard.tempo = Tempo { divisor: factor.into(), persons_time: self.persons_time(), now, idle };
    }

    fn persons_time(&self) -> u64 {
        let tempo = self.keyboard.tempo;
        let idle = self.clock.idle.saturating_sub(tempo.idle);
        tempo.persons_time + idle + (self.clock.now() - tempo.now).saturating_sub(idle) / tempo.divisor.max(1)
    }

    fn moment(&self) -> Moment {
        let statement = if self.model.is_zx81() { 0 } else { self.memory.byte(sv::SUBPPC) };
        let place = u32::from(self.memory.word(self.layout.ppc)) << 8 | u32::from(statement);
        // Machine code takes no steps, so there a frame stands for several, each in a place of its own.
        let place = if self.is_in_code() { !(self.processor.frames as u32) } else { place };
        Moment { step: self.keyboard_steps(), place, frame: self.persons_time() / self.frame() }
    }

    fn keyboard_steps(&self) -> u64 {
        self.steps() + 7 * self.processor.frames
    }

    pub(crate) fn key_code(&self, key: Key) -> Option<u8> {
        self.chord_code(Chord { key, shifts: 0 }, KeyMode::Letters)
    }

    fn chord_code(&self, Chord { key, shifts }: Chord, mode: KeyMode) -> Option<u8> {
        let is_locked = !self.model.is_zx81() && self.memory.flag(sv::CAPS_LOCK);
        key.shifted_code(self.model, shifts, mode).map(|code| if is_locked { code.to_ascii_uppercase() } else { code })
    }

    /// What the editor and LAST K get, which depends on MODE as INKEY$ does not.
    fn typed_code(&self, chord: Chord) -> Option<u8> {
        let mode = match self.memory.byte(if self.model.is_zx81() { sv81::MODE } else { sv::MODE }) {
            0 => KeyMode::Letters,
            1 => KeyMode::Extended,
            _ => KeyMode::Graphics,
        };
        self.chord_code(chord, mode)
    }

    /// A scripted key that goes down in this step sets LAST K.
    pub(crate) fn tend_script(&mut self) {
        let steps = self.steps();
        let Some(script) = &mut self.keyboard.script else { return };
        if std::mem::take(&mut self.keyboard.looked_early) {
            script.look(0);
        }
        if let Some(code) =
            script.going_down(steps).and_then(|key| key.code(self.model)).filter(|_| !self.model.is_zx81())
        {
            self.memory.set(sv::LAST_K, code);
        }
    }

    /// Does what the interrupt routine would have done by now. Only a press, a look or a wait calls this, and never
    /// the end of a host's slice, so that the same presses at the same times replay exactly.
    fn tend_live_keys(&mut self, is_waiting: bool) {
        if self.keyboard.live.is_quiet() {
            return;
        }
        let repeat = match self.model.is_zx81() {
            true => ZX81_REPEAT,
            false => (self.memory.byte(sv::REPDEL).into(), self.memory.byte(sv::REPPER).into()),
        };
        let fresh = self.keyboard.live.tend(self.moment(), is_waiting, repeat);
        if self.model.is_zx81() {
            self.memory.set_word(sv81::LAST_K, self.scan_zx81());
        } else if let Some(code) = fresh.and_then(|chord| self.typed_code(chord)) {
            self.memory.set(sv::LAST_K, code);
            self.memory.set_flag(sv::NEW_KEY, true);
        }
    }

    /// When a waiting machine must next look for a repeating key.
    pub(crate) fn next_key_time(&self) -> u64 {
        let frame = self.frame();
        if self.keyboard.live.is_quiet() { u64::MAX } else { self.clock.now() + frame - self.persons_time() % frame }
    }

    /// INKEY$, or BASIC's IN.
    pub(crate) fn look_at_keyboard(&mut self) {
        let steps = self.steps();
        match &mut self.keyboard.script {
            Some(script) => {
                script.look(steps);
                let registers = &mut self.interpreter.registers;
                registers.step_limit = registers.step_limit.min(script.next_event(steps));
            }
            None => self.glance_at_keyboard(),
        }
    }

    /// Any other reading of the keys, which a script does not count.
    pub(crate) fn glance_at_keyboard(&mut self) {
        if self.keyboard.is_live() {
            self.tend_live_keys(false);
            self.keyboard.live.look(self.moment());
        }
    }

    fn held_keys(&self) -> impl DoubleEndedIterator<Item = Chord> {
        let scripted = self.keyboard.script.iter().filter_map(|script| script.held(self.steps()));
        scripted.map(|key| Chord { key, shifts: 0 }).chain(self.keyboard.live.held())
    }

    /// The keys that count for the joystick. Machine code may read it without ever scanning the keyboard, which is
    /// what lifts a tap, so there a tap lasts for a fixed time.
    pub(crate) fn joystick_keys(&self) -> impl Iterator<Item = Key> {
        let since = if self.is_in_code() { self.moment().frame.saturating_sub(JOYSTICK_TAP) } else { 0 };
        let scripted = self.keyboard.script.iter().filter_map(|script| script.held(self.steps()));
        scripted.chain(self.keyboard.live.held_or_tapped(since))
    }

    /// What INKEY$ gives. Of several keys, the latest counts.
    pub(crate) fn look_for_key(&mut self) -> Option<u8> {
        self.look_at_keyboard();
        let latest = self.held_keys().rfind(|chord| chord.key.shift_bit() == 0).or_else(|| self.held_keys().next())?;
        self.chord_code(latest, KeyMode::Letters)
    }

    /// A 1 for each column that has a key down in any of the half-rows that `rows` has a 1 for.
    pub(crate) fn keys_in_rows(&self, rows: u8) -> u8 {
        let matrix = self.held_keys().fold(0, |matrix, chord| matrix | chord.key.matrix(self.model) | chord.shifts);
        (0..8).filter(|row| rows >> row & 1 != 0).fold(0, |columns, row| columns | (matrix >> (5 * row)) as u8 & 31)
    }

    /// The ZX81's LAST K: a 0 in the low byte for each half-row with a key, and in the high byte for each column.
    pub(crate) fn scan_zx81(&self) -> u16 {
        let shift = self.keys_in_rows(1) & 1;
        let pressed = (0..8).map(|row| (row, self.keys_in_rows(1 << row) & !u8::from(row == 0)));
        let (rows, columns) =
            pressed.filter(|&(_, keys)| keys != 0).fold((0, 0), |sum, (row, keys)| (sum.0 | 1 << row, sum.1 | keys));
        !u16::from_le_bytes([rows, columns << 1 | shift])
    }

    pub(crate) fn take_break(&mut self) -> bool {
        std::mem::take(&mut self.keyboard.live.is_breaking)
    }

    fn take_live_key(&mut self, pause_step: Option<u64>) -> Option<Chord> {
        self.tend_live_keys(true);
        while self.keyboard.live.has_more() {
            self.tend_live_keys(true);
        }
        self.keyboard.live.take(pause_step)
    }

    /// The next key for the editor or a question, if one has come.
    pub(crate) fn take_typed(&mut self) -> Option<u8> {
        if self.take_break() {
            return Some(self.layout.space);
        }
        self.keyboard.typed.pop_front().or_else(|| self.take_live_key(None).and_then(|chord| self.typed_code(chord)))
    }

    /// The Spectrum's PAUSE also ends for a key that came before it, as long as nothing has cleared the flag.
    pub(crate) fn take_key_for_pause(&mut self) -> bool {
        let is_pressed = self.keyboard.is_live() && self.take_live_key(Some(self.keyboard_steps())).is_some();
        is_pressed || self.keyboard.is_breaking() || (!self.model.is_zx81() && self.memory.flag(sv::NEW_KEY))
    }

    /// Tells whether the script had a key for it.
    pub(crate) fn end_long_pause(&mut self) -> bool {
        let steps = self.steps();
        let has_key = self.keyboard.script.as_mut().is_some_and(|script| script.end_pause(steps));
        self.tend_script();
        has_key
    }
}
