//! Plays programs/bingo.bas by script. Cards are read from its printer, and games from its page of results.

use std::collections::BTreeSet;

use crate::support::{Folder, repository};

/// Rows of places, with 0 for a blank.
type Card = Vec<Vec<u32>>;

struct Evening {
    screen: Vec<String>,
    printer: Vec<String>,
}

/// Answers are parted by `|`. The program must be left waiting for one more, never at a report.
fn play_in(folder: &Folder, answers: &str) -> Evening {
    let mut arguments = vec![repository().join("programs/bingo.bas").display().to_string(), "--json".to_owned()];
    arguments.extend(answers.split('|').map(|answer| format!("--input={answer}")));
    let json = folder.zxrun(&arguments).json();
    assert_eq!(json["end"], "input", "{answers}: {json}");
    let lines = |field: &str| json[field].as_array().unwrap().iter().map(|row| row.as_str().unwrap().into()).collect();
    Evening { screen: lines("screen"), printer: lines("printer") }
}

fn play(answers: &str) -> Evening {
    play_in(&Folder::new(), answers)
}

fn automatic(balls: u32, seed: u32) -> Evening {
    play(&format!("1|{balls}|5|{seed}|2|automatic|6|cards|7|none|"))
}

impl Evening {
    fn cards(&self) -> Vec<Card> {
        let row =
            |line: &String| line.trim_matches('!').split('!').map(|cell| cell.trim().parse().unwrap_or(0)).collect();
        let cards = self.printer.split(|line| line.starts_with("Card")).skip(1);
        cards.map(|lines| lines.iter().filter(|line| line.starts_with('!')).map(row).collect()).collect()
    }

    fn calls(&self) -> Vec<u32> {
        let rows = self.screen[..22].iter().skip_while(|row| *row != "The calls").skip(1);
        rows.flat_map(|row| row.split_whitespace()).map(|ball| ball.parse().unwrap()).collect()
    }

    /// The winning card, the count of calls, and the count of cards that had the prize.
    fn result(&self, prize: &str) -> [usize; 3] {
        let figures = self.screen.iter().find_map(|row| row.strip_prefix(prize)).expect(prize).split_whitespace();
        figures.map(|figure| figure.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    }

    fn shows(&self, text: &str) -> bool {
        self.screen.iter().any(|row| row.contains(text))
    }

    /// When a prize is first due, and to which cards. `lines` must be full within one group of `rows`.
    fn due(&self, rows: usize, lines: usize) -> (usize, Vec<usize>) {
        let (cards, calls) = (self.cards(), self.calls());
        let winners = |count: usize| {
            let is_full = |row: &&Vec<u32>| row.iter().all(|number| *number == 0 || calls[..count].contains(number));
            let has_it = |card: &Card| card.chunks(rows).any(|group| group.iter().filter(is_full).count() >= lines);
            (count, (1..).zip(&cards).filter(|(_, card)| has_it(card)).map(|(number, _)| number).collect::<Vec<_>>())
        };
        (1..=calls.len()).map(winners).find(|(_, winners)| !winners.is_empty()).expect("somebody wins")
    }
}

fn check_rules(balls: u32, card: &Card) {
    let numbers: Vec<u32> = card.iter().flatten().copied().filter(|&number| number > 0).collect();
    let (rows, columns, count) = match balls {
        40 => (3, 3, 9),
        80 => (4, 4, 16),
        _ => (18, 9, 90),
    };
    assert!(card.len() == rows && card.iter().all(|row| row.len() == columns), "{card:?}");
    assert_eq!((numbers.len(), BTreeSet::from_iter(&numbers).len()), (count, count), "{card:?}");
    assert!(numbers.iter().all(|&number| number <= balls), "{card:?}");
    for (column, &number) in card.iter().flat_map(|row| (0..).zip(row)).filter(|(_, number)| **number > 0) {
        assert!(balls == 40 || (number - 1) / (balls / columns as u32) == column, "{card:?}");
    }
    if balls == 90 {
        assert!(card.iter().all(|row| row.iter().filter(|&&number| number > 0).count() == 5), "{card:?}");
        for (sub_card, column) in card.chunks(3).flat_map(|rows| (0..9).map(move |column| (rows, column))) {
            let down: Vec<u32> = sub_card.iter().map(|row| row[column]).filter(|&number| number > 0).collect();
            assert!(!down.is_empty() && down.is_sorted(), "{card:?}");
        }
    }
}

#[test]
fn cards_keep_every_rule_over_200_seeds() {
    for balls in [40, 80, 90] {
        let seeds: String = (1..=200).map(|seed| format!("|5|{}||", seed * 327)).collect();
        let cards = play(&format!("1|{balls}|2|cards|3|2|6|cards|7|none{seeds}")).cards();
        assert_eq!((cards.len(), BTreeSet::from_iter(cards.iter().step_by(2)).len()), (400, 200));
        cards.iter().for_each(|card| check_rules(balls, card));
    }
}

#[test]
fn automatic_games_find_the_winners_and_draw_ties() {
    let mut places_in_ties = BTreeSet::new();
    for (balls, seed) in [40, 80, 90].into_iter().flat_map(|balls| (1..=25).map(move |seed| (balls, seed))) {
        let evening = automatic(balls, seed);
        let prizes: &[_] = match balls {
            40 => &[("Full house", 3, 3)],
            80 => &[("Full house", 4, 4)],
            _ => &[("Line", 3, 1), ("Two lines", 3, 2), ("Full house", 3, 3)],
        };
        for &(prize, rows, lines) in prizes {
            let ([winner, calls, tied], (due, winners)) = (evening.result(prize), evening.due(rows, lines));
            assert_eq!((calls, tied), (due, winners.len()), "{balls} balls, seed {seed}, {prize}");
            let place = winners.iter().position(|&card| card == winner).expect("the winner has the prize");
            places_in_ties.extend((tied > 1).then_some(place));
        }
        assert_eq!(BTreeSet::from_iter(evening.calls()).len(), evening.result("Full house")[1]);
    }
    assert!(places_in_ties.len() > 1, "ties went only to {places_in_ties:?}");
}

#[test]
fn a_claim_is_checked() {
    let [winner, calls, _] = automatic(40, 7).result("Full house");
    let claim_at = |call: usize, more: &str| play(&format!("1|40|5|7||s|{}h{more}", "|".repeat(call - 1)));
    assert!(claim_at(calls - 1, "").shows("False call!"));
    assert!(claim_at(calls, "").shows(&format!("Card {winner} wins!")));
    assert_eq!(claim_at(calls - 1, "||House!|").result("Full house")[..2], [winner, calls]);
}

#[test]
fn unclaimed_prizes_are_settled_after_the_last_ball() {
    assert_eq!(play(&format!("1|40|7|none|{}", "|".repeat(41))).result("Full house")[1..], [40, 5]);
}

#[test]
fn my_card_scores_and_status_follow_the_calls() {
    let calls = automatic(40, 7).calls();
    let evening = play(&format!("1|40|5|7|3|2|4|2|7|none|6|cards mycard,scores status|{}", "|".repeat(19)));
    assert!(evening.shows("Call 20"), "{:?}", evening.screen);
    let left = BTreeSet::from_iter(evening.cards()[1].concat().into_iter().filter(|ball| !calls[..20].contains(ball)));
    assert!(evening.shows(&format!(" 2:{}", left.iter().map(|ball| format!("{ball:3}")).collect::<String>())));
    assert!(evening.shows(&format!("Card 2 needs {}", left.len())));
    assert_eq!(evening.screen.concat().matches("XX").count(), 9 - left.len());
}

#[test]
fn saved_cards_are_supplied_to_a_second_run() {
    for balls in [40, 80, 90] {
        let folder = Folder::new();
        let first = play_in(&folder, &format!("1|{balls}|3|7|5|9|2|automatic|6|cards|7|none|8|save|party|"));
        let second = play_in(&folder, "5|9|2|automatic|6|cards|7|none|8|load|party|");
        assert_eq!((second.cards().len(), second.cards(), &second.screen), (7, first.cards(), &first.screen));
    }
}

#[test]
fn other_data_is_not_taken_for_cards() {
    for data in ["DIM d(1)", "DIM d(2,9): LET d(1,1)=40: LET d(1,2)=1", "DIM d(2,9): LET d(1,1)=40: LET d(1,2)=1e9"] {
        let folder = Folder::with_listing(format!("10 {data}: SAVE \"cards\" DATA d()"));
        folder.zxrun(&["a.bas", "--headless"]);
        assert!(play_in(&folder, "8|load||").shows("not bingo cards"), "{data}");
    }
}

#[test]
fn as_many_cards_as_the_menu_says_do_fit() {
    for balls in [40, 80, 90] {
        let menu = play(&format!("1|{balls}"));
        let fit = menu.screen.iter().find_map(|row| row.split_once('(')?.1.strip_suffix(" fit)")).unwrap();
        let evening = play(&format!("1|{balls}|3|{fit}|2|automatic|6|cards|7|none|8|save||9|cards|||||8|load||"));
        assert!(evening.shows("Results"), "{:?}", evening.screen);
        assert_eq!(evening.cards().len(), 3 * fit.parse::<usize>().unwrap());
    }
}

#[test]
fn a_wrong_entry_is_asked_for_again() {
    let menu = play("nonsense").screen;
    let wrong =
        ["-1", "1e3", "1.5", "99999999999", "\"", "STOP", "\\{226}", "1 2 x"].map(|text| format!("{text:.<20}"));
    let long = "x".repeat(300);
    for option in 1..=10 {
        let short: &[&str] = if option == 10 { &[] } else { &["-1", "1e3", "1.5", "65536", "\"", "\\{226}", "x"] };
        let answers = format!("{option}|{}|{long}", [&wrong.each_ref().map(String::as_str), short].concat().join("|"));
        assert!(!play(&answers).shows("ENTER to start"), "option {option} took a wrong entry");
        assert_eq!(play(&format!("{answers}|")).screen, menu, "option {option}");
    }
}

/// The expected screen is the original ROM's.
#[test]
fn a_seeded_game_leaves_the_same_screen_as_on_the_machine() {
    let expected = std::fs::read_to_string(repository().join("tests/screens/bingo.txt")).unwrap();
    assert_eq!(play("5|7|2|automatic|").screen, Vec::from_iter(expected.lines()));
}

#[test]
fn the_spreadsheet_reads_as_cards() {
    use calamine::Reader;

    let folder = Folder::new();
    let cards = play_in(&folder, "2|cards|6|cards|7|none|10|party|").cards();
    folder.converted("party.tap", "party.xlsx");
    let mut book = calamine::open_workbook_auto(folder.path("party.xlsx")).unwrap();
    let sheet = book.worksheet_range_at(0).unwrap().unwrap();
    let rows: Vec<Vec<String>> = sheet.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect();
    assert_eq!((rows.chunks(25).len(), cards.len()), (5, 5));
    for (number, (rows, card)) in (1..).zip(rows.chunks(25).zip(cards)) {
        assert_eq!(rows[0][..2], ["Card".to_owned(), format!("{number}")]);
        let filled = rows[1..].iter().filter(|row| !row.concat().is_empty());
        assert_eq!(
            filled.map(|row| row.iter().map(|cell| cell.parse().unwrap_or(0)).collect()).collect::<Card>(),
            card
        );
    }
}
