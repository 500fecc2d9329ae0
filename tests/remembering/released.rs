//! States and replays that a release wrote, which every later one must open. The files in `tests/format-3` never change.

use zx_machine::Key;
use zx_session::Memory;

use super::live::Game;
use crate::resuming::runs::COMPUTERS;
use crate::support::{Folder, repository};

fn released(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/format-3").join(name)).unwrap()
}

/// Each computer has one from the middle of the answer 12, and one from within the USR after it.
#[test]
fn released_states_go_on_to_the_programs_end() {
    for hardware in COMPUTERS {
        for (moment, keys) in [("input", &[Key::Char('2'), Key::Enter][..]), ("usr", &[])] {
            let game = Game::new("ask.bas", released("ask.bas"), Memory::GoesOn).on(hardware).remove(0);
            let bytes = released(&format!("{}-{moment}.zxs", hardware.name()));
            let header: serde_json::Value =
                serde_json::from_slice(bytes.split(|&it| it == b'\n').next().unwrap()).unwrap();
            let folder = game.config.memory_folder.join(header["program"].as_str().unwrap());
            drop(game.storage.write(&folder.join("1800000000-000-left.zxs"), &bytes, None).unwrap());
            let mut live = game.open();
            assert!(live.session.is_paused() && live.session.states()[0].thumbnail.is_some(), "{hardware} {moment}");
            live.session.set_paused(false);
            keys.iter().for_each(|&key| live.tap(key));
            live.wait(600);
            assert_eq!(live.session.machine().screen_text()[0], "SUM 52", "{hardware} {moment}");
        }
    }
}

#[test]
fn a_released_replay_plays_to_the_programs_end() {
    let folder = Folder::new();
    for name in ["ask.bas", "ask.zxr"] {
        folder.write(name, released(name));
    }
    let played = folder.zxrun(&["ask.zxr", "--headless"]);
    assert!(played.status == 0 && played.shows("SUM 52"), "{played:?}");
}
