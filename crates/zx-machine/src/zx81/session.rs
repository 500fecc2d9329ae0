//! Switching on, the ZX81's own commands, and the report.

use zx_syntax::Word;

use super::{NEWLINE, RUNNING};
use crate::keyboard::Key;
use crate::machine::Machine;
use crate::report::{Error, Flow, Report};
use crate::sysvars::sv81;

impl Machine {
    pub(crate) fn switch_on_zx81(&mut self) {
        /// Where the ROM goes on after each line.
        const NEXT_LINE: u16 = 0x0676;
        let (vars, ramtop, margin) = (sv81::PROGRAM + 25, self.end_of_ram_zx81(), self.margin_zx81());
        self.memory.fill(sv81::PROGRAM, 25, NEWLINE);
        for (variable, value) in [
            (sv81::RAMTOP, ramtop),
            (ramtop - 2, 0x3E00),
            (ramtop - 4, NEXT_LINE),
            (sv81::ERR_SP, ramtop - 4),
            (sv81::D_FILE, sv81::PROGRAM),
            (sv81::VARS, vars),
            (sv81::MEM, sv81::MEMBOT),
            (sv81::LAST_K, 0xFFFF),
            (sv81::FRAMES, 0xFFFF),
        ] {
            self.memory.set_word(variable, value);
        }
        for (variable, value) in
            [(sv81::ERR_NR, 0xFF), (sv81::DF_SZ, 2), (sv81::DEBOUNCE, 0xFF), (sv81::MARGIN, margin)]
        {
            self.memory.set(variable, value);
        }
        self.memory.write_rom(sv81::KEY_TABLE, &Key::codes_zx81());
        self.clear_variables();
        self.clear_printer_buffer_zx81();
        self.set_slow(true);
        self.clear_rows_zx81(24).expect("an empty machine has room for its screen");
    }

    pub(crate) fn prepare_command_zx81(&mut self) -> Flow {
        self.clear_printer_buffer_zx81();
        self.clear_rows_zx81(24)?;
        self.memory.set(sv81::DF_SZ, 2);
        self.memory.set(sv81::ERR_NR, 0xFF);
        self.memory.set(sv81::FLAGS, RUNNING);
        self.memory.set_word(sv81::PPC, 0xFFFE);
        self.memory.set_word(sv81::NXTLIN, self.memory.word(sv81::D_FILE));
        self.memory.set_word(sv81::CH_ADD, self.memory.word(sv81::E_LINE));
        Ok(())
    }

    pub(crate) fn perform_as_zx81(&mut self, word: Word) -> Flow {
        match word {
            Word::Cls => self.clear_rows_zx81(24)?,
            Word::Clear => self.clear_variables(),
            Word::Scroll => self.scroll_zx81()?,
            Word::Plot | Word::Unplot => self.pop_pair().and_then(|(x, y)| self.plot_zx81(x, y, word == Word::Plot))?,
            Word::Fast | Word::Slow => self.set_slow(word == Word::Slow),
            Word::Copy => self.copy_rows(self.memory.word(sv81::D_FILE).wrapping_add(1), 22),
            Word::Continue => match self.memory.word(sv81::OLDPPC) {
                0xF000.. => return Err(Error::OUT_OF_RANGE),
                line => self.set_jump(line, 0),
            },
            _ => return Err(Error::NONSENSE),
        }
        Ok(())
    }

    pub(crate) fn set_slow(&mut self, is_slow: bool) {
        self.memory.set_flag(sv81::WANTS_SLOW, is_slow);
        self.show_picture_zx81(is_slow);
    }

    pub(crate) fn show_picture_zx81(&mut self, is_slow: bool) {
        self.count_frames();
        if is_slow && !self.memory.flag(sv81::IS_SLOW) {
            self.charge(crate::cost::Cost::PictureStarted);
        }
        self.memory.set_flag(sv81::IS_SLOW, is_slow);
        self.restretch();
    }

    pub(crate) fn report_zx81(&mut self, error: Error) -> Report {
        let line = self.memory.word(sv81::PPC);
        self.memory.set_flag(sv81::TO_PRINTER, false);
        self.memory.set_flag(sv81::INPUTTING, false);
        self.clear_workspace();
        if !self.memory.flag(sv81::PRINTER_BUFFER_EMPTY) {
            self.flush_printer_zx81();
        }
        if error != Error::OK {
            self.memory.set_word(sv81::OLDPPC, line.wrapping_add((error == Error::STOP).into()));
        }
        let mut codes = vec![self.code_of_ascii(b'0').wrapping_add(error.0), self.code_of_ascii(b'/')];
        codes.extend(self.line_number_codes(if line < 0x8000 { line } else { 0 }, false));
        // With no room for it, the report stands all the same.
        let _ = self.locate(1, 33).and_then(|()| self.print_codes_zx81(&codes));
        self.memory.set(sv81::DF_SZ, 2);
        Report { code: error.code(), line, statement: 1 }
    }
}
