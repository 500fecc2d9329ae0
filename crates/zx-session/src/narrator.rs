//! What a program prints, in order, for a screen reader.
//!
//! It compares the screen with that of the tick before, so it also hears machine code and a ROM. A cell is news when
//! it holds a character that it did not hold before, or holds it in other colours. Graphics that pass over a
//! character, and rows that have only scrolled, are no news.

use std::ops::Range;

use zx_machine::{Cell, Machine};

use crate::session::{Mode, Session};

const ROWS: usize = 24;
const COLUMNS: usize = 32;
/// The rows in which a line is typed.
const EDIT_ROWS: Range<usize> = 22..ROWS;
const BLANK: Cell = Cell { rows: [0; 8], attribute: 0 };
const FLASH: u8 = 0x80;
/// Stands for any cell that is neither a character nor blank.
const GRAPHIC: char = '▒';

/// A phrase may still be growing until this many ticks have added nothing to it.
const SETTLING_TICKS: u64 = 5;
/// What comes again within this many ticks is blinking or moving.
const REPEATING_TICKS: u64 = 100;
/// Past this many phrases, the oldest are dropped.
const MOST_PHRASES: usize = 200;

#[derive(Clone, Copy)]
struct Row {
    /// It stays with the row as the screen scrolls.
    mark: u32,
    cells: [Cell; COLUMNS],
    characters: [char; COLUMNS],
    /// What each cell last held, other than graphics.
    legible: [Cell; COLUMNS],
}

impl Row {
    fn blank(mark: u32) -> Row {
        Row { mark, cells: [BLANK; COLUMNS], characters: [' '; COLUMNS], legible: [BLANK; COLUMNS] }
    }

    /// The words in these columns, with no rules or other runs of signs.
    fn text(&self, columns: Range<usize>) -> String {
        let all = String::from_iter(&self.characters[columns]);
        let is_spoken = |word: &&str| word.chars().count() < 3 || word.contains(char::is_alphanumeric);
        Vec::from_iter(all.split([' ', GRAPHIC]).filter(|word| !word.is_empty()).filter(is_spoken)).join(" ")
    }

    /// The columns of the word at `column`, or of all the words around it that single spaces join.
    fn around(&self, column: usize, joins_words: bool) -> Range<usize> {
        let is_ink = |at: usize| self.characters.get(at).is_some_and(|&own| own != ' ' && own != GRAPHIC);
        let is_joint = |at: usize| self.characters[at] == ' ' && is_ink(at.wrapping_sub(1)) && is_ink(at + 1);
        let is_outside = |&at: &usize| !(is_ink(at) || (joins_words && is_joint(at)));
        (0..column).rfind(is_outside).map_or(0, |at| at + 1)..(column..COLUMNS).find(is_outside).unwrap_or(COLUMNS)
    }
}

#[derive(Clone)]
struct Phrase {
    mark: u32,
    columns: Range<usize>,
    text: String,
    tick: u64,
}

impl Phrase {
    /// Whether this is the same counter, with another number.
    fn updates(&self, earlier: &Phrase) -> bool {
        let words = |phrase: &Phrase| phrase.text.replace(|own: char| own.is_ascii_digit(), "");
        self.mark == earlier.mark && self.columns.start == earlier.columns.start && words(self) == words(earlier)
    }

    /// Whether it only blinks, or is a letter that serves as a sprite.
    fn repeats(&self, earlier: &Phrase) -> bool {
        let is_sprite = self.text.len() == 1 && self.text.parse::<u8>().is_err();
        self.text == earlier.text && (is_sprite || (self.mark == earlier.mark && self.columns == earlier.columns))
    }
}

/// Call [`Narrator::follow`] after each tick, and [`Narrator::take`] as often as a listener can bear.
#[derive(Default)]
pub struct Narrator {
    rows: Vec<Row>,
    tick: u64,
    untold: Vec<Phrase>,
    recent: Vec<Phrase>,
    /// How many codes have been typed for an INPUT that is asking.
    typed: Option<usize>,
    /// When that last changed. A reply to one answer never takes the place of the reply to another.
    answered_at: u64,
}

impl Narrator {
    pub fn follow(&mut self, session: &Session) {
        let machine = session.shown();
        let display = machine.display();
        let answer = machine.answer_in_hand().map(|answer| answer.codes);
        let typed = answer.as_ref().map(Vec::len);
        self.tick += 1;
        if std::mem::replace(&mut self.typed, typed) != typed {
            self.answered_at = self.tick;
            self.recent.clear();
        }
        self.recent.retain(|phrase| phrase.tick + REPEATING_TICKS > self.tick);

        let mut cells = Vec::from_iter(display.cells());
        if typed.is_some() || session.mode() == Mode::Prompt {
            hide_typing(&mut cells, machine, answer.as_deref());
        }
        let earlier = std::mem::take(&mut self.rows);
        for (number, (&mark, cells)) in display.row_marks().iter().zip(cells.chunks(COLUMNS)).enumerate() {
            let row = earlier.iter().find(|row| row.mark == mark).copied().unwrap_or(Row::blank(mark));
            self.follow_row(row, cells, &|column| display.character(number as u8, column as u8));
        }
    }

    fn follow_row(&mut self, mut row: Row, cells: &[Cell], read: &dyn Fn(usize) -> char) {
        let mut news = Vec::new();
        for (column, &cell) in cells.iter().enumerate() {
            if std::mem::replace(&mut row.cells[column], cell) == cell {
                continue;
            }
            let is_invisible = (cell.attribute ^ cell.attribute >> 3) & 7 == 0;
            row.characters[column] = match if is_invisible { ' ' } else { read(column) } {
                ' ' | '█' => ' ',
                // Unicode's block elements come after every character that these machines have.
                '▀'.. => GRAPHIC,
                character => character,
            };
            match row.characters[column] {
                GRAPHIC => {}
                ' ' => row.legible[column] = BLANK,
                _ if row.legible[column] == cell => {}
                _ => news.push((column, std::mem::replace(&mut row.legible[column], cell) != BLANK)),
            }
        }
        // Words that are added to a row are told by themselves, and a change to old words with its whole phrase.
        let mut told_until = 0;
        for (column, is_overwritten) in news {
            if column >= told_until {
                let columns = row.around(column, is_overwritten);
                told_until = columns.end;
                self.add(&row, columns);
            }
        }
        self.rows.push(row);
    }

    fn add(&mut self, row: &Row, mut columns: Range<usize>) {
        let goes_on = |last: &mut Phrase| {
            last.mark == row.mark
                && (last.columns.start..=last.columns.end + 1).contains(&columns.start)
                && (last.tick == self.tick || row.text(last.columns.start..columns.end).starts_with(&last.text))
        };
        if let Some(last) = self.untold.pop_if(goes_on) {
            columns.start = columns.start.min(last.columns.start);
        }
        let phrase = Phrase { mark: row.mark, text: row.text(columns.clone()), columns, tick: self.tick };
        self.untold.retain(|earlier| earlier.tick <= self.answered_at || !phrase.updates(earlier));
        if self.untold.len() == MOST_PHRASES {
            self.untold.remove(0);
        }
        self.untold.push(phrase);
    }

    /// The phrases that have been printed since the last call, in order.
    pub fn take(&mut self) -> Vec<String> {
        let growing = self.untold.pop_if(|last| last.tick + SETTLING_TICKS > self.tick);
        let mut told = Vec::new();
        for phrase in std::mem::replace(&mut self.untold, Vec::from_iter(growing)) {
            let is_repeat = self.recent.iter().any(|earlier| phrase.repeats(earlier));
            if !is_repeat && phrase.text.contains(char::is_alphanumeric) {
                told.push(phrase.text.clone());
            }
            if phrase.tick > self.answered_at {
                self.recent.push(phrase);
            }
        }
        told
    }
}

/// Blanks the cursor, and the rows of a line that is being typed, whose keys a screen reader has said already.
fn hide_typing(cells: &mut [Cell], machine: &Machine, answer: Option<&[u8]>) {
    let lower = &mut cells[EDIT_ROWS.start * COLUMNS..];
    let is_zx81 = machine.family().is_zx81();
    let is_cursor = |cell: &Cell| if is_zx81 { cell.rows[0] == 0xFF } else { cell.attribute & FLASH != 0 };
    let Some(cursor) = lower.iter().rposition(is_cursor) else { return };
    let is_quote = |&code: &u8| zx_syntax::character(machine.family(), code) == Some('"');
    // An INPUT of a string begins with its cursor between quotes.
    let hidden = match answer {
        Some([]) => cursor..cursor + 1,
        Some(codes @ [_, _]) if codes.iter().all(is_quote) => cursor.saturating_sub(1)..lower.len(),
        _ => 0..lower.len(),
    };
    lower[hidden].fill(BLANK);
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{Action, Config};

    /// Plays a listing for `seconds` before each answer and after the last, and listens once a second.
    fn heard(listing: &str, answers: &[&str], seconds: u64) -> Vec<String> {
        let config = Config { is_live: true, ..Config::default() };
        let mut session = Session::of_bytes("a.bas", listing.into(), &config).unwrap();
        let mut narrator = Narrator::default();
        let mut told = Vec::new();
        let mut answers = answers.iter();
        for tick in 1..=50 * seconds * (answers.len() as u64 + 1) {
            session.tick(&|| Duration::from_millis(20 * tick));
            narrator.follow(&session);
            if tick % 50 == 0 {
                told.extend(narrator.take());
            }
            if tick % (50 * seconds) == 0 {
                for action in Action::pasted(answers.next().unwrap_or(&"")) {
                    session.act(action);
                }
            }
        }
        told
    }

    #[test]
    fn every_reply_is_heard_on_every_computer_though_it_was_given_before() {
        for machine in ["zx81", "ts1000", "spectrum", "spectrum128", "ts2068"] {
            let listing = format!(
                "#machine {machine}\n10 INPUT G\n20 IF G<50 THEN PRINT \"TOO LOW\"\n30 IF G>50 THEN PRINT \"TOO HIGH\"\n40 GO TO 10"
            );
            let told = heard(&listing, &["10\n", "90\n", "20\n", "30\n"], 2);
            assert_eq!(told, ["TOO LOW", "TOO HIGH", "TOO LOW", "TOO LOW"], "{machine}");
        }
    }

    #[test]
    fn a_question_is_heard_without_its_cursor_or_its_answer() {
        let told = heard("10 INPUT \"Your name? \";n$: PRINT \"Hello, \";n$: PAUSE 0", &["Al", "ex\n"], 1);
        assert_eq!(told, ["Your name?", "Hello, Alex"]);
    }

    #[test]
    fn phrases_come_as_they_were_printed_and_not_as_they_stand() {
        let told = heard("10 PRINT AT 9,0;\"first\": PAUSE 3: PRINT AT 0,0;\"then\": PAUSE 3: CLS: PAUSE 0", &[], 1);
        assert_eq!(told, ["first", "then"]);
    }

    #[test]
    fn graphics_rules_and_hidden_text_are_left_out() {
        let listing = r#"10 PRINT "\::\:.\.:"'"-----"'INK 7;"secret"'INK 0;"*** 1 + 2 ***": CIRCLE 99,99,40: PAUSE 0"#;
        assert_eq!(heard(listing, &[], 3), ["1 + 2"]);
    }

    #[test]
    fn rows_that_scroll_are_heard_once() {
        let told = heard("10 FOR i=1 TO 40: POKE 23692,9: PRINT \"row \";i: PAUSE 2: NEXT i: PAUSE 0", &[], 6);
        assert_eq!(told, Vec::from_iter((1..=40).map(|row| format!("row {row}"))));
    }

    #[test]
    fn a_counter_a_blinking_word_and_a_sprite_do_not_drown_the_listener() {
        let listing = "10 FOR i=100 TO 130: PRINT AT 0,0;\"Score \";i;AT 5,0;INK i-4*INT (i/4);\"Go\";AT 9,i-100;\" O\": NEXT i\n20 PAUSE 0";
        let told = heard(listing, &[], 3);
        let count = |start: &str| told.iter().filter(|phrase| phrase.starts_with(start)).count();
        assert!(told.contains(&"Score 130".to_owned()) && count("Score") <= 3, "{told:?}");
        assert_eq!((count("Go"), count("O")), (1, 1), "{told:?}");
    }
}
