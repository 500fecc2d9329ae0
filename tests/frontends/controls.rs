//! What the window has round the picture: the status line, the keyboard, the menu and the debugger's panel.

use std::ops::Range;

use zx_model::Family;

use crate::frontends::window::Desktop;
use crate::support::{Folder, wait_until};

const FAULT: u32 = 0xFF9C94;
const CHOSEN: u32 = 0x2F5D9E;
const BREAKPOINT: u32 = 0xF2555A;
const PANEL: u32 = 0x24272E;

fn open(folder: Folder, arguments: &[&str]) -> Option<Desktop> {
    let mut desktop = Desktop::open(folder, arguments)?;
    desktop.size = (960, 748);
    Some(desktop)
}

/// The first pixel of a colour within some rows.
fn find(desktop: &Desktop, colour: u32, rows: Range<usize>) -> Option<(usize, usize)> {
    let at = desktop.pixels()[rows.start * 960..rows.end * 960].iter().position(|&pixel| pixel == colour)?;
    Some((at % 960, rows.start + at / 960))
}

#[track_caller]
fn wait_for(desktop: &Desktop, family: Family, text: &str) {
    wait_until(&format!("{text:?} shows"), || desktop.text(family).contains(text));
}

#[track_caller]
fn wait_for_title(desktop: &Desktop, text: &str) {
    wait_until(&format!("the title has {text:?}"), || desktop.title().contains(text));
}

/// Goes through the menu by typing the start of each item.
fn choose(desktop: &Desktop, items: &[&str]) {
    desktop.xdotool(&["key", "shift+F1"]);
    items.iter().for_each(|item| drop(desktop.type_text(&format!("{item}\r"))));
}

#[test]
fn a_first_run_shows_the_way_to_the_menu_and_a_refused_line_its_reason() {
    let Some(desktop) = open(Folder::new(), &[]) else { return };
    wait_until("the card shows", || find(&desktop, PANEL, 300..301).is_some());
    assert_eq!(find(&desktop, FAULT, 720..748), None);
    desktop.type_text("print 1+\r");
    wait_until("the reason shows", || find(&desktop, FAULT, 720..748).is_some());
    assert_eq!(find(&desktop, PANEL, 300..301), None);
    desktop.xdotool(&["key", "Escape"]);
    desktop.type_text("load \"lost\"\r");
    wait_for_title(&desktop, "LOAD found no \"lost\"");
}

#[test]
fn the_keyboard_is_clicked() {
    // The middle of a key, by its row and its place there.
    let key = |row: usize, column: usize| (56 + 87 * column + [0, 43, 65, 22][row], 471 + 70 * row);
    let (p, one, zero, enter, m) = (key(1, 9), key(0, 0), key(0, 9), key(2, 9), key(3, 7));
    let (caps_shift, symbol_shift, b) = (key(3, 0), key(3, 8), key(3, 5));
    for (machine, clicks, line) in [
        ("spectrum", vec![one, zero, p, (m.0, m.1 - 27), symbol_shift, b, caps_shift, p, enter], "10 PRINT PI*P"),
        ("spectrum", vec![one, p, caps_shift, symbol_shift, m, enter], "1 PRINT PI"),
        ("zx81", vec![one, zero, p, (m.0, m.1 + 27), caps_shift, b, p, enter], "10 PRINT PI*P"),
    ] {
        let Some(desktop) = open(Folder::new(), &["--machine", machine]) else { return };
        desktop.xdotool(&["key", "F1"]);
        wait_until("the keyboard shows", || find(&desktop, 0x121316, 600..601).is_some());
        clicks.into_iter().for_each(|(x, y)| desktop.click(x, y));
        let typed = || std::fs::read_to_string(desktop.folder.path("untitled-recovered.bas")).unwrap_or_default();
        wait_until(line, || typed().lines().any(|row| row == line));
    }
}

#[test]
fn the_menu_opens_a_file_by_the_mouse_and_keeps_what_was_typed() {
    let folder = Folder::new();
    folder.write("a.bas", "#machine zx81\n10 PRINT 6*7");
    let Some(desktop) = open(folder, &[]) else { return };
    desktop.type_text("10 stop\r");
    wait_for(&desktop, Family::Spectrum, "10>STOP");
    desktop.click(900, 734);
    let chosen = || {
        wait_until("the menu shows", || find(&desktop, CHOSEN, 0..720).is_some());
        find(&desktop, CHOSEN, 0..720).unwrap()
    };
    let first = chosen();
    desktop.click(400, first.1 + 15);
    desktop.xdotool(&["mousemove", "0", "0"]);
    wait_until("the files show", || chosen() != first);
    // After `..`.
    desktop.click(400, chosen().1 + 45);
    wait_for(&desktop, Family::Zx81, "42");
    assert!(desktop.title().starts_with("a.bas (ZX81)"));
    assert!(desktop.folder.text("untitled-recovered.bas").contains("10 STOP"));
}

#[test]
fn the_menu_works_by_keys() {
    let folder = Folder::with_listing("#machine spectrum\n10 PRINT PEEK 23635+256*PEEK 23636");
    folder.write("bad.tzx", b"ZXTape!\x1A\x01\x14\x10\x00");
    let Some(desktop) = open(folder, &["a.bas"]) else { return };
    wait_for(&desktop, Family::Spectrum, "23755");
    choose(&desktop, &["machine", "ts2068"]);
    wait_for(&desktop, Family::Ts2068, "26710");
    choose(&desktop, &["open", "bad"]);
    choose(&desktop, &["save"]);
    wait_until("the state is saved", || desktop.folder.path("a-state.szx").exists());
    choose(&desktop, &["reset"]);
    wait_for_title(&desktop, "BASIC (TS2068)");
    choose(&desktop, &["speed", "as fast"]);
    desktop.type_text("for i=1 to 1e5: next i: print i\r");
    wait_for(&desktop, Family::Ts2068, "100001");
    choose(&desktop, &["demos", "dice"]);
    wait_for_title(&desktop, "dice.bas (ZX81)");
    choose(&desktop, &["full"]);
    wait_until("it fills the screen", || {
        desktop.xdotool(&["getwindowgeometry", &desktop.window]).contains("1280x1024")
    });
    choose(&desktop, &["quit"]);
    assert!(desktop.finish().stderr.contains("bad.tzx"));
}

#[test]
fn the_menu_winds_the_tape_and_chooses_the_joysticks_keys() {
    let folder = Folder::with_listing("#machine spectrum\n10 PRINT \"first\"");
    folder.write(
        "b.bas",
        "#machine spectrum\n10 PRINT \"second\"\n20 IF IN 31=0 THEN GO TO 20\n30 PRINT \"stick \";IN 31",
    );
    folder.write("both.tap", [folder.converted("a.bas", "a.tap"), folder.converted("b.bas", "b.tap")].concat());
    let Some(desktop) = open(folder, &["both.tap", "--program=2"]) else { return };
    wait_for(&desktop, Family::Spectrum, "second");
    choose(&desktop, &["joystick", "you", "other"]);
    desktop.type_text("ikjlm");
    desktop.type_text("j");
    wait_for(&desktop, Family::Spectrum, "stick 2");

    choose(&desktop, &["tape", "1 "]);
    desktop.type_text("load \"\"\r");
    wait_for(&desktop, Family::Spectrum, "Program: a");
    choose(&desktop, &["tape", "insert", "b.tap"]);
    desktop.type_text("load \"\"\r");
    wait_for(&desktop, Family::Spectrum, "Program: b");
}

#[test]
fn a_program_is_stepped_both_ways_in_the_window_with_no_terminal() {
    let listing = "#machine spectrum\n10 LET a=1: GO SUB 40\n20 PRINT a\n30 STOP\n40 LET a=a+1\n50 RETURN";
    let Some(desktop) = open(Folder::with_listing(listing), &["a.bas", "--debug"]) else { return };
    // The listing starts under three rows of buttons.
    let row = |index: usize| 94 + 18 * index;
    let stops_at = |site: &str, index: usize| {
        wait_for_title(&desktop, &format!("stopped at {site}"));
        wait_until("the statement is lit", || find(&desktop, CHOSEN, row(0)..700).is_some_and(|it| it.1 == row(index)));
    };
    stops_at("10:1", 0);
    for (key, site, index) in
        [("Right", "10:2", 0), ("Right", "40:1", 3), ("Left", "10:2", 0), ("Down", "20:1", 1), ("F2", "10:1", 0)]
    {
        desktop.xdotool(&["key", key]);
        stops_at(site, index);
    }
    desktop.click(700, row(4) + 9);
    wait_until("the breakpoint shows", || find(&desktop, BREAKPOINT, row(4)..row(5)).is_some());
    for (key, site, index) in [("Return", "50:1", 4), ("Up", "20:1", 1), ("BackSpace", "50:1", 4)] {
        desktop.xdotool(&["key", key]);
        stops_at(site, index);
    }
    desktop.xdotool(&["key", "Escape"]);
    wait_for(&desktop, Family::Spectrum, "9 STOP statement, 30:1");
    assert_eq!(desktop.close().status, 0);
}

/// Each key but Q loses a life.
const LIVES: &str = "#machine spectrum\n#asm\nlose: ld hl,lives\n dec (hl)\n ld c,(hl)\n ld b,0\n ret\nlives: db 4\n#endasm\n\
    10 PRINT \"left \";USR @lose\n20 PAUSE 0: IF INKEY$<>\"q\" THEN GO TO 10\n";

#[test]
fn a_cheat_is_found_and_kept_from_the_menu() {
    let Some(desktop) = open(Folder::with_listing(LIVES), &["a.bas"]) else { return };
    wait_for(&desktop, Family::Spectrum, "left 3");
    desktop.type_text("x");
    wait_for(&desktop, Family::Spectrum, "left 2");
    choose(&desktop, &["cheats", "find", "3 2"]);
    wait_until("the findings show", || {
        find(&desktop, CHOSEN, 325..365).is_some() && find(&desktop, CHOSEN, 400..720).is_none()
    });
    desktop.type_text("\rfor ever\r");
    wait_until("the file is written", || desktop.folder.path("a.pok").exists());
    assert!(desktop.folder.text("a.pok").starts_with("Nfor ever\nZ  8 "));
    desktop.type_text("x");
    wait_until("no life is lost", || desktop.text(Family::Spectrum).matches("left 2").count() == 2);
}

#[test]
fn assembler_is_stepped_into_and_out_of_in_the_window() {
    let Some(desktop) = open(Folder::with_listing(LIVES), &["a.bas", "--debug"]) else { return };
    // Rows of assembler start under the buttons and the file's name.
    for (key, top) in [
        ("F2", 94),
        ("Right", 118 + 2 * 18),
        ("Down", 118 + 3 * 18),
        ("End", 94),
        ("Down", 94 + 18),
        ("Left", 118 + 6 * 18),
    ] {
        desktop.xdotool(&["key", key]);
        wait_until(&format!("{key} lights its row"), || find(&desktop, CHOSEN, 94..400).is_some_and(|it| it.1 == top));
    }
}

#[test]
fn a_game_is_offered_again_and_listed_with_its_states_and_its_replay() {
    let listing = "10 LET n=0\n20 PRINT AT 0,0;\"count \";n\n30 PAUSE 0: LET n=n+1: GO TO 20\n";
    let Some(mut first) = open(Folder::with_listing(listing), &["a.bas"]) else { return };
    wait_for(&first, Family::Spectrum, "count 0");
    for (keys, count) in [(&["x"][..], "count 1"), (&["F10", "x"], "count 2"), (&["x"], "count 3")] {
        first.xdotool(&[&["key"], keys].concat());
        wait_for(&first, Family::Spectrum, count);
    }
    choose(&first, &["speed", "twice"]);
    choose(&first, &["write"]);
    wait_until("the replay is written", || first.folder.path("a.zxr").exists());
    assert_eq!(first.close().status, 0);
    let played = first.folder.zxrun(&["a.zxr", "--headless"]);
    assert!(played.status == 0 && played.shows("count 3"), "{played:?}");

    let Some(second) = open(std::mem::replace(&mut first.folder, Folder::new()), &[]) else { return };
    wait_until("the recent programs show", || find(&second, PANEL, 560..561).is_some());
    second.click(480, 550);
    wait_for(&second, Family::Spectrum, "count 0");
    wait_until("the offer shows", || find(&second, PANEL, 690..691).is_some());
    second.xdotool(&["key", "shift+F11"]);
    wait_for(&second, Family::Spectrum, "count 3");
    second.xdotool(&["key", "Pause"]);
    wait_for_title(&second, "paused");
    second.xdotool(&["key", "F11"]);
    wait_for(&second, Family::Spectrum, "count 1");
    choose(&second, &["restore", "before"]);
    wait_for(&second, Family::Spectrum, "count 3");
    choose(&second, &["restore", "delete", "saved", ""]);
    choose(&second, &["recent", "a.bas"]);
    wait_for(&second, Family::Spectrum, "count 0");
    let kept = second.folder.shell("cat data/zxrun/programs/*/program.json; ls data/zxrun/programs/*");
    assert!(kept.contains(r#""speed":"2""#) && kept.contains("left") && !kept.contains("saved"), "{kept}");
}
