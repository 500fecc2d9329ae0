//! The keyboard as the ROM reads it: LAST K, INKEY$ and the keys that the editor takes.

use super::ports::Devices;
use crate::basic::control::Wait;
use crate::keyboard::key::Key;
use crate::keyboard::legends::KeyMode;
use crate::keyboard::live::{Breaking, Chord, Moment};
use crate::keyboard::scan::is_clash;
use crate::keyboard::source::HostSpeed;
use crate::memory::{BasicMemory, sv, sv81};

/// For how many frames a tap holds the joystick, for machine code.
const JOYSTICK_TAP: u64 = 5;
/// The ZX81 has no repeat of its own. These are frames, as REPDEL and REPPER.
const ZX81_REPEAT: (u64, u64) = (35, 5);

impl Devices<'_> {
    /// Keys of a live keyboard go down in one instant.
    pub fn press_together(&mut self, keys: &[Key]) {
        let breaking = match (self.layout.family.is_zx81(), &self.control.wait) {
            // The editor never tests for BREAK, and takes it for a space.
            (_, Some(Wait::Answer(_))) => Breaking::Never,
            (_, Some(Wait::Tape(_) | Wait::Announced(_))) => Breaking::Alone,
            (true, _) if self.control.is_in_code() => Breaking::Never,
            (true, _) => Breaking::Alone,
            (false, _) => Breaking::Shifted,
        };
        self.press_as(keys, breaking);
    }

    /// The same, where SPACE is BREAK only as `breaking` says.
    pub fn press_as(&mut self, keys: &[Key], breaking: Breaking) {
        let family = self.layout.family;
        let keys = keys.iter().filter(|key| key.is_heard_by(family));
        for &key in keys.clone() {
            self.keyboard.live.press(key, breaking);
        }
        for _ in keys {
            self.tend_live_keys(false);
        }
    }

    /// Whether two keys are pressed at once. A key that has been released, but not yet seen, does not count.
    fn has_clash(&self) -> bool {
        let family = self.layout.family;
        is_clash(family, self.keyboard.live.pressed_keys().fold(0, |matrix, key| matrix | key.matrix(family)))
    }

    /// A ZX81's machine code may use SPACE as it likes. It is BREAK if it is still down when the ROM next looks.
    pub fn test_space_zx81(&mut self) {
        self.keyboard.live.is_breaking |= self.layout.family.is_zx81() && self.keyboard.live.holds_space();
    }

    pub fn set_speed(&mut self, factor: u32) {
        if self.keyboard.host_speed.divisor == u64::from(factor) {
            return;
        }
        let now = self.meter.now();
        let idle = self.meter.idle;
        self.keyboard.host_speed = HostSpeed { divisor: factor.into(), real_time: self.real_time(), now, idle };
    }

    fn real_time(&self) -> u64 {
        let host_speed = self.keyboard.host_speed;
        let idle = self.meter.idle.saturating_sub(host_speed.idle);
        host_speed.real_time
            + idle
            + self.meter.now().saturating_sub(host_speed.now).saturating_sub(idle) / host_speed.divisor.max(1)
    }

    fn moment(&self) -> Moment {
        let statement = if self.layout.family.is_zx81() { 0 } else { self.board.memory.byte(sv::SUBPPC) };
        let place = u32::from(self.board.memory.word(self.layout.ppc)) << 8 | u32::from(statement);
        // Machine code takes no steps, so there a frame stands for several, each in a place of its own.
        let place = if self.control.is_in_code() { !(self.keyboard.code_frames as u32) } else { place };
        Moment { step: self.keyboard_steps(), place, frame: self.real_time() / self.meter.frame }
    }

    fn keyboard_steps(&self) -> u64 {
        self.steps + 7 * self.keyboard.code_frames
    }

    pub fn key_code(&self, key: Key) -> Option<u8> {
        self.chord_code(Chord { key, shifts: 0 }, KeyMode::Letters)
    }

    fn chord_code(&self, Chord { key, shifts }: Chord, mode: KeyMode) -> Option<u8> {
        let is_locked = !self.layout.family.is_zx81() && self.board.memory.flag(sv::CAPS_LOCK);
        key.shifted_code(self.layout.family, shifts, mode)
            .map(|code| if is_locked { code.to_ascii_uppercase() } else { code })
    }

    /// What the editor and LAST K get, which depends on MODE as INKEY$ does not.
    pub fn typed_code(&self, chord: Chord) -> Option<u8> {
        self.chord_code(chord, KeyMode::stored(self.board.memory.byte(self.layout.mode())))
    }

    /// Does what the interrupt routine would have done by now. Only a press, a look or a wait calls this, and never
    /// the end of a host's slice, so that the same presses at the same times replay exactly.
    fn tend_live_keys(&mut self, is_waiting: bool) {
        if self.keyboard.live.is_quiet() {
            self.keyboard.unreported = None;
            self.keyboard.had_clash = false;
            return;
        }
        if !self.layout.family.is_zx81() {
            // The frames up to now saw the keys as they were.
            self.count_frames();
        }
        let repeat = match self.layout.family.is_zx81() {
            true => ZX81_REPEAT,
            false => (self.board.memory.byte(sv::REPDEL).into(), self.board.memory.byte(sv::REPPER).into()),
        };
        let fresh = self.keyboard.live.tend(self.moment(), is_waiting, repeat);
        // Machine code that does without the ROM's routine may have its own use for the system variables.
        let is_routine_run = is_waiting || !self.control.is_in_code();
        if !self.layout.family.is_zx81() {
            self.note_unreported(fresh);
            if is_routine_run {
                self.report_key();
            }
        } else if is_routine_run || self.board.memory.flag(sv81::IS_SLOW) {
            let scan = self.scan_zx81();
            self.board.memory.set_word(sv81::LAST_K, scan);
        }
    }

    /// Keys that clash are not reported. The one that outlasts the others then is, unless it has been already.
    fn note_unreported(&mut self, fresh: Option<Chord>) {
        let has_clash = self.has_clash();
        let had_clash = std::mem::replace(&mut self.keyboard.had_clash, has_clash);
        let code = match fresh {
            _ if has_clash => None,
            None if had_clash => (self.latest_key().and_then(|chord| self.typed_code(chord)))
                .filter(|&code| code != self.board.memory.byte(sv::LAST_K)),
            _ => fresh.and_then(|chord| self.typed_code(chord)),
        };
        self.keyboard.unreported = code.or(self.keyboard.unreported);
    }

    /// The end of KEYBOARD (02BF).
    pub fn report_key(&mut self) {
        if let Some(code) = self.keyboard.unreported.take() {
            self.board.memory.set(sv::LAST_K, code);
            self.board.memory.set_flag(sv::NEW_KEY, true);
        }
    }

    /// When a waiting machine must next look for a repeating key.
    pub fn next_key_time(&self) -> u64 {
        let frame = self.meter.frame;
        if self.keyboard.live.is_quiet() { u64::MAX } else { self.meter.now() + frame - self.real_time() % frame }
    }

    /// INKEY$, or BASIC's IN.
    pub fn look_at_keyboard(&mut self) {
        let steps = self.steps;
        if let Some(script) = &mut self.keyboard.script {
            script.look(steps);
            self.meter.step_limit = self.meter.step_limit.min(script.next_event(steps));
        }
        self.glance_at_keyboard();
    }

    /// Any other reading of the keys, which a script does not count.
    pub fn glance_at_keyboard(&mut self) {
        self.glance_at_rows(0xFF);
    }

    /// The same, of the half-rows that `rows` has a 1 for.
    pub fn glance_at_rows(&mut self, rows: u8) {
        self.keyboard.reads.rows |= rows;
        if self.keyboard.is_live() || !self.keyboard.live.is_quiet() {
            self.tend_live_keys(false);
            self.keyboard.live.look(self.moment());
        }
    }

    fn held_keys(&self) -> impl DoubleEndedIterator<Item = Chord> {
        let scripted = self.keyboard.script.iter().filter_map(|script| script.held(self.steps));
        let chords = scripted.map(|key| Chord { key, shifts: 0 }).chain(self.keyboard.live.held());
        chords.filter(|chord| !chord.key.is_joystick_only())
    }

    /// The keys that count for the joystick. Machine code may read it without ever scanning the keyboard, which is
    /// what lifts a tap, so there a tap lasts for a fixed time.
    pub fn joystick_keys(&self) -> impl Iterator<Item = Key> {
        let since = if self.control.is_in_code() { self.moment().frame.saturating_sub(JOYSTICK_TAP) } else { 0 };
        let scripted = self.keyboard.script.iter().filter_map(|script| script.held(self.steps));
        scripted.chain(self.keyboard.live.held_or_tapped(since))
    }

    /// What INKEY$ gives.
    pub fn look_for_key(&mut self) -> Option<u8> {
        self.look_at_keyboard();
        let chord = self.latest_key().filter(|_| !self.has_clash())?;
        self.chord_code(chord, KeyMode::Letters)
    }

    /// The latest key that is down, and no shift if there is another.
    pub fn latest_key(&self) -> Option<Chord> {
        self.held_keys().rfind(|chord| chord.key.shift_bit() == 0).or_else(|| self.held_keys().next())
    }

    /// A 1 for each column that has a key down in any of the half-rows that `rows` has a 1 for.
    pub fn keys_in_rows(&mut self, rows: u8) -> u8 {
        self.set_matrix(false);
        self.board.keys.columns(rows)
    }

    /// Closes the board's switches for the keys that are down, but perhaps not for the arrows.
    pub fn set_matrix(&mut self, omits_arrows: bool) {
        let chords = self.held_keys().filter(|chord| !(omits_arrows && chord.key.is_arrow()));
        self.board.keys.matrix = chords.fold(0, |matrix, chord| matrix | chord.matrix(self.layout.family));
    }

    /// KEYBOARD (02BB). The ZX81's LAST K: a 0 in the low byte for each half-row with a key, and in the high byte for
    /// each column.
    pub fn scan_zx81(&mut self) -> u16 {
        let shift = self.keys_in_rows(1) & 1;
        let pressed = (0..8).map(|row| (row, self.keys_in_rows(1 << row) & !u8::from(row == 0)));
        let (rows, columns) =
            pressed.filter(|&(_, keys)| keys != 0).fold((0, 0), |sum, (row, keys)| (sum.0 | 1 << row, sum.1 | keys));
        !u16::from_le_bytes([rows, columns << 1 | shift])
    }

    fn take_live_key(&mut self, pause_step: Option<u64>) -> Option<Chord> {
        self.tend_live_keys(true);
        while self.keyboard.live.has_more() {
            self.tend_live_keys(true);
        }
        self.keyboard.live.take(pause_step)
    }

    /// The next key for the editor or a question, if one has come.
    pub fn take_typed(&mut self) -> Option<u8> {
        if self.keyboard.take_break() {
            return Some(self.layout.space);
        }
        self.keyboard.typed.pop_front().or_else(|| self.take_live_key(None).and_then(|chord| self.typed_code(chord)))
    }

    /// The Spectrum's PAUSE also ends for a key that came before it, as long as nothing has cleared the flag.
    pub fn take_key_for_pause(&mut self) -> bool {
        let is_heard = self.layout.family.is_zx81() || !self.has_clash();
        let is_pressed = is_heard && self.take_live_key(Some(self.keyboard_steps())).is_some();
        is_pressed
            || self.keyboard.is_breaking()
            || (!self.layout.family.is_zx81() && self.board.memory.flag(sv::NEW_KEY))
    }

    /// Tells whether the script had a key for it.
    pub fn end_long_pause(&mut self) -> bool {
        self.keyboard.end_long_pause(self.steps, self.layout.family, &mut self.board.memory)
    }
}
