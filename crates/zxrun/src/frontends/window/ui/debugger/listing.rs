//! The buttons, and the lines of BASIC or the rows of machine code.

use zx_listing::{Glyph, ListedLine};
use zx_machine::Key;
use zx_session::{Action, CodeView, DEBUGGER_KEYS, Host, wording};

use super::panel::DebuggerPanel;
use super::text::{self, ROW, SIZE};
use crate::frontends::window::ui::area::Area;
use crate::frontends::window::ui::canvas::{Canvas, Style, Target};
use crate::frontends::window::ui::colour;
use crate::frontends::window::ui::pages::key_name;

pub const WIDTH: f32 = 400.0;
const GUTTER: f32 = 58.0;

/// A button has little room, so it shows a sign for the key where there is one.
fn button_key(action: Action) -> String {
    match action {
        Action::Press(key @ (Key::Left | Key::Right | Key::Up | Key::Down)) => key_name(key),
        Action::Press(Key::Delete) => "⌫".to_owned(),
        _ => Host::Window.key_for(action).to_owned(),
    }
}

fn draw_buttons(canvas: &mut Canvas<'_>, area: Area, takes_keys: bool) {
    let height = area.height / 3.0;
    let rows = [&DEBUGGER_KEYS[..4], &DEBUGGER_KEYS[4..7], &DEBUGGER_KEYS[7..]];
    for (row, buttons) in area.rows(height - 0.01).zip(rows) {
        let width = row.width / buttons.len() as f32;
        for (at, &(action, label, _)) in buttons.iter().enumerate() {
            let place = row.part(at as f32 * width, 0.0, width, height).inset(2.0, 2.0);
            if takes_keys {
                canvas.button(place, &button_key(action), label, Target::Action(action));
            } else if action == Action::Press(Key::Enter) {
                canvas.button(place, Host::Window.key_for(Action::BreakIn), "Stop", Target::Action(Action::BreakIn));
            } else {
                canvas.text(place, label, Style::plain(12.0, colour::RAISED).centred());
            }
        }
    }
}

/// `place` is what `break` takes for these rows, if anything.
fn draw_gutter(canvas: &mut Canvas<'_>, rows: Area, margin: &str, place: Option<&str>, breakpoint: Option<u32>) {
    let command = breakpoint.map(|id| format!("delete {id}")).or(place.map(|place| format!("break {place}")));
    if command.is_some_and(|command| canvas.target(rows, Target::Command(command))) {
        canvas.fill(rows, colour::RAISED);
    }
    if breakpoint.is_some() {
        canvas.rounded(rows.part(6.0, 4.0, 10.0, 10.0), 5.0, colour::BREAKPOINT);
    }
    canvas.text(rows.part(0.0, 0.0, GUTTER - 8.0, ROW), margin, Style::fixed(SIZE, colour::FAINT).right());
}

impl DebuggerPanel {
    pub fn draw_listing(&self, canvas: &mut Canvas<'_>, area: Area, takes_keys: bool) {
        canvas.fill(area, colour::PANEL);
        let (buttons, rest) = area.split_top(94.0);
        draw_buttons(canvas, buttons.inset(5.0, 5.0), takes_keys);
        let (listing, foot) = rest.split_bottom(22.0);
        let step = wording::step(self.inspection.steps, self.inspection.is_in_the_past);
        let style = Style::plain(11.0, colour::FAINT);
        canvas.text(foot.inset(8.0, 0.0), &format!("Step {step}"), style);
        canvas.text(foot.inset(8.0, 0.0), "A click sets a breakpoint", style.right());
        match &self.inspection.code {
            Some(code) => self.draw_code(canvas, listing, code),
            None => self.draw_lines(canvas, listing),
        }
    }

    fn draw_code(&self, canvas: &mut Canvas<'_>, area: Area, code: &CodeView) {
        let (heading, rest) = area.split_top(24.0);
        let name = code.file.as_deref().map_or("Machine code", |file| file.rsplit(['/', '\\']).next().unwrap_or(file));
        canvas.text(heading.inset(8.0, 0.0), name, Style::bold(SIZE, colour::ACCENT));
        let (listing, foot) = rest.split_bottom(2.0 * ROW + 2.0);
        for (row, line) in foot.inset(8.0, 0.0).rows(ROW).zip(&code.time) {
            canvas.text(row, line, Style::plain(11.0, colour::FAINT));
        }
        let rows = listing.rows(ROW);
        let focus = code.current.saturating_add_signed(self.scroll);
        let first = focus.saturating_sub(rows.len() / 3).min(code.rows.len().saturating_sub(rows.len()));
        for (row, (index, own)) in rows.zip(code.rows.iter().enumerate().skip(first)) {
            draw_gutter(canvas, row, &own.margin, own.place.as_deref(), own.breakpoint);
            let words = row.split_left(GUTTER).1;
            if index == code.current {
                canvas.fill(words, colour::CHOSEN);
            }
            let (statement, remark) = own
                .text
                .split_at(own.text.find(" ;").or(own.text.starts_with(';').then_some(0)).unwrap_or(own.text.len()));
            let width = canvas.measure(statement, Style::fixed(SIZE, 0));
            canvas.text(words, statement, Style::fixed(SIZE, colour::TEXT));
            canvas.text(words.split_left(width).1, remark, Style::fixed(SIZE, colour::FAINT));
        }
    }

    fn draw_lines(&self, canvas: &mut Canvas<'_>, area: Area) {
        let columns = ((area.width - GUTTER - 6.0) / text::pitch(canvas)).max(1.0) as usize;
        let lines = &self.inspection.lines;
        let glyphs = |line: &ListedLine| zx_listing::glyphs(self.inspection.family, &line.text);
        let height = |line: &ListedLine| text::wrap(&glyphs(line), columns).len();
        // The line of interest stands a third of the way down, unless the whole program fits.
        let focus = self.current().0.saturating_add_signed(self.scroll).min(lines.len());
        let mut rows = area.rows(ROW);
        let below: usize = lines[focus..].iter().take(rows.len()).map(height).sum();
        let mut above = rows.len().saturating_sub(below).max(rows.len() / 3);
        let mut first = focus;
        while first > 0 && height(&lines[first - 1]) <= above {
            first -= 1;
            above -= height(&lines[first]);
        }
        for line in &lines[first..] {
            let glyphs = glyphs(line);
            let pieces = Vec::from_iter(text::wrap(&glyphs, columns).into_iter().zip(rows.by_ref()));
            if pieces.is_empty() {
                break;
            }
            self.draw_line(canvas, &pieces, line);
        }
    }

    fn draw_line(&self, canvas: &mut Canvas<'_>, pieces: &[(&[Glyph], Area)], line: &ListedLine) {
        let site = self.inspection.site;
        let pitch = text::pitch(canvas);
        let whole = Area { height: pieces.len() as f32 * ROW, ..pieces[0].1 };
        if line.number == site.line {
            canvas.fill(whole, colour::RAISED);
        }
        let breakpoint = self.inspection.breakpoints.iter().find(|(_, site)| site.line == line.number);
        let number = line.number.to_string();
        draw_gutter(canvas, whole, &number, Some(&number), breakpoint.map(|&(id, _)| id));
        let statement = line.statements.iter().find(|it| line.number == site.line && it.0 == site.statement);
        for (piece, row) in pieces {
            let words = row.split_left(GUTTER).1;
            if let Some((_, range)) = statement {
                let [first, end] =
                    [range.start, range.end].map(|offset| piece.partition_point(|it| it.offset < offset) as f32);
                canvas.fill(words.part(first * pitch, 0.0, (end - first) * pitch, ROW), colour::CHOSEN);
            }
            text::draw(canvas, words, piece, colour::TEXT);
        }
    }
}
