//! Putting in a program, starting it, and showing it at the prompt.

use zx_board::RAM;

use super::firmware::{Firmware, Running};
use super::whole::Machine;
use crate::basic::interpreter::Interpreter;
use crate::keyboard::legends::KeyMode;
use crate::memory::{has_128_roms, sv, sv81};
use crate::refusals::NoRoom;
use crate::rom::image::Rom;
use crate::shared::tape_job::Start;
use crate::stop::Stop;

impl Machine {
    /// Enters a line as if typed: `tokens` has no hidden numbers and no ENTER, and deletes the line if empty.
    /// A line that the editor would refuse is stored all the same, and fails when its faulty statement is reached.
    pub fn enter_line(&mut self, number: u16, tokens: &[u8]) -> Result<(), NoRoom> {
        self.settle();
        if self.on_rom().is_some_and(|mut rom| rom.enter_line(number, tokens)) {
            return Ok(());
        }
        self.with_interpreter(|interpreter| interpreter.enter_line(number, tokens))
            .map_err(|_| NoRoom { family: self.family(), line: Some(number) })
    }

    /// Puts a stored program and its variables in place of what is there.
    pub fn install(&mut self, program: &[u8], variables: &[u8]) -> Result<(), NoRoom> {
        self.at_prompt(|interpreter| interpreter.install(program, variables))
            .map_err(|_| NoRoom { family: self.family(), line: None })
    }

    /// What NEW leaves: no program and no variables, and whatever was above RAMTOP. The tape, the printer's paper and
    /// the keyboard stay as they are.
    pub fn renew(&mut self) {
        self.shared.playback = None;
        match self.running() {
            Running::Native(mut interpreter) => interpreter.renew(),
            Running::Rom(mut rom) => rom.renew(),
        }
    }

    /// Raises RAMTOP as far as it goes, and then does NEW. A ZX81 finds no more than 16K by itself.
    pub fn renew_with_all_ram(&mut self) {
        match self.family().is_zx81() {
            true => self.renew_with_ramtop(RAM.saturating_add(1024 * u16::from(self.board.computer().ram)) - 1),
            false => self.renew(),
        }
    }

    pub fn ramtop(&self) -> u16 {
        self.board.memory.word(self.ramtop_variable())
    }

    /// Moves RAMTOP, and then does NEW, which puts the machine stack under it.
    pub fn renew_with_ramtop(&mut self, ramtop: u16) {
        self.board.memory.set_word(self.ramtop_variable(), ramtop);
        self.renew();
    }

    fn ramtop_variable(&self) -> u16 {
        if self.family().is_zx81() { sv81::RAMTOP } else { sv::RAMTOP }
    }

    /// Puts bytes in memory that BASIC is not using. Those from 49152 up go in a bank of the 128.
    pub fn store(&mut self, address: u16, bank: u8, bytes: &[u8]) {
        self.board.store(address, bank, bytes);
    }

    /// Has a ZX81 draw its characters from an address, by setting the I register.
    pub fn use_characters_at(&mut self, address: u16) {
        self.board.cpu.i = address.to_be_bytes()[0];
    }

    /// Puts another display file in the place of a ZX81's.
    pub fn replace_display_file(&mut self, display: &[u8]) -> Result<(), NoRoom> {
        self.with_interpreter(|interpreter| interpreter.replace_display_file(display))
            .map_err(|_| NoRoom { family: self.family(), line: None })
    }

    /// Whether lines can be typed in. A ROM must have a BASIC, and a 128's must be monitored.
    pub fn takes_lines(&self) -> bool {
        let has_own_editor = |rom: &Rom| has_128_roms(rom.hardware());
        self.rom().is_none_or(|rom| rom.is_monitored() || (self.shared.started.is_none() && !has_own_editor(rom)))
    }

    fn settle(&mut self) {
        self.shared.playback = None;
        if let Some(mut rom) = self.on_rom() {
            rom.settle();
        }
    }

    /// Whether the system variables describe a program and its variables. Machine code may have overwritten them.
    pub fn has_basic(&self) -> bool {
        self.map().has_basic()
    }

    pub fn program(&self) -> &[u8] {
        self.map().stored_program()
    }

    /// The variables, without the byte that ends them.
    pub fn variables(&self) -> &[u8] {
        self.map().stored_variables()
    }

    /// Puts up a Spectrum's picture and stays so: every run ends at once, with [`Stop::Pause`].
    pub fn show_picture(&mut self, screen: &[u8; 6912]) {
        self.board.memory.write(sv::SCREEN, screen);
        match &mut self.firmware {
            Firmware::Native(basic) => basic.control.end(Stop::Pause),
            Firmware::Rom(monitor) => monitor.ending = Some(Stop::Pause),
        }
    }

    /// Types a line that has no number, for [`Machine::run`] to run. A fault in it gives a report when it is reached.
    pub fn command(&mut self, tokens: &[u8]) {
        self.shared.playback = None;
        match self.running() {
            Running::Native(mut interpreter) => interpreter.command(tokens),
            Running::Rom(mut rom) => rom.command(tokens),
        }
    }

    pub fn start(&mut self) {
        self.command(&Start::Run.tokens(self.shared.layout));
    }

    /// Types GO TO, which keeps the variables.
    pub fn start_at(&mut self, line: u16) {
        self.command(&Start::GoTo(line).tokens(self.shared.layout));
    }

    /// The line that the listing's cursor is on, or else the one that EDIT would take: the next, or the last.
    pub fn current_line(&self) -> Option<u16> {
        self.map().current_line()
    }

    /// Moves the listing's cursor by some lines, down if positive.
    pub fn move_current_line(&mut self, by: isize) {
        self.at_prompt(|interpreter| interpreter.move_current_line(by));
    }

    /// Clears the screen and lists as much as fits, from where the last such listing began if that shows the cursor.
    pub fn list_automatically(&mut self) {
        self.at_prompt(|interpreter| {
            interpreter.list_automatically();
            // A fault in a channel's own routine only cuts the listing short.
            let _ = interpreter.drain_spool();
        });
    }

    /// Shows printable `codes` as the edit line, with the cursor of a mode before one of them and perhaps the marker of a fault.
    /// What does not fit on the screen or in memory is left out.
    pub fn show_edit_line(&mut self, mode: KeyMode, codes: &[u8], cursor: usize, marker: Option<usize>) {
        self.at_prompt(|interpreter| interpreter.show_edit_line(codes, cursor, marker, mode));
    }

    fn at_prompt<T>(&mut self, work: impl FnOnce(&mut Interpreter<'_>) -> T) -> T {
        self.settle();
        self.with_interpreter(work)
    }
}
