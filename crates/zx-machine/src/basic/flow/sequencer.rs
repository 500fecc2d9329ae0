//! From one statement to the next, by the system variables, as the ROM goes. The way is then kept as a link.

use zx_board::{Memory, RAM};
use zx_model::Family;
use zx_syntax::end_of_line;

use crate::basic::code::cache::{Code, Link, Position, StatementId, Use, jump_key};
use crate::basic::code::op::Origin;
use crate::basic::compiler::swaps::SWAP;
use crate::basic::control::{Control, Leave, Outlet, Phase};
use crate::basic::cost::Cost;
use crate::basic::index::Index;
use crate::basic::meter::Meter;
use crate::basic::program::search::Program;
use crate::basic::variables::area::Variables;
use crate::keyboard::source::Keyboard;
use crate::memory::{BasicMemory, DIRECT, FIRST_BAD_LINE, Layout, Map, codes, sv, sv81, timex};
use crate::report::{Error, Flow};

/// A place in the ROM's loop over statements.
#[derive(Clone, Copy)]
enum Step {
    /// On what should be a colon or an ENTER.
    Separator(u16),
    /// Just after a separator.
    Start(u16),
    NextLine,
}

/// Finds the statement that runs next. It hears BREAK, and renews the caches between statements.
pub struct Sequencer<'a> {
    pub layout: &'static Layout,
    pub memory: &'a mut Memory,
    pub meter: &'a mut Meter,
    pub code: &'a mut Code,
    pub index: &'a mut Index,
    pub control: &'a mut Control,
    pub keyboard: &'a mut Keyboard,
}

impl Sequencer<'_> {
    pub fn map(&self) -> Map<'_> {
        Map { layout: self.layout, memory: self.memory }
    }

    pub fn program(&mut self) -> Program<'_> {
        Program { layout: self.layout, memory: self.memory, meter: self.meter, code: self.code }
    }

    pub fn variables(&mut self) -> Variables<'_> {
        Variables { layout: self.layout, memory: self.memory, meter: self.meter, index: self.index }
    }

    pub fn leave(&mut self, how: Leave) -> Flow {
        let mut from = if how == Leave::Resume { 0 } else { self.control.registers.statement };
        let end = self.statement_end();
        if std::mem::take(&mut self.control.pinned) || !self.is_undisturbed(from) || self.code.is_plain {
            from = 0;
        }
        if self.code.is_due_for_renewal() || self.index.has_too_many_names() {
            self.code.renew();
            *self.index = Index::new();
            from = 0;
            self.control.registers.statement = 0;
            self.variables().index_variables();
        }
        let to = if self.layout.family.is_zx81() {
            // The ZX81 gives a report between lines with no regard to ERR SP.
            self.leave_line(how, from).inspect_err(|_| self.control.outlet = Outlet::Report)?
        } else {
            self.leave_statement(how, from, end)?
        };
        self.control.registers.statement = to;
        self.control.phase = Phase::Before;
        Ok(())
    }

    /// The address of the separator after the running statement.
    pub fn statement_end(&self) -> u16 {
        if self.control.pinned {
            return self.memory.word(sv::CH_ADD).wrapping_add(self.control.unread);
        }
        let statement = &self.code.statements[self.control.registers.statement as usize];
        let base = if statement.position.direct { self.memory.word(self.layout.e_line) } else { 0 };
        base.wrapping_add(statement.position.address).wrapping_add(statement.length)
    }

    /// Whether an address is in the part of the running statement that the ROM would have yet to read.
    pub fn is_unread(&self, address: u16) -> bool {
        if self.control.phase != Phase::Within || self.control.is_in_code() || !self.control.calls.is_empty() {
            return false;
        }
        let reach = (self.control.registers.pc as usize).checked_sub(1).and_then(|last| self.code.reaches.get(last));
        reach.is_some_and(|&(origin, after)| {
            (self.origin_address(origin).wrapping_add(after)..self.statement_end()).contains(&address)
        })
    }

    /// Call before moving the program under a running statement.
    pub fn pin_statement(&mut self) {
        self.memory.set_word(self.layout.ch_add, self.statement_end());
        self.control.pinned = !self.layout.family.is_zx81();
        self.control.unread = 0;
        self.meter.want_attention();
    }

    /// Puts CH ADD where the ROM would have it for the operation just begun.
    pub fn note_reach(&mut self) {
        let last = (self.control.registers.pc as usize).wrapping_sub(1);
        if let Some(&(origin, reach)) = self.code.reaches.get(last) {
            self.memory.set_word(self.layout.ch_add, self.origin_address(origin).wrapping_add(reach));
        }
    }

    pub fn origin_address(&self, origin: Origin) -> u16 {
        match origin {
            Origin::Program => 0,
            Origin::EditLine => self.memory.word(self.layout.e_line),
            Origin::Workspace => self.memory.word(self.layout.worksp).wrapping_add(self.control.workspace_text()),
        }
    }

    /// As [`Self::pin_statement`], but CH ADD is left within the statement. In a function it would not move with that.
    pub fn pin_within_statement(&mut self) -> u16 {
        self.pin_statement();
        let end = self.memory.word(self.layout.ch_add);
        if self.control.calls.is_empty() {
            self.note_reach();
            self.control.unread = end.wrapping_sub(self.memory.word(self.layout.ch_add));
        }
        self.control.unread
    }

    /// Whether a statement's links can be trusted: nothing has changed it, or the variables that say where it is.
    fn is_undisturbed(&self, id: StatementId) -> bool {
        let statement = &self.code.statements[id as usize];
        let position = statement.position;
        statement.pc != 0
            && !position.direct
            && position.line == self.memory.word(self.layout.ppc)
            && position.next_line == self.memory.word(self.layout.nxtlin)
            && (self.layout.family.is_zx81() || position.number == self.memory.byte(sv::SUBPPC))
    }

    /// Follows `known` if it leads anywhere, and otherwise finds the way and what it costs.
    fn link(&mut self, known: Link, find: impl FnOnce(&mut Self) -> Flow<Position>) -> Flow<Link> {
        if known.to == 0 {
            let before = self.meter.work;
            let position = find(self)?;
            return Ok(Link { to: self.code.statement_at(position), cost: (self.meter.work - before) as u32 });
        }
        let position = self.code.statements[known.to as usize].position;
        self.meter.work += u64::from(known.cost);
        self.memory.set_word(self.layout.ppc, position.line);
        self.memory.set_word(self.layout.nxtlin, position.next_line);
        if !self.layout.family.is_zx81() {
            self.memory.set(sv::SUBPPC, position.number);
            self.memory.set(sv::NSPPC, 0xFF);
        }
        Ok(known)
    }

    fn follow(&mut self, from: StatementId, skip: bool, find: impl FnOnce(&mut Self) -> Flow<Position>) -> Flow<u32> {
        let statement = &self.code.statements[from as usize];
        let link = self.link(if skip { statement.skip } else { statement.next }, find)?;
        if from != 0 {
            let statement = &mut self.code.statements[from as usize];
            *(if skip { &mut statement.skip } else { &mut statement.next }) = link;
        }
        Ok(link.to)
    }

    fn jump(&mut self, from: StatementId, line: u16, number: u8) -> Flow<StatementId> {
        let key = jump_key(line, number);
        let known = self.code.known_jump(key);
        let link = self.link(known, |flow| flow.find_target(line, number, false))?;
        if line < 0x4000 && !self.code.is_plain {
            self.code.jumps.insert(key, link);
            if from != 0 {
                let statement = &mut self.code.statements[from as usize];
                statement.jump = link;
                statement.jump_key = key;
            }
        }
        Ok(link.to)
    }

    /// NEXT-LINE (0676).
    fn leave_line(&mut self, how: Leave, from: StatementId) -> Flow<StatementId> {
        if how == Leave::Resume && self.memory.word(sv81::PPC) == DIRECT && self.memory.word(sv81::CH_ADD) != 0 {
            self.memory.set_word(sv81::CH_ADD, 0);
            return Ok(self.code.statement_at(Position { line: DIRECT, direct: true, ..Position::default() }));
        }
        self.memory.set_flag(sv81::TO_PRINTER, false);
        // A POKE to ERR NR ends the program with that report.
        if let code @ ..0x80 = self.memory.byte(sv81::ERR_NR) {
            return Err(Error(code + 1));
        }
        let to = match how {
            Leave::Jump(FIRST_BAD_LINE.., _) => return Err(Error::OUT_OF_RANGE),
            Leave::Jump(line, _) | Leave::Into(line, _) => self.jump(from, line, 0)?,
            _ => self.follow(from, false, |flow| flow.open_line_zx81(flow.memory.word(sv81::NXTLIN)))?,
        };
        if self.keyboard.take_break() { Err(Error::BREAK_REPEATS) } else { Ok(to) }
    }

    fn open_line_zx81(&mut self, line: u16) -> Flow<Position> {
        // Tools that write a .p leave NXTLIN at 0 for no auto-start, and the ROM's first byte is no line number.
        if line < RAM {
            return Err(Error::OK);
        }
        let address = self.open_line(line)?;
        let line = self.memory.word(sv81::PPC);
        let next_line = self.memory.word(sv81::NXTLIN);
        Ok(Position { address, line, next_line, number: 1, direct: false })
    }

    /// LINE-USE (1BBF). Sets PPC and NXTLIN for the line at `line`, and returns the address of its text.
    fn open_line(&mut self, line: u16) -> Flow<u16> {
        if !self.map().is_line(line) {
            return Err(Error::OK);
        }
        let text = line.checked_add(4).ok_or(Error::OK)?;
        self.code.note_use(line, 4, Use::Structure);
        self.meter.charge(Cost::Line);
        self.memory.set_word(self.layout.ppc, self.map().line_number_at(line));
        self.memory.set_word(self.layout.nxtlin, text.wrapping_add(self.memory.word(line + 2)));
        Ok(text)
    }

    /// STMT-RET (1B76).
    fn leave_statement(&mut self, how: Leave, from: StatementId, end: u16) -> Flow<StatementId> {
        match how {
            Leave::Then => return self.follow(from, false, |flow| flow.walk(Step::Start(end.wrapping_add(1)))),
            Leave::Line => return self.follow(from, true, |flow| flow.walk(Step::NextLine)),
            Leave::Into(line, statement) => {
                return self.follow(0, false, |flow| flow.find_target(line, statement, true));
            }
            Leave::Jump(line, statement) => self.set_jump(line, statement),
            Leave::End | Leave::Resume => {}
        }
        let is_shielded = self.layout.family == Family::Ts2068 && self.memory.flag(timex::HANDLING_ERROR);
        if self.keyboard.take_break() && !is_shielded {
            return Err(Error::BREAK);
        }
        match self.memory.byte(sv::NSPPC) {
            0x80.. => self.follow(from, false, |flow| flow.walk(Step::Separator(end))),
            statement => self.jump(from, self.memory.word(sv::NEWPPC), statement),
        }
    }

    /// LINE-NEW (1B9E).
    fn find_target(&mut self, line: u16, statement: u8, may_follow_then: bool) -> Flow<Position> {
        self.meter.charge(Cost::Jump);
        if self.layout.family.is_zx81() {
            let found = self.program().find_line(line);
            self.memory.set_word(sv81::NXTLIN, found.address);
            return self.open_line_zx81(found.address);
        }
        if self.map().is_128_basic() && statement > 1 {
            self.meter.work += u64::from(2 * SWAP);
        }
        let (mut at, statement) = if line >= 0x8000 {
            self.memory.set_word(sv::PPC, DIRECT);
            self.memory.set_word(sv::NXTLIN, self.memory.word(sv::WORKSP).wrapping_sub(1));
            (self.memory.word(sv::E_LINE), statement)
        } else {
            let found = self.program().find_line(line);
            if !found.exact && statement != 0 {
                return Err(Error::STATEMENT_LOST);
            }
            (self.open_line(found.address)?, statement.max(1))
        };
        let before = statement.wrapping_sub(1);
        self.memory.set(sv::NSPPC, 0xFF);
        self.memory.set(sv::SUBPPC, before);
        for left in (0..before).rev() {
            let separator = self.program().pass_statement(at);
            match (left, self.memory.byte(separator)) {
                (0, codes::THEN) if may_follow_then => return self.walk(Step::Start(separator.wrapping_add(1))),
                (0, _) => return self.walk(Step::Separator(separator)),
                (_, codes::ENTER) => return Err(Error::STATEMENT_LOST),
                _ => at = separator.saturating_add(1),
            }
        }
        self.walk(Step::Start(at))
    }

    /// Goes on to the next statement that is not empty.
    fn walk(&mut self, mut step: Step) -> Flow<Position> {
        let enter = end_of_line(self.layout.family);
        // A POKE can chain empty lines into a ring.
        for _ in 0..=u16::MAX {
            step = match step {
                Step::NextLine => {
                    // Running off the end gives whatever report ERR NR holds, which a program can POKE.
                    let at_end = Error(self.memory.byte(sv::ERR_NR).wrapping_add(1));
                    let Ok(text) = self.open_line(self.memory.word(sv::NXTLIN)) else {
                        self.control.outlet = Outlet::Return;
                        return Err(at_end);
                    };
                    self.memory.set(sv::NSPPC, 0xFF);
                    self.memory.set(sv::SUBPPC, 0);
                    Step::Start(text)
                }
                Step::Separator(at) => {
                    let at = self.program().skip_blanks(at);
                    self.code.note_use(at, 1, Use::Separators);
                    match self.memory.byte(at) {
                        b':' => Step::Start(at.wrapping_add(1)),
                        code if code == enter => Step::NextLine,
                        _ => return Err(Error::NONSENSE),
                    }
                }
                Step::Start(at) => {
                    let number = self.memory.byte(sv::SUBPPC).wrapping_add(1);
                    self.memory.set(sv::SUBPPC, number);
                    if number >= 0x80 {
                        return Err(Error::NONSENSE);
                    }
                    let at = self.program().skip_blanks(at);
                    self.code.note_use(at, 1, Use::Separators);
                    if ![b':', enter].contains(&self.memory.byte(at)) {
                        return Ok(self.position_at(at, number));
                    }
                    self.meter.charge(Cost::EmptyStatement);
                    Step::Separator(at)
                }
            };
        }
        Err(Error::NONSENSE)
    }

    fn position_at(&self, address: u16, number: u8) -> Position {
        let line = self.memory.word(sv::PPC);
        let edit_line = self.memory.word(sv::E_LINE);
        if line == DIRECT && address >= edit_line {
            return Position { address: address - edit_line, line, next_line: 0, number, direct: true };
        }
        Position { address, line, next_line: self.memory.word(sv::NXTLIN), number, direct: false }
    }

    /// Asks for a jump when the running statement ends.
    pub fn set_jump(&mut self, line: u16, statement: u8) {
        if self.layout.family.is_zx81() {
            let found = self.program().find_line(line);
            self.memory.set_word(self.layout.nxtlin, found.address);
        } else {
            self.memory.set_word(sv::NEWPPC, line);
            self.memory.set(sv::NSPPC, statement);
        }
        self.meter.want_attention();
    }
}
