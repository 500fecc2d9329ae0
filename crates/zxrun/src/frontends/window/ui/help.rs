//! Help for a newcomer: the welcome card, and the list of the PC's keys.

use zx_model::{Family, Hardware};
use zx_session::{Action, Edit, Host, key_help};

use super::area::Area;
use super::canvas::{Canvas, Style, Target};
use super::colour;

/// The card stands on the empty screen of a machine just switched on, until the first key.
pub fn draw_welcome(canvas: &mut Canvas<'_>, area: Area, hardware: Hardware, has_keyword_entry: bool) {
    let card = area.middle(520.0, 250.0);
    canvas.rounded(card, 10.0, colour::PANEL);
    let (heading, rest) = card.inset(28.0, 20.0).split_top(44.0);
    canvas.text(heading, &format!("This is a {hardware}"), Style::bold(22.0, colour::TEXT));
    let (examples, buttons) = rest.split_bottom(34.0);
    let spelled = [
        ("print 6*7", "is done at once, with Enter"),
        ("10 print \"hello\"", "is kept for run"),
        ("help", "tells more"),
    ];
    let keyed = [
        ("p6*7", "P gives PRINT, and Enter does it"),
        ("10p\"hello\"", "is kept for R, which is RUN"),
        (Host::Window.key_for(Action::Edit(Edit::Keywords)), "spells keywords out"),
    ];
    let hints = if has_keyword_entry { keyed } else { spelled };
    for (row, (typed, meaning)) in examples.inset(0.0, 10.0).rows(32.0).zip(hints) {
        let (left, right) = row.split_left(190.0);
        canvas.text(left, typed, Style::fixed(16.0, colour::CHANGED));
        canvas.text(right, meaning, Style::plain(15.0, colour::TEXT));
    }
    let (left, right) = buttons.split_left(buttons.width * 0.58);
    let mut button =
        |area, label, action| canvas.button(area, Host::Window.key_for(action), label, Target::Action(action));
    button(left.split_right(10.0).0, "Menu: files, demos, machines", Action::Menu);
    button(right, "The machine's keyboard", Action::Help);
}

/// The list stands beside the picture while the keyboard is shown.
pub fn draw_shortcuts(canvas: &mut Canvas<'_>, area: Area, family: Family) {
    canvas.fill(area, colour::PANEL);
    let mut rows = area.inset(18.0, 8.0).rows(18.0);
    for (heading, keys) in key_help::window(family) {
        let Some(row) = rows.next() else { break };
        canvas.text(row, &heading, Style::bold(13.0, colour::TEXT));
        for ((key, meaning), row) in keys.iter().zip(&mut rows) {
            let (left, right) = row.inset(10.0, 0.0).split_left(105.0);
            canvas.text(left, key, Style::plain(13.0, colour::ACCENT));
            canvas.text(right, meaning, Style::plain(13.0, colour::TEXT));
        }
    }
}
