//! States whose sums are right, and whose numbers are not.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use zx_machine::Key;
use zx_session::{Action, Memory};

use super::live::Game;
use crate::machine_code::generator;
use crate::resuming::runs::COMPUTERS;
use crate::support::rounds;

const NUMBERS: [&str; 9] =
    ["0", "1", "127", "255", "65535", "4294967295", "281474976710655", "9223372036854775808", "18446744073709551615"];

/// Puts another number in the place of one that is outside the header and any text, and mends the sum.
fn mutate(text: &str, random: &mut StdRng) -> String {
    let mut rows = Vec::from_iter(text.lines().map(str::to_owned));
    let last = rows.len() - 1;
    for _ in 0..random.random_range(1..4) {
        let row = &mut rows[random.random_range(1..last)];
        let is_start = |&at: &usize| row.as_bytes()[at].is_ascii_digit() && b":[".contains(&row.as_bytes()[at - 1]);
        let starts = Vec::from_iter((1..row.len()).filter(is_start));
        let start = starts[random.random_range(0..starts.len())];
        let length = row[start..].find(|next: char| !next.is_ascii_digit()).unwrap();
        row.replace_range(start..start + length, NUMBERS[random.random_range(0..NUMBERS.len())]);
    }
    let sum = crc32fast::hash(rows[1..last].concat().as_bytes());
    rows[last] = format!("{}:{sum}}}]", rows[last].rsplit_once(':').unwrap().0);
    rows.join("\n")
}

#[test]
fn no_number_in_a_state_can_make_a_run_panic_or_hang() {
    let (mut restored, mut refused) = (0, 0);
    for (computer, hardware) in ["zx81", "spectrum", "spectrum128", "ts2068"].into_iter().zip(COMPUTERS) {
        let text = generator::program(computer, 1).replace("40 STOP", "40 PAUSE 5\n50 GOTO 10");
        for game in Game::new("a.bas", text, Memory::ByHand).on(hardware) {
            let mut random = StdRng::seed_from_u64(1);
            let mut live = game.open();
            let folder = game.folder();
            for _ in 0..rounds(40) {
                live.play(3, &mut random);
                let name = live.save();
                let text = String::from_utf8(game.storage.read(&folder.join(&name)).unwrap()).unwrap();
                drop(game.storage.write(&folder.join(&name), mutate(&text, &mut random).as_bytes(), None).unwrap());
                let mut other = game.open();
                *(if other.session.restore_state(&name).is_ok() { &mut restored } else { &mut refused }) += 1;
                other.session.act(Action::Press(Key::Enter));
                other.wait(3);
                live.session.delete_state(&name).unwrap();
            }
        }
    }
    assert!(restored > 20 && refused > 20, "{restored} were restored, and {refused} refused");
}
