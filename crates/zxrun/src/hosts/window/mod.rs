//! The window host.

mod clipboard;
mod help;
mod keyboard;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use minifb::{ScaleMode, WindowOptions};
use zx_machine::Machine;
use zx_media::Picture;

use self::keyboard::Keyboard;
use super::{Action, Face};

/// Three host pixels to each of the machine's, with a border of 32 by 24.
const FIRST_SIZE: (usize, usize) = (960, 720);
/// minifb does not say when the window was uncovered, so even a still picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);
/// FLASH swaps ink and paper after this many frames.
const FLASH_FRAMES: f64 = 16.0;

pub struct Window {
    window: minifb::Window,
    keyboard: Keyboard,
    name: String,
    title: String,
    shows_help: bool,
    is_at_prompt: bool,
    pixels: Vec<u32>,
    /// What `pixels` holds, and at what size.
    drawn: Option<(Picture, (usize, usize))>,
    last_sent: Instant,
    opened: Instant,
}

impl Window {
    /// `None` if there is no display.
    pub fn open(name: &str) -> Option<Window> {
        let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut window = minifb::Window::new(name, FIRST_SIZE.0, FIRST_SIZE.1, options).ok()?;
        // The session sets the pace.
        window.set_target_fps(0);
        Some(Window {
            keyboard: Keyboard::attach(&mut window),
            window,
            name: name.to_owned(),
            title: String::new(),
            shows_help: false,
            is_at_prompt: false,
            pixels: Vec::new(),
            drawn: None,
            last_sent: Instant::now(),
            opened: Instant::now(),
        })
    }

    fn retitle(&mut self, state: &str) {
        let title = format!("{} - {state} - zxrun", self.name);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// Sends the picture if it has changed, and takes the window's events either way.
    fn send(&mut self, picture: Picture) -> Result<()> {
        let (width, height) = self.window.get_size();
        let (width, height) = (width.max(1), height.max(1));
        let wanted = (picture, (width, height));
        if self.drawn.as_ref() != Some(&wanted) {
            self.pixels.resize(width * height, 0);
            wanted.0.draw(&mut self.pixels, width);
            self.drawn = Some(wanted);
        } else if self.last_sent.elapsed() < REFRESH {
            self.window.update();
            return Ok(());
        }
        self.last_sent = Instant::now();
        self.window.update_with_buffer(&self.pixels, width, height).context("cannot draw in the window")
    }
}

impl Face for Window {
    fn show(&mut self, machine: &Machine, state: Option<&str>, is_turbo: bool) -> Result<()> {
        let model = machine.model();
        // FLASH follows the wall clock: it goes on after a report, and does not strobe at speed.
        let frames = self.opened.elapsed().as_secs_f64() * model.hertz() as f64 / model.frame() as f64;
        let mut picture = Picture::of(machine, (frames / FLASH_FRAMES) as u64 % 2 == 1);
        if self.shows_help {
            help::overlay(&mut picture, model);
        }
        self.retitle(state.unwrap_or(if is_turbo { "turbo" } else { "F1 shows the keys" }));
        self.send(picture)
    }

    fn actions(&mut self, wait: Duration) -> Result<Vec<Action>> {
        std::thread::sleep(wait);
        let mut actions = self.keyboard.actions(self.window.is_active(), self.is_at_prompt);
        actions.retain(|action| {
            match action {
                Action::Help => self.shows_help ^= true,
                Action::Press(_) | Action::Edit(_) if self.shows_help => self.shows_help = false,
                Action::Paste(_) => {
                    self.shows_help = false;
                    return true;
                }
                _ => return true,
            }
            false
        });
        actions.extend((!self.window.is_open()).then_some(Action::Close));
        Ok(actions)
    }

    fn at_prompt(&mut self, is_at: bool) {
        self.is_at_prompt = is_at;
    }

    fn holds_still(&self) -> bool {
        self.shows_help
    }

    fn outlasts_program(&self) -> bool {
        true
    }
}
