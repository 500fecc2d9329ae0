//! A session with what the host puts around it: a clock, a front end, a speaker and captures.

use std::time::{Duration, Instant};

use anyhow::Error;
use zx_debug::Event;
use zx_session::{Action, Message, Mode, Session, Settings};

use crate::captures::Captures;
use crate::frontends::{Frontend, Request};
#[cfg(feature = "sound")]
use crate::speaker::Speaker;

/// How long to wait for keys while the front end holds the machine still.
const HELD_TICK: Duration = Duration::from_millis(20);

pub struct Player {
    pub session: Session,
    pub captures: Captures,
    /// A scripted session has no front end.
    frontend: Option<Box<dyn Frontend>>,
    #[cfg(feature = "sound")]
    speaker: Option<Speaker>,
    began: Instant,
    messages: Vec<Message>,
    pub failure: Option<Error>,
    pub wants_break: bool,
    /// The front end's requests that are for whoever opened the session.
    pub requests: Vec<Request>,
    /// The window was closed, or has failed.
    pub is_closed: bool,
}

impl Player {
    pub fn new(session: Session, frontend: Option<Box<dyn Frontend>>, captures: Captures) -> Player {
        Player {
            #[cfg(feature = "sound")]
            speaker: session.is_live().then(|| Speaker::new(session.machine())),
            session,
            captures,
            frontend,
            began: Instant::now(),
            messages: Vec::new(),
            failure: None,
            wants_break: false,
            requests: Vec::new(),
            is_closed: false,
        }
    }

    pub fn has_window(&self) -> bool {
        self.frontend.as_ref().is_some_and(|frontend| frontend.outlasts_program())
    }

    /// Does about a frame's work, and takes that long if live. A stopped session does not wait.
    pub fn tick(&mut self) -> Option<Event> {
        let was_running = self.session.mode() == Mode::Running;
        let is_held = was_running && self.frontend.as_ref().is_some_and(|frontend| frontend.holds_still());
        let event = if is_held {
            self.session.hold_still(self.began.elapsed());
            None
        } else {
            self.session.tick(&|| self.began.elapsed())
        };
        if was_running {
            let sounds = self.session.take_sounds();
            self.captures.observe(self.session.machine(), sounds);
            #[cfg(feature = "sound")]
            if let (Some(speaker), Some(audio)) = (&self.speaker, self.session.take_audio().filter(|_| !is_held)) {
                speaker.play(audio);
            }
        }
        let wait = match self.session.mode() {
            Mode::Stopped => Duration::ZERO,
            _ if is_held => HELD_TICK,
            _ => self.session.time_to_next_tick(self.began.elapsed()),
        };
        self.show(wait);
        event
    }

    /// Shows the screen, and takes what the user does within `wait`. A stopped session gives the terminal back.
    pub fn show(&mut self, wait: Duration) {
        self.pass_on_messages();
        let Some(frontend) = &mut self.frontend else { return };
        let shown = frontend.show(&self.session, self.began.elapsed());
        let actions = shown.and_then(|()| frontend.actions(wait)).unwrap_or_else(|error| {
            self.failure = Some(error);
            vec![Action::Close]
        });
        let mut notes = Vec::from_iter(self.captures.feed_paper(self.session.machine()));
        for action in actions {
            match action {
                Action::BreakIn => self.wants_break = true,
                Action::Close => self.is_closed = true,
                Action::Screenshot => notes.push(self.captures.shoot(self.session.shown())),
                Action::Record => notes.push(self.captures.toggle_recording(self.session.shown())),
                _ => self.session.act(action),
            }
        }
        for request in frontend.requests() {
            match request {
                Request::Adjust(settings) => self.session.adjust(settings),
                Request::Wind(block) => self.session.wind_tape(block),
                request => self.requests.push(request),
            }
        }
        self.messages.extend(notes.into_iter().filter_map(|note| frontend.keep(note)).map(Message::Note));
    }

    /// Goes on with another session, which keeps the user's settings but for those that are a program's own.
    pub fn replace(&mut self, mut session: Session, title: String) {
        let Settings { speed, joystick, .. } = session.settings();
        session.apply(Settings { speed, joystick, ..self.session.settings() });
        self.pass_on_messages();
        self.captures.tear_off_paper(self.session.machine());
        #[cfg(feature = "sound")]
        if let Some(speaker) = &mut self.speaker {
            *speaker = Speaker::new(session.machine());
        }
        self.session = session;
        if let Some(frontend) = &mut self.frontend {
            frontend.rename(title);
        }
    }

    pub fn note(&mut self, note: String) {
        let left = if let Some(frontend) = &mut self.frontend { frontend.keep(note) } else { Some(note) };
        self.messages.extend(left.map(Message::Note));
    }

    pub fn note_in_window(&mut self, note: String) {
        if let Some(window) = self.frontend.as_mut().filter(|frontend| frontend.outlasts_program()) {
            window.keep(note);
        }
    }

    /// Closes the window, or gives the terminal back.
    pub fn close_frontend(&mut self) {
        self.pass_on_messages();
        self.frontend = None;
    }

    fn pass_on_messages(&mut self) {
        for message in self.session.take_messages() {
            self.messages.extend(match (message, &mut self.frontend) {
                (Message::Note(note), Some(frontend)) => frontend.keep(note).map(Message::Note),
                (message, _) => Some(message),
            });
        }
    }

    /// Takes the messages that the front end has not kept for its own screen.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.pass_on_messages();
        std::mem::take(&mut self.messages)
    }
}
