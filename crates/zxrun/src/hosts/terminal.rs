//! The host for a terminal with no display: the screen as text.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Attribute, Print};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use zx_machine::{Key, Machine};

use super::{Action, Face};
use crate::console;

/// Terminals report no releases, so a key counts as down for this long.
const HOLD: Duration = Duration::from_millis(120);

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !console::is_dumb()
}

/// It takes the whole terminal while the program runs, and gives it back at each stop.
pub struct Terminal {
    title: String,
    screen: Option<FullScreen>,
    shown: Vec<String>,
    held: Option<(Key, Instant)>,
    is_turbo: bool,
    messages: Vec<String>,
}

impl Terminal {
    pub fn new(title: String) -> Terminal {
        Terminal { title, screen: None, shown: Vec::new(), held: None, is_turbo: false, messages: Vec::new() }
    }
}

impl Face for Terminal {
    fn show(&mut self, machine: &Machine, state: Option<&str>, is_turbo: bool) -> Result<()> {
        if state.is_some() {
            self.screen = None;
            self.shown.clear();
            self.messages.drain(..).for_each(|message| console::note(&message));
            return Ok(());
        }
        if self.screen.is_none() {
            self.screen = Some(FullScreen::enter().context("cannot use the terminal")?);
        }
        let mut rows = rows(machine);
        let turbo = if is_turbo { "on" } else { "off" };
        rows.push(format!("{}  Esc: BREAK  Tab: turbo ({turbo})  Ctrl-C: debugger", self.title));
        rows.extend(self.messages.last().map(|message| console::printable(message)));
        if rows != self.shown {
            draw(&rows, &self.shown).context("cannot use the terminal")?;
            self.shown = rows;
        }
        Ok(())
    }

    fn actions(&mut self, wait: Duration) -> Result<Vec<Action>> {
        let release = |(key, _)| Action::Release(key);
        let mut actions = Vec::from_iter(self.held.take_if(|(_, since)| since.elapsed() >= HOLD).map(release));
        if self.screen.is_none() {
            std::thread::sleep(wait);
            return Ok(actions);
        }
        if !event::poll(wait)? {
            return Ok(actions);
        }
        match event::read()? {
            Event::Resize(..) => self.shown.clear(),
            Event::Key(event) if event.kind == KeyEventKind::Release => {}
            Event::Key(
                KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }
                | KeyEvent { code: KeyCode::F(5), .. },
            ) => actions.push(Action::BreakIn),
            Event::Key(KeyEvent { code: KeyCode::Tab, .. }) => {
                self.is_turbo ^= true;
                actions.push(Action::Turbo(self.is_turbo));
            }
            Event::Key(event) => {
                if let Some(key) = translate(event) {
                    actions.extend(self.held.replace((key, Instant::now())).map(release));
                    actions.push(Action::Press(key));
                }
            }
            _ => {}
        }
        Ok(actions)
    }

    fn keep(&mut self, message: String) -> Option<String> {
        if self.screen.is_none() {
            return Some(message);
        }
        self.messages.push(message);
        None
    }
}

fn translate(event: KeyEvent) -> Option<Key> {
    Some(match (event.code, event.modifiers == KeyModifiers::CONTROL) {
        (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => Key::Enter,
        (KeyCode::Backspace | KeyCode::Delete, _) | (KeyCode::Char('h'), true) => Key::Delete,
        (KeyCode::Char(character), false) => Key::Char(character),
        (KeyCode::Left, _) => Key::Left,
        (KeyCode::Right, _) => Key::Right,
        (KeyCode::Up, _) => Key::Up,
        (KeyCode::Down, _) => Key::Down,
        (KeyCode::Esc, _) => Key::Break,
        (KeyCode::F(2), _) => Key::Edit,
        _ => return None,
    })
}

/// The screen's text, with inverse video put back: games use it to mark things.
fn rows(machine: &Machine) -> Vec<String> {
    let styled = |row, column, character: char| {
        let ink: u32 = machine.cell(row, column).rows.iter().map(|byte| byte.count_ones()).sum();
        if character.is_ascii_graphic() && ink > 32 {
            format!("{}{character}{}", Attribute::Reverse, Attribute::NoReverse)
        } else {
            character.to_string()
        }
    };
    let row = |(row, text): (u8, String)| {
        (0..32)
            .zip(console::printable(&text).chars())
            .map(|(column, character)| styled(row, column, character))
            .collect()
    };
    (0..).zip(machine.screen_text()).map(row).collect()
}

fn draw(rows: &[String], shown: &[String]) -> io::Result<()> {
    let height = terminal::size().ok().map(|(_, height)| usize::from(height)).filter(|&height| height > 0);
    // A short terminal loses the top of the screen, since prompts are at the bottom.
    let (hidden, height) = height.map_or((0, rows.len()), |height| (24_usize.saturating_sub(height), height));
    let mut out = Vec::new();
    if shown.is_empty() {
        queue!(out, Clear(ClearType::All))?;
    }
    for (y, (index, row)) in (0..).zip(rows.iter().enumerate().skip(hidden).take(height)) {
        if shown.get(index) != Some(row) {
            queue!(out, cursor::MoveTo(0, y), Print(row), Clear(ClearType::UntilNewLine))?;
        }
    }
    io::stdout().write_all(&out)?;
    io::stdout().flush()
}

/// Raw mode on the alternate screen, undone on drop so that errors and panics restore the terminal too.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<FullScreen> {
        terminal::enable_raw_mode()?;
        let restore = FullScreen;
        execute!(io::stdout(), terminal::EnterAlternateScreen, terminal::DisableLineWrap, cursor::Hide)?;
        Ok(restore)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, terminal::EnableLineWrap, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
