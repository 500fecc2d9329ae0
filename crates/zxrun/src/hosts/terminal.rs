//! The host for a terminal with no display: the screen as text.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::{Attribute, Print};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};
use zx_machine::{Key, Machine};

use crate::ending::Ending;
use crate::folders::Folders;
use crate::live::Session;
use crate::{console, interrupt};

/// Terminals report no releases, so a key counts as down for this long.
const HOLD: Duration = Duration::from_millis(120);

pub fn is_available() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && !console::is_dumb()
}

pub fn run(mut session: Session, title: &str, folders: &mut Folders) -> Result<Ending> {
    let mut messages = Vec::new();
    let ending = FullScreen::enter().and_then(|_restore| play(&mut session, title, folders, &mut messages));
    // The alternate screen has gone, so this copy is the one that stays up.
    console::print(&console::lines(&session.machine.screen_text()))?;
    messages.iter().for_each(|message| console::note(message));
    ending.context("cannot use the terminal")
}

fn play(session: &mut Session, title: &str, folders: &mut Folders, messages: &mut Vec<String>) -> io::Result<Ending> {
    let mut shown = Vec::new();
    let mut held: Option<(Key, Instant)> = None;
    while !interrupt::requested() {
        session.tick();
        messages.extend(session.serve(folders));
        if let Some(stop) = session.stop() {
            return Ok(Ending::Machine(stop));
        }
        let mut rows = rows(&session.machine);
        let turbo = if session.turbo { "on" } else { "off" };
        rows.push(format!("{title}  Esc: BREAK  Tab: turbo ({turbo})  Ctrl-C: quit"));
        rows.extend(messages.last().map(|message| console::printable(message)));
        if rows != shown {
            draw(&rows, &shown)?;
            shown = rows;
        }

        if let Some((key, _)) = held.take_if(|(_, since)| since.elapsed() >= HOLD) {
            session.machine.release(key);
        }
        if !event::poll(session.time_to_next_tick())? {
            continue;
        }
        match event::read()? {
            Event::Resize(..) => shown.clear(),
            Event::Key(event) if event.kind == KeyEventKind::Release => {}
            Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => break,
            Event::Key(KeyEvent { code: KeyCode::Tab, .. }) => session.turbo ^= true,
            Event::Key(event) => {
                if let Some(key) = translate(event).filter(|key| key.exists_on(session.machine.model())) {
                    if let Some((earlier, _)) = held.replace((key, Instant::now())) {
                        session.machine.release(earlier);
                    }
                    session.machine.press(key);
                }
            }
            _ => {}
        }
    }
    Ok(Ending::Interrupted)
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
