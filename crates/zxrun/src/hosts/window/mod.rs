//! The window host.

mod help;
mod keyboard;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use minifb::{ScaleMode, WindowOptions};
use zx_machine::Stop;
use zx_media::Picture;

use self::keyboard::{Action, Keyboard};
use crate::ending::Ending;
use crate::folders::Folders;
use crate::live::Session;
use crate::{console, interrupt};

/// Three host pixels to each of the machine's, with a border of 32 by 24.
const FIRST_SIZE: (usize, usize) = (960, 720);
/// minifb does not say when the window was uncovered, so even a still picture is sent again this often.
const REFRESH: Duration = Duration::from_millis(500);
/// FLASH swaps ink and paper after this many frames.
const FLASH_FRAMES: u32 = 16;

pub struct Window {
    window: minifb::Window,
    keyboard: Keyboard,
    name: String,
    title: String,
    shows_help: bool,
    pixels: Vec<u32>,
    /// What `pixels` holds, and at what size.
    drawn: Option<(Picture, (usize, usize))>,
    last_sent: Instant,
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
            pixels: Vec::new(),
            drawn: None,
            last_sent: Instant::now(),
        })
    }

    /// Runs until the window is closed, which may be long after the program has ended.
    pub fn run(mut self, mut session: Session, folders: &mut Folders) -> Result<Ending> {
        let opened = Instant::now();
        while self.window.is_open() && !interrupt::requested() {
            for action in self.keyboard.actions(self.window.is_active()) {
                self.act(action, &mut session);
            }
            if self.shows_help {
                session.skip_tick();
            } else {
                session.tick();
            }
            session.serve(folders).iter().for_each(|message| console::note(message));

            // FLASH follows the wall clock: it goes on after a report, and does not strobe at speed.
            let flashes = opened.elapsed().div_duration_f64(session.frame() * FLASH_FRAMES) as u64;
            let mut picture = Picture::of(&session.machine, flashes % 2 == 1);
            if self.shows_help {
                help::overlay(&mut picture, session.machine.model());
            }
            self.retitle(&session);
            self.show(picture)?;
            std::thread::sleep(session.time_to_next_tick());
        }
        Ok(match session.stop() {
            Some(stop) => Ending::Machine(stop),
            None if interrupt::requested() => Ending::Interrupted,
            None => Ending::Closed,
        })
    }

    fn act(&mut self, action: Action, session: &mut Session) {
        match action {
            Action::Help => self.shows_help ^= true,
            Action::Press(_) if self.shows_help => self.shows_help = false,
            Action::Press(key) if key.exists_on(session.machine.model()) => session.machine.press(key),
            Action::Press(_) => {}
            Action::Release(key) => session.machine.release(key),
            Action::Turbo(is_on) => session.turbo = is_on,
        }
    }

    fn retitle(&mut self, session: &Session) {
        let state = match session.stop() {
            Some(Stop::Report(report)) => format!("{} {}, line {}", report.code, report.message(), report.line),
            Some(Stop::Pause) => "a picture".to_owned(),
            Some(stop) => Ending::Machine(stop).complaint().unwrap_or_else(|| "the machine was reset".to_owned()),
            None if session.turbo => "turbo".to_owned(),
            None => "F1 shows the keys".to_owned(),
        };
        let title = format!("{} - {state} - zxrun", self.name);
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    /// Sends the picture if it has changed, and takes the window's events either way.
    fn show(&mut self, picture: Picture) -> Result<()> {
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
