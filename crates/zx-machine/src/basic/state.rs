//! All that the firmware keeps outside memory, and the lending of it to the parts.

use zx_board::{Board, RAM};
use zx_model::{Family, Hardware};

use super::breakpoints::Breakpoints;
use super::control::Control;
use super::index::Index;
use super::layout::Layout;
use super::machine_code::MachineCode;
use super::map::Map;
use super::meter::Meter;
use super::tape_job::TapeJob;
use crate::basic::code::cache::Code;
use crate::basic::code::memo::Memo;
use crate::basic::compiler::part::Compiler;
use crate::basic::devices::ports::Devices;
use crate::basic::flow::calls::Calls;
use crate::basic::flow::sequencer::Sequencer;
use crate::basic::program::search::Program;
use crate::basic::spectrum::editor::Editor;
use crate::basic::spectrum::graphics::Graphics;
use crate::basic::spectrum::print::Channels;
use crate::basic::spectrum::screen::Screen;
use crate::basic::variables::area::Variables;
use crate::basic::variables::arrays::{Arrays, Pending};
use crate::basic::workspace::room::Workspace;
use crate::basic::zx81::display::DisplayFile;
use crate::basic::zx81::editor::EditorZx81;
use crate::basic::zx81::print::OutputZx81;
use crate::keyboard::source::Keyboard;

/// BASIC with no ROM.
#[derive(Clone)]
pub struct Basic {
    pub layout: &'static Layout,
    pub meter: Meter,
    pub control: Control,
    pub pending: Pending,
    pub keyboard: Keyboard,
    pub tape: TapeJob,
    pub machine_code: MachineCode,
    pub breakpoints: Breakpoints,
    /// What stands in for the clock in RANDOMIZE, if not 0.
    pub fixed_seed: u16,
    /// Under this, an address in RAM is that of no other.
    pub plain_ram_end: u32,
    /// Caches of memory.
    pub code: Code,
    pub index: Index,
    pub memo: Memo,
}

impl Basic {
    pub fn new(family: Family, board: &Board) -> Basic {
        Basic {
            layout: Layout::of(family),
            meter: Meter::new(family, board.spec().frame()),
            control: Control::default(),
            pending: Pending::default(),
            keyboard: Keyboard::default(),
            tape: TapeJob::default(),
            machine_code: MachineCode::default(),
            breakpoints: Breakpoints::default(),
            fixed_seed: 0,
            plain_ram_end: match board.computer().hardware {
                Hardware::Spectrum128 => 0,
                _ if family.is_zx81() => u32::from(RAM) + 1024 * u32::from(board.computer().ram),
                _ => 0x10000,
            },
            code: Code::new(),
            index: Index::new(),
            memo: Memo::default(),
        }
    }

    /// A clone that has compiled nothing.
    pub fn with_no_code(&self) -> Basic {
        Basic {
            code: Code::new(),
            meter: self.meter.clone(),
            control: self.control.clone(),
            pending: self.pending.clone(),
            keyboard: self.keyboard.clone(),
            tape: self.tape.clone(),
            machine_code: self.machine_code.clone(),
            breakpoints: self.breakpoints.clone(),
            index: self.index.clone(),
            memo: Memo::default(),
            ..*self
        }
    }

    /// Drops the calls and subscripts that the running statement has begun.
    pub fn forget_calls(&mut self) {
        self.control.calls.clear();
        self.meter.call_stack = 0;
        self.pending.clear();
    }

    pub fn forget_statement(&mut self) {
        self.forget_calls();
        self.control.spool.take_output();
        (self.control.wait, self.control.pinned, self.control.unread) = (None, false, 0);
        (self.control.tune, self.tape.is_on_ram_disk, self.tape.from_ram_disk) = (None, false, None);
    }
}

/// For a part whose job is to call on others. It lends each of them, for one call, only what that part needs.
pub trait Parts {
    fn whole(&mut self) -> (&mut Board, &mut Basic);

    fn map(&self) -> Map<'_>;

    fn workspace(&mut self) -> Workspace<'_> {
        let (board, basic) = self.whole();
        Workspace { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter }
    }

    fn program(&mut self) -> Program<'_> {
        let (board, basic) = self.whole();
        Program { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter, code: &mut basic.code }
    }

    fn compiler(&mut self) -> Compiler<'_> {
        let (board, basic) = self.whole();
        Compiler {
            layout: basic.layout,
            memory: &mut board.memory,
            meter: &mut basic.meter,
            code: &mut basic.code,
            index: &mut basic.index,
        }
    }

    fn variables(&mut self) -> Variables<'_> {
        let (board, basic) = self.whole();
        Variables { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter, index: &mut basic.index }
    }

    fn arrays(&mut self) -> Arrays<'_> {
        let (board, basic) = self.whole();
        Arrays {
            layout: basic.layout,
            memory: &mut board.memory,
            meter: &mut basic.meter,
            index: &mut basic.index,
            pending: &mut basic.pending,
        }
    }

    fn sequencer(&mut self) -> Sequencer<'_> {
        let (board, basic) = self.whole();
        Sequencer {
            layout: basic.layout,
            memory: &mut board.memory,
            meter: &mut basic.meter,
            code: &mut basic.code,
            index: &mut basic.index,
            control: &mut basic.control,
            keyboard: &mut basic.keyboard,
        }
    }

    fn calls(&mut self) -> Calls<'_> {
        let (board, basic) = self.whole();
        Calls {
            layout: basic.layout,
            memory: &mut board.memory,
            meter: &mut basic.meter,
            code: &mut basic.code,
            index: &mut basic.index,
            control: &mut basic.control,
        }
    }

    fn screen(&mut self) -> Screen<'_> {
        let (board, basic) = self.whole();
        Screen { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter }
    }

    fn graphics(&mut self) -> Graphics<'_> {
        let (board, basic) = self.whole();
        Graphics { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter }
    }

    fn channels(&mut self) -> Channels<'_> {
        let (board, basic) = self.whole();
        Channels {
            layout: basic.layout,
            memory: &mut board.memory,
            meter: &mut basic.meter,
            paper: &mut board.paper,
            control: &mut basic.control,
            is_live: basic.keyboard.is_live(),
        }
    }

    fn editor(&mut self) -> Editor<'_> {
        let (board, basic) = self.whole();
        Editor {
            layout: basic.layout,
            board,
            meter: &mut basic.meter,
            keyboard: &mut basic.keyboard,
            control: &mut basic.control,
        }
    }

    fn display_file(&mut self) -> DisplayFile<'_> {
        let (board, basic) = self.whole();
        DisplayFile { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter }
    }

    fn output_zx81(&mut self) -> OutputZx81<'_> {
        let (board, basic) = self.whole();
        OutputZx81 { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter, paper: &mut board.paper }
    }

    fn editor_zx81(&mut self) -> EditorZx81<'_> {
        let (board, basic) = self.whole();
        EditorZx81 { layout: basic.layout, memory: &mut board.memory, meter: &mut basic.meter, paper: &mut board.paper }
    }

    fn devices(&mut self) -> Devices<'_> {
        let (board, basic) = self.whole();
        Devices {
            layout: basic.layout,
            board,
            meter: &mut basic.meter,
            keyboard: &mut basic.keyboard,
            control: &mut basic.control,
        }
    }
}

/// Declares a part that has [`Parts`].
macro_rules! wide_part {
    ($(#[$doc:meta])* $Part:ident) => {
        $(#[$doc])*
        pub struct $Part<'a> {
            pub layout: &'static $crate::basic::layout::Layout,
            pub board: &'a mut zx_board::Board,
            pub basic: &'a mut $crate::basic::state::Basic,
        }

        impl<'a> $Part<'a> {
            pub fn new(board: &'a mut zx_board::Board, basic: &'a mut $crate::basic::state::Basic) -> $Part<'a> {
                $Part { layout: basic.layout, board, basic }
            }
        }

        impl $crate::basic::state::Parts for $Part<'_> {
            fn whole(&mut self) -> (&mut zx_board::Board, &mut $crate::basic::state::Basic) {
                (self.board, self.basic)
            }

            fn map(&self) -> $crate::basic::map::Map<'_> {
                $crate::basic::map::Map { layout: self.layout, memory: &self.board.memory }
            }
        }
    };
}

pub(super) use wide_part;
