//! Small games, played live on a clock that the test turns.

use std::cell::Cell;
use std::time::Duration;

use zx_machine::Key;
use zx_model::Hardware::{self, Spectrum48, Spectrum128, Ts1000, Ts2068, Zx81};

use crate::{Action, Config, Control, ControlsSource, Joystick, Layout, Mode, Session};

const COMPUTERS: [Hardware; 5] = [Zx81, Ts1000, Spectrum48, Spectrum128, Ts2068];
const SPECTRUMS: [Hardware; 3] = [Spectrum48, Spectrum128, Ts2068];
const FRAME: Duration = Duration::from_millis(20);

struct Game {
    session: Session,
    now: Duration,
}

impl Game {
    fn new(hardware: Hardware, listing: &str) -> Game {
        let config = Config { is_live: true, machine: Some(hardware), ..Config::default() };
        Game { session: Session::of_bytes("game.bas", listing.into(), &config).unwrap(), now: Duration::ZERO }
    }

    fn play(&mut self, frames: u32) {
        for _ in 0..frames {
            self.now += FRAME;
            self.session.tick(&|| self.now);
        }
    }

    /// The five, and then the buttons.
    fn labels(&self) -> String {
        let controls = self.session.controls();
        let five = Control::FIVE.map(|control| controls.get(control).map_or("-", |binding| &binding.label));
        let buttons = Vec::from_iter(controls.buttons.iter().map(|binding| &*binding.label));
        format!("{} [{}]", five.join(" "), buttons.join(" "))
    }

    #[track_caller]
    fn wait_for(&mut self, labels: &str) {
        for _ in 0..1500 {
            if self.labels().contains(labels) {
                return;
            }
            self.play(1);
        }
        panic!("{:?}: {} is not {labels}", self.session.machine().computer().hardware, self.labels());
    }

    fn hold(&mut self, down: Action, up: Action) {
        self.session.act(down);
        self.play(40);
        self.session.act(up);
        self.play(40);
    }

    fn press(&mut self, key: Key) {
        self.hold(Action::Press(key), Action::Release(key));
    }

    fn steer(&mut self, control: Control) {
        self.hold(Action::Steer(control, true), Action::Steer(control, false));
    }

    fn number(&self, name: &str) -> f64 {
        self.session.evaluate(name).unwrap().parse().unwrap()
    }
}

/// A block that moves while each of these five conditions holds. F counts the shots.
fn walker([up, down, left, right, fire]: [String; 5], more: &str) -> String {
    format!(
        "100 LET X=15\n110 LET Y=10\n120 LET F=0\n130 PRINT AT Y,X;\"O\"\n\
         140 LET K$=INKEY$\n150 LET A=X+(({right}) AND X<30)-(({left}) AND X>0)\n\
         160 LET B=Y+(({down}) AND Y<20)-(({up}) AND Y>1)\n170 IF {fire} THEN GO SUB 300\n\
         190 IF A=X AND B=Y THEN GO TO 140\n200 PRINT AT Y,X;\" \";AT B,A;\"O\"\n210 LET X=A\n220 LET Y=B\n\
         230 PAUSE 4\n240 GO TO 140\n300 LET F=F+1\n310 PRINT AT 0,0;\"BANG\"\n320 RETURN\n{more}"
    )
}

fn with_keys(hardware: Hardware, keys: &str, more: &str) -> String {
    let keys = if hardware.family().is_zx81() { keys.to_uppercase() } else { keys.to_owned() };
    walker(std::array::from_fn(|at| format!("K$=\"{}\"", &keys[at..=at])), more)
}

#[test]
fn the_arrows_and_a_pad_steer_a_basic_game_with_keys_of_any_set_or_none() {
    for hardware in COMPUTERS {
        for (keys, labels) in [("qaopm", "Q A O P M []"), ("76580", "7 6 5 8 0 []"), ("tvfhb", "T V F H B []")] {
            let mut game = Game::new(hardware, &with_keys(hardware, keys, ""));
            game.wait_for(labels);
            game.play(100);
            assert_eq!(game.session.controls().source, ControlsSource::Found);
            assert_eq!(["X", "Y", "F"].map(|name| game.number(name)), [15.0, 10.0, 0.0], "a trial touched the game");
            game.press(Key::Left);
            game.steer(Control::Down);
            game.steer(Control::Fire);
            assert!(game.number("X") < 15.0 && game.number("Y") > 10.0, "{hardware:?} {keys}");
            let shots = game.number("F");
            game.press(Key::Char(' '));
            assert!(shots > 0.0 && game.number("F") > shots, "{hardware:?} {keys}");
        }
    }
}

#[test]
fn a_program_that_wants_capitals_gets_them() {
    let mut game = Game::new(Spectrum48, &with_keys(Spectrum48, "QAOPM", ""));
    game.wait_for("Q A O P M");
    game.steer(Control::Right);
    assert!(game.number("X") > 15.0);
}

#[test]
fn a_game_that_reads_the_joystick_gets_that() {
    let timex = ["STICK (1,1)=1", "STICK (1,1)=2", "STICK (1,1)=4", "STICK (1,1)=8", "STICK (2,1)"].map(String::from);
    let kempston = [8, 4, 2, 1, 16].map(|bit| format!("IN 31={bit}"));
    for (hardware, tests) in [(Ts2068, timex), (Spectrum48, kempston.clone()), (Spectrum128, kempston)] {
        let mut game = Game::new(hardware, &walker(tests, ""));
        game.play(200);
        assert_eq!((&*game.labels(), game.session.controls().source), ("↑ ↓ ← → FIRE []", ControlsSource::Found));
        game.steer(Control::Up);
        game.press(Key::Right);
        game.steer(Control::Fire);
        assert!(game.number("X") > 15.0 && game.number("Y") < 10.0 && game.number("F") > 0.0, "{hardware:?}");
    }
}

/// Moves a mark along a row with C and B, which are in no usual set.
fn machine_code(hardware: Hardware) -> String {
    let (place, wait, start, mark) = match hardware.family().is_zx81() {
        true => ("in rem", "ld bc,3000\n.wait: dec bc\nld a,b\nor c\njr nz,.wait", "ld hl,(16396)\nld de,346", 128),
        false => ("at 50000", "ei\nhalt\nhalt\nhalt", "ld hl,18432\nld de,15", 255),
    };
    format!(
        "#asm {place}\nplay: {start}\nadd hl,de\n.next: ld (hl),{mark}\n{wait}\nld e,0\n\
         ld a,254\nin a,(254)\nand 8\njr nz,.right\nld (hl),e\ndec hl\n\
         .right: ld a,127\nin a,(254)\nand 16\njr nz,.next\nld (hl),e\ninc hl\njr .next\n#endasm\n\
         1 REM\n10 PRINT AT 10,31;\" \"\n20 LET A=USR @play\n"
    )
}

#[test]
fn machine_code_is_steered_by_what_moves() {
    for hardware in [Zx81, Spectrum48, Spectrum128, Ts2068] {
        Game::new(hardware, &machine_code(hardware)).wait_for("- - C B - []");
    }
}

#[test]
fn the_controls_follow_a_game_from_its_menu_through_a_death_to_new_keys() {
    let rest = "10 LET L$=\"o\": LET R$=\"p\"\n20 CLS : PRINT \"1 PLAY\"'\"2 OTHER KEYS\"'\"3 HELP\"\n30 LET K$=INKEY$\n\
        40 IF K$=\"2\" THEN LET L$=\"z\": LET R$=\"x\": PRINT AT 5,0;\"Z AND X\"\n50 IF K$=\"3\" THEN PRINT AT 7,0;\"NONE\"\n\
        60 IF K$<>\"1\" THEN GO TO 30\n70 CLS\n180 IF K$=\"g\" THEN CLS : FOR N=1 TO 9: BEEP 1,0: NEXT N: GO TO 20";
    for hardware in SPECTRUMS {
        let mut game = Game::new(hardware, &walker(["0", "0", "K$=L$", "K$=R$", "0"].map(String::from), rest));
        game.wait_for("[1 2 3]");
        assert_eq!(game.session.controls().source, ControlsSource::Usual);
        game.steer(Control::Button(0));
        game.wait_for("- - O P SPACE [G]");
        game.press(Key::Char('g'));
        for _ in 0..700 {
            game.play(1);
            assert!(game.labels().starts_with("- - O P"), "{}", game.labels());
        }
        game.wait_for("[1 2 3]");
        game.steer(Control::Button(1));
        game.steer(Control::Button(0));
        game.wait_for("Z X SPACE [G]");
    }
}

#[test]
fn a_key_is_released_as_what_it_pressed() {
    let mut game = Game::new(Spectrum48, &with_keys(Spectrum48, "qaopm", ""));
    game.wait_for("Q A O P M");
    game.session.act(Action::Press(Key::Left));
    game.session.act(Action::Steer(Control::Fire, true));
    game.play(5);
    let mut settings = game.session.settings();
    settings.joystick = "auto auto p o z".parse().unwrap();
    game.session.adjust(settings);
    assert_eq!(game.session.controls().source, ControlsSource::Player);
    assert!(game.labels().starts_with("Q A P O Z"));
    game.session.act(Action::Release(Key::Left));
    game.session.act(Action::Steer(Control::Fire, false));
    game.play(50);
    // INKEY$ would give nothing if either were still down as well.
    let before = game.number("X");
    game.press(Key::Left);
    assert!(game.number("X") > before);
}

#[test]
fn a_program_that_reads_the_cursor_keys_and_space_keeps_them() {
    let more = "180 IF K$=CHR$ 8 THEN PRINT AT 21,0;\"BACK\": LET F=100\n185 IF K$=\" \" THEN PRINT AT 21,9;\"HELD\": LET F=200";
    let mut game = Game::new(Spectrum48, &with_keys(Spectrum48, "qaopm", more));
    game.wait_for("Q A O P");
    game.press(Key::Left);
    assert_eq!([game.number("F"), game.number("X")], [100.0, 15.0]);
    game.press(Key::Char(' '));
    assert_eq!(game.number("F"), 200.0);
}

#[test]
fn fire_is_never_break() {
    for listing in ["10 GOTO 10", "#controls fire=space\n10 PAUSE 100\n20 GOTO 10"] {
        let mut game = Game::new(Zx81, listing);
        game.steer(Control::Fire);
        let mut settings = game.session.settings();
        settings.joystick.presses = Joystick::ARROWS.map(Some);
        game.session.adjust(settings);
        game.steer(Control::Fire);
        assert_eq!(game.session.mode(), Mode::Running);
        game.press(Key::Char(' '));
        assert_eq!(game.session.mode(), Mode::Prompt);
    }
}

#[test]
fn a_pad_answers_input_and_cannot_stop_it() {
    for hardware in SPECTRUMS {
        // The first two presses come before the INPUT, which would take them as typed ahead.
        let mut game =
            Game::new(hardware, "10 BEEP 2,0\n20 INPUT LINE A$\n30 IF A$=\"y\" THEN PRINT \"YES\"\n40 GO TO 40");
        game.steer(Control::Down);
        game.session.act(Action::Steer(Control::Down, true));
        game.play(200);
        game.session.act(Action::Steer(Control::Down, false));
        game.steer(Control::Down);
        assert_eq!(game.labels(), "- - - - ENTER [ENTER 1 2 3 4 5 6 7 8 9 0 DELETE Y]");
        game.steer(Control::Button(12));
        game.steer(Control::Fire);
        assert_eq!(game.session.machine().screen_text()[0], "YES");
    }
}

#[test]
fn fire_gets_past_a_wait_for_any_key() {
    for hardware in COMPUTERS {
        let mut game = Game::new(hardware, "10 IF INKEY$=\"\" THEN GO TO 10\n20 PRINT \"ON\"\n30 GO TO 30");
        game.wait_for(if hardware.family().is_zx81() { "[NEW LINE]" } else { "[ENTER]" });
        game.steer(Control::Fire);
        assert_eq!(game.session.machine().screen_text()[0], "ON");
    }
}

#[test]
fn an_author_declares_controls() {
    let listing = with_keys(Spectrum48, "qaopm", "");
    let mut game = Game::new(Spectrum48, &format!("#controls left=p right=o buttons=h,enter\n{listing}"));
    assert_eq!((&*game.labels(), game.session.controls().source), ("- - P O - [H ENTER]", ControlsSource::Author));
    game.play(200);
    game.press(Key::Left);
    assert!(game.number("X") > 15.0);

    let mut game = Game::new(Spectrum48, &format!("#controls left=oo\n{listing}"));
    let note = game.session.take_messages().pop().unwrap().to_string();
    assert!(note.starts_with("game.bas: #controls is ignored: \"oo\" is not a key"), "{note}");
    let notes = Game::new(Spectrum48, &format!("#controls are below\n{listing}")).session.take_messages();
    assert!(notes.iter().all(|note| !note.to_string().contains("#controls")));
}

#[test]
fn controls_are_kept_as_text() {
    for text in ["none", "up=stick-up left=Q fire== buttons=comma,space,enter"] {
        assert_eq!(text.parse::<Layout>().unwrap().to_string(), text);
    }
    for text in ["auto auto auto auto auto", "q a left fire space from w s a d caps"] {
        assert_eq!(text.parse::<Joystick>().unwrap().to_string(), text);
    }
    let buttons = |count: usize| format!("buttons={}", vec!["a"; count].join(",")).parse::<Layout>();
    assert!(buttons(20).is_ok() && buttons(21).is_err());
    for bad in ["jump=m", "left=", "left", "buttons="] {
        assert!(bad.parse::<Layout>().is_err(), "{bad}");
    }
    assert!("q a o p".parse::<Joystick>().is_err());
}

#[test]
fn finding_keeps_within_the_frame_and_dies_down() {
    let mut game = Game::new(Spectrum48, &with_keys(Spectrum48, "qaopm", ""));
    let mut spent = Vec::new();
    for frame in 0..9000 {
        // Each piece of work takes a fifth of a millisecond.
        let passed = Cell::new(Duration::ZERO);
        game.session.tick(&|| FRAME * frame + passed.replace(passed.get() + FRAME / 100));
        assert!(passed.get() < FRAME * 3 / 4);
        spent.push(game.session.time_finding());
    }
    assert_eq!(game.labels(), "Q A O P M []");
    assert!(spent[6000..].iter().sum::<Duration>() < FRAME * 3000 / 20);
}

#[test]
fn a_script_finds_nothing() {
    let config = Config { machine: Some(Spectrum48), ..Config::default() };
    let mut session = Session::of_bytes("game.bas", with_keys(Spectrum48, "qaopm", "").into(), &config).unwrap();
    for frame in 0..60 {
        session.tick(&|| FRAME * frame);
    }
    assert_eq!(session.found_controls(), None);
}

#[test]
fn the_built_in_programs_offer_their_keys() {
    let listing = |name: &str| std::fs::read_to_string(format!("{}/../../programs/{name}", env!("CARGO_MANIFEST_DIR")));
    for (name, hardware, labels) in [
        ("spinner.bas", Zx81, "- - - - - [1 2 3 4 Q W E R A S D F Z X C V]"),
        ("dice.bas", Zx81, "NEW LINE [NEW LINE 1 2 3 4 5 6 7 8 9 0 DELETE]"),
        ("keno.bas", Ts2068, "ENTER [ENTER 1 2 3 4 5 6 7 8 9 0 DELETE Y N]"),
        ("bingo.bas", Ts2068, " H"),
    ] {
        Game::new(hardware, &listing(name).unwrap()).wait_for(labels);
    }
}
