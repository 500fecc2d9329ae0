//! A title for a program. A name on tape has at most ten characters, and is often one such as "BB" or "loader".

use std::path::Path;

use zx_session::printable;

use super::addresses;

/// Names that say nothing, once any number or side letter is taken off.
const GENERIC: &str = "a b basic boot cassette code data disk exec file game l listing load loader main noname out \
    output part prog program run side sidea sideb start tape temp test tmp track unnamed untitled";
/// How prompts and credits begin.
const ASIDES: [&str; 7] = ["press ", "enter ", "stop the ", "please ", "by ", "written ", "copyright "];
const MAX_HEADING: usize = 32;

/// What a program and its file call it.
pub struct Clues<'a> {
    /// The file, or the member of a .zip.
    pub path: &'a Path,
    /// On its tape, or else that of its file.
    pub name: &'a str,
    /// How many programs come before it on its tape.
    pub position: usize,
    /// Whether the file as a whole is this program, which may load the rest.
    pub is_whole_file: bool,
    /// Its opening remarks, and then the rows of its screens.
    pub headings: Vec<String>,
}

pub fn choose(clues: &Clues) -> String {
    let file = of_file(clues.path);
    let name = tidy(without_catalogue_marks(clues.name));
    let headings = Vec::from_iter(clues.headings.iter().filter_map(|text| heading(text)));
    let spelt_out = |short: &str| headings.iter().find(|heading| stands_for(short, heading)).cloned();
    // Of two spellings, the one with spaces is the one that a person chose.
    let is_fuller = letters(&name).starts_with(&letters(&file)) && name.len() > file.len();
    if clues.is_whole_file && is_telling(&file) && !(is_fuller && is_telling(&name)) {
        return file;
    }
    if is_telling(&name) {
        return name;
    }
    if let Some(heading) = spelt_out(&name).or_else(|| spelt_out(&file)) {
        return heading;
    }
    match headings.first() {
        _ if is_telling(&file) && clues.position == 0 => file,
        _ if is_telling(&file) => format!("{file}, part {}", clues.position + 1),
        // A name such as "UFO" is short, but it is a name.
        _ if letters(&name).len() > 2 && !is_generic(&name) => name,
        _ if letters(&file).len() > 2 && !is_generic(&file) => file,
        Some(heading) => heading.clone(),
        None if letters(&name).is_empty() => file,
        None => name,
    }
}

/// The file's name as a title.
pub fn of_file(path: &Path) -> String {
    let stem = printable(&addresses::stem(path));
    let title = tidy(without_catalogue_marks(&stem));
    if title.is_empty() { "Untitled".to_owned() } else { title }
}

/// Without a running number before it, as in `03 - Keno`, or a year and publisher after it, as in `Keno (1984)(Timex)`.
fn without_catalogue_marks(name: &str) -> &str {
    let rest = name.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = ["-", " - ", ". "].iter().find_map(|mark| rest.strip_prefix(mark)).filter(|_| rest.len() < name.len());
    // `3-D Maze` and `1-2-3` keep their digits.
    let begins_with_word = |rest: &&str| rest.chars().take(2).filter(|it| it.is_alphanumeric()).count() == 2;
    let name = rest.filter(begins_with_word).filter(|rest| rest.contains(char::is_alphabetic)).unwrap_or(name);
    let is_year =
        |&at: &usize| name[at + 1..].chars().take(4).filter(|&it| it.is_ascii_digit() || it == 'x').count() == 4;
    let year = name.match_indices("(19").chain(name.match_indices("(20")).map(|(at, _)| at).find(is_year);
    year.filter(|&at| at > 0).map_or(name, |at| &name[..at])
}

fn tidy(name: &str) -> String {
    let name = if name.contains([' ', '_']) { name.to_owned() } else { with_spaces(name) };
    let spaced = Vec::from_iter(name.split(['_', ' ']).filter(|word| !word.is_empty())).join(" ");
    let mut characters = spaced.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Parts the words of `StarTrek` and `maze2`, but not those of `ZX81` or `FtoC`.
fn with_spaces(name: &str) -> String {
    let characters = Vec::from_iter(name.chars());
    let begins_word = |at: usize| match (&characters[..at], &characters[at..]) {
        ([.., a, b, c], [first, second, ..]) if first.is_uppercase() && second.is_lowercase() => {
            a.is_alphabetic() && b.is_lowercase() && c.is_lowercase()
        }
        ([.., a, b, c, d], rest) => {
            [a, b, c, d].iter().all(|it| it.is_alphabetic()) && rest.iter().all(char::is_ascii_digit)
        }
        _ => false,
    };
    (0..characters.len()).flat_map(|at| begins_word(at).then_some(' ').into_iter().chain([characters[at]])).collect()
}

fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_generic(name: &str) -> bool {
    let word = letters(name).replace(|character: char| character.is_ascii_digit(), "");
    word.is_empty() || word.ends_with("loader") || GENERIC.split(' ').any(|generic| generic == word)
}

/// A question mark in a name on tape stands for a code that is no character.
fn is_telling(name: &str) -> bool {
    name.chars().filter(|character| character.is_alphabetic()).count() >= 4
        && !is_generic(name)
        && !name.trim_end_matches('?').contains('?')
}

/// The words of a remark or a row, if they could be a title.
fn heading(text: &str) -> Option<String> {
    let words = tidy(text.trim_matches(|character: char| !character.is_alphanumeric()));
    let is_plain = words.chars().all(|it| it.is_alphanumeric() || " '&-!".contains(it));
    let is_aside = ASIDES.iter().any(|it| words.to_lowercase().starts_with(it));
    (is_plain && !is_aside && words.len() <= MAX_HEADING && is_telling(&words)).then_some(words)
}

/// Whether a short name is the initials of a heading, or one of its words.
fn stands_for(short: &str, heading: &str) -> bool {
    let short = letters(short);
    let initials = String::from_iter(heading.split(' ').filter_map(|word| word.chars().next()));
    short.len() > 1
        && !is_generic(&short)
        && (letters(&initials) == short || heading.split(' ').any(|it| letters(it) == short))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn title(path: &str, name: &str, position: Option<usize>, headings: &[&str]) -> String {
        let headings = headings.iter().map(|&text| text.to_owned()).collect();
        let is_whole_file = position.is_none();
        choose(&Clues { path: Path::new(path), name, position: position.unwrap_or(0), is_whole_file, headings })
    }

    #[test]
    fn a_telling_file_name_beats_the_name_on_the_tape() {
        assert_eq!(title("Barcode_Battle.tap", "BB", None, &[]), "Barcode Battle");
        assert_eq!(title("03 - Keno (1984)(Timex)[a].tzx", "loader", None, &[]), "Keno");
        assert_eq!(title("3-D Maze.p", "3-D Maze", None, &[]), "3-D Maze");
        assert_eq!(title("CrackSafe.tap", "crack", None, &[]), "Crack Safe");
        assert_eq!(title("startrek.tap", "STAR TREK", None, &[]), "STAR TREK");
        assert_eq!(title("maze2.p", "maze2", None, &[]), "Maze 2");
        assert_eq!(title("rocks/main.bas", "main", None, &[]), "Rocks");
    }

    #[test]
    fn the_programs_of_a_compilation_go_by_their_own_names() {
        assert_eq!(title("Best of 84.tap", "KENO", Some(0), &[]), "KENO");
        assert_eq!(title("Best of 84.tap", "t2", Some(1), &[]), "Best of 84, part 2");
        assert_eq!(title("Best of 84.tap", "BB", Some(2), &["by Bob", "** BARCODE BATTLE **"]), "BARCODE BATTLE");
    }

    #[test]
    fn where_no_name_says_anything_the_program_does() {
        assert_eq!(title("side1.tap", "a", None, &["Press any key", "0 OK, 10:1", "= Moon Lander ="]), "Moon Lander");
        assert_eq!(title("ufo.bas", "ufo", None, &["SCORE"]), "Ufo");
        assert_eq!(title("1.tap", "??", None, &[]), "1");
        assert_eq!(title("_.tap", "", None, &[]), "Untitled");
    }
}
