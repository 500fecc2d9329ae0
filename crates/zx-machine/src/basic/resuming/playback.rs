//! Playing a recording with no ROM.
//!
//! A recording counts every instruction, so no service can stand in for a routine. It plays while it stays out of the ROM.

use std::sync::LazyLock;

use zx_board::{Addresses, Board, Observer, Page, PlaybackEnd, RAM, RunLimits};

use super::lettering::adopt_glyphs;
use super::stub;
use crate::basic::interpreter::Interpreter;
use crate::basic::rom_use::{add_on_at, is_stand_in};
use crate::need::{Lack, Need};
use crate::stop::{Limit, Stop};

const FONT_SIZE: u16 = 768;

/// Notes the reading of bytes that are not the original's.
struct RomReads<'a> {
    font: u16,
    allows_stand_ins: bool,
    first: &'a mut Option<Need>,
    refused: Option<Need>,
}

impl Observer for RomReads<'_> {
    fn watched_reads_end(&self) -> u16 {
        RAM
    }

    fn before_read(&mut self, board: &Board, address: u16, caller: u16) -> bool {
        let is_noise = is_stand_in(board, address);
        // Another font seldom changes what a game does, so it is only suspected if the two part.
        if is_noise || address.wrapping_sub(self.font) < FONT_SIZE {
            self.first.get_or_insert(Need { lack: Lack::Bytes, address, caller });
        }
        if is_noise && !self.allows_stand_ins {
            self.refused.get_or_insert(Need { lack: Lack::RecordedByte, address, caller });
        }
        self.refused.is_some()
    }
}

impl Interpreter<'_> {
    /// As [`Interpreter::resume`], but the computer stays just as it was recorded.
    pub fn prepare_for_playback(&mut self) {
        self.stand_in_for_rom();
        adopt_glyphs(self.board, self.shared, false);
        self.basic.meter.set_time(self.board.clock);
        self.start_clock();
        self.enter_code();
    }

    /// Plays until the time `end` at most, unless the recording can go no further.
    pub(in crate::basic) fn play_recording(&mut self, end: u64, limit: Limit) {
        static ROM: LazyLock<Addresses> = LazyLock::new(|| (0..RAM).collect());
        let Some(playback) = &mut self.shared.playback else { return };
        let code = &mut self.basic.machine_code;
        let pc = self.board.cpu.pc;
        let mut refused = None;
        if playback.end().is_some() {
            // The player has taken over, or it had no instruction to play.
        } else if matches!(self.board.page_at(pc), Page::Rom(_)) && !self.board.cpu.is_halted {
            let lack = if self.shared.instructions == 0 { Lack::HalfDone } else { Lack::RecordedCode };
            let lack = add_on_at(self.board, pc).map_or(lack, Lack::AddOn);
            refused = Some(Need { lack, address: pc, caller: code.caller });
        } else {
            let all_stops = self.shared.breakpoints.addresses.as_ref().map(|it| Box::new(it.union(&ROM)));
            let mut limits = RunLimits::new(end, all_stops.as_deref().unwrap_or(&ROM));
            limits.draws_from = code.draws_from;
            let mut reads = RomReads {
                font: self.layout.font,
                allows_stand_ins: code.rom_use.allows_stand_ins,
                first: &mut code.rom_use.first_read,
                refused: None,
            };
            let (count, last) =
                self.board.play(playback, limits, limit.instructions - self.shared.instructions, &mut reads);
            refused = reads.refused;
            code.caller = last;
            self.shared.instructions += count;
            self.basic.meter.set_time(self.board.clock);
        }
        match (refused, playback.end()) {
            (Some(need), _) => self.refuse(need.lack, need.address, need.caller),
            (None, Some(PlaybackEnd::Finished)) if self.shared.keyboard.is_live() => self.hand_over(),
            (None, Some(end)) => self.basic.control.end(Stop::Played(end)),
            (None, None) => return,
        }
        self.shared.playback = None;
    }

    /// Lets the player go on, as from a snapshot.
    fn hand_over(&mut self) {
        stub::remove(self.board);
        self.basic.machine_code.rom_use.first_read = None;
        self.take_up_processor();
    }
}
