//! A character of its own for each picture that a program has defined.

use std::collections::{HashMap, HashSet};

use super::likeness;
use super::shape::{Shape, inverse};

/// A picture keeps its character for as long as it is defined or on the screen, so that nothing changes its look.
#[derive(Default)]
pub struct Sprites {
    shapes: HashMap<[u8; 8], Shape>,
}

impl Sprites {
    /// `shown` are the cells that hold neither text nor a block, and `defined` the UDGs and the like.
    pub fn update(&mut self, shown: &[[u8; 8]], defined: &[[u8; 8]]) {
        let shown: HashSet<[u8; 8]> = shown.iter().copied().collect();
        self.shapes.retain(|rows, _| shown.contains(rows) || defined.contains(rows));
        for &rows in defined {
            let is_shown = shown.contains(&rows) || shown.contains(&inverse(rows));
            if is_shown && self.shape(rows).is_none() {
                // Ink and paper can be swapped at will, so a character's inverse is taken with it.
                let is_free = |(character, _): &Shape| self.shapes.values().all(|(taken, _)| taken != character);
                let ranked = likeness::ranked(rows);
                let shape = ranked.iter().copied().find(is_free).unwrap_or(ranked[0]);
                self.shapes.insert(rows, shape);
            }
        }
    }

    pub fn shape(&self, rows: [u8; 8]) -> Option<Shape> {
        let inverted = || self.shapes.get(&inverse(rows)).map(|&(character, is_inverse)| (character, !is_inverse));
        self.shapes.get(&rows).copied().or_else(inverted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BALL: u64 = 0x3C7E_FFFF_FFFF_7E3C;

    #[test]
    fn pictures_a_pixel_apart_get_different_characters() {
        let balls: Vec<[u8; 8]> = (0..64).map(|bit| (BALL ^ 1 << bit).to_be_bytes()).collect();
        let mut sprites = Sprites::default();
        sprites.update(&balls, &balls);
        let characters: HashSet<char> = balls.iter().map(|&rows| sprites.shape(rows).unwrap().0).collect();
        assert_eq!(characters.len(), 64);
    }

    #[test]
    fn a_character_is_kept_until_its_picture_is_neither_defined_nor_shown() {
        let [first, second, third] = [BALL, BALL ^ 1, BALL ^ 2].map(u64::to_be_bytes);
        let mut sprites = Sprites::default();
        sprites.update(&[first], &[second, first]);
        sprites.update(&[], &[second, first]);
        sprites.update(&[first, second], &[second]);
        assert_eq!([sprites.shape(first), sprites.shape(inverse(first))], [Some(('●', false)), Some(('●', true))]);
        assert_ne!(sprites.shape(second), sprites.shape(first));
        sprites.update(&[third], &[third]);
        assert_eq!([sprites.shape(first), sprites.shape(third)], [None, Some(('●', false))]);
    }
}
