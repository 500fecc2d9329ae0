//! The real window, on an X server of its own.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::support::{Folder, Output, Process, Run, installed, repository, wait_until};

const DISPLAY_WIDTH: usize = 1280;
const FLASH: u8 = 0x80;
const WHITE: u32 = 0xD7D7D7;

struct Desktop {
    zxrun: Option<Process>,
    server: Process,
    folder: Folder,
    display: String,
    window: String,
    size: (usize, usize),
}

impl Desktop {
    /// Starts zxrun, and gives its window the top left corner and the keyboard. `None` skips the test.
    fn open(folder: Folder, arguments: &[&str]) -> Option<Desktop> {
        if !installed(&["Xvfb", "xdotool"]) {
            return None;
        }
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &format!("{DISPLAY_WIDTH}x1024x24"),
            "-fbdir",
        ]);
        let mut server = Process::start(xvfb.arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null()));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        let display = format!(":{number}");
        let zxrun = Some(Process::start(folder.command(arguments).env("DISPLAY", &display)));

        let mut desktop = Desktop { zxrun, server, folder, display, window: String::new(), size: (960, 720) };
        wait_until("the window opens", || {
            desktop.window = desktop.xdotool(&["search", "--onlyvisible", "--name", "zxrun"]);
            !desktop.window.is_empty()
        });
        desktop.xdotool(&["windowmove", &desktop.window, "0", "0", "windowfocus", "--sync", &desktop.window]);
        Some(desktop)
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    /// The window's pixels, from the X window dump that Xvfb keeps up to date.
    fn pixels(&self) -> Vec<u32> {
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

    fn quit(mut self) -> Output {
        let zxrun = self.zxrun.take().unwrap();
        zxrun.signal("INT");
        self.folder.finish(zxrun)
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked politely, the server removes its socket.
        self.server.signal("TERM");
        let _ = self.server.0.wait();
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
    desktop.xdotool(&["windowsize", &desktop.window, "701", "533"]);
    desktop.wait_for_screen(&bet.memory, BLUE, 2);

    // There is no sound device, and that is not worth a word.
    let output = desktop.quit();
    assert_eq!((output.status, output.stderr.as_str()), (130, ""));
}

#[test]
fn help_comes_and_goes_and_the_screen_stays_up_after_break() {
    let folder = Folder::with_listing("10 PRINT FLASH 1; BRIGHT 1; INK 2; PAPER 6;\" \"\n20 GO TO 20");
    let Some(desktop) = Desktop::open(folder, &["a.bas"]) else { return };
    let title = || desktop.xdotool(&["getwindowname", &desktop.window]);
    let wait_for_middle = |is_clear: bool| {
        wait_until("the panel comes or goes", || (desktop.pixels()[360 * 960 + 480] == WHITE) == is_clear);
    };
    wait_for_middle(true);
    desktop.xdotool(&["key", "F1"]);
    wait_for_middle(false);
    desktop.xdotool(&["key", "Escape"]);
    wait_for_middle(true);
    assert!(!title().contains("BREAK"));

    desktop.xdotool(&["key", "Escape"]);
    wait_until("the title has the report", || title().contains("BREAK"));
    for colour in [0xFFFF00, 0xFF0000, 0xFFFF00] {
        desktop.wait_for_corner(colour);
    }
    assert_eq!(desktop.quit().status, 1);
}
