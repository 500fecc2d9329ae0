//! What the television's beam shows beyond the cells: the TS2068's video mode, and the border line by line.

use zx_model::Model;

use crate::machine::Machine;
use crate::run::Wait;

/// T-states in a scan line. The frames of the Spectrum and the TS2068 are whole numbers of lines.
const LINE: u64 = 224;
const MOST_LINES: usize = (Model::Spectrum.frame() / LINE) as usize;

#[derive(Clone)]
pub struct Beam {
    /// The border of each of a frame's lines when the beam last passed, up to the latest change.
    colours: [u8; MOST_LINES],
    /// The first line, counted from power-on, that had the present colour.
    latest: Option<u64>,
    /// The same for the colour before it.
    earlier: Option<u64>,
}

impl Default for Beam {
    fn default() -> Beam {
        Beam { colours: [0; MOST_LINES], latest: None, earlier: None }
    }
}

impl Beam {
    /// Gives `colour` to the lines from the latest change up to `now`.
    fn sweep(&mut self, colour: u8, now: u64, lines: u64) {
        for line in self.latest.unwrap_or(0).max(now.saturating_sub(lines))..now {
            self.colours[(line % lines) as usize] = colour;
        }
    }
}

impl Machine {
    /// Called before the border takes this colour.
    pub(crate) fn note_border(&mut self, colour: u8) {
        if colour != self.ports.border && !self.model.is_zx81() {
            let now = self.clock.now().div_ceil(LINE);
            self.beam.sweep(self.ports.border, now, self.model.frame() / LINE);
            self.beam.earlier = self.beam.latest.replace(now);
        }
    }

    /// The border's colour on each of 240 scan lines: 24 above the screen, 192 beside it and 24 below.
    pub fn border_lines(&self) -> [u8; 240] {
        let (now, lines) = (self.clock.now().div_ceil(LINE), self.model.frame() / LINE);
        // A lone change is no stripe. And where the clock may stand still, the last frame must not stay for ever.
        let is_changing = self.beam.earlier.is_some_and(|earlier| now.saturating_sub(earlier) <= 2 * lines);
        if !is_changing || !matches!(self.interpreter.wait, None | Some(Wait::Pause(_) | Wait::Busy(_))) {
            return [self.ports.border; 240];
        }
        let mut beam = self.beam.clone();
        beam.sweep(self.ports.border, now, lines);
        let top = if self.model == Model::Ts2068 { 41 - 24 } else { 64 - 24 };
        std::array::from_fn(|line| beam.colours[top + line])
    }

    /// The TS2068's port 255, less the bits that have nothing to do with the picture. It is 0 on the other machines.
    pub fn video_mode(&self) -> u8 {
        self.ports.video & 0x3F
    }
}
