//! Starting a TS2068's cartridge, by the header at the start of either half of it.

use zx_board::{CHUNK, Page};
use zx_roms_free::Service;

use super::boot::CHANNELS_TS2068;
use super::interpreter::Interpreter;
use crate::memory::{sv, timex};
use crate::report::Flow;

/// A header's second byte: an LROS takes the ROM's place, and an AROS is a program for it.
const LROS: u8 = 1;
const AROS: u8 = 2;
/// An AROS's first byte.
const BASIC: u8 = 1;
const AROS_CHUNK: u8 = 4;

impl Interpreter<'_> {
    /// Returns the line with which a cartridge of BASIC starts itself.
    pub fn start_cartridge(&mut self) -> Flow<Option<u16>> {
        let header = |chunk| *self.board.page_bytes(Page::Dock(chunk)).first_chunk::<8>().expect("a chunk is longer");
        let (lros, aros) = (header(0), header(AROS_CHUNK));
        let [language, kind, low, high, absent, starts_itself, ..] = if lros[1] == LROS { lros } else { aros };
        let start = u16::from_le_bytes([low, high]);
        let reserved = u16::from_le_bytes([aros[6], aros[7]]);
        self.board.memory.write(self.board.memory.word(timex::SYSCON), &[&aros, &lros[1..5]].concat());
        if kind == AROS {
            // The room for its own variables goes under the channels.
            let channels = self.layout.routines().channels().len() as u16;
            let extra = if language == BASIC { reserved } else { reserved.saturating_sub(channels) };
            self.workspace().make_room(CHANNELS_TS2068 - 1, extra.into(), 0)?;
        }
        if kind == AROS && language == BASIC {
            return self.install_cartridge(start, !absent).map(|first| first.filter(|_| starts_itself != 0));
        }
        if lros[1] == LROS || (kind == AROS && starts_itself != 0) {
            self.take_over(0);
            self.board.cpu.sp = self.board.memory.word(sv::ERR_SP);
            let editor = self.address(Service::EditorCleared);
            self.push_word(editor);
            self.devices().write_port(timex::BANK_PORT, !absent);
            self.board.cpu.pc = start;
            self.board.enable_interrupts(true);
            self.enter_code();
            // Interrupts are on, and a cartridge may have no routine for one in its first moments.
            self.basic.meter.wait_for_frame();
            self.basic.meter.take_frames();
            self.start_clock();
        }
        Ok(None)
    }

    /// The ROM fetches each line from the cartridge as it runs. Here the program is copied, and so takes room.
    fn install_cartridge(&mut self, start: u16, chunks: u8) -> Flow<Option<u16>> {
        let bytes: Vec<u8> = (0..8).flat_map(|chunk| *self.board.page_bytes(Page::Dock(chunk))).collect();
        let text = &bytes[usize::from(start)..8 * CHUNK];
        let mut length = 0;
        while let Some(&[..0x40, _, low, high]) = text.get(length..).and_then(<[u8]>::first_chunk) {
            length += 4 + usize::from(u16::from_le_bytes([low, high]));
        }
        self.basic.machine_code.cartridge = chunks;
        self.install(&text[..length.min(text.len())], &[])?;
        Ok((length > 0).then(|| u16::from_be_bytes([text[0], text[1]])))
    }
}
