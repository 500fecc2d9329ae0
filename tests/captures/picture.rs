//! The pixels of each video mode, of FLASH and of the border, as --screenshot and --gif give them.

use std::collections::BTreeSet;
use std::io::Cursor;

use crate::support::Folder;

const WIDTH: usize = 640;
const BLACK: u32 = 0;
const BLUE: u32 = 0x0000D7;
const RED: u32 = 0xD70000;
const GREEN: u32 = 0x00D700;
const YELLOW: u32 = 0xD7D700;
const WHITE: u32 = 0xD7D7D7;

#[derive(Clone, PartialEq)]
struct Image(Vec<u32>);

impl Image {
    /// Pixels of the screen on a scan line, from `x` of 512.
    fn run<const N: usize>(&self, x: usize, y: usize) -> [u32; N] {
        std::array::from_fn(|at| self.0[(48 + 2 * y) * WIDTH + 64 + x + at])
    }

    /// The colours down the left edge, each stripe once.
    fn stripes(&self) -> Vec<u32> {
        let mut colours: Vec<u32> = self.0.iter().copied().step_by(WIDTH).collect();
        colours.dedup();
        colours
    }
}

fn colour(palette: &[u8], number: u8) -> u32 {
    palette[3 * usize::from(number)..][..3].iter().fold(0, |colour, &level| colour << 8 | u32::from(level))
}

fn capture(machine: &str, listing: &str, flag: &str, name: &str, frames: &str) -> Vec<u8> {
    let folder = Folder::with_listing(listing);
    let output = folder.zxrun(&["a.bas", "--headless", "--machine", machine, "--frames", frames, flag, name]);
    assert!(folder.path(name).exists(), "{output:?}");
    folder.read(name)
}

fn screenshot(machine: &str, listing: &str) -> Image {
    let mut decoder = png::Decoder::new(Cursor::new(capture(machine, listing, "--screenshot", "a.png", "50")));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut bytes = vec![0; WIDTH * 480 * 3];
    let frame = decoder.read_info().unwrap().next_frame(&mut bytes).unwrap();
    assert_eq!((frame.width, frame.height), (640, 480));
    Image(bytes.chunks(3).map(|pixel| colour(pixel, 0)).collect())
}

/// Each picture as a viewer shows it, with its delay in hundredths of a second.
fn animation(machine: &str, listing: &str, frames: &str) -> Vec<(Image, u16)> {
    let mut decoder = gif::Decoder::new(Cursor::new(capture(machine, listing, "--gif", "a.gif", frames))).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let (mut canvas, mut pictures) = (Image(vec![1; WIDTH * 480]), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &number) in frame.buffer.iter().enumerate() {
            canvas.0[(top + at / width) * WIDTH + left + at % width] = colour(&palette, number);
        }
        pictures.push((canvas.clone(), frame.delay));
    }
    pictures
}

/// A byte on scan lines 128 and 129 of each display file, and an attribute for each file's cell there.
const BOTH_FILES: &str = "10 POKE 20480,128: POKE 20736,128: POKE 23040,50\n\
    20 POKE 28672,76: POKE 28928,33: POKE 31232,12: BORDER 4\n";

fn in_mode(mode: u8) -> Image {
    screenshot("ts2068", &format!("{BOTH_FILES}30 OUT 255,{mode}"))
}

#[test]
fn the_first_screen_shows_whatever_the_other_bits_of_the_port() {
    let image = in_mode(0);
    assert_eq!(image.run(0, 128), [RED, RED, YELLOW, YELLOW]);
    assert_eq!(image.stripes(), [GREEN]);
    assert!(in_mode(56) == image);
    assert!(screenshot("spectrum", &format!("{BOTH_FILES}30 OUT 255,6")) == image);
}

#[test]
fn the_second_screen_has_its_own_pixels_and_attributes() {
    assert_eq!(in_mode(1).run(0, 128), [BLUE, BLUE, GREEN, GREEN, BLUE]);
}

#[test]
fn fine_colour_gives_each_scan_line_an_attribute() {
    let image = in_mode(2);
    assert_eq!(image.run(0, 128), [0x00FF00, 0x00FF00, 0x0000FF]);
    assert_eq!(image.run(0, 129), [BLUE, BLUE, GREEN]);
}

#[test]
fn the_wide_mode_interleaves_the_files_and_colours_the_border() {
    for (mode, ink, paper) in [(6, BLACK, 0xFFFFFF), (14, 0x0000FF, 0xFFFF00), (62, 0xFFFFFF, BLACK)] {
        let image = in_mode(mode);
        let bits = image.run::<16>(0, 128).map(|pixel| [paper, ink].iter().position(|&known| known == pixel).unwrap());
        assert_eq!(bits, [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0]);
        assert_eq!(image.stripes(), [paper]);
    }
}

#[test]
fn the_text_of_the_screen_is_the_first_file_in_any_mode() {
    let output = Folder::with_listing("10 PRINT \"hi\": OUT 255,1").zxrun(&["a.bas", "--headless", "--machine=ts2068"]);
    assert!(output.shows("hi"), "{output:?}");
}

#[test]
fn a_scr_file_has_the_layout_of_its_mode() {
    let scr = |mode: u8| capture("ts2068", &format!("{BOTH_FILES}30 OUT 255,{mode}"), "--screenshot", "a.scr", "50");
    let (first, second, fine, wide) = (scr(0), scr(1), scr(2), scr(14));
    assert_eq!((first.len(), first[4096], first[6656]), (6912, 128, 50));
    assert_eq!((second.len(), second[4096], second[6656]), (6912, 76, 12));
    assert_eq!((fine.len(), fine[4096], fine[6144 + 4352]), (12288, 128, 33));
    assert_eq!((wide.len(), wide[4096], wide[6144 + 4096], wide[12288]), (12289, 128, 76, 14));
}

#[test]
fn the_zx81_is_black_on_white_from_edge_to_edge() {
    let image = screenshot("zx81", "10 PLOT 0,43");
    assert_eq!((image.run(7, 0), image.stripes()), ([BLACK, 0xFFFFFF], vec![0xFFFFFF]));
}

#[test]
fn a_border_that_changes_within_a_frame_is_striped() {
    let listing = "10 PAUSE 1: BORDER 1: BORDER 2: BORDER 4: BORDER 6: BORDER 0: BORDER 7: GO TO 10";
    for machine in ["spectrum", "ts2068"] {
        let stripes = screenshot(machine, listing).stripes();
        assert!(stripes.ends_with(&[GREEN, YELLOW, BLACK, WHITE]), "{machine}: {stripes:x?}");
        let pictures = animation(machine, listing, "10");
        assert!(pictures.last().unwrap().0.stripes().ends_with(&[GREEN, YELLOW, BLACK, WHITE]));
    }
}

#[test]
fn machine_code_makes_thin_stripes() {
    // DI, then for ever: XOR 3, OUT (254),A, and a delay of about four scan lines.
    let listing = "10 FOR a=40000 TO 40012: READ b: POKE a,b: NEXT a: RANDOMIZE USR 40000\n\
        20 DATA 243,62,1,238,3,211,254,6,66,16,254,24,246";
    let stripes = screenshot("spectrum", listing).stripes();
    assert!((58..=63).contains(&stripes.len()), "{}", stripes.len());
    assert_eq!(BTreeSet::from_iter(stripes), BTreeSet::from([BLUE, RED]));
}

#[test]
fn a_border_that_has_settled_is_plain() {
    for rest in ["", ": INPUT a", ": PAUSE 0", "\n20 GO TO 20", "\n20 BORDER 2: GO TO 20"] {
        let listing = format!("10 BORDER 1: BORDER 4: BORDER 2{rest}");
        assert_eq!(screenshot("spectrum", &listing).stripes(), [RED], "{listing}");
    }
}

#[test]
fn flash_swaps_every_sixteen_frames_and_nothing_else_is_kept() {
    let pictures = animation("spectrum", "10 POKE 22528,178\n20 GO TO 20", "100");
    let flashing: Vec<_> = pictures.iter().skip_while(|(image, _)| image.run(0, 0) != [RED]).collect();
    assert!((11..=12).contains(&flashing.len()), "{}", flashing.len());
    for (at, (image, delay)) in flashing[..10].iter().enumerate() {
        assert_eq!(image.run(15, 0), [[RED, YELLOW][at % 2], WHITE]);
        assert!((31..=32).contains(delay), "{delay}");
    }
}

#[test]
fn a_gif_keeps_emulated_time() {
    let pictures = animation("spectrum", "10 BORDER 1: PAUSE 50: BORDER 2: PAUSE 25: BORDER 4", "200");
    let time = |colour| pictures.iter().find(|(image, _)| image.stripes() == [colour]).unwrap().1;
    assert!(time(BLUE).abs_diff(100) <= 4 && time(RED).abs_diff(50) <= 4, "{} {}", time(BLUE), time(RED));
    assert_eq!(pictures.last().unwrap().0.stripes(), [GREEN]);
}
