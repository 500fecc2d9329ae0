//! Native BASIC in a saved state, which names its place as the ROM would: by addresses in memory.
//!
//! Nothing compiled is saved, so a state can be taken only between statements or between instructions. Where a statement
//! waits for the machine code, whoever restores it must first run that statement as far as its USR.

use serde::{Deserialize, Serialize};

use super::code::cache::Position;
use super::control::{Outlet, Phase};
use super::index::FIRST_LONG_NAME;
use super::interpreter::Interpreter;
use super::machine_code::{Called, MachineCode};
use super::meter::Timing;
use super::rom_use::{RomUse, RomUseState};
use super::state::Basic;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Place {
    /// The system variables say what is next.
    Command,
    /// This statement is next. In a direct command, its address counts from E LINE.
    Statement { address: u16, line: u16, next_line: u16, number: u8, is_direct: bool },
    /// The processor runs code that no statement waits for.
    Code,
    /// It runs code that was called then.
    Usr(Called),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BasicState {
    place: Place,
    timing: Timing,
    /// The ROM's SP between statements, and how far under that it last was.
    stack_top: u16,
    stack_depth: u16,
    /// From here up, the machine stack is as a ROM left it.
    rom_stack: Option<u16>,
    last_instruction: u16,
    channel_time: u32,
    /// The first byte of the name of a variable that machine code has looked up.
    variable: Option<u8>,
    cartridge_chunks: u8,
    is_drawing: bool,
    drawn_until: u64,
    rom_use: RomUseState,
}

impl BasicState {
    pub fn called(&self) -> Option<Called> {
        if let Place::Usr(called) = self.place { Some(called) } else { None }
    }
}

impl Basic {
    /// There is none in the middle of a statement, a wait or an interrupt of BASIC's.
    pub fn saved_state(&self) -> Option<BasicState> {
        let Basic { meter, control, machine_code: code, .. } = self;
        let is_busy = control.wait.is_some()
            || control.spool.is_pending()
            || control.tune.is_some()
            || control.outlet != Outlet::ErrSp
            || code.interrupted.is_some()
            || code.depth > 0
            || code.target.is_some_and(|slot| slot >= FIRST_LONG_NAME);
        let is_in_expression = !control.calls.is_empty() || !self.pending.subscripts.is_empty();
        let place = match (control.phase, code.usr) {
            _ if is_busy => return None,
            (Phase::Code, Some(call)) => Place::Usr(call.called),
            _ if is_in_expression => return None,
            (Phase::Code, None) => Place::Code,
            (Phase::Between, _) => Place::Command,
            (Phase::Before, _) => {
                let Position { address, line, next_line, number, direct } =
                    self.code.statements[control.registers.statement as usize].position;
                Place::Statement { address, line, next_line, number, is_direct: direct }
            }
            (Phase::Within | Phase::Failed(_), _) => return None,
        };
        Some(BasicState {
            place,
            timing: meter.timing(),
            stack_top: meter.stack_top,
            stack_depth: meter.stack,
            rom_stack: code.inherited_stack,
            last_instruction: code.caller,
            channel_time: code.channel_work as u32,
            variable: code.target.map(|slot| slot as u8),
            cartridge_chunks: code.cartridge,
            is_drawing: control.is_drawing,
            drawn_until: code.picture_time,
            rom_use: code.rom_use.state(),
        })
    }
}

impl Interpreter<'_> {
    /// Call once the board has been restored. The statement in hand is kept only if it is at a USR, and the state too.
    pub fn restore(&mut self, state: &BasicState) {
        let is_at_call = self.basic.control.is_in_code() && self.basic.control.wait.is_none();
        let usr = self.basic.machine_code.usr.filter(|_| is_at_call && state.called().is_some());
        if usr.is_none() {
            *self.basic = Basic::new(self.board);
        }
        let Basic { meter, control, code, machine_code, .. } = &mut *self.basic;
        meter.set_timing(&state.timing, self.board.clock);
        meter.stack_top = state.stack_top;
        meter.stack = state.stack_depth;
        *machine_code = MachineCode {
            usr,
            inherited_stack: state.rom_stack,
            caller: state.last_instruction,
            channel_work: state.channel_time.into(),
            target: state.variable.map(Into::into).filter(|&slot| slot < FIRST_LONG_NAME),
            cartridge: state.cartridge_chunks,
            picture_time: state.drawn_until,
            rom_use: RomUse::restored(&state.rom_use),
            ..MachineCode::default()
        };
        control.is_drawing = state.is_drawing;
        control.phase = match state.place {
            Place::Command => Phase::Between,
            Place::Code | Place::Usr(_) => Phase::Code,
            Place::Statement { address, line, next_line, number, is_direct } => {
                let position = Position { address, line, next_line, number, direct: is_direct };
                control.registers.statement = code.statement_at(position);
                Phase::Before
            }
        };
        code.outdate();
        self.variables().index_variables();
    }
}
