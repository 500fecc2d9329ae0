//! What the window shows of earlier runs: their words and pictures, and the cards that offer them.

use std::path::Path;

use zx_media::Picture;
use zx_session::{Action, Host, Recent, StateKind, StateView, Thumbnail, files, recent_programs};

use super::area::Area;
use super::canvas::{Canvas, Style, Target};
use super::colour;
use crate::disk::Disk;
use crate::{built_in, console, memory};

/// Those whose files are still there.
pub fn recent() -> Vec<Recent> {
    let mut recent = memory::folder().map_or_else(Vec::new, |folder| recent_programs(&Disk::ReadOnly, &folder));
    recent.retain(|it| it.path.is_file() || built_in::listing(&it.path).is_some());
    recent
}

/// A project's main listing goes by its folder.
pub fn name_of(recent: &Recent) -> String {
    let path = recent.path.parent().filter(|_| recent.path.ends_with(zx_project::MAIN_FILE)).unwrap_or(&recent.path);
    let name = files::name(path.file_name().map_or(path, Path::new));
    recent.program.as_ref().map_or(name.clone(), |program| format!("{name}: {program}"))
}

pub fn how_long_ago(date: u64) -> String {
    const UNITS: [(u64, &str); 3] = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let seconds = memory::date().saturating_sub(date);
    let unit = UNITS.into_iter().find(|&(length, _)| seconds >= length);
    unit.map_or("just now".to_owned(), |(length, unit)| {
        format!("{} ago", console::counted((seconds / length) as usize, unit))
    })
}

pub fn title_of(state: &StateView) -> String {
    let what = match state.kind {
        StateKind::Saved => "Saved",
        StateKind::Left => "Left",
        StateKind::Replaced => "Before a restart or a restored state,",
    };
    format!("{what} {}", how_long_ago(state.date))
}

pub fn detail_of(state: &StateView) -> String {
    match state.thumbnail {
        None => "cannot be read".to_owned(),
        Some(_) => format!("{}:{:02} into the run", state.seconds / 60, state.seconds % 60),
    }
}

pub fn draw_thumbnail(canvas: &mut Canvas<'_>, area: Area, thumbnail: Option<&Thumbnail>) {
    let palette = Picture::palette();
    match thumbnail {
        Some(Thumbnail(numbers)) => {
            canvas.image(area, Thumbnail::SIZE, |at| palette.as_chunks().0[usize::from(numbers[at])])
        }
        None => canvas.fill(area, colour::RAISED),
    }
}

/// The card stands in a corner, and the program runs on behind it.
pub fn draw_offer(canvas: &mut Canvas<'_>, area: Area, state: &StateView) {
    let card = area.inset(14.0, 14.0).split_bottom(120.0).1.split_right(400.0).1;
    canvas.rounded(card, 10.0, colour::PANEL);
    canvas.target(card, Target::Action(Action::GoOn));
    let (picture, words) = card.inset(12.0, 12.0).split_left(128.0);
    draw_thumbnail(canvas, picture, state.thumbnail.as_ref());
    let (title, rest) = words.split_left(14.0).1.split_top(28.0);
    canvas.text(title, &format!("You left this {}", how_long_ago(state.date)), Style::bold(15.0, colour::TEXT));
    let (detail, button) = rest.split_bottom(32.0);
    canvas.text(detail.split_top(22.0).0, &detail_of(state), Style::plain(13.0, colour::FAINT));
    canvas.button(button, Host::Window.key_for(Action::GoOn), "Go on from there", Target::Action(Action::GoOn));
}

/// A row of pictures under the welcome card.
pub fn draw_recent(canvas: &mut Canvas<'_>, area: Area, recent: &[Recent]) {
    const WIDTH: f32 = 130.0;
    let recent = &recent[..recent.len().min(4)];
    let (_, below) = area.split_top(area.height / 2.0 + 135.0);
    let mut rest = below.split_top(128.0).0.middle(WIDTH * recent.len() as f32, 128.0);
    canvas.rounded(rest, 10.0, colour::PANEL);
    for program in recent {
        let tile;
        (tile, rest) = rest.split_left(WIDTH);
        if canvas.target(tile, Target::Open(program.path.clone(), program.program.clone())) {
            canvas.rounded(tile, 10.0, colour::CHOSEN);
        }
        let (picture, name) = tile.inset(9.0, 9.0).split_top(84.0);
        draw_thumbnail(canvas, picture, program.latest.as_ref().and_then(|state| state.thumbnail.as_ref()));
        canvas.text(name, &zx_session::printable(&name_of(program)), Style::plain(12.0, colour::TEXT).centred());
    }
}
