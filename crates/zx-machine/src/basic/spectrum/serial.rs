//! The 128's printer channel, which leads to its serial port. The ZX Printer's buffer holds system variables there.

use super::print::Channels;
use crate::memory::{BasicMemory, codes, sv, sv128};
use crate::report::{Error, Flow};

/// Where the printer's channel stands among the four.
const PRINTER_CHANNEL: u16 = 15;
const USUAL_WIDTH: u8 = 80;
const FIRST_KEYWORD: u8 = 0xA3;
const LINE_FEED: u8 = 10;
/// Each baud rate, and the value of BAUD that gives it.
const RATES: [(u16, u16); 8] =
    [(50, 2725), (110, 1236), (300, 451), (600, 224), (1200, 110), (2400, 54), (4800, 25), (9600, 11)];

impl Channels<'_> {
    pub fn connect_serial_printer(&mut self) {
        self.set_printer_channel(sv128::SERIAL_OUTPUT, sv128::SERIAL_INPUT);
        self.memory.set_word(sv128::BAUD, RATES[RATES.len() - 1].1);
        self.memory.set(sv128::WIDTH, USUAL_WIDTH);
    }

    pub fn connect_zx_printer(&mut self) {
        let routines = self.layout.routines();
        self.set_printer_channel(routines.print, routines.no_input);
    }

    fn set_printer_channel(&mut self, output: u16, input: u16) {
        let channel = self.memory.word(sv::CHANS).wrapping_add(PRINTER_CHANNEL);
        self.memory.set_word(channel, output);
        self.memory.set_word(channel.wrapping_add(2), input);
    }

    /// FORMAT. A rate that the port lacks is rounded up, as far as it goes.
    pub fn set_baud_rate(&mut self) -> Flow {
        let wanted = self.workspace().pop_word();
        let device = self.workspace().pop_text();
        match self.map().text(device) {
            [b'P' | b'p'] => {}
            [_] => return Err(Error::NONSENSE),
            _ => return Err(Error::DEVICE),
        }
        let wanted = Some(wanted?).filter(|&rate| rate != 0).ok_or(Error::BAUD_RATE)?;
        let (_, length) = RATES.into_iter().find(|&(rate, _)| rate >= wanted).unwrap_or(RATES[RATES.len() - 1]);
        self.memory.set_word(sv128::BAUD, length);
        Ok(())
    }

    /// The channel's output routine (07CA in the first ROM). It takes colours for controls with two operands, and most
    /// of them end in report 8.
    pub fn print_serially(&mut self, code: u8) -> Flow {
        if let Some(left) = self.memory.byte(sv128::TVPARS).checked_sub(1) {
            self.memory.set(sv128::TVPARS, left);
            if left != 0 {
                self.memory.set(sv::TVDATA + 1, code);
                return Ok(());
            }
            return match self.memory.byte(sv::TVDATA) {
                codes::AT => self.move_serially_to(code),
                codes::TAB => self.move_serially_to(self.memory.byte(sv::TVDATA + 1)),
                ..codes::AT => Err(Error::END_OF_FILE),
                _ => Ok(()),
            };
        }
        if code >= FIRST_KEYWORD {
            return self.print_out(code);
        }
        self.memory.set_flag(sv::NO_LEADING_SPACE, code == b' ');
        match code {
            b' '..0x7F => self.send_character(code),
            0x7F.. => self.send_character(b'?'),
            codes::ENTER => self.end_serial_line(),
            codes::COMMA => {
                let (column, width) = (self.memory.byte(sv128::COL), self.memory.byte(sv128::WIDTH));
                let is_stop = |next: u8| next == width || (next != 0 && next.is_multiple_of(8));
                let spaces = (1..=u8::MAX).find(|&count| is_stop(column.wrapping_add(count))).unwrap_or_default();
                (0..spaces).try_for_each(|_| self.print_serially(b' '))?;
            }
            ..codes::INK => {}
            _ => {
                self.memory.set(sv::TVDATA, code);
                self.memory.set(sv128::TVPARS, 2);
                if !matches!(code, codes::INK | codes::AT | codes::TAB) {
                    return Err(Error::END_OF_FILE);
                }
            }
        }
        Ok(())
    }

    /// Whether the current channel is this one, and wants another operand for a control.
    #[inline]
    pub fn awaits_serial_operand(&self) -> bool {
        self.map().is_128_basic()
            && self.memory.word(self.memory.word(sv::CURCHL)) == sv128::SERIAL_OUTPUT
            && self.memory.byte(sv128::TVPARS) != 0
    }

    fn move_serially_to(&mut self, column: u8) -> Flow {
        match column.checked_rem(self.memory.byte(sv128::WIDTH)) {
            Some(column @ 1..) => {
                while self.memory.byte(sv128::COL) != column {
                    self.print_serially(b' ')?;
                }
            }
            _ => self.end_serial_line(),
        }
        Ok(())
    }

    fn send_character(&mut self, code: u8) {
        let mut column = self.memory.byte(sv128::COL).wrapping_add(1);
        if column > self.memory.byte(sv128::WIDTH) {
            self.end_serial_line();
            column = 1;
        }
        self.memory.set(sv128::COL, column);
        self.paper.add_ascii(code);
    }

    fn end_serial_line(&mut self) {
        self.memory.set(sv128::COL, 0);
        self.paper.add_ascii(LINE_FEED);
    }
}
