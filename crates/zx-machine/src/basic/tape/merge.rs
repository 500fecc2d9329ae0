//! MERGE.

use crate::basic::interpreter::Interpreter;
use crate::memory::Text;
use crate::report::Flow;

impl Interpreter<'_> {
    /// ME-CONTRL (08B6). The file goes into the workspace, and from there its lines and variables take the places of
    /// their namesakes.
    pub(super) fn merge(&mut self, length: u16) -> Flow {
        let room = self.workspace().reserve(usize::from(length) + 1)?;
        self.board.memory.set(room.start.wrapping_add(length), 0x80);
        self.read_data(Text { length, ..room }, false)?;
        let mut pieces = Vec::new();
        let mut at = room.start;
        let end = room.start.saturating_add(length);
        while let Some(next) = self.map().after(at).filter(|&next| next <= end && self.board.memory.byte(at) != 0x80) {
            let name_length = if self.map().is_line(at) { 0 } else { self.map().measure_variable(at).0 };
            pieces.push((self.board.memory.bytes(at, next - at).to_vec(), usize::from(name_length)));
            at = next;
        }
        self.workspace().clear_workspace();
        pieces.iter().try_for_each(|(bytes, name_length)| match bytes[..] {
            [high, low, _, _, ref text @ ..] if *name_length == 0 => {
                self.program().replace_line(u16::from_be_bytes([high, low]), text)
            }
            _ => self.merge_variable(&bytes[..*name_length], bytes),
        })
    }

    /// Names must agree in their whole first byte, so a loop's variable does not replace a plain number.
    fn merge_variable(&mut self, name: &[u8], variable: &[u8]) -> Flow {
        let (mut at, end) = (self.board.memory.word(self.layout.vars), self.map().end_of_variables());
        // The search ends at the first end marker, even if a tape has brought one of its own.
        while at < end && self.board.memory.byte(at) != 0x80 && !self.board.memory.from(at).starts_with(name) {
            at = self.map().after(at).map_or(end, |next| next.min(end));
        }
        if at < end && self.board.memory.byte(at) != 0x80 {
            let size = self.map().measure_variable(at).1.min(end - at);
            self.workspace().reclaim(at, size);
        }
        self.workspace().make_room(at, variable.len(), 10)?;
        self.board.memory.write(at, variable);
        Ok(())
    }
}
