//! Seeded programs for property tests, made from the rules in `grammar.txt`.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use zx_model::Hardware;

const GRAMMAR: &str = include_str!("grammar.txt");
const MAX_DEPTH: u32 = 8;
const FIRST_BLOCK: u32 = 100;
const BLOCK_SPACING: u32 = 100;
const CLOSING: u32 = 8000;
const ROUTINE: u32 = 9000;
const ENDING: u32 = 9500;

/// A listing that needs no answer, key or tape, and ends by itself. Most get to their STOP.
pub fn generate(seed: u64, hardware: Hardware) -> String {
    Generator::new(seed, hardware, false).program()
}

/// A listing that may also ask for input, look at the keys, use the tape, fail, or never end.
pub fn generate_unruly(seed: u64, hardware: Hardware) -> String {
    Generator::new(seed, hardware, true).program()
}

struct Generator {
    random: StdRng,
    hardware: Hardware,
    /// Each row that applies, as its rule and its text.
    rows: Vec<(&'static str, &'static str)>,
    /// The lines that a jump may go forward to.
    ahead: Vec<u32>,
    is_in_ending: bool,
}

impl Generator {
    fn new(seed: u64, hardware: Hardware, is_unruly: bool) -> Generator {
        let letter = match hardware {
            Hardware::Spectrum48 => 's',
            Hardware::Spectrum128 => 'h',
            Hardware::Ts2068 => 't',
            Hardware::Zx81 | Hardware::Ts1000 => 'z',
        };
        let rows = GRAMMAR.lines().filter(|row| !row.starts_with('#')).filter_map(|row| {
            let (rule, rest) = row.split_once(' ')?;
            let (computers, text) = rest.trim_start().split_once(' ')?;
            let applies = computers.contains(['*', letter]) && (is_unruly || !computers.contains('!'));
            applies.then_some((rule, text.trim_start()))
        });
        Generator {
            random: StdRng::seed_from_u64(seed),
            hardware,
            rows: rows.collect(),
            ahead: Vec::new(),
            is_in_ending: false,
        }
    }

    fn program(&mut self) -> String {
        let name = if self.hardware == Hardware::Spectrum48 { "spectrum" } else { self.hardware.name() };
        let count = self.random.random_range(4..12);
        let blocks = (0..count).map(|index| (FIRST_BLOCK + index * BLOCK_SPACING, "block"));
        let mut parts = vec![(1, "opening")];
        parts.extend(blocks.chain([(CLOSING, "closing"), (ROUTINE, "routine"), (ENDING, "ending")]));
        let mut listing = format!("#machine {name}\n");
        for &(first, rule) in &parts {
            self.ahead = parts.iter().map(|part| part.0).filter(|&line| first < line && line <= CLOSING).collect();
            self.is_in_ending = first == ENDING;
            let spacing = if first == 1 { 1 } else { 10 };
            for (index, line) in (0..).zip(self.expand(rule, 0).split(" | ")) {
                listing += &format!("{} {line}\n", first + index * spacing);
            }
        }
        listing
    }

    fn expand(&mut self, rule: &str, depth: u32) -> String {
        if let Some((low, high)) = rule.split_once("..") {
            return self.random.random_range(low.parse::<u32>().unwrap()..=high.parse().unwrap()).to_string();
        }
        if rule == "ahead" {
            return self.ahead.choose(&mut self.random).unwrap_or(&CLOSING).to_string();
        }
        let mut texts: Vec<&str> = self.rows.iter().filter(|row| row.0 == rule).map(|row| row.1).collect();
        // A function that called itself would never return, and the ROMs do not survive that.
        texts.retain(|text| !(self.is_in_ending && depth > 0 && text.contains("FN ")));
        if depth >= MAX_DEPTH {
            texts.truncate(1);
        }
        let mut rest = *texts.choose(&mut self.random).unwrap_or_else(|| panic!("no row for {rule}"));
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once('[') {
            let (inner, after) = after.split_once(']').expect("brackets are balanced");
            text = text + before + &self.expand(inner, depth + 1);
            rest = after;
        }
        text + rest
    }
}
