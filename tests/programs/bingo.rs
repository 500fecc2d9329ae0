//! Plays programs/bingo.bas by script. Cards are read from its printer, and games from its page of results.

use std::collections::BTreeSet;

use crate::support::{Folder, repository};

const ATTRIBUTES: usize = 6144;
const CYAN: u8 = 5;
const YELLOW: u8 = 6;

/// Rows of places, with 0 for a blank.
type Card = Vec<Vec<u32>>;

struct Evening {
    screen: Vec<String>,
    printer: Vec<String>,
    /// The paper colour of each cell of the upper screen.
    papers: Vec<Vec<u8>>,
}

/// Answers are parted by `|`. The program must be left waiting for one more, never at a report.
fn play_in(folder: &Folder, answers: &str) -> Evening {
    let mut arguments = vec![repository().join("programs/bingo.bas").display().to_string(), "--json".to_owned()];
    arguments.push("--screenshot=screen.scr".to_owned());
    arguments.extend(answers.split('|').map(|answer| format!("--input={answer}")));
    let json = folder.zxrun(&arguments).json();
    assert_eq!(json["end"], "input", "{answers}: {json}");
    let lines = |field: &str| json[field].as_array().unwrap().iter().map(|row| row.as_str().unwrap().into()).collect();
    let papers = |row: &[u8]| row.iter().map(|attribute| attribute >> 3 & 7).collect();
    let papers = folder.read("screen.scr")[ATTRIBUTES..].chunks(32).take(22).map(papers).collect();
    Evening { screen: lines("screen"), printer: lines("printer"), papers }
}

fn play(answers: &str) -> Evening {
    play_in(&Folder::new(), answers)
}

fn automatic(balls: u32, seed: u32) -> Evening {
    play(&format!("1|{balls}|5|{seed}|2|automatic|6|cards|7|none|"))
}

/// The answers that play on the plotted card `mine` until the prompt of this call, if no prize falls before it.
fn until_call(balls: u32, seed: u32, mine: usize, call: usize) -> String {
    format!("1|{balls}|5|{seed}|4|{mine}||s{}", "|".repeat(call - 1))
}

fn with_released(name: &str, copy: &str) -> Folder {
    let folder = Folder::new();
    folder.write(copy, std::fs::read(repository().join("tests/format-1").join(name)).unwrap());
    folder
}

impl Evening {
    fn cards(&self) -> Vec<Card> {
        let row =
            |line: &String| line.trim_matches('!').split('!').map(|cell| cell.trim().parse().unwrap_or(0)).collect();
        let cards = self.printer.split(|line| line.starts_with("Card")).skip(1);
        cards.map(|lines| lines.iter().filter(|line| line.starts_with('!')).map(row).collect()).collect()
    }

    fn calls(&self) -> Vec<u32> {
        let rows = self.screen[..22].iter().skip_while(|row| row.trim() != "The calls").skip(1);
        rows.flat_map(|row| row.split_whitespace()).map(|ball| ball.parse().unwrap()).collect()
    }

    /// The winning card, the count of calls, and the count of cards that had the prize.
    fn result(&self, prize: &str) -> [usize; 3] {
        let figures = self.screen.iter().find_map(|row| row.trim_start().strip_prefix(prize)).expect(prize);
        figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect::<Vec<_>>().try_into().unwrap()
    }

    fn shows(&self, text: &str) -> bool {
        self.screen.iter().any(|row| row.contains(text))
    }

    /// The rows of a 90-ball card that are lit from side to side, counted from 0.
    fn lit_rows(&self) -> Vec<usize> {
        (0..18).filter(|row| self.papers[row + 1][6..] == [YELLOW; 26]).collect()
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
    let claim_at = |call: usize, more: &str| play(&format!("{}|h{more}", until_call(40, 7, winner, call)));
    assert!(claim_at(calls - 1, "").shows("False call!"));
    assert!(claim_at(calls, "").shows("You win!"));
    assert_eq!(claim_at(calls - 1, "||House!|").result("Full house")[..2], [winner, calls]);
}

#[test]
fn a_rival_calls_house_at_the_ball_that_fills_it() {
    for balls in [40, 80] {
        let evening = automatic(balls, 7);
        let rows = evening.cards()[0].len();
        let (call, winners) = evening.due(rows, rows);
        let mine = (1..=5).find(|card| !winners.contains(card)).unwrap();
        let answers = until_call(balls, 7, mine, call);
        assert!(play(&until_call(balls, 7, mine, call - 1)).shows("H for House!"));
        assert!(play(&answers).shows("check the claim"));
        assert_eq!(play(&format!("{answers}||")).result("Full house"), evening.result("Full house"));
    }
}

#[test]
fn a_full_card_that_keeps_silent_loses_to_a_rival() {
    let mut games = (1..100).map(|seed| (seed, automatic(40, seed).due(3, 3)));
    let (seed, (call, tied)) = games.find(|(_, (call, tied))| *call < 40 && tied.len() == 2).unwrap();
    let (answers, rival) = (until_call(40, seed, tied[0], call), tied[1]);
    assert!(play(&answers).shows("H for House!"), "the player may speak first");
    assert_eq!(play(&format!("{answers}|h|")).result("Full house")[1..], [call, 2]);
    assert!(play(&format!("{answers}|")).shows(&format!("Card {rival} calls House!")));
    assert_eq!(play(&format!("{answers}|||")).result("Full house"), [rival, call, 1]);
}

#[test]
fn the_winning_rows_are_lit() {
    let evening = automatic(90, 7);
    for (lines, prize) in (1..).zip(["Line", "Two lines", "Full house"]) {
        let [winner, call, _] = evening.result(prize);
        let (card, calls) = (&evening.cards()[winner - 1], &evening.calls()[..call]);
        let is_full = |row: &usize| card[*row].iter().all(|number| *number == 0 || calls.contains(number));
        let has_enough = |row: &usize| (row / 3 * 3..).take(3).filter(is_full).count() >= lines;
        // Each prize takes two more answers, to check the rival's claim and to go on.
        let shown = play(&until_call(90, 7, 1, call + 2 * lines - 1));
        assert!(shown.shows(&format!("Card {winner} wins!")), "{:?}", shown.screen);
        assert_eq!(shown.lit_rows(), Vec::from_iter((0..18).filter(is_full).filter(has_enough)), "{prize}");
    }
}

#[test]
fn called_numbers_are_marked_on_my_card() {
    let (evening, shown) = (automatic(90, 7), play(&until_call(90, 7, 2, 20)));
    for (row, numbers) in (1..).zip(&evening.cards()[1]) {
        for (column, number) in (6..).step_by(3).zip(numbers) {
            let figures: String = shown.screen[row].chars().skip(column).take(2).collect();
            assert_eq!(figures.trim().parse().unwrap_or(0), *number);
            assert_eq!(shown.papers[row][column] == CYAN, evening.calls()[..20].contains(number), "{number}");
        }
    }
}

#[test]
fn the_columns_of_80_balls_are_red_yellow_blue_and_white() {
    assert_eq!(play("1|80|").papers[1][8..], [[2; 6], [6; 6], [1; 6], [7; 6]].concat());
}

#[test]
fn a_game_of_99_cards_lists_and_ties_them_all() {
    assert!(play("1|40|3|99|2|automatic|6|status|7|none|").shows("The calls"));
    assert_eq!(play(&format!("1|40|3|99|7|none|{}", "|".repeat(41))).result("Full house")[2], 99);
}

#[test]
fn unclaimed_prizes_are_settled_after_the_last_ball() {
    assert_eq!(play(&format!("1|40|7|none|{}", "|".repeat(41))).result("Full house")[1..], [40, 5]);
}

#[test]
fn my_card_scores_and_status_follow_the_calls() {
    let calls = automatic(40, 7).calls();
    let evening = play(&format!("1|40|5|7|3|2|4|2|7|none|6|cards mycard,scores status|{}", "|".repeat(19)));
    assert!(evening.shows("20/40"), "{:?}", evening.screen);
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

/// The files were saved in format version 1 with seed 7, and these are the results that were shown then.
#[test]
fn released_cards_load_play_and_are_formed_again() {
    for (balls, count, full_house) in [(40, 5, [3, 38, 1]), (80, 5, [1, 70, 1]), (90, 15, [13, 71, 2])] {
        let options = "5|7|2|automatic|6|cards|7|none";
        let formed = play(&format!("1|{balls}|3|{count}|{options}|"));
        let from_tape = with_released(&format!("bingo-{balls}.tap"), "cards.tap");
        let from_csv = with_released(&format!("bingo-{balls}.csv"), "cards.csv");
        from_csv.converted("cards.csv", "cards.tap");
        let row = |line: &str| line.split(',').map(|number| number.parse().unwrap()).collect();
        let stored: Vec<Vec<u32>> = from_csv.text("cards.csv").lines().skip(1).map(row).collect();
        let load = |folder| play_in(&folder, &format!("{options}|8|load||"));
        for evening in [formed, load(from_tape), load(from_csv)] {
            assert_eq!(Vec::from_iter(evening.cards().iter().map(|card| card.concat())), stored);
            assert_eq!(evening.result("Full house"), full_house);
        }
    }
}

#[test]
fn the_sheet_is_saved_as_it_was_released() {
    let folder = with_released("bingo-sheet.tap", "released.tap");
    play_in(&folder, "1|80|5|7|2|cards|7|none|10|sheet-80|");
    assert!(folder.read("sheet-80.tap") == folder.read("released.tap"));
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
    for (balls, released) in [(40, 99), (80, 81), (90, 15)] {
        let menu = play(&format!("1|{balls}"));
        let fit = menu.screen.iter().find_map(|row| row.split_once('(')?.1.strip_suffix(" fit)")).unwrap();
        assert!(fit.parse::<usize>().unwrap() >= released, "only {fit} cards of {balls} balls fit");
        let evening = play(&format!("1|{balls}|3|{fit}|2|automatic|6|cards|8|save||9|cards|||||8|load||"));
        assert!(evening.shows("The calls"), "{:?}", evening.screen);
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

/// The expected screens are the original ROM's.
#[test]
fn a_seeded_game_leaves_the_same_screen_as_on_the_machine() {
    for (name, answers) in [("bingo", "5|7|2|automatic|"), ("bingo-line", &until_call(90, 7, 1, 36))] {
        let expected = std::fs::read_to_string(repository().join(format!("tests/screens/{name}.txt"))).unwrap();
        assert_eq!(play(answers).screen, Vec::from_iter(expected.lines()), "{name}");
    }
}

#[test]
fn the_spreadsheet_reads_as_cards() {
    use calamine::{Data, Reader};

    let folder = Folder::new();
    let cards = play_in(&folder, "2|cards|6|cards|7|none|10|party|").cards();
    folder.converted("party.tap", "party.xlsx");
    let mut book = calamine::open_workbook_auto(folder.path("party.xlsx")).unwrap();
    let sheet = book.worksheet_range_at(0).unwrap().unwrap();
    assert!(sheet.used_cells().all(|(_, _, cell)| matches!(cell, Data::Float(_)) || *cell == "Card"));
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
