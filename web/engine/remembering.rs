//! Saved states, a restart that can be undone, and the replay.

use anyhow::Context;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use zx_session::{StateKind, StateView};

use crate::computer::Computer;
use crate::host::{complaint, json};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StateSummary {
    name: String,
    #[cfg_attr(test, ts(type = r#""saved" | "left" | "replaced""#))]
    kind: &'static str,
    /// In seconds from 1970.
    date: u64,
    /// How long the program had run.
    seconds: u64,
}

impl Computer {
    fn latest_replaced(&self) -> Option<String> {
        let state = self.session.states().into_iter().find(|state| state.kind == StateKind::Replaced)?;
        Some(state.name)
    }
}

#[wasm_bindgen]
impl Computer {
    #[wasm_bindgen(js_name = memoryFolder)]
    pub fn memory_folder(&self) -> String {
        self.memory_folder.clone()
    }

    pub fn remember(&mut self) {
        self.session.remember();
    }

    /// The latest first.
    pub fn states(&mut self) -> String {
        self.listed = self.session.states();
        let summary = |state: &StateView| StateSummary {
            name: state.name.clone(),
            kind: state.kind.word(),
            date: state.date,
            seconds: state.seconds,
        };
        json(&Vec::from_iter(self.listed.iter().map(summary)))
    }

    /// Takes the colour numbers of one of the states that were last listed.
    pub fn thumbnail(&mut self, number: usize) -> Option<Vec<u8>> {
        Some(self.listed.get_mut(number)?.thumbnail.take()?.0)
    }

    #[wasm_bindgen(js_name = saveState)]
    pub fn save_state(&mut self) -> Result<(), JsError> {
        self.session.save_state().map_err(complaint)
    }

    #[wasm_bindgen(js_name = restoreState)]
    pub fn restore_state(&mut self, name: &str) -> Result<(), JsError> {
        self.session.restore_state(name).map_err(complaint)?;
        self.narrator = Default::default();
        Ok(())
    }

    #[wasm_bindgen(js_name = deleteState)]
    pub fn delete_state(&mut self, name: &str) -> Result<(), JsError> {
        self.session.delete_state(name).map_err(complaint)
    }

    /// Returns whether that can be undone.
    pub fn restart(&mut self) -> bool {
        let earlier = self.latest_replaced();
        self.session.restart();
        self.narrator = Default::default();
        self.before_restart = self.latest_replaced().filter(|name| Some(name) != earlier.as_ref());
        self.before_restart.is_some()
    }

    #[wasm_bindgen(js_name = undoRestart)]
    pub fn undo_restart(&mut self) -> Result<(), JsError> {
        let name = self.before_restart.take().context("there is no restart to undo").map_err(complaint)?;
        self.restore_state(&name)?;
        // The player is not ready for the middle of a game.
        self.session.set_paused(true);
        Ok(())
    }

    #[wasm_bindgen(js_name = replayName)]
    pub fn replay_name(&self) -> String {
        format!("{}.{}", self.stem, zx_session::REPLAY_EXTENSION)
    }

    pub fn replay(&self) -> Result<String, JsError> {
        self.session.replay().map_err(complaint)
    }
}
