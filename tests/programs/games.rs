//! Plays the games in programs/ by script.
//!
//! Each file in tests/screens/ is the screen that the original ROM leaves after the same script.

use std::path::Path;

use crate::support::{Outcome, Run};

const SEED: u16 = 7;

#[track_caller]
fn assert_screen(outcome: &Outcome, name: &str) {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().map(|folder| folder.join("tests/screens"));
    let path = folders.find(|folder| folder.is_dir()).expect("tests/screens exists").join(format!("{name}.txt"));
    let expected = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let actual = outcome.screen.join("\n");
    assert!(expected.lines().eq(&outcome.screen), "{name}: expected\n{expected}\nbut the screen is\n{actual}");
}

#[track_caller]
fn assert_shows(outcome: &Outcome, text: &str) {
    assert!(outcome.screen.iter().any(|line| line.contains(text)), "no {text:?} in\n{}", outcome.screen.join("\n"));
}

#[track_caller]
fn assert_stopped_at(outcome: &Outcome, line: u32) {
    assert_eq!(outcome.end, "report");
    assert_eq!(outcome.report.as_ref().map(|report| (report.code.as_str(), report.line)), Some(("9", line)));
}

/// Successive values of `INT (limit*RND)` from `SEED`.
fn random_numbers(limit: u32) -> impl Iterator<Item = u32> {
    let seeds = std::iter::successors(Some(u32::from(SEED)), |seed| Some((seed + 1) * 75 % 65537 - 1));
    seeds.skip(1).map(move |seed| seed * limit / 65536)
}

mod keno {
    use super::*;

    /// `answers` holds one answer to INPUT a word.
    fn play(answers: &str) -> Outcome {
        let answers: Vec<&str> = answers.split_whitespace().collect();
        Run::file("programs/keno.bas").seed(SEED).inputs(&answers).outcome()
    }

    /// The house's twenty numbers in the first round.
    fn drawn() -> Vec<u32> {
        let mut drawn = Vec::new();
        for number in random_numbers(81) {
            if !drawn.contains(&number) {
                drawn.push(number);
            }
            if drawn.len() == 20 {
                break;
            }
        }
        drawn
    }

    /// Ten markers that score so many hits in the first round.
    fn markers(hits: usize) -> String {
        let drawn = drawn();
        let misses = (0..=80).filter(|number| !drawn.contains(number));
        let markers = drawn[..hits].iter().copied().chain(misses).take(10);
        markers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The row and column of a number's last digit.
    fn place(number: u32) -> (usize, usize) {
        (2 + number as usize / 9 * 2, 4 + number as usize % 9 * 3)
    }

    fn marked(outcome: &Outcome) -> Vec<u32> {
        const YELLOW_ON_RED: u8 = 0o26;
        let attribute = |(row, column)| outcome.memory[22528 + 32 * row + column];
        (0..=80).filter(|&number| attribute(place(number)) == YELLOW_ON_RED).collect()
    }

    /// A digit's top row is blank, so it is solid just where the digit is inverse.
    fn inverted(outcome: &Outcome) -> Vec<u32> {
        let top_row = |(row, column)| outcome.memory[16384 + row / 8 * 2048 + row % 8 * 32 + column];
        (0..=80).filter(|&number| top_row(place(number)) == 0xFF).collect()
    }

    #[test]
    fn the_instructions_wait_for_a_key_and_lead_to_the_board() {
        let waiting = play("y");
        assert_eq!(waiting.end, "pause");
        assert_shows(&waiting, "5 hits pay even money");
        assert_screen(&waiting, "keno-instructions");

        let board = Run::file("programs/keno.bas").inputs(&["Y"]).keys("k").outcome();
        assert_eq!(board.end, "input");
        assert_shows(&board, "Your bet: $");
        assert_screen(&board, "keno-board");
    }

    #[test]
    fn a_bet_must_be_whole_positive_and_affordable() {
        for bet in ["21", "0", "-3", "2.5"] {
            let outcome = play(&format!("n {bet}"));
            assert_eq!(outcome.end, "input");
            assert_shows(&outcome, &format!("{bet} is invalid..."));
            assert_shows(&outcome, "Cash $20 ");
        }
        assert_screen(&play("n 21 0 -3 2.5"), "keno-refused-bet");
        for (bet, cash) in [(1, 19), (20, 0)] {
            let outcome = play(&format!("n 21 {bet}"));
            assert_shows(&outcome, "Enter marker no.1:");
            assert_shows(&outcome, &format!("Cash ${cash} "));
        }
    }

    #[test]
    fn a_marker_must_be_on_the_board() {
        for marker in ["81", "-1", "1.5"] {
            let outcome = play(&format!("n 5 0 80 {marker}"));
            assert_shows(&outcome, "Whole numbers, 0 to 80:");
            assert_eq!(marked(&outcome), [0, 80]);
        }
    }

    #[test]
    fn a_duplicate_marker_is_asked_for_again() {
        let refused = play("n 5 3 44 44");
        assert_shows(&refused, "44 is marked.");
        assert_screen(&refused, "keno-duplicate-marker");

        // The replacement is checked afresh, against the range and every earlier marker.
        let mended = play("n 5 3 44 44 3 81 44 9");
        assert_shows(&mended, "Enter marker no.4:");
        assert_eq!(marked(&mended), [3, 9, 44]);
    }

    #[test]
    fn three_hits_lose_the_bet() {
        let outcome = play(&format!("n 5 {}", markers(3)));
        assert_shows(&outcome, "Hits 3  You lose $5.");
        assert_shows(&outcome, "Cash $15 ");
        assert_screen(&outcome, "keno-lost");

        let mut drawn = drawn();
        drawn.sort_unstable();
        assert_eq!(inverted(&outcome), drawn);
        assert_eq!(marked(&outcome).len(), 7, "the cursor must leave the missed markers red");
    }

    #[test]
    fn four_hits_return_the_bet_and_each_further_hit_pays_tenfold() {
        for (hits, prize) in [(4, 5), (5, 50), (6, 500), (10, 5_000_000)] {
            let outcome = play(&format!("n 5 {}", markers(hits)));
            assert_shows(&outcome, &format!("Hits {hits} "));
            assert_shows(&outcome, &format!("You win ${prize}!"));
            assert_shows(&outcome, &format!("Cash ${} ", 15 + prize));
        }
    }

    #[test]
    fn a_winner_can_leave() {
        let outcome = play(&format!("n 5 {} n", markers(5)));
        assert_stopped_at(&outcome, 580);
        assert_shows(&outcome, "Cash $65 ");
        assert_screen(&outcome, "keno-won");
    }

    /// The $65 is not quite whole, so a speck is left over. It must neither show nor keep the game going.
    #[test]
    fn losing_the_winnings_in_a_second_round_ends_the_game() {
        let outcome = play(&format!("n 5 {} y 65 71 72 73 74 75 76 77 78 79 80", markers(5)));
        assert_stopped_at(&outcome, 560);
        assert_shows(&outcome, "Cash $0 ");
        assert_shows(&outcome, "You are broke.");
        assert_screen(&outcome, "keno-broke");
    }
}

mod spinner {
    use super::*;

    const KEYS: &str = "1234qwerasdfzxcv";

    type Board = [[char; 4]; 4];

    const SOLVED: Board = [['X'; 4], [':'; 4], ['O'; 4], ['█'; 4]];

    fn play(keys: &str) -> Outcome {
        let outcome = Run::file("programs/spinner.bas").keys(keys).outcome();
        assert_eq!(outcome.end, "pause");
        outcome
    }

    fn board(outcome: &Outcome) -> Board {
        [6, 8, 10, 12].map(|row| [11, 13, 15, 17].map(|column| outcome.screen[row].chars().nth(column).unwrap_or(' ')))
    }

    /// Turns the neighbours of the key's place clockwise, on a board that wraps at its edges.
    fn spin(board: Board, key: char) -> Board {
        let place = KEYS.find(key).expect("one of the sixteen keys");
        let (row, column) = (place / 4, place % 4);
        let (above, below) = (((row + 3) % 4, column), ((row + 1) % 4, column));
        let right = (row, (column + 1) % 4);
        // The original's slip: C takes the tile above its left neighbour.
        let left = if key == 'c' { (2, 1) } else { (row, (column + 3) % 4) };
        let mut spun = board;
        for (from, to) in [(above, right), (right, below), (below, left), (left, above)] {
            spun[to.0][to.1] = board[from.0][from.1];
        }
        spun
    }

    #[test]
    fn it_starts_solved_and_ignores_other_keys() {
        let outcome = play("5p");
        assert_eq!(board(&outcome), SOLVED);
        assert_screen(&outcome, "spinner-solved");
    }

    /// Tiles come in fours, so one starting position could hide a wrong index.
    #[test]
    fn each_key_spins_its_four_neighbours() {
        for shuffle in ["", "w4zd", "f1xeq"] {
            for key in KEYS.chars() {
                let keys = format!("{shuffle}{key}");
                assert_eq!(board(&play(&keys)), keys.chars().fold(SOLVED, spin), "after {keys}");
            }
        }
    }

    #[test]
    fn all_sixteen_keys_in_turn() {
        let outcome = play(KEYS);
        assert_eq!(board(&outcome), KEYS.chars().fold(SOLVED, spin));
        assert_screen(&outcome, "spinner-all-keys");
    }

    #[test]
    fn three_more_turns_of_each_key_undo_a_shuffle() {
        assert_ne!(board(&play("1cv")), SOLVED);
        assert_screen(&play("1cvvvvccc111"), "spinner-solved");
    }
}

mod dice {
    use super::*;

    /// One to six, row after row.
    const FACES: [&str; 6] = ["████O████", "O███████O", "O███O███O", "O█O███O█O", "O█O█O█O█O", "O█OO█OO█O"];

    fn play(answers: &[&str]) -> Outcome {
        Run::file("programs/dice.bas").seed(SEED).inputs(answers).outcome()
    }

    /// The values on show, from left to right.
    fn thrown(outcome: &Outcome) -> Vec<u32> {
        let mut faces = vec![String::new(); outcome.screen[9].matches('▐').count()];
        for line in &outcome.screen[9..12] {
            for (frontend, row) in faces.iter_mut().zip(line.split('▐').skip(1)) {
                frontend.extend(row.chars().take(3));
            }
        }
        let value =
            |frontend: &String| FACES.iter().position(|known| known == frontend).expect("a die's frontend") as u32 + 1;
        faces.iter().map(value).collect()
    }

    #[test]
    fn zero_says_goodbye() {
        let outcome = play(&["0"]);
        assert_stopped_at(&outcome, 2020);
        assert_shows(&outcome, "1/83/AW");
        assert_screen(&outcome, "dice-0");
    }

    #[test]
    fn five_dice_are_thrown_though_the_text_asks_for_fewer() {
        let outcome = play(&["5"]);
        assert_eq!(outcome.end, "input");
        assert_eq!(thrown(&outcome).len(), 5);
        assert_screen(&outcome, "dice-5");
    }

    #[test]
    fn throws_follow_rnd_and_show_every_face() {
        let throws: Vec<u32> = (1..=4).flat_map(|count| thrown(&play(&vec!["5"; count]))).collect();
        assert_eq!(throws, random_numbers(6).map(|number| number + 1).take(20).collect::<Vec<_>>());
        assert!((1..=6).all(|value| throws.contains(&value)), "{throws:?}");
    }

    #[test]
    fn six_dice_are_refused() {
        let outcome = play(&["6"]);
        assert_eq!(outcome.end, "input");
        assert_shows(&outcome, "CHOOSE NUMBERS LESS THAN 5.");
        assert!(thrown(&outcome).is_empty());
        assert_screen(&outcome, "dice-6");
    }

    #[test]
    fn a_negative_number_throws_nothing_and_a_fraction_rounds_down() {
        for (answer, count) in [("-1", 0), ("2.9", 2)] {
            let outcome = play(&["5", answer]);
            assert_eq!(outcome.end, "input");
            assert_eq!(thrown(&outcome).len(), count);
        }
    }

    #[test]
    fn a_whole_game_ends_in_the_same_farewell() {
        let outcome = play(&["5", "6", "1", "0"]);
        assert_stopped_at(&outcome, 2020);
        assert_screen(&outcome, "dice-0");
    }
}
