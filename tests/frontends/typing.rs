//! The prompt's and INPUT's keys, on a live session with no front end.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use zx_machine::Key;
use zx_model::Family::{self, Spectrum, Ts2068, Zx81};
use zx_session::{Action, Config, Edit, MemoryStorage, Session};

struct Seat {
    session: Session,
    clock: Cell<Duration>,
}

impl Seat {
    fn new(family: Family) -> Seat {
        let mut config = Config::default();
        (config.is_live, config.machine) = (true, Some(family.hardware()));
        let session = Session::new(None, &config, Arc::new(MemoryStorage::default())).unwrap();
        Seat { session, clock: Cell::default() }
    }

    /// `³` and `⁴` are F3 and F4, `«` and `»` Home and End, `⌦` Delete and `¶` Insert. Then ten seconds pass.
    fn keys(&mut self, keys: &str) -> &mut Seat {
        for key in keys.chars() {
            let edits = [Edit::Graphics, Edit::Inverse, Edit::Home, Edit::End, Edit::Erase, Edit::Keywords];
            let named = [Key::Enter, Key::Delete, Key::Up, Key::Down, Key::Edit, Key::Break];
            match ("³⁴«»⌦¶".chars().position(|it| it == key), "\n⌫↑↓²⎋".chars().position(|it| it == key))
            {
                (Some(at), _) => self.session.act(Action::Edit(edits[at])),
                (_, at) => {
                    let key = at.map_or(Key::Char(key), |at| named[at]);
                    [Action::Press(key), Action::Release(key)].into_iter().for_each(|action| self.session.act(action));
                }
            }
        }
        for _ in 0..500 {
            self.clock.set(self.clock.get() + Duration::from_millis(20));
            self.session.tick(&|| self.clock.get());
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Seat {
        text.chars().for_each(|character| self.session.act(Action::Paste(character)));
        self.keys("")
    }

    fn listing(&self) -> Vec<String> {
        let machine = self.session.shown();
        zx_listing::list(machine.family(), machine.program())
            .iter()
            .map(|it| format!("{} {}", it.number, it.text))
            .collect()
    }

    fn screen(&self) -> String {
        self.session.shown().screen_text().join("\n")
    }

    fn value(&self, expression: &str) -> String {
        self.session.evaluate(expression).unwrap()
    }

    fn state(&self) -> String {
        self.session.state().unwrap_or_default()
    }
}

#[test]
fn the_cursor_is_k_only_where_a_key_gives_a_keyword() {
    for family in [Spectrum, Zx81, Ts2068] {
        let mut seat = Seat::new(family);
        assert!(seat.keys("1").screen().ends_with("1L"));
        assert!(seat.keys("¶").screen().ends_with("1K"));
        assert!(seat.keys("p").screen().ends_with("1 PRINT L"));
        assert_eq!(seat.keys("¶PI\n").listing(), ["1 PRINT PI"]);
    }
}

#[test]
fn up_and_down_move_the_line_cursor_with_keyword_entry() {
    let mut seat = Seat::new(Spectrum);
    assert!(seat.keys("¶1v\n2x\n3y\n↑↑↓").screen().contains("2>CLEAR"));
    assert_eq!(seat.keys("²⌫5\n").listing(), ["1 CLS", "2 CLEAR", "3 RETURN", "5 CLEAR"]);
    // Deleting a line that is not there hides the cursor between its neighbours.
    assert!(seat.keys("6v\n4\n↓").screen().contains("5>CLEAR"));
    assert_eq!(seat.keys("renumber\n").listing()[4], "50 CLS");
}

#[test]
fn inverse_codes_come_in_pairs_whatever_the_order_of_the_keys() {
    let (on, off) = (r"\{20}\{1}", r"\{20}\{0}");
    for (keys, text) in [
        ("³⁴1³a⁴b", format!("▙{on}a{off}b")),
        ("⁴a³1⁴³b", format!("{on}a{off}▙b")),
        ("³⁴a⁴³", format!(r"{on}\a{off}")),
        ("⁴a", format!("{on}a{off}")),
        ("⁴⁴a", "a".to_owned()),
    ] {
        assert_eq!(
            Seat::new(Spectrum).keys(&format!("1 print \"{keys}\"\n")).listing(),
            [format!("1 PRINT \"{text}\"")]
        );
    }
}

#[test]
fn a_zx81_has_a_graphic_on_each_of_its_twenty_keys() {
    let mut seat = Seat::new(Zx81);
    seat.keys("1 rem ³12345678qwertyasdfghz³\n");
    let codes = [1, 2, 135, 4, 5, 131, 3, 133, 129, 130, 7, 132, 6, 134, 8, 10, 9, 138, 137, 136, 63];
    assert_eq!(seat.session.shown().program()[5..26], codes);
}

#[test]
fn input_takes_spelled_keywords_unless_they_are_names() {
    for family in [Spectrum, Zx81] {
        let mut seat = Seat::new(family);
        seat.keys("10 input a\n20 input a$\n30 goto 10\nrun\n").keys("2*pi\n");
        assert_eq!(seat.value("a"), "6.2831853");
        assert_eq!(seat.keys("pi\n").value("LEN a$"), "2");
        assert!(seat.keys("stop\n").state().starts_with(if family == Zx81 { "D" } else { "H" }));
        seat.keys("¶lpi=5\n¶");
        assert_eq!(seat.keys("goto 10\n").keys("pi\n").value("a"), "5");
        assert!(seat.keys("⌫stop\n").state().contains("line 20"));
    }
}

#[test]
fn input_has_home_end_delete_graphics_inverse_and_paste() {
    let mut seat = Seat::new(Spectrum);
    seat.keys("input line a$: input b$: input c\n").keys("bcd«a⌦»³1a³⁴e⁴\n");
    assert_eq!(seat.value("a$"), r"acd\ '\a\{20}\{1}e\{20}\{0}");
    seat.paste("▌ £\\\nsqr 16\n");
    assert_eq!((seat.value("b$"), seat.value("c")), (r"▌ £\\".into(), "4".into()));

    let mut seat = Seat::new(Zx81);
    seat.keys("1 input a$\nrun\n").keys("³q³⁴a⁴b\n");
    assert_eq!(["1", "2", "3"].map(|at| seat.value(&format!("CODE a$({at})"))), ["129", "166", "39"]);
}

#[test]
fn cursor_down_stops_only_input_line() {
    let mut seat = Seat::new(Spectrum);
    assert_eq!(seat.keys("input a: input line a$\n").keys("5↓7\n").value("a"), "57");
    assert!(seat.keys("↓").state().starts_with("H STOP"));
}

#[test]
fn space_is_break_on_a_running_zx81_alone() {
    let mut seat = Seat::new(Zx81);
    seat.keys("10 input a$\n20 goto 20\nrun\n").keys("a b\n");
    assert_eq!((seat.value("a$"), seat.state()), ("A B".into(), String::new()));
    assert!(seat.keys(" ").screen().ends_with("D/20"));
    assert_eq!(Seat::new(Spectrum).keys("10 goto 10\nrun\n").keys(" ").state(), "");
}

#[test]
fn auto_numbers_lines_until_one_is_left_empty() {
    let mut seat = Seat::new(Spectrum);
    seat.keys("15 stop\nauto\ncls\ngoto 15\n\n");
    assert_eq!(seat.listing(), ["15 STOP", "20 CLS", "30 GO TO 15"]);
    assert!(seat.keys("auto 15,5\n").state().contains("replace line 15"));
    assert_eq!(seat.keys("\n").listing().len(), 3);
    assert_eq!(seat.keys("auto 9999\nnew\n1 cls\n").listing()[..2], ["1 CLS", "15 STOP"]);
}

#[test]
fn renumber_mends_jumps_and_delete_can_be_undone() {
    for family in [Spectrum, Zx81, Ts2068] {
        let mut seat = Seat::new(family);
        seat.keys("1 cls\n2 stop\n7 run 2\nlet a=3\n").keys("renumber 100,5\n");
        assert_eq!(
            (seat.listing(), seat.value("a")),
            (["100 CLS", "105 STOP", "110 RUN 105"].map(String::from).into(), "3".into())
        );
        assert!(seat.keys("renumber 9999\n").state().contains("past 9999"));
        assert_eq!(seat.keys("delete 101-\n").listing(), ["100 CLS"]);
        assert_eq!(seat.keys("recover\n").listing().len(), 3);
        assert!(seat.keys("5 run a\nrenumber\n").state().contains("computed"));
    }
}

#[test]
fn help_shows_a_page_and_leaves_the_machine_alone() {
    for (family, keys) in [(Spectrum, "both shifts, then Q"), (Zx81, "SHIFT-NEW LINE,")] {
        let mut seat = Seat::new(family);
        let memory = *seat.session.machine().memory();
        assert!(seat.keys("help\n").screen().contains("RENUMBER"));
        let page = seat.keys("help sin\n").screen().replace('\n', " ");
        assert!(page.starts_with("SIN ") && page.contains(keys), "{page}");
        assert!(seat.keys("help beeb\n").state().contains("no keyword"));
        assert!(memory == *seat.session.machine().memory());
    }
}

#[test]
fn renumber_takes_a_loop_along_and_names_what_it_cannot_follow() {
    for family in [Spectrum, Zx81, Ts2068] {
        let mut seat = Seat::new(family);
        seat.paste("1 let n=0\n2 for i=1 to 3\n3 let n=n+i\n4 if i=1 then stop\n5 next i\nrun\n");
        assert_eq!(seat.paste("renumber\n").paste("goto 50\n").value("n"), "6");
        seat.paste(if family.is_zx81() { "1 print peek 16391\n" } else { "1 print peek 23621\n" }).paste("renumber\n");
        assert!(seat.session.take_messages().iter().any(|message| message.to_string().contains("PPC")));
    }
}
