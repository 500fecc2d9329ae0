//! A Spectrum's tape that brings back a snapshot's memory, and goes on from its statement.
//!
//! The program gets a loader after its last line, and starts itself there. The loader loads the blocks that follow, and
//! then spoils its own line number, so that the program ends where it did.

use std::ops::Range;

use zx_formats::{Basic, Program, names};
use zx_listing::stored::LAST_LINE;
use zx_listing::{stored, uses_any};
use zx_machine::{Site, sv, timex};
use zx_model::Family;
use zx_syntax::Word;

use super::paused::{PLACE, Paused, STREAM_0, byte, word};

const USUAL_FIRST_LINE: u16 = 9900;
/// Each needs a line of the loader.
const MOST_CALLS: usize = 64;
/// What BASIC needs beyond its variables, to run the loader.
const WORKING_ROOM: usize = 120;
const SCREEN: Range<usize> = sv::SCREEN as usize..sv::PRINTER_BUFFER as usize;
/// No line's number begins with this byte.
const END_OF_PROGRAM: u8 = 128;

/// There is none if the program alone will do, or if there is no room for a loader.
pub fn tape(paused: &Paused, basic: &Basic) -> Option<(Program, Vec<String>)> {
    // RUN would want the blocks that it has loaded already.
    let has_loaded = paused.site.is_some()
        && !paused.is_fresh()
        && uses_any(paused.family(), &basic.lines, &[Word::Load, Word::Merge]);
    if paused.stores().is_empty() && paused.moved_ramtop().is_none() && !has_loaded {
        return None;
    }
    let site = paused.site.filter(|_| paused.machine.calls().nth(MOST_CALLS).is_none());
    if let Some(tape) = Loader::new(paused, basic).tape(site, true) {
        return Some((tape, Vec::from_iter((site != paused.site).then(|| PLACE.into()))));
    }
    let tape = Loader::new(paused, basic).tape(site, false)?;
    Some((tape, vec!["its screen and settings, for which there is no room under RAMTOP".into()]))
}

struct Loader<'a> {
    paused: &'a Paused,
    basic: &'a Basic,
    first_line: u16,
    /// The statements of each line.
    lines: Vec<Vec<String>>,
    blocks: Vec<Program>,
}

fn peek_word(address: u16) -> String {
    format!("PEEK {address}+256*PEEK {}", address + 1)
}

impl<'a> Loader<'a> {
    fn new(paused: &'a Paused, basic: &'a Basic) -> Loader<'a> {
        let last = stored::whole_lines(&basic.lines).map(|(number, _)| number).max().unwrap_or(0);
        Loader {
            paused,
            basic,
            first_line: USUAL_FIRST_LINE.max(last + 1),
            lines: vec![Vec::new()],
            blocks: Vec::new(),
        }
    }

    fn add(&mut self, statement: String) {
        const MOST_STATEMENTS: usize = 100;
        match self.lines.last_mut() {
            Some(line) if line.len() < MOST_STATEMENTS => line.push(statement),
            _ => self.lines.push(vec![statement]),
        }
    }

    /// `target` is an expression for the address, unless the header's is right.
    fn load(&mut self, name: &str, address: usize, bytes: &[u8], target: &str) {
        self.blocks.push(Program::of_code(name.as_bytes(), address as u16, bytes));
        self.add(format!("LOAD \"\"CODE {target}"));
    }

    fn poke(&mut self, address: u16, value: u8) {
        self.add(format!("POKE {address},{value}"));
    }

    /// Puts back those of some system variables that are not as at switching on.
    fn restore(&mut self, addresses: Range<u16>) {
        let Paused { machine, fresh, .. } = self.paused;
        for at in addresses.filter(|&at| byte(machine, at) != byte(fresh, at)) {
            self.poke(at, byte(machine, at));
        }
    }

    fn tape(mut self, site: Option<Site>, has_settings: bool) -> Option<Program> {
        let Loader { paused, basic, .. } = self;
        if let Some(ramtop) = paused.moved_ramtop() {
            self.add(format!("CLEAR {ramtop}"));
            if site.is_some() {
                self.load_variables();
            }
        }
        let stores = self.load_stores();
        self.restore(sv::CHARS..sv::CHARS + 2);
        self.restore(sv::UDG..sv::UDG + 2);
        if site.is_some() {
            self.load_calls();
        }
        if site.is_some() && has_settings {
            self.restore_settings();
            self.restore_screen();
        }
        let length = stored::whole_lines(&basic.lines).map(|(_, bytes)| bytes.len()).sum();
        self.leave(site, length);

        let (own, rest) = basic.lines.split_at(length);
        let lines = [own, &self.stored_lines()?, rest].concat();
        let end = word(&paused.fresh, sv::PROG) + lines.len() + basic.variables.len() + WORKING_ROOM;
        let ramtops = [&paused.machine, &paused.fresh].map(|machine| word(machine, sv::RAMTOP));
        let is_clear = |store: &Range<usize>| store.end <= sv::KSTATE.into() || store.start >= end;
        if ramtops.iter().any(|&ramtop| ramtop < end) || !stores.iter().all(is_clear) {
            return None;
        }
        let name = names::to_codes(paused.family(), &basic.name);
        let mut tape = Program::of_lines(&name, &lines, &basic.variables, Some(self.first_line));
        for block in self.blocks {
            tape.append(block);
        }
        Some(tape)
    }

    /// CLEAR has taken them, so they are loaded over a string of the same size.
    fn load_variables(&mut self) {
        const STRING_HEADER: usize = 3;
        const ARRAY_HEADER: usize = 6;
        let variables = &self.basic.variables;
        match variables.len() {
            ..STRING_HEADER => return,
            size @ ..=ARRAY_HEADER => self.add(format!("LET a$=\"{}\"", " ".repeat(size - STRING_HEADER))),
            size => self.add(format!("DIM a$({})", size - ARRAY_HEADER)),
        }
        self.load("variables", word(&self.paused.machine, sv::VARS), variables, &peek_word(sv::VARS));
    }

    /// What is in one part of memory goes in one block, since every header takes two rows of the screen.
    fn load_stores(&mut self) -> Vec<Range<usize>> {
        let bounds = [sv::KSTATE.into(), word(&self.paused.machine, sv::RAMTOP) + 1];
        let part = |address: usize| bounds.partition_point(|&bound| bound <= address);
        let stores = self.paused.stores();
        let groups = stores.chunk_by(|one, next| part(one.addresses.start) == part(next.addresses.start));
        let spans = Vec::from_iter(groups.map(|group| group[0].addresses.start..group[group.len() - 1].addresses.end));
        for span in &spans {
            self.load("code", span.start, &self.paused.machine.memory()[span.clone()], "");
        }
        spans
    }

    /// GO SUB makes room on its stack for each entry.
    fn load_calls(&mut self) {
        let mut entries = Vec::new();
        for call in self.paused.machine.calls() {
            entries.extend(call.line.to_le_bytes());
            entries.push(call.statement.wrapping_add(1));
            self.lines.push(vec![format!("GO SUB {}", usize::from(self.first_line) + self.lines.len() + 1)]);
        }
        if !entries.is_empty() {
            self.lines.push(Vec::new());
            let address = word(&self.paused.machine, sv::ERR_SP) + 2;
            self.load("returns", address, &entries, &format!("{}+2", peek_word(sv::ERR_SP)));
        }
    }

    fn restore_settings(&mut self) {
        const WHITE: u8 = 7;
        if let border @ ..WHITE = byte(&self.paused.machine, sv::BORDCR) >> 3 & 7 {
            self.add(format!("BORDER {border}"));
        }
        let words = [sv::REPDEL, sv::CHARS + 2, sv::SEED, sv::ATTR_P].map(|address| address..address + 2);
        let bytes = [sv::BORDCR, sv::P_FLAG].map(|address| address..address + 1);
        for addresses in words.into_iter().chain(bytes) {
            self.restore(addresses);
        }
        self.restore(STREAM_0..sv::CHARS);
        if self.paused.family() == Family::Ts2068 {
            self.restore(timex::ERRLN..timex::ERRLN + 2);
        }
        let Paused { machine, fresh, .. } = self.paused;
        if let Some(offset) = word(machine, sv::DATADD).checked_sub(word(machine, sv::PROG)) {
            let [low, high] = ((word(fresh, sv::PROG) + offset) as u16).to_le_bytes();
            self.poke(sv::DATADD, low);
            self.poke(sv::DATADD + 1, high);
        }
    }

    /// It comes last, to cover the names of the other blocks.
    fn restore_screen(&mut self) {
        let Paused { machine, fresh, .. } = self.paused;
        let screen = &machine.memory()[SCREEN];
        if *screen == fresh.memory()[SCREEN] && byte(machine, sv::ATTR_P) == byte(machine, sv::ATTRIBUTES) {
            self.add("CLS".into());
            self.restore(sv::DF_CC..sv::DF_CC + 2);
            self.restore(sv::S_POSN..sv::S_POSN + 2);
        } else {
            self.load("screen", SCREEN.start, screen, "");
            for at in [sv::DF_CC, sv::DF_CC + 1, sv::S_POSN, sv::S_POSN + 1, sv::SCR_CT] {
                self.poke(at, byte(machine, at));
            }
        }
        self.restore(sv::COORDS..sv::COORDS + 2);
    }

    /// `length` is that of the program's own lines. The end of a line would be the end of the program by then, so
    /// these have one to themselves.
    fn leave(&mut self, site: Option<Site>, length: usize) {
        let hide = format!("POKE {}+{length},{END_OF_PROGRAM}", peek_word(sv::PROG));
        self.lines.push(match site {
            None => vec![hide, "RUN".into()],
            Some(Site { line, statement: ..=1 }) => vec![hide, format!("GO TO {line}")],
            Some(Site { line, statement }) => {
                let [low, high] = line.to_le_bytes();
                let pokes = [(sv::NEWPPC, low), (sv::NEWPPC + 1, high), (sv::NSPPC, statement)];
                [hide].into_iter().chain(pokes.map(|(address, value)| format!("POKE {address},{value}"))).collect()
            }
        });
    }

    fn stored_lines(&self) -> Option<Vec<u8>> {
        let mut text = "#exact\n".to_owned();
        for (number, statements) in (usize::from(self.first_line)..).zip(&self.lines) {
            if number > LAST_LINE.into() {
                return None;
            }
            text += &format!("{number} {}\n", statements.join(": "));
        }
        Some(zx_listing::read(text.as_bytes(), Some(self.paused.family())).ok()?.program())
    }
}
