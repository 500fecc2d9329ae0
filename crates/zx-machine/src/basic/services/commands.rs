//! Services that do a command whose operands have been worked out.

use zx_roms_free::Service;
use zx_syntax::Word;
use zx_z80::Pair::{BC, HL};
use zx_z80::Register::{A, D};

use super::registers::After;
use crate::basic::interpreter::Interpreter;
use crate::memory::{STACK_END_MARKER, sv};
use crate::report::{Error, Flow};

impl Interpreter<'_> {
    pub(super) fn serve_command(&mut self, service: Service) -> Flow<After> {
        use Service::*;
        if matches!(service, ClearBc | RestoreBc | RandomizeBc | GoToHl) {
            let operand = self.pair(if service == GoToHl { HL } else { BC });
            self.workspace().push_integer(operand);
        }
        match service {
            GoTo | GoToHl => self.go_to_line()?,
            SetJump => {
                let (line, statement) = (self.pair(HL), self.reg(D));
                self.sequencer().set_jump(line, statement);
            }
            Continue => self.perform(Word::Continue)?,
            Restore | RestoreBc => self.perform(Word::Restore)?,
            Randomize | RandomizeBc => self.perform(Word::Randomize)?,
            Poke => self.perform(Word::Poke)?,
            Out => self.perform(Word::Out)?,
            Open => self.perform(Word::Open)?,
            Close => self.perform(Word::Close)?,
            Run => return self.clear_for_code(Word::Run),
            Clear | ClearBc => return self.clear_for_code(Word::Clear),
            GoSub => return self.go_sub(),
            ReturnFromGoSub => return self.return_from_go_sub(),
            AddressAndByte => {
                let (address, byte) = self.workspace().pop_address_and_byte()?;
                self.set_pair(BC, address);
                self.set_reg(A, byte);
            }
            ListFrom | ListAt => self.list(service == ListFrom)?,
            ListAutomatically => self.list_automatically(),
            _ => return self.serve_loading(service),
        }
        Ok(After::Return)
    }

    /// A Spectrum's CLEAR moves the machine stack, and keeps only its own return address and the word under that.
    fn clear_for_code(&mut self, word: Word) -> Flow<After> {
        if self.layout.family.is_zx81() {
            return self.perform(word).map(|()| After::Return);
        }
        let back = self.board.pop();
        self.basic.meter.stack_top = self.board.cpu.sp;
        self.perform(word)?;
        self.board.cpu.sp = self.basic.meter.stack_top;
        self.basic.machine_code.usr = None;
        Ok(self.jump(back))
    }

    /// The place to return to goes under the top of the machine stack, as a command finds that.
    fn go_sub(&mut self) -> Flow<After> {
        let site = self.map().site();
        let zx81 = self.layout.family.is_zx81();
        let back = if zx81 { None } else { Some(self.board.pop()) };
        let top = self.board.pop();
        if !zx81 {
            self.push_word(u16::from(site.statement.wrapping_add(1)) << 8);
            self.board.cpu.sp = self.board.cpu.sp.wrapping_add(1);
        }
        self.push_word(site.line.wrapping_add(zx81.into()));
        self.replace_top(top);
        self.go_to_line()?;
        Ok(back.map_or(After::Return, |back| self.jump(back)))
    }

    fn return_from_go_sub(&mut self) -> Flow<After> {
        let zx81 = self.layout.family.is_zx81();
        let back = if zx81 { None } else { Some(self.board.pop()) };
        let top = self.board.pop();
        let line = self.board.pop();
        if line.to_be_bytes()[0] == STACK_END_MARKER {
            return Err(Error::RETURN_WITHOUT_GOSUB);
        }
        let statement = self.board.read(self.board.cpu.sp);
        self.board.cpu.sp = self.board.cpu.sp.wrapping_add((!zx81).into());
        self.replace_top(top);
        self.sequencer().set_jump(line, statement);
        Ok(back.map_or(After::Return, |back| self.jump(back)))
    }

    fn replace_top(&mut self, top: u16) {
        self.push_word(top);
        self.board.memory.set_word(self.layout.err_sp, self.board.cpu.sp);
    }

    fn list(&mut self, is_number: bool) -> Flow {
        let mut line = self.pair(HL);
        if is_number {
            self.board.memory.set_word(sv::E_PPC, line);
            line = self.program().find_line(line).address;
        }
        while self.map().is_line(line) {
            let zx81 = self.layout.family.is_zx81();
            let next = if zx81 { self.output_zx81().list_line(line)? } else { self.channels().list_line(line)? };
            if next <= std::mem::replace(&mut line, next) {
                break;
            }
        }
        Ok(())
    }
}
