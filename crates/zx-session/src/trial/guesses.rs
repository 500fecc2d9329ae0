//! What a file leaves open: the computer, a ZX81's memory, and whether to start by RUN.
//!
//! A guess must never break a program that works without it. So the usual choice stands unless another is seen to do
//! better, or the program asks for hardware and is seen to do no worse with it.

use zx_listing::uses_128_commands;
use zx_machine::{Lack, Stop};
use zx_model::{Family, Hardware};
use zx_syntax::Word;

use super::outcome::{Outcome, Watch};
use crate::config::Config;
use crate::files::Chosen;

/// How long a ZX81 with the usual memory must show nothing before another is preferred. In FAST it may just be working.
const BLANK_SECONDS: u64 = 180;

/// A config, and the reason for it in words.
pub type Guess = (Config, String);

pub struct Trials<'a> {
    chosen: &'a Chosen,
    config: &'a Config,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl<'a> Trials<'a> {
    /// There are none for a snapshot or a cartridge, which leaves nothing open.
    pub fn new(chosen: Option<&'a Chosen>, config: &'a Config, is_cancelled: &'a dyn Fn() -> bool) -> Option<Self> {
        let chosen = chosen.filter(|chosen| chosen.item.program.board().is_none())?;
        Some(Trials { chosen, config, is_cancelled })
    }

    /// Trials use no ROM, so that the choice is the same with one and with none. Only a program that cannot be
    /// tried so is tried on the user's.
    fn outcome(&self, config: &Config, watch: Watch) -> Option<Outcome> {
        let run = |config: &Config| Outcome::of(self.chosen, config, watch, self.is_cancelled);
        let machine = config.hardware();
        let outcome = run(&Config { roms: None, machine, ..config.clone() })?;
        let wants_rom = outcome.need.is_some_and(|need| need.is_met_by_rom() && !matches!(need.lack, Lack::Crash(_)));
        if wants_rom && config.roms.is_some() { run(config) } else { Some(outcome) }
    }

    pub fn computer(&self) -> Option<Guess> {
        match self.chosen.family {
            _ if self.config.ram.is_some() => None,
            Family::Zx81 if self.config.low_ram.is_none() && self.chosen.item.tape().is_some() => self.zx81_memory(),
            Family::Spectrum if self.config.hardware().is_none() => self.by_text().or_else(|| self.by_trial()),
            _ => None,
        }
    }

    fn on(&self, hardware: Hardware) -> Config {
        Config { machine: Some(hardware), ..self.config.clone() }
    }

    fn choose(&self, hardware: Hardware, reason: &str) -> Guess {
        (self.on(hardware), format!("running as a {hardware}, because {reason}: --machine chooses another"))
    }

    /// A command of the 128's may be far into the program, where no trial would get.
    fn by_text(&self) -> Option<Guess> {
        let uses_them = self.chosen.item.program.basics().any(|(_, basic)| uses_128_commands(&basic.lines));
        uses_them.then(|| self.choose(Hardware::Spectrum128, "it uses that machine's BASIC"))
    }

    fn by_trial(&self) -> Option<Guess> {
        // A listing gives itself away only by its ports. One that fails has a mistake to be shown.
        let listing = self.chosen.item.listing();
        let port_words = [Word::Out, Word::Usr].map(|word| word.code(Family::Spectrum).unwrap_or_default());
        let may_use_ports = |tokens: &[u8]| tokens.iter().any(|code| port_words.contains(code));
        if listing.is_some_and(|listing| !listing.lines.iter().any(|line| may_use_ports(&line.tokens))) {
            return None;
        }
        let usual = self.outcome(self.config, Watch::GLANCE)?;
        // Another computer has no more of the Spectrum's ROM, or of an add-on, than this has.
        let is_explained = usual.need.is_some_and(|need| matches!(need.lack, Lack::CopiedCode | Lack::AddOn(_)));
        let has_crashed = usual.has_crashed && !is_explained && listing.is_none();
        let hints = usual.hints;
        let pages = hints.pages || (hints.may_page && !usual.looks_well());
        let reasons = [
            (hints.is_128_basic, Hardware::Spectrum128, "it uses that machine's BASIC"),
            (pages, Hardware::Spectrum128, "it pages memory"),
            (hints.is_timex() && listing.is_none(), Hardware::Ts2068, "it uses that machine's ports"),
            (hints.sounds, Hardware::Spectrum128, "it plays the sound chip"),
            (has_crashed, Hardware::Ts2068, "it fails on a Spectrum"),
            (has_crashed, Hardware::Spectrum128, "it fails on a 48K Spectrum"),
        ];
        let has_rom = |hardware| self.config.roms.as_ref().is_none_or(|roms| roms.choose(hardware).is_ok());
        let mut called_for = reasons.into_iter().filter(|&(is_so, hardware, _)| is_so && has_rom(hardware));
        let suits = |hardware| match has_crashed {
            true => self.does_better(&self.on(hardware), &usual),
            false => self.does_no_worse(&self.on(hardware), &usual) == Some(true),
        };
        let works = called_for.clone().find(|&(_, hardware, _)| suits(hardware));
        // If it fails everywhere, the failure that tells most is on the computer that it asks for.
        let asked_for = called_for.next().filter(|_| has_crashed && (pages || hints.is_timex()));
        works.or(asked_for).map(|(_, hardware, reason)| self.choose(hardware, reason))
    }

    /// A slower computer is given time to come to the same failure.
    fn does_better(&self, other: &Config, failed: &Outcome) -> bool {
        let seconds = Watch::GLANCE.seconds.max(if failed.has_crashed { 2 * failed.seconds + 2 } else { 0 });
        let watch = Watch { seconds, basic_seconds: seconds, ..Watch::GLANCE };
        self.outcome(other, watch).is_some_and(|other| other.does_better_than(failed))
    }

    fn does_no_worse(&self, other: &Config, glance: &Outcome) -> Option<bool> {
        let usual = || self.outcome(self.config, Watch::PATIENT);
        let mut watch = Watch { basic_seconds: 2 * Watch::PATIENT.basic_seconds, ..Watch::PATIENT };
        let plain_basic = if glance.has_run_code { None } else { Some(usual()?) };
        if let Some(usual) = plain_basic.as_ref().filter(|it| it.stop == Stop::Time && !it.has_run_code) {
            watch.steps = usual.steps;
            watch.basic_seconds = u64::MAX;
        }
        let other = self.outcome(other, watch)?;
        // Sound is worth nothing to a program whose graphics would turn into the 128's keywords.
        let is_garbled = other.has_printed_128_keyword && !glance.hints.pages && !glance.hints.is_128_basic;
        // A game that is still going well spares a third loading of its tape.
        let is_going_well = other.stop == Stop::Time && other.looks_well();
        Some(!is_garbled && (is_going_well || other.does_no_worse_than(&plain_basic.or_else(usual)?)))
    }

    fn zx81_memory(&self) -> Option<Guess> {
        let has_failed = |it: &Outcome| it.has_crashed || (it.stop == Stop::Time && it.has_run_code && it.is_blank);
        let usual = self.outcome(self.config, Watch::GLANCE).filter(has_failed)?;
        let others = [(16, false, "16K and no RAM from 8K"), (48, true, "48K"), (1, false, "1K")];
        let guess = others.into_iter().find_map(|(ram, low_ram, name)| {
            let config = Config { ram: Some(ram), low_ram: Some(low_ram), ..self.config.clone() };
            let note = format!("running with {name}, because it fails with the usual memory: --ram chooses another");
            self.does_better(&config, &usual).then_some((config, note))
        })?;
        let long = Watch { seconds: BLANK_SECONDS, ..Watch::GLANCE };
        (usual.has_crashed || self.outcome(self.config, long).is_some_and(|it| has_failed(&it))).then_some(guess)
    }

    /// RUN clears the variables that were saved with a program. One that needs them was meant to be started by GO TO.
    pub fn start(&self) -> Option<Guess> {
        const VARIABLE_NOT_FOUND: Option<char> = Some('2');
        let program = self.chosen.program();
        let basic = program.basic().filter(|it| it.auto_start.is_none() && !it.variables.is_empty())?;
        let line = u16::from_be_bytes(*basic.lines.first_chunk().filter(|_| self.config.start.is_none())?);
        let watch = Watch { follows_screen: false, ..Watch::PATIENT };
        let by_run = self.outcome(self.config, watch).filter(|it| it.error() == VARIABLE_NOT_FOUND)?;
        let config = Config { start: Some(line), ..self.config.clone() };
        let by_go_to = self.outcome(&config, watch)?;
        let works = !by_go_to.has_crashed && by_go_to.error().is_none() && by_go_to.steps >= by_run.steps;
        let note = format!("starting with GO TO {line}, because RUN would clear the variables that it needs");
        works.then_some((config, note))
    }
}
