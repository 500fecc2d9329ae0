//! Sending a service to its group, and the services that steer a run.

use zx_roms_free::Service;
use zx_syntax::{check_line, end_of_line};
use zx_z80::Pair::{AF, BC, DE, HL};
use zx_z80::Register::{A, L};

use super::prices::service_cost;
use super::registers::After;
use crate::basic::control::{Leave, Outlet};
use crate::basic::cost::Cost;
use crate::basic::interpreter::Interpreter;
use crate::basic::meter::UNSTRETCHED;
use crate::memory::{BasicMemory, DIRECT, codes, sv};
use crate::report::{Error, Flow};
use crate::stop::Stop;

impl Interpreter<'_> {
    /// Does what the ROM would, up to its RET.
    pub fn serve(&mut self, service: Service) -> Flow<After> {
        // These count their exact T-states, so no modelled cost is added.
        if let Some(after) = self
            .serve_instruction(service)
            .or_else(|| self.serve_picture(service))
            .or_else(|| self.serve_edges(service))
        {
            return Ok(after);
        }
        let began = self.basic.meter.work;
        let was_in_code = self.basic.control.is_in_code();
        self.basic.meter.charge(service_cost(service));
        let after = self.serve_ending(service)?;
        // Machine code has no stretch, since it meets contention for itself. The ROM's routines would meet it too.
        if was_in_code && self.basic.control.is_in_code() {
            let meter = &mut self.basic.meter;
            let contention = u64::from(meter.costs[Cost::ServiceContention]);
            meter.work += meter.work.saturating_sub(began) * contention / u64::from(UNSTRETCHED);
        }
        Ok(after)
    }

    /// A single RET or JP (HL). It counts R exactly, because protected programs decrypt their code with that register.
    fn serve_instruction(&mut self, service: Service) -> Option<After> {
        let (t_states, after) = match service {
            Service::Return | Service::OtherReturn => (10, After::Return),
            Service::JumpToHl | Service::OtherJumpToHl => (4, self.jump(self.pair(HL))),
            _ => return None,
        };
        self.board.cpu.r = self.board.cpu.r & 0x80 | self.board.cpu.r.wrapping_add(1) & 0x7F;
        self.spend(t_states);
        Some(after)
    }

    /// The first group of services. Each group passes a service that it does not know on to the next.
    fn serve_ending(&mut self, service: Service) -> Flow<After> {
        let zx81 = self.layout.family.is_zx81();
        let error = match service {
            Service::Reset | Service::New | Service::LateReset => {
                self.basic.control.end(Stop::Reset);
                return Ok(After::Stay);
            }
            Service::Error | Service::ErrorCalled => {
                let code = self.board.pop();
                Error::stored(self.board.read(code))
            }
            Service::ErrorInL => Error::stored(self.reg(L)),
            Service::OutOfMemory => Error::OUT_OF_MEMORY,
            Service::Complaint => Error(Service::report_at(self.layout.family, self.board.cpu.pc).unwrap_or_default()),
            Service::Report if zx81 => return self.leave_for(Leave::End, 2),
            Service::Report | Service::Editor | Service::EditorCleared | Service::EditorWaiting => {
                self.make_way_for_report();
                if service == Service::EditorWaiting {
                    self.stop_at_editor();
                    return Ok(After::Stay);
                }
                self.basic.control.outlet = Outlet::Report;
                if service == Service::Report {
                    Error::stored(self.board.memory.byte(self.layout.err_nr))
                } else {
                    Error::OK
                }
            }
            _ => return self.serve_statement_loop(service),
        };
        // On the ZX81, report 0 only ends the line.
        if zx81 && error == Error::OK && self.basic.control.outlet == Outlet::ErrSp {
            self.board.cpu.sp = self.board.memory.word(self.layout.err_sp);
            return Ok(After::Return);
        }
        Err(error)
    }

    /// The editor calls the next command from where SP now is, but for the 128's, which starts its stack afresh.
    fn make_way_for_report(&mut self) {
        if self.board.page_at(0) != self.board.basic_rom(0) && self.map().is_128_basic() {
            return self.workspace().empty_stack();
        }
        self.push_word(self.layout.report_routine);
        self.basic.meter.stack_top = self.board.cpu.sp;
    }

    /// Goes back to BASIC, whose machine stack is then `depth` under SP.
    fn leave_for(&mut self, how: Leave, depth: u16) -> Flow<After> {
        if self.basic.machine_code.depth > 0 {
            self.refuse_code();
            return Ok(After::Stay);
        }
        self.abandon_code();
        self.basic.meter.stack_top = self.board.cpu.sp.wrapping_sub(depth);
        self.leave_statement(how).map(|()| After::Stay)
    }

    fn serve_statement_loop(&mut self, service: Service) -> Flow<After> {
        let statement = self.board.memory.byte(sv::NSPPC);
        match service {
            Service::StatementDone | Service::StatementDoneUnbroken => self.leave_for(Leave::End, 0),
            Service::StatementNext => {
                self.board.memory.set(sv::NSPPC, 0xFF);
                self.leave_for(Leave::End, 0)
            }
            Service::StatementLoop | Service::StatementStart => {
                self.board.memory.add(sv::CH_ADD, u16::from(service == Service::StatementStart).wrapping_neg());
                self.leave_for(Leave::Then, 0)
            }
            Service::Remark | Service::LineDone => {
                self.pop_pairs(if service == Service::Remark { &[BC] } else { &[] });
                if self.layout.family.is_zx81() { Ok(After::Return) } else { self.leave_for(Leave::Line, 0) }
            }
            Service::RunEditLine => self.leave_for(Leave::Jump(DIRECT, statement), 0),
            Service::RunLine => self.leave_for(Leave::Jump(self.pair(HL), statement), 0),
            Service::RunLineAt => self.leave_for(Leave::Jump(self.map().line_number_at(self.pair(HL)), self.reg(A)), 0),
            Service::CheckEditLine => self.check_edit_line().map(|()| After::Return),
            Service::TakeEditLine => self.check_edit_line().and_then(|()| self.take_edit_line()),
            Service::TakeCheckedLine => self.take_edit_line(),
            Service::CalculatorAgain
                if self.basic.machine_code.depth == 0 && self.basic.machine_code.interrupted.is_none() =>
            {
                self.return_from_usr().map(|()| After::Stay)
            }
            _ => self.serve_passage(service),
        }
    }

    /// The number that begins the edit line, or 0, and where its text is, up to the ENTER.
    pub fn edit_line(&self) -> Flow<(u16, std::ops::Range<u16>)> {
        let family = self.layout.family;
        let start = self.board.memory.word(self.layout.e_line);
        let shown = |code: &u8| zx_syntax::character(family, *code).filter(|shown| matches!(shown, ' ' | '0'..='9'));
        let digits: String = self.board.memory.from(start).iter().map_while(shown).collect();
        let number = format!("0{}", digits.replace(' ', "")).parse().ok().filter(|&number| number < 10_000);
        let text = start.saturating_add(digits.len() as u16);
        let end = self.board.memory.word(self.layout.worksp).saturating_sub(2).max(text);
        Ok((number.ok_or(Error::NONSENSE)?, text..end))
    }

    /// LINE-SCAN (1B17).
    fn check_edit_line(&mut self) -> Flow {
        let (_, text) = self.edit_line()?;
        self.board.memory.set(sv::ERR_NR, 0xFF);
        self.board.memory.set_flag(sv::RUNNING, false);
        let checked = check_line(self.layout.family, self.board.memory.bytes(text.start, text.end - text.start));
        if let Some(fault) = checked.fault {
            self.board.memory.set_word(sv::CH_ADD, text.start.wrapping_add(fault.offset as u16));
            return Err(fault.into());
        }
        self.workspace().hide_numbers(text.start, &checked)
    }

    /// MAIN-3 (12CF).
    fn take_edit_line(&mut self) -> Flow<After> {
        let (number, text) = self.edit_line()?;
        if number > 0 {
            let stored =
                [self.board.memory.bytes(text.start, text.end - text.start), &[end_of_line(self.layout.family)]]
                    .concat();
            self.board.memory.set_word(sv::E_PPC, number);
            self.program().replace_line(number, if text.is_empty() { &[] } else { &stored })?;
            return Ok(self.go_to(Service::Editor));
        }
        self.screen().clear_lower_screen()?;
        self.board.memory.set_flag(sv::RUNNING, true);
        self.board.memory.set(sv::ERR_NR, 0xFF);
        self.board.memory.set(sv::NSPPC, 1);
        self.basic.code.outdate();
        Ok(self.call(self.address(Service::RunEditLine), Service::Report))
    }

    /// The services that only test a flag, pop registers or jump.
    fn serve_passage(&mut self, service: Service) -> Flow<After> {
        Ok(match service {
            Service::LeaveIfChecking | Service::CheckEnd => After::Return,
            Service::ReturnThroughHl => {
                self.pop_pairs(&[HL]);
                if self.has_flag(zx_z80::flag::ZERO) { After::Return } else { self.jump(self.pair(HL)) }
            }
            Service::IsChecking | Service::IsStatementEnd | Service::IsItemsEnd => {
                let is_end =
                    matches!(self.reg(A), b':' | codes::ENTER) || (self.reg(A), service) == (b')', Service::IsItemsEnd);
                self.set_flags(false, service != Service::IsChecking && is_end);
                After::Return
            }
            Service::InterruptPart => self.finish_rom_interrupt(),
            _ => return self.serve_channel(service),
        })
    }

    /// Programs that have saved some registers themselves jump into the middle of the ROM's routine.
    fn finish_rom_interrupt(&mut self) -> After {
        let pc = self.board.cpu.pc;
        let pushed = match pc {
            0x39 | 0x50 => 1,
            0x3A..=0x48 | 0x4F => 2,
            0x49 | 0x4E => 3,
            _ => 4,
        };
        self.devices().add_frames((pc <= 0x3E).into());
        if pc <= 0x4A {
            self.read_keyboard();
        }
        self.pop_pairs(&[DE, BC, HL, AF][4 - pushed..]);
        self.board.enable_interrupts(true);
        After::Return
    }
}
