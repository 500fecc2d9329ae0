//! The real window, on an X server of its own.

use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask};
use zx_model::Family;

use crate::support::{Folder, Output, Process, Run, installed, repository, wait_until};

const DISPLAY_WIDTH: usize = 1280;
const FLASH: u8 = 0x80;
const WHITE: u32 = 0xD7D7D7;

pub struct Desktop {
    zxrun: Cell<Option<Process>>,
    pub server: Process,
    pub folder: Folder,
    pub display: String,
    pub window: String,
    pub size: (usize, usize),
}

/// Xvfb, and the name of its display.
pub fn x_server(folder: &Folder) -> (Process, String) {
    let (mut xvfb, screen) = (Command::new("Xvfb"), format!("{DISPLAY_WIDTH}x1024x24"));
    xvfb.args(["-displayfd", "1", "-noreset", "-nocursor", "-screen", "0", &screen, "-fbdir"]);
    let mut server = Process::start(xvfb.arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null()));
    let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb starts").unwrap();
    (server, format!(":{number}"))
}

/// Sends what a window manager does when the close button is clicked.
pub fn ask_to_close(display: &str, window: u32) {
    let (server, _) = x11rb::connect(Some(display)).unwrap();
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let event = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
    server.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
}

impl Desktop {
    /// Starts zxrun, and gives its window the top left corner and the keyboard. `None` skips the test.
    pub fn open(folder: Folder, arguments: &[&str]) -> Option<Desktop> {
        Desktop::start(folder, "zxrun", |folder, display| {
            Process::start(folder.command(arguments).env("DISPLAY", display))
        })
    }

    /// As [`Desktop::open`], for a zxrun that `start` starts on the display, and the window with `title` in its name.
    pub fn start(folder: Folder, title: &str, start: impl FnOnce(&Folder, &str) -> Process) -> Option<Desktop> {
        if !installed(&["Xvfb", "xdotool"]) {
            return None;
        }
        let (server, display) = x_server(&folder);
        let zxrun = Cell::new(Some(start(&folder, &display)));

        let mut desktop = Desktop { zxrun, server, folder, display, window: String::new(), size: (960, 720) };
        wait_until("the window opens", || {
            desktop.window = desktop.xdotool(&["search", "--onlyvisible", "--name", "--class", title]);
            !desktop.window.is_empty()
        });
        desktop.xdotool(&["windowmove", &desktop.window, "0", "0", "windowfocus", "--sync", &desktop.window]);
        Some(desktop)
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn type_text(&self, text: &str) -> String {
        self.xdotool(&["type", text])
    }

    /// Chords with spaces between: `<` and `>` are the Ctrl keys, `$` is Enter and `_` is Space.
    pub fn chords(&self, chords: &str) {
        let name = |key: char| match key {
            // Keycodes, since xdotool adds modifiers of its own to keys that it is given by name.
            '<' => "37".to_owned(),
            '>' => "105".to_owned(),
            '$' => "Return".to_owned(),
            _ => format!("U{:04X}", u32::from(if key == '_' { ' ' } else { key })),
        };
        let mut arguments = Vec::new();
        for chord in chords.split(' ') {
            let keys = chord.chars().map(|key| ("keydown", key)).chain(chord.chars().rev().map(|key| ("keyup", key)));
            arguments.extend(keys.flat_map(|(verb, key)| [verb.into(), "--delay=1".into(), name(key)]));
        }
        self.xdotool(&Vec::from_iter(arguments.iter().map(String::as_str)));
    }

    pub fn click(&self, x: usize, y: usize) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    }

    #[track_caller]
    pub fn wait_for_cursor(&self, family: Family, cursor: char) {
        wait_until("the cursor shows", || self.text(family).lines().last().is_some_and(|row| row.starts_with(cursor)));
    }

    pub fn title(&self) -> String {
        self.xdotool(&["getwindowname", &self.window])
    }

    /// Puts a file on the clipboard. xclip serves it until the server ends.
    pub fn copy(&self, name: &str) {
        let xclip = || {
            let mut xclip = Command::new("xclip");
            xclip.env("DISPLAY", &self.display).args(["-selection", "clipboard"]).stderr(Stdio::null());
            xclip
        };
        assert!(xclip().arg(self.folder.path(name)).stdout(Stdio::null()).status().unwrap().success());
        wait_until("the text is copied", || xclip().arg("-o").output().unwrap().stdout == self.folder.read(name));
    }

    pub fn close(&self) -> Output {
        ask_to_close(&self.display, self.window.parse().unwrap());
        self.finish()
    }

    /// Waits for zxrun to end.
    pub fn finish(&self) -> Output {
        self.folder.finish(self.zxrun.take().unwrap())
    }

    /// The screen as read from the pixels of a window of the first size, with `~` for a cell that is not text.
    pub fn text(&self, family: Family) -> String {
        let characters: Vec<char> = if family.is_zx81() {
            " ~~~~~~~~~~\"£$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".chars().collect()
        } else {
            (' '..='\x7F').collect()
        };
        let (pixels, (glyphs, _)) = (self.pixels(), zx_roms_free::font(family).as_chunks::<8>());
        let character = |row: usize, column: usize| {
            let is_black = |x: usize, y: usize| pixels[(72 + (row * 8 + y) * 3) * 960 + 96 + (column * 8 + x) * 3] == 0;
            let cell: [u8; 8] = std::array::from_fn(|y| (0..8).fold(0, |bits, x| bits << 1 | u8::from(is_black(x, y))));
            let code = glyphs.iter().position(|glyph| *glyph == cell || glyph.map(|bits| !bits) == cell);
            code.map_or('~', |code| characters[code])
        };
        (0..24).map(|row| (0..32).map(|column| character(row, column)).chain(['\n']).collect::<String>()).collect()
    }

    /// The window's pixels, from the X window dump that Xvfb keeps up to date.
    pub fn pixels(&self) -> Vec<u32> {
        let dump = self.folder.read("Xvfb_screen0");
        let (pixels, _) = dump[dump.len() - DISPLAY_WIDTH * 1024 * 4..].as_chunks::<4>();
        let rows = pixels.chunks(DISPLAY_WIDTH).take(self.size.1);
        rows.flat_map(|row| &row[..self.size.0]).map(|pixel| u32::from_ne_bytes(*pixel) & 0xFFFFFF).collect()
    }

    /// Waits until every pixel is that of the display file in `memory`, but for flashing cells.
    #[track_caller]
    fn wait_for_screen(&self, memory: &[u8], border: u32, scale: usize) {
        let (width, height) = self.size;
        let (left, top) = ((width - 256 * scale) / 2, (height - 192 * scale) / 2);
        let expected = |at: usize| {
            let (x, y) = ((at % width).wrapping_sub(left) / scale, (at / width).wrapping_sub(top) / scale);
            if x < 256 && y < 192 { colour_at(memory, x, y) } else { Some(border) }
        };
        wait_until("the window shows the screen", || {
            self.pixels().iter().enumerate().all(|(at, &pixel)| expected(at).is_none_or(|colour| colour == pixel))
        });
    }

    /// Waits for the colour of the first cell's top left pixel, in a window of the first size.
    #[track_caller]
    fn wait_for_corner(&self, colour: u32) {
        wait_until(&format!("the corner is {colour:06x}"), || self.pixels()[72 * 960 + 96] == colour);
    }

    fn quit(self) -> Output {
        let zxrun = self.zxrun.take().unwrap();
        zxrun.signal("INT");
        self.folder.finish(zxrun)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.server.stop();
    }
}

/// `None` where the cell flashes.
fn colour_at(memory: &[u8], x: usize, y: usize) -> Option<u32> {
    let byte = memory[16384 + y / 64 * 2048 + y % 8 * 256 + y / 8 % 8 * 32 + x / 8];
    let attribute = memory[22528 + y / 8 * 32 + x / 8];
    let number = if byte << (x % 8) & 0x80 != 0 { attribute } else { attribute >> 3 } & 7;
    let colour = [0, 0x000001, 0x010000, 0x010001, 0x000100, 0x000101, 0x010100, 0x010101][usize::from(number)];
    (attribute & FLASH == 0).then_some(colour * if attribute & 0x40 == 0 { 0xD7 } else { 0xFF })
}

#[test]
fn a_keno_bet_is_typed_and_shown() {
    const BLUE: u32 = 0x0000D7;
    let keno = repository().join("programs/keno.bas");
    let Some(mut desktop) = Desktop::open(Folder::new(), &[keno.to_str().unwrap(), "--seed=7", "--speed=max"]) else {
        return;
    };
    let after = |answers: &[&str]| Run::file("programs/keno.bas").seed(7).inputs(answers).outcome();
    desktop.wait_for_screen(&after(&[]).memory, BLUE, 3);
    desktop.xdotool(&["key", "n", "Return"]);
    desktop.wait_for_screen(&after(&["n"]).memory, BLUE, 3);

    desktop.xdotool(&["key", "1", "9", "BackSpace", "2", "Return"]);
    let bet = after(&["n", "12"]);
    assert!(bet.screen[20].contains("Bet $12"), "{:?}", bet.screen);
    desktop.wait_for_screen(&bet.memory, BLUE, 3);

    desktop.size = (701, 533);
    // The status line takes 21 rows at this size.
    desktop.xdotool(&["windowsize", &desktop.window, "701", "554"]);
    desktop.wait_for_screen(&bet.memory, BLUE, 2);

    // There is no sound device, and that is not worth a word.
    let output = desktop.quit();
    assert_eq!((output.status, output.stderr.as_str()), (130, ""));
}

#[test]
fn help_comes_and_goes_and_break_leads_to_the_prompt() {
    let folder = Folder::with_listing("10 PRINT FLASH 1; BRIGHT 1; INK 2; PAPER 6;\" \"\n20 GO TO 20");
    let Some(desktop) = Desktop::open(folder, &["a.bas"]) else { return };
    let title = || desktop.title();
    let wait_for_middle = |is_clear: bool| {
        wait_until("the keyboard comes or goes", || (desktop.pixels()[600 * 960 + 480] == WHITE) == is_clear);
    };
    wait_for_middle(true);
    desktop.xdotool(&["key", "F1"]);
    wait_for_middle(false);
    desktop.xdotool(&["key", "F1"]);
    wait_for_middle(true);
    assert!(!title().contains("BREAK"));

    desktop.xdotool(&["key", "Escape"]);
    wait_until("the title has the report", || title().contains("BREAK"));
    for colour in [0xFFFF00, 0xFF0000, 0xFFFF00] {
        desktop.wait_for_corner(colour);
    }
    desktop.type_text("print 6*7");
    desktop.xdotool(&["key", "Return"]);
    wait_until("the command runs", || desktop.text(Family::Spectrum).contains("42"));
    assert_eq!(desktop.close().status, 0);
}

#[test]
fn a_state_is_saved_and_restored_and_a_held_key_rewinds() {
    let listing = "10 FOR n=1 TO 9: PRINT AT 0,0;n\n20 IF INKEY$<>\"a\" THEN GO TO 20\n30 IF INKEY$<>\"\" THEN GO TO 30\n40 NEXT n";
    let Some(desktop) = Desktop::open(Folder::with_listing(listing), &["a.bas"]) else { return };
    let shows =
        |digit: char| wait_until(&format!("{digit} shows"), || desktop.text(Family::Spectrum).starts_with(digit));
    shows('1');
    for (keys, digit) in [(&["a"][..], '2'), (&["F10", "a"], '3'), (&["F11"], '2'), (&["a"], '3')] {
        desktop.xdotool(&[&["key"], keys].concat());
        shows(digit);
    }
    desktop.xdotool(&["keydown", "F12"]);
    shows('2');
    desktop.xdotool(&["keyup", "F12"]);
    assert!(desktop.close().stderr.contains("a-state.szx"));
    assert!(desktop.folder.zxrun(&["a-state.szx", "--steps=5"]).shows("2"));
}
