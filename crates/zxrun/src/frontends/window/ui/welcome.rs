//! What stands on the empty screen of a machine just switched on, until the first key.

use zx_model::Hardware;
use zx_session::{Action, Edit, Host};

use super::area::Area;
use super::canvas::{Canvas, Style};
use super::colour;
use super::target::Target;

pub fn draw(canvas: &mut Canvas<'_>, area: Area, hardware: Hardware, has_keyword_entry: bool) {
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
