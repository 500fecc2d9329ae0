//! The controls of a live session.

use std::time::Duration;

use super::turns::{Mode, Session};
use crate::action::Action;
use crate::live::Clock;
use crate::run::Pacing;
use crate::steering::controls::{Control, Controls};
use crate::steering::layout::Layout;

/// The most of a tick that finding takes.
const LONGEST_SLICE: Duration = Duration::from_millis(8);
/// What it leaves of a frame, for the front end to draw in.
const DRAWING: Duration = Duration::from_millis(6);

impl Session {
    /// What a gamepad and touch buttons press just now. At the prompt they press nothing.
    pub fn controls(&self) -> Controls {
        match self.mode {
            Mode::Prompt => Controls::default(),
            Mode::Running | Mode::Stopped => self.run.keys.steering.controls(self.machine()),
        }
    }

    /// The five that have been found, if any, to be given to [`Session::suggest_controls`] on another day.
    pub fn found_controls(&self) -> Option<Layout> {
        self.run.keys.steering.finder.knowledge.five.map(|five| Layout { five, buttons: Vec::new() })
    }

    /// Takes these as found, until the game shows otherwise.
    pub fn suggest_controls(&mut self, layout: &Layout) {
        self.run.keys.steering.finder.knowledge.five = Some(layout.five);
    }

    /// How long the last tick that ran the program spent on finding the controls.
    pub fn time_finding(&self) -> Duration {
        self.run.keys.steering.finder.spent
    }

    pub(super) fn steer(&mut self, control: Control, is_down: bool) {
        let keys = &mut self.run.keys;
        let action = match (is_down, self.mode) {
            (true, Mode::Running) => {
                keys.steering.press_control(control, self.run.debugger.machine()).map(Action::Click)
            }
            (true, Mode::Prompt | Mode::Stopped) => None,
            (false, _) => keys.steering.release_control(control).map(Action::Release),
        };
        keys.waiting.extend(action);
    }

    /// Looks for the controls in what is left of the frame.
    pub(super) fn find_controls(&mut self, clock: Clock) {
        let machine = self.run.debugger.machine();
        let Pacing::Live(live) = &mut self.run.pacing else { return };
        let steering = &mut self.run.keys.steering;
        if machine.answer_in_hand().is_some() || machine.is_awaiting_consent() {
            steering.finder.begin_again();
            self.run.keys.waiting.extend(steering.release_directions().into_iter().map(Action::Release));
            return;
        }
        let now = clock();
        let spare = live.time_to_next_tick(now).saturating_sub(DRAWING).min(LONGEST_SLICE);
        let may_change = !steering.holds_button();
        steering.finder.work(machine, clock, now + spare, may_change);
        live.reserve = if steering.finder.wants_time(now) { DRAWING + LONGEST_SLICE } else { Duration::ZERO };
    }
}
