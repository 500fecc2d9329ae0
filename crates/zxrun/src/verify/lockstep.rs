//! Running with no ROM and on one, side by side.
//!
//! The run with no ROM leads. It stops before each statement, and wherever machine code comes out of BASIC or out of the
//! ROM; the other is then brought to the same place, and the two are compared. Time with no ROM is only modelled, so at
//! each meeting the leader is given the ROM's clock. Where a program has had the time in between, and the two differ,
//! that proves nothing: the leader takes the ROM's state, and they go on.

use anyhow::Result;
use zx_machine::{Arrival, Machine, Site, Stop};
use zx_session::{Ending, Session};

use super::compare::{self, Upper};
use super::side::{Place, meet, running_time};
use crate::interrupt;
use crate::status::FAULTY;

/// In seconds: how often code that never calls the ROM is compared, and how late the ROM may be at a meeting beyond
/// taking twice as long.
const SLICE: u64 = 1;
const GRACE: u64 = 2;
/// The same for a statement with no machine code. The ROM can take minutes over a MERGE.
const BASIC_GRACE: u64 = 600;

/// What to print, and the exit status.
pub struct Verdict {
    pub lines: Vec<String>,
    pub status: u8,
}

pub struct Lockstep {
    native: Session,
    on_rom: Session,
    /// The limit on running time.
    end: u64,
    upper: Upper,
    /// The statement that was begun last.
    last: Option<Site>,
    /// How often the leader has taken the ROM's state, and whether that was ever for more than a tape's timing.
    adoptions: u64,
    turns_on_time: bool,
}

impl Lockstep {
    pub fn new(native: Session, on_rom: Session, frames: Option<u64>) -> Lockstep {
        let end = frames.map_or(u64::MAX, |frames| frames.saturating_mul(native.machine().frame()));
        Lockstep { native, on_rom, end, upper: Upper::default(), last: None, adoptions: 0, turns_on_time: false }
    }

    /// `open` starts the run with no ROM afresh.
    pub fn run(mut self, open: impl FnOnce() -> Result<Session>) -> Result<Verdict> {
        // A snapshot may begin half-way through a statement, which with no ROM is begun again.
        let mut is_resuming = self.on_rom.machine().processor().is_some() && !self.on_rom.machine().is_in_own_code();
        let ending = loop {
            let loading_time = self.machines().map(Machine::loading_time);
            let places = self.go_to_meeting();
            if places.contains(&Place::End(Ending::Interrupted)) {
                return Ok(self.interrupted());
            }
            let mut place = places[1];
            let machines = [self.native.machine(), self.on_rom.machine()];
            let differences = compare::differences(machines, places, &mut self.upper);
            if !differences.is_empty() {
                let machine = self.native.machine();
                let needs_rom = matches!(places[0], Place::End(Ending::Machine(Stop::Needs(_))));
                let turns_on_time = machine.may_turn_on_time();
                let has_heard_tape = self.machines().map(Machine::loading_time) != loading_time;
                if needs_rom || !(turns_on_time || is_resuming || has_heard_tape) {
                    return Ok(self.differ(places[0], differences));
                }
                self.turns_on_time |= turns_on_time;
                place = self.adopt(place);
            }
            is_resuming = false;
            match place {
                Place::End(ending) => break ending,
                _ if running_time(self.native.machine()) >= self.end => break Ending::Machine(Stop::Time),
                Place::Statement => self.last = Some(self.on_rom.machine().site()),
                Place::Code(_) | Place::OutOfTime => {}
            }
            let original = self.on_rom.machine();
            self.native.overrule(|machine| machine.take_time_of(original));
        };
        if self.native.machine().has_run_code() && !self.turns_on_time {
            self.native = open()?;
            if let Some(verdict) = self.check_alone(ending) {
                return Ok(verdict);
            }
        }
        let steps = self.on_rom.machine().steps();
        let caveat = if self.adoptions > 0 { ", but for what turns on exact time" } else { "" };
        let line = format!("They agree for {steps} steps{caveat}, and end as `{}`", ending.name());
        Ok(Verdict { lines: vec![line], status: 0 })
    }

    fn machines(&self) -> [&Machine; 2] {
        [self.native.machine(), self.on_rom.machine()]
    }

    /// Takes the leader to its next meeting place and the other after it. Tells where each has come to.
    fn go_to_meeting(&mut self) -> [Place; 2] {
        let ([began, rom_began], hertz) = (self.machines().map(running_time), self.native.machine().hertz());
        let keeps_exact_time = |machine: &Machine| machine.is_in_own_code() && !machine.family().is_zx81();
        let instructions = self.native.machine().instructions();
        let lead = loop {
            let until = running_time(self.native.machine()).saturating_add(SLICE * hertz).min(self.end);
            let place = meet(&mut self.native, Some(Arrival::Anywhere), until);
            if place != Place::OutOfTime || until == self.end || keeps_exact_time(self.native.machine()) {
                break place;
            }
        };
        let spent = running_time(self.native.machine()).saturating_sub(began);
        let is_basic = self.native.machine().instructions() == instructions && !matches!(lead, Place::Code(_));
        let patience = rom_began + 2 * spent + if is_basic { BASIC_GRACE } else { GRACE } * hertz;
        let (arrival, until) = match lead {
            Place::Code(address) => (Some(Arrival::At(address)), patience),
            Place::OutOfTime if keeps_exact_time(self.native.machine()) => (None, rom_began + spent),
            // The ROM may be a little quicker, and get to what the leader had no time for.
            Place::OutOfTime => (None, rom_began + (spent - spent / 4).saturating_sub(hertz / 4)),
            Place::Statement | Place::End(_) => (None, patience),
        };
        [lead, meet(&mut self.on_rom, arrival, until)]
    }

    /// Gives the leader the ROM's state, at the first place from which it can go on.
    fn adopt(&mut self, mut place: Place) -> Place {
        self.adoptions += 1;
        if place == Place::OutOfTime && !self.on_rom.machine().is_in_own_code() {
            place = meet(&mut self.on_rom, Some(Arrival::Anywhere), self.end);
        }
        if place == Place::OutOfTime && running_time(self.on_rom.machine()) >= self.end {
            return Place::End(Ending::Machine(Stop::Time));
        }
        let original = self.on_rom.machine();
        self.native.overrule(|machine| machine.take_state_of(original));
        if place == Place::Statement && !self.native.machine().is_between_statements() {
            meet(&mut self.native, None, u64::MAX);
        }
        self.upper = Upper::default();
        place
    }

    /// The leader was lent the ROM's clock, which a run with no ROM is not. Left alone, it must still get as far.
    fn check_alone(&mut self, ending: Ending) -> Option<Verdict> {
        let original = self.on_rom.machine();
        let (steps, time, hertz) = (original.steps(), running_time(original), original.hertz());
        let is_endless = ending == Ending::Machine(Stop::Time);
        let until = if is_endless { time - time / 4 } else { 2 * time + GRACE * hertz };
        let place = loop {
            match meet(&mut self.native, None, until) {
                Place::Statement if self.native.machine().steps() <= steps => {
                    self.last = Some(self.native.machine().site());
                }
                place => break place,
            }
        };
        let wanted = if is_endless { Place::OutOfTime } else { Place::End(ending) };
        let [own, original] = [(self.native.machine(), place), (self.on_rom.machine(), wanted)];
        let differences = compare::ends(own, original);
        match place {
            Place::End(Ending::Interrupted) => Some(self.interrupted()),
            _ if place == wanted || self.native.machine().may_turn_on_time() => None,
            _ => Some(self.differ(Place::OutOfTime, differences)),
        }
    }

    fn interrupted(&self) -> Verdict {
        let steps = self.on_rom.machine().steps().saturating_sub(1);
        Verdict { lines: vec![format!("interrupted, with no difference in {steps} steps")], status: interrupt::STATUS }
    }

    fn differ(&self, place: Place, mut lines: Vec<String>) -> Verdict {
        let machine = self.native.machine();
        let when = if matches!(place, Place::Code(_) | Place::OutOfTime) { "in" } else { "after" };
        let heading = match self.last {
            Some(site) => format!("{when} step {}: {}", machine.steps(), compare::statement(machine, site)),
            None if machine.has_run_code() => "in machine code, before any statement".into(),
            None => "before the first statement".into(),
        };
        let read = machine.first_stand_in().map(|read| {
            format!("  with no ROM, the code at {} had read a stand-in for the byte at {}", read.caller, read.address)
        });
        lines.insert(0, format!("They differ {}", heading.trim_end()));
        if let Some(cpu) = machine.processor().filter(|_| machine.is_in_own_code()) {
            let seconds = running_time(machine) as f64 / machine.hertz() as f64;
            lines.push(format!("  this was seen at address {}, after {seconds:.2} seconds", cpu.pc));
        }
        lines.extend(read);
        Verdict { lines, status: FAULTY }
    }
}

#[cfg(test)]
mod tests {
    use zx_model::Hardware;
    use zx_session::Config;

    use super::*;

    /// The second run has no ROM either. It differs in its font, as a ROM differs from what stands in for it.
    fn verdict(listing: &str) -> Result<String, String> {
        let open = |glyphs: u8| {
            let size = if listing.starts_with("#machine zx81") { 512 } else { 768 };
            let font = Some(("font".into(), (0..size).map(|at| if at == size - 1 { glyphs } else { 0 }).collect()));
            let config = Config { font, frames: Some(1000), ..Config::default() };
            Session::of_bytes("a.bas", listing.into(), &config)
        };
        let verdict = Lockstep::new(open(0).unwrap(), open(1).unwrap(), Some(1000)).run(|| open(0)).unwrap();
        let text = verdict.lines.join("\n");
        if verdict.status == FAULTY { Err(text) } else { Ok(text) }
    }

    /// The code begins with the font's last byte in A.
    fn calling(code: &str) -> Result<String, String> {
        let count = code.split(',').count() + 3;
        verdict(&format!(
            "#machine spectrum\n10 FOR a=1 TO {count}: READ b: POKE 39999+a,b: NEXT a\n20 DATA 58,255,63,{code}\n30 RANDOMIZE USR 40000"
        ))
    }

    #[test]
    fn runs_that_are_alike_agree() {
        for hardware in [Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068] {
            for listing in (0..8).map(|seed| zx_cases::generate(seed, hardware)) {
                assert!(verdict(&listing).unwrap().starts_with("They agree"), "{listing}");
            }
        }
        // HALT, and the same again.
        assert_eq!(calling("118,24,253").unwrap(), "They agree for 21 steps, and end as `frames`");
    }

    #[test]
    fn a_difference_in_basic_is_put_down_to_its_statement() {
        let said = verdict("#machine zx81\n10 CLS\n20 LET B=PEEK 8191").unwrap_err();
        assert!(
            said.starts_with("They differ after step 2: 20:1 LET B=PEEK 8191\n  B: 0 with no ROM, and 1"),
            "{said}"
        );
    }

    #[test]
    fn the_workspace_is_not_compared_when_ramtop_is_poked_under_it() {
        let listing = "#machine zx81\n10 POKE 16389,64\n20 CLS\n30 POKE 30000,PEEK 8191\n40 CLS";
        assert!(verdict(listing).is_ok());
        assert!(verdict(&listing.replace("16389,64", "16389,100")).unwrap_err().contains("the byte at 30000"));
    }

    #[test]
    fn a_bank_of_the_128_is_compared_unless_the_rom_works_in_it() {
        let paging = |bank: u8| {
            verdict(&format!("#machine spectrum128\n10 CLEAR 49151: POKE 23388,16+{bank}: POKE 60000,PEEK 16383: CLS"))
        };
        assert!(paging(7).is_ok() && paging(3).unwrap_err().contains("the byte at 60000"));
    }

    #[test]
    fn code_that_returns_on_one_side_only_is_found() {
        // AND A; RET Z or RET NZ; and then a jump to itself.
        let said = calling("167,200,24,254").unwrap_err();
        assert!(said.contains("report 0 at 30:1 with no ROM, and more of the same statement on the ROM"), "{said}");
        let said = calling("167,192,24,254").unwrap_err();
        assert!(said.contains("and report 0 at 30:1 on the ROM"), "{said}");
    }

    #[test]
    fn code_that_never_returns_is_compared_as_it_runs() {
        // LD (16389),A; and with interrupts on or off, a jump to itself.
        for interrupts in [251, 243] {
            let said = calling(&format!("50,5,64,{interrupts},24,254")).unwrap_err();
            assert!(said.contains("in step") && said.contains("byte 5 of the display: 0 with no ROM"), "{said}");
        }
    }
}
