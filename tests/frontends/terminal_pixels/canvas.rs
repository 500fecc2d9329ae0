//! What a terminal with sixel and kitty graphics makes of the bytes that it is sent.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

/// A character's width and height in pixels. The height is no multiple of a sixel's six.
const CELL: (usize, usize) = (10, 20);
const WIDTH: usize = 1600;
const HEIGHT: usize = 1200;

/// Each of red, green and blue, in percent as sixel has them.
pub type Colour = [u8; 3];
type Lines = Vec<Vec<Colour>>;

/// It stops at a sequence that is still on its way.
pub struct Canvas {
    sixels: Vec<Option<Colour>>,
    /// Kitty's images by their ids, each with its top left and its lines. Clearing the text leaves them.
    pub placed: BTreeMap<String, ((usize, usize), Lines)>,
    /// The keys and payload of an image that has more to come.
    arriving: (String, String),
    cursor: (usize, usize),
}

impl Canvas {
    pub fn of(stream: &str) -> Canvas {
        let (placed, arriving) = Default::default();
        let mut canvas = Canvas { sixels: vec![None; WIDTH * HEIGHT], placed, arriving, cursor: (0, 0) };
        let sequences: Vec<&str> = stream.split('\x1b').collect();
        for pair in sequences.windows(2) {
            let is_ended = pair[1].starts_with('\\');
            match pair[0].split_at_checked(1) {
                Some(("P", body)) if is_ended => canvas.sixel(body),
                Some(("_", body)) if is_ended => canvas.kitty(&body[1..]),
                Some(("[", "2J")) => canvas.sixels.fill(None),
                Some(("[", body)) => {
                    if let ([row, column], rest) = (&numbers(body).0[..], numbers(body).1)
                        && rest.starts_with('H')
                    {
                        canvas.cursor = ((column - 1) * CELL.0, (row - 1) * CELL.1);
                    }
                }
                _ => {}
            }
        }
        canvas
    }

    pub fn at(&self, x: usize, y: usize) -> Option<Colour> {
        let within =
            |((left, top), lines): &(_, Lines)| lines.get(y.checked_sub(*top)?)?.get(x.checked_sub(*left)?).copied();
        self.placed.values().find_map(within).or(self.sixels[y * WIDTH + x])
    }

    /// The width and height of what is painted from the top left.
    pub fn extent(&self) -> (usize, usize) {
        let width = (0..WIDTH).take_while(|&x| self.at(x, 0).is_some()).count();
        (width, (0..HEIGHT).take_while(|&y| self.at(0, y).is_some()).count())
    }

    fn sixel(&mut self, body: &str) {
        let (raster, mut rest) = numbers(body.split_once("q\"").unwrap().1);
        assert!(raster[..2] == [1, 1] && raster[2].max(raster[3]) <= 1000, "xterm would spoil {raster:?}");
        let (mut registers, mut colour, mut x, mut y, mut count) = (BTreeMap::new(), None, 0, 0, 1);
        while let Some(&code) = rest.as_bytes().first() {
            let arguments;
            (arguments, rest) = numbers(&rest[1..]);
            match (code, &arguments[..]) {
                (b'#', &[number, 2, red, green, blue]) => {
                    registers.insert(number, [red, green, blue].map(|level| level as u8));
                }
                (b'#', [number]) => colour = Some(registers[number]),
                (b'!', &[times]) => count = times,
                (b'$', []) => x = 0,
                (b'-', []) => (x, y) = (0, y + 6),
                (b'?'..=b'~', []) => {
                    for bit in (0..6).filter(|bit| (code - b'?') >> bit & 1 == 1) {
                        assert!(x + count <= raster[2] && y + bit < raster[3], "a pixel is outside its image");
                        self.sixels[(self.cursor.1 + y + bit) * WIDTH + self.cursor.0 + x..][..count].fill(colour);
                    }
                    x += std::mem::replace(&mut count, 1);
                }
                _ => panic!("{} {arguments:?} is not sixel", char::from(code)),
            }
        }
    }

    fn kitty(&mut self, body: &str) {
        let (keys, payload) = body.split_once(';').unwrap_or((body, ""));
        let has = |key: &str| keys.split(',').any(|given| given == key);
        if has("a=q") {
            return;
        }
        assert!(has("q=2") && payload.len() <= 4096, "{keys}");
        if has("a=d") {
            return self.placed.clear();
        }
        if has("a=T") {
            self.arriving = (keys.into(), String::new());
        }
        self.arriving.1 += payload;
        if has("m=0") {
            let id = self.arriving.0.split(',').find(|key| key.starts_with("i=")).unwrap();
            self.placed.insert(id.into(), (self.cursor, lines(&BASE64_STANDARD.decode(&self.arriving.1).unwrap())));
        }
    }
}

pub fn lines(png: &[u8]) -> Vec<Vec<Colour>> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let percent = |pixel: &[u8]| [0, 1, 2].map(|at| (usize::from(pixel[at]) * 100 / 255) as u8);
    bytes.chunks(frame.line_size).map(|line| line.chunks(frame.color_type.samples()).map(percent).collect()).collect()
}

/// The numbers at the start, parted by semicolons, and what follows them.
fn numbers(text: &str) -> (Vec<usize>, &str) {
    let (digits, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit() && it != ';').unwrap_or(text.len()));
    (digits.split(';').flat_map(str::parse).collect(), rest)
}
