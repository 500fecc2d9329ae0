//! Making a machine, and running it.

use zx_board::Board;
use zx_board::probe::CallStack;
use zx_model::{Computer, Family};
use zx_z80::Cpu;

use super::firmware::{Firmware, Running};
use crate::basic::boot::echo_rom_in_low_ram;
use crate::basic::interpreter::Interpreter;
use crate::basic::resuming::lettering::adopt_glyphs;
use crate::basic::state::Basic;
use crate::memory::Map;
use crate::refusals::{NoRoom, WrongFontSize, WrongRom};
use crate::report::Report;
use crate::rom::image::Rom;
use crate::rom::monitor::{Monitor, OnRom};
use crate::shared::state::Shared;
use crate::stop::{Limit, Stop};

/// A whole computer. It has no file, clock, thread or window, so a clone is a snapshot.
#[derive(Clone)]
pub struct Machine {
    pub(super) board: Board,
    pub(super) shared: Shared,
    pub(super) firmware: Firmware,
}

impl Machine {
    /// As [`Machine::new`], but it runs BASIC with no superinstruction, fast path or link between statements.
    pub fn new_plain(computer: impl Into<Computer>) -> Machine {
        let mut machine = Machine::new(computer);
        machine.with_interpreter(|interpreter| interpreter.basic.code.is_plain = true);
        machine
    }

    /// A machine just switched on, with a live keyboard and no ROM.
    pub fn new(computer: impl Into<Computer>) -> Machine {
        let mut machine = Machine::around(Board::new(computer.into()), None);
        machine.with_interpreter(|interpreter| interpreter.switch_on());
        machine
    }

    /// A machine whose ROM has started and is waiting for a command. If the ROM has no BASIC to do so, the machine is
    /// as at power-on and takes no commands.
    pub fn with_rom(computer: Computer, rom: &Rom) -> Result<Machine, WrongRom> {
        let mut fresh = Machine::resume(Board::new(computer), Some(rom))?;
        echo_rom_in_low_ram(&mut fresh.board);
        let mut machine = fresh.clone();
        machine.shared.started = None;
        let has_basic = machine.on_rom().is_some_and(|mut rom| rom.boot());
        machine.board.probe.calls.clear();
        Ok(if has_basic { machine } else { fresh })
    }

    /// Goes on from the state of a board, such as a snapshot gives. On a ROM, a new board is at power-on.
    pub fn resume(board: Board, rom: Option<&Rom>) -> Result<Machine, WrongRom> {
        let mut machine = Machine::around_state(board, rom)?;
        match machine.running() {
            Running::Rom(mut rom) => {
                if rom.monitor.rom.is_monitored() {
                    adopt_glyphs(rom.board, rom.shared, true);
                }
                rom.start_time();
                rom.board.take_any_interrupt(&mut ());
                rom.note_stop(Stop::Time);
            }
            Running::Native(mut interpreter) => interpreter.resume(),
        }
        machine.guess_calls();
        Ok(machine)
    }

    /// A ROM that came in the snapshot takes the place of any other.
    pub(super) fn around_state(board: Board, rom: Option<&Rom>) -> Result<Machine, WrongRom> {
        let own_rom = board.own_rom.as_ref().and_then(|own| Rom::new(&own.bytes).ok());
        let rom = own_rom.as_ref().or(rom);
        if let Some(rom) = rom {
            rom.check_fit(board.computer().hardware)?;
        }
        Ok(Machine::around(board, rom))
    }

    /// Reads the debugger's stack of calls off the machine's, while machine code is running.
    pub(super) fn guess_calls(&mut self) {
        if self.processor().is_some() {
            let is_known = |at| self.rom().is_some() || !self.board.is_rom(at);
            let mut calls = CallStack::default();
            calls.guess(&self.board.cpu, self.board.bank(), |at| self.board.read(at), is_known);
            self.board.probe.calls = calls;
        }
    }

    /// Switches on a TS2068 that has a cartridge in it, and starts that.
    pub fn with_cartridge(board: Board) -> Result<Machine, NoRoom> {
        let mut machine = Machine::around(board, None);
        machine.with_interpreter(|interpreter| interpreter.switch_on());
        let no_room = NoRoom { family: machine.family(), line: None };
        let line = machine.with_interpreter(|interpreter| interpreter.start_cartridge()).map_err(|_| no_room)?;
        match line {
            Some(line) => machine.start_at(line),
            None if machine.processor().is_none() => machine.command(&[]),
            None => {}
        }
        Ok(machine)
    }

    fn around(mut board: Board, rom: Option<&Rom>) -> Machine {
        let firmware = match rom {
            Some(rom) => {
                rom.plug_into(&mut board);
                Firmware::Rom(Box::new(Monitor::new(rom.clone())))
            }
            None => Firmware::Native(Box::new(Basic::new(&board))),
        };
        Machine { shared: Shared::new(board.computer().family()), board, firmware }
    }

    pub(super) fn running(&mut self) -> Running<'_> {
        let Machine { board, shared, firmware } = self;
        match firmware {
            Firmware::Native(basic) => Running::Native(Interpreter::new(board, shared, basic)),
            Firmware::Rom(monitor) => Running::Rom(OnRom { layout: shared.layout, board, shared, monitor }),
        }
    }

    pub(super) fn interpreter(&mut self) -> Option<Interpreter<'_>> {
        match self.running() {
            Running::Native(interpreter) => Some(interpreter),
            Running::Rom(_) => None,
        }
    }

    pub(super) fn on_rom(&mut self) -> Option<OnRom<'_>> {
        match self.running() {
            Running::Native(_) => None,
            Running::Rom(rom) => Some(rom),
        }
    }

    /// Lets native BASIC work on memory for the host. On a ROM it is a new one, which is dropped afterwards. That
    /// serves because the two keep their memory alike.
    pub(super) fn with_interpreter<T>(&mut self, work: impl FnOnce(&mut Interpreter<'_>) -> T) -> T {
        match self.running() {
            Running::Native(mut interpreter) => work(&mut interpreter),
            Running::Rom(OnRom { board, shared, .. }) => {
                let mut basic = Basic::new(board);
                let mut interpreter = Interpreter::new(board, shared, &mut basic);
                interpreter.adopt_memory_of_rom();
                work(&mut interpreter)
            }
        }
    }

    /// T-states since power-on.
    pub(super) fn now(&self) -> u64 {
        match &self.firmware {
            Firmware::Native(basic) => basic.meter.now(),
            Firmware::Rom(_) => self.board.clock,
        }
    }

    pub(super) fn map(&self) -> Map<'_> {
        Map { layout: self.shared.layout, memory: &self.board.memory }
    }

    /// Runs until `limit` or until the host is needed. After a report it returns that report again.
    pub fn run(&mut self, limit: Limit) -> Stop {
        loop {
            self.press_by_the_clock();
            let due = self.shared.presses.next_time().map_or(u64::MAX, |time| time.saturating_add(self.loading_time()));
            let leg = Limit { time: limit.time.min(due), ..limit };
            let stop = match self.running() {
                Running::Native(mut interpreter) => interpreter.run(leg),
                Running::Rom(mut rom) => rom.run(leg),
            };
            if stop != Stop::Time || due >= limit.time || self.time() < due {
                return stop;
            }
        }
    }

    /// As [`Machine::run`], for a copy that only looks ahead. What it saves is dropped.
    pub fn run_without_saving(&mut self, limit: Limit) -> Stop {
        loop {
            match self.run(limit) {
                Stop::Saved => self.shared.tape.saved.clear(),
                stop => return stop,
            }
        }
    }

    /// Makes a scripted run wait in PAUSE and INPUT, and a ROM's go on after the program's end, as the original does.
    pub fn outlast_program(&mut self) {
        self.shared.keyboard.is_patient = true;
        self.shared.outlasts_program = true;
    }

    /// Makes a script's keys work the joystick, as a live keyboard's always do.
    pub fn script_joystick(&mut self) {
        self.shared.keyboard.has_scripted_joystick = true;
    }

    /// The report that a ROM has given, if no statement has run since. After [`Machine::outlast_program`] no stop tells it.
    pub fn last_report(&self) -> Option<Report> {
        self.firmware.monitor()?.report
    }

    /// Replaces the character set, and the UDGs that start as a copy of it.
    pub fn set_font(&mut self, font: &[u8]) -> Result<(), WrongFontSize> {
        if font.len() != zx_roms_free::font(self.family()).len() {
            return Err(WrongFontSize { family: self.family(), given: font.len() });
        }
        // A program that is under way has UDGs of its own.
        match self.shared.started {
            None => self.with_interpreter(|interpreter| interpreter.install_font(font)),
            Some(_) => self.board.patch_rom(self.shared.layout.font, font),
        }
        Ok(())
    }

    /// Makes SEED `seed` at the first step, and lets it stand in for the clock in RANDOMIZE. 0 changes nothing.
    pub fn set_seed(&mut self, seed: u16) {
        self.shared.fixed_seed = seed;
    }

    /// Sets SEED and FRAMES as if the machine had been in use for a while.
    pub fn age(&mut self, seed: u16, frames: u16) {
        let layout = self.shared.layout;
        self.board.memory.set_word(layout.seed, seed);
        self.board.memory.set_word(layout.frames, if layout.family.is_zx81() { frames | 0x8000 } else { frames });
    }

    pub fn family(&self) -> Family {
        self.shared.layout.family
    }

    pub fn computer(&self) -> Computer {
        self.board.computer()
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board as a snapshot is to hold it. With no ROM, the processor is put where the original's would be.
    /// With it comes what a ROM would lack to go on, if anything.
    pub fn board_to_resume(&self) -> (Board, Option<&'static str>) {
        const LOSS: &str = "the expression around the running USR, so a ROM gives report C when the code returns";
        let mut copy = self.clone();
        let is_whole = copy.interpreter().is_none_or(|mut interpreter| interpreter.place_for_rom());
        (copy.board, (!is_whole).then_some(LOSS))
    }

    /// Whether the processor has come to a HALT, or a jump to itself, from which no interrupt can take it.
    pub fn is_stuck(&self) -> bool {
        const JUMP_TO_ITSELF: [u8; 2] = [0x18, 0xFE];
        let is_still = |cpu: &Cpu| cpu.is_halted || *self.board.memory.record(cpu.pc, 0) == JUMP_TO_ITSELF;
        !self.family().is_zx81() && self.processor().is_some_and(|cpu| !cpu.iff1 && is_still(cpu))
    }

    pub fn rom(&self) -> Option<&Rom> {
        self.firmware.monitor().map(|monitor| &monitor.rom)
    }

    pub fn hertz(&self) -> u64 {
        self.board.spec().hertz
    }

    pub fn frame(&self) -> u64 {
        self.board.spec().frame()
    }

    pub fn memory(&self) -> &[u8; 65536] {
        self.board.memory.all()
    }

    /// Statements begun; lines on the ZX81.
    pub fn steps(&self) -> u64 {
        self.shared.steps
    }

    /// T-states since the first step.
    pub fn time(&self) -> u64 {
        self.shared.since_start(self.now())
    }

    /// The part of [`Machine::time`] spent in PAUSE, BEEP or waiting for a key.
    pub fn idle_time(&self) -> u64 {
        match &self.firmware {
            _ if self.shared.started.is_none() => 0,
            Firmware::Native(basic) => basic.meter.idle,
            Firmware::Rom(monitor) => monitor.idle,
        }
    }

    /// The part of [`Machine::time`] in which a loader was reading the tape, unless that plays at its real speed.
    pub fn loading_time(&self) -> u64 {
        let counts = self.shared.started.is_some() && !self.board.hears_tape;
        if counts { self.board.deck.time_reading(self.now()).min(self.time()) } else { 0 }
    }

    /// Whether the machine is now in a wait, or has stopped.
    pub fn is_idle(&self) -> bool {
        match &self.firmware {
            Firmware::Native(basic) => basic.control.wait.is_some(),
            Firmware::Rom(monitor) => monitor.is_idle(),
        }
    }

    /// This machine's column of the table of costs, by name.
    #[cfg(feature = "fitting")]
    pub fn costs(&self) -> Vec<(&'static str, u32)> {
        self.firmware.native().map_or_else(Vec::new, |basic| basic.meter.costs.by_name())
    }

    /// Replaces the column, in the order of [`Self::costs`]. Call it before the program starts.
    #[cfg(feature = "fitting")]
    pub fn set_costs(&mut self, column: &[u32]) {
        if let Some(mut interpreter) = self.interpreter() {
            interpreter.basic.meter.costs.replace(column);
            interpreter.forget_caches();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Key;
    use crate::memory::{sv, sv81};

    #[test]
    fn a_live_keyboard_works_the_joystick() {
        let mut machine = Machine::new(Family::Spectrum);
        machine.press(Key::Up);
        machine.press(Key::Right);
        machine.press(Key::Char(' '));
        assert_eq!(machine.interpreter().unwrap().devices().look_at_port(31), 8 + 1 + 16);
        machine.release_all();
        machine.shared.steps += 1;
        assert_eq!(machine.interpreter().unwrap().devices().look_at_port(31), 0);
    }

    #[test]
    fn new_keeps_the_computer() {
        let mut machine = Machine::new(Computer { ram: 1, ..zx_model::Hardware::Ts1000.into() });
        machine.renew();
        let memory = &machine.board.memory;
        assert_eq!((memory.word(sv81::RAMTOP), memory.byte(sv81::MARGIN)), (0x4400, 31));
        assert_eq!((machine.frame(), machine.board.read_port(0xFFFE)), (54_234, 0x3F));

        let mut machine = Machine::new(Computer { ram: 16, ..Family::Spectrum.into() });
        machine.renew();
        machine.poke(40000, 1);
        let memory = &mut machine.board.memory;
        memory.fill(0x7FFF, 2, 7);
        memory.copy(0x7FFE, 0x7FFF, 2);
        assert_eq!((memory.word(sv::P_RAMT), memory.word(sv::RAMTOP)), (0x7FFF, 0x7F57));
        assert!(memory.from(0x8000).iter().all(|&byte| byte == 0xFF));
    }
}
