//! Services for printing and drawing. They call what the statements call.

use zx_float::Calculator;
use zx_roms_free::Service;
use zx_syntax::{Kind, Word};
use zx_z80::Pair::{BC, DE, HL};
use zx_z80::Register::{A, B, C, D, E};

use super::registers::After;
use crate::basic::code::op::Action;
use crate::basic::cost::Cost;
use crate::basic::interpreter::Interpreter;
use crate::memory::{BasicMemory, Text, attribute_address, cell_address, codes, sv, sv81};
use crate::report::{self, Flow};

/// No message in a table is longer.
const LONGEST_MESSAGE: usize = 1024;

impl Interpreter<'_> {
    /// The string at DE, BC long. The registers are left as printing it leaves them.
    fn take_string(&mut self) -> Text {
        let text = Text { start: self.pair(DE), length: self.pair(BC) };
        self.set_pair(DE, text.start.wrapping_add(text.length));
        self.set_pair(BC, u16::MAX);
        text
    }

    pub(super) fn serve_screen_zx81(&mut self, service: Service) -> Flow<After> {
        /// T ADDR's low byte as UNPLOT leaves it.
        const UNPLOTTING: u8 = 0x9E;
        let [a, b, c] = [A, B, C].map(|register| self.reg(register));
        let [bc, hl] = [BC, HL].map(|pair| self.pair(pair));
        let layout = self.layout;
        match service {
            Service::Print | Service::PrintThroughChannel => self.output_zx81().print(a)?,
            Service::PrintKeepingFlag | Service::PrintOut => self.output_zx81().put(a)?,
            Service::PrintDigit => self.output_zx81().print(a.wrapping_add(layout.code_of_ascii(b'0')))?,
            Service::PrintString => {
                let text = self.take_string();
                self.output_zx81().print_text(text)?;
            }
            Service::PrintLineNumber => self.output_zx81().print_codes(&layout.report_line_codes(bc))?,
            Service::PrintPadded => {
                let number = self.map().line_number_at(hl);
                self.output_zx81().print_codes(&layout.line_number_codes(number, true))?;
            }
            Service::PrintLine => self.output_zx81().list_line(hl).map(|next| self.set_pair(HL, next))?,
            Service::PrintPlace => self.next_digit().map_or(Ok(()), |code| self.output_zx81().put(code))?,
            Service::PrintKeyword => self.output_zx81().print_any(a)?,
            Service::FindKeywordText => {
                let number = if a >= 0x80 { a & 0x3F } else { a };
                let start = if number < 0x43 { self.find_message(sv81::KEYWORDS, number) } else { sv81::KEYWORDS };
                self.set_pair(BC, start);
                // The carry asks for a leading space.
                self.set_flags((0x18..0x40).contains(&number) && self.board.read(start) >= 0x1C, false);
            }
            Service::PrintEnter => self.act(Action::NewLine)?,
            Service::PrintNumber => self.act(Action::Print(Kind::Number))?,
            Service::PrintAt | Service::SetPosition => {
                if service == Service::PrintAt {
                    self.output_zx81().print_at(b, c)?
                } else {
                    self.output_zx81().locate(b, c)?
                }
                self.set_pair(HL, self.board.memory.word(sv81::DF_CC));
            }
            Service::Cls => self.output_zx81().clear_rows(24)?,
            Service::ClearRows => self.output_zx81().clear_rows(b)?,
            Service::Scroll => self.output_zx81().scroll()?,
            Service::Copy => self.perform_as_zx81(Word::Copy)?,
            Service::FlushPrinter => self.output_zx81().flush_printer(),
            Service::ClearPrinter => self.output_zx81().clear_printer_buffer(),
            Service::Plot | Service::PlotFromStack => {
                let (x, y) = if service == Service::Plot { (c, b) } else { self.workspace().pop_pair()? };
                let is_set = self.board.memory.byte(sv81::T_ADDR).wrapping_sub(UNPLOTTING) >= 0x80;
                self.output_zx81().plot(x, y, is_set)?;
            }
            _ => return self.serve_stack(service),
        }
        Ok(After::Return)
    }

    pub(super) fn serve_printing(&mut self, service: Service) -> Flow<After> {
        let [bc, de, hl] = [BC, DE, HL].map(|pair| self.pair(pair));
        let layout = self.layout;
        let [a, b, d, e] = [A, B, D, E].map(|register| self.reg(register));
        match service {
            Service::Print | Service::PrintThroughChannel => self.channels().print(a)?,
            Service::PrintOut | Service::PrintCharacter => {
                if service == Service::PrintCharacter {
                    let spot = self.given_spot();
                    self.screen().store_spot(spot);
                }
                self.channels().print_plainly(a)?;
                let spot = self.screen().spot();
                self.give_spot(spot);
            }
            Service::PrintEnter | Service::PrintEnterLater => self.channels().print(codes::ENTER)?,
            Service::PrintPadded => {
                let number = self.map().line_number_at(hl);
                self.channels().print_all(&layout.line_number_codes(number, true))?;
            }
            Service::PrintPaddedWithE => {
                let digits = layout.line_number_codes(hl, false);
                let padding = vec![e; if e < 0x80 { 4 - digits.len() } else { 0 }];
                self.channels().print_all(&[padding, digits].concat())?;
                // The routine ends by restoring what its usual entries saved.
                self.pop_pairs(&[HL, DE]);
            }
            Service::PrintPlace => self.next_digit().map_or(Ok(()), |code| self.channels().print(code))?,
            Service::AwaitOperand | Service::SetOutput => {
                if service == Service::AwaitOperand {
                    self.board.memory.set(sv::TVDATA, a);
                }
                self.screen().set_output(de);
            }
            Service::SetColour => self.screen().set_temporary_colour(a, d)?,
            Service::MakePermanent => self.screen().make_colours_permanent(),
            Service::UseLowerScreen | Service::UseUpperScreen => {
                self.screen().use_screen(service == Service::UseLowerScreen)
            }
            Service::PrintDigit => self.channels().print(a.wrapping_add(b'0'))?,
            Service::PrintString => {
                let text = self.take_string();
                self.channels().print_text(text)?;
            }
            Service::PrintMessage => self.print_message(de, a)?,
            Service::PrintKeyword => self.channels().print_plainly(a.wrapping_add(0xA5))?,
            Service::PrintLineNumber => self.channels().print_all(&layout.report_line_codes(bc))?,
            Service::PrintNumber => self.act(Action::Print(Kind::Number))?,
            Service::PrintLine => self.channels().list_line(hl).map(|next| self.set_pair(HL, next))?,
            Service::OpenStream | Service::SelectChannel => {
                match service {
                    Service::OpenStream => self.screen().open_stream(a as i8)?,
                    _ => self.screen().select_channel(hl),
                }
                // The ROM leaves the channel's letter in C.
                self.set_reg(C, self.board.memory.byte_at(self.board.memory.word(sv::CURCHL), 4));
            }
            Service::Copy => self.channels().copy_lines(sv::SCREEN, 176),
            Service::CopyRows => self.channels().copy_lines(sv::SCREEN, b),
            Service::CopyRowsFrom => self.channels().copy_lines(hl, b),
            Service::FlushPrinter => self.channels().flush_printer(),
            Service::ClearPrinter => self.channels().clear_printer_buffer(),
            _ => return self.serve_windows(service),
        }
        Ok(After::Return)
    }

    /// After the first digit that is not 0, the padding becomes 0 itself.
    fn next_digit(&mut self) -> Option<u8> {
        let number = self.pair(HL);
        let unit = self.pair(BC).wrapping_neg().max(1);
        self.set_pair(HL, number % unit);
        if number >= unit {
            self.set_reg(E, self.layout.code_of_ascii(b'0'));
        }
        (self.reg(E) < 0x80).then(|| self.reg(E).wrapping_add((number / unit) as u8))
    }

    /// PO-MSG (0C0A). Each message ends with a character that has its top bit set, and one such comes before the first.
    fn print_message(&mut self, table: u16, number: u8) -> Flow {
        let start = self.find_message(table, number);
        let message = self.board.memory.from(start).split_inclusive(|&code| code >= 0x80).next().unwrap_or_default();
        let message: Vec<u8> = message.iter().take(LONGEST_MESSAGE).map(|code| code & 0x7F).collect();
        // The routine is the keywords' too, and spaces a late message as it would one of them.
        if number >= 32
            && message.first().is_some_and(|&first| first >= b'A')
            && !self.board.memory.flag(sv::NO_LEADING_SPACE)
        {
            self.channels().print(b' ')?;
        }
        self.basic.meter.charge_each(Cost::MessageGlyph, message.len() as u64);
        self.channels().print_all(&message)
    }

    /// PO-SEARCH (0C41).
    pub(super) fn find_message(&self, table: u16, number: u8) -> u16 {
        let before = self.board.memory.from(table).split_inclusive(|&code| code >= 0x80).take(usize::from(number) + 1);
        table.wrapping_add(before.map(<[u8]>::len).sum::<usize>() as u16)
    }

    fn serve_windows(&mut self, service: Service) -> Flow<After> {
        let (b, c) = (self.reg(B), self.reg(C));
        let given = self.given_spot();
        match service {
            Service::NewLine => self.channels().new_line(given)?,
            Service::PrintAt => self.channels().print_at(b, c)?,
            Service::StorePosition => self.screen().store_spot(given),
            Service::FetchPosition => {}
            Service::SetPosition => drop(self.screen().move_to(b, c)),
            Service::TestScroll if self.board.memory.flag(sv::TO_PRINTER) => return Ok(After::Return),
            Service::TestScroll => drop(self.channels().make_way(b, c)?),
            Service::Cls => self.screen().cls()?,
            Service::ClearLower => self.screen().clear_lower_screen()?,
            Service::ClearAll => self.screen().clear_all()?,
            _ => return self.serve_rows(service),
        }
        let spot = self.screen().spot();
        self.give_spot(spot);
        if !matches!(service, Service::StorePosition | Service::FetchPosition) {
            self.set_pair(DE, 33u8.wrapping_sub(spot.column).into());
            self.set_reg(A, self.reg(E));
        }
        Ok(After::Return)
    }

    /// These leave a row in B and the left column in C, which is what USR then gives.
    fn serve_rows(&mut self, service: Service) -> Flow<After> {
        let mut row = self.reg(B);
        match service {
            Service::ClearRows => self.screen().clear_rows(row),
            Service::Scroll | Service::ScrollRows => {
                self.screen().scroll_rows(if service == Service::Scroll { 23 } else { row });
                row = 1;
            }
            Service::ScrollUpper | Service::ScrollUpperEarly => row = self.screen().scroll_under_position(),
            Service::RowAddress | Service::RowAddressFromTop => {
                let from_top = if service == Service::RowAddress { 24u8.wrapping_sub(row) } else { self.reg(A) };
                self.set_pair(HL, cell_address(from_top, 0));
                self.set_reg(D, from_top);
                return Ok(After::Return);
            }
            _ => return self.serve_drawing(service),
        }
        self.set_pair(BC, u16::from_be_bytes([row, 33]));
        Ok(After::Return)
    }

    fn serve_drawing(&mut self, service: Service) -> Flow<After> {
        use Service::*;
        let [a, x, y] = [A, C, B].map(|register| self.reg(register));
        match service {
            Paint => {
                let pixels = self.pair(HL);
                self.screen().paint(pixels);
                self.set_pair(HL, attribute_address(pixels));
                self.set_pair(DE, self.board.memory.word(sv::ATTR_T));
                self.set_reg(A, self.board.memory.byte(attribute_address(pixels)));
            }
            PermanentColours => {}
            BorderFromStack => self.perform_as_spectrum(Word::Border)?,
            BorderTested => self.devices().set_border(a)?,
            Border => self.devices().set_any_border(a),
            PixelAddress => self.pixel_address(175u8.checked_sub(y).ok_or(report::Error::OUT_OF_RANGE)?),
            PixelAddressUnder => self.pixel_address(a.checked_sub(y).ok_or(report::Error::OUT_OF_RANGE)?),
            PixelAddressDown => self.pixel_address(a),
            PixelAddressDownInB => self.pixel_address(y),
            Point | Screen | Attribute => {
                self.workspace().push_integer(x);
                self.workspace().push_integer(y);
                self.serve_drawing(match service {
                    Point => PointFromStack,
                    Screen => ScreenFromStack,
                    _ => AttributeFromStack,
                })?;
                self.refund_stacking(x)?;
                self.refund_stacking(y)?;
            }
            PointFromStack => self.act(Action::Function(Word::Point))?,
            ScreenFromStack => self.screen().find_character().map(|text| self.workspace().push(text))?,
            AttributeFromStack => self.act(Action::Function(Word::Attr))?,
            Plot | PlotAndRestore => {
                self.screen().plot(x, y)?;
                // A pixel's price includes a line's step to it.
                self.refund(self.basic.meter.costs[Cost::SavedByLonePixel].into());
                self.pixel_address(175 - y);
                self.set_pair(HL, attribute_address(self.pair(HL)));
                // The ROM leaves the mask of the other pixels in B.
                self.set_reg(B, !(0x80 >> (x % 8)));
                self.set_reg(C, self.board.memory.byte(sv::P_FLAG));
            }
            PlotFromStack => self.perform_as_spectrum(Word::Plot)?,
            Draw => {
                let (is_left, is_down) = (self.reg(E) >= 0x80, self.reg(D) >= 0x80);
                self.screen().draw_line((x, is_left), (y, is_down))?;
            }
            DrawFromStack | DrawAndRestore => {
                let y = self.workspace().pop();
                let x = self.workspace().pop();
                self.screen().draw_numbers(x, y)?;
            }
            Arc => self.screen().draw_arc()?,
            Circle => self.perform_as_spectrum(Word::Circle)?,
            _ => return self.serve_stack(service),
        }
        if matches!(service, BorderFromStack | BorderTested | Border) {
            self.set_reg(A, self.board.memory.byte(sv::BORDCR));
        }
        if matches!(service, PermanentColours | PlotAndRestore | DrawAndRestore) {
            self.screen().use_permanent_colours();
            self.set_pair(HL, sv::P_FLAG);
            self.set_reg(A, self.board.memory.byte(sv::P_FLAG));
        }
        Ok(After::Return)
    }

    /// For an operand that went by way of the calculator stack, where the ROM would take it from a register.
    fn refund_stacking(&mut self, operand: u8) -> Flow {
        let mut calculator = Calculator::new(self.layout.family);
        let number = calculator.integer(operand.into());
        calculator.round_to_u16(number)?;
        self.refund(calculator.t_states);
        Ok(())
    }

    fn refund(&mut self, work: u64) {
        self.basic.meter.work = self.basic.meter.work.saturating_sub(work);
    }

    /// PIXEL-ADD (22AA). For the pixel in column C, `line` lines from the top.
    fn pixel_address(&mut self, line: u8) {
        let x = self.reg(C);
        self.set_pair(HL, cell_address(line / 8, x / 8) + 256 * u16::from(line % 8));
        self.set_reg(B, line);
        self.set_reg(A, x % 8);
        self.set_flags(false, x.is_multiple_of(8));
    }
}
