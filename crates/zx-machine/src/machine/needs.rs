//! What a program lacks with no ROM, and the stand-ins that it is given.

use zx_board::PlaybackEnd::{Finished, Parted};

use super::firmware::Firmware;
use super::whole::Machine;
use crate::basic::control::Wait;
use crate::keyboard::key::Key;
use crate::need::{Lack, Need};
use crate::stop::Stop;

impl Machine {
    /// What the program has been found to need, if that is why it has stopped, waits or shows nothing.
    pub fn need(&self) -> Option<Need> {
        let basic = self.firmware.native()?;
        let rom_use = &basic.machine_code.rom_use;
        let has_gone_wrong = match basic.control.wait {
            Some(Wait::StandIn(_)) => return rom_use.need,
            Some(Wait::Ended(Stop::Played(Finished))) => return None,
            _ if self.is_playing_recording() => return None,
            Some(Wait::Ended(Stop::Report(report))) => {
                !matches!(report.code, '0' | '9' | 'D' | 'L' | 'H') || self.has_left_data_unread()
            }
            Some(Wait::Ended(stop)) => matches!(stop, Stop::Reset | Stop::Needs(_) | Stop::Played(Parted(_))),
            _ => self.is_stuck() || rom_use.has_given_nonsense,
        };
        let suspected = rom_use.first_read.filter(|_| has_gone_wrong || self.is_blank());
        suspected.filter(|need| need.lack == Lack::CopiedCode).or(rom_use.need).or(suspected)
    }

    /// Whether the tape goes on with something that no header has announced, as it does when a loader has given up.
    fn has_left_data_unread(&self) -> bool {
        const HEADER_BLOCK: usize = 19;
        let deck = &self.board.deck;
        let next = deck.recordings().nth(deck.position()).filter(|_| !self.family().is_zx81());
        next.is_some_and(|next| next.bytes.as_ref().is_none_or(|bytes| bytes.len() != HEADER_BLOCK))
    }

    /// Lets BASIC read noise in the place of the ROM's code, as machine code always may.
    pub fn allow_stand_ins(&mut self) {
        if let Firmware::Native(basic) = &mut self.firmware {
            basic.machine_code.rom_use.allows_stand_ins = true;
        }
    }

    /// Whether BASIC has asked for such a byte, and waits for [`Machine::allow_stand_ins`] or for a person's key.
    pub fn is_awaiting_consent(&self) -> bool {
        self.firmware.native().is_some_and(|basic| {
            matches!(basic.control.wait, Some(Wait::StandIn(_))) && !basic.machine_code.rom_use.allows_stand_ins
        })
    }

    /// The first time that the program was handed a stand-in for a byte of the ROM.
    pub fn first_stand_in(&self) -> Option<Need> {
        self.firmware.native()?.machine_code.rom_use.first_read
    }

    /// A newly pressed key is the user's consent to go on with stand-ins. Tells whether this key was used for that.
    pub(super) fn take_as_consent(&mut self, key: Key) -> bool {
        let live = &self.shared.keyboard.live;
        let is_consent = self.is_awaiting_consent()
            && key != Key::Break
            && key.shift_bit() == 0
            && !live.pressed_keys().any(|held| held == key || held == Key::CapsShift);
        if is_consent {
            self.allow_stand_ins();
        }
        is_consent
    }
}
