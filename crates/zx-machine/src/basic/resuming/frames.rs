//! The words that the ROM would have on its machine stack while USR or INPUT is under way.

use zx_roms_free::Service;
use zx_syntax::{Kind, Node, Place, Word};

use super::addresses::address;
use super::position::BODY_DONE;
use super::scanner::{USR, binary_word, change};
use super::statement::Unit;
use crate::basic::index::array_slot;
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, sv, sv81};

/// RST 20, called as a routine.
const NEXT_CHARACTER: u16 = 0x0020;
// Bits of FLAGX.
const IS_WHOLE_STRING: u8 = 0x01;
const IS_NEW: u8 = 0x02;

impl Interpreter<'_> {
    /// An address in this ROM, given the Spectrum's and the ZX81's.
    pub(super) fn either(&self, spectrum: u16, zx81: u16) -> u16 {
        if self.layout.family.is_zx81() { zx81 } else { address(self.layout.family, spectrum) }
    }

    /// From the statement's own return address to the calculator's HL', for a USR. `positions` are where CH ADD stands
    /// in the statement and in each function on the way to it. There are none for a USR in a subscript or an argument,
    /// or in an operand that is not the last of one of the usual commands.
    pub(super) fn usr_frames(&mut self, unit: &Unit, positions: &[u16], depth: u16) -> Option<Vec<u16>> {
        let (units, mut cuts) = self.levels(unit, positions).ok()?;
        let innermost = &units[cuts.len()].1;
        let is_there =
            |&index: &usize| innermost.node(index) == Some(&USR) && innermost.reach(index) == positions[cuts.len()];
        // Of USR USR, either might be running.
        let [usr] = (0..innermost.len()).filter(is_there).collect::<Vec<_>>()[..] else { return None };
        cuts.push(usr);
        let mut frames = Vec::new();
        let mut scanners = Vec::new();
        for (level, ((defadd, unit), &cut)) in units.iter().zip(&cuts).enumerate() {
            let (waiting, following, user) = self.waiting_operators(unit, cut)?;
            match level {
                0 => frames = self.command_frames(unit, user)?,
                _ if user < unit.len() => return None,
                _ => {}
            }
            scanners.extend([0].into_iter().chain(waiting.into_iter().rev()));
            scanners.extend(match level + 1 == units.len() {
                true => [following, self.usr_word(), self.layout.usr_literals],
                false => [*defadd, positions[level], self.either(BODY_DONE, 0)],
            });
        }
        // Each RET only passes the processor on.
        let length = usize::from(depth / 2).checked_sub(scanners.len()).filter(|&length| length >= frames.len())?;
        frames.resize(length, self.address(Service::Return));
        frames.extend(scanners);
        Some(frames)
    }

    /// The scanner's words for what is waiting for a node's value, innermost first; the word for any operator that
    /// follows it in the text; and the node that takes the value of the whole expression.
    fn waiting_operators(&self, unit: &Unit, index: usize) -> Option<(Vec<u16>, u16, usize)> {
        let mut waiting = Vec::new();
        let mut following = None;
        let mut above = 0;
        let mut user = index + 1;
        while let Some((taken, left)) = unit.node(user).and_then(change) {
            match (unit.node(user)?, taken.saturating_sub(above)) {
                (_, 0) => above = above - taken + left,
                (&Node::Binary(operator, Kind::Number), 1) => {
                    following = following.or(Some(binary_word(operator)).filter(|_| !waiting.contains(&0)));
                    above = 0;
                }
                (Node::Bracket, _) => waiting.extend([0, self.either(0x25EC, 0x0FCD)]),
                (node, _) => waiting.push(self.operator_word(node)?),
            }
            user += 1;
        }
        (above == 0).then_some((waiting, following.unwrap_or(0), user))
    }

    /// Where the scanner is to return with the value for a node. A command's routine is entered by that return.
    fn command_frames(&mut self, unit: &Unit, user: usize) -> Option<Vec<u16>> {
        let zx81 = self.layout.family.is_zx81();
        let is_in_input = unit.nodes().any(|node| *node == Node::Begin(Word::Input));
        let (spectrum, own): (&[u16], &[u16]) = match *unit.node(user)? {
            Node::Assign(ref place) => {
                self.aim(place, unit.reach(self.command_at(unit, u16::MAX)).wrapping_add(1));
                (&[0x2AFF], &[0x1321])
            }
            Node::Then => (&[0x1CF0, NEXT_CHARACTER], &[0x0DAB, NEXT_CHARACTER]),
            Node::Print(_) if !is_in_input => (&[0x1FDB, 0x1FED, 0x202F], &[0x0B34]),
            Node::Command(Word::Randomize) => (&[0x1E4F], &[0x0E6C]),
            Node::Command(Word::GoTo) => (&[0x1E67], &[0x0E81]),
            Node::Command(Word::GoSub) => (&[0x1EED], &[0x0EB5]),
            Node::Command(Word::Run) => (&[0x1EA1], &[0x0EAF]),
            Node::Command(Word::Poke) => (&[0x1E80], &[0x0E92]),
            Node::Command(Word::Pause) => (&[0x1F3A], &[0x0F32]),
            Node::Command(Word::Out) => (&[0x1E7A], &[]),
            Node::Command(Word::Border) => (&[0x2294], &[]),
            _ => return None,
        };
        let done = Service::StatementDone.address(self.layout.family);
        Some(if zx81 {
            own.to_vec()
        } else {
            done.into_iter().chain(spectrum.iter().map(|&place| self.either(place, 0))).collect()
        })
    }

    /// Leaves DEST, STRLEN and FLAGX as CLASS-01 does for a place whose name is at or after an address. Those of an
    /// element or a slice are there already.
    pub(super) fn aim(&mut self, place: &Place, name: u16) {
        let found = match place {
            Place::Number(name) => {
                let slot = self.basic.index.slot_of(name);
                self.variables().variable_address(slot).map(|at| (at, 0))
            }
            &Place::String(letter) => self.variables().variable_address(array_slot(letter, Kind::String)).map(|at| {
                let text = self.board.memory.whole_string(at).unwrap_or_default();
                self.board.memory.set_word(self.layout.strlen, text.length);
                (text.start, if self.board.memory.byte(at) & 0x80 == 0 { IS_WHOLE_STRING } else { 0 })
            }),
            Place::Element | Place::Slice => Some((self.board.memory.word(self.layout.dest), 0)),
        };
        let (target, flags) = found.unwrap_or((self.skip_blanks(name), IS_NEW));
        self.board.memory.set_word(self.layout.dest, target);
        self.board.memory.set(if self.layout.family.is_zx81() { sv81::INPUTTING.0 } else { sv::FLAGX }, flags);
    }
}
