//! A live keyboard, on which a tap can be shorter than anything the program does.

use zx_machine::{Key, Machine};
use zx_model::Model;

use crate::{report_code, run_frames, running};

fn tap(machine: &mut Machine, keys: impl IntoIterator<Item = Key>) {
    for key in keys {
        machine.press(key);
        machine.release(key);
    }
}

fn keys(text: &str) -> impl Iterator<Item = Key> {
    text.chars().map(|c| if c == '\n' { Key::Enter } else { Key::Char(c) })
}

#[test]
fn an_answer_can_be_typed_fast_and_corrected() {
    for model in Model::ALL {
        let mut machine = running(model, "10 INPUT A$\n20 INPUT B\n30 PRINT A$;B*2");
        run_frames(&mut machine, 20);
        tap(
            &mut machine,
            keys("HELX").chain([Key::Delete]).chain(keys("O")).chain([Key::Left]).chain(keys("L\n2+\n1\n")),
        );
        assert_eq!(report_code(run_frames(&mut machine, 500)), Some('0'));
        assert_eq!(machine.screen_text()[0], "HELLO6");
    }
}

#[test]
fn each_tap_is_seen_once_by_a_tight_loop() {
    for model in Model::ALL {
        let mut machine = running(model, "10 PRINT INKEY$;\n20 GOTO 10");
        run_frames(&mut machine, 20);
        tap(&mut machine, keys("1123"));
        run_frames(&mut machine, 200);
        assert_eq!(machine.screen_text()[0], "1123");
    }
}

#[test]
fn a_tap_that_ends_a_pause_lasts_twenty_steps() {
    for model in Model::ALL {
        let source = "5 LET N=0\n10 PAUSE 40000\n20 LET N=N+1\n30 IF INKEY$=\"7\" THEN GOTO 20\n40 PRINT N";
        let mut machine = running(model, source);
        run_frames(&mut machine, 50);
        tap(&mut machine, keys("7"));
        run_frames(&mut machine, 200);
        // A turn of the loop is two steps on the ZX81 and three on the others.
        assert_eq!(machine.screen_text()[0], if model.is_zx81() { "10" } else { "7" });
    }
}

#[test]
fn a_held_key_repeats_by_the_persons_time() {
    for (speed, answers) in [(1, "2"), (1000, "1")] {
        let mut machine =
            running(Model::Spectrum, "10 INPUT a$: PRINT AT 0,0;1: FOR i=1 TO 500: NEXT i: INPUT a$: PRINT AT 0,0;2");
        machine.set_speed(speed);
        machine.press(Key::Enter);
        run_frames(&mut machine, 20);
        while !machine.is_idle() {
            run_frames(&mut machine, 1);
        }
        run_frames(&mut machine, 10);
        assert_eq!(machine.screen_text()[0], answers);
    }
}

#[test]
fn a_held_key_shows_in_its_port() {
    let mut machine = running(Model::Spectrum, "10 IF IN 61438=191 THEN GO TO 10\n20 PRINT IN 61438;\" \";IN 65278");
    machine.press(Key::Up);
    run_frames(&mut machine, 20);
    assert_eq!(machine.screen_text()[0], "183 190");
}

#[test]
fn break_stops_a_loop_and_an_input() {
    for (model, source, code) in [
        (Model::Spectrum, "10 GO TO 10", 'L'),
        (Model::Spectrum, "10 PAUSE 0", 'L'),
        (Model::Spectrum, "10 INPUT a", 'H'),
        (Model::Zx81, "10 GOTO 10", 'D'),
        (Model::Zx81, "10 INPUT A", 'D'),
    ] {
        let mut machine = running(model, source);
        assert_eq!(report_code(run_frames(&mut machine, 20)), None);
        tap(&mut machine, [Key::Break]);
        assert_eq!(report_code(run_frames(&mut machine, 20)), Some(code), "{source}");
    }
}

#[test]
fn scroll_waits_and_then_leaves_what_a_script_leaves() {
    let source = "10 FOR i=1 TO 30: PRINT INK i/5;i,\"twenty characters...\";CHR$ 245: NEXT i: LIST";
    let (mut live, mut scripted) = (running(Model::Spectrum, source), running(Model::Spectrum, source));
    scripted.script(&[]);
    run_frames(&mut scripted, 5000);
    run_frames(&mut live, 500);
    assert_eq!(live.screen_text()[23], "scroll?");
    let mut refused = live.clone();
    tap(&mut refused, keys("n"));
    assert_eq!(report_code(run_frames(&mut refused, 50)), Some('D'));
    while report_code(run_frames(&mut live, 500)).is_none() {
        tap(&mut live, keys("y"));
    }
    assert_eq!(live.memory()[16384..23296], scripted.memory()[16384..23296]);
}
