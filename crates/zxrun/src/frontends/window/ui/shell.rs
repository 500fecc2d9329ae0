//! Which parts are shown, where, and which of them gets a key or a click.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use zx_machine::{Key, KeyMode};
use zx_media::Picture;
use zx_session::{Action, Edit, Mode, Recent, Session};

use super::area::Area;
use super::canvas::{Canvas, Target};
use super::cheats::CheatPage;
use super::debugger::{self, DebuggerPanel};
use super::keyboard::{self, OnScreenKeyboard};
use super::menu::{Menu, Outcome};
use super::pages::{Choice, Page};
use super::view::View;
use super::{help, remembered, status};
use crate::frontends::frontend::{Owner, Request};
use crate::frontends::window::pointer::PointerEvent;

/// Three pixels to each of the machine's, with a border of 32 by 24, and the status line.
pub const FIRST_SIZE: (usize, usize) = (960, 720 + status::HEIGHT as usize);
const SHORTCUTS_WIDTH: f32 = 360.0;
/// Page Up and Page Down scroll the listing by this many lines.
const PAGE: isize = 10;
const BRIEF: Duration = Duration::from_millis(300);
const NOTE_TIME: Duration = Duration::from_secs(8);
const OFFER_TIME: Duration = Duration::from_secs(20);
/// In full screen, the status line goes once nothing has happened for this long.
const IDLE_TIME: Duration = Duration::from_secs(3);
/// Before a held arrow repeats, and then between repeats.
const REPEAT: (Duration, Duration) = (Duration::from_millis(400), Duration::from_millis(60));

/// Pixels to a point. In a small window text stays legible, and is cut off instead.
pub fn scale(width: usize, height: usize) -> f32 {
    (width as f32 / FIRST_SIZE.0 as f32).min(height as f32 / FIRST_SIZE.1 as f32).max(0.75)
}

#[derive(Default)]
pub struct Ui {
    pub requests: Vec<Request>,
    pub is_full_screen: bool,
    owner: Owner,
    /// None until the session has been seen.
    view: Option<View>,
    note: Option<(String, Instant)>,
    is_welcoming: bool,
    /// For the welcome card.
    recent: Vec<Recent>,
    /// When the card that offers to go on came up, while it stays.
    offered: Option<Instant>,
    keyboard: Option<OnScreenKeyboard>,
    menu: Option<Menu>,
    panel: Option<DebuggerPanel>,
    /// The panel's commands, each of which waits for the one before to stop.
    commands: VecDeque<String>,
    /// The motion in hand is short, so the arrows are still the panel's.
    is_stepping: bool,
    /// The menu has asked for something, and is to open again if that was a search for a cheat.
    awaits_findings: bool,
    last_command: Option<Instant>,
    repeat: Option<(Key, Instant)>,
    targets: Vec<(Area, Target)>,
    scale: f32,
    pointer: Option<(f32, f32)>,
    last_mouse_move: Option<Instant>,
    hides_status: bool,
    /// Whether it must be drawn again.
    pub has_changed: bool,
}

impl Ui {
    pub fn new(owner: Owner) -> Ui {
        Ui { owner, last_mouse_move: Some(Instant::now()), ..Ui::default() }
    }

    pub fn holds_still(&self) -> bool {
        self.menu.is_some()
    }

    /// Shows a note in the status line for a while. An empty note takes the last one away.
    pub fn note(&mut self, note: String) {
        self.note = (!note.is_empty()).then(|| (note, Instant::now()));
        self.has_changed = true;
    }

    pub fn follow(&mut self, session: &Session) {
        let view = View::of(session, self.view.as_ref());
        match &self.view {
            None if view.mode == Mode::Prompt => (self.is_welcoming, self.recent) = (true, remembered::recent()),
            // A fault matters more than any note, and the end of a program does not.
            Some(old) if old.state != view.state && view.is_at_fault => self.note = None,
            None | Some(_) => {}
        }
        if self.view.as_ref().and_then(|old| old.offer.as_ref()) != view.offer.as_ref() {
            self.offered = view.offer.as_ref().map(|_| Instant::now());
        }
        if let Some(keyboard) = self.keyboard.as_mut().filter(|keyboard| keyboard.family != view.hardware.family()) {
            *keyboard = OnScreenKeyboard::new(view.hardware.family());
        }
        let has_searched = self.view.as_ref().is_some_and(|old| old.cheats.searches < view.cheats.searches);
        if has_searched
            && std::mem::take(&mut self.awaits_findings)
            && view.cheats.findings.iter().any(|(_, poke)| poke.is_some())
        {
            self.menu = Some(Menu::new(Page::Cheats(CheatPage::Findings), &view, self.owner));
        }
        let is_new = self.view.as_ref() != Some(&view);
        match &mut self.panel {
            _ if !session.is_debugging() || self.owner == Owner::Editor => {
                self.has_changed |= self.panel.take().is_some();
                self.commands.clear();
            }
            Some(panel) => self.has_changed |= panel.follow(session, is_new || self.has_changed),
            None => {
                self.panel = Some(DebuggerPanel::new(session));
                self.has_changed = true;
            }
        }
        self.is_stepping &= view.mode == Mode::Running;
        self.view = Some(view);
        self.has_changed = self.has_changed || is_new;
    }

    pub fn tick(&mut self, actions: &mut Vec<Action>) {
        self.has_changed |= self.note.take_if(|(_, since)| since.elapsed() > NOTE_TIME).is_some();
        self.has_changed |= self.offered.take_if(|since| since.elapsed() > OFFER_TIME).is_some();
        if let Some((key, _)) = self.repeat.filter(|&(_, due)| due <= Instant::now() && self.commands.is_empty()) {
            self.repeat = self.take_own_key(Action::Press(key), actions).then(|| (key, Instant::now() + REPEAT.1));
        }
        let Some(view) = &self.view else { return };
        if view.mode == Mode::Stopped
            && let Some(command) = self.commands.pop_front()
        {
            self.is_stepping = command != "continue";
            self.last_command = Some(Instant::now());
            self.requests.push(Request::Debug(command));
            self.has_changed = true;
        }
        self.has_changed |= self.is_stepping;
        let is_calm = view.state.is_none() && self.note.is_none() && !is_within(self.last_mouse_move, IDLE_TIME);
        let hides_status = self.is_full_screen && is_calm;
        self.has_changed |= std::mem::replace(&mut self.hides_status, hides_status) != hides_status;
    }

    /// Passes on what is not for the window's own parts.
    pub fn take_key(&mut self, action: Action, actions: &mut Vec<Action>) {
        if let Some(keyboard) = &mut self.keyboard {
            keyboard.observe(action);
        }
        let is_shift = matches!(action, Action::Release(_) | Action::Press(Key::CapsShift | Key::SymbolShift));
        self.has_changed |= self.keyboard.is_some() || (!is_shift && std::mem::take(&mut self.is_welcoming));
        let is_playing = matches!(action, Action::Press(_) | Action::Steer(_, true)) && !is_shift;
        self.has_changed |= self.offered.take_if(|_| is_playing).is_some();
        self.repeat.take_if(|(held, _)| action == Action::Release(*held));
        if !self.take_own_key(action, actions) {
            actions.push(action);
        } else if let Action::Press(key @ (Key::Up | Key::Down | Key::Left | Key::Right)) = action {
            let repeats = self.menu.is_none() || matches!(key, Key::Up | Key::Down);
            self.repeat = repeats.then(|| (key, Instant::now() + REPEAT.0));
        }
    }

    fn take_own_key(&mut self, action: Action, actions: &mut Vec<Action>) -> bool {
        let Some(view) = &self.view else { return false };
        let is_stopped = view.mode == Mode::Stopped;
        match (action, &mut self.menu, &mut self.panel) {
            (Action::Menu, Some(_), _) => self.menu = None,
            (Action::Menu, None, _) => self.menu = Some(Menu::new(Page::Main, view, self.owner)),
            (Action::Help, ..) => {
                self.menu = None;
                match self.keyboard.take() {
                    Some(mut keyboard) => keyboard.unlatch(actions),
                    None => self.keyboard = Some(OnScreenKeyboard::new(view.hardware.family())),
                }
            }
            (Action::Press(_) | Action::Edit(_) | Action::Paste(_), Some(menu), _) => {
                let outcome = menu.take_key(action, view);
                self.settle(outcome, actions);
            }
            (Action::Edit(Edit::PageUp), None, Some(panel)) => panel.scroll_listing(-PAGE),
            (Action::Edit(Edit::PageDown), None, Some(panel)) => panel.scroll_listing(PAGE),
            (_, None, Some(panel))
                if let Some(command) = panel.command(action)
                    && (is_stopped || (self.is_stepping && !view.is_waiting && is_arrow(action))) =>
            {
                self.commands.push_back(command.to_owned());
            }
            // A key typed in the past would discard the later history, so there a stray one is not taken.
            (Action::Press(Key::Char(typed)), None, Some(panel)) if is_stopped && !panel.inspection.is_in_the_past => {
                self.commands.push_back(format!("key {}", typed.to_string().replace('\\', r"\\")));
            }
            _ => return false,
        }
        self.has_changed = true;
        true
    }

    fn settle(&mut self, outcome: Outcome, actions: &mut Vec<Action>) {
        if !matches!(outcome, Outcome::Open) {
            self.menu = None;
            self.repeat = None;
        }
        match outcome {
            Outcome::Chosen(Choice::Request(request)) => {
                self.awaits_findings = matches!(request, Request::Debug(_));
                self.requests.push(request);
            }
            Outcome::Chosen(Choice::Action(action)) => self.take_key(action, actions),
            Outcome::Open | Outcome::Closed | Outcome::Chosen(Choice::Page(_)) => {}
        }
    }

    fn target_at(&self, (x, y): (f32, f32)) -> Option<&Target> {
        self.targets.iter().rfind(|(area, _)| area.contains((x / self.scale, y / self.scale))).map(|(_, target)| target)
    }

    fn hovered(&self) -> Option<Target> {
        self.target_at(self.pointer?).cloned()
    }

    pub fn hover(&mut self, pointer: Option<(f32, f32)>) {
        if pointer == self.pointer {
            return;
        }
        let was_over = self.hovered();
        self.pointer = pointer;
        self.last_mouse_move = Some(Instant::now());
        let is_over = self.hovered();
        self.has_changed |= is_over != was_over;
        if let (Some(menu), Some(Target::Item(place))) = (&mut self.menu, is_over) {
            menu.select(place);
            self.has_changed = true;
        }
    }

    pub fn take_pointer(&mut self, event: PointerEvent, actions: &mut Vec<Action>) {
        let is_over_state = matches!(self.hovered(), Some(Target::Nothing | Target::Register(_) | Target::Byte(_)));
        match (event, &mut self.menu, &mut self.panel) {
            (PointerEvent::Down(x, y), ..) => self.click((x, y), actions),
            (PointerEvent::Up, ..) if let Some(keyboard) = &mut self.keyboard => keyboard.release_click(actions),
            (PointerEvent::Context, ..) => self.take_key(Action::Menu, actions),
            (PointerEvent::Scroll(by), Some(menu), _) => menu.move_by(3 * by),
            (PointerEvent::Scroll(by), None, Some(panel)) if is_over_state => panel.scroll_state(by),
            (PointerEvent::Scroll(by), None, Some(panel)) => panel.scroll_listing(3 * by),
            (PointerEvent::Up | PointerEvent::Scroll(_), ..) => {}
        }
        self.has_changed = true;
    }

    fn click(&mut self, at: (f32, f32), actions: &mut Vec<Action>) {
        let (Some(view), Some(target)) = (&self.view, self.target_at(at).cloned()) else { return };
        self.is_welcoming = false;
        match (target, &mut self.menu, &mut self.keyboard) {
            (Target::Action(action), ..) => {
                self.take_key(action, actions);
                if let Action::Press(key) = action {
                    self.take_key(Action::Release(key), actions);
                }
            }
            (Target::Item(place), Some(menu), _) => {
                menu.select(place);
                let outcome = menu.choose(view);
                self.settle(outcome, actions);
            }
            (Target::MenuBack, Some(menu), _) => {
                let outcome = menu.back(view);
                self.settle(outcome, actions);
            }
            (Target::TapeMenu, ..) => self.menu = Some(Menu::new(Page::Tape, view, self.owner)),
            (Target::JoystickMenu, ..) => self.menu = Some(Menu::new(Page::Joystick, view, self.owner)),
            (Target::Open(path, program), ..) => self.requests.push(Request::Open(path, program)),
            (Target::Key(key), _, Some(keyboard)) => keyboard.click(key, actions),
            (Target::Legend(key, shift, is_extended), _, Some(keyboard)) => {
                keyboard.click_legend(key, shift, is_extended != (view.key_mode == KeyMode::Extended), actions);
            }
            // A breakpoint can be set while the program runs.
            (Target::Command(command), ..) => self.requests.push(Request::Debug(command)),
            (Target::Register(name), ..) if let Some(panel) = &mut self.panel => panel.show_memory_at(name),
            (Target::Byte(address), ..) if view.mode == Mode::Stopped => {
                self.commands.push_back(format!("who *${address:04X}"))
            }
            (Target::Cell(row, column), ..) => self.commands.push_back(format!("who {row},{column}")),
            _ => {}
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas<'_>, picture: &Picture) {
        canvas.hovered = self.hovered();
        let Some(view) = &self.view else { return canvas.picture(canvas.area(), picture, false) };
        let (above, status) = canvas.area().split_bottom(status::HEIGHT);
        // In bare full screen the status line lies over the border, so that the picture does not move as it comes and goes.
        let is_bare = self.is_full_screen && self.keyboard.is_none() && self.panel.is_none();
        let mut screen = if is_bare { canvas.area() } else { above };
        if let Some(keyboard) = &self.keyboard {
            let (rest, keys) = screen.split_bottom(keyboard::HEIGHT);
            keyboard.draw(canvas, keys, view.key_mode);
            screen = rest;
        }
        if let Some(panel) = &self.panel {
            let (rest, listing) = screen.split_right(debugger::WIDTH.max(screen.width * 0.4));
            let (rest, state) = rest.split_bottom(if self.keyboard.is_some() { 0.0 } else { debugger::STATE_HEIGHT });
            // The buttons stay up during a brief motion, so that they do not blink at each step.
            let is_brief = self.is_stepping && is_within(self.last_command, BRIEF);
            panel.draw_listing(canvas, listing, view.mode == Mode::Stopped || is_brief);
            if self.keyboard.is_none() {
                panel.draw_state(canvas, state);
            }
            screen = rest;
        } else if self.keyboard.is_some() {
            let (rest, list) = screen.split_right(SHORTCUTS_WIDTH);
            help::draw_shortcuts(canvas, list, view.hardware.family());
            screen = rest;
        }
        canvas.picture(screen, picture, view.settings.has_television_look);
        if self.panel.is_some() && view.mode == Mode::Stopped {
            canvas.target_cells(screen);
        }
        if self.is_welcoming {
            help::draw_welcome(canvas, screen, view.hardware, view.settings.has_keyword_entry);
            remembered::draw_recent(canvas, screen, &self.recent);
        }
        if let Some(offer) = view.offer.as_ref().filter(|_| self.offered.is_some() && self.panel.is_none()) {
            remembered::draw_offer(canvas, screen, offer);
        }
        if view.is_paused {
            let pill = screen.split_top(56.0).0.middle(190.0, 32.0);
            canvas.button(pill, "", "Paused: any key goes on", Target::Action(Action::Pause));
        }
        if let Some(menu) = &mut self.menu {
            menu.draw(canvas, above, view);
        }
        if !self.hides_status || !is_bare || self.menu.is_some() {
            status::draw(canvas, status, view, self.note.as_ref().map(|(note, _)| note.as_str()));
        }
        self.targets = std::mem::take(&mut canvas.targets);
        self.scale = canvas.scale;
    }
}

fn is_within(moment: Option<Instant>, age: Duration) -> bool {
    moment.is_some_and(|moment| moment.elapsed() < age)
}

fn is_arrow(action: Action) -> bool {
    matches!(action, Action::Press(Key::Up | Key::Down | Key::Left | Key::Right))
}
