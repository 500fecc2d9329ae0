//! Taking up LIST: the line in hand is finished, and the listing goes on from the next.

use zx_z80::Pair::{DE, HL};

use super::commands::Running;
use super::stack_trace::StackTrace;
use super::unwind::{Stopped, Taken, require};
use crate::basic::code::op::{Action, Op};
use crate::basic::interpreter::Interpreter;
use crate::memory::{codes, sv81};

/// Where OUT-LINE returns in LIST.
const LINE_LISTED: u16 = 0x1838;
const LINE_LISTED_ZX81: u16 = 0x0743;
/// Where each digit of the line's number returns.
const DIGITS: [u16; 4] = [0x1A36, 0x1A3C, 0x1A41, 0x1A45];
const DIGITS_ZX81: [u16; 4] = [0x0AB3, 0x0AB9, 0x0ABE, 0x0AC2];

/// How far a line has been listed.
enum Listed {
    /// So many digits of the number of the line at an address.
    Digits(u16, usize),
    /// Its text, up to an address.
    Text(u16),
}

/// From the places in OUT-NUM-2, which has the address of the number's second byte on the stack.
fn digits(places: &[u16], second_byte: u16, returns: [u16; 4]) -> Listed {
    let is_pc = places.len() == 1;
    let count = returns.into_iter().filter(|&back| back < places[0] || (is_pc && back == places[0])).count();
    Listed::Digits(second_byte.wrapping_sub(1), count)
}

impl Interpreter<'_> {
    pub(super) fn take_up_list(&mut self, running: &Running) -> Taken {
        let trace = running.trace;
        let zx81 = self.layout.family.is_zx81();
        let Some(listed) = (if zx81 { self.listed_zx81(trace)? } else { self.listed(trace)? }) else {
            return self.redo(running, running.first);
        };
        self.basic.control.listing = match listed {
            Listed::Digits(line, 0) => line,
            Listed::Digits(line, count) if zx81 => self.output_zx81().list_line_after(line, count)?,
            Listed::Digits(line, count) => self.channels().list_line_after(line, count)?,
            Listed::Text(at) if zx81 => self.output_zx81().list_rest(at)?,
            Listed::Text(at) => {
                let next = self.channels().list_rest(at)?;
                self.channels().print(codes::ENTER)?;
                next
            }
        };
        self.settle(trace.top);
        self.drop_working();
        let nothing = running.unit.rest(running.unit.len());
        self.go_on_in_channel(&nothing)?;
        self.basic.control.registers.pc = self.compile(&nothing, 0, Op::Act(Action::ListLine, 0));
        self.compile(&nothing, 0, Op::End);
        Ok(())
    }

    /// Nothing, if LIST has yet to find its first line.
    fn listed(&self, trace: &StackTrace) -> Taken<Option<Listed>> {
        let (de, hl, pc) = (trace.pair(DE), trace.pair(HL), trace.pc());
        require(!trace.is_printing() || trace.is_scanning())?;
        let Some(depth) = trace.depth_of(&[LINE_LISTED]) else {
            return match pc {
                LINE_LISTED => Ok(Some(Listed::Text(hl.wrapping_sub(1)))),
                0x1833..=0x183D | 0x186C..=0x186D => Ok(Some(Listed::Digits(hl, 0))),
                _ if trace.is_scanning() => Ok(None),
                _ if trace.places.iter().any(|place| matches!(place, 0x17F5..=0x1833 | 0x1B41..=0x1B75)) => Ok(None),
                _ => Err(Stopped::Declined),
            };
        };
        let first = trace.places.len() - depth;
        Ok(Some(match trace.places[first..] {
            [0x1855..=0x186E] | [0x185C, 0x1980..=0x1983] => Listed::Digits(hl, 0),
            [0x1871, _, _, 0x1A2D..=0x1A45, ..] => digits(&trace.places[first + 3..], trace.words[first + 2], DIGITS),
            [pc @ 0x1871..=0x187C] => Listed::Digits(hl.wrapping_sub((pc - 0x1870).min(4)), DIGITS.len()),
            [_, 0x1894..=0x18A4 | 0x18B2] | [_, 0x18A4, 0x18E1..=0x18E7] => Listed::Text(de),
            [_, 0x18A5..=0x18A6] | [_, 0x18A9, 0x18B6..=0x18B9] => Listed::Text(hl),
            [_, 0x18AA..=0x18AE | 0x18B4] => Listed::Text(hl.wrapping_sub(1)),
            [_, 0x18AF] | [_, 0x18B2, 0x1937..=0x1964 | 0x196C, ..] => Listed::Text(de.wrapping_sub(1)),
            _ => return Err(Stopped::Declined),
        }))
    }

    /// A ZX81 keeps its place in CH ADD. The addresses are its own.
    fn listed_zx81(&self, trace: &StackTrace) -> Taken<Option<Listed>> {
        let (hl, at) = (trace.pair(HL), self.board.memory.word(sv81::CH_ADD));
        require(!trace.is_printing_zx81() || trace.is_scanning())?;
        Ok(Some(match trace.words[1..] {
            [0x073E..=LINE_LISTED_ZX81 | 0x075C..=0x075D] | [LINE_LISTED_ZX81, 0x0745..=0x075E] => {
                Listed::Digits(hl, 0)
            }
            [LINE_LISTED_ZX81, 0x0761, _, _, 0x0AAA..=0x0AC2, ..] => {
                digits(&trace.words[5..], trace.words[4], DIGITS_ZX81)
            }
            [LINE_LISTED_ZX81, 0x076D..=0x0784 | 0x0798 | 0x079B] | [LINE_LISTED_ZX81, 0x0784, _] => Listed::Text(at),
            [LINE_LISTED_ZX81, 0x0789..=0x0795 | 0x079A] => Listed::Text(at.wrapping_sub(1)),
            [LINE_LISTED_ZX81, ..] => return Err(Stopped::Declined),
            _ => return Ok(None),
        }))
    }
}
