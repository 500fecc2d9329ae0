//! The controls that are in force, and what the player adjusts.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use zx_session::{Action, Control, ControlsSource, Session};

use crate::computer::Computer;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Controls {
    /// The labels of up, down, left, right and fire. One that has none does nothing.
    five: Vec<Option<String>>,
    buttons: Vec<String>,
    #[cfg_attr(test, ts(type = r#""player" | "author" | "found" | "usual""#))]
    source: &'static str,
}

impl Controls {
    pub fn of(session: &Session) -> Controls {
        let controls = session.controls();
        Controls {
            five: controls.five.into_iter().map(|binding| Some(binding?.label)).collect(),
            buttons: controls.buttons.into_iter().map(|binding| binding.label).collect(),
            source: match controls.source {
                ControlsSource::Player => "player",
                ControlsSource::Author => "author",
                ControlsSource::Found => "found",
                ControlsSource::Usual => "usual",
            },
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    speed: String,
    /// A word for the key that the player has chosen for each of the five controls, or `auto`.
    joystick: String,
    is_muted: bool,
    has_television_look: bool,
}

impl Settings {
    pub fn of(session: &Session) -> Settings {
        let zx_session::Settings { speed, joystick, is_muted, has_television_look, .. } = session.settings();
        Settings { speed: speed.to_string(), joystick: joystick.to_string(), is_muted, has_television_look }
    }
}

/// Any of the [`Settings`].
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Changes {
    speed: Option<String>,
    joystick: Option<String>,
    is_muted: Option<bool>,
    has_television_look: Option<bool>,
}

#[wasm_bindgen]
impl Computer {
    pub fn adjust(&mut self, changes: &str) -> Result<(), JsError> {
        let changes: Changes = serde_json::from_str(changes)?;
        let refusal = |why: String| JsError::new(&why);
        let mut settings = self.session.settings();
        if let Some(speed) = changes.speed {
            settings.speed = speed.parse().map_err(refusal)?;
        }
        if let Some(joystick) = changes.joystick {
            settings.joystick = joystick.parse().map_err(refusal)?;
        }
        settings.is_muted = changes.is_muted.unwrap_or(settings.is_muted);
        settings.has_television_look = changes.has_television_look.unwrap_or(settings.has_television_look);
        self.session.adjust(settings);
        Ok(())
    }

    /// The five are numbered first, and then the buttons.
    pub fn steer(&mut self, number: u8, is_down: bool) {
        let button = || Control::Button(number - Control::FIVE.len() as u8);
        let control = Control::FIVE.get(usize::from(number)).copied().unwrap_or_else(button);
        self.session.act(Action::Steer(control, is_down));
    }

    /// Returns whether it was paused before.
    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, is_paused: bool) -> bool {
        let was_paused = self.session.is_paused();
        self.session.set_paused(is_paused);
        was_paused
    }

    pub fn rewind(&mut self, is_on: bool) {
        self.session.act(Action::Rewind(is_on));
    }

    #[wasm_bindgen(js_name = goOn)]
    pub fn go_on(&mut self) {
        self.session.go_on_after_interruption();
    }
}
