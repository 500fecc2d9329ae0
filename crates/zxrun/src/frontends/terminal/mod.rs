//! The host for a terminal: the screen in colour as characters or pixels, with a panel beside it.

mod frame;
mod keys;
mod likeness;
mod paint;
mod panel;
mod pixels;
mod query;
mod shape;
mod sprites;
mod style;
mod text;
mod tty;

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{self, Event};
use crossterm::queue;
use crossterm::terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate};
use zx_machine::Machine;
use zx_session::{Action, Host, Mode, Session};

use self::frame::{Frame, Scene};
use self::keys::{KeyTracker, Recipient};
use self::panel::Panel;
use self::pixels::Pixels;
use self::query::LateAnswer;
use self::sprites::Sprites;
use self::style::Palette;
use self::tty::FullScreen;
pub use self::tty::restore;
use super::frontend::Frontend;
use crate::options::Graphics;
use crate::{console, interrupt};

/// crossterm does not look at the terminal at all when it is given no time.
const LEAST_WAIT: Duration = Duration::from_millis(1);
/// This limit keeps a flood of input from stopping the screen being drawn.
const MOST_EVENTS: usize = 4096;

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !console::is_dumb()
}

/// It takes the whole terminal for the program and the BASIC prompt, and gives it back at any other stop.
#[derive(Default)]
pub struct Terminal {
    title: String,
    palette: Palette,
    screen: Option<FullScreen>,
    shown: Option<(Scene, Frame)>,
    sprites: Sprites,
    /// What the user wants, until the terminal has been asked what it can do.
    requested: Option<Graphics>,
    pixels: Option<Pixels>,
    /// What was typed while it was being asked.
    typed: VecDeque<Event>,
    late_answer: LateAnswer,
    keys: KeyTracker,
    recipient: Recipient,
    is_closing: bool,
}

impl Terminal {
    pub fn new(title: String, graphics: Graphics) -> Terminal {
        Terminal { title, palette: Palette::of_terminal(), requested: Some(graphics), ..Terminal::default() }
    }

    fn take(&mut self) -> io::Result<FullScreen> {
        let screen = FullScreen::enter()?;
        if let Some(requested) = self.requested.take() {
            self.ask(requested);
        }
        screen.enable_extras();
        if let Some(pixels) = &self.pixels {
            screen.erase_with(pixels.eraser());
        }
        Ok(screen)
    }

    fn ask(&mut self, requested: Graphics) {
        let is_unfit = self.palette == Palette::None || tty::is_multiplexed();
        let requested = if requested == Graphics::Auto && is_unfit { Graphics::Text } else { requested };
        let answers = query::ask(requested == Graphics::Auto);
        if answers.reports_releases {
            self.keys.expect_releases();
        }
        if requested == Graphics::Auto && !answers.is_complete {
            self.late_answer = LateAnswer::Expected;
        }
        self.pixels = Pixels::choose(requested, &answers, tty::cell());
        self.typed = answers.typed.into();
    }

    fn draw(&mut self, session: &Session, now: Duration) -> io::Result<()> {
        if self.screen.is_none() {
            self.screen = Some(self.take()?);
        }
        if self.pixels.as_ref().is_some_and(|pixels| !pixels.is_due()) {
            return Ok(());
        }
        let began = Instant::now();
        let picture = session.picture(now);
        let size = tty::size();
        let is_at_prompt = session.mode() == Mode::Prompt;
        let messages = self.screen.as_ref().map_or(&[][..], |screen| &screen.messages);
        let key = Host::Terminal.key_for(Action::GoOn);
        let offer = || session.offer().map(|_| format!("running: {key} goes on from where you left it"));
        let state = session.state().or_else(offer);
        let panel = Panel::new(&self.title, state.as_deref(), session.is_turbo(), is_at_prompt, messages);
        let layout = self.pixels.as_ref().and_then(|pixels| pixels.layout(size, tty::cell(), &picture));
        let scene = Scene { picture, size, layout, panel };
        if self.shown.as_ref().is_some_and(|(shown, _)| *shown == scene) {
            return Ok(());
        }
        let bytes = self.codes_for(scene, session.shown())?;
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()?;
        if let (Some(pixels), Some(_)) = (&mut self.pixels, layout) {
            pixels.note_sent(bytes.len(), began);
        }
        Ok(())
    }

    /// What turns the scene that is shown into this one.
    fn codes_for(&mut self, scene: Scene, machine: &Machine) -> io::Result<Vec<u8>> {
        let frame = Frame::of(&scene, machine, self.palette, &mut self.sprites);
        let old = self.shown.take().filter(|(old, _)| (old.size, old.layout) == (scene.size, scene.layout));
        let mut bytes = paint::changes(old.as_ref().map(|(_, frame)| frame), &frame, self.palette)?;
        if let Some(pixels) = &mut self.pixels {
            if old.is_none() {
                bytes.splice(..0, pixels.eraser().bytes());
                pixels.shown = None;
            }
            let mut images = Vec::new();
            if let Some(layout) = scene.layout {
                pixels.paint(&mut images, &scene.picture, layout)?;
            }
            if !images.is_empty() {
                // Without this, the terminal might show the gap between an image and its replacement.
                queue!(bytes, BeginSynchronizedUpdate)?;
                bytes.append(&mut images);
                queue!(bytes, EndSynchronizedUpdate)?;
            }
        }
        self.shown = Some((scene, frame));
        Ok(bytes)
    }

    fn next_event(&mut self, wait: Duration) -> io::Result<Option<Event>> {
        match self.typed.pop_front() {
            None if event::poll(wait.max(LEAST_WAIT))? => event::read().map(Some),
            typed => Ok(typed),
        }
    }

    fn read(&mut self, mut wait: Duration, actions: &mut Vec<Action>) -> io::Result<()> {
        for _ in 0..MOST_EVENTS {
            // What follows a break-in is meant for the debugger.
            if actions.last() == Some(&Action::BreakIn) {
                break;
            }
            let Some(event) = self.next_event(std::mem::take(&mut wait))? else { break };
            match event {
                Event::Key(event) if self.late_answer.swallows(event) => {}
                Event::Key(event) => actions.extend(self.keys.hear(event, self.recipient, Instant::now())),
                Event::Paste(text) => actions.extend(Action::pasted(&text)),
                Event::FocusLost => actions.extend(self.keys.release_all()),
                // Even if the size ends as it began, the terminal may have cut the picture meanwhile.
                Event::Resize(..) => self.shown = None,
                Event::FocusGained if self.pixels.as_ref().is_some_and(Pixels::is_lost_when_covered) => {
                    self.shown = None
                }
                Event::FocusGained | Event::Mouse(_) => {}
            }
        }
        actions.extend(self.keys.expire(Instant::now()));
        Ok(())
    }
}

impl Frontend for Terminal {
    fn show(&mut self, session: &Session, now: Duration) -> Result<()> {
        if self.is_closing || interrupt::requested() || (session.state().is_some() && session.mode() != Mode::Prompt) {
            self.screen = None;
            self.shown = None;
            return Ok(());
        }
        self.recipient = match session.mode() {
            Mode::Prompt => Recipient::Prompt,
            Mode::Running | Mode::Stopped if session.machine().is_idle() => Recipient::Waiting,
            Mode::Running | Mode::Stopped => Recipient::Running,
        };
        match self.draw(session, now) {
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

    fn keep(&mut self, message: String) -> Option<String> {
        let Some(screen) = &mut self.screen else { return Some(message) };
        screen.messages.push(message);
        None
    }
}
