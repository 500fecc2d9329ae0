//! The host for a terminal: the screen in colour as characters, with a panel beside it.

mod frame;
mod keys;
mod paint;
mod panel;
mod shape;
mod style;
mod tty;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{self, Event};
use zx_machine::Machine;
use zx_session::Action;

use self::frame::{Frame, Scene};
use self::keys::{Keys, Listener};
use self::panel::Panel;
use self::style::Palette;
use self::tty::FullScreen;
pub use self::tty::restore;
use super::frontend::Frontend;
use crate::{console, interrupt};

/// FLASH swaps ink and paper every 16 frames.
const FLASH: Duration = Duration::from_millis(320);
/// crossterm does not look at the terminal at all when it is given no time.
const LEAST_WAIT: Duration = Duration::from_millis(1);
/// So that a flood of input cannot keep the screen from being drawn.
const MOST_EVENTS: usize = 4096;

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !console::is_dumb()
}

/// It takes the whole terminal for the program and the BASIC prompt, and gives it back at any other stop.
pub struct Terminal {
    title: String,
    palette: Palette,
    began: Instant,
    screen: Option<FullScreen>,
    shown: Option<(Scene, Frame)>,
    keys: Keys,
    /// Whether the terminal has been asked how it reports keys.
    has_asked: bool,
    messages: Vec<String>,
    is_at_prompt: bool,
    is_idle: bool,
    is_closing: bool,
}

impl Terminal {
    pub fn new(title: String) -> Terminal {
        Terminal {
            title,
            palette: Palette::of_terminal(),
            began: Instant::now(),
            screen: None,
            shown: None,
            keys: Keys::default(),
            has_asked: false,
            messages: Vec::new(),
            is_at_prompt: false,
            is_idle: false,
            is_closing: false,
        }
    }

    fn give_back(&mut self) {
        (self.screen, self.shown) = (None, None);
        self.messages.drain(..).for_each(|message| console::note(&message));
    }

    fn draw(&mut self, machine: &Machine, panel: Panel) -> io::Result<()> {
        if self.screen.is_none() {
            self.screen = Some(FullScreen::enter()?);
            if !std::mem::replace(&mut self.has_asked, true) && tty::reports_releases() {
                self.keys.expect_releases();
            }
        }
        let is_flashed = self.began.elapsed().as_millis() / FLASH.as_millis() % 2 == 1;
        let scene = Scene::of(machine, is_flashed, tty::size(), panel);
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == scene) {
            return Ok(());
        }
        let frame = Frame::of(&scene, machine, self.palette);
        let bytes = paint::changes(self.shown.as_ref().map(|(_, frame)| frame), &frame, self.palette)?;
        self.shown = Some((scene, frame));
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }

    fn read(&mut self, mut wait: Duration, actions: &mut Vec<Action>) -> io::Result<()> {
        let listener = match (self.is_at_prompt, self.is_idle) {
            (true, _) => Listener::Prompt,
            (false, true) => Listener::Waiting,
            (false, false) => Listener::Running,
        };
        for _ in 0..MOST_EVENTS {
            // What follows a break-in is meant for the debugger.
            if actions.last() == Some(&Action::BreakIn) || !event::poll(std::mem::take(&mut wait).max(LEAST_WAIT))? {
                break;
            }
            match event::read()? {
                Event::Key(event) => actions.extend(self.keys.hear(event, listener, Instant::now())),
                Event::Paste(text) => actions.extend(keys::pasted(&text)),
                Event::FocusLost => actions.extend(self.keys.release_all()),
                // Even if the size ends as it began, the terminal may have cut the picture meanwhile.
                Event::Resize(..) => self.shown = None,
                Event::FocusGained | Event::Mouse(_) => {}
            }
        }
        actions.extend(self.keys.expire(Instant::now()));
        Ok(())
    }
}

impl Frontend for Terminal {
    fn show(&mut self, machine: &Machine, state: Option<&str>, is_turbo: bool) -> Result<()> {
        if self.is_closing || interrupt::requested() || (state.is_some() && !self.is_at_prompt) {
            self.give_back();
            return Ok(());
        }
        self.is_idle = machine.is_idle();
        match self.draw(machine, Panel::new(&self.title, state, is_turbo, self.is_at_prompt, &self.messages)) {
            Err(_) if tty::has_vanished() => Ok(()),
            drawn => drawn.context("cannot use the terminal"),
        }
    }

    fn actions(&mut self, wait: Duration) -> Result<Vec<Action>> {
        if self.screen.is_none() {
            std::thread::sleep(wait);
            return Ok(self.keys.release_all());
        }
        let mut actions = Vec::new();
        let read = self.read(wait, &mut actions);
        if tty::has_vanished() {
            actions.push(Action::Close);
        } else {
            read.context("cannot read the terminal")?;
        }
        self.is_closing |= actions.contains(&Action::Close);
        Ok(actions)
    }

    fn at_prompt(&mut self, is_at: bool) {
        self.is_at_prompt = is_at;
    }

    fn keep(&mut self, message: String) -> Option<String> {
        if self.screen.is_none() {
            return Some(message);
        }
        self.messages.push(message);
        None
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.give_back();
    }
}
