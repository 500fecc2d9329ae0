//! The mouse's buttons and wheel.

use minifb::{MouseButton, MouseMode};

/// Places are in the window's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    Down(f32, f32),
    Up,
    Context,
    /// By lines, downwards if positive.
    Scroll(isize),
}

/// minifb tells only how the buttons stand, so a click that is shorter than a frame is lost.
#[derive(Default)]
pub struct Buttons {
    was_down: [bool; 2],
}

impl Buttons {
    pub fn events(&mut self, window: &minifb::Window) -> Vec<PointerEvent> {
        let is_down = [MouseButton::Left, MouseButton::Right].map(|button| window.get_mouse_down(button));
        let was_down = std::mem::replace(&mut self.was_down, is_down);
        let left = match (was_down[0], is_down[0]) {
            (false, true) => window.get_mouse_pos(MouseMode::Discard).map(|(x, y)| PointerEvent::Down(x, y)),
            (true, false) => Some(PointerEvent::Up),
            _ => None,
        };
        let right = (is_down[1] && !was_down[1]).then_some(PointerEvent::Context);
        // Wayland counts downwards, and the others upwards.
        let sign = if cfg!(any(windows, target_os = "macos")) { -1 } else { 1 };
        let turn = window.get_scroll_wheel().map(|(_, y)| y).filter(|&y| y != 0.0);
        let wheel = turn.map(|y| PointerEvent::Scroll(sign * y.signum() as isize));
        [left, right, wheel].into_iter().flatten().collect()
    }
}
