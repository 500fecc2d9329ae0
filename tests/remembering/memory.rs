//! What one run leaves for the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use zx_machine::Key;
use zx_session::{Action, Error, Memory, MemoryStorage, Mode, Settings, StateKind, Storage, Thumbnail, Written};

use super::live::{Game, Live, difference};
use crate::support::Folder;

/// It counts its passes, and the keys that it is given.
const COUNTER: &str =
    "10 LET n=0: LET k=0\n20 LET n=n+1: PRINT AT 0,0;n,k\n30 IF INKEY$=\"a\" THEN LET k=k+1\n40 GO TO 20\n";

fn count(live: &Live) -> u32 {
    live.session.evaluate("n").map_or(0, |count| count.parse().unwrap())
}

/// Plays for a while with a key, and leaves. Returns how far it had counted.
fn visit(live: &mut Live, ticks: u32) -> u32 {
    live.tap(Key::Char('a'));
    live.wait(ticks);
    live.session.remember();
    count(live)
}

fn files(game: &Game) -> Vec<PathBuf> {
    game.storage.list(&game.folder())
}

#[test]
fn a_page_goes_on_where_it_was_left_paused_and_with_its_settings() {
    let mut game = Game::new("a.bas", COUNTER, Memory::GoesOn);
    let mut first = game.open();
    let joystick = first.session.settings().joystick;
    let joystick = zx_session::Joystick { presses: [Some(Key::Char('q')); 5], ..joystick };
    let settings =
        Settings { speed: "2".parse().unwrap(), joystick, has_television_look: true, ..first.session.settings() };
    first.session.adjust(settings);
    let left_at = visit(&mut first, 50);

    // It is known by its content, whatever its name and its layout.
    game.name = "moved.bas".into();
    game.bytes = COUNTER.replace('\n', "\r\n\r\n").into();
    let mut second = game.open_later();
    assert_eq!(second.session.settings(), settings);
    second.wait(20);
    assert!(second.session.is_paused());
    assert_eq!(difference(first.session.machine(), second.session.machine()), None);
    assert!(visit(&mut second, 5) > left_at);

    game.bytes = COUNTER.replace("n+1", "n+2").into();
    let other = game.open_later();
    assert!(!other.session.is_paused() && other.session.states().is_empty());
    assert_eq!(
        (other.session.settings().speed.to_string(), other.session.settings().has_television_look),
        ("1".into(), true)
    );
}

#[test]
fn a_run_that_is_never_closed_is_remembered_as_it_goes() {
    let mut game = Game::new("a.bas", COUNTER, Memory::GoesOn);
    let mut first = game.open();
    first.wait(1100);
    assert_eq!(first.names(StateKind::Left).len(), 1);
    assert!((count(&first) * 8 / 10..count(&first)).contains(&count(&game.open_later())));
}

#[test]
fn the_window_offers_and_a_glance_displaces_nothing() {
    let mut game = Game::new("a.bas", COUNTER, Memory::Offers);
    let left_at = visit(&mut game.open(), 400);
    for _ in 0..5 {
        let mut glance = game.open_later();
        glance.wait(20);
        glance.session.remember();
        assert!(count(&glance) < left_at);
    }
    let mut live = game.open_later();
    let offer = live.session.offer().unwrap().clone();
    assert_eq!((offer.seconds, offer.thumbnail.unwrap().0.len()), (8, Thumbnail::SIZE.0 * Thumbnail::SIZE.1));
    live.session.act(Action::GoOn);
    assert_eq!((count(&live), live.session.offer()), (left_at, None));
}

#[test]
fn short_runs_never_push_out_the_longest_or_one_that_was_saved() {
    let mut game = Game::new("a.bas", COUNTER, Memory::Offers);
    let mut long = game.open();
    let saved = Vec::from_iter((0..6).map(|_| long.save()));
    let furthest = visit(&mut long, 400);
    for _ in 0..6 {
        visit(&mut game.open_later(), 5);
    }
    let mut live = game.open_later();
    let left = live.names(StateKind::Left);
    assert_eq!((left.len(), live.names(StateKind::Saved).len()), (4, saved.len()));
    live.session.restore_state(&left[3]).unwrap();
    assert_eq!(count(&live), furthest);
    live.session.delete_state(&saved[0]).unwrap();
    assert!(!live.names(StateKind::Saved).contains(&saved[0]));
    assert!(live.session.delete_state("../program.json").is_err());
}

#[test]
fn a_restart_or_a_restored_state_can_be_undone() {
    let mut live = Game::new("a.bas", COUNTER, Memory::GoesOn).open();
    let reached = visit(&mut live, 100);
    live.session.restart();
    live.wait(60);
    let afresh = count(&live);
    assert!(afresh < reached);
    for expected in [reached, afresh] {
        live.session.restore_state(&live.names(StateKind::Replaced)[0]).unwrap();
        assert_eq!(count(&live), expected);
    }
}

#[test]
fn a_program_that_has_ended_starts_afresh() {
    let mut game = Game::new("a.bas", "10 PRINT RND\n", Memory::GoesOn);
    let mut first = game.open();
    first.wait(10);
    first.session.remember();
    let mut second = game.open_later();
    assert_eq!((second.session.machine().steps(), second.session.is_paused()), (0, false));
    second.session.restore_state(&second.names(StateKind::Left)[0]).unwrap();
    second.wait(2);
    assert_eq!(
        (second.session.mode(), second.session.machine().screen_text()),
        (Mode::Prompt, first.session.machine().screen_text())
    );
}

#[test]
fn the_end_of_a_program_does_not_write_over_its_last_state() {
    let mut live = Game::new("a.bas", COUNTER, Memory::Offers).open();
    let reached = visit(&mut live, 50);
    live.tap(Key::Break);
    live.session.remember();
    live.session.restore_state(&live.names(StateKind::Left)[1]).unwrap();
    live.wait(5);
    assert!(live.session.mode() == Mode::Running && count(&live) > reached);
}

#[test]
fn pause_holds_the_program_until_a_key_and_no_time_is_made_up() {
    let mut live = Game::new("a.bas", COUNTER, Memory::Nothing).open();
    live.wait(20);
    live.session.act(Action::Pause);
    let time = live.session.machine().time();
    live.wait(200);
    assert_eq!(live.session.machine().time(), time);
    assert!(live.session.state().unwrap().starts_with("paused"));
    live.session.act(Action::Press(Key::Char('a')));
    live.wait(5);
    assert!((4..=6).contains(&((live.session.machine().time() - time) / live.session.machine().frame())));
    assert_ne!(live.session.evaluate("k").unwrap(), "0");
}

#[test]
fn a_damaged_state_is_told_of_and_kept_and_the_one_before_serves() {
    let mut game = Game::new("a.bas", COUNTER, Memory::GoesOn);
    let earlier = visit(&mut game.open(), 20);
    visit(&mut game.open_later(), 20);
    let latest = files(&game).into_iter().filter(|path| path.extension().unwrap() == "zxs").max().unwrap();
    let whole = game.storage.read(&latest).unwrap();
    let text = String::from_utf8(whole.clone()).unwrap();
    let later_release = text.replacen("\"version\":1", "\"version\":2", 1);
    let cases = [
        (whole[..whole.len() - 30].to_vec(), "damaged"),
        (text.replacen("\"sp\":", "\"sp\":1", 1).replacen("\"r\":", "\"r\": ", 1).into(), "damaged"),
        (Vec::new(), "damaged"),
        (later_release.into(), "a later release"),
    ];
    for (bytes, cause) in cases {
        drop(game.storage.write(&latest, &bytes, None).unwrap());
        let mut live = game.open_later();
        assert!(live.said().contains(cause));
        assert_eq!(count(&live), earlier);
        assert_eq!(game.storage.read(&latest).unwrap(), bytes);
    }
}

#[derive(Default)]
struct Filling {
    files: MemoryStorage,
    is_full: AtomicBool,
}

impl Storage for Filling {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.files.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.files.list(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8], superseded: Option<&[u8]>) -> Result<Written, Error> {
        if self.is_full.load(Ordering::Relaxed) {
            Err(Error::msg("no space left"))
        } else {
            self.files.write(path, bytes, superseded)
        }
    }

    fn withdraw(&self, path: &Path, written: &[u8]) {
        self.files.withdraw(path, written);
    }
}

#[test]
fn full_storage_is_told_of_once_and_loses_nothing() {
    let storage = Arc::new(Filling::default());
    let mut game = Game { storage: storage.clone(), ..Game::new("a.bas", COUNTER, Memory::GoesOn) };
    for _ in 0..3 {
        visit(&mut game.open_later(), 5);
    }
    let before = Vec::from_iter(files(&game).into_iter().map(|path| storage.read(&path).unwrap()));
    storage.is_full.store(true, Ordering::Relaxed);
    let mut live = game.open_later();
    visit(&mut live, 1200);
    assert_eq!(live.said().matches("no space left").count(), 1);
    live.session.act(Action::SaveState);
    assert!(live.said().contains("kept only until zxrun ends"));
    let saved_at = count(&live);
    live.wait(20);
    live.session.act(Action::RestoreState);
    assert_eq!(count(&live), saved_at);
    assert_eq!(Vec::from_iter(files(&game).into_iter().map(|path| storage.read(&path).unwrap())), before);
}

#[test]
fn a_script_remembers_nothing() {
    let folder = Folder::with_listing(COUNTER);
    assert_eq!(folder.zxrun(&["a.bas", "--frames", "2000", "--press", "10:a"]).status, 0);
    assert!(!folder.path("data").exists());

    let mut game = Game::new("a.bas", COUNTER, Memory::GoesOn);
    visit(&mut game.open(), 20);
    (game.config.is_live, game.config.steps) = (false, Some(3));
    let mut script = game.open();
    script.session.run();
    assert_eq!(count(&script), 1);
}
