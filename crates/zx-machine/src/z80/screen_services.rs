//! Services for printing and drawing. They call what the statements call.

use zx_roms_free::Service;
use zx_syntax::{Kind, Word};
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C, D, E};

use super::services::After;
use crate::code::Action;
use crate::machine::Machine;
use crate::memory::RAM;
use crate::report::{self, Flow};
use crate::room::Text;
use crate::spectrum::{Spot, attribute_address, cell_address};
use crate::sysvars::{sv, sv81};

/// No message in a table is longer.
const LONGEST_MESSAGE: usize = 1024;

impl Machine {
    pub(super) fn serve_screen(&mut self, service: Service) -> Flow<After> {
        let is_served = match self.model.is_zx81() {
            true => self.serve_screen_zx81(service)?,
            false => self.serve_printing(service)? || self.serve_windows(service)? || self.serve_drawing(service)?,
        };
        if !is_served {
            self.serve_interpreter(service)?;
        }
        Ok(After::Return)
    }

    /// The string at DE, BC long. The registers are left as printing it leaves them.
    fn take_string(&mut self) -> Text {
        let text = Text { start: self.pair(DE), length: self.pair(BC) };
        self.set_pair(DE, text.start.wrapping_add(text.length));
        self.set_pair(BC, u16::MAX);
        text
    }

    fn number_in_bc(&self) -> Vec<u8> {
        self.line_number_codes(Some(self.pair(BC)).filter(|&number| number < 0x8000).unwrap_or(0), false)
    }

    fn serve_screen_zx81(&mut self, service: Service) -> Flow<bool> {
        /// T ADDR's low byte as UNPLOT leaves it.
        const UNPLOTTING: u8 = 0x9E;
        let (a, b, c) = (self.reg(A), self.reg(B), self.reg(C));
        match service {
            Service::Print | Service::PrintThroughChannel => self.print_zx81(a)?,
            Service::PrintKeepingFlag | Service::PrintOut => self.put(a)?,
            Service::PrintDigit => self.print_zx81(a.wrapping_add(self.code_of_ascii(b'0')))?,
            Service::PrintString => {
                let text = self.take_string();
                self.print_text_zx81(text)?;
            }
            Service::PrintLineNumber => self.print_codes_zx81(&self.number_in_bc())?,
            Service::PrintNumber => self.act(Action::Print(Kind::Number))?,
            Service::PrintAt | Service::SetPosition => {
                if service == Service::PrintAt {
                    self.print_at_zx81(b, c)?
                } else {
                    self.locate(b, c)?
                }
                self.set_pair(HL, self.memory.word(sv81::DF_CC));
            }
            Service::Cls => self.clear_rows_zx81(24)?,
            Service::ClearRows => self.clear_rows_zx81(b)?,
            Service::Scroll => self.scroll_zx81()?,
            Service::Copy => self.perform_as_zx81(Word::Copy)?,
            Service::FlushPrinter => self.flush_printer_zx81(),
            Service::ClearPrinter => self.clear_printer_buffer_zx81(),
            Service::Plot | Service::PlotFromStack => {
                let (x, y) = if service == Service::Plot { (c, b) } else { self.pop_pair()? };
                self.plot_zx81(x, y, self.memory.byte(sv81::T_ADDR).wrapping_sub(UNPLOTTING) >= 0x80)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn serve_printing(&mut self, service: Service) -> Flow<bool> {
        let a = self.reg(A);
        match service {
            Service::Print | Service::PrintThroughChannel => self.print(a)?,
            Service::PrintOut | Service::PrintCharacter => self.print_plainly(a)?,
            Service::PrintEnter | Service::PrintEnterLater => self.print(13)?,
            Service::PrintPadded => {
                self.print_all(&self.line_number_codes(self.line_number_at(self.pair(HL)), true))?
            }
            Service::PrintPaddedWithE => {
                self.print_padded(self.pair(HL))?;
                // The routine ends by restoring what its usual entries saved.
                for pair in [HL, DE] {
                    let value = self.pop_return_address();
                    self.set_pair(pair, value);
                }
            }
            Service::PrintPlace => self.print_place()?,
            Service::AwaitOperand | Service::SetOutput => {
                if service == Service::AwaitOperand {
                    self.memory.set(sv::TVDATA, a);
                }
                self.set_output(self.pair(DE));
            }
            Service::SetColour => self.set_temporary_colour(a, self.reg(D))?,
            Service::MakePermanent => self.make_colours_permanent(),
            Service::UseLowerScreen | Service::UseUpperScreen => self.use_screen(service == Service::UseLowerScreen),
            Service::PrintDigit => self.print(a.wrapping_add(b'0'))?,
            Service::PrintString => {
                let text = self.take_string();
                self.print_text(text)?;
            }
            Service::PrintMessage => self.print_message(self.pair(DE), a)?,
            Service::PrintKeyword => self.print(a.wrapping_add(0xA5))?,
            Service::PrintLineNumber => self.print_all(&self.number_in_bc())?,
            Service::PrintNumber => self.act(Action::Print(Kind::Number))?,
            Service::PrintLine => self.list_line(self.pair(HL)).map(|next| self.set_pair(HL, next))?,
            Service::OpenStream => self.open_stream(a as i8)?,
            Service::SelectChannel => self.select_channel(self.pair(HL)),
            Service::Copy => self.copy_lines(sv::SCREEN, 176),
            Service::CopyRows => self.copy_lines(sv::SCREEN, self.reg(B)),
            Service::CopyRowsFrom => self.copy_lines(self.pair(HL), self.reg(B)),
            Service::FlushPrinter => self.flush_printer(),
            Service::ClearPrinter => self.clear_printer_buffer(),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn print_padded(&mut self, number: u16) -> Flow {
        let (digits, padding) = (self.line_number_codes(number, false), self.reg(E));
        let padding = vec![padding; if padding < 0x80 { 4 - digits.len() } else { 0 }];
        self.print_all(&[padding, digits].concat())
    }

    /// After the first digit that is not 0, the padding becomes 0 itself.
    fn print_place(&mut self) -> Flow {
        let (number, unit) = (self.pair(HL), self.pair(BC).wrapping_neg().max(1));
        self.set_pair(HL, number % unit);
        if number >= unit {
            self.set_reg(E, b'0');
        }
        match self.reg(E) {
            0x80.. => Ok(()),
            padding => self.print(padding.wrapping_add((number / unit) as u8)),
        }
    }

    /// Each message ends with a character that has its top bit set, and one such comes before the first.
    fn print_message(&mut self, table: u16, number: u8) -> Flow {
        const REPORTS: [u16; 2] = [0x1391, 0x0F65];
        if REPORTS.contains(&table) {
            return self.print_all(report::Error(number).message(self.model).as_bytes());
        }
        if table < RAM {
            self.refuse_code();
            return Ok(());
        }
        let mut messages = self.memory.from(table).split_inclusive(|&code| code >= 0x80);
        let message = messages.nth(usize::from(number) + 1).unwrap_or_default();
        let message: Vec<u8> = message.iter().take(LONGEST_MESSAGE).map(|code| code & 0x7F).collect();
        // The routine is the keywords' too, and spaces a late message as it would one of them.
        if number >= 32
            && message.first().is_some_and(|&first| first >= b'A')
            && !self.memory.flag(sv::NO_LEADING_SPACE)
        {
            self.print(b' ')?;
        }
        self.print_all(&message)
    }

    fn serve_windows(&mut self, service: Service) -> Flow<bool> {
        let (b, c) = (self.reg(B), self.reg(C));
        let given = Spot { row: b, column: c, address: self.pair(HL) };
        match service {
            Service::NewLine => self.new_line(given)?,
            Service::PrintAt => self.print_at(b, c)?,
            Service::StorePosition => self.store_spot(given),
            Service::FetchPosition => {}
            Service::SetPosition => drop(self.move_to(b, c)),
            Service::TestScroll if self.memory.flag(sv::TO_PRINTER) => return Ok(true),
            Service::TestScroll => drop(self.make_way(b, c)?),
            Service::Cls => self.cls()?,
            Service::ClearLower => self.clear_lower_screen()?,
            Service::ClearAll => self.clear_all()?,
            _ => return Ok(self.serve_rows(service)),
        }
        let Spot { row, column, address } = self.spot();
        self.set_pair(BC, u16::from_be_bytes([row, column]));
        self.set_pair(HL, address);
        Ok(true)
    }

    /// These leave a row in B and the left column in C, which is what USR then gives.
    fn serve_rows(&mut self, service: Service) -> bool {
        let mut row = self.reg(B);
        match service {
            Service::ClearRows => self.clear_rows(row),
            Service::Scroll | Service::ScrollRows => {
                self.scroll_rows(if service == Service::Scroll { 23 } else { row });
                row = 1;
            }
            Service::ScrollUpper | Service::ScrollUpperEarly => row = self.scroll_under_position(),
            Service::RowAddress | Service::RowAddressFromTop => {
                let from_top = if service == Service::RowAddress { 24u8.wrapping_sub(row) } else { self.reg(A) };
                self.set_pair(HL, cell_address(from_top, 0));
                self.set_reg(D, from_top);
                return true;
            }
            _ => return false,
        }
        self.set_pair(BC, u16::from_be_bytes([row, 33]));
        true
    }

    fn serve_drawing(&mut self, service: Service) -> Flow<bool> {
        use Service::*;
        let (a, x, y) = (self.reg(A), self.reg(C), self.reg(B));
        match service {
            Paint => self.paint_for_code(self.pair(HL)),
            PermanentColours => {}
            BorderFromStack => self.perform_as_spectrum(Word::Border)?,
            BorderTested => self.set_border(a)?,
            Border => self.set_any_border(a),
            PixelAddress => self.pixel_address(175u8.checked_sub(y).ok_or(report::Error::OUT_OF_RANGE)?),
            PixelAddressUnder => self.pixel_address(a.checked_sub(y).ok_or(report::Error::OUT_OF_RANGE)?),
            PixelAddressDown => self.pixel_address(a),
            PixelAddressDownInB => self.pixel_address(y),
            Point | Screen | Attribute => {
                self.push_integer(x);
                self.push_integer(y);
                return self.serve_drawing(if service == Point {
                    PointFromStack
                } else if service == Screen {
                    ScreenFromStack
                } else {
                    AttributeFromStack
                });
            }
            PointFromStack => self.act(Action::Function(Word::Point))?,
            ScreenFromStack => self.find_character().map(|text| self.push(text))?,
            AttributeFromStack => self.act(Action::Function(Word::Attr))?,
            Plot | PlotAndRestore => {
                self.plot(x, y)?;
                self.pixel_address(175 - y);
                self.set_pair(HL, attribute_address(self.pair(HL)));
            }
            PlotFromStack => self.perform_as_spectrum(Word::Plot)?,
            Draw => self.draw_line((x, self.reg(E) >= 0x80), (y, self.reg(D) >= 0x80))?,
            DrawFromStack | DrawAndRestore => {
                let (y, x) = (self.pop(), self.pop());
                self.draw_numbers(x, y)?;
            }
            Arc => self.draw_arc()?,
            Circle => self.perform_as_spectrum(Word::Circle)?,
            _ => return Ok(false),
        }
        if matches!(service, PermanentColours | PlotAndRestore | DrawAndRestore) {
            self.use_permanent_colours();
            self.set_pair(HL, sv::P_FLAG);
            self.set_reg(A, self.memory.byte(sv::P_FLAG));
        }
        Ok(true)
    }

    fn paint_for_code(&mut self, pixels: u16) {
        self.paint(pixels);
        self.set_pair(HL, attribute_address(pixels));
        self.set_pair(DE, self.memory.word(sv::ATTR_T));
        self.set_reg(A, self.memory.byte(attribute_address(pixels)));
    }

    /// For the pixel in column C, `line` lines from the top.
    fn pixel_address(&mut self, line: u8) {
        let x = self.reg(C);
        self.set_pair(HL, cell_address(line / 8, x / 8) + 256 * u16::from(line % 8));
        self.set_reg(B, line);
        self.set_reg(A, x % 8);
        self.set_flags(false, x.is_multiple_of(8));
    }
}
