//! A session, with its picture and its sound.

use std::path::Path;

use wasm_bindgen::prelude::*;
use zx_debug::Event;
use zx_machine::Key;
use zx_media::{Beeper, Picture};
use zx_session::files::Chosen;
use zx_session::{Action, Joystick, Mode, Reply, Session};

use crate::folder::Folder;
use crate::host::{complaint, now};
use crate::{actions, options};

#[wasm_bindgen]
pub struct Computer {
    pub(crate) session: Session,
    /// The name and the paths of what is running.
    #[cfg(feature = "playground")]
    pub(crate) work: crate::work::Work,
    /// Where each of its pictures has been found in memory.
    #[cfg(feature = "playground")]
    pub(crate) pictures: std::collections::HashMap<String, usize>,
    pub(crate) has_sounded: bool,
    /// What the page has yet to be told of the file.
    pub(crate) notes: Vec<String>,
    /// The beeper, and its sample rate.
    beeper: Option<(Beeper, u32)>,
    shown: Option<Picture>,
    /// Why the debugger last stopped, until the page has been told.
    pub(crate) reason: Option<String>,
}

impl Computer {
    pub(crate) fn of_session(session: Session, notes: Vec<String>) -> Computer {
        Computer {
            session,
            #[cfg(feature = "playground")]
            work: Default::default(),
            #[cfg(feature = "playground")]
            pictures: Default::default(),
            has_sounded: false,
            notes,
            beeper: None,
            shown: None,
            reason: None,
        }
    }
}

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> Result<Computer, JsError> {
        let config = options::config(options, &*folder.storage()).map_err(complaint)?;
        let chosen = Chosen::new(Path::new(name), bytes, &config).map_err(complaint)?;
        let session = Session::new(Some(&chosen), &config, folder.storage()).map_err(complaint)?;
        Ok(Computer::of_session(session, chosen.notes))
    }

    /// Does about a frame's work. Returns the milliseconds until the next is due.
    pub fn tick(&mut self) -> f64 {
        if let Some(event) = self.session.tick(&now) {
            self.note_stop(&event);
        }
        let audio = self.session.take_audio();
        self.has_sounded |= audio.as_ref().is_some_and(|audio| !audio.is_silent());
        if let (Some(audio), Some((beeper, _))) = (audio, &mut self.beeper) {
            audio.play(beeper);
        }
        self.session.time_to_next_tick(now()).as_secs_f64() * 1000.0
    }

    pub(crate) fn note_stop(&mut self, event: &Event) {
        let lines = self.session.describe(event);
        self.reason = Some(Reply::reason(&lines));
    }

    /// Rows of colour numbers, if they have changed.
    pub fn picture(&mut self) -> Option<Vec<u8>> {
        let picture = self.session.picture(now());
        (self.shown.as_ref() != Some(&picture)).then(|| self.shown.insert(picture).numbers())
    }

    pub fn sound(&mut self, rate: u32, count: usize) -> Vec<f32> {
        let machine = self.session.machine();
        self.beeper.take_if(|(_, own)| *own != rate);
        let new = || (Beeper::new(machine.computer().hardware, rate), rate);
        let (beeper, _) = self.beeper.get_or_insert_with(new);
        (0..count).map(|_| beeper.sample()).collect()
    }

    /// It changes whenever the page should look again at once.
    pub fn phase(&self) -> String {
        let steps = if self.session.mode() == Mode::Stopped { self.session.machine().steps() } else { 0 };
        format!("{:?} {steps} {}", self.session.mode(), self.reason.is_some())
    }

    pub fn key(&mut self, verb: &str, name: &str) {
        if let Ok(verb) = serde_json::from_value(verb.into())
            && let Some(action) = actions::action(verb, name)
        {
            self.session.act(action);
        }
    }

    pub fn paste(&mut self, text: &str) -> Result<(), JsError> {
        for action in Action::from_clipboard(text).map_err(complaint)? {
            self.session.act(action);
        }
        Ok(())
    }

    /// `steering` is the five keys that the arrows and SPACE are to press, or nothing.
    pub fn adjust(&mut self, speed: Option<String>, steering: &str) -> Result<(), JsError> {
        let mut settings = self.session.settings();
        let speed = speed.map(|speed| speed.parse()).transpose().map_err(|why: String| JsError::new(&why))?;
        let presses = Vec::from_iter(steering.chars().map(Key::Char).map(Some)).try_into();
        settings.speed = speed.unwrap_or(settings.speed);
        settings.joystick.presses = presses.unwrap_or(Joystick::default().presses);
        self.session.adjust(settings);
        Ok(())
    }

    /// Keeps any lines typed at the prompt in the folder. Call it before the end.
    #[wasm_bindgen(js_name = keepTyping)]
    pub fn keep_typing(&mut self) -> Vec<String> {
        self.session.keep_typing();
        self.session.take_messages().iter().map(ToString::to_string).collect()
    }
}

/// Red, green and blue for each colour number.
#[wasm_bindgen]
pub fn palette() -> Vec<u8> {
    Picture::palette()
}
