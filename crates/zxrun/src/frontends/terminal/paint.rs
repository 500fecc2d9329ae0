//! The escape codes that turn one frame into the next.

use std::io;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, Colors, Print, SetAttribute, SetColors};
use crossterm::terminal::{Clear, ClearType};

use super::frame::Frame;
use super::style::{Palette, Style};

/// `old` must have been made for a terminal of the same size. The terminal is in the plain style before and after.
pub fn changes(old: Option<&Frame>, new: &Frame, palette: Palette) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    // The picture also changes its width with the TS2068's video mode.
    let widths = |frame: &Frame| frame.picture.iter().map(Vec::len).collect::<Vec<_>>();
    let old = old.filter(|old| widths(old) == widths(new));
    if old.is_none() {
        queue!(out, Clear(ClearType::All))?;
    }
    let mut pen = Style::Plain;
    for (y, row) in new.picture.iter().enumerate() {
        let mut cursor = None;
        for (x, &(character, style)) in row.iter().enumerate() {
            if old.is_some_and(|old| old.picture[y][x] == (character, style)) {
                continue;
            }
            if cursor.replace(x + 1) != Some(x) {
                queue!(out, MoveTo(x as u16, y as u16))?;
            }
            change_pen(&mut out, &mut pen, style, palette)?;
            queue!(out, Print(character))?;
        }
    }
    change_pen(&mut out, &mut pen, Style::Plain, palette)?;

    let (x, top) = new.panel_at;
    let before = old.map_or(&[][..], |old| &old.panel);
    for y in (0..before.len().max(new.panel.len())).filter(|&y| before.get(y) != new.panel.get(y)) {
        let line = new.panel.get(y).map_or("", String::as_str);
        queue!(out, MoveTo(x as u16, (top + y) as u16), Clear(ClearType::UntilNewLine), Print(line))?;
    }
    Ok(out)
}

fn change_pen(out: &mut Vec<u8>, pen: &mut Style, style: Style, palette: Palette) -> io::Result<()> {
    if std::mem::replace(pen, style) == style {
        return Ok(());
    }
    match style {
        Style::Plain => queue!(out, SetAttribute(Attribute::Reset)),
        Style::Reverse => queue!(out, SetAttribute(Attribute::Reverse)),
        Style::Colours(front, back) => {
            queue!(out, SetColors(Colors::new(palette.colour(front), palette.colour(back))))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(rows: [&str; 2], panel: &[&str]) -> Frame {
        let picture = rows.map(|row| row.chars().map(|character| (character, Style::Plain)).collect()).to_vec();
        Frame { picture, panel_at: (6, 0), panel: panel.iter().map(|&line| line.into()).collect() }
    }

    #[test]
    fn only_what_changed_is_written() {
        let old = frame(["abcd", "efgh"], &["title", "note"]);
        let written = |new: &Frame| String::from_utf8(changes(Some(&old), new, Palette::None).unwrap()).unwrap();
        assert_eq!(written(&old), "");
        assert_eq!(written(&frame(["abcd", "eXYh"], &["title", "note"])), "\x1b[2;2HXY");
        assert_eq!(written(&frame(["abcd", "efgh"], &["title"])), "\x1b[2;7H\x1b[K");
    }

    #[test]
    fn a_picture_of_another_width_is_drawn_afresh() {
        let narrow = frame(["ab", "cd"], &[]);
        let wide = frame(["abcd", "efgh"], &[]);
        let written = |old, new| String::from_utf8(changes(Some(old), new, Palette::None).unwrap()).unwrap();
        assert_eq!(written(&narrow, &wide), "\x1b[2J\x1b[1;1Habcd\x1b[2;1Hefgh");
        assert_eq!(written(&wide, &narrow), "\x1b[2J\x1b[1;1Hab\x1b[2;1Hcd");
    }
}
