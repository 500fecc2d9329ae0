//! A live keyboard, on which a tap can be shorter than anything the program does.

use zx_machine::{Key, KeyMode, Machine};
use zx_model::Family;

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
    for family in Family::ALL {
        let mut machine = running(family, "10 INPUT A$\n20 INPUT B\n30 PRINT A$;B*2");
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
    for family in Family::ALL {
        let mut machine = running(family, "10 PRINT INKEY$;\n20 GOTO 10");
        run_frames(&mut machine, 20);
        tap(&mut machine, keys("1123"));
        run_frames(&mut machine, 200);
        assert_eq!(machine.screen_text()[0], "1123");
    }
}

#[test]
fn a_tap_that_ends_a_pause_lasts_twenty_steps() {
    for family in Family::ALL {
        let source = "5 LET N=0\n10 PAUSE 40000\n20 LET N=N+1\n30 IF INKEY$=\"7\" THEN GOTO 20\n40 PRINT N";
        let mut machine = running(family, source);
        run_frames(&mut machine, 50);
        tap(&mut machine, keys("7"));
        run_frames(&mut machine, 200);
        // A turn of the loop is two steps on the ZX81 and three on the others.
        assert_eq!(machine.screen_text()[0], if family.is_zx81() { "10" } else { "7" });
    }
}

#[test]
fn a_held_key_repeats_by_the_persons_time() {
    for (speed, answers) in [(1, "2"), (1000, "1")] {
        let mut machine =
            running(Family::Spectrum, "10 INPUT a$: PRINT AT 0,0;1: FOR i=1 TO 500: NEXT i: INPUT a$: PRINT AT 0,0;2");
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
    let mut machine = running(Family::Spectrum, "10 IF IN 61438=191 THEN GO TO 10\n20 PRINT IN 61438;\" \";IN 65278");
    machine.press(Key::Up);
    run_frames(&mut machine, 20);
    assert_eq!(machine.screen_text()[0], "183 190");
}

#[test]
fn break_stops_a_loop_and_an_input() {
    for (family, source, code) in [
        (Family::Spectrum, "10 GO TO 10", 'L'),
        (Family::Spectrum, "10 PAUSE 0", 'L'),
        (Family::Spectrum, "10 INPUT a", 'H'),
        (Family::Zx81, "10 GOTO 10", 'D'),
        (Family::Zx81, "10 INPUT A", 'D'),
    ] {
        let mut machine = running(family, source);
        assert_eq!(report_code(run_frames(&mut machine, 20)), None);
        tap(&mut machine, [Key::Break]);
        assert_eq!(report_code(run_frames(&mut machine, 20)), Some(code), "{source}");
    }
}

#[test]
fn scroll_waits_and_then_leaves_what_a_script_leaves() {
    let source = "10 FOR i=1 TO 30: PRINT INK i/5;i,\"twenty characters...\";CHR$ 245: NEXT i: LIST";
    let (mut live, mut scripted) = (running(Family::Spectrum, source), running(Family::Spectrum, source));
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

/// The shift comes up first, as it often does.
fn chord(machine: &mut Machine, shift: Key, key: Key) {
    [shift, key].into_iter().for_each(|key| machine.press(key));
    [shift, key].into_iter().for_each(|key| machine.release(key));
}

/// The machine, mode, shifts and key, and the code that they gave.
type Recorded = (Family, KeyMode, Vec<Key>, Key, Option<u8>);

/// Each line of keys.txt, for each family that it covers: the mode, the shifts, a key and its code.
fn recorded_keys() -> Vec<Recorded> {
    let mut recorded = Vec::new();
    for (family, line) in
        Family::ALL.into_iter().flat_map(|family| include_str!("keys.txt").lines().map(move |line| (family, line)))
    {
        let fields: Vec<&str> = line.split(' ').collect();
        if fields[0] != if family.is_zx81() { "zx81" } else { "spectrum" } {
            continue;
        }
        let mode = [KeyMode::Letters, KeyMode::Extended, KeyMode::Graphics]["LEG".find(fields[1]).unwrap()];
        let shifts = match fields[2] {
            "caps" => vec![Key::CapsShift],
            "symbol" => vec![Key::SymbolShift],
            _ => vec![],
        };
        let dot = if family.is_zx81() { Key::Char('.') } else { Key::SymbolShift };
        let matrix = [Key::CapsShift]
            .into_iter()
            .chain(keys("zxcvasdfgqwert1234509876poiuy\nlkjh "))
            .chain([dot])
            .chain(keys("mnb"));
        recorded
            .extend(matrix.zip(&fields[3..]).map(|(key, code)| (family, mode, shifts.clone(), key, code.parse().ok())));
    }
    assert_eq!(recorded.len(), 40 * (9 + 9 + 6));
    recorded
}

#[test]
fn every_key_has_the_originals_code_with_every_shift_in_every_mode() {
    for (family, mode, shifts, key, code) in recorded_keys() {
        assert_eq!(key.code_with(family, &shifts, mode), code, "{family} {mode:?} {shifts:?} {key:?}");
    }
}

#[test]
fn inkey_and_last_k_give_the_originals_code_for_every_shifted_tap() {
    for (family, mode, shifts, key, code) in recorded_keys() {
        let (KeyMode::Letters, &[shift], Some(code)) = (mode, &shifts[..], code) else { continue };
        let mut machine = running(family, "10 IF INKEY$=\"\" THEN GOTO 10\n20 PRINT CODE INKEY$");
        run_frames(&mut machine, 5);
        chord(&mut machine, shift, key);
        assert!(family.is_zx81() || machine.memory()[23560] == code, "{family} {shift:?} {key:?}");
        let report = report_code(run_frames(&mut machine, 50));
        if (shift, key) == (Key::CapsShift, Key::Char(' ')) {
            assert_eq!(report, Some(if family.is_zx81() { 'D' } else { 'L' }));
        } else {
            assert_eq!(machine.screen_text()[0], code.to_string(), "{family} {shift:?} {key:?}");
        }
    }
}

#[test]
fn the_ports_see_the_shift_of_a_tap() {
    let source = "10 IF IN 57342=191 THEN GO TO 10\n20 PRINT IN 57342;\" \";IN 32766";
    let mut machine = running(Family::Spectrum, source);
    chord(&mut machine, Key::SymbolShift, Key::Char('p'));
    run_frames(&mut machine, 20);
    assert_eq!(machine.screen_text()[0], "190 189");
}

#[test]
fn a_held_key_follows_the_shifts() {
    let mut machine = running(Family::Spectrum, "10 PRINT AT 0,0;CODE INKEY$;\"  \": GO TO 10");
    let (caps, symbol) = (Key::CapsShift, Key::SymbolShift);
    let moves =
        [(caps, true, "0"), (Key::Char('5'), true, "8"), (caps, false, "53"), (symbol, true, "37"), (caps, true, "0")];
    for (key, is_down, code) in moves {
        if is_down {
            machine.press(key)
        } else {
            machine.release(key)
        }
        run_frames(&mut machine, 20);
        assert_eq!(machine.screen_text()[0], code, "{key:?}");
    }
}

#[test]
fn shifts_edit_an_answer_and_reach_its_modes() {
    // `^` and `~` are CAPS SHIFT and SYMBOL SHIFT, held for the next key.
    let spectrum = "ax^0^bc^5~k^8^ ^2d^2^9a^9^~m\n";
    for (family, typed, codes) in [
        (Family::Spectrum, spectrum, "97,66,43,99,32,68,144,167,"),
        (Family::Ts2068, spectrum, "97,66,43,99,32,68,144,167,"),
        (Family::Zx81, "ax^0c^5^k^8^9a^a^9^\nmb\n", "38,21,40,166,8,66,39,"),
    ] {
        let mut machine = running(family, "10 INPUT A$\n20 FOR I=1 TO LEN A$\n30 PRINT CODE A$(I);\",\";\n40 NEXT I");
        run_frames(&mut machine, 20);
        let mut typed = keys(typed).map(|key| match key {
            Key::Char('^') => Key::CapsShift,
            Key::Char('~') => Key::SymbolShift,
            _ => key,
        });
        while let Some(key) = typed.next() {
            match key {
                Key::CapsShift | Key::SymbolShift => chord(&mut machine, key, typed.next().unwrap()),
                _ => tap(&mut machine, [key]),
            }
        }
        assert_eq!(report_code(run_frames(&mut machine, 1000)), Some('0'), "{family}");
        assert_eq!(machine.screen_text()[0], codes, "{family}");
    }
}
