//! The picture in real pixels, on a pseudo-terminal whose other end plays a terminal of 80 by 24.

mod canvas;

use std::io::Write;
use std::time::{Duration, Instant};

use self::canvas::{Canvas, Colour};
use crate::support::{Folder, Process, installed, wait_until};

const SIXEL: &str = "\x1b[6;20;10t\x1b[?62;4;22c";
const KITTY: &str = "\x1b_Gi=31;OK\x1b\\\x1b[6;20;10t\x1b[?62;c";
const UPDATE: &str = "\x1b[?2026h";
const LEFT_FULL_SCREEN: &str = "\x1b[?1049l";

/// Every colour, a curve and text. Then, after a key, a few cells more.
const PICTURE: &str = "10 BORDER 1: CLS : FOR i=0 TO 15: PRINT PAPER i-8*(i>7); BRIGHT i>7; INK 9;\"Ab\";: NEXT i\n\
    20 CIRCLE 128,88,70: PLOT 0,0: PLOT 255,0\n\
    30 IF INKEY$=\"\" THEN GO TO 30\n40 PRINT AT 10,15; INK 2;\"more\"\n50 GO TO 50";

struct Terminal {
    run: Process,
    folder: Folder,
}

impl Terminal {
    /// It gives `answers` as soon as it is asked. `None` if there is no `script`.
    fn open(listing: &str, options: &str, answers: &str) -> Option<Terminal> {
        let folder = installed(&["script"]).then(|| Folder::with_listing(listing))?;
        let run = folder.in_a_terminal(&format!("a.bas --terminal --speed=20 {options} $(echo $$ >pid; tty >tty)"));
        let mut terminal = Terminal { run, folder };
        terminal.wait_for("\x1b[c");
        terminal.send(answers);
        Some(terminal)
    }

    fn send(&mut self, text: &str) {
        self.run.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn stream(&self) -> String {
        String::from_utf8_lossy(&self.folder.read("stdout")).into_owned()
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        wait_until(&format!("{text:?} is sent"), || self.stream().contains(text));
    }

    fn resize(&self, columns: usize, rows: usize) {
        self.folder.shell(&format!("stty -F $(cat tty) cols {columns} rows {rows}"));
    }

    /// Waits until each pixel of a picture of `extent` is that of `screen` at `scale`, or of its blue border.
    #[track_caller]
    fn wait_for_picture(&self, screen: &[Vec<Colour>], scale: usize, extent: (usize, usize)) {
        let (left, top) = ((extent.0 - 256 * scale) / 2, (extent.1 - 192 * scale) / 2);
        let inside = |x: usize, y: usize| screen.get(y.checked_sub(top)? / scale)?.get(x.checked_sub(left)? / scale);
        wait_until("the picture shows", || {
            let canvas = Canvas::of(&self.stream());
            let is_right = |x, y| canvas.at(x, y) == Some(*inside(x, y).unwrap_or(&[0, 0, 84]));
            canvas.extent() == extent && (0..extent.1).all(|y| (0..extent.0).all(|x| is_right(x, y)))
        });
    }
}

/// The 256 by 192 pixels of a scripted run's screenshot.
fn screen(options: &[&str]) -> Vec<Vec<Colour>> {
    let folder = Folder::with_listing(PICTURE);
    folder.zxrun(&[&["a.bas", "--frames=300", "--screenshot=a.png"], options].concat());
    let lines = canvas::lines(&folder.read("a.png"));
    let scale = lines.len() / 240;
    let line = |y: usize| (0..256).map(|x| lines[(24 + y) * scale][(32 + x) * scale]).collect();
    (0..192).map(line).collect()
}

#[test]
fn the_picture_is_exact_and_only_its_changes_are_sent() {
    let (before, after) = (screen(&[]), screen(&["--press=200:x"]));
    assert_ne!(before, after);
    for answers in [SIXEL, KITTY] {
        let Some(mut terminal) = Terminal::open(PICTURE, "", answers) else { return };
        terminal.wait_for_picture(&before, 2, (520, 460));
        let sent = terminal.stream();
        assert_eq!(Canvas::of(&sent).placed.is_empty(), answers == SIXEL);
        terminal.send("x");
        terminal.wait_for_picture(&after, 2, (520, 460));
        std::thread::sleep(Duration::from_millis(700));
        let change = &terminal.stream()[sent.len()..];
        assert!(change.len() < 3000 && change.matches(UPDATE).count() <= 3, "{change:?}");
    }
}

#[test]
fn sixels_are_sent_again_when_the_focus_returns() {
    let Some(mut terminal) = Terminal::open("10 GO TO 10", "", SIXEL) else { return };
    wait_until("it is drawn", || Canvas::of(&terminal.stream()).extent() == (520, 460));
    let sent = terminal.stream().len();
    terminal.send("\x1b[O\x1b[I");
    wait_until("it is drawn again", || Canvas::of(&terminal.stream()[sent..]).extent() == (520, 460));
}

#[test]
fn a_resize_changes_the_scale_and_too_little_room_brings_characters() {
    let screen = screen(&[]);
    for answers in [SIXEL, KITTY] {
        let Some(terminal) = Terminal::open(PICTURE, "", answers) else { return };
        terminal.resize(140, 50);
        terminal.wait_for_picture(&screen, 4, (1120, 900));
        terminal.resize(60, 20);
        terminal.wait_for_picture(&screen, 1, (290, 240));
        terminal.resize(24, 24);
        terminal.wait_for("mAb");
        assert_eq!(Canvas::of(&terminal.stream()).extent(), (0, 0));
    }
}

#[test]
fn images_are_removed_for_the_debugger_and_at_a_signal() {
    let Some(mut terminal) = Terminal::open("10 GO TO 10", "", KITTY) else { return };
    let is_drawn = |terminal: &Terminal| Canvas::of(&terminal.stream()).extent() == (520, 460);
    wait_until("it is drawn", || is_drawn(&terminal));
    terminal.send("\x03");
    terminal.wait_for("(zx)");
    assert!(Canvas::of(&terminal.stream()).placed.is_empty());
    terminal.send("c\r");
    wait_until("it is drawn again", || is_drawn(&terminal));
    terminal.folder.shell("kill -TERM $(cat pid)");
    wait_until("it ends", || terminal.stream().matches(LEFT_FULL_SCREEN).count() == 2);
    assert!(Canvas::of(&terminal.stream()).placed.is_empty());
}

#[test]
fn the_option_overrules_the_terminal_and_by_default_it_must_offer_enough() {
    for (options, answers, wanted) in [
        ("--graphics=text", SIXEL, "text"),
        ("--graphics=sixel", "", "sixel"),
        ("--graphics=kitty", SIXEL, "kitty"),
        ("", "", "text"),
        ("", "\x1b[6;20;10t\x1b[?62;22c", "text"),
        ("", "\x1b[?62;4c", "text"),
        ("", "\x1b[6;0;0t\x1b[?62;4c", "text"),
        ("", "\x1b[6;99999999999;99999999999t\x1b[?62;4c", "text"),
    ] {
        let Some(terminal) = Terminal::open("10 PRINT \"hello\"\n20 GO TO 20", options, answers) else { return };
        let signs = [("text", "hello"), ("sixel", "\x1bP"), ("kitty", "\x1b_Ga=T")];
        let used = || Vec::from_iter(signs.iter().filter(|(_, sign)| terminal.stream().contains(sign)).map(|it| it.0));
        wait_until("something is drawn", || !used().is_empty());
        assert_eq!(used(), [wanted], "{options} {answers:?}");
    }
}

const ECHO: &str = "10 INPUT LINE a$: LPRINT \"<\";a$;\">\"\n20 GO TO 20";

#[test]
fn keys_typed_among_the_answers_reach_the_program() {
    let answers = "a\x1b_Gi=31;OK\x1b\\£x\x7F\x1b[6;20;10td\x1b[D\x1b[?62;cc\r";
    let Some(terminal) = Terminal::open(ECHO, "", answers) else { return };
    terminal.wait_for("a-printer.txt");
    assert_eq!(terminal.folder.text("a-printer.txt"), "<a£cd>\n");
}

#[test]
fn answers_that_come_late_are_not_taken_for_keys() {
    let Some(mut terminal) = Terminal::open(ECHO, "", "a") else { return };
    terminal.wait_for("running");
    terminal.send(&format!("b{KITTY}c\r"));
    terminal.wait_for("a-printer.txt");
    assert_eq!(terminal.folder.text("a-printer.txt"), "<abc>\n");
}

#[test]
fn a_screen_of_changing_noise_keeps_to_the_byte_rate() {
    let listing = "10 FOR i=16384 TO 23295 STEP 7: POKE i,RND*127: NEXT i: PRINT AT 0,0;\n\
        20 BORDER RND*7: FOR i=0 TO 703 STEP 9: PRINT INK RND*7;\"Noise 123\" AND i<690;: NEXT i: PRINT AT 0,0;: GO TO 20";
    let Some(terminal) = Terminal::open(listing, "", SIXEL) else { return };
    terminal.resize(140, 50);
    wait_until("it is busy", || terminal.stream().len() > 500_000);
    let (began, before) = (Instant::now(), terminal.stream().len());
    wait_until("more is sent", || terminal.stream().len() > before + 1_500_000);
    // The last picture or two may have been sent ahead of their time on the line.
    assert!(began.elapsed() > Duration::from_secs(2), "{:?}", began.elapsed());
}
