//! What the television's beam shows beyond the screen's cells: the border, line by line.

use zx_model::{Hardware, Spec};

const MOST_LINES: usize = Hardware::Spectrum48.spec().lines as usize;
/// Scan lines of border that are shown above the screen, and again below it.
const SHOWN_BORDER: u64 = 24;
const WHITE: u8 = 7;

/// The border's colour and its recent past.
#[derive(Clone)]
pub struct Video {
    spec: &'static Spec,
    border: u8,
    /// The border of each of a frame's lines when the beam last passed, up to the latest change.
    colours: [u8; MOST_LINES],
    /// The first line, counted from power-on, that had the present colour.
    latest: Option<u64>,
    /// The first line that had the colour before that.
    earlier: Option<u64>,
}

impl Video {
    pub(crate) fn new(spec: &'static Spec) -> Video {
        Video { spec, border: WHITE, colours: [0; MOST_LINES], latest: None, earlier: None }
    }

    pub fn border(&self) -> u8 {
        self.border
    }

    pub(crate) fn set_border(&mut self, colour: u8, time: u64) {
        if colour != self.border {
            let line = time.div_ceil(self.spec.line);
            self.sweep(line);
            self.border = colour;
            self.earlier = self.latest.replace(line);
        }
    }

    /// Gives the present colour to the lines from the latest change up to `end`.
    fn sweep(&mut self, end: u64) {
        let lines = self.spec.lines;
        let count = end.saturating_sub(self.latest.unwrap_or(0)).min(lines) as usize;
        if count > 0 {
            let (this_frame, last_frame) = self.colours[..lines as usize].split_at_mut((end % lines) as usize);
            let (kept, wrapped) = (this_frame.len().saturating_sub(count), count.saturating_sub(this_frame.len()));
            this_frame[kept..].fill(self.border);
            if wrapped > 0 {
                let kept = last_frame.len() - wrapped;
                last_frame[kept..].fill(self.border);
            }
        }
    }

    /// The border's colour at `time` on each of 240 scan lines: 24 above the screen, 192 beside it and 24 below.
    pub fn border_lines(&self, time: u64) -> [u8; 240] {
        let line = time.div_ceil(self.spec.line);
        // A single change of colour is shown on the whole border, and not as a stripe.
        if self.earlier.is_none_or(|earlier| line.saturating_sub(earlier) > 2 * self.spec.lines) {
            return [self.border; 240];
        }
        let mut video = self.clone();
        video.sweep(line);
        std::array::from_fn(|shown| video.colours[(self.spec.top_lines - SHOWN_BORDER) as usize + shown])
    }
}
