//! SAVE.

use zx_model::Family;

use crate::basic::control::Wait;
use crate::basic::interpreter::Interpreter;
use crate::basic::spectrum::screen::LOWER_SCREEN;
use crate::basic::stand_in::START_TAPE;
use crate::memory::{BasicMemory, Text, sv};
use crate::report::Flow;

impl Interpreter<'_> {
    /// A Spectrum shows "Start tape" and waits for a key. In a scripted run that has come already.
    pub fn save(&mut self) -> Flow {
        self.devices().count_frames();
        if self.layout.family.is_zx81() {
            let name = self.shared.tape.data;
            self.shared.recorder(self.board).save_image(name);
            return Ok(());
        }
        self.screen().open_stream(LOWER_SCREEN)?;
        self.channels().print_all(START_TAPE.as_bytes())?;
        self.board.memory.set_flag(sv::CLEAR_LOWER_ON_KEY, true);
        if self.shared.keyboard.is_live() {
            self.basic.control.wait = Some(Wait::StartTape);
            return Ok(());
        }
        if self.layout.family == Family::Spectrum {
            self.board.memory.set(sv::LAST_K, b'y');
        }
        self.record()
    }

    /// SA-CONTRL (0970). Writes the header and the data, once "Start tape" has been answered.
    pub fn record(&mut self) -> Flow {
        self.screen().clear_lower_screen()?;
        self.shared.recorder(self.board).save_file();
        self.devices().restore_border();
        self.basic.control.wait = Some(Wait::Busy(self.basic.meter.frames_from_now(50)));
        Ok(())
    }

    pub fn save_block(&mut self, flag: u8, data: Text) {
        self.devices().restore_border();
        if self.shared.recorder(self.board).save_block(flag, data) {
            self.basic.control.wait = Some(Wait::Busy(self.basic.meter.frames_from_now(1)));
        }
    }
}
