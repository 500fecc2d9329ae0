//! A snapshot as BASIC sees it: the statement that comes next, and the memory that is in neither lines nor variables.

use std::ops::Range;

use zx_board::{Board, Page, RAM};
use zx_listing::stored::LAST_LINE;
use zx_listing::{calls_code, pokes_low_ram, stored, uses_any};
use zx_machine::{Limit, Machine, Site, Stop, sv, sv81};
use zx_model::{Family, Hardware};
use zx_syntax::Word;

/// Where STRMS has stream 0, after the three streams that are the ROM's own.
pub const STREAM_0: u16 = sv::STRMS + 6;
/// What is lost of a program that cannot go on from where it was.
pub const PLACE: &str = "the place that it had reached, so it starts again";
/// What the ROM leaves under its stack reaches no further down than this.
const STACK_LITTER: usize = 80;
/// So many zeros part one thing in memory from the next.
const GAP: usize = 64;
const MOST_STEPS_AHEAD: usize = 16;
const UDG_SIZE: usize = 21 * 8;
/// The FNV-1a hash of the graphics that the ROMs start with.
const ROM_UDG_HASH: u32 = 0x500A_F49D;

/// Bytes that a program has put somewhere.
pub struct Store {
    pub addresses: Range<usize>,
    /// Where that is, as a phrase.
    pub place: &'static str,
}

/// A snapshot that has a BASIC program.
pub struct Paused {
    pub(super) machine: Machine,
    /// The same computer, just switched on.
    pub(super) fresh: Machine,
    /// The statement to go on from, unless the program has ended.
    pub(super) site: Option<Site>,
}

pub fn word(machine: &Machine, address: u16) -> usize {
    machine.board().memory.word(address).into()
}

pub fn byte(machine: &Machine, address: u16) -> u8 {
    machine.memory()[usize::from(address)]
}

/// A copy that has finished its statement and done some more, or that has run for a second.
fn run_on(machine: &Machine, steps: u64) -> (Machine, Stop) {
    let mut ahead = machine.clone();
    ahead.script(&[]);
    let stop = ahead.run_without_saving(Limit {
        steps: machine.steps() + steps,
        time: machine.time() + machine.hertz(),
        ..Limit::NONE
    });
    (ahead, stop)
}

fn follows_then(machine: &Machine, site: Site) -> bool {
    let line = stored::whole_lines(machine.program()).find(|&(number, _)| number == site.line);
    let listed = line.map(|(_, bytes)| zx_listing::list(machine.family(), bytes)).unwrap_or_default();
    listed.iter().any(|line| {
        let statement = line.statements.iter().find(|&&(number, _)| number == site.statement);
        statement.is_some_and(|(_, span)| line.text[..span.start].trim_end().ends_with("THEN"))
    })
}

impl Paused {
    /// There is none if machine code has used BASIC's memory for something else.
    pub fn new(board: &Board) -> Option<Paused> {
        let taken = Machine::resume(board.clone(), None).ok().filter(Machine::has_basic)?;
        let fresh = Machine::new(board.computer().declarable());
        // A statement that is under way is finished if that takes only a moment, and is otherwise done again.
        let (mut machine, is_running) = match run_on(&taken, 0) {
            (ahead, _) if !ahead.has_basic() => (taken, true),
            (ahead, Stop::Steps | Stop::Input | Stop::Pause | Stop::Tape) => (ahead, true),
            (_, Stop::Report(_) | Stop::Reset) => (taken, false),
            _ => (taken, true),
        };
        // No jump can land after a THEN, so such a statement is done now, or else its IF is done again.
        for _ in 0..MOST_STEPS_AHEAD {
            match (is_running && follows_then(&machine, machine.site())).then(|| run_on(&machine, 1)) {
                Some((ahead, Stop::Steps)) if ahead.has_basic() => machine = ahead,
                _ => break,
            }
        }
        let mut site = machine.site();
        while follows_then(&machine, site) {
            site.statement -= 1;
        }
        let site = (is_running && site.line <= LAST_LINE).then_some(site);
        Some(Paused { machine, fresh, site })
    }

    pub(super) fn family(&self) -> Family {
        self.machine.family()
    }

    fn is_as_at_start(&self, mut addresses: Range<u16>) -> bool {
        addresses.all(|at| byte(&self.machine, at) == byte(&self.fresh, at))
    }

    /// Whether GO TO its next line would do the same on a machine that had only loaded the program.
    pub(super) fn is_fresh(&self) -> bool {
        let machine = &self.machine;
        let is_message = |row: &String| ["Program:", "Bytes:"].iter().any(|kind| row.starts_with(kind));
        let has_printed = machine.screen_text().iter().any(|row| !row.is_empty() && !is_message(row));
        let has_settings = if self.family().is_zx81() {
            const WANTS_SLOW: u8 = 0x40;
            word(machine, sv81::SEED) != 0 || byte(machine, sv81::CDFLAG) & WANTS_SLOW == 0
        } else {
            let kept = [sv::SEED..sv::SEED + 2, sv::ATTR_P..sv::ATTR_P + 2, sv::BORDCR..sv::BORDCR + 1];
            let others = [sv::ATTRIBUTES..sv::PRINTER_BUFFER, STREAM_0..sv::ERR_NR, sv::COORDS..sv::COORDS + 2];
            word(machine, sv::DATADD) > word(machine, sv::PROG)
                || !kept.into_iter().chain(others).all(|addresses| self.is_as_at_start(addresses))
        };
        let is_between_lines = self.site.is_some_and(|site| site.statement <= 1) && machine.processor().is_none();
        is_between_lines && machine.calls().next().is_none() && !has_printed && !has_settings
    }

    /// The line at which its program is to start itself, where RUN would not do as well.
    pub(crate) fn auto_start(&self) -> Option<u16> {
        let line = self.site.filter(|_| self.is_fresh() && self.memory_losses().is_empty())?.line;
        let is_first = self.machine.program().starts_with(&line.to_be_bytes());
        (!is_first || !self.machine.variables().is_empty()).then_some(line)
    }

    pub(super) fn moved_ramtop(&self) -> Option<usize> {
        let variable = if self.family().is_zx81() { sv81::RAMTOP } else { sv::RAMTOP };
        Some(word(&self.machine, variable)).filter(|&own| own != word(&self.fresh, variable))
    }

    /// The address after the ZX81's GO SUB stack, which stays where NEW put it whatever RAMTOP says since.
    pub(super) fn zx81_stack_top(&self) -> usize {
        word(&self.machine, sv81::ERR_SP) + 4 + 2 * self.machine.calls().count()
    }

    pub(super) fn stores(&self) -> Vec<Store> {
        let (machine, family) = (&self.machine, self.family());
        let computer = machine.computer();
        let end = usize::from(RAM) + 1024 * usize::from(computer.ram.min(48));
        let (free, top) = match family {
            Family::Zx81 => (word(machine, sv81::STKEND)..word(machine, sv81::ERR_SP), self.zx81_stack_top()),
            Family::Spectrum => (word(machine, sv::STKEND)..word(machine, sv::ERR_SP), word(machine, sv::RAMTOP) + 1),
            // Its stack is below the program.
            Family::Ts2068 => {
                let top = word(machine, sv::RAMTOP) + 1;
                (word(machine, sv::STKEND)..top + STACK_LITTER, top)
            }
        };
        let mut stores = Vec::new();
        let mut add = |spans: Vec<Range<usize>>, place| {
            stores.extend(spans.into_iter().map(|addresses| Store { addresses, place }))
        };
        if uses_any(family, machine.program(), &[Word::Usr, Word::Peek, Word::Poke]) {
            // What begins at STKEND is what BASIC's own working has left.
            let mut spans = self.changes(free.start..free.end.saturating_sub(STACK_LITTER).min(end));
            spans.retain(|span| span.start >= free.start + GAP);
            add(spans, "in free memory");
        }
        let may_use_low_ram = calls_code(family, machine.program()) || pokes_low_ram(machine.program());
        match computer.hardware {
            Hardware::Zx81 | Hardware::Ts1000 if computer.has_low_ram && may_use_low_ram => {
                add(self.changes(0x2000..RAM.into()), "in low RAM")
            }
            Hardware::Spectrum48 | Hardware::Ts2068
                if uses_any(family, machine.program(), &[Word::Usr, Word::Peek]) =>
            {
                add(self.changes(sv::PRINTER_BUFFER.into()..sv::KSTATE.into()), "in the printer's buffer")
            }
            _ => {}
        }
        if family.is_zx81() {
            add(self.changes(top..end), "above RAMTOP");
        } else if top < end && (top != end - UDG_SIZE || !self.has_first_graphics(top..end)) {
            let place = if top == end - UDG_SIZE { "which are its UDGs" } else { "above RAMTOP, with its UDGs" };
            add(vec![Range { start: top, end }], place);
        }
        stores
    }

    /// The spans of memory that are not as at switching on.
    fn changes(&self, addresses: Range<usize>) -> Vec<Range<usize>> {
        // Low RAM starts as an echo of the ROM, and the rest as zeros.
        let first = |at: usize| if at < RAM.into() { self.fresh.memory()[at] } else { 0 };
        let mut spans: Vec<Range<usize>> = Vec::new();
        for at in addresses.filter(|&at| self.machine.memory()[at] != first(at)) {
            match spans.last_mut() {
                Some(last) if at - last.end < GAP => last.end = at + 1,
                _ => spans.push(at..at + 1),
            }
        }
        spans
    }

    /// Whether these are the capitals of a ROM's font, or of one of zxrun's.
    fn has_first_graphics(&self, addresses: Range<usize>) -> bool {
        let graphics = &self.machine.memory()[addresses];
        let hash = graphics.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let fonts = [zx_roms_free::font(self.family()), zx_roms_free::typewriter_font(self.family())];
        hash == ROM_UDG_HASH || fonts.iter().any(|font| font[8 * usize::from(b'A' - b' ')..].starts_with(graphics))
    }

    /// What no LOAD can reach, each as a phrase.
    pub(super) fn hidden_parts(&self) -> Vec<String> {
        const BANK_AND_SCREEN: u8 = 0x0F;
        /// The registers that give each voice's volume.
        const VOLUMES: Range<usize> = 8..11;
        let (board, computer) = (self.machine.board(), self.machine.computer());
        let is_used =
            |bank: u8| (0..2).any(|half| board.page_bytes(Page::Ram(2 * bank + half)).iter().any(|&it| it != 0));
        let is_128 = computer.hardware == Hardware::Spectrum128;
        let parts = [
            (is_128 && [1, 3, 4, 6].into_iter().any(is_used), "the 128's other banks and its RAM disk"),
            (is_128 && board.latches().paging & BANK_AND_SCREEN != 0, "the 128's paging"),
            (computer.hardware == Hardware::Ts2068 && board.video_mode() != 0, "the TS2068's video mode"),
            (board.latches().banks != 0, "the TS2068's paging, and any cartridge"),
            (board.own_rom.is_some(), "the ROM that came with the snapshot"),
            (computer.sound_box.is_some(), "the add-on with its sound chip"),
            (board.sound_chip.registers[VOLUMES].iter().any(|&it| it != 0), "what the sound chip is playing"),
        ];
        parts.into_iter().filter(|&(is_so, _)| is_so).map(|(_, words)| words.into()).collect()
    }
}
