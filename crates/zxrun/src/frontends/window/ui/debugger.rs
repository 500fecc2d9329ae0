//! The listing, the variables and the stack beside the picture, and the keys that step.

use std::time::{Duration, Instant};

use zx_listing::ListedLine;
use zx_machine::Key;
use zx_session::{Action, DEBUGGER_KEYS, Host, Inspection, Mode, Session, printable, wording};

use super::area::Area;
use super::canvas::{Canvas, Style, Target};
use super::colour;
use super::pages::key_name;

pub const WIDTH: f32 = 400.0;
pub const STATE_HEIGHT: f32 = 300.0;
const ROW: f32 = 18.0;
const SIZE: f32 = 13.0;
const GUTTER: f32 = 58.0;
const REFRESH: Duration = Duration::from_millis(200);

pub struct DebuggerPanel {
    pub inspection: Inspection,
    /// The variables at the stop before this one.
    earlier: Vec<(String, String)>,
    /// The machine's time as it was looked at, and when that was.
    seen: (u64, Instant),
    /// Lines by which the user has moved the listing from the statement, and the variables from their start.
    scroll: isize,
    variables_scroll: usize,
}

impl DebuggerPanel {
    pub fn new(session: &Session) -> DebuggerPanel {
        let inspection = session.inspect();
        let earlier = inspection.variables.clone();
        let seen = (session.machine().time(), Instant::now());
        DebuggerPanel { inspection, earlier, seen, scroll: 0, variables_scroll: 0 }
    }

    /// Looks at the session again if that is due, and returns whether anything has changed.
    pub fn follow(&mut self, session: &Session, is_stale: bool) -> bool {
        let time = session.machine().time();
        let has_moved = session.mode() == Mode::Stopped && time != self.seen.0;
        // A command at the terminal may have changed a variable or a breakpoint.
        if !has_moved && !is_stale && self.seen.1.elapsed() < REFRESH {
            return false;
        }
        let old = std::mem::replace(&mut self.inspection, session.inspect());
        self.seen = (time, Instant::now());
        let has_changed = old != self.inspection;
        if old.steps != self.inspection.steps {
            self.earlier = old.variables;
            self.scroll = 0;
        }
        has_changed
    }

    /// The command that a key gives. In machine code a step is an instruction.
    pub fn command(&self, action: Action) -> Option<&'static str> {
        let key = match action {
            Action::Press(key) => key,
            Action::BreakIn => Key::Enter,
            _ => return None,
        };
        Some(match DEBUGGER_KEYS.iter().find(|known| known.0 == key)?.2 {
            "step" if !self.inspection.code.is_empty() => "stepi",
            "back" if !self.inspection.code.is_empty() => "reverse-stepi",
            command => command,
        })
    }

    fn current(&self) -> usize {
        self.inspection.lines.iter().position(|line| line.number == self.inspection.site.line).unwrap_or(0)
    }

    pub fn scroll_listing(&mut self, by: isize) {
        let current = self.current() as isize;
        let last = self.inspection.lines.len().saturating_sub(1) as isize;
        self.scroll = (self.scroll + by).clamp(-current, last - current);
    }

    pub fn scroll_variables(&mut self, by: isize) {
        let last = self.inspection.variables.len().saturating_sub(1);
        self.variables_scroll = self.variables_scroll.saturating_add_signed(by).min(last);
    }

    pub fn draw_listing(&self, canvas: &mut Canvas<'_>, area: Area, takes_keys: bool) {
        canvas.fill(area, colour::PANEL);
        let (buttons, rest) = area.split_top(66.0);
        let buttons = buttons.inset(5.0, 5.0);
        for (at, (key, label, _)) in DEBUGGER_KEYS.into_iter().enumerate() {
            let width = buttons.width / 4.0;
            let height = buttons.height / 2.0;
            let place = buttons.part((at % 4) as f32 * width, (at / 4) as f32 * height, width, height).inset(2.0, 2.0);
            if takes_keys {
                canvas.button(place, &button_key(key), label, Target::Action(Action::Press(key)));
            } else if key == Key::Enter {
                canvas.button(place, Host::Window.key_for(Action::BreakIn), "Stop", Target::Action(Action::BreakIn));
            } else {
                canvas.text(place, label, Style::plain(12.0, colour::RAISED).centred());
            }
        }
        let (listing, foot) = rest.split_bottom(22.0);
        let step = wording::step(self.inspection.steps, self.inspection.is_in_the_past);
        let style = Style::plain(11.0, colour::FAINT);
        canvas.text(foot.inset(8.0, 0.0), &format!("Step {step}"), style);
        canvas.text(foot.inset(8.0, 0.0), "A click sets a breakpoint", style.right());

        let pitch = canvas.measure("0", Style::fixed(SIZE, 0));
        let columns = ((listing.width - GUTTER - 6.0) / pitch).max(1.0) as usize;
        let lines = &self.inspection.lines;
        let height = |line: &ListedLine| line.text.chars().count().div_ceil(columns).max(1);
        // The line of interest stands a third of the way down, unless the whole program fits.
        let focus = self.current().saturating_add_signed(self.scroll).min(lines.len());
        let mut rows = listing.rows(ROW);
        let mut above = rows.len().saturating_sub(lines[focus..].iter().map(height).sum()).max(rows.len() / 3);
        let mut first = focus;
        while first > 0 && height(&lines[first - 1]) <= above {
            first -= 1;
            above -= height(&lines[first]);
        }
        for line in &lines[first..] {
            let rows = Vec::from_iter(rows.by_ref().take(height(line)));
            if rows.is_empty() {
                break;
            }
            self.draw_line(canvas, &rows, line, columns, pitch);
        }
    }

    fn draw_line(&self, canvas: &mut Canvas<'_>, rows: &[Area], line: &ListedLine, columns: usize, pitch: f32) {
        let site = self.inspection.site;
        let whole = Area { height: rows.len() as f32 * ROW, ..rows[0] };
        let breakpoint = self.inspection.breakpoints.iter().find(|(_, site)| site.line == line.number);
        let command = breakpoint.map_or(format!("break {}", line.number), |(id, _)| format!("delete {id}"));
        if canvas.target(whole, Target::Command(command)) || line.number == site.line {
            canvas.fill(whole, colour::RAISED);
        }
        if breakpoint.is_some() {
            canvas.rounded(rows[0].part(6.0, 4.0, 10.0, 10.0), 5.0, colour::BREAKPOINT);
        }
        let number = rows[0].split_left(GUTTER - 8.0).0;
        canvas.text(number, &line.number.to_string(), Style::fixed(SIZE, colour::FAINT).right());
        let statement = line.statements.iter().find(|it| line.number == site.line && it.0 == site.statement);
        let characters = Vec::from_iter(line.text.char_indices());
        for (row, piece) in rows.iter().zip(characters.chunks(columns)) {
            let text = row.split_left(GUTTER).1;
            if let Some((_, range)) = statement {
                let [first, end] =
                    [range.start, range.end].map(|offset| piece.partition_point(|it| it.0 < offset) as f32);
                canvas.fill(text.part(first * pitch, 0.0, (end - first) * pitch, ROW), colour::CHOSEN);
            }
            canvas.text(text, &String::from_iter(piece.iter().map(|it| it.1)), Style::fixed(SIZE, colour::TEXT));
        }
    }

    pub fn draw_state(&self, canvas: &mut Canvas<'_>, area: Area) {
        canvas.fill(area, colour::BAR);
        canvas.target(area, Target::Nothing);
        let (left, right) = area.inset(6.0, 6.0).split_left(area.width * 0.48);
        let Inspection { variables, stack, code, .. } = &self.inspection;
        let variables = variables.iter().skip(self.variables_scroll).map(|variable| {
            let ink = if self.earlier.contains(variable) { colour::TEXT } else { colour::CHANGED };
            (wording::variable(&variable.0, &variable.1), ink)
        });
        let plain = |lines: &[String]| Vec::from_iter(lines.iter().take(64).map(|line| (line.clone(), colour::TEXT)));
        if code.is_empty() {
            draw_list(canvas, left, "Variables", variables);
            draw_list(canvas, right, "GO SUB stack", plain(stack).into_iter());
        } else {
            draw_list(canvas, area.inset(6.0, 6.0), "Machine code", plain(code).into_iter());
        }
    }
}

/// A button has little room, so it shows a sign for the key where there is one.
fn button_key(key: Key) -> String {
    match key {
        Key::Left | Key::Right | Key::Up | Key::Down => key_name(key),
        Key::Delete => "⌫".to_owned(),
        _ => Host::Window.key_for(Action::Press(key)).to_owned(),
    }
}

fn draw_list(canvas: &mut Canvas<'_>, area: Area, heading: &str, lines: impl ExactSizeIterator<Item = (String, u32)>) {
    let (top, rest) = area.inset(6.0, 0.0).split_top(24.0);
    canvas.text(top, heading, Style::bold(SIZE, colour::ACCENT));
    if let more @ 1.. = lines.len().saturating_sub(rest.rows(ROW).len()) {
        canvas.text(top, &format!("{more} more"), Style::plain(11.0, colour::FAINT).right());
    }
    for (row, (text, ink)) in rest.rows(ROW).zip(lines) {
        canvas.text(row, &printable(&text), Style::fixed(SIZE, ink));
    }
}
