//! Native BASIC at work, and the lending of its state to the parts.

use zx_board::Board;
use zx_roms_free::Service;

use super::state::Basic;
use crate::basic::compiler::part::Compiler;
use crate::basic::devices::ports::Devices;
use crate::basic::flow::calls::Calls;
use crate::basic::flow::sequencer::Sequencer;
use crate::basic::program::search::Program;
use crate::basic::spectrum::print::Channels;
use crate::basic::spectrum::screen::Screen;
use crate::basic::variables::area::Variables;
use crate::basic::workspace::room::Workspace;
use crate::basic::zx81::print::OutputZx81;
use crate::memory::{Layout, Map};
use crate::shared::state::Shared;

/// A machine whose firmware is native BASIC, borrowed for one call of the host's.
///
/// Its methods are those that call on several parts, and stand in the folder of their job. Those that only their own
/// folder needs are visible only there.
pub struct Interpreter<'a> {
    pub layout: &'static Layout,
    pub board: &'a mut Board,
    pub shared: &'a mut Shared,
    pub basic: &'a mut Basic,
}

impl<'a> Interpreter<'a> {
    pub fn new(board: &'a mut Board, shared: &'a mut Shared, basic: &'a mut Basic) -> Interpreter<'a> {
        Interpreter { layout: shared.layout, board, shared, basic }
    }

    /// Notes the time of the first step, if this is it.
    pub fn start_clock(&mut self) {
        if self.shared.started.is_none() {
            self.shared.started = Some(self.basic.meter.now());
            self.basic.meter.idle = 0;
            // The beam could be anywhere when RUN is entered.
            self.basic.meter.follows_beam = false;
        }
    }

    /// Drops all that the running statement has begun.
    pub fn forget_statement(&mut self) {
        self.basic.forget_calls();
        let control = &mut self.basic.control;
        control.spool.output.clear();
        control.wait = None;
        control.pinned = false;
        control.unread = 0;
        control.tune = None;
        self.shared.tape.is_on_ram_disk = false;
        self.shared.tape.from_ram_disk = None;
    }

    pub fn address(&self, service: Service) -> u16 {
        service.address(self.layout.family).unwrap_or_default()
    }

    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: &self.board.memory }
    }

    pub fn workspace(&mut self) -> Workspace<'_> {
        Workspace { layout: self.layout, memory: &mut self.board.memory, meter: &mut self.basic.meter }
    }

    pub fn program(&mut self) -> Program<'_> {
        Program {
            layout: self.layout,
            memory: &mut self.board.memory,
            meter: &mut self.basic.meter,
            code: &mut self.basic.code,
        }
    }

    pub fn compiler(&mut self) -> Compiler<'_> {
        Compiler {
            layout: self.layout,
            memory: &mut self.board.memory,
            meter: &mut self.basic.meter,
            code: &mut self.basic.code,
            index: &mut self.basic.index,
        }
    }

    pub fn variables(&mut self) -> Variables<'_> {
        Variables {
            layout: self.layout,
            memory: &mut self.board.memory,
            meter: &mut self.basic.meter,
            index: &mut self.basic.index,
        }
    }

    pub fn sequencer(&mut self) -> Sequencer<'_> {
        Sequencer {
            layout: self.layout,
            memory: &mut self.board.memory,
            meter: &mut self.basic.meter,
            code: &mut self.basic.code,
            index: &mut self.basic.index,
            control: &mut self.basic.control,
            keyboard: &mut self.shared.keyboard,
        }
    }

    pub fn calls(&mut self) -> Calls<'_> {
        Calls {
            layout: self.layout,
            memory: &mut self.board.memory,
            meter: &mut self.basic.meter,
            code: &mut self.basic.code,
            index: &mut self.basic.index,
            control: &mut self.basic.control,
        }
    }

    pub fn screen(&mut self) -> Screen<'_> {
        Screen { layout: self.layout, memory: &mut self.board.memory, meter: &mut self.basic.meter }
    }

    pub fn channels(&mut self) -> Channels<'_> {
        Channels {
            layout: self.layout,
            memory: &mut self.board.memory,
            meter: &mut self.basic.meter,
            paper: &mut self.board.paper,
            control: &mut self.basic.control,
            is_live: self.shared.keyboard.is_live(),
        }
    }

    pub fn output_zx81(&mut self) -> OutputZx81<'_> {
        OutputZx81 {
            layout: self.layout,
            memory: &mut self.board.memory,
            meter: &mut self.basic.meter,
            paper: &mut self.board.paper,
        }
    }

    pub fn devices(&mut self) -> Devices<'_> {
        Devices {
            layout: self.layout,
            board: self.board,
            steps: self.shared.steps,
            meter: &mut self.basic.meter,
            keyboard: &mut self.shared.keyboard,
            control: &mut self.basic.control,
        }
    }
}
