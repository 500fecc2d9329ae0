//! The picture of the machine's keyboard, and clicking it.

use zx_machine::{Key, KeyMode};
use zx_model::Family;
use zx_session::{Action, Keycap, keycaps};

use super::area::Area;
use super::canvas::{Canvas, Style, Target};
use super::colour::{self, blend};

pub const HEIGHT: f32 = 300.0;
const PITCH: (f32, f32) = (87.0, 70.0);
const CAP: (f32, f32) = (80.0, 39.0);
const LEGEND: f32 = 13.0;
/// How far each row starts to the right, in keys. The last row's outer keys are wider instead.
const STAGGER: [f32; 4] = [0.0, 0.5, 0.75, 0.25];

struct Palette {
    case: u32,
    cap: u32,
    on_cap: u32,
    shifted: u32,
    on_case: u32,
    extended: u32,
    extended_shifted: u32,
}

const SPECTRUM: Palette = Palette {
    case: 0x121316,
    cap: 0x46505C,
    on_cap: 0xFFFFFF,
    shifted: 0xFFA79E,
    on_case: 0xFFFFFF,
    extended: 0x62D686,
    extended_shifted: 0xFF7A70,
};
const ZX81: Palette = Palette { cap: 0xE9E7E0, on_cap: 0x111111, shifted: 0xC21F16, extended: 0xC9CCD2, ..SPECTRUM };
const TS2068: Palette = Palette {
    case: 0xB9BCC2,
    cap: 0xF4F4F2,
    on_case: 0x111111,
    extended: 0x0B5528,
    extended_shifted: 0x96130C,
    ..ZX81
};

pub struct OnScreenKeyboard {
    pub family: Family,
    caps: Vec<Keycap>,
    /// A clicked shift stays down for the next key.
    latched: Vec<Key>,
    /// The key under the mouse's button, and those that the PC's keys hold.
    clicked: Option<Key>,
    held: Vec<Key>,
}

fn is_shift(key: Key) -> bool {
    matches!(key, Key::CapsShift | Key::SymbolShift)
}

impl OnScreenKeyboard {
    pub fn new(family: Family) -> OnScreenKeyboard {
        OnScreenKeyboard { family, caps: keycaps(family), latched: Vec::new(), clicked: None, held: Vec::new() }
    }

    pub fn observe(&mut self, action: Action) {
        let small = |key| if let Key::Char(typed) = key { Key::Char(typed.to_ascii_lowercase()) } else { key };
        match action {
            Action::Press(key) => self.held.push(small(key)),
            Action::Release(key) => self.held.retain(|&held| held != small(key)),
            _ => {}
        }
    }

    pub fn click(&mut self, key: Key, actions: &mut Vec<Action>) {
        if self.latched.contains(&key) {
            self.latched.retain(|&latched| latched != key);
            return actions.push(Action::Release(key));
        }
        actions.push(if is_shift(key) { Action::Press(key) } else { Action::Click(key) });
        match is_shift(key) && self.latched.is_empty() {
            true => self.latched.push(key),
            false => self.clicked = Some(key),
        }
    }

    /// Presses all that it takes to have a legend that stands beside a key.
    pub fn click_legend(&mut self, key: Key, shift: Option<Key>, changes_mode: bool, actions: &mut Vec<Action>) {
        self.unlatch(actions);
        if changes_mode {
            let chord = [Key::CapsShift, if self.family.is_zx81() { Key::Enter } else { Key::SymbolShift }];
            actions.extend(chord.map(Action::Press).into_iter().chain(chord.map(Action::Release)));
        }
        for key in shift.into_iter().chain([key]) {
            self.click(key, actions);
        }
    }

    pub fn release_click(&mut self, actions: &mut Vec<Action>) {
        if let Some(key) = self.clicked.take() {
            actions.push(Action::Release(key));
            self.unlatch(actions);
        }
    }

    pub fn unlatch(&mut self, actions: &mut Vec<Action>) {
        actions.extend(self.clicked.take().into_iter().chain(self.latched.drain(..)).map(Action::Release));
    }

    fn is_down(&self, key: Key) -> bool {
        self.clicked == Some(key) || self.latched.contains(&key) || self.held.contains(&key)
    }

    fn palette(&self) -> &'static Palette {
        match self.family {
            Family::Zx81 => &ZX81,
            Family::Spectrum => &SPECTRUM,
            Family::Ts2068 => &TS2068,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Area, mode: KeyMode) {
        canvas.fill(area, self.palette().case);
        let keys = area.middle(10.75 * PITCH.0 + CAP.0 - PITCH.0, HEIGHT);
        for (at, cap) in self.caps.iter().enumerate() {
            let row = at / 10;
            let column = at % 10;
            let (left, extra) = match (row, column) {
                (3, 0) => (0.0, 0.25),
                (3, 9) => (9.25, 0.5),
                _ => (column as f32 + STAGGER[row], 0.0),
            };
            let top = 2.0 * LEGEND + 6.0 + row as f32 * PITCH.1;
            let place = keys.part(left * PITCH.0, top, CAP.0 + extra * PITCH.0, CAP.1);
            self.draw_cap(canvas, place, cap, mode);
            self.draw_legends(canvas, place, cap, mode);
        }
    }

    fn shift(&self) -> Key {
        if self.family.is_zx81() { Key::CapsShift } else { Key::SymbolShift }
    }

    /// A legend fades while a mode or a shift is on that does not lead to it.
    fn ink(&self, colour: u32, ground: u32, own: (KeyMode, bool), mode: KeyMode) -> u32 {
        let now = (if mode == KeyMode::Keywords { KeyMode::Letters } else { mode }, self.is_down(self.shift()));
        let counts = now == own || now == (KeyMode::Letters, false) || (now.0 == KeyMode::Graphics && own.0 == now.0);
        if counts { colour } else { blend(ground, colour, 90) }
    }

    fn draw_cap(&self, canvas: &mut Canvas<'_>, place: Area, cap: &Keycap, mode: KeyMode) {
        let palette = self.palette();
        let is_hovered = canvas.target(place, Target::Key(cap.key));
        let ground =
            blend(palette.cap, colour::ACCENT, if self.is_down(cap.key) { 150 } else { 50 * u32::from(is_hovered) });
        canvas.rounded(place, 5.0, ground);
        let face = place.inset(5.0, 3.0);
        let (upper, lower) = face.split_top(face.height / 2.0);
        let name_ink = if cap.key == self.shift() { palette.shifted } else { palette.on_cap };
        match cap.name.split_once(' ') {
            Some((first, second)) if cap.shifted.is_empty() => {
                canvas.text(upper, first, Style::narrow(12.0, name_ink).centred());
                canvas.text(lower, second, Style::narrow(12.0, name_ink).centred());
            }
            _ if cap.name.len() > 1 => {
                let row = if cap.shifted.is_empty() { face } else { lower };
                canvas.text(row, &cap.name, Style::narrow(12.0, name_ink).centred());
            }
            _ if cap.keyword.is_empty() || self.family.is_zx81() => {
                canvas.text(lower.inset(0.0, -2.0).part(0.0, -3.0, 30.0, 20.0), &cap.name, Style::bold(18.0, name_ink));
            }
            _ => canvas.text(upper.part(0.0, 1.0, 30.0, upper.height), &cap.name, Style::bold(17.0, name_ink)),
        }
        let size = if cap.shifted.chars().count() > 2 { 11.0 } else { 14.0 };
        let ink = self.ink(palette.shifted, ground, (KeyMode::Letters, true), mode);
        canvas.text(upper, &cap.shifted, Style::narrow(size, ink).right());
        if !self.family.is_zx81() {
            let ink = self.ink(palette.on_cap, ground, (KeyMode::Letters, false), mode);
            canvas.text(lower, &cap.keyword, Style::narrow(11.0, ink).right());
        }
        if let Some(rows) = cap.graphic {
            let ink = self.ink(palette.on_cap, ground, (KeyMode::Graphics, false), mode);
            let tile = lower.split_right(16.0).1.middle(16.0, 16.0);
            canvas.fill(tile.inset(-1.0, -1.0), blend(ground, ink, 140));
            for (x, y) in (0..64).map(|at| (at % 8, at / 8)) {
                let pixel = tile.part(2.0 * x as f32, 2.0 * y as f32, 2.0, 2.0);
                canvas.fill(pixel, if rows[y] << x & 0x80 != 0 { ink } else { ground });
            }
        }
    }

    /// Draws the legends above and below a key.
    fn draw_legends(&self, canvas: &mut Canvas<'_>, place: Area, cap: &Keycap, mode: KeyMode) {
        let palette = self.palette();
        let above = |rows: f32| place.part(0.0, -rows * LEGEND - 1.0, place.width, LEGEND);
        let below = place.part(0.0, place.height + 1.0, place.width, LEGEND);
        let control = Some(Key::CapsShift).filter(|_| !self.family.is_zx81());
        let is_digit = !cap.control.is_empty();
        let legends = match self.family {
            Family::Zx81 => [
                (above(1.0), &cap.control, palette.on_case, None, false),
                (above(1.0), &cap.keyword, palette.on_case, None, false),
                (below, &cap.extended, palette.extended, None, true),
            ],
            Family::Spectrum | Family::Ts2068 => [
                (above(1.0), &cap.control, palette.on_case, control, false),
                (above(if is_digit { 2.0 } else { 1.0 }), &cap.extended, palette.extended, None, true),
                (below, &cap.extended_shifted, palette.extended_shifted, Some(self.shift()), true),
            ],
        };
        for (area, text, colour, shift, is_extended) in legends.into_iter().filter(|legend| !legend.1.is_empty()) {
            if canvas.target(area, Target::Legend(cap.key, shift, is_extended)) {
                canvas.rounded(area, 3.0, blend(palette.case, colour::ACCENT, 70));
            }
            let own = (if is_extended { KeyMode::Extended } else { KeyMode::Letters }, shift == Some(self.shift()));
            let size = if text.chars().count() == 1 { 14.0 } else { 11.0 };
            canvas.text(area.inset(3.0, 0.0), text, Style::narrow(size, self.ink(colour, palette.case, own, mode)));
        }
    }
}
