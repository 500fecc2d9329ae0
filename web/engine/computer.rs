//! A session, with its picture and its sound.

use std::path::Path;

use wasm_bindgen::prelude::*;
use zx_debug::Event;
use zx_media::{Beeper, Picture};
use zx_session::files::Chosen;
use zx_session::{Action, Config, Mode, Narrator, Reply, Session, StateView};

use crate::folder::{Folder, MEMORY_FOLDER};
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
    pub(crate) narrator: Narrator,
    /// What its replay is called.
    pub(crate) stem: String,
    /// Where its states are.
    pub(crate) memory_folder: String,
    /// The states as the page was last told of them, with the pictures that it has yet to take.
    pub(crate) listed: Vec<StateView>,
    /// The state that undoes the last restart.
    pub(crate) before_restart: Option<String>,
}

impl Computer {
    pub(crate) fn start(chosen: Option<&Chosen>, config: &Config, folder: &Folder) -> anyhow::Result<Computer> {
        Ok(Computer {
            session: Session::new(chosen, config, folder.storage())?,
            #[cfg(feature = "playground")]
            work: Default::default(),
            #[cfg(feature = "playground")]
            pictures: Default::default(),
            has_sounded: false,
            notes: Vec::new(),
            beeper: None,
            shown: None,
            reason: None,
            narrator: Narrator::default(),
            stem: Chosen::stem_for_output(chosen),
            memory_folder: memory_folder(chosen),
            listed: Vec::new(),
            before_restart: None,
        })
    }
}

fn memory_folder(chosen: Option<&Chosen>) -> String {
    format!("{MEMORY_FOLDER}/{}", zx_session::fingerprint(chosen))
}

fn choose(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> anyhow::Result<(Chosen, Config)> {
    let config = options::config(options, &*folder.storage())?;
    Ok((Chosen::new(Path::new(name), bytes, &config)?, config))
}

/// Where the states of a file's program will be looked for.
#[wasm_bindgen(js_name = memoryFolderFor)]
pub fn memory_folder_for(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> Result<String, JsError> {
    let (chosen, _) = choose(name, bytes, options, folder).map_err(complaint)?;
    Ok(memory_folder(Some(&chosen)))
}

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>, options: &str, folder: &Folder) -> Result<Computer, JsError> {
        let (chosen, config) = choose(name, bytes, options, folder).map_err(complaint)?;
        let computer = Computer::start(Some(&chosen), &config, folder).map_err(complaint)?;
        Ok(Computer { notes: chosen.notes, ..computer })
    }

    /// Does about a frame's work. Returns the milliseconds until the next is due.
    pub fn tick(&mut self) -> f64 {
        if let Some(event) = self.session.tick(&now) {
            self.note_stop(&event);
        }
        self.narrator.follow(&self.session);
        let audio = self.session.take_audio();
        self.has_sounded |= audio.as_ref().is_some_and(|audio| !audio.is_silent());
        if let (Some(audio), Some((beeper, _))) = (audio, &mut self.beeper) {
            audio.play(beeper);
        }
        self.session.time_to_next_tick(now()).as_secs_f64() * 1000.0
    }

    /// INPUT is asking, or the prompt is.
    pub(crate) fn wants_typing(&self) -> bool {
        self.session.mode() == Mode::Prompt || self.session.machine().answer_in_hand().is_some()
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
        let flags = [self.reason.is_some(), self.session.is_paused(), self.wants_typing()];
        format!("{:?} {steps} {flags:?}", self.session.mode())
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

    /// What the program has printed since the last call, for a screen reader.
    #[wasm_bindgen(js_name = takeSpeech)]
    pub fn take_speech(&mut self) -> Vec<String> {
        self.narrator.take()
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
