//! Windows, where only the keys need care.

use anyhow::Result;

use crate::frontends::window::callbacks::Callbacks;
use crate::frontends::window::keyboard::KeyEvent;

pub fn prepare() {}

pub fn lacks_title_bars() -> bool {
    false
}

pub struct Input(Callbacks);

impl Input {
    pub fn attach(window: &mut minifb::Window) -> Result<Input> {
        Ok(Input(Callbacks::attach(window)))
    }

    pub fn events(&mut self, window: &mut minifb::Window) -> Vec<KeyEvent> {
        self.0.events(window.is_active())
    }

    pub fn is_lost(&self) -> bool {
        false
    }
}
