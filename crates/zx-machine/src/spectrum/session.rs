//! Before and after a run: switching on, starting a command, and the report.

use zx_model::Model;

use crate::keyboard::Key;
use crate::machine::Machine;
use crate::report::{Error, Flow, Report};
use crate::sysvars::{sv, timex};

/// Addresses of the ROM that programs rely on without calling them: interrupt mode 2 takes its vector from the unused
/// stretch, and jumps by the first byte.
const UNUSED_ROM: std::ops::Range<u16> = 0x386E..0x3D00;

impl Machine {
    pub(crate) fn switch_on_spectrum(&mut self) {
        let timex = self.model == Model::Ts2068;
        let program = self.create_channels(if timex { 0x6840 } else { 0x5CB6 }) + u16::from(timex);
        for (variable, value) in [
            (sv::P_RAMT, 0xFFFF),
            (sv::UDG, 0xFF58),
            (sv::RAMTOP, 0xFF57),
            (sv::CHARS, self.layout.font - 256),
            (sv::DATADD, program - 1),
            (sv::PROG, program),
            (sv::VARS, program),
            (sv::E_LINE, program + 1),
            (sv::MEM, sv::MEMBOT),
        ] {
            self.memory.set_word(variable, value);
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
            self.memory.set(variable, value);
        }
        self.memory.write_rom(0, &[0xF3]);
        self.memory.write_rom(sv::KEY_TABLE, &Key::main_codes());
        if timex {
            self.memory.set_flag(timex::PLAIN_CODES, true);
            self.memory.set_word(timex::SYSCON, 0x5EEA);
            self.memory.set_word(timex::MSTBOT, 0x6200);
        } else {
            self.memory.write_rom(UNUSED_ROM.start, &vec![0xFF; UNUSED_ROM.len()]);
        }
        self.empty_stack();
        self.memory.set_word(sv::LIST_SP, self.memory.word(sv::ERR_SP));
        self.clear_edit_line();
        self.memory.set_flag(sv::TO_PRINTER, true);
        self.clear_printer_buffer();
        self.cls().expect("the streams have just been opened");
    }

    pub(crate) fn prepare_command_spectrum(&mut self) -> Flow {
        self.memory.set(sv::LAST_K, 13);
        if self.memory.flag(sv::SHOWS_LISTING) {
            self.clear_all()?;
        }
        self.clear_lower_screen()?;
        self.memory.set(sv::SCR_CT, 25u8.wrapping_sub(self.memory.byte(sv::S_POSN + 1)));
        self.memory.set_flag(sv::RUNNING, true);
        // PEEK, being numeric, only ever sees this set.
        self.memory.set_flag(sv::NUMERIC_RESULT, true);
        self.memory.set(sv::ERR_NR, 0xFF);
        if self.model == Model::Ts2068 {
            self.memory.set(timex::ERRLN, 0);
        }
        Ok(())
    }

    pub(crate) fn report_spectrum(&mut self, error: Error) -> Report {
        let (line, statement) = (self.memory.word(sv::PPC), self.memory.byte(sv::SUBPPC));
        self.clock.wait(self.frames_from_now(1) - self.clock.now());
        if self.model == Model::Ts2068 {
            self.silence();
        }
        if self.memory.flag(sv::PRINTER_BUFFER_USED) {
            self.flush_printer();
        }
        self.memory.set(sv::FLAGX, 0);
        self.memory.set(sv::X_PTR + 1, 0);
        self.memory.set_word(sv::DEFADD, 0);
        self.memory.set_word(sv::STRMS + 6, 1);
        self.clear_edit_line();
        // If a program has broken the lower screen the machine would crash. The report stands, shown or not.
        let _ = self.show_report(error, line, statement);
        if error != Error::OK {
            self.note_where_to_continue(error, line, statement);
        }
        Report { code: error.code(), line, statement }
    }

    fn show_report(&mut self, error: Error, line: u16, statement: u8) -> Flow {
        self.clear_lower_screen()?;
        self.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, true);
        self.print(error.0.wrapping_add(if error.0 < 10 { b'0' } else { b'A' - 10 }))?;
        self.print_all(format!(" {}, ", error.message(self.model)).as_bytes())?;
        self.print_all(&self.line_number_codes(if line < 0x8000 { line } else { 0 }, false))?;
        self.print(b':')?;
        self.print_all(&self.line_number_codes(statement.into(), false))
    }

    /// After STOP or BREAK it is the next statement; after any other report, the same one. A pending jump wins.
    fn note_where_to_continue(&mut self, error: Error, line: u16, statement: u8) {
        let (line, statement) = match self.memory.byte(sv::NSPPC) {
            0x80.. => (line, statement.wrapping_add(matches!(error, Error::STOP | Error::BREAK).into())),
            pending => (self.memory.word(sv::NEWPPC), pending),
        };
        self.memory.set_word(sv::OLDPPC, line);
        self.memory.set(sv::OSPPC, statement);
    }
}
