//! The line under the picture: what has happened, and the ways to the keyboard and the menu.

use zx_session::{Action, Binding, ControlsSource, Edit, Host, Mode, Speed, printable, wrapped};

use super::area::Area;
use super::canvas::{Canvas, Style, Target};
use super::colour;
use super::view::View;

pub const HEIGHT: f32 = 28.0;
const GAP: f32 = 6.0;

pub fn draw(canvas: &mut Canvas<'_>, area: Area, view: &View, note: Option<&str>) {
    canvas.fill(area, colour::BAR);
    let message = printable(note.or(view.state.as_deref()).unwrap_or("running"));
    let ink = if note.is_none() && view.is_at_fault { colour::FAULT } else { colour::TEXT };
    let style = Style::plain(13.0, ink);
    let mut rest = area.inset(GAP, 3.0);
    let wanted = canvas.measure(&message, style) + 2.0 * GAP;
    // A long message takes the room of every button but the first.
    for (count, (key, label, target)) in buttons(view).into_iter().enumerate() {
        let width = canvas.button_width(key, &label);
        if count > 0 && rest.width - width < wanted {
            break;
        }
        canvas.button(rest.split_right(width).1, key, &label, target);
        rest = rest.split_right(width + GAP).0;
    }
    rest = rest.inset(4.0, 0.0);
    if wanted <= rest.width + 2.0 * GAP {
        return canvas.text(rest, &message, style);
    }
    let style = Style::plain(11.0, ink);
    let fitting = message.chars().count() as f32 * rest.width * 0.96 / canvas.measure(&message, style);
    let rows = wrapped(&message, fitting as usize);
    let height = (HEIGHT - 2.0) / rows.len().min(2) as f32;
    for (row, text) in rest.inset(0.0, -2.5).rows(height).zip(rows) {
        canvas.text(row, text, style);
    }
}

/// The buttons are listed from the right.
fn buttons(view: &View) -> Vec<(&'static str, String, Target)> {
    let settings = &view.settings;
    let tape = &view.tape;
    let bound = |label: &str, action| (Host::Window.key_for(action), label.to_owned(), Target::Action(action));
    let mut buttons = vec![bound("Menu", Action::Menu), bound("Keyboard", Action::Help)];
    if view.mode == Mode::Prompt {
        let entry = if settings.has_keyword_entry { "Single-key keywords" } else { "Spelled keywords" };
        buttons.push(bound(entry, Action::Edit(Edit::Keywords)));
    }
    if view.mode == Mode::Running && view.controls.source != ControlsSource::Usual {
        let named = |(sign, binding): (&str, &Option<Binding>)| match binding.as_ref()?.label.as_str() {
            label if sign.trim().eq_ignore_ascii_case(label) => Some(sign.trim().to_owned()),
            label => Some(format!("{sign}{label}")),
        };
        let five = ["↑", "↓", "←", "→", "Fire "].into_iter().zip(&view.controls.five).filter_map(named);
        buttons.push(("", Vec::from_iter(five).join("  "), Target::JoystickMenu));
    }
    if !tape.blocks.is_empty() {
        let label = match tape.played == tape.blocks.len() {
            true => "Tape at its end".to_owned(),
            false => format!("Tape at {} of {}", tape.played + 1, tape.blocks.len()),
        };
        buttons.push(("", label, Target::TapeMenu));
    }
    if view.is_turbo || settings.speed != Speed::ORIGINAL {
        let speed = if view.is_turbo { Speed::MAX } else { settings.speed };
        buttons.push(("", format!("Speed {speed}"), Target::Action(Action::Menu)));
    }
    if settings.is_muted {
        buttons.push(bound("Muted", Action::Mute));
    }
    buttons
}
