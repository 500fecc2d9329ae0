//! All that native BASIC keeps outside memory.

use zx_board::{Board, RAM};
use zx_model::Hardware;

use super::control::Control;
use super::index::Index;
use super::machine_code::MachineCode;
use super::meter::Meter;
use crate::basic::code::cache::Code;
use crate::basic::code::memo::Memo;
use crate::basic::variables::arrays::Pending;

#[derive(Clone)]
pub struct Basic {
    pub meter: Meter,
    pub control: Control,
    pub pending: Pending,
    pub machine_code: MachineCode,
    /// No byte of RAM under this address is mirrored at another, so the inner loop may PEEK and POKE it directly.
    pub plain_ram_end: u32,
    /// Caches of memory.
    pub code: Code,
    pub index: Index,
    pub memo: Memo,
}

impl Basic {
    pub fn new(board: &Board) -> Basic {
        Basic {
            meter: Meter::new(board.computer().family(), board.spec().frame()),
            control: Control::default(),
            pending: Pending::default(),
            machine_code: MachineCode::default(),
            plain_ram_end: match board.computer().hardware {
                Hardware::Spectrum128 => 0,
                Hardware::Zx81 | Hardware::Ts1000 => u32::from(RAM) + 1024 * u32::from(board.computer().ram),
                Hardware::Spectrum48 | Hardware::Ts2068 => 0x10000,
            },
            code: Code::new(),
            index: Index::new(),
            memo: Memo::default(),
        }
    }

    pub fn with_no_code(&self) -> Basic {
        Basic {
            code: Code::new(),
            meter: self.meter.clone(),
            control: self.control.clone(),
            pending: self.pending.clone(),
            machine_code: self.machine_code.clone(),
            index: self.index.clone(),
            memo: Memo::default(),
            ..*self
        }
    }

    /// Drops the calls and subscripts that the running statement has begun.
    pub fn forget_calls(&mut self) {
        self.control.calls.clear();
        self.meter.call_stack = 0;
        self.pending.subscripts.clear();
    }
}
