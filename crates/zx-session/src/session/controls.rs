//! What a person adjusts while a live session goes on.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use zx_board::signal::Recording;
use zx_debug::Input;
use zx_formats::{Header, names};
use zx_machine::Stop;
use zx_model::Family;

use super::turns::{Mode, Session};
use crate::action::{Action, Edit};
use crate::files::Chosen;
use crate::pace::Speed;
use crate::run::Pacing;
use crate::steering::joystick::Joystick;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The speed that holds while turbo is off.
    pub speed: Speed,
    pub is_muted: bool,
    /// At the prompt, a key gives a whole keyword, as on the original.
    pub has_keyword_entry: bool,
    /// The player's own choice of controls. The default leaves them all as they are declared or found.
    pub joystick: Joystick,
    /// The picture has scan lines and soft colour.
    pub has_television_look: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TapeView {
    /// Each block that is not silence: its number for [`Session::wind_tape`], and what it is.
    pub blocks: Vec<(usize, String)>,
    /// How many of the blocks have played.
    pub played: usize,
}

impl Session {
    pub fn settings(&self) -> Settings {
        let (speed, is_muted) = match &self.run.pacing {
            Pacing::Live(live) => (live.speed, live.is_muted),
            Pacing::Scripted(_) => (Speed::MAX, true),
        };
        let keys = &self.run.keys;
        Settings {
            speed,
            is_muted,
            has_keyword_entry: keys.typist.has_keyword_entry,
            joystick: keys.steering.joystick,
            has_television_look: self.has_television_look,
        }
    }

    pub fn adjust(&mut self, settings: Settings) {
        self.remember_settings(self.settings(), settings);
        self.apply(settings);
    }

    /// The same, for this run only.
    pub fn apply(&mut self, settings: Settings) {
        if let Some(live) = self.run.live() {
            live.speed = settings.speed;
            live.is_muted = settings.is_muted;
        }
        self.run.keys.steering.joystick = settings.joystick;
        self.has_television_look = settings.has_television_look;
        // The change goes in as a key, so that the prompt shows its new cursor.
        if settings.has_keyword_entry != self.run.keys.typist.has_keyword_entry {
            self.act(Action::Edit(Edit::Keywords));
        }
    }

    pub fn tape(&self) -> TapeView {
        let deck = &self.machine().board().deck;
        let family = self.machine().family();
        let heard = deck.recordings().enumerate().filter(|(_, recording)| !recording.is_silent());
        let blocks = Vec::from_iter(heard.map(|(number, recording)| (number, describe(recording, family))));
        TapeView { played: blocks.partition_point(|&(number, _)| number < deck.position()), blocks }
    }

    /// Winds the tape to the start of a block. A LOAD that had found nothing goes on.
    pub fn wind_tape(&mut self, block: usize) {
        self.change_deck(Vec::new(), block);
    }

    /// Adds a file to the end of the tape and winds to it, without loading it.
    pub fn insert_tape(&mut self, file: &Chosen) -> Result<()> {
        let name = &file.item.name;
        let family = self.machine().family();
        let Some(tape) = file.item.tape() else { bail!("{name} is not a tape") };
        ensure!(tape.family.is_zx81() == family.is_zx81(), "{name} is not a tape for the {family}");
        let end = self.machine().board().deck.recordings().len();
        self.change_deck(tape.recordings().collect(), end);
        Ok(())
    }

    /// Adds to the tape, and then winds it to a block.
    fn change_deck(&mut self, added: Vec<Arc<Recording>>, block: usize) {
        let editor = self.editor.as_mut().filter(|_| self.mode == Mode::Prompt);
        let is_loading = editor.is_some() && self.run.stop() == Some(Stop::Tape);
        if let Some(editor) = editor {
            let deck = editor.program.machine.deck_mut();
            deck.extend(added.clone());
            deck.wind_to(block);
        }
        self.input(Input::Tape(added));
        self.input(Input::Wind(block));
        if is_loading {
            self.go_on();
        }
    }
}

fn describe(recording: &Recording, family: Family) -> String {
    let Some(bytes) = &recording.bytes else { return "a signal for a loader of its own".to_owned() };
    match Header::parse(bytes) {
        _ if family.is_zx81() => {
            format!("Program: \"{}\", {} bytes", names::to_text(family, &recording.name), bytes.len())
        }
        Some(header) => names::describe_header(&header, family),
        None => format!("data, {} bytes", bytes.len().saturating_sub(2)),
    }
}
