//! Switching on, NEW, and putting in a program.

use zx_board::{Board, Memory, Page, RAM};
use zx_model::Family;
use zx_syntax::check_line;

use super::control::Phase;
use super::interpreter::Interpreter;
use super::stand_in::StandIn;
use super::state::Basic;
use super::tape::ram_disk::RamDisk;
use crate::memory::codes_zx81::NEWLINE;
use crate::memory::{BasicMemory, STACK_END_MARKER, has_128_roms, runs_128_basic, sv, sv81, sv128, timex};
use crate::report::Flow;
use crate::shared::state::Shared;
use crate::stop::Stop;

/// What the ROM leaves in the I register.
const SPECTRUM_I: u8 = 0x3F;
const UDG_BYTES: u16 = 21 * 8;
/// Where the channels begin: after the system variables, or on the TS2068 after its stack and dispatcher.
const CHANNELS: u16 = 0x5CB6;
pub const CHANNELS_TS2068: u16 = 0x6840;

/// A ZX81 with no RAM from 8K has an echo of its ROM there. Starting the RAM with the same suits programs for either.
pub fn echo_rom_in_low_ram(board: &mut Board) {
    if board.computer().has_low_ram {
        let rom = *board.page_bytes(Page::Rom(0));
        board.fill_page(Page::LOW_RAM, &rom);
    }
}

impl Interpreter<'_> {
    pub fn switch_on(&mut self) {
        self.board.cpu.mode = 1;
        if has_128_roms(self.board.computer().hardware) {
            self.board.write_port(sv128::PAGING_PORT, sv128::BASIC_ROM);
        }
        self.stand_in_for_rom();
        self.board.cpu.i = if self.layout.family.is_zx81() { (self.layout.font >> 8) as u8 } else { SPECTRUM_I };
        if self.layout.family.is_zx81() {
            self.switch_on_zx81();
        } else {
            self.switch_on_spectrum();
        }
        if has_128_roms(self.board.computer().hardware) {
            self.board.memory.set(sv128::BANKM, sv128::BASIC_ROM);
            self.board.memory.set_flag(sv128::IS_128_BASIC, true);
            // As its menu leaves them.
            self.board.memory.set_flag(sv::NO_LEADING_SPACE, true);
            self.board.memory.set(sv::REPPER, 2);
            self.devices().silence();
            self.channels().connect_serial_printer();
            RamDisk { board: self.board }.note_room();
        }
        self.install_font(zx_roms_free::font(self.layout.family));
        self.devices().restretch();
    }

    /// Makes a new BASIC ready to work on memory that a ROM has been keeping.
    pub fn adopt_memory_of_rom(&mut self) {
        self.basic.meter.set_time(self.board.clock);
        self.basic.meter.stack_top = self.board.memory.word(self.layout.err_sp);
        self.basic.machine_code.rom_use.allows_stand_ins = true;
        self.variables().index_variables();
    }

    pub(super) fn stand_in_for_rom(&mut self) {
        self.board.patch_rom(0, &StandIn::of(self.board.computer().hardware).bytes);
    }

    pub fn install_font(&mut self, font: &[u8]) {
        self.board.patch_rom(self.layout.font, font);
        if self.layout.family.is_zx81() {
            return echo_rom_in_low_ram(self.board);
        }
        let capitals = &font[8 * usize::from(b'A' - b' ')..];
        self.board.memory.write(self.board.memory.word(sv::UDG), &capitals[..UDG_BYTES.into()]);
    }

    pub fn enter_line(&mut self, number: u16, tokens: &[u8]) -> Flow {
        // Typing takes none of the run's time.
        let work = self.basic.meter.work;
        let entered = self.type_line(number, tokens);
        self.basic.meter.work = work;
        self.workspace().clear_edit_line();
        entered
    }

    /// Goes through the edit line as the ROM does, because DEF FN's parameters keep bytes that were left there.
    fn type_line(&mut self, number: u16, tokens: &[u8]) -> Flow {
        let mut typed = self.layout.digits(number);
        let digits = typed.len() as u16;
        typed.extend(tokens);
        let text = self.workspace().fill_edit_line(&typed)?.wrapping_add(digits);
        let checked = check_line(self.layout.family, tokens);
        self.shared.keyboard.looked_early |= checked.has_inkey && self.layout.family.is_zx81();
        self.workspace().hide_numbers(text, &checked)?;
        let length = tokens.len() + 6 * checked.hidden.len() + 1;
        let stored = self.board.memory.bytes(text, length as u16).to_vec();
        self.board.memory.set_word(self.layout.e_ppc, number);
        self.program().replace_line(number, if tokens.is_empty() { &[] } else { &stored })
    }

    pub fn install(&mut self, program: &[u8], variables: &[u8]) -> Flow {
        self.variables().clear_variables();
        let start = self.map().program_start();
        let length = self.map().stored_program().len() as u16;
        self.workspace().reclaim(start, length);
        let installed = self.program().insert_in_program(start, program.len()).and_then(|()| {
            self.board.memory.write(start, program);
            let at = self.variables().room_for_variable(variables.len(), 0)?;
            self.board.memory.write(at, variables);
            Ok(())
        });
        self.forget_caches();
        installed
    }

    /// The first NEWLINE and the last stay, so that D FILE and VARS are each on their own side of the change.
    pub fn replace_display_file(&mut self, display: &[u8]) -> Flow {
        let start = self.board.memory.word(sv81::D_FILE);
        let length = self.board.memory.word(sv81::VARS) - start;
        self.workspace().reclaim(start + 1, length - 2);
        self.workspace().make_room(start + 1, display.len().saturating_sub(2), 0)?;
        self.board.memory.write(start, display);
        self.board.memory.set_word(sv81::DF_CC, start + 1);
        self.forget_caches();
        Ok(())
    }

    pub fn renew(&mut self) {
        let zx81 = self.layout.family.is_zx81();
        let ramtop = self.board.memory.word(if zx81 { sv81::RAMTOP } else { sv::RAMTOP });
        let graphics = self.board.memory.word(sv::UDG);
        let old = self.board.memory.clone();
        let seed = self.board.memory.word(self.layout.seed);
        let mut board = Board::new(self.board.computer());
        let mut shared = Shared::new(self.layout.family);
        let mut basic = Basic::new(&board);
        let mut fresh = Interpreter::new(&mut board, &mut shared, &mut basic);
        fresh.switch_on();
        for page in [self.board.basic_rom(0), self.board.basic_rom(1)] {
            fresh.board.fill_page(page, self.board.page_bytes(page));
        }
        if self.board.computer().has_low_ram {
            fresh.board.fill_page(Page::LOW_RAM, self.board.page_bytes(Page::LOW_RAM));
        }
        fresh.keep_above(ramtop, graphics, &old);
        if runs_128_basic(self.board) {
            RamDisk { board: &mut board }.copy_from(&RamDisk { board: self.board });
        }
        board.memory.set_word(self.layout.seed, seed);
        self.board.replace_computer(board);
        self.basic.meter.stack_top = self.board.memory.word(self.layout.err_sp);
        self.abandon_code();
        self.basic.control.phase = Phase::Between;
        self.basic.control.end(Stop::Reset);
        self.forget_caches();
    }

    /// Lowers RAMTOP, and brings back what an earlier memory had above it.
    fn keep_above(&mut self, ramtop: u16, graphics: u16, old: &Memory) {
        // RAMTOP must clear the display file that the machine starts with, which is collapsed if RAM is small.
        let lowest_zx81 = if self.board.computer().ram <= 2 { 0x4100 } else { 0x4400 };
        if !self.layout.family.is_zx81() && ramtop > self.board.memory.word(sv::STKEND).saturating_add(200) {
            self.board.memory.write(ramtop, old.from(ramtop));
            self.board.memory.set_word(sv::RAMTOP, ramtop);
            self.board.memory.set_word(sv::UDG, graphics);
            self.workspace().empty_stack();
        } else if self.layout.family.is_zx81()
            && (lowest_zx81..RAM.saturating_add(1024 * u16::from(self.board.computer().ram))).contains(&ramtop)
        {
            self.board.memory.copy(self.board.memory.word(sv81::ERR_SP), ramtop - 4, 4);
            self.board.memory.write(ramtop, old.from(ramtop));
            self.board.memory.set_word(sv81::RAMTOP, ramtop);
            self.board.memory.set_word(sv81::ERR_SP, ramtop - 4);
        }
    }

    /// The address after the last byte of RAM.
    fn end_of_ram(&self) -> u16 {
        // The ZX81's ROM looks no further than 16K.
        let most = if self.layout.family.is_zx81() { 16 } else { 48 };
        RAM.wrapping_add(1024 * u16::from(self.board.computer().ram.min(most)))
    }

    fn switch_on_spectrum(&mut self) {
        let timex = self.layout.family == Family::Ts2068;
        let last = self.end_of_ram().wrapping_sub(1);
        let program = self.screen().create_channels(if timex { CHANNELS_TS2068 } else { CHANNELS }) + u16::from(timex);
        for (variable, value) in [
            (sv::P_RAMT, last),
            (sv::UDG, last - UDG_BYTES + 1),
            (sv::RAMTOP, last - UDG_BYTES),
            (sv::CHARS, self.layout.font - 256),
            (sv::DATADD, program - 1),
            (sv::PROG, program),
            (sv::VARS, program),
            (sv::E_LINE, program + 1),
            (sv::MEM, sv::MEMBOT),
        ] {
            self.board.memory.set_word(variable, value);
        }
        for (variable, value) in [
            (program, 0x80),
            (sv::KSTATE, 0xFF),
            (sv::KSTATE + 4, 0xFF),
            (sv::REPDEL, 35),
            (sv::REPPER, 5),
            (sv::RASP, 64),
            (sv::ERR_NR, 0xFF),
            (sv::ATTR_P, 0x38),
            (sv::BORDCR, 0x38),
            (sv::DF_SZ, 2),
        ] {
            self.board.memory.set(variable, value);
        }
        if timex {
            self.board.memory.set_flag(timex::PLAIN_CODES, true);
            self.board.memory.set_word(timex::SYSCON, 0x5EEA);
            self.board.memory.set_word(timex::MSTBOT, 0x6200);
        }
        self.workspace().empty_stack();
        self.board.memory.set_word(sv::LIST_SP, self.board.memory.word(sv::ERR_SP));
        self.workspace().clear_edit_line();
        self.board.memory.set_flag(sv::TO_PRINTER, true);
        self.channels().clear_printer_buffer();
        self.screen().cls().expect("the streams have just been opened");
    }

    fn switch_on_zx81(&mut self) {
        let vars = sv81::PROGRAM + 25;
        let ramtop = self.end_of_ram();
        let margin = self.board.spec().top_lines as u8;
        self.basic.meter.stack_top = ramtop - 4;
        self.board.memory.fill(sv81::PROGRAM, 25, NEWLINE);
        for (variable, value) in [
            (sv81::RAMTOP, ramtop),
            (ramtop - 2, u16::from(STACK_END_MARKER) << 8),
            (ramtop - 4, self.layout.report_routine),
            (sv81::ERR_SP, ramtop - 4),
            (sv81::D_FILE, sv81::PROGRAM),
            (sv81::VARS, vars),
            (sv81::MEM, sv81::MEMBOT),
            (sv81::LAST_K, 0xFFFF),
            (sv81::FRAMES, 0xFFFF),
        ] {
            self.board.memory.set_word(variable, value);
        }
        for (variable, value) in
            [(sv81::ERR_NR, 0xFF), (sv81::DF_SZ, 2), (sv81::DEBOUNCE, 0xFF), (sv81::MARGIN, margin)]
        {
            self.board.memory.set(variable, value);
        }
        self.variables().clear_variables();
        self.output_zx81().clear_printer_buffer();
        self.devices().set_slow(true);
        self.output_zx81().clear_rows(24).expect("an empty machine has room for its screen");
    }
}
