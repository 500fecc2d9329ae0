//! The list of the PC's keys, which stands beside the picture while the keyboard is shown.

use zx_model::Family;

use super::area::Area;
use super::canvas::{Canvas, Style};
use super::colour;

const OWN: [(&str, &str); 8] = [
    ("Shift-F1", "Menu"),
    ("Tab (held)", "Turbo"),
    ("F5", "Debugger"),
    ("F7, F8", "Screenshot, GIF"),
    ("F9", "Mute"),
    ("F10, F11", "Save the state, restore it"),
    ("F12 (held)", "Rewind"),
    ("Alt-Enter", "Full screen"),
];

const TYPING: [(&str, &str); 6] = [
    ("Insert", "Keywords by single keys"),
    ("F3, F4", "Graphics, inverse"),
    ("Up, Down", "Earlier lines, when spelled"),
    ("PgUp, PgDn", "Choose a line to edit"),
    ("F6, Ctrl-S", "Save as text"),
    ("Shift-Insert", "Paste"),
];

pub fn draw(canvas: &mut Canvas<'_>, area: Area, family: Family) {
    let mut machine = vec![("Left Ctrl", if family.is_zx81() { "SHIFT" } else { "CAPS SHIFT" })];
    machine.extend((!family.is_zx81()).then_some(("Right Ctrl", "SYMBOL SHIFT")));
    machine.extend([
        ("Backspace", if family.is_zx81() { "RUBOUT" } else { "DELETE" }),
        ("Esc", "BREAK"),
        ("F2", "EDIT"),
    ]);
    canvas.fill(area, colour::PANEL);
    let mut rows = area.inset(18.0, 8.0).rows(18.0);
    for (heading, keys) in [(&*format!("{family} keys"), &machine[..]), ("Typing", &TYPING), ("zxrun", &OWN)] {
        rows.next().into_iter().for_each(|row| canvas.text(row, heading, Style::bold(13.0, colour::TEXT)));
        for ((key, meaning), row) in keys.iter().zip(&mut rows) {
            let (left, right) = row.inset(10.0, 0.0).split_left(105.0);
            canvas.text(left, key, Style::plain(13.0, colour::ACCENT));
            canvas.text(right, meaning, Style::plain(13.0, colour::TEXT));
        }
    }
}
