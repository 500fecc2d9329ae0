//! The command `cheat`, and what a menu shows of it.

use zx_debug::{Counter, Finding, Mistake, Trainer};

use super::turns::Session;
use crate::cheats::{self, Cheat};
use crate::console::code;
use crate::console::help::Command;
use crate::text::printable;
use crate::wording::or_else;

type Lines = Result<Vec<String>, Mistake>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CheatsView {
    pub cheats: Vec<Cheat>,
    /// For each finding of the last search: what made the change, and any POKE that stops it.
    pub findings: Vec<(String, Option<String>)>,
    /// How many searches there have been.
    pub searches: usize,
}

fn refusal(error: anyhow::Error) -> Mistake {
    Mistake(printable(&format!("{error:#}")))
}

impl Session {
    pub fn cheats(&self) -> CheatsView {
        let brief = |finding: &Finding| match &finding.counter {
            Counter::Byte(access) => {
                let by = access.by.map_or_else(String::new, |by| format!(", by {}", self.instruction_text(by)));
                format!("{} went from {} to {}{by}", access.at.address, access.old, access.value)
            }
            Counter::Variable(name, site) => format!("{name}, in line {site}"),
        };
        let findings = self.cheats.findings.iter().map(|it| (brief(it), it.poke.map(|poke| poke.to_string())));
        CheatsView { cheats: self.cheats.list.clone(), findings: findings.collect(), searches: self.cheats.searches }
    }

    pub(super) fn cheat(&mut self, text: &str, command: &Command, is_cancelled: &dyn Fn() -> bool) -> Lines {
        if !self.is_live() {
            self.cheats.read_own_file().map_or(Ok(()), |fault| Err(Mistake(fault)))?;
        }
        let (word, rest) = text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim()));
        match word.to_ascii_lowercase().as_str() {
            "" => Ok(self.trainers()),
            word @ ("on" | "off") if !rest.is_empty() => self.switch_trainer(rest, word == "on"),
            word @ ("try" | "keep") => self.use_finding(rest, word == "keep", command),
            _ => {
                let is_number = |word: &&str| !word.eq_ignore_ascii_case("from") && !word.eq_ignore_ascii_case("to");
                let counts =
                    text.split([' ', ',']).filter(|word| !word.is_empty()).filter(is_number).map(str::parse::<u8>);
                match counts.collect::<Result<Vec<_>, _>>().as_deref() {
                    Ok(&[from, to]) if from != to => Ok(self.find_cheats(from, to, is_cancelled)),
                    Ok([_, _]) => Err("the two counts must differ".into()),
                    _ => Err(command.misused()),
                }
            }
        }
    }

    fn trainers(&self) -> Vec<String> {
        let line = |(cheat, number): (&Cheat, usize)| {
            let pokes = Vec::from_iter(cheat.trainer.pokes.iter().map(ToString::to_string)).join(": ");
            format!(
                "{number} {:3} {}  ({pokes})",
                if cheat.is_on { "on" } else { "off" },
                printable(&cheat.trainer.name)
            )
        };
        or_else(
            self.cheats.list.iter().zip(1..).map(line).collect(),
            "No trainers: `cheat 3 2` finds what has gone from 3 to 2",
        )
    }

    fn switch_trainer(&mut self, text: &str, is_on: bool) -> Lines {
        let trainers = Vec::from_iter(self.cheats.list.iter().map(|cheat| &cheat.trainer));
        let valued = text
            .rsplit_once([' ', '='])
            .and_then(|(name, value)| Some((cheats::find(name, &trainers).ok()?, value.parse().ok()?)));
        let (index, value) = match valued.filter(|&(index, _)| trainers[index].needs_value()) {
            Some((index, value)) => (index, Some(value)),
            None => (cheats::find(text, &trainers).map_err(refusal)?, None),
        };
        self.cheats.switch(index, is_on, value, &mut self.run.debugger).map_err(refusal)?;
        let name = printable(&self.cheats.list[index].trainer.name);
        Ok(vec![format!("Switched {} {name}", if is_on { "on" } else { "off" })])
    }

    fn find_cheats(&mut self, from: u8, to: u8, is_cancelled: &dyn Fn() -> bool) -> Vec<String> {
        let findings = self.run.debugger.find_cheats(from, to, is_cancelled);
        if is_cancelled() {
            return vec!["The search was called off".to_owned()];
        }
        let machine = self.machine();
        let symbols = self.run.debugger.symbols();
        let mut lines = vec![match findings.len() {
            0 => format!("Nothing that is now {to} was {from} before: search soon after the change"),
            _ if findings.iter().all(|finding| finding.poke.is_none()) => {
                format!("These went from {from} to {to}, but no single POKE stops them")
            }
            _ => format!("These went from {from} to {to}, the likeliest first"),
        }];
        for (finding, number) in findings.iter().zip(1..) {
            let ago = (machine.time() - finding.time) as f64 / machine.hertz() as f64;
            let (counter, by) = match &finding.counter {
                Counter::Byte(access) => {
                    let counter = format!(
                        "{} went from {} to {}",
                        code::named(machine, symbols, access.at),
                        access.old,
                        access.value
                    );
                    (counter, access.by.map_or_else(String::new, |by| code::described(machine, symbols, by)))
                }
                Counter::Variable(name, site) => (
                    format!("{name} went from {from} to {to}"),
                    crate::wording::statement(&zx_debug::ListedProgram::of(machine), *site),
                ),
            };
            lines.push(format!("{number} {counter}, {ago:.1} s ago, by {by}"));
            lines.push(
                finding
                    .poke
                    .map_or_else(|| "  No single POKE stops that".to_owned(), |poke| format!("  {poke} stops that")),
            );
        }
        self.cheats.findings = findings;
        self.cheats.searches += 1;
        lines
    }

    /// `[N] [NAME]`.
    fn use_finding(&mut self, text: &str, is_kept: bool, command: &Command) -> Lines {
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (number, name) = first.parse::<usize>().map_or((1, text), |number| (number, rest.trim()));
        let finding = self.cheats.findings.get(number.checked_sub(1).ok_or_else(|| command.misused())?);
        let finding = finding.ok_or("there is no such finding: `cheat 3 2` finds what has gone from 3 to 2")?;
        let poke = finding.poke.ok_or("no single POKE stops that")?;
        let usual = if is_kept { "Infinite lives".to_owned() } else { poke.to_string() };
        let trainer = Trainer { name: if name.is_empty() { usual } else { name.to_owned() }, pokes: vec![poke] };
        let written = is_kept.then(|| self.cheats.keep(&trainer)).transpose().map_err(refusal)?;
        // What was only tried gives way to its name.
        self.cheats.list.retain(|cheat| cheat.trainer.name != poke.to_string());
        let name = printable(&trainer.name);
        let index = self.cheats.add(trainer);
        self.cheats.switch(index, true, None, &mut self.run.debugger).map_err(refusal)?;
        Ok(vec![format!(
            "Switched on {name}{}",
            written.map_or_else(String::new, |it| format!(", and kept it in {it}"))
        )])
    }

    fn instruction_text(&self, at: zx_board::probe::Location) -> String {
        let text = crate::disassembly::instruction(self.machine(), self.run.debugger.symbols(), at).text;
        format!("{text} at {}", at.address)
    }
}
