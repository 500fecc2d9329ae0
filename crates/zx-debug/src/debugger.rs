//! A machine with its history and its points, and the changes that a user makes to them.

use std::sync::Arc;

use zx_board::probe::{Location, Tally};
use zx_listing::ListedLine;
use zx_machine::{Machine, Saved, Sounds};

use crate::cheats::Pending;
use crate::event::Event;
use crate::expression::{Expression, Names, Scope, Target, operands};
use crate::goal::Goal;
use crate::history::{Change, Cursor, History, Input};
use crate::journal::Beginning;
use crate::mistake::Mistake;
use crate::playback::{Playback, Verdict};
use crate::points::{Point, Points, Readings, Trigger};
use crate::profile::Profile;
use crate::record::{Record, Traced};
use crate::sentry::Sentry;
use crate::symbols::Symbols;

pub struct Debugger {
    pub(crate) cursor: Cursor,
    pub(crate) history: History,
    pub(crate) points: Points,
    pub(crate) symbols: Arc<Symbols>,
    /// Of the watches on BASIC's values.
    pub(crate) readings: Readings,
    pub(crate) sentry: Sentry,
    pub(crate) goal: Goal,
    /// The count of steps at the last point between statements that has been looked at.
    pub(crate) examined: Option<u64>,
    /// The count of instructions at the last point in machine code that has been looked at.
    pub(crate) examined_instruction: Option<u64>,
    /// The time at which the last run was to stop for the debugger's own sake.
    pub(crate) alarm: u64,
    pub(crate) record: Record,
    pub(crate) saved: Vec<Saved>,
    pub(crate) pending: Option<Pending>,
    /// The machine that the history began with, and where that came from.
    pub(crate) origin: Box<Machine>,
    pub(crate) beginning: Beginning,
    /// The time of the last check in the log.
    pub(crate) checked: u64,
    pub(crate) playback: Option<Playback>,
    pub(crate) verdict: Option<Verdict>,
    speed: u32,
}

impl Debugger {
    /// Takes over a machine that has been started. It is to continue.
    pub fn new(mut machine: Machine) -> Debugger {
        machine.disarm();
        Debugger {
            origin: Box::new(machine.snapshot()),
            beginning: Beginning::Opening,
            checked: machine.time(),
            playback: None,
            verdict: None,
            cursor: Cursor::new(machine),
            history: History::default(),
            points: Points::default(),
            symbols: Arc::default(),
            readings: Readings::new(),
            sentry: Sentry::default(),
            goal: Goal::None,
            examined: None,
            examined_instruction: None,
            alarm: u64::MAX,
            record: Record::default(),
            saved: Vec::new(),
            pending: None,
            speed: 1,
        }
    }

    /// As [`Debugger::new`], with no snapshot but the first. It goes forwards faster, and backwards slowly.
    pub fn with_no_history(machine: Machine) -> Debugger {
        let mut debugger = Debugger::new(machine);
        debugger.history.keeps_only_the_start = true;
        debugger
    }

    /// Goes on with a machine that was changed from outside. History starts afresh; points, profile and trace stay.
    pub fn restart(&mut self, machine: Machine) {
        let beginning = Beginning::of(&machine);
        self.restart_from(machine, beginning);
    }

    /// The same, where it is known how the machine came about.
    pub fn restart_from(&mut self, machine: Machine, beginning: Beginning) {
        let old = std::mem::replace(self, Debugger::new(machine));
        self.beginning = beginning;
        self.points = old.points;
        self.symbols = old.symbols;
        self.record = old.record;
        self.record.forget_program();
        self.saved = old.saved;
        self.pending = old.pending.map(Pending::afresh);
        // The machine's own speed is not known, so the next one given counts as a change.
        self.speed = 0;
        self.read_watches();
    }

    pub fn machine(&self) -> &Machine {
        &self.cursor.machine
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// A breakpoint on a row moves to where that row of its file now is.
    pub fn set_symbols(&mut self, symbols: Symbols) {
        for point in &mut self.points.list {
            if let Trigger::Rows(rows) = &mut point.trigger {
                let old = rows.first().map(|&row| &self.symbols.rows()[row]);
                let file = old.and_then(|old| {
                    symbols.files().iter().position(|it| it.name == self.symbols.files()[old.file].name)
                });
                *rows = old.zip(file).map_or_else(Vec::new, |(old, file)| symbols.rows_from(file, old.number));
            }
        }
        self.points.index(&symbols);
        self.symbols = Arc::new(symbols);
    }

    /// What gives an expression's names their meanings.
    pub fn names(&self, scope: Scope) -> Names<'_> {
        Names { machine: self.machine(), symbols: &self.symbols, scope }
    }

    /// Whether the run has been further than this before, so that going forwards replays the same keys and answers.
    pub fn is_in_the_past(&self) -> bool {
        self.cursor.moment() < self.history.frontier
    }

    /// Gives the machine an input. In the past, a key or an answer replaces the future.
    pub fn input(&mut self, input: Input) {
        match input {
            Input::Speed(_) | Input::Release(_) if self.playback.is_some() => {}
            Input::Speed(factor) if self.is_in_the_past() || std::mem::replace(&mut self.speed, factor) == factor => {}
            Input::Release(_) if self.is_in_the_past() => {}
            // Only LET can be refused.
            _ => drop(self.change(Change::Input(input))),
        }
    }

    /// Does LET with text such as `a(2)=5`, `HL=0` or `PEEK 40000=1`. In the past, that replaces the future.
    pub fn assign(&mut self, text: &str, scope: Scope) -> Result<(), Mistake> {
        let (left, right) = text.split_once('=').unwrap_or((text, ""));
        let names = self.names(scope);
        // BASIC cannot assign to a PEEK, so even there it is memory.
        let is_memory = left.trim_start().to_ascii_uppercase().starts_with("PEEK");
        let left_names = if is_memory && self.machine().processor().is_none() {
            Names { scope: Scope::Code, ..names }
        } else {
            names
        };
        let target = Expression::new(left, &left_names).ok().map(|left| left.target(self.machine())).transpose()?;
        let Some(target) = target.flatten() else {
            let text = format!("{left}={}", Expression::written_out(right, &names)?);
            self.change(Change::Assign(operands(self.machine().family(), "LET", &text)?))?;
            self.read_watches();
            return Ok(());
        };
        let most = match target {
            Target::Register(register) => i64::from(register.most()),
            Target::Memory(size, _) => (1 << (8 * size)) - 1,
        };
        // A negative number is stored as the assembler would store it.
        let least = if most < 255 { 0 } else { -(most + 1) / 2 };
        let value =
            Expression::new(right, &names)?.whole_number(self.machine())?.filter(|it| (least..=most).contains(it));
        let value = value.ok_or_else(|| Mistake(format!("it holds a whole number from 0 to {most}")))? as u16;
        match target {
            Target::Register(register) => self.change(Change::Register(register, value))?,
            Target::Memory(size, first) => self.poke(first, &value.to_le_bytes()[..size.into()])?,
        }
        self.read_watches();
        Ok(())
    }

    /// Changes bytes of memory. In the past, that replaces the future.
    pub fn poke(&mut self, first: Location, bytes: &[u8]) -> Result<(), Mistake> {
        let board = self.machine().board();
        let places = Vec::from_iter((0..=u16::MAX).map(|offset| first.plus(offset)).zip(bytes.iter().copied()));
        if let Some((at, _)) = places.iter().find(|(at, _)| !board.memory.is_ram(board.decode(at.address))) {
            return Err(Mistake(format!("there is no RAM at {}", at.address)));
        }
        for (at, value) in places {
            self.change(Change::Poke(at, value))?;
        }
        self.read_watches();
        Ok(())
    }

    fn change(&mut self, change: Change) -> Result<(), Mistake> {
        let was_in_the_past = self.is_in_the_past() || self.playback.is_some();
        let is_press = matches!(change, Change::Input(Input::Press(_)));
        // Keys that were down then will now never come up.
        if was_in_the_past && is_press {
            self.history.change(&mut self.cursor, Change::ReleaseAll)?;
        }
        self.history.change(&mut self.cursor, change)?;
        if was_in_the_past && !is_press {
            self.history.change(&mut self.cursor, Change::ReleaseAll)?;
        }
        if was_in_the_past {
            self.speed = 0;
            self.checked = self.machine().time();
            self.verdict = self.playback.take().map(|_| Verdict::Over).or(self.verdict.take());
        }
        Ok(())
    }

    /// Changes the machine behind history's back, even in its time, for a run that will never go backwards.
    pub fn overrule(&mut self, change: impl FnOnce(&mut Machine)) {
        change(&mut self.cursor.machine);
        self.history.frontier = self.cursor.moment();
    }

    /// Makes the present the end of history, with no key down.
    pub fn forget_future(&mut self) {
        // Only LET can be refused.
        drop(self.change(Change::ReleaseAll));
    }

    pub(crate) fn take_snapshot(&mut self) {
        let is_in_the_past = self.is_in_the_past();
        self.history.take_snapshot(&self.cursor, is_in_the_past);
    }

    /// What SAVE has written since the last call. A replayed SAVE writes nothing.
    pub fn take_saved(&mut self) -> Vec<Saved> {
        std::mem::take(&mut self.saved)
    }

    pub fn take_sounds(&mut self) -> Sounds {
        self.cursor.machine.take_sounds()
    }

    pub fn start_profile(&mut self) {
        self.record.start_profile();
    }

    /// That of BASIC, and that of machine code.
    pub fn profile(&self) -> Option<(&Profile, &Tally)> {
        self.record.profile.as_ref().zip(self.record.tally.as_deref())
    }

    pub fn start_trace(&mut self) {
        self.record.start_trace();
    }

    /// What has been begun since the last call, if [`Debugger::start_trace`] has been called.
    pub fn take_trace(&mut self) -> Vec<Traced> {
        self.record.take_trace(&self.cursor.machine)
    }

    pub(crate) fn read_watches(&mut self) {
        self.readings = self.points.read(self.machine(), false);
        self.sentry = Sentry::new(&self.points, self.machine());
        self.cursor.machine.probe_mut().hits.clear();
    }

    /// The breakpoints and watches, oldest first.
    pub fn points(&self) -> &[Point] {
        &self.points.list
    }

    /// The breakpoint that would stop the statement or the instruction that is next.
    pub fn breakpoint_here(&self) -> Option<Event> {
        match self.machine().processor() {
            Some(_) => self.points.hit_in_code(self.machine(), &self.symbols),
            None => self.points.hit(self.machine()),
        }
    }

    /// Adds a breakpoint or a watch, and returns its number.
    pub fn add(&mut self, trigger: Trigger, condition: Option<Expression>) -> Result<u32, Mistake> {
        if condition.as_ref().is_some_and(|condition| !condition.is_numeric(self.machine().family())) {
            return Err("a condition must be a number, as after IF".into());
        }
        let id = self.points.add(trigger, condition, &self.symbols);
        self.read_watches();
        Ok(id)
    }

    /// Makes a breakpoint stop only while the program in memory has this very line.
    pub fn confine(&mut self, id: u32, line: Option<ListedLine>) {
        if let Some(point) = self.points.list.iter_mut().find(|point| point.id == id) {
            point.line = line;
        }
    }

    /// Returns whether there was a point with this number.
    pub fn delete(&mut self, id: u32) -> bool {
        let removed = self.points.list.extract_if(.., |point| point.id == id).count();
        self.points.index(&self.symbols);
        self.read_watches();
        removed > 0
    }
}
