//! What is on the screen, and how two screens differ.

use zx_board::raster::{LEFT, TOP};
use zx_machine::Machine;

use super::layout::WAYS;

pub const COLUMNS: usize = 32;
pub const CELLS: usize = 24 * COLUMNS;
const FLASH: u8 = 0x80;

/// For each line of a character cell, its pixels and their attribute.
type Cell = [[u8; 2]; 8];

#[derive(Clone, PartialEq)]
pub struct Scene(Vec<Cell>);

/// Some pixels: how many, and the sums of their places.
#[derive(Clone, Copy, Default)]
pub struct Mass {
    pub count: i32,
    pub x: i32,
    pub y: i32,
}

impl Mass {
    pub fn add(&mut self, other: Mass) {
        self.count += other.count;
        self.x += other.x;
        self.y += other.y;
    }
}

/// A cell that a key has changed.
#[derive(Clone, Copy)]
pub struct Spot {
    pub cell: usize,
    /// Stands for what the cell now holds.
    pub content: u32,
    /// The pixels to which a figure has come, and those that one has left.
    pub gained: Mass,
    pub lost: Mass,
}

fn colour([pixels, attribute]: [u8; 2], x: usize) -> usize {
    usize::from(if pixels << x & 0x80 != 0 { attribute } else { attribute >> 3 } & 7)
}

pub fn mix(hash: u32, value: u32) -> u32 {
    (hash.rotate_left(5) ^ value).wrapping_mul(0x9E37_79B9)
}

impl Scene {
    pub fn of(machine: &Machine) -> Scene {
        let mut cells = vec![[[0; 2]; 8]; CELLS];
        let mut set_line = |y: usize, pairs: &[[u8; 2]]| {
            for (cell, &pair) in cells[y / 8 * COLUMNS..][..COLUMNS].iter_mut().zip(pairs) {
                cell[y % 8] = pair;
            }
        };
        // A ZX81 may make its own picture. Memory serves for the others, which need not then be drawn.
        match machine.raster().filter(|_| machine.family().is_zx81()) {
            Some(raster) => {
                for (y, line) in raster.cells[TOP..][..192].iter().enumerate() {
                    set_line(y, &line[LEFT..]);
                }
            }
            None => {
                for (y, line) in zx_media::screen_pairs(machine).chunks(COLUMNS).enumerate() {
                    set_line(y, line);
                }
            }
        }
        Scene(cells)
    }

    pub fn cells_unlike(&self, other: &Scene) -> usize {
        self.0.iter().zip(&other.0).filter(|(own, other)| own != other).count()
    }

    /// How many pixels of each colour each cell has.
    pub fn colours(&self) -> Vec<[u16; 8]> {
        let count = |cell: &Cell| {
            let mut counts = [0; 8];
            for &[pixels, attribute] in cell {
                counts[usize::from(attribute & 7)] += pixels.count_ones() as u16;
                counts[usize::from(attribute >> 3 & 7)] += pixels.count_zeros() as u16;
            }
            counts
        };
        self.0.iter().map(count).collect()
    }

    /// The cells that differ from those of `plain`, whose [`Scene::colours`] are given. Of two colours, the one that is
    /// rarer nearby is taken for a figure's.
    pub fn spots(&self, plain: &Scene, colours: &[[u16; 8]]) -> Vec<Spot> {
        let mut spots = Vec::new();
        for (cell, (new, old)) in self.0.iter().zip(&plain.0).enumerate().filter(|(_, (new, old))| new != old) {
            let mut nearby = [0; 8];
            for neighbour in neighbours(cell) {
                for (sum, count) in nearby.iter_mut().zip(colours[neighbour]) {
                    *sum += count;
                }
            }
            let mut spot = Spot { cell, content: 0, gained: Mass::default(), lost: Mass::default() };
            let mut is_seen = false;
            for line in 0..8 {
                spot.content = mix(spot.content, u16::from_le_bytes(new[line]).into());
                is_seen |= (new[line][1] ^ old[line][1]) >= FLASH >> 1;
                for x in (0..8).filter(|_| new[line] != old[line]) {
                    let (now, was) = (colour(new[line], x), colour(old[line], x));
                    if now != was {
                        let mass = if nearby[now] < nearby[was] { &mut spot.gained } else { &mut spot.lost };
                        mass.add(Mass {
                            count: 1,
                            x: (cell % COLUMNS * 8 + x) as i32,
                            y: (cell / COLUMNS * 8 + line) as i32,
                        });
                        is_seen = true;
                    }
                }
            }
            spots.extend(is_seen.then_some(spot));
        }
        spots
    }

    fn colour_at(&self, x: usize, y: usize) -> Option<usize> {
        let cell = self.0.get(y / 8 * COLUMNS + x / 8).filter(|_| x < 8 * COLUMNS)?;
        Some(colour(cell[y % 8], x % 8))
    }

    /// The direction in which the view has gone from that of `plain`, if the [`Scene::spots`] are a scroll.
    pub fn scroll(&self, plain: &Scene, spots: &[Spot]) -> Option<usize> {
        const FEWEST_CELLS: usize = 70;
        const FURTHEST: isize = 32;
        const SAMPLES: usize = 48;
        if spots.len() < FEWEST_CELLS {
            return None;
        }
        let mut changed = Vec::new();
        for spot in spots.iter().step_by(spots.len() / SAMPLES) {
            let place = |at: usize| (spot.cell % COLUMNS * 8 + at % 8, spot.cell / COLUMNS * 8 + at / 8 % 8);
            // 27 has no factor in common with 64, so this goes all over the cell.
            let pixels = (0..64).map(|at| place(spot.cell + 27 * at));
            let pixels =
                pixels.map(|(x, y)| (x, y, self.colour_at(x, y))).filter(|&(x, y, now)| now != plain.colour_at(x, y));
            changed.extend(pixels.take(2));
        }
        let fit = |[across, down]: [i8; 2]| {
            let count = |distance: isize| {
                let moved = |place: usize, way: i8| place.saturating_add_signed(distance * isize::from(way));
                changed.iter().filter(|&&(x, y, now)| now == plain.colour_at(moved(x, across), moved(y, down))).count()
            };
            (1..=FURTHEST).map(count).max().unwrap_or(0)
        };
        let fits = WAYS.map(fit);
        let is_best =
            |way: usize| (0..4).all(|other| other == way || 10 * fits[other] + changed.len() < 10 * fits[way]);
        (0..4).find(|&way| 4 * fits[way] > 3 * changed.len() && is_best(way))
    }
}

/// The cells within two of this one, and itself.
pub fn neighbours(cell: usize) -> impl Iterator<Item = usize> {
    let near = |middle: usize, count: usize| middle.saturating_sub(2)..(middle + 3).min(count);
    let columns = near(cell % COLUMNS, COLUMNS);
    near(cell / COLUMNS, CELLS / COLUMNS).flat_map(move |row| columns.clone().map(move |column| row * COLUMNS + column))
}
