//! What a ROM reads of the keyboard and the joystick.

use zx_board::{Board, Observer, Page};

use super::held_keys::HeldKeys;
use super::landmarks::Landmarks;
use crate::keyboard::key::Key;
use crate::shared::state::Shared;

/// KEY-SCAN reads its half-rows within this many bytes of its start.
const SCAN_LENGTH: u16 = 32;

/// Closes the board's switches before each IN.
pub struct Switches<'a> {
    pub shared: &'a mut Shared,
    pub held_keys: &'a mut HeldKeys,
    /// A bit for each of KEY-SCAN's next reads, set if that is to see a script's key.
    pub scan_reads: &'a mut u32,
}

fn is_key_scan(board: &Board, pc: u16) -> bool {
    matches!(board.page_at(pc), Page::Rom(_))
        && pc.wrapping_sub(Landmarks::of(board.computer().hardware).key_scan) < SCAN_LENGTH
}

impl Switches<'_> {
    /// The ROM's own interrupt and its tests for BREAK see no scripted key.
    fn sees_script(&mut self, board: &Board, pc: u16) -> bool {
        let landmarks = Landmarks::of(board.computer().hardware);
        let steps = self.shared.steps;
        if !matches!(board.page_at(pc), Page::Rom(_)) {
            return true;
        }
        if is_key_scan(board, pc) {
            let is_seen = *self.scan_reads & 1 != 0;
            *self.scan_reads >>= 1;
            return is_seen;
        }
        if let Some(script) = self.shared.keyboard.script.as_mut().filter(|_| pc == landmarks.in_port) {
            script.look(steps);
        }
        pc == landmarks.in_port
    }
}

impl Observer for Switches<'_> {
    fn before_input(&mut self, board: &mut Board, port: u16, pc: u16) {
        let is_joystick = board.is_joystick_port(port) && self.shared.keyboard.has_joystick();
        if !is_joystick && !board.is_ula_port(port) {
            return;
        }
        let sees_script = self.sees_script(board, pc);
        let family = self.shared.layout.family;
        let scripted = self.shared.keyboard.script.as_ref().and_then(|script| script.held(self.shared.steps));
        let keys = self.held_keys.held(board.clock).chain(scripted.filter(|_| sees_script));
        if is_joystick {
            board.keys.joystick = keys.map(Key::joystick_switch).fold(0, |all, switch| all | switch);
            self.shared.keyboard.note_joystick(board.clock, board.spec().frame());
        } else {
            let omits_arrows = self.shared.keyboard.is_steering(board.clock) && !is_key_scan(board, pc);
            let may_test_for_break = matches!(board.page_at(pc), Page::Rom(_))
                && !is_key_scan(board, pc)
                && pc != Landmarks::of(board.computer().hardware).in_port;
            let is_hidden =
                |key: Key| if key == Key::HarmlessSpace { may_test_for_break } else { omits_arrows && key.is_arrow() };
            let keys = keys.filter(|&key| !is_hidden(key));
            board.keys.matrix = keys.fold(0, |matrix, key| matrix | key.matrix(family));
            self.shared.keyboard.reads.rows |= !port.to_le_bytes()[1];
        }
    }
}
