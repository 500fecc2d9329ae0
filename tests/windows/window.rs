//! The window, on an X server of its own.

use zx_model::Family;

use super::Wine;
use crate::frontends::window::Desktop;
use crate::support::{Folder, Process, wait_until};

fn open(wine: &Wine, listing: &str) -> Option<Desktop> {
    let folder = Folder::with_listing(listing);
    // With no sound device, Wine's ALSA would complain on standard error.
    folder.write("alsa.conf", "pcm.!default { type null }");
    Desktop::start(folder, "a.bas", |folder, display| {
        Process::start(wine.command(folder, &["a.bas"]).env("DISPLAY", display))
    })
}

#[track_caller]
fn wait_for_text(desktop: &Desktop, text: &str) {
    wait_until(&format!("the screen shows {text}"), || desktop.text(Family::Spectrum).contains(text));
}

#[test]
fn an_answer_is_typed_corrected_and_shown() {
    let Some(wine) = Wine::start() else { return };
    let Some(desktop) = open(&wine, "10 INPUT \"Name? \"; LINE n$\n20 PRINT \"Hello, \";n$;\".\"") else { return };
    wait_for_text(&desktop, "Name?");
    desktop.type_text("Ada & \"Cx");
    desktop.xdotool(&["key", "BackSpace"]);
    desktop.type_text("o\" 42");
    desktop.xdotool(&["key", "Return"]);
    wait_for_text(&desktop, "Hello, Ada & \"Co\" 42.");
    wait_for_text(&desktop, "0 OK, 20:1");
    let output = desktop.close();
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
}

#[test]
fn a_key_is_held_and_released_and_break_leads_to_the_prompt() {
    let Some(wine) = Wine::start() else { return };
    let Some(desktop) = open(&wine, "10 PRINT AT 0,0;\"Key \";CODE INKEY$;\".  \": GO TO 10") else { return };
    wait_for_text(&desktop, "Key 0.");
    // Right Ctrl, whose keycode is 105, is SYMBOL SHIFT. With P it gives a quotation mark.
    for (keys, code) in [(&["q"][..], 113), (&["Left"], 8), (&["105", "p"], 34)] {
        desktop.xdotool(&[&["keydown"], keys].concat());
        wait_for_text(&desktop, &format!("Key {code}."));
        desktop.xdotool(&[&["keyup"], keys].concat());
        wait_for_text(&desktop, "Key 0.");
    }

    desktop.xdotool(&["key", "Escape"]);
    wait_for_text(&desktop, "L BREAK into program");
    desktop.type_text("print 6*7*101");
    desktop.xdotool(&["key", "Return"]);
    wait_for_text(&desktop, "4242");
    assert_eq!(desktop.close().status, 0);
}

#[test]
fn a_state_is_saved_and_restored() {
    let Some(wine) = Wine::start() else { return };
    let Some(desktop) = open(&wine, "10 FOR n=1 TO 9: PRINT AT 0,0;\"Round \";n: INPUT LINE a$: NEXT n") else {
        return;
    };
    wait_for_text(&desktop, "Round 1");
    for (keys, round) in [(&["Return"][..], 2), (&["F10", "Return"], 3), (&["F11"], 2)] {
        desktop.xdotool(&[&["key"], keys].concat());
        wait_for_text(&desktop, &format!("Round {round}"));
    }
    assert_eq!(desktop.close().status, 0);
    assert!(desktop.folder.zxrun(&["a-state.szx", "--steps=5"]).shows("Round 2"));
}
