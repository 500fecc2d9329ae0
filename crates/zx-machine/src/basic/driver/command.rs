//! Starting a line that has no number.

use zx_model::Family;

use crate::basic::control::Phase;
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, DIRECT, codes, sv, sv81, timex};
use crate::report::{Error, Flow};

impl Interpreter<'_> {
    pub fn command(&mut self, tokens: &[u8]) {
        self.abandon_code();
        self.shared.keyboard.forget_keys();
        self.forget_statement();
        self.basic.code.outdate();
        self.basic.machine_code.rom_use.need = None;
        self.board.memory.write(self.basic.meter.stack_top, &self.layout.report_routine.to_le_bytes());
        self.basic.control.phase = match self.enter_command(tokens) {
            Ok(()) => Phase::Between,
            Err(error) => Phase::Failed(error),
        };
    }

    fn enter_command(&mut self, tokens: &[u8]) -> Flow {
        let text = self.workspace().fill_edit_line(tokens)?;
        let checked = zx_syntax::check_line(self.layout.family, tokens);
        self.workspace().hide_numbers(text, &checked)?;
        if self.layout.family.is_zx81() {
            return self.prepare_command_zx81();
        }
        self.prepare_command_spectrum()?;
        self.sequencer().set_jump(DIRECT, 1);
        Ok(())
    }

    fn prepare_command_spectrum(&mut self) -> Flow {
        self.board.memory.set(sv::LAST_K, codes::ENTER);
        self.board.raise_mic();
        self.layout.leave_letter_cursor(&mut self.board.memory);
        if self.map().is_128_basic() {
            // Its editor keeps no GO SUB from one command to the next.
            self.workspace().empty_stack();
        }
        if self.board.memory.flag(sv::SHOWS_LISTING) {
            self.screen().clear_all()?;
        }
        self.screen().clear_lower_screen()?;
        self.board.memory.set(sv::SCR_CT, 25u8.wrapping_sub(self.board.memory.byte(sv::S_POSN + 1)));
        self.board.memory.set_flag(sv::RUNNING, true);
        // PEEK, being numeric, only ever sees this set.
        self.board.memory.set_flag(sv::NUMERIC_RESULT, true);
        self.board.memory.set(sv::ERR_NR, 0xFF);
        if self.layout.family == Family::Ts2068 {
            self.board.memory.set(timex::ERRLN, 0);
        }
        Ok(())
    }

    fn prepare_command_zx81(&mut self) -> Flow {
        self.output_zx81().clear_printer_buffer();
        self.output_zx81().clear_rows(24)?;
        self.board.memory.set(sv81::DF_SZ, 2);
        self.board.memory.set(sv81::ERR_NR, 0xFF);
        self.board.memory.set(sv81::FLAGS, sv81::FLAGS_IN_A_RUN);
        self.board.memory.set_word(sv81::PPC, DIRECT);
        self.board.memory.set_word(sv81::NXTLIN, self.board.memory.word(sv81::D_FILE));
        self.board.memory.set_word(sv81::CH_ADD, self.board.memory.word(sv81::E_LINE));
        Ok(())
    }

    /// Tells whether this report only ends the loading, so that the program is now to start.
    pub fn start_after_loading(&mut self, error: Error) -> bool {
        let start = self.shared.tape.after_loading.take().filter(|_| error == Error::OK && self.shared.steps == 0);
        let Some(start) = start else { return false };
        self.command(&start.tokens(self.layout));
        true
    }
}
