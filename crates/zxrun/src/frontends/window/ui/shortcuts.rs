//! The list of the PC's keys, which stands beside the picture while the keyboard is shown.

use zx_model::Family;
use zx_session::key_help;

use super::area::Area;
use super::canvas::{Canvas, Style};
use super::colour;

pub fn draw(canvas: &mut Canvas<'_>, area: Area, family: Family) {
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
