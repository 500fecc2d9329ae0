//! A run that goes by steps and not by a clock, so that it has the same outcome anywhere.

use anyhow::{Context, Result};
use zx_debug::{Debugger, Event, Input};
use zx_listing::encode_answer;
use zx_machine::{Limit, Machine, Stop};

use crate::config::Config;
use crate::keys::check_keys;

/// A tick runs for this many emulated seconds, which take milliseconds on the host.
pub const SLICE_SECONDS: u64 = 10;

pub struct Script {
    pub limit: Limit,
    /// T-states in a tick.
    slice: u64,
    /// The answers are in reverse order, so that the next one can be popped.
    answers: Vec<Vec<u8>>,
    /// Each answer that has been given, and in which step.
    given: Vec<(u64, Vec<u8>)>,
}

impl Script {
    pub fn give_keys(machine: &mut Machine, config: &Config) -> Result<()> {
        let family = machine.family();
        check_keys(&config.keys, family).context("--keys")?;
        check_keys(&config.presses.iter().map(|press| press.1).collect::<Vec<_>>(), family).context("--press")?;
        machine.script(&config.keys);
        machine.hold_keys(&config.presses);
        Ok(())
    }

    pub fn new(machine: &Machine, config: &Config) -> Result<Script> {
        let family = machine.family();
        let encoded =
            config.answers.iter().map(|text| encode_answer(family, text).with_context(|| format!("--input {text:?}")));
        let mut answers = encoded.collect::<Result<Vec<_>>>()?;
        answers.reverse();
        let limit = Limit {
            steps: config.steps.unwrap_or(Limit::NONE.steps),
            time: config.frames.map_or(Limit::NONE.time, |frames| frames.saturating_mul(machine.frame())),
            ..Limit::NONE
        };
        let seconds = if config.keeps_replay { 1 } else { SLICE_SECONDS };
        let slice = if config.is_recorded { machine.frame() } else { seconds * machine.hertz() };
        Ok(Script { limit, slice, answers, given: Vec::new() })
    }

    /// The limit on frames ends it as [`Stop::Time`].
    pub fn tick(&mut self, debugger: &mut Debugger) -> Option<Event> {
        let machine = debugger.machine();
        // Answers from a future that was replaced are given again.
        while let Some((_, answer)) = self.given.pop_if(|given| given.0 > machine.steps() && !debugger.is_in_the_past())
        {
            self.answers.push(answer);
        }
        let time = self.end(machine).min(machine.time().saturating_add(self.slice));
        let event = debugger.run(Limit { time, ..self.limit });
        if event == Some(Event::Machine(Stop::Input))
            && let Some(answer) = self.answers.pop()
        {
            self.answer(debugger, answer);
            return None;
        }
        let machine = debugger.machine();
        let stop = machine.last_report().map_or(Stop::Time, Stop::Report);
        event.or((machine.time() >= self.end(machine)).then_some(Event::Machine(stop)))
    }

    /// The limit leaves out the time spent in loading.
    fn end(&self, machine: &Machine) -> u64 {
        self.limit.time.saturating_add(machine.loading_time())
    }

    pub fn answer(&mut self, debugger: &mut Debugger, answer: Vec<u8>) {
        self.given.push((debugger.machine().steps(), answer.clone()));
        debugger.input(Input::Answer(answer));
    }
}
