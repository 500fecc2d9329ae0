//! The window host.

mod callbacks;
mod gamepad;
mod keyboard;
mod platform;
mod pointer;
mod title_bar;
mod ui;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use minifb::{MouseMode, ScaleMode, WindowOptions};
use zx_media::Picture;
use zx_session::{Action, Host, Mode, Session};

use self::gamepad::{Devices, Pads};
use self::keyboard::Keyboard;
use self::platform::Input;
pub use self::platform::prepare;
use self::pointer::PointerEvent;
use self::ui::{Canvas, Typefaces, Ui};
use super::frontend::{Frontend, Owner, Request};
use crate::console;

/// minifb does not say when the window was uncovered, so even a still picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);
const LOST: &str = "the window was destroyed, or its display has gone";

pub struct Window {
    /// This is an `Option` only so that `drop` can leak a window whose display has gone.
    window: Option<minifb::Window>,
    input: Input,
    keyboard: Keyboard,
    devices: Devices,
    pads: Pads,
    name: String,
    title: String,
    draws_title_bar: bool,
    is_at_prompt: bool,
    ui: Ui,
    typefaces: Typefaces,
    pixels: Vec<u32>,
    /// What `pixels` holds, and at what size.
    drawn: Option<(Picture, (usize, usize))>,
    last_sent: Instant,
}

impl Window {
    /// `None` if there is no display.
    pub fn open(name: &str, owner: Owner) -> Option<Window> {
        let draws_title_bar = platform::lacks_title_bars();
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            // Asked for a title bar that it cannot get, minifb complains on standard output.
            borderless: draws_title_bar,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new(name, ui::FIRST_SIZE.0, ui::FIRST_SIZE.1, options).ok()?;
        // The session sets the pace.
        window.set_target_fps(0);
        let input = Input::attach(&mut window).context("cannot take the window's keys");
        Some(Window {
            input: input.inspect_err(console::complain).ok()?,
            keyboard: Keyboard::default(),
            devices: Devices::watch(),
            pads: Pads::default(),
            window: Some(window),
            draws_title_bar,
            name: name.to_owned(),
            title: String::new(),
            is_at_prompt: false,
            ui: Ui::new(owner),
            typefaces: Typefaces::new().inspect_err(console::complain).ok()?,
            pixels: Vec::new(),
            drawn: None,
            last_sent: Instant::now(),
        })
    }

    /// Sends the picture and the title if they have changed, and takes the window's events either way.
    fn send(&mut self, picture: Picture, title: String) -> Result<()> {
        let window = self.window.as_mut().filter(|_| !self.input.is_lost()).context(LOST)?;
        if title != self.title {
            window.set_title(&title);
            self.title = title;
            self.drawn.take_if(|_| self.draws_title_bar);
        }
        let (width, height) = window.get_size();
        let width = width.max(1);
        let height = height.max(1);
        let wanted = (picture, (width, height));
        if std::mem::take(&mut self.ui.has_changed) || self.drawn.as_ref() != Some(&wanted) {
            self.pixels.resize(width * height, 0);
            let bar_rows = if self.draws_title_bar { title_bar::HEIGHT.min(height) } else { 0 };
            let (bar, screen) = self.pixels.split_at_mut(bar_rows * width);
            title_bar::draw(&mut Canvas::new(bar, width, 1.0, &mut self.typefaces), &self.title);
            let scale = ui::scale(width, height - bar_rows);
            self.ui.draw(&mut Canvas::new(screen, width, scale, &mut self.typefaces), &wanted.0);
            self.drawn = Some(wanted);
        } else if self.last_sent.elapsed() < REFRESH {
            window.update();
            return Ok(());
        }
        self.last_sent = Instant::now();
        window.update_with_buffer(&self.pixels, width, height).context("cannot draw in the window")
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // minifb's clean-up would talk to a server that has gone.
        std::mem::forget(self.window.take_if(|_| self.input.is_lost()));
    }
}

impl Frontend for Window {
    fn show(&mut self, session: &Session, now: Duration) -> Result<()> {
        self.is_at_prompt = session.mode() == Mode::Prompt;
        self.keyboard.is_in_input = session.machine().answer_in_hand().is_some();
        self.keyboard.has_keyword_entry = session.settings().has_keyword_entry;
        self.ui.follow(session);
        let state = match session.state() {
            Some(state) => state,
            None if session.is_turbo() => "turbo".to_owned(),
            None => format!("{} shows the keys", Host::Window.key_for(Action::Help)),
        };
        self.send(session.picture(now), format!("{} - {state} - zxrun", self.name))
    }

    fn actions(&mut self, wait: Duration) -> Result<Vec<Action>> {
        std::thread::sleep(wait);
        let window = self.window.as_mut().context(LOST)?;
        let mut actions = Vec::new();
        let mut given = self.keyboard.actions(self.input.events(window), self.is_at_prompt, paste);
        for (id, event) in self.devices.events() {
            if let Some(news) = self.pads.take(id, event, &mut given) {
                self.ui.note(news);
            }
        }
        for action in given {
            self.ui.take_key(action, &mut actions);
        }
        let width = window.get_size().0 as f32;
        let top = if self.draws_title_bar { title_bar::HEIGHT as f32 } else { 0.0 };
        self.ui.hover(window.get_mouse_pos(MouseMode::Discard).map(|(x, y)| (x, y - top)));
        for event in self.input.pointer_events(window) {
            match event {
                PointerEvent::Down(x, y) if y < top && x + top >= width => actions.push(Action::Close),
                PointerEvent::Down(_, y) if y < top => {}
                PointerEvent::Down(x, y) => self.ui.take_pointer(PointerEvent::Down(x, y - top), &mut actions),
                event => self.ui.take_pointer(event, &mut actions),
            }
        }
        self.ui.tick(&mut actions);
        if !window.is_open() {
            actions.push(Action::Close);
        }
        for _ in actions.extract_if(.., |action| *action == Action::FullScreen) {
            match self.input.fill_screen(!self.ui.is_full_screen) {
                Ok(()) => self.ui.is_full_screen ^= true,
                Err(error) => self.ui.note(format!("{error:#}")),
            }
        }
        Ok(actions)
    }

    fn rename(&mut self, title: String) {
        self.name = title;
    }

    fn requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.ui.requests)
    }

    fn holds_still(&self) -> bool {
        self.ui.holds_still()
    }

    fn outlasts_program(&self) -> bool {
        true
    }

    fn keep(&mut self, message: String) -> Option<String> {
        self.ui.note(message.clone());
        Some(message)
    }
}

/// The clipboard's text. If there is none to be had, standard error says why.
fn paste() -> Vec<Action> {
    let text = arboard::Clipboard::new().and_then(|mut clipboard| clipboard.get_text());
    let actions = text.context("the clipboard gave no text").and_then(|text| Action::from_clipboard(&text));
    actions.unwrap_or_else(|error| {
        console::note(&format!("nothing pasted: {error:#}"));
        Vec::new()
    })
}
