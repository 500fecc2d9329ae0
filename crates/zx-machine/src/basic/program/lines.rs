//! Adding and removing lines.

use super::search::Program;
use crate::memory::sv;
use crate::report::Flow;

impl Program<'_> {
    /// Puts `text`, which ends with its ENTER, in place of line `number`. Empty text only deletes.
    pub fn replace_line(&mut self, number: u16, text: &[u8]) -> Flow {
        let found = self.search_for_line(number);
        let at = found.address;
        self.code.outdate();
        if found.exact {
            let length = self.map().after(at).map_or(0, |next| next - at);
            self.workspace().reclaim(at, length);
        }
        if !text.is_empty() {
            self.insert_in_program(at, text.len() + 4)?;
            self.memory.set_word(at, number.swap_bytes());
            self.memory.set_word(at.wrapping_add(2), text.len() as u16);
            self.memory.write(at.wrapping_add(4), text);
        }
        Ok(())
    }

    /// Opens `bytes` before the line at `at`, so that pointers to that line follow it, but for PROG.
    pub fn insert_in_program(&mut self, at: u16, bytes: usize) -> Flow {
        let start = self.map().program_start();
        self.workspace().make_room(at.wrapping_sub(1), bytes, 0)?;
        if !self.layout.family.is_zx81() {
            self.memory.set_word(sv::PROG, start);
        }
        self.code.outdate();
        Ok(())
    }
}
