//! Keeping a machine that has no ROM in step with one that has, so that the two can be compared.

use zx_board::Page;

use super::firmware::Firmware;
use super::whole::Machine;
use crate::basic::machine_code::{holds_code, is_vectored};

/// ED 5F is LD A,R. The others are the operands by which a ZX81's code reads FRAMES, as an address and from IY.
const READINGS_OF_TIME: [&[u8]; 3] = [&[0xED, 0x5F], &[0x34, 0x40], &[0xFD, 0x7E, 0x34]];

impl Machine {
    /// Whether the processor is running the program's own code, and is in no routine of the ROM's.
    pub fn is_in_own_code(&self) -> bool {
        self.processor().is_some_and(|cpu| holds_code(&self.board, cpu.pc))
            && self.firmware.native().is_none_or(|basic| basic.machine_code.interrupted.is_none())
            && !self.is_idle()
    }

    /// Whether what the program has done since [`Machine::take_time_of`] may turn on time that is only modelled.
    pub fn may_turn_on_time(&self) -> bool {
        let has_reading = |bytes: &&[u8]| self.memory().windows(bytes.len()).any(|window| window == *bytes);
        self.firmware.native().is_some_and(|basic| basic.machine_code.has_met_clock)
            || is_vectored(&self.board)
            || (self.family().is_zx81() && self.has_run_code() && READINGS_OF_TIME.iter().any(has_reading))
    }

    /// Takes the clock of a machine that stands at the same place, and all that goes by it. A ZX81 takes only FRAMES,
    /// since with no ROM even its machine code keeps modelled time.
    pub fn take_time_of(&mut self, other: &Machine) {
        let Some(mut own) = self.interpreter() else { return };
        own.devices().count_frames();
        for address in own.layout.frames_range() {
            own.board.memory.set(address, other.board.memory.byte(address));
        }
        own.basic.machine_code.has_met_clock = is_vectored(own.board);
        if own.layout.family.is_zx81() {
            return;
        }
        own.board.clock = other.board.clock;
        own.board.cpu.r = other.board.cpu.r;
        own.board.deck = other.board.deck.clone();
        own.board.video = other.board.video.clone();
        own.board.forget_pictures();
        own.shared.started = other.shared.started;
        own.basic.meter.set_time(other.board.clock);
        own.devices().restretch();
    }

    /// Goes on from where the other stands, as if from a snapshot of it.
    pub fn take_state_of(&mut self, other: &Machine) {
        let Ok(mut fresh) = Machine::resume(other.board.clone(), None) else { return };
        for page in (0..4).map(Page::Rom) {
            fresh.board.fill_page(page, self.board.page_bytes(page));
        }
        fresh.shared.keyboard = other.shared.keyboard.clone();
        fresh.shared.tape = other.shared.tape.clone();
        fresh.shared.fixed_seed = other.shared.fixed_seed;
        fresh.shared.steps = other.shared.steps;
        fresh.shared.started = other.shared.started;
        if let (Firmware::Native(new), Firmware::Native(old)) = (&mut fresh.firmware, &self.firmware) {
            new.machine_code.rom_use = old.machine_code.rom_use.clone();
            new.machine_code.is_arriving = false;
        }
        *self = fresh;
    }
}
