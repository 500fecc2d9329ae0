//! The picture in real pixels, for a terminal with sixel or kitty graphics.

mod bitmap;
mod kitty;
mod layout;
mod sixel;

use std::io;
use std::time::{Duration, Instant};

use zx_media::Picture;

use self::bitmap::Bitmap;
pub use self::layout::{LEAST_PANEL, Layout, PANEL_GAP};
use super::query::Answers;
use crate::options::Graphics;

/// 25 pictures a second, less a margin so that a tick which comes a little early is not missed.
const LEAST_INTERVAL: Duration = Duration::from_millis(35);
const MOST_BYTES_A_SECOND: f64 = 500_000.0;
/// The VT340's cell is assumed for a terminal that is said to have graphics and does not give its own.
const USUAL_CELL: (usize, usize) = (10, 20);
const LARGEST_CELL: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Protocol {
    Sixel,
    Kitty,
}

pub struct Pixels {
    protocol: Protocol,
    /// A character's size at the start, for a terminal whose driver does not know it.
    first_cell: (usize, usize),
    /// What the terminal has on show, which is nothing once its screen is cleared.
    pub shown: Option<Bitmap>,
    due: Instant,
}

impl Pixels {
    /// `None` if the picture is to be in characters. `cell` is a character's size, if the driver knows it.
    pub fn choose(requested: Graphics, answers: &Answers, cell: Option<(usize, usize)>) -> Option<Pixels> {
        let cell = cell.filter(is_credible).or(answers.cell.filter(is_credible));
        let protocol = match requested {
            Graphics::Kitty => Protocol::Kitty,
            Graphics::Sixel => Protocol::Sixel,
            Graphics::Auto if cell.is_some() && answers.has_kitty_graphics => Protocol::Kitty,
            Graphics::Auto if cell.is_some() && answers.has_sixel => Protocol::Sixel,
            Graphics::Auto | Graphics::Text => return None,
        };
        Some(Pixels { protocol, first_cell: cell.unwrap_or(USUAL_CELL), shown: None, due: Instant::now() })
    }

    pub fn layout(&self, size: (usize, usize), cell: Option<(usize, usize)>, picture: &Picture) -> Option<Layout> {
        Layout::fit(size, cell.filter(is_credible).unwrap_or(self.first_cell), picture.is_wide())
    }

    /// What removes the picture, besides clearing the text.
    pub fn eraser(&self) -> &'static str {
        if self.protocol == Protocol::Kitty { kitty::ERASE } else { "" }
    }

    /// xterm keeps only sixteen sixel images, so it cannot repaint what another window has covered.
    pub fn is_lost_when_covered(&self) -> bool {
        self.protocol == Protocol::Sixel
    }

    /// Adds the codes that turn the last picture into this one.
    pub fn paint(&mut self, out: &mut Vec<u8>, picture: &Picture, layout: Layout) -> io::Result<()> {
        let bitmap = Bitmap::of(picture, layout);
        let changes = bitmap.changes(self.shown.as_ref().filter(|shown| shown.layout == layout));
        let bitmap = self.shown.insert(bitmap);
        match self.protocol {
            Protocol::Sixel => sixel::paint(out, bitmap, &changes),
            Protocol::Kitty => kitty::paint(out, bitmap, &changes),
        }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// Puts off the next picture, so that a slow terminal or line leaves the program at least half of the time.
    pub fn note_sent(&mut self, bytes: usize, began: Instant) {
        let on_the_line = Duration::from_secs_f64(bytes as f64 / MOST_BYTES_A_SECOND);
        self.due = began + LEAST_INTERVAL.max(on_the_line).max(2 * began.elapsed());
    }
}

fn is_credible(&(width, height): &(usize, usize)) -> bool {
    [width, height].iter().all(|length| (1..=LARGEST_CELL).contains(length))
}
