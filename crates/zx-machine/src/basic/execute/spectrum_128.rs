//! The commands of the Spectrum 128.

use zx_syntax::Word;

use crate::basic::code::op::Action;
use crate::basic::control::{Outlet, Wait};
use crate::basic::interpreter::Interpreter;
use crate::basic::play::tune::Tune;
use crate::basic::tape::ram_disk::RamDisk;
use crate::memory::{BasicMemory, codes, sv, sv128};
use crate::report::{Error, Flow};

impl Interpreter<'_> {
    #[inline(never)]
    pub(super) fn act_as_128(&mut self, action: Action) -> Flow {
        match action {
            Action::Begin128 { .. } if !self.map().is_128_basic() || self.board.spec().sound_ports.is_none() => {
                self.board.hints.is_128_basic = true;
                return Err(Error::NONSENSE);
            }
            Action::Begin128 { is_ram_disk } => self.shared.tape.is_on_ram_disk = is_ram_disk,
            Action::Play(count) => self.play(count)?,
            Action::Catalogue => {
                self.shared.tape.is_on_ram_disk = false;
                self.screen().open_stream(2)?;
                for name in (RamDisk { board: self.board }).names() {
                    self.channels().print_all(&name)?;
                    self.channels().print(codes::ENTER)?;
                }
            }
            Action::Erase => {
                self.shared.tape.is_on_ram_disk = false;
                let name = self.workspace().pop_text();
                let name = self.map().text(name).to_vec();
                RamDisk { board: self.board }.erase(&name)?;
            }
            Action::Format => self.channels().set_baud_rate()?,
            Action::NoDevice(_) if !self.map().is_128_basic() => return Err(Error::INVALID_STREAM),
            Action::NoDevice(Word::Move) => _ = [self.workspace().pop_text(), self.workspace().pop_text()],
            Action::NoDevice(Word::Format) if self.workspace().pop_text().length != 1 => return Err(Error::DEVICE),
            Action::NoDevice(_) => return Err(Error::NONSENSE),
            _ => {
                self.board.memory.set_flag(sv128::IS_128_BASIC, false);
                self.board.memory.set_flag(sv::CAPS_LOCK, false);
                self.channels().connect_zx_printer();
                self.channels().clear_printer_buffer();
                self.devices().write_port(sv128::PAGING_PORT, sv128::BASIC_ROM | sv128::LOCK);
                self.basic.control.outlet = Outlet::Report;
                return Err(Error::OK);
            }
        }
        Ok(())
    }

    /// Plays up to the next change of note, and waits. The same action then runs again, until the tune is over.
    fn play(&mut self, count: u16) -> Flow {
        let mut tune = match self.basic.control.tune.take() {
            Some(tune) => tune,
            None => {
                let texts: Vec<_> = (0..count).map(|_| self.workspace().pop_text()).collect();
                Box::new(Tune::new(texts.iter().rev().map(|&text| self.map().text(text)))?)
            }
        };
        let delay = if self.shared.keyboard.take_break() { Err(Error::BREAK) } else { tune.advance() };
        if !matches!(delay, Ok(Some(_))) {
            tune.hush();
        }
        self.devices().count_frames();
        for (register, value) in tune.take_writes() {
            self.devices().write_sound_chip(register, value);
        }
        if let Some(delay) = delay? {
            self.basic.control.wait = Some(Wait::Busy(self.basic.meter.now().saturating_add(delay)));
            self.basic.control.tune = Some(tune);
            self.basic.control.registers.pc -= 1;
        }
        Ok(())
    }
}
