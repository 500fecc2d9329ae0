//! What a live session saves, and finds again.

use std::cell::Cell;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use zx_session::files::Chosen;
use zx_session::{Action, Config, Edit, MemoryStorage, Mode, Session, Storage};
use zxrun::Key;

use super::with_input;
use crate::support::Folder;
use crate::support::media::{code, program_tape};

struct Visit {
    session: Session,
    clock: Cell<Duration>,
}

impl Visit {
    fn new(name: &str, bytes: &[u8], storage: &Arc<MemoryStorage>) -> Visit {
        let config = Config { is_live: true, ..Config::default() };
        let chosen = Chosen::new(Path::new(name), bytes.to_vec(), &config).unwrap();
        Visit { session: Session::new(Some(&chosen), &config, storage.clone()).unwrap(), clock: Cell::default() }
    }

    fn shows(&self, text: &str) -> bool {
        self.session.machine().screen_text().iter().any(|row| row.contains(text))
    }

    /// Any "Start tape" gets its key.
    #[track_caller]
    fn run_until(&mut self, is_done: impl Fn(&Visit) -> bool) {
        for _ in 0..3000 {
            if is_done(self) {
                return;
            }
            if self.shows("Start tape") {
                self.session.act(Action::Press(Key::Char('y')));
                self.session.act(Action::Release(Key::Char('y')));
            }
            self.clock.set(self.clock.get() + Duration::from_millis(20));
            self.session.tick(&|| self.clock.get());
        }
        panic!("{:#?}", self.session.machine().screen_text());
    }

    fn run_to_end(&mut self) {
        self.run_until(|visit| visit.session.mode() == Mode::Prompt);
    }
}

#[test]
fn a_later_visit_gets_the_saved_score_and_not_the_tapes_own() {
    let (tape, storage) = (with_input("arcade.tap").read("arcade.tap"), Arc::default());
    let mut first = Visit::new("arcade.tap", &tape, &storage);
    first.run_until(|visit| visit.shows("High score 10") && visit.shows("Your score?"));
    first.session.answer("500").unwrap();
    first.run_until(|visit| visit.shows("New record saved"));
    let mut second = Visit::new("arcade.tap", &tape, &storage);
    second.run_until(|visit| visit.shows("Your score?"));
    assert!(second.shows("High score 500"));
}

#[test]
fn a_tape_that_load_finds_in_the_folder_gives_way_to_a_save_too() {
    let storage = Arc::new(MemoryStorage::default());
    let _ = storage.write(Path::new("data.tap"), &[code("data", 50000, &[1]), code("n", 40000, &[9])].concat(), None);
    let listing =
        "10 LOAD \"data\" CODE: LOAD \"n\" CODE: PRINT \"got \";PEEK 40000: POKE 40000,5: SAVE \"n\" CODE 40000,1";
    for shown in ["got 9", "got 5"] {
        let mut visit = Visit::new("a.bas", listing.as_bytes(), &storage);
        visit.run_to_end();
        assert!(visit.shows(shown));
    }
}

#[test]
fn a_zx81_gets_the_part_that_it_saved() {
    let folder = Folder::new();
    folder.write("one.bas", "#machine zx81\n10 LOAD \"TWO\"");
    folder.write("two.bas", "#machine zx81\n#autostart 10\n10 POKE 16507,7\n20 SAVE \"TWO\"\n30 PRINT \"ON\"");
    let tape = [folder.converted("one.bas", "one.tzx"), folder.converted("two.bas", "two.tzx")].concat();
    let storage = Arc::new(MemoryStorage::default());
    // What it saves goes on after its SAVE, and so takes two steps fewer.
    for steps in [4, 2] {
        let mut visit = Visit::new("a.tzx", &tape, &storage);
        visit.run_to_end();
        assert!(visit.shows("ON") && visit.session.machine().steps() == steps);
    }
}

#[test]
fn a_script_reads_only_its_tape() {
    let folder = with_input("arcade.tap");
    folder.zxrun(&["arcade.tap", "--input=500"]);
    assert!(folder.path("hi.tap").exists());
    assert!(folder.zxrun(&["arcade.tap", "--input=20"]).shows("High score 10"));
}

#[test]
fn within_a_visit_load_gets_the_last_save() {
    let saving = "FOR i=1 TO 3: POKE 40000,i: SAVE \"n\" CODE 40000,1: NEXT i";
    let loading = "FOR i=1 TO 2: POKE 40000,0: LOAD \"n\" CODE: PRINT \"got \";PEEK 40000;\"/\";i: NEXT i";
    let tape = [program_tape("a", &format!("10 {saving}: {loading}")), code("n", 40000, &[9])].concat();
    let mut visit = Visit::new("a.tap", &tape, &Arc::default());
    visit.run_to_end();
    assert!(visit.shows("got 3/1") && visit.shows("got 3/2"), "{:#?}", visit.session.machine().screen_text());
}

#[test]
fn another_programs_file_does_not_replace_a_part_of_one_that_saves_nothing() {
    let storage = Arc::new(MemoryStorage::default());
    let _ = storage.write(Path::new("n.tap"), &code("n", 40000, &[1, 1]), None).unwrap();
    let tape = [program_tape("a", "10 LOAD \"n\" CODE: PRINT \"got \";PEEK 40000"), code("n", 40000, &[9])].concat();
    let mut visit = Visit::new("a.tap", &tape, &storage);
    visit.run_to_end();
    assert!(visit.shows("got 9"));
}

#[test]
fn saving_as_text_keeps_the_computer() {
    for (header, saved) in [
        ("#machine spectrum128", "#machine spectrum128\n#dialect"),
        ("#machine ts1000\n#ram 2K", "#machine ts1000\n#ram 2K\n#dialect"),
        ("#ram 16K", "#machine spectrum\n#ram 16K\n#dialect"),
    ] {
        let storage = Arc::new(MemoryStorage::default());
        let mut visit = Visit::new("a.bas", format!("{header}\n10 PRINT 1").as_bytes(), &storage);
        visit.run_to_end();
        // The second save finds a file that has nothing to lose, and so replaces it.
        for _ in 0..2 {
            visit.session.act(Action::Edit(Edit::Save));
            visit.session.tick(&|| visit.clock.get());
        }
        assert_eq!(storage.list(Path::new("")), [Path::new("a.bas")]);
        let text = String::from_utf8(storage.read(Path::new("a.bas")).unwrap()).unwrap();
        assert!(text.starts_with(saved), "{text}");
    }
}
