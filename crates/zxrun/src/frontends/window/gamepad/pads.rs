//! From what the pads do to the session's actions. All of them work the same controls.

use std::collections::BTreeMap;

use zx_session::{Action, Control};

use super::event::{Axis, PadEvent, PadId};

/// An axis presses its control beyond the first, and lets go within the second. So a stick at the edge does not chatter.
const DEAD_ZONE: (f32, f32) = (0.45, 0.35);

#[derive(Default)]
pub struct Pads {
    names: BTreeMap<PadId, String>,
    /// What holds each control down: a pad's axis, or else its button.
    holds: Vec<(Control, PadId, Option<Axis>)>,
}

impl Pads {
    /// Adds to `actions`, and returns any news for the status line.
    pub fn take(&mut self, id: PadId, event: PadEvent, actions: &mut Vec<Action>) -> Option<String> {
        match event {
            PadEvent::Plugged(name) => {
                let name = name.trim().replace(char::is_control, " ");
                let name = if name.is_empty() { "a gamepad".to_owned() } else { name };
                let news = format!("{name} is plugged in");
                return self.names.insert(id, name).is_none().then_some(news);
            }
            PadEvent::Unplugged => {
                for hold in self.holds.clone().into_iter().filter(|hold| hold.1 == id) {
                    self.set(hold, false, actions);
                }
                return self.names.remove(&id).map(|name| format!("{name} is unplugged"));
            }
            PadEvent::Button(control, is_down) => self.set((control, id, None), is_down, actions),
            PadEvent::StartPressed => actions.push(Action::Pause),
            PadEvent::Moved(axis, value) => {
                let [back, forth] = match axis {
                    Axis::StickX | Axis::HatX => [Control::Left, Control::Right],
                    Axis::StickY | Axis::HatY => [Control::Up, Control::Down],
                };
                let (towards, away) = if value < 0.0 { (back, forth) } else { (forth, back) };
                let hold = (towards, id, Some(axis));
                let threshold = if self.holds.contains(&hold) { DEAD_ZONE.1 } else { DEAD_ZONE.0 };
                self.set((away, id, Some(axis)), false, actions);
                self.set(hold, value.abs() > threshold, actions);
            }
        }
        None
    }

    fn set(&mut self, hold: (Control, PadId, Option<Axis>), is_down: bool, actions: &mut Vec<Action>) {
        let control = hold.0;
        let was_held = self.is_held(control);
        self.holds.retain(|&other| other != hold);
        self.holds.extend(is_down.then_some(hold));
        if self.is_held(control) != was_held {
            actions.push(Action::Steer(control, is_down));
        }
    }

    fn is_held(&self, control: Control) -> bool {
        self.holds.iter().any(|hold| hold.0 == control)
    }
}

#[cfg(test)]
mod tests {
    use Action::Steer;
    use Control::{Fire, Left, Right, Up};
    use PadEvent::{Button, Moved, Plugged, StartPressed, Unplugged};

    use super::*;

    fn outcome(events: impl IntoIterator<Item = (PadId, PadEvent)>) -> (Vec<Action>, Vec<String>) {
        let mut pads = Pads::default();
        let mut actions = Vec::new();
        let news = events.into_iter().filter_map(|(id, event)| pads.take(id, event, &mut actions)).collect();
        (actions, news)
    }

    #[test]
    fn a_stick_has_a_dead_zone_and_does_not_chatter_at_its_edge() {
        let values = [0.2, -0.4, -0.5, -0.4, -0.5, 0.9, 0.3, 0.4, f32::NAN];
        let (actions, _) = outcome(values.map(|value| (1, Moved(Axis::StickX, value))));
        assert_eq!(actions, [Steer(Left, true), Steer(Left, false), Steer(Right, true), Steer(Right, false)]);
    }

    #[test]
    fn a_control_is_down_while_anything_holds_it() {
        let (actions, _) = outcome([
            (1, Moved(Axis::StickY, -1.0)),
            (1, Moved(Axis::HatY, -1.0)),
            (2, Button(Up, true)),
            (1, Moved(Axis::StickY, 0.0)),
            (1, Moved(Axis::HatY, 0.0)),
            (1, StartPressed),
            (2, Button(Up, false)),
        ]);
        assert_eq!(actions, [Steer(Up, true), Action::Pause, Steer(Up, false)]);
    }

    #[test]
    fn a_pad_that_is_unplugged_lets_go_of_all_that_it_held() {
        let (actions, news) = outcome([
            (1, Plugged("Pad\nOne ".into())),
            (1, Plugged("Pad One".into())),
            (2, Plugged(String::new())),
            (1, Moved(Axis::StickX, 1.0)),
            (1, Button(Fire, true)),
            (2, Button(Fire, true)),
            (1, Unplugged),
        ]);
        assert_eq!(actions, [Steer(Right, true), Steer(Fire, true), Steer(Right, false)]);
        assert_eq!(news, ["Pad One is plugged in", "a gamepad is plugged in", "Pad One is unplugged"]);
    }
}
