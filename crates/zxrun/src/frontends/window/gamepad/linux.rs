//! Gamepads on Linux, read from the kernel's event devices.
//!
//! Opening or closing a device can take longer than a frame. So one thread looks for pads, and each pad gets another.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use evdev::{AbsoluteAxisCode, Device, EventSummary, InputEvent, KeyCode};
use zx_session::Control;

use super::event::{Axis, PadEvent, PadId};

const FOLDER: &str = "/dev/input";
const BETWEEN_SEARCHES: Duration = Duration::from_millis(500);

/// A gamepad has the first, and a joystick or a pad with no driver of its own has the second.
const FIRE: [KeyCode; 2] = [KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER];
const START: [KeyCode; 2] = [KeyCode::BTN_START, KeyCode::BTN_BASE4];
const OTHER_BUTTONS: [[KeyCode; 2]; 7] = [
    [KeyCode::BTN_EAST, KeyCode::BTN_THUMB],
    [KeyCode::BTN_WEST, KeyCode::BTN_THUMB2],
    [KeyCode::BTN_NORTH, KeyCode::BTN_TOP],
    [KeyCode::BTN_TL, KeyCode::BTN_TOP2],
    [KeyCode::BTN_TR, KeyCode::BTN_PINKIE],
    [KeyCode::BTN_TL2, KeyCode::BTN_BASE],
    [KeyCode::BTN_TR2, KeyCode::BTN_BASE2],
];

pub struct Devices {
    events: Receiver<(PadId, PadEvent)>,
    /// The search goes on for as long as this is kept.
    _wanted: Arc<()>,
}

impl Devices {
    pub fn watch() -> Devices {
        let (sender, events) = mpsc::channel();
        let wanted = Arc::new(());
        let still_wanted = Arc::downgrade(&wanted);
        // With no thread, the keys still work.
        let _ = thread::Builder::new().spawn(move || {
            let mut search = Search::default();
            while still_wanted.strong_count() > 0 {
                search.look(&sender);
                thread::sleep(BETWEEN_SEARCHES);
            }
        });
        Devices { events, _wanted: wanted }
    }

    /// What has happened since the last call.
    pub fn events(&mut self) -> Vec<(PadId, PadEvent)> {
        self.events.try_iter().collect()
    }
}

#[derive(Default)]
struct Search {
    /// When each device had last changed, as it was tried. The right to read a new one comes a moment after it does.
    tried: HashMap<PathBuf, (i64, i64)>,
    readers: HashMap<PathBuf, JoinHandle<()>>,
    pads_found: PadId,
}

impl Search {
    fn look(&mut self, sender: &Sender<(PadId, PadEvent)>) {
        self.readers.retain(|_, reader| !reader.is_finished());
        for entry in fs::read_dir(FOLDER).into_iter().flatten().flatten() {
            let path = entry.path();
            if !entry.file_name().to_string_lossy().starts_with("event") || self.readers.contains_key(&path) {
                continue;
            }
            let Ok(changed) = entry.metadata().map(|it| (it.ctime(), it.ctime_nsec())) else { continue };
            if self.tried.insert(path.clone(), changed) != Some(changed)
                && let Some(pad) = open_pad(&path)
            {
                self.pads_found += 1;
                let id = self.pads_found;
                let sender = sender.clone();
                let reader = thread::Builder::new().spawn(move || read(pad, |event| sender.send((id, event)).is_ok()));
                self.readers.extend(reader.ok().map(|reader| (path, reader)));
            }
        }
    }
}

/// Any other device, such as a keyboard, is closed unread.
fn open_pad(path: &Path) -> Option<Device> {
    let is_pad = |device: &Device| device.supported_keys().is_some_and(|keys| FIRE.iter().any(|&it| keys.contains(it)));
    Device::open(path).ok().filter(is_pad)
}

/// Reads until the pad is unplugged, or `send` is refused.
fn read(mut pad: Device, send: impl Fn(PadEvent) -> bool) {
    let axes = pad.get_absinfo().into_iter().flatten();
    let ranges = Vec::from_iter(axes.map(|(code, info)| (code, info.minimum(), info.maximum())));
    let mut is_heard = send(PadEvent::Plugged(pad.name().unwrap_or_default().to_owned()));
    while is_heard {
        match pad.fetch_events() {
            Ok(events) => is_heard = events.filter_map(|event| translate(event, &ranges)).all(&send),
            Err(error) => is_heard = error.kind() == std::io::ErrorKind::Interrupted,
        }
    }
    send(PadEvent::Unplugged);
}

/// `ranges` has the least and the greatest value of each axis.
fn translate(event: InputEvent, ranges: &[(AbsoluteAxisCode, i32, i32)]) -> Option<PadEvent> {
    match event.destructure() {
        EventSummary::Key(_, key, 1) if START.contains(&key) => Some(PadEvent::StartPressed),
        EventSummary::Key(_, key, value) => Some(PadEvent::Button(control(key)?, value != 0)),
        EventSummary::AbsoluteAxis(_, code, value) => {
            let &(_, least, greatest) = ranges.iter().find(|range| range.0 == code && range.1 < range.2)?;
            let share = (value as f32 - least as f32) / (greatest as f32 - least as f32);
            Some(PadEvent::Moved(axis(code)?, 2.0 * share - 1.0))
        }
        _ => None,
    }
}

fn control(key: KeyCode) -> Option<Control> {
    match key {
        KeyCode::BTN_DPAD_UP => Some(Control::Up),
        KeyCode::BTN_DPAD_DOWN => Some(Control::Down),
        KeyCode::BTN_DPAD_LEFT => Some(Control::Left),
        KeyCode::BTN_DPAD_RIGHT => Some(Control::Right),
        _ if FIRE.contains(&key) => Some(Control::Fire),
        _ => OTHER_BUTTONS.iter().position(|keys| keys.contains(&key)).map(|index| Control::Button(index as u8)),
    }
}

fn axis(code: AbsoluteAxisCode) -> Option<Axis> {
    match code {
        AbsoluteAxisCode::ABS_X => Some(Axis::StickX),
        AbsoluteAxisCode::ABS_Y => Some(Axis::StickY),
        AbsoluteAxisCode::ABS_HAT0X => Some(Axis::HatX),
        AbsoluteAxisCode::ABS_HAT0Y => Some(Axis::HatY),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use evdev::EventType;

    use super::*;

    #[test]
    fn buttons_of_gamepads_and_of_joysticks_are_known() {
        let key = |key: KeyCode, value| translate(InputEvent::new(EventType::KEY.0, key.0, value), &[]);
        assert_eq!(key(KeyCode::BTN_SOUTH, 1), Some(PadEvent::Button(Control::Fire, true)));
        assert_eq!(key(KeyCode::BTN_TRIGGER, 0), Some(PadEvent::Button(Control::Fire, false)));
        assert_eq!(key(KeyCode::BTN_TL, 1), Some(PadEvent::Button(Control::Button(3), true)));
        assert_eq!(key(KeyCode::BTN_DPAD_LEFT, 1), Some(PadEvent::Button(Control::Left, true)));
        assert_eq!([1, 2, 0].map(|value| key(KeyCode::BTN_START, value)), [Some(PadEvent::StartPressed), None, None]);
        assert_eq!(key(KeyCode::KEY_A, 1), None);
    }

    #[test]
    fn an_axis_is_scaled_by_its_own_range() {
        use AbsoluteAxisCode as Code;
        let ranges = [(Code::ABS_X, 0, 200), (Code::ABS_Y, 0, 0), (Code::ABS_HAT0Y, -1, 1), (Code::ABS_RX, 0, 255)];
        let moved = |code: Code, value| translate(InputEvent::new(EventType::ABSOLUTE.0, code.0, value), &ranges);
        assert_eq!(moved(Code::ABS_X, 50), Some(PadEvent::Moved(Axis::StickX, -0.5)));
        assert_eq!(moved(Code::ABS_HAT0Y, 1), Some(PadEvent::Moved(Axis::HatY, 1.0)));
        assert_eq!([moved(Code::ABS_Y, 0), moved(Code::ABS_RX, 255)], [None, None]);
    }
}
