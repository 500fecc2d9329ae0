//! The window on desktops as they come: other layouts, a dead input method, Wayland, a display that goes away.

use std::process::{Command, Stdio};

use serde_json::json;
use zx_model::Family;

use crate::frontends::window::{Desktop, ask_to_close, x_server};
use crate::support::{Folder, Process, installed, wait_until};
use crate::tools::dap::Editor;

/// X keycodes, since xdotool adds modifiers of its own to keys that it is given by name.
const LEFT_CTRL: &str = "37";
const RIGHT_CTRL: &str = "105";
const TOP_ROW_2: &str = "11";
const TOP_ROW_5: &str = "14";

/// Prints the code of each key.
const CODES: &str = "5 LPRINT 1\n10 IF INKEY$=\"\" THEN GO TO 10\n20 LPRINT CODE INKEY$\n\
    30 IF INKEY$<>\"\" THEN GO TO 30\n35 LPRINT 0\n40 GO TO 10";

fn printed(desktop: &Desktop) -> Vec<String> {
    std::fs::read_to_string(desktop.folder.path("a-printer.txt"))
        .unwrap_or_default()
        .lines()
        .map(String::from)
        .collect()
}

#[track_caller]
fn next_printed(desktop: &Desktop, count: usize, press: impl FnOnce()) -> String {
    wait_until("the program is ready", || !printed(desktop).is_empty());
    let before = printed(desktop).len();
    press();
    wait_until("the program prints", || printed(desktop).len() >= before + count);
    printed(desktop).swap_remove(before)
}

fn chord(desktop: &Desktop, shift: &str, key: &str) {
    desktop.xdotool(&["keydown", shift, "key", key, "keyup", shift]);
}

/// What [`CODES`] prints for a key with a shift.
#[track_caller]
fn code(desktop: &Desktop, shift: &str, key: &str) -> String {
    next_printed(desktop, 2, || chord(desktop, shift, key))
}

fn with_layout(layout: &str, listing: &str) -> Option<Desktop> {
    let desktop = installed(&["setxkbmap"]).then(|| Desktop::open(Folder::with_listing(listing), &["a.bas"]))??;
    // The keyboard that xdotool uses takes the layout only once it has been used.
    desktop.xdotool(&["key", "Shift_L"]);
    assert!(Command::new("setxkbmap").args(["-display", &desktop.display, layout]).status().unwrap().success());
    Some(desktop)
}

#[test]
fn a_dead_input_method_does_not_matter() {
    let Some(desktop) = Desktop::start(Folder::with_listing(CODES), "zxrun", |folder, display| {
        Process::start(folder.command(&["a.bas"]).envs([("DISPLAY", display), ("XMODIFIERS", "@im=ibus")]))
    }) else {
        return;
    };
    assert_eq!(code(&desktop, "Shift_L", "a"), "65");
    assert_eq!(desktop.close().status, 0);
}

#[test]
fn the_ctrl_keys_are_the_machines_shifts() {
    let Some(desktop) = Desktop::open(Folder::with_listing(CODES), &["a.bas", "--machine=spectrum"]) else { return };
    for (shift, key, expected) in [(RIGHT_CTRL, "p", "34"), (LEFT_CTRL, "a", "65"), (LEFT_CTRL, TOP_ROW_5, "8")] {
        assert_eq!(code(&desktop, shift, key), expected);
    }
    chord(&desktop, LEFT_CTRL, "space");
    wait_until("the title has the report", || desktop.title().contains("BREAK"));

    let Some(desktop) = Desktop::open(Folder::with_listing(CODES), &["a.bas", "--machine=zx81"]) else { return };
    assert_eq!(code(&desktop, LEFT_CTRL, TOP_ROW_5), "114");
}

#[test]
fn a_shifted_key_that_types_nothing_reaches_the_matrix() {
    let listing = "5 LPRINT 1\n10 IF IN 63486=191 THEN GO TO 10\n20 LPRINT IN 63486;\" \";IN 65278";
    let Some(desktop) = Desktop::open(Folder::with_listing(listing), &["a.bas"]) else { return };
    assert_eq!(next_printed(&desktop, 1, || chord(&desktop, LEFT_CTRL, TOP_ROW_2)), "189 190");
}

#[test]
fn the_shifts_type_and_edit_at_the_prompt() {
    // `<` and `>` are the left and right Ctrl, held for the next key.
    for (family, machine, typed, shown) in [
        (Family::Spectrum, "spectrum", "print 8>v2>o1x<0>y1>o>p<a>p>o<>h81", "41A9"),
        (Family::Spectrum, "spectrum", "print >p<2a<2a>p", "Aa"),
        (Family::Zx81, "zx81", "print 2<h3x<0<x<p<q<p<x<\nh81", "8\"9"),
    ] {
        let Some(desktop) = Desktop::open(Folder::new(), &["--machine", machine]) else { return };
        let mut held = Vec::new();
        for key in typed.chars() {
            let name = match key {
                '<' => LEFT_CTRL.to_owned(),
                '>' => RIGHT_CTRL.to_owned(),
                ' ' => "space".to_owned(),
                '\n' => "Return".to_owned(),
                _ => format!("U{:04X}", u32::from(key)),
            };
            desktop.xdotool(&["keydown", &name]);
            held.push(name);
            if !"<>".contains(key) || held.len() == 2 {
                held.drain(..).rev().for_each(|name| drop(desktop.xdotool(&["keyup", &name])));
            }
        }
        desktop.xdotool(&["key", "Return"]);
        wait_until(&format!("{typed} prints"), || desktop.text(family).starts_with(&format!("{shown} ")));
    }
}

#[test]
fn a_key_of_any_layout_is_held_until_it_is_let_go() {
    let listing = "5 LPRINT 1\n10 IF INKEY$=\"\" THEN GO TO 10\n\
        20 FOR i=1 TO 150: IF INKEY$<>\"\" THEN NEXT i\n30 LPRINT INKEY$;i\n40 IF INKEY$<>\"\" THEN GO TO 40\n50 GO TO 5";
    let Some(desktop) = with_layout("fr", listing) else { return };
    assert_eq!(
        next_printed(&desktop, 1, || drop(desktop.xdotool(&["keydown", "Shift_L", "keydown", TOP_ROW_5]))),
        "5151"
    );
    assert_eq!(next_printed(&desktop, 1, || drop(desktop.xdotool(&["keyup", "Shift_L", "keyup", TOP_ROW_5]))), "1");
    assert_eq!(desktop.close().status, 0);
}

#[test]
fn a_french_keyboard_has_its_digits_signs_and_dead_keys() {
    const ALT_GR: &str = "108";
    const TOP_ROW_0: &str = "19";
    const RIGHT_OF_P: &str = "34";
    let Some(desktop) = with_layout("fr", CODES) else { return };
    for (shift, key, expected) in
        [(LEFT_CTRL, TOP_ROW_5, "8"), (RIGHT_CTRL, TOP_ROW_2, "64"), (ALT_GR, TOP_ROW_0, "64")]
    {
        assert_eq!(code(&desktop, shift, key), expected);
    }
    assert_eq!(next_printed(&desktop, 2, || drop(desktop.xdotool(&["key", RIGHT_OF_P, "space"]))), "94");
}

#[test]
fn the_run_ends_when_its_window_or_its_display_is_taken_away() {
    for way in ["windowkill", "windowclose", "server"] {
        let Some(desktop) = Desktop::open(Folder::with_listing("10 PAUSE 0"), &["a.bas"]) else { return };
        match way {
            "server" => desktop.server.signal("TERM"),
            _ => drop(desktop.xdotool(&[way, &desktop.window])),
        }
        // Xlib's own exit, if it was in a call just then, has status 1.
        let output = desktop.finish();
        assert!(output.status == 1 || output.stderr.contains("the window was destroyed"), "{output:?}");
    }
}

/// A compositor that draws no title bars. Its socket is `wayland`.
fn weston(folder: &Folder, display: &str, options: &[&str]) -> Process {
    let mut weston = Command::new("weston");
    folder.isolate(&mut weston).env("DISPLAY", display).stdout(Stdio::null()).stderr(Stdio::null());
    weston.args(["--no-config", "--socket=wayland", "--use-pixman", "--width=1280", "--height=1000"]);
    let weston = Process::start(weston.arg("--log").arg(folder.path("weston.log")).args(options));
    wait_until("Weston starts", || folder.path("wayland").exists());
    weston
}

#[test]
fn on_wayland_with_no_title_bars_the_window_has_its_own_and_takes_keys() {
    const CLOSE_BOX: u32 = 0xC01C28;
    if !installed(&["weston"]) {
        return;
    }
    // Inside Xvfb, because only there does Weston have a keyboard and a pointer to work.
    let mut compositor = None;
    let Some(mut desktop) = Desktop::start(Folder::with_listing(CODES), "Weston", |folder, display| {
        compositor = Some(weston(folder, display, &["--backend=x11-backend.so"]));
        Process::start(folder.command(&["a.bas"]).env("WAYLAND_DISPLAY", "wayland"))
    }) else {
        return;
    };
    desktop.size = (1280, 1024);
    let close_box = || desktop.pixels().iter().position(|&pixel| pixel == CLOSE_BOX);
    wait_until("the close box shows", || close_box().is_some());
    // Nothing shows when Weston has given the window the keyboard, and it drops the keys that come sooner.
    wait_until("a key arrives", || {
        chord(&desktop, RIGHT_CTRL, "p");
        // The printer's file is written once the printer has been still.
        std::thread::sleep(std::time::Duration::from_secs(1));
        printed(&desktop).iter().any(|code| code == "34")
    });
    let at = close_box().unwrap();
    // Weston often misses a pointer that was in its window from the start, so it comes in from below.
    desktop.xdotool(&["mousemove", "0", "1023"]);
    desktop.xdotool(&["mousemove", &(at % 1280 + 8).to_string(), &(at / 1280 + 8).to_string(), "mousedown", "1"]);
    let output = desktop.finish();
    assert_eq!((output.status, output.stdout.as_str()), (0, ""), "{output:?}");
}

/// Runs a.bas to a breakpoint. The editor fails at any byte that is not the protocol's.
fn debug_in_a_window(mut editor: Editor) -> Editor {
    editor.request("launch", json!({"program": "a.bas", "stopOnEntry": true}));
    editor.request("configurationDone", json!({}));
    editor.wait_for("stopped");
    assert!(!editor.seen.iter().any(|message| message.to_string().contains("headless")), "{:?}", editor.seen);
    editor
}

#[test]
fn on_wayland_the_adapter_writes_nothing_but_the_protocol() {
    if !installed(&["weston", "Xvfb"]) {
        return;
    }
    let folder = Folder::with_listing("10 STOP");
    let (mut server, display) = x_server(&folder);
    let compositor = weston(&folder, &display, &["--backend=x11-backend.so"]);
    debug_in_a_window(Editor::start(folder.command(&["dap"]).env("WAYLAND_DISPLAY", "wayland"))).disconnect();
    drop(compositor);
    server.stop();
}

#[test]
fn under_headless_weston_the_window_opens_through_xwayland() {
    if !installed(&["weston", "Xwayland", "xdotool"]) {
        return;
    }
    // Weston does not make the folder of X's sockets.
    std::fs::create_dir_all("/tmp/.X11-unix").unwrap();
    let folder = Folder::with_listing("10 STOP");
    let mut compositor = weston(&folder, "", &["--backend=headless-backend.so", "--xwayland"]);
    let display =
        || Some(folder.text("weston.log").split_once("listening on display ")?.1.split_once('\n')?.0.to_owned());
    wait_until("XWayland listens", || display().is_some());
    let display = display().unwrap();
    let environment = [("WAYLAND_DISPLAY", "wayland"), ("DISPLAY", &display)];
    let mut editor = Editor::start(folder.command(&["dap"]).envs(environment).env("XMODIFIERS", "@im=ibus"));
    editor = debug_in_a_window(editor);

    let mut search = Command::new("xdotool");
    search.envs(environment).args(["search", "--name", "zxrun"]);
    let mut window = None;
    wait_until("the window opens", || {
        window = String::from_utf8_lossy(&search.output().unwrap().stdout).trim().parse().ok();
        window.is_some()
    });
    ask_to_close(&display, window.unwrap());
    editor.wait_for("terminated");
    editor.disconnect();
    compositor.stop();
}
