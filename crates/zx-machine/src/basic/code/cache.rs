//! Compiled code: a cache of the program's bytes.
//!
//! A statement is compiled when first reached, and remembers where it led. Each byte of memory records how the cache
//! has relied on it, so that a write drops no more than it outdates.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use zx_syntax::Kind;

use super::op::{Op, Origin};
use crate::memory::codes;

/// The first line at or after a number.
#[derive(Clone, Copy)]
pub struct FoundLine {
    pub address: u16,
    pub exact: bool,
    pub passed: u16,
}

/// Past this many operations or statements the cache starts again.
const MOST_OPS: usize = 1 << 18;
const MOST_STATEMENTS: usize = 1 << 16;

pub type StatementId = u32;

/// An index into [`Code::ops`].
pub type Pc = u32;

/// This is the entry cost of a statement that only the driver may begin. No budget covers it.
pub const BARRED: u64 = 1 << 32;
/// Any other entry cost is at least this, so that a bound on work is also a bound on steps.
pub const LEAST_ENTRY_COST: u64 = 256;

/// A statement, and the values of PPC, SUBPPC and NXTLIN while it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// In a direct command, this is an offset from E LINE.
    pub address: u16,
    pub line: u16,
    pub next_line: u16,
    pub number: u8,
    pub direct: bool,
}

/// The way to a statement, and what the ROM spends on it. Statement 0 is no statement.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: StatementId,
    pub cost: u32,
}

#[derive(Clone, Default)]
pub struct Statement {
    pub id: StatementId,
    /// What the inner loop charges to enter it, which is `cost` or else [`BARRED`].
    pub entry_cost: u64,
    /// This is 0 until it is compiled.
    pub pc: Pc,
    pub cost: u32,
    pub position: Position,
    pub length: u16,
    /// The most room that its working takes on both stacks.
    pub need: u32,
    pub next: Link,
    /// The way to the next line, which a REM or a false IF takes.
    pub skip: Link,
    /// The last jump made from here, and its [`jump_key`].
    pub jump: Link,
    pub jump_key: u32,
}

#[inline(always)]
pub fn jump_key(line: u16, statement: u8) -> u32 {
    u32::from(line) | u32::from(statement) << 16
}

/// An expression compiled on its own: a function's body, an item of DATA, or text given to VAL or INPUT.
#[derive(Clone, Copy)]
pub struct Routine {
    pub pc: Pc,
    pub cost: u32,
    pub length: u16,
    pub kind: Option<Kind>,
}

/// Text that has been checked and compiled.
#[derive(Clone)]
pub struct Evaluation {
    pub routine: Routine,
    /// The text with its hidden numbers and its ENTER.
    pub stored: Arc<[u8]>,
}

/// How the cache relies on a byte.
#[derive(Clone, Copy)]
pub enum Use {
    /// One statement or item of DATA was compiled from it.
    Text = 1,
    /// A search passed it, and minds only whether it is a separator or a token that is searched for.
    Separators = 2,
    /// Anything may rely on it.
    Structure = 4,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unit {
    Statement(StatementId),
    Data,
}

#[derive(Clone)]
pub struct Code {
    /// Plain mode has no superinstruction, fast path or link. Tests hold the normal mode equal to it.
    pub is_plain: bool,
    pub ops: Vec<Op>,
    /// For each operation, where the ROM's CH ADD would be.
    pub reaches: Vec<(Origin, u16)>,
    pub statements: Vec<Statement>,
    positions: FxHashMap<Position, StatementId>,
    pub jumps: FxHashMap<u32, Link>,
    pub lines: FxHashMap<u16, FoundLine>,
    /// For the end of a DATA statement, the token of the next one and the cost of the search.
    pub next_data: FxHashMap<u16, (u16, u32)>,
    /// Items of DATA and bodies of functions, by address.
    pub routines: FxHashMap<u16, Routine>,
    /// The key is the text, its kind and DEFADD.
    pub evaluations: FxHashMap<Vec<u8>, Evaluation>,
    /// A set of [`Use`] for each address, as far as any has one.
    uses: Vec<u8>,
    /// The start of each compiled unit, and its length.
    units: BTreeMap<(u16, Unit), u16>,
    longest_unit: u16,
    outdated: bool,
}

impl Code {
    pub fn new() -> Code {
        Code {
            is_plain: false,
            ops: vec![Op::End],
            reaches: vec![(Origin::Program, 0)],
            statements: vec![Statement { entry_cost: BARRED, ..Statement::default() }],
            positions: FxHashMap::default(),
            jumps: FxHashMap::default(),
            lines: FxHashMap::default(),
            next_data: FxHashMap::default(),
            routines: FxHashMap::default(),
            evaluations: FxHashMap::default(),
            uses: Vec::new(),
            units: BTreeMap::new(),
            longest_unit: 0,
            outdated: false,
        }
    }

    /// Drops everything, but stays in the same mode.
    pub fn renew(&mut self) {
        *self = Code { is_plain: self.is_plain, ..Code::new() };
    }

    /// Drops what is known of the program. Code that is running stays until its statement ends.
    pub fn outdate(&mut self) {
        self.outdated = true;
        self.lines.clear();
        self.next_data.clear();
        self.routines.clear();
    }

    pub fn is_due_for_renewal(&self) -> bool {
        self.outdated || self.ops.len() > MOST_OPS || self.statements.len() > MOST_STATEMENTS
    }

    /// Machine code can have expressions compiled for ever, with no statement ending.
    pub fn is_overflowing(&self) -> bool {
        self.ops.len() > 8 * MOST_OPS
    }

    pub fn statement_at(&mut self, position: Position) -> StatementId {
        *self.positions.entry(position).or_insert_with(|| {
            let id = self.statements.len() as StatementId;
            self.statements.push(Statement {
                id,
                position,
                entry_cost: BARRED,
                jump_key: u32::MAX,
                ..Statement::default()
            });
            id
        })
    }

    /// The way to a statement that any jump has gone to, or else to none.
    #[inline(never)]
    pub fn known_jump(&self, key: u32) -> Link {
        self.jumps.get(&key).copied().unwrap_or_default()
    }

    pub fn note_use(&mut self, start: u16, length: u16, how: Use) {
        let start = usize::from(start);
        let end = start + usize::from(length);
        if self.uses.len() < end {
            self.uses.resize(end, 0);
        }
        for uses in &mut self.uses[start..end] {
            *uses |= how as u8;
        }
    }

    pub fn note_unit(&mut self, unit: Unit, start: u16, length: u16) {
        self.note_use(start, length, Use::Text);
        self.units.insert((start, unit), length);
        self.longest_unit = self.longest_unit.max(length);
    }

    /// The addresses beyond which it relies on nothing.
    pub fn span(&self) -> std::ops::Range<usize> {
        0..self.uses.len()
    }

    #[inline(always)]
    pub fn relies_on(&self, address: u16) -> bool {
        self.uses.get(usize::from(address)).is_some_and(|&uses| uses != 0)
    }

    /// A byte of the program has changed. Tells whether that outdated anything.
    pub fn note_write(&mut self, address: u16, old: u8, new: u8) -> bool {
        const SEPARATORS: [u8; 7] = [codes::ENTER, codes::NUMBER, b'"', b':', codes::THEN, codes::DEF_FN, codes::DATA];
        let uses = self.uses.get(usize::from(address)).copied().unwrap_or(0);
        let has = |how: Use| uses & how as u8 != 0;
        if has(Use::Structure) || (has(Use::Separators) && (SEPARATORS.contains(&old) || SEPARATORS.contains(&new))) {
            self.outdate();
            return true;
        }
        if !has(Use::Text) {
            return false;
        }
        let near = (address.saturating_sub(self.longest_unit), Unit::Statement(0))..=(address, Unit::Data);
        for ((start, unit), _) in self.units.extract_if(near, |&(start, _), length| address - start < *length) {
            match unit {
                Unit::Data => drop(self.routines.remove(&start)),
                Unit::Statement(id) => {
                    let statement = &mut self.statements[id as usize];
                    statement.pc = 0;
                    statement.entry_cost = BARRED;
                    statement.next = Link::default();
                }
            }
        }
        true
    }
}
