//! The end of a run: traps for errors, and the report.

use zx_model::Family;
use zx_syntax::{LARKEN, Word, disk_system};

use crate::basic::interpreter::Interpreter;
use crate::basic::rom_use::add_on_for_hook;
use crate::memory::{BasicMemory, codes, sv, sv81, timex};
use crate::need::{Lack, Need};
use crate::report::{Error, Flow, Report};
use crate::stop::Stop;

impl Interpreter<'_> {
    pub(super) fn fail(&mut self, error: Error) {
        self.devices().count_frames();
        self.board.memory.set(self.layout.err_nr, error.0.wrapping_sub(1));
        self.board.memory.set_word(self.layout.stkend, self.board.memory.word(self.layout.stkbot));
        if self.trap_error_in_code() || self.trap_error(error) {
            return;
        }
        self.note_missing_device(error);
        let report = if self.layout.family.is_zx81() { self.report_zx81(error) } else { self.report_spectrum(error) };
        // The report stands, whether or not a channel's own routine can show it.
        let _ = self.drain_spool().and_then(|()| self.finish_own_picture());
        if !self.start_after_loading(error) {
            self.basic.control.end(Stop::Report(report));
        }
    }

    /// Add-ons take over the commands and the reports that the ROM refuses.
    fn note_missing_device(&mut self, error: Error) {
        let hook = add_on_for_hook(error.0.wrapping_sub(1)).filter(|_| self.layout.family == Family::Spectrum);
        let (name, caller) = match hook {
            Some(name) if !self.map().is_128_basic() || error.of_128().is_none() => {
                (name, self.basic.machine_code.caller)
            }
            _ if let Some(found) = self.find_disk_command(error) => found,
            _ => return,
        };
        self.basic.machine_code.rom_use.need = Some(Need { lack: Lack::AddOn(name), address: 8, caller });
    }

    /// The disk system that would have taken the statement which has failed, and where that begins.
    fn find_disk_command(&self, error: Error) -> Option<(&'static str, u16)> {
        let family = self.layout.family;
        let statement = self.basic.code.statements.get(self.basic.control.registers.statement as usize)?;
        let base = if statement.position.direct { self.board.memory.word(self.layout.e_line) } else { 0 };
        let start = base.wrapping_add(statement.position.address);
        let (&code, rest) = self.board.memory.from(start).split_first()?;
        let operands = rest.trim_ascii_start();
        let name = match (Word::from_code(family, code)?, operands, error) {
            // Larken's commands follow an empty PRINT to its stream.
            (Word::Print, [b'#', b'4', codes::NUMBER, _, _, _, _, _, b':', next, ..], Error::INVALID_STREAM) => {
                use Word::{Cat, Erase, Format, GoTo, Load, Merge, Move, Open, Save, Verify};
                let next = Word::from_code(family, *next)?;
                matches!(next, Load | Save | Merge | Verify | Cat | Erase | Format | Move | Open | GoTo)
                    .then_some(LARKEN)?
            }
            // The ROM takes a +D's drive for a variable.
            (command, [b'd' | b'D', b'1' | b'2' | b'*', ..], Error::VARIABLE_NOT_FOUND)
            | (command, _, Error::NONSENSE | Error::INVALID_STREAM | Error::INVALID_DEVICE) => {
                disk_system(family, command, operands)?
            }
            _ => return None,
        };
        Some((name, start))
    }

    /// MAIN-4 (1303).
    fn report_spectrum(&mut self, error: Error) -> Report {
        let (line, statement) = (self.board.memory.word(sv::PPC), self.board.memory.byte(sv::SUBPPC));
        self.basic.meter.wait_for_frame();
        if self.layout.family == Family::Ts2068 {
            self.devices().silence();
        }
        if self.board.memory.flag(sv::PRINTER_BUFFER_USED) {
            self.channels().flush_printer();
        }
        self.board.memory.set(sv::FLAGX, 0);
        self.board.memory.set(sv::X_PTR + 1, 0);
        self.board.memory.set_word(sv::DEFADD, 0);
        self.board.memory.set_word(sv::STRMS + 6, 1);
        self.workspace().clear_edit_line();
        // If a program has broken the lower screen the machine would crash. The report stands, shown or not.
        let _ = self.show_report(error, line, statement);
        if error != Error::OK {
            self.note_where_to_continue(error, line, statement);
        }
        Report::new(error, self.map().is_128_basic(), line, statement)
    }

    fn show_report(&mut self, error: Error, line: u16, statement: u8) -> Flow {
        self.screen().clear_lower_screen()?;
        self.board.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, true);
        let usual =
            (error.0.wrapping_add(if error.0 < 10 { b'0' } else { b'A' - 10 }), error.message(self.layout.family));
        let own = error.of_128().filter(|_| self.map().is_128_basic());
        let (code, message) = own.map_or(usual, |(letter, message)| (letter as u8, message));
        let layout = self.layout;
        let mut channels = self.channels();
        channels.print(code)?;
        channels.print_all(format!(" {message}, ").as_bytes())?;
        channels.print_all(&layout.report_line_codes(line))?;
        channels.print(b':')?;
        channels.print_all(&layout.line_number_codes(statement.into(), false))
    }

    /// After STOP or BREAK it is the next statement; after any other report, the same one. A pending jump wins.
    fn note_where_to_continue(&mut self, error: Error, line: u16, statement: u8) {
        let (line, statement) = match self.board.memory.byte(sv::NSPPC) {
            0x80.. => (line, statement.wrapping_add(matches!(error, Error::STOP | Error::BREAK).into())),
            pending => (self.board.memory.word(sv::NEWPPC), pending),
        };
        self.board.memory.set_word(sv::OLDPPC, line);
        self.board.memory.set(sv::OSPPC, statement);
    }

    /// Tells whether ON ERR has taken over. Its line must exist, or the jump is an error that is trapped in turn.
    fn trap_error(&mut self, error: Error) -> bool {
        if self.layout.family != Family::Ts2068 || error == Error::OK || !self.board.memory.flag(timex::TRAPPING_ERRORS)
        {
            return false;
        }
        if !self.board.memory.flag(sv::RUNNING) {
            self.basic.control.crash("lets ON ERR trap a mistake in the text of VAL");
            return true;
        }
        self.basic.meter.wait_for_frame();
        self.board.memory.set_flag(timex::HANDLING_ERROR, true);
        self.board.memory.set(timex::ERRT, error.0);
        self.board.memory.set(sv::ERR_NR, 0xFF);
        self.board.memory.set_word(timex::ERRC, self.board.memory.word(sv::PPC));
        self.board.memory.set(timex::ERRS, self.board.memory.byte(sv::SUBPPC));
        let line = self.board.memory.word(timex::ERRLN) & 0x3FFF;
        self.sequencer().set_jump(line, 1);
        true
    }

    fn report_zx81(&mut self, error: Error) -> Report {
        let line = self.board.memory.word(sv81::PPC);
        self.board.memory.set_flag(sv81::TO_PRINTER, false);
        self.board.memory.set_flag(sv81::INPUTTING, false);
        self.workspace().clear_workspace();
        if !self.board.memory.flag(sv81::PRINTER_BUFFER_EMPTY) {
            self.output_zx81().flush_printer();
        }
        if error != Error::OK {
            self.board.memory.set_word(sv81::OLDPPC, line.wrapping_add((error == Error::STOP).into()));
        }
        let mut codes = vec![self.layout.code_of_ascii(b'0').wrapping_add(error.0), self.layout.code_of_ascii(b'/')];
        codes.extend(self.layout.report_line_codes(line));
        // With no room for it, the report stands all the same.
        let _ = self.output_zx81().locate(1, 33).and_then(|()| self.output_zx81().print_codes(&codes));
        self.board.memory.set(sv81::DF_SZ, 2);
        Report::new(error, false, line, 1)
    }
}
