//! When to survey the keys, and for how long in each tick.

use std::time::Duration;

use zx_machine::Machine;

use super::effects::Effects;
use super::knowledge::Knowledge;
use super::scene::{CELLS, Scene};
use super::survey::Survey;
use crate::live::Clock;

/// The rest after a survey that has changed the controls. It doubles after each one that has not.
const SHORTEST_REST: Duration = Duration::from_millis(500);
const LONGEST_REST: Duration = Duration::from_secs(32);
const REST_IN_PLAY: Duration = Duration::from_secs(2);
/// A program takes about this long to answer a key, or to draw a screen.
const REACTION: Duration = Duration::from_millis(200);
/// How often the screen is compared with the one at the last survey.
const GLANCE: Duration = Duration::from_millis(300);
/// In the long run, finding takes at most one part in so many of the time.
const SHARE: u32 = 12;
/// It may get this far ahead of that share.
const MOST_OWED: Duration = Duration::from_secs(3);
/// Some of that is forgiven for a key that may have changed the game.
const FORGIVEN: Duration = Duration::from_millis(500);
/// Bounds a tick's work where the clock is coarse.
const MOST_STEPS: usize = 120;

#[derive(Default)]
pub struct Finder {
    pub knowledge: Knowledge,
    survey: Option<Survey>,
    /// When the next survey is to begin, and the rest before it.
    due: Duration,
    rest: Duration,
    /// The last survey was a quick one, in which nothing steered.
    wants_patience: bool,
    /// The screen at the start of the last survey, and when it is next to be compared.
    scene: Option<Scene>,
    next_glance: Duration,
    /// The player has pressed a key that may have changed the game.
    is_stirred: bool,
    /// The time spent beyond its share.
    owed: Duration,
    last_tick: Duration,
    /// The time that the last tick spent.
    pub spent: Duration,
    /// About the longest that a step has lately taken.
    longest_step: Duration,
}

impl Finder {
    /// The game may have changed, so a survey is due soon.
    pub fn stir(&mut self) {
        self.is_stirred = true;
    }

    /// A figure that has moved may have come to a ladder, or away from a wall.
    pub fn note_play(&mut self) {
        let wait = if self.knowledge.is_steered { REST_IN_PLAY } else { SHORTEST_REST };
        self.due = self.due.min(self.last_tick + wait.max(self.rest / 8));
    }

    /// Another machine has taken the place of the one that was being surveyed.
    pub fn begin_again(&mut self) {
        self.spent = Duration::ZERO;
        self.survey = None;
        self.stir();
    }

    pub fn wants_time(&self, now: Duration) -> bool {
        self.survey.is_some() || (self.owed <= MOST_OWED && now >= self.due)
    }

    /// Works until shortly before `deadline`. A finished survey waits for as long as `may_change` is false.
    pub fn work(&mut self, machine: &Machine, clock: Clock, deadline: Duration, may_change: bool) {
        let began = clock();
        self.owed = self.owed.saturating_sub(began.saturating_sub(self.last_tick) / SHARE);
        self.last_tick = began;
        self.longest_step -= self.longest_step / 8;
        if std::mem::take(&mut self.is_stirred) {
            self.owed = self.owed.saturating_sub(FORGIVEN);
            self.hasten(began);
        }
        let mut now = began;
        for count in 0..MOST_STEPS {
            // Drawing the conclusions is the longest step, so it has a tick's whole slice.
            if now + 2 * self.longest_step >= deadline || !self.step(machine, now, may_change && count == 0) {
                break;
            }
            let before = std::mem::replace(&mut now, clock());
            self.longest_step = self.longest_step.max(now.saturating_sub(before));
        }
        self.spent = now.saturating_sub(began);
        self.owed += self.spent;
    }

    fn hasten(&mut self, now: Duration) {
        self.due = self.due.min(now + REACTION);
        self.rest = Duration::ZERO;
        self.wants_patience = false;
        // While the keys still steer, a survey that is under way is worth finishing.
        if !self.knowledge.is_steered && self.survey.take().is_some() {
            self.due = now + REACTION;
        }
    }

    /// Returns whether there was anything to do.
    fn step(&mut self, machine: &Machine, now: Duration, may_conclude: bool) -> bool {
        match &mut self.survey {
            Some(survey) if !survey.is_done() => survey.step(),
            Some(_) if may_conclude => self.conclude(now),
            Some(_) => return false,
            None if self.owed > MOST_OWED => return false,
            None if now >= self.due => {
                self.scene = Some(Scene::of(machine));
                self.survey = Some(Survey::new(machine, self.wants_patience));
                self.due = Duration::MAX;
            }
            None if now >= self.next_glance => self.glance(machine, now),
            None => return false,
        }
        true
    }

    /// A new screen may have new keys. One that scrolls is always new, so a game that is being steered is left for longer.
    fn glance(&mut self, machine: &Machine, now: Duration) {
        self.next_glance = now + GLANCE;
        if self.scene.as_ref().is_some_and(|scene| scene.cells_unlike(&Scene::of(machine)) > CELLS / 8) {
            let wait = if self.knowledge.is_steered { REST_IN_PLAY } else { REACTION };
            self.due = self.due.min(now + wait);
            self.wants_patience = false;
        }
    }

    fn conclude(&mut self, now: Duration) {
        let Some(survey) = self.survey.take() else { return };
        let effects = Effects::of(survey);
        let is_silent = effects.is_silent();
        let has_changed = self.knowledge.learn(effects);
        self.wants_patience = is_silent && !self.wants_patience;
        // A program that heeds no key may begin to at any moment, with little to show for it.
        let rest = if is_silent { self.rest + SHORTEST_REST / 2 } else { 2 * self.rest };
        self.rest = if has_changed { SHORTEST_REST } else { rest.clamp(SHORTEST_REST, LONGEST_REST) };
        self.due = self.due.min(now + self.rest);
    }
}
