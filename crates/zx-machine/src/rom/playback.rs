//! Playing a recording on a ROM. The monitor only looks on, since the recording counts every instruction.

use zx_board::PlaybackEnd;

use super::landmarks::Hook;
use super::monitor::OnRom;
use crate::stop::Stop;

impl Hook {
    /// Whether serving it leaves the processor and the memory alone.
    pub(super) fn is_passive(self) -> bool {
        matches!(self, Hook::Scroll | Hook::Glyph | Hook::Statement | Hook::Report | Hook::Usr)
    }
}

impl OnRom<'_> {
    /// Takes away a recording that can go no further. A live machine that has finished one runs on.
    pub(super) fn end_playback(&mut self) -> Option<Stop> {
        let end = self.shared.playback.as_ref()?.end()?;
        self.shared.playback = None;
        (end != PlaybackEnd::Finished || !self.shared.keyboard.is_live()).then_some(Stop::Played(end))
    }
}
