//! Advice that names the command's options, reworded for a page. `tests.rs` finds any that is missing here.

/// Each phrase, with what the playground says in its place. An exported page has no such controls, and says nothing.
const PHRASES: [(&str, &str); 20] = [
    (": --machine chooses another", ": the list of machines chooses another"),
    (": --ram chooses another", ": a #ram line chooses another"),
    (": leave out --machine", ": choose \"Any machine\" above the listing"),
    (", or see --machine", ", or choose another machine above the listing"),
    (": see --machine", ": choose that machine above the listing"),
    ("with --machine zx81 or --machine spectrum, or a #machine line", "by choosing a machine above the listing"),
    ("(--machine ", "(#machine "),
    ("--dialect ", "#dialect "),
    (", and --ram gives ", ", and its #ram line gives "),
    ("see --rom, or --stand-in-bytes", "drop in a .rom that you own"),
    ("see --rom", "drop in a .rom that you own"),
    ("--rom: ", "the ROM: "),
    ("--ram: ", "its #ram line: "),
    (": `zxrun info` shows the rest, and --program picks one", ""),
    (": `zxrun info` shows what there is, and `zxrun unpack` takes it out", ", so there is nothing to run"),
    (", or make a project of it with `zxrun unpack`", ", by dropping that in"),
    (": `zxrun recover` takes both kinds", ", which a page leaves out"),
    (
        ": `zxrun list` writes it with one row for each line",
        ": run it, and choose \"Edit the program that is in the machine\"",
    ),
    (": pick one with --program", ""),
    ("open it with `zxrun ", "open it from My work, where it is `"),
];

pub fn reworded(text: &str) -> String {
    let reword = |text: String, (phrase, own): (&str, &str)| {
        let is_advice = phrase.starts_with([':', ',']) && !phrase.ends_with(' ');
        text.replace(phrase, if is_advice && !cfg!(feature = "playground") { "" } else { own })
    };
    PHRASES.into_iter().fold(text.to_owned(), reword)
}
