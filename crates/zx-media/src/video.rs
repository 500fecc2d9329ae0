//! The bytes that the video chip fetches, in each of the TS2068's modes and the one mode of the other machines.

use zx_board::raster::{LEFT, TOP};
use zx_machine::Machine;

pub const COLUMNS: usize = 32;
pub const HEIGHT: usize = 192;
pub const BRIGHT: u8 = 0x40;

const FILE_SIZE: usize = COLUMNS * HEIGHT;

/// The bits of port 255. Each acts alone, which gives the undocumented modes too.
const SECOND_SCREEN: u8 = 1;
const FINE_COLOUR: u8 = 2;
const WIDE: u8 = 4;

/// Where a scan line starts in a display file.
fn line_offset(y: usize) -> usize {
    (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2
}

/// The two bytes for each column of each scan line: pixels, then an attribute or, at 512 by 192, more pixels.
pub fn fetch(machine: &Machine) -> Vec<[u8; 2]> {
    if machine.family().is_zx81() {
        let mut pairs = vec![[0; 2]; FILE_SIZE];
        for (row, column) in (0..HEIGHT / 8).flat_map(|row| (0..COLUMNS).map(move |column| (row, column))) {
            let cell = machine.display().cell(row as u8, column as u8);
            for (line, pixels) in cell.rows.into_iter().enumerate() {
                pairs[(8 * row + line) * COLUMNS + column] = [pixels, cell.attribute];
            }
        }
        return pairs;
    }
    let raster = machine.board().still_raster();
    raster.cells[TOP..][..HEIGHT].iter().flat_map(|line| &line[LEFT..][..COLUMNS]).copied().collect()
}

/// The one attribute of a screen of 512 by 192: a bright ink on its opposite.
pub fn wide_attribute(mode: u8) -> Option<u8> {
    let ink = mode >> 3;
    (mode & WIDE != 0).then_some(BRIGHT | (ink ^ 7) << 3 | ink)
}

/// The screen as a .scr file: 6,912 bytes, or 12,288 with 8 by 1 colour, or 12,289 at 512 by 192.
pub fn screen_file(machine: &Machine) -> Vec<u8> {
    let pairs = fetch(machine);
    let mode = machine.board().video_mode();
    let mut bytes = vec![0; 2 * FILE_SIZE];
    for (at, &[first, second]) in pairs.iter().enumerate() {
        let offset = line_offset(at / COLUMNS) + at % COLUMNS;
        bytes[offset] = first;
        bytes[FILE_SIZE + offset] = second;
    }
    if mode & WIDE != 0 {
        bytes.push(mode & !SECOND_SCREEN | FINE_COLOUR);
    } else if mode & FINE_COLOUR == 0 {
        bytes.truncate(FILE_SIZE);
        bytes.extend(pairs.chunks(COLUMNS).step_by(8).flatten().map(|pair| pair[1]));
    }
    bytes
}
