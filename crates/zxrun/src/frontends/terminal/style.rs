//! The colours that a terminal has, and those of one character.

use std::io;

use crossterm::style::Color;

use crate::console;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Palette {
    #[default]
    None,
    Indexed,
    True,
}

impl Palette {
    pub fn of_terminal() -> Palette {
        match std::env::var("COLORTERM").as_deref() {
            _ if !console::takes_colour(&io::stdout()) => Palette::None,
            Ok("truecolor" | "24bit") => Palette::True,
            _ => Palette::Indexed,
        }
    }

    /// The bits of `number` are blue, red, green and bright.
    pub fn colour(self, number: u8) -> Color {
        let blue = number & 1;
        let red = number >> 1 & 1;
        let green = number >> 2 & 1;
        let is_bright = number & 8 != 0;
        if self == Palette::True {
            let level = if is_bright { 0xFF } else { 0xD7 };
            return Color::Rgb { r: red * level, g: green * level, b: blue * level };
        }
        // The colour cube has those very levels, and themes leave it alone, unlike the first sixteen colours.
        Color::AnsiValue(16 + (36 * red + 6 * green + blue) * if is_bright { 5 } else { 4 })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    Reverse,
    /// The foreground and the background.
    Colours(u8, u8),
}
