//! Gamepads on Windows and macOS.

use gilrs::{Button, EventType, Gilrs, GilrsBuilder};
use zx_session::Control;

use super::event::{Axis, PadEvent, PadId};

const OTHER_BUTTONS: [Button; 7] = [
    Button::East,
    Button::West,
    Button::North,
    Button::LeftTrigger,
    Button::RightTrigger,
    Button::LeftTrigger2,
    Button::RightTrigger2,
];

pub struct Devices {
    /// Without it, the keys still work.
    gilrs: Option<Gilrs>,
    /// Of the pads that were there from the start.
    first_events: Vec<(PadId, PadEvent)>,
}

impl Devices {
    pub fn watch() -> Devices {
        let gilrs = GilrsBuilder::new().with_force_feedback(false).build().ok();
        let pads = gilrs.iter().flat_map(Gilrs::gamepads);
        let first_events = pads.map(|(id, pad)| (id.into(), PadEvent::Plugged(pad.name().to_owned()))).collect();
        Devices { gilrs, first_events }
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<(PadId, PadEvent)> {
        let mut events = std::mem::take(&mut self.first_events);
        let Some(gilrs) = &mut self.gilrs else { return events };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            let event = match event {
                EventType::Connected => Some(PadEvent::Plugged(gilrs.gamepad(id).name().to_owned())),
                EventType::Disconnected => Some(PadEvent::Unplugged),
                EventType::ButtonPressed(Button::Start, _) => Some(PadEvent::StartPressed),
                EventType::ButtonPressed(button, _) => control(button).map(|it| PadEvent::Button(it, true)),
                EventType::ButtonReleased(button, _) => control(button).map(|it| PadEvent::Button(it, false)),
                EventType::AxisChanged(axis, value, _) => motion(axis, value),
                _ => None,
            };
            events.extend(event.map(|event| (id.into(), event)));
        }
        events
    }
}

fn control(button: Button) -> Option<Control> {
    match button {
        Button::DPadUp => Some(Control::Up),
        Button::DPadDown => Some(Control::Down),
        Button::DPadLeft => Some(Control::Left),
        Button::DPadRight => Some(Control::Right),
        Button::South => Some(Control::Fire),
        _ => OTHER_BUTTONS.iter().position(|&other| other == button).map(|index| Control::Button(index as u8)),
    }
}

/// gilrs counts upwards.
fn motion(axis: gilrs::Axis, value: f32) -> Option<PadEvent> {
    match axis {
        gilrs::Axis::LeftStickX => Some(PadEvent::Moved(Axis::StickX, value)),
        gilrs::Axis::LeftStickY => Some(PadEvent::Moved(Axis::StickY, -value)),
        gilrs::Axis::DPadX => Some(PadEvent::Moved(Axis::HatX, value)),
        gilrs::Axis::DPadY => Some(PadEvent::Moved(Axis::HatY, -value)),
        _ => None,
    }
}
