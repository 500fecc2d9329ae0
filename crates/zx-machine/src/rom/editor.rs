//! Typing lines and commands into a ROM's editor.

use zx_syntax::{check_line, end_of_line, number_marker};
use zx_z80::Pair;

use super::held_keys::HeldKeys;
use super::landmarks::Hook;
use super::monitor::{OnRom, Position};
use crate::keyboard::key::Key;
use crate::memory::codes_zx81::CURSOR;
use crate::memory::{BasicMemory, STACK_END_MARKER, has_128_roms, runs_128_basic, sv, sv81, sv128};
use crate::report::{Error, Report};
use crate::shared::tape_job::Start;
use crate::stop::{Limit, Stop};

/// In seconds: more than any ROM takes to start, and to take in a line.
const START: u64 = 5;
const PATIENCE: u64 = 120;

/// The ZX81's SLOW/FAST, which starts the picture if it is wanted.
const START_PICTURE: u16 = 0x0207;

/// The 128's own BASIC: its flag, the stack that its editor uses, and in bank 7 which menu item is at work.
const OLDSP: u16 = 0x5B81;
const TSTACK: u16 = 0x5BFF;
const EDITOR_BANK: u8 = 7;
const MENU_ITEM: u16 = 0xEC0E;
const TAPE_LOADER: u8 = 0xFF;
/// In its first ROM: where a line is checked and run, where a report is given, the wait after that, and NEW.
const RUN_LINE_128: u16 = 0x026B;
const REPORT_128: u16 = 0x0321;
const WAIT_128: u16 = 0x25E3;
const NEW_128: u16 = 0x21AA;

impl OnRom<'_> {
    /// Runs a ROM from power-on until it waits for a command. Tells whether it has a BASIC that does.
    pub fn boot(&mut self) -> bool {
        if self.monitor.rom.is_monitored() {
            self.run_to_editor();
            self.settle();
        } else {
            let end = self.board.clock + START * self.board.spec().hertz;
            while self.board.clock < end {
                self.run_instructions(end, Limit::NONE);
            }
            self.board.sounds.take();
        }
        self.map().has_basic()
    }

    fn is_at_editor(&self) -> bool {
        let hook = self.hook();
        let is_free =
            hook == Some(Hook::Menu) || (hook == Some(Hook::KeyWait) && self.is_editing() && !self.is_inputting());
        is_free && (self.layout.family.is_zx81() || !self.board.memory.flag(sv::NEW_KEY))
    }

    /// Runs until the editor waits for a command. Tells whether it came to that in time.
    fn run_to_editor(&mut self) -> bool {
        let end = self.board.clock + PATIENCE * self.board.spec().hertz;
        let held_keys = std::mem::take(&mut self.monitor.held_keys);
        while !self.is_at_editor() && self.board.clock < end {
            if self.hook() == Some(Hook::KeyScan) {
                self.note_key_scan();
            }
            self.run_instructions(end, Limit::NONE);
        }
        self.monitor.held_keys = held_keys;
        self.board.sounds.take();
        self.is_at_editor()
    }

    fn page(&mut self, paging: u8) {
        let mut latches = self.board.latches();
        latches.paging = paging;
        latches.banks = 0;
        self.board.set_latches(latches);
    }

    /// Sends the processor to a routine, with the registers that the ROM counts on.
    fn jump(&mut self, address: u16) {
        let cpu = &mut self.board.cpu;
        cpu.set(Pair::IY, self.layout.err_nr);
        cpu.pc = address;
        cpu.mode = 1;
        cpu.is_halted = false;
        self.board.enable_interrupts(!self.layout.family.is_zx81());
    }

    /// Leaves whatever is running for the editor, so that memory can be edited.
    pub fn settle(&mut self) {
        if self.monitor.rom.is_monitored() {
            let is_near = self.is_at_editor()
                || (self.hook() == Some(Hook::Report) && !runs_128_basic(self.board) && self.run_to_editor());
            if runs_128_basic(self.board) {
                self.park_128();
            } else if !is_near && !self.force_editor() {
                self.renew();
            }
        }
        self.board.sounds.take();
    }

    /// The 128's editor has bank 7 and a stack of its own, and keeps its line as text. So the processor is parked in the
    /// wait after a report, and commands are run without that editor.
    fn park_128(&mut self) {
        self.page(EDITOR_BANK);
        self.board.memory.set(MENU_ITEM, TAPE_LOADER);
        self.page(0);
        self.board.memory.set(sv128::BANKM, 0);
        self.board.memory.set_word(OLDSP, TSTACK);
        self.layout.empty_stack(&mut self.board.memory);
        self.board.memory.set_flag(sv::NEW_KEY, false);
        self.board.cpu.sp = self.board.memory.word(sv::RAMTOP).wrapping_add(1);
        self.jump(WAIT_128);
    }

    fn force_editor(&mut self) -> bool {
        self.page_in_basic();
        if self.layout.family.is_zx81() {
            let top = self.board.memory.word(sv81::RAMTOP);
            self.board.memory.set(top.wrapping_sub(1), STACK_END_MARKER);
            self.board.memory.set_word(sv81::ERR_SP, top.wrapping_sub(4));
            self.board.memory.set_flag(sv81::INPUTTING, false);
        } else {
            self.layout.empty_stack(&mut self.board.memory);
            self.board.memory.set(sv::FLAGX, 0);
            self.board.memory.set_flag(sv::NEW_KEY, false);
        }
        self.board.cpu.sp = self.board.memory.word(self.layout.err_sp).wrapping_add(2);
        self.jump(self.landmarks().editor);
        self.run_to_editor()
    }

    fn page_in_basic(&mut self) {
        let is_128 = has_128_roms(self.board.computer().hardware);
        self.page(if is_128 { self.board.latches().paging & 0x20 | 0x10 } else { 0 });
    }

    /// NEW, or a new start if that fails.
    pub fn renew(&mut self) {
        let is_128_basic = runs_128_basic(self.board);
        if is_128_basic {
            self.page(0);
        } else {
            self.page_in_basic();
        }
        self.jump(if is_128_basic { NEW_128 } else { self.landmarks().new });
        if !self.run_to_editor() {
            self.page(0);
            self.jump(0);
            self.run_to_editor();
        }
        if runs_128_basic(self.board) {
            self.park_128();
        }
        self.note_stop(Stop::Reset);
    }

    fn fill_edit_line(&mut self, typed: &[u8]) -> bool {
        let cursor: &[u8] = if self.layout.family.is_zx81() { &[CURSOR] } else { &[] };
        let line = [typed, cursor].concat();
        let memory = &mut self.board.memory;
        self.layout.write_edit_line(memory, &[]);
        let has_room = i64::from(memory.room(self.layout, memory.word(self.layout.err_sp))) > line.len() as i64;
        if has_room {
            self.layout.write_edit_line(memory, &line);
        }
        has_room
    }

    /// Tells whether the ROM has stored the line. Its editor cannot take every byte, and the 128's takes none from here.
    pub fn enter_line(&mut self, number: u16, tokens: &[u8]) -> bool {
        let family = self.layout.family;
        let zx81 = self.layout.family.is_zx81();
        let is_odd =
            |&code: &u8| code == end_of_line(family) || code == number_marker(family) || (zx81 && code == CURSOR);
        let can_type = self.monitor.rom.is_monitored() && !runs_128_basic(self.board) && (1..10_000).contains(&number);
        let typed = [&self.layout.digits(number), tokens].concat();
        if !can_type || tokens.iter().any(is_odd) || !self.fill_edit_line(&typed) {
            return false;
        }
        // The automatic listing is soonest done if it starts at this line, and with no picture to draw.
        let s_top = if zx81 { sv81::S_TOP } else { sv::S_TOP };
        let top_line = self.board.memory.word(s_top);
        let was_slow = zx81 && self.board.memory.flag(sv81::IS_SLOW);
        self.board.memory.set_word(s_top, number);
        self.board.memory.set_word(self.layout.e_ppc, 0);
        if was_slow {
            self.board.memory.set(sv81::CDFLAG, 0);
            self.board.set_makes_nmi(false);
        }
        self.type_code(end_of_line(family));
        self.run_to_editor();
        if was_slow {
            self.board.memory.set_flag(sv81::WANTS_SLOW, true);
            self.board.push(self.board.cpu.pc, &mut ());
            self.board.cpu.pc = START_PICTURE;
            self.run_to_editor();
        }
        self.board.memory.set_word(s_top, top_line);
        // The ROM moves its cursor to a line before it finds that there is no room for it.
        self.board.memory.word(self.layout.e_ppc) == number && self.has_line(number, tokens)
    }

    fn has_line(&self, number: u16, tokens: &[u8]) -> bool {
        let length = tokens.len() + 6 * check_line(self.layout.family, tokens).hidden.len() + 1;
        let map = self.map();
        let found = map.line_addresses().into_iter().find(|&line| map.line_number_at(line) >= number);
        found.is_some_and(|at| map.line_number_at(at) == number && usize::from(map.memory.word_at(at, 2)) == length)
    }

    pub fn command(&mut self, tokens: &[u8]) {
        self.settle();
        self.monitor.ending = None;
        self.monitor.tape_wait = None;
        self.monitor.position = Position::InBasic;
        self.monitor.held_keys = HeldKeys::default();
        self.monitor.commanded = self.board.clock;
        self.monitor.is_in_code = !self.monitor.rom.is_monitored();
        self.monitor.is_waiting = false;
        if !self.fill_edit_line(tokens) {
            let site = self.map().site();
            return self.note_stop(Stop::Report(Report::new(Error::OUT_OF_MEMORY, false, site.line, site.statement)));
        }
        self.layout.leave_letter_cursor(&mut self.board.memory);
        if !self.monitor.rom.is_monitored() {
            // On a 128 this chooses the menu's tape loader.
            self.monitor.held_keys.press(Key::Enter, self.board.clock);
            self.monitor.held_keys.release(None, self.board.clock, 2 * self.board.spec().frame());
            self.start_time();
        } else if runs_128_basic(self.board) {
            if self.shared.steps == 0 {
                self.board.memory.set_flag(sv::SHOWS_LISTING, true);
            }
            self.board.memory.set(sv::LAST_K, end_of_line(self.layout.family));
            self.board.push(REPORT_128, &mut ());
            self.board.cpu.pc = RUN_LINE_128;
        } else {
            self.type_code(end_of_line(self.layout.family));
        }
    }

    pub fn start_after_loading(&mut self) {
        let start = self.shared.tape.after_loading.take().unwrap_or(Start::Run);
        self.command(&start.tokens(self.layout));
    }
}
