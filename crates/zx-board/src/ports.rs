//! IN and OUT.

use zx_model::Paging;

use crate::add_ons::joystick;
use crate::board::{Board, Latches};
use crate::hints::PAGING_LOCK;
use crate::memory::RAM;
use crate::signal::TAPE_HERTZ;
use crate::sound::Sound;

const ULA_PORT: u8 = 0xFE;
/// Joysticks and mice answer when this address line is low. Here they are idle: with none at all, a program for one
/// would take the floating bus for movement.
const INTERFACE_LINE: u8 = 0x20;
const BANK_PORT: u8 = 0xF4;
const CONTROL_PORT: u8 = 0xFF;
/// The 128's port 7FFD answers whenever these address lines are low.
const PAGING_LINES: u16 = 0x8002;

// Bits of the ULA's port.
const BORDER: u8 = 0x07;
const MIC: u8 = 0x08;
const SPEAKER: u8 = 0x10;
/// The tape's input. On a Spectrum it shares a pin with the speaker, and so reads that back.
const EAR: u8 = 0x40;
const EAR_ZX81: u8 = 0x80;
/// What a port reads if nothing answers.
const UNATTACHED: u8 = 0xFF;

impl Board {
    /// Whether a port is the ULA's, which has the keyboard, the border and the speaker.
    #[inline]
    pub fn is_ula_port(&self, port: u16) -> bool {
        (port as u8 ^ ULA_PORT) & self.spec().ula_lines == 0
    }

    pub fn is_joystick_port(&self, port: u16) -> bool {
        self.read_joystick(port).is_some()
    }

    fn read_joystick(&self, port: u16) -> Option<u8> {
        joystick::read(self.computer(), port, self.keys.joystick, &self.sound_chip)
    }

    fn is_paging_port(&self, port: u16) -> bool {
        self.spec().paging == Paging::Spectrum128 && port & PAGING_LINES == 0 && self.latches.paging & PAGING_LOCK == 0
    }

    /// The 128's paging port cannot tell IN from OUT, and so takes what an IN has read. Tells whether it has.
    pub fn latch_input(&mut self, port: u16, value: u8) -> bool {
        let is_taken = self.is_paging_port(port);
        if is_taken {
            self.change_paging(Latches { paging: value, ..self.latches });
        }
        is_taken
    }

    /// Leaves the MIC bit set, as the click of a key does.
    pub fn raise_mic(&mut self) {
        self.latches.ula |= MIC;
    }

    /// IN, with no tape playing and nothing on the data bus.
    pub fn read_port(&self, port: u16) -> u8 {
        self.answer(port).unwrap_or(UNATTACHED)
    }

    fn answer(&self, port: u16) -> Option<u8> {
        let [low, high] = port.to_le_bytes();
        match (self.spec().paging, low) {
            _ if self.is_ula_port(port) => Some(self.idle_keys() & !self.keys.columns(!high)),
            (Paging::Timex, BANK_PORT) => Some(self.latches.banks),
            (Paging::Timex, CONTROL_PORT) => Some(self.latches.control),
            (Paging::Fixed | Paging::Spectrum128 | Paging::Timex, _) => (self.printer.read(port))
                .or_else(|| self.read_joystick(port))
                .or_else(|| self.sound_chip.read(port))
                .or((low & INTERFACE_LINE == 0).then_some(UNATTACHED)),
        }
    }

    fn idle_keys(&self) -> u8 {
        let heard = if self.computer().is_issue_2 { SPEAKER | MIC } else { SPEAKER };
        let is_ear_high = self.spec().has_spectrum_ula && self.latches.ula & heard != 0;
        self.spec().idle_keys | if is_ear_high { EAR } else { 0 }
    }

    /// Finds out whether the IN that has just run is a loader's, if that is not yet known.
    pub(crate) fn classify_input(&mut self) {
        if let Some(site) = self.loader_detector.unclassified.take() {
            let mut loader_detector = std::mem::take(&mut self.loader_detector);
            loader_detector.classify(site, self.cpu, &|address| self.read(address), self.idle_keys(), self.ear_bit());
            self.loader_detector = loader_detector;
        }
    }

    fn ear_bit(&self) -> u8 {
        if self.computer().hardware.is_zx81() { EAR_ZX81 } else { EAR }
    }

    /// IN by the instruction at `pc`. Also tells whether the run must end with it.
    pub(crate) fn input_for_processor(&mut self, port: u16, pc: u16) -> (u8, bool) {
        // BASIC's IN keeps no exact time with no ROM, so on one too it is spared the floating bus.
        let value = self.answer(port).unwrap_or_else(|| if pc < RAM { UNATTACHED } else { self.floating_bus() });
        self.printer.poll(port);
        if self.latch_input(port, value) {
            return (value, true);
        }
        if !self.is_ula_port(port) || !self.deck.has_tape() {
            return (value, false);
        }
        let site = (pc, *self.memory.record(self.decode(pc), 0));
        let Some(is_loader) = self.loader_detector.is_loader(site) else {
            self.loader_detector.unclassified = Some(site);
            return (value, true);
        };
        let Some(is_high) = is_loader.then(|| self.listen_to_tape()).flatten() else { return (value, false) };
        (value & !self.ear_bit() | if is_high { self.ear_bit() } else { 0 }, self.deck.is_awaited())
    }

    /// A loader looks at the tape. Returns its level, if it is playing.
    pub fn listen_to_tape(&mut self) -> Option<bool> {
        let is_high = self.deck.listen(self.clock, self.spec().hertz)?;
        if std::mem::replace(&mut self.ear, is_high) != is_high && self.hears_tape {
            self.sounds.add(self.clock, Sound::Edge(is_high));
        }
        Some(is_high)
    }

    /// Where no port answers, a Spectrum's processor reads whatever its ULA is fetching: in each eight T-states, two
    /// bytes of pixels, each with its attribute.
    pub fn floating_bus(&self) -> u8 {
        let spec = self.spec();
        let since = self.beam_time().wrapping_sub(spec.first_contention.unwrap_or(0) + 3);
        let (y, x) = (since / spec.line, (since % spec.line) as usize);
        if spec.has_spectrum_ula && y < 192 && x < 128 && x % 8 < 4 {
            self.screen_data().line(y as usize)[x % 2][x / 8 * 2 + x % 8 / 2]
        } else {
            UNATTACHED
        }
    }

    pub fn print_row(&mut self, dots: [u8; 32]) {
        self.printer.print_row(dots, &mut self.paper);
    }

    /// OUT. But for the printer's, the ZX81's ports belong to its picture, which only its processor makes.
    pub fn write_port(&mut self, port: u16, value: u8) {
        let hardware = self.computer().hardware;
        if self.is_ula_port(port) && !hardware.is_zx81() {
            if (self.latches.ula ^ value) & SPEAKER != 0 {
                self.sounds.add(self.clock, Sound::Edge(value & SPEAKER != 0));
            }
            self.set_ula(value);
        }
        // So few lines are decoded that one OUT can reach several ports.
        let is_for_add_on = self.printer.write(port, value, &mut self.paper)
            || self.sound_chip.write(port, value, self.clock, &mut self.sounds);
        match (self.spec().paging, port as u8) {
            _ if is_for_add_on => {}
            (Paging::Timex, BANK_PORT) => self.change_paging(Latches { banks: value, ..self.latches }),
            (Paging::Timex, CONTROL_PORT) => self.change_paging(Latches { control: value, ..self.latches }),
            _ if self.is_paging_port(port) => self.change_paging(Latches { paging: value, ..self.latches }),
            (Paging::Fixed, _) if !hardware.is_zx81() => self.hints.note_output(port, value),
            (Paging::Fixed | Paging::Spectrum128 | Paging::Timex, _) => {}
        }
    }

    fn change_paging(&mut self, latches: Latches) {
        self.catch_up_with_beam();
        if latches != self.latches {
            self.latches = latches;
            self.page();
        }
    }

    fn set_ula(&mut self, value: u8) {
        if value & BORDER != self.video.border() {
            self.catch_up_with_beam();
            self.video.set_border(value & BORDER, self.clock);
        }
        self.latches.ula = value & (BORDER | MIC | SPEAKER);
    }

    /// For firmware that takes whole blocks: sounds one pulse of the next, with the border's stripe, and returns its
    /// T-states. There is none once the block is over, or unless the tape is heard.
    pub fn sound_tape(&mut self) -> Option<u64> {
        const LEADER_COLOURS: [u8; 2] = [2, 5];
        const DATA_COLOURS: [u8; 2] = [1, 6];
        let (is_high, length, is_leader) = self.hears_tape.then(|| self.deck.preview())??;
        self.sounds.add(self.clock, Sound::Edge(is_high));
        if !self.computer().hardware.is_zx81() {
            self.set_ula(if is_leader { LEADER_COLOURS } else { DATA_COLOURS }[usize::from(is_high)]);
        }
        Some(length.saturating_mul(self.spec().hertz) / TAPE_HERTZ)
    }

    /// Sets the border and rests the speaker with no sound, as a routine leaves them whose sound is logged as a tone.
    pub fn rest_speaker(&mut self, border: u8) {
        self.set_ula(border & BORDER);
    }
}
