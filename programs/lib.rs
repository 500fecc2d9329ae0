//! The programs in this folder. The folder is a crate so that a package carries them with no copy or symbolic link.

/// A program that comes with zxrun.
pub struct Program {
    /// The file's name without `.bas`, or that of a project's folder.
    pub name: &'static str,
    /// One line on what it is.
    pub summary: &'static str,
    /// Its text.
    pub listing: &'static str,
    /// The other files of a project, each after its name.
    pub parts: &'static [(&'static str, &'static [u8])],
}

macro_rules! program {
    ($name:literal, $summary:literal) => {
        Program { name: $name, summary: $summary, listing: include_str!(concat!($name, ".bas")), parts: &[] }
    };
    ($name:literal, $summary:literal, $($part:literal)*) => {
        Program {
            name: $name,
            summary: $summary,
            listing: include_str!(concat!($name, "/main.bas")),
            parts: &[$(($part, include_bytes!(concat!($name, "/", $part)))),*],
        }
    };
}

/// In the order in which `zxrun demo` lists them.
pub const ALL: &[Program] = &[
    program!("bingo", "Form cards, print them, and call a game with 40, 80 or 90 balls"),
    program!("carillon", "A round on three voices, with bars of colour"),
    program!("dice", "Throw up to five dice"),
    program!("keno", "Mark ten numbers, and the house draws twenty"),
    program!(
        "rocks",
        "Fly through the rocks, and collect the crystals",
        "course.txt" "draw.asm" "effects.asm" "fame.bas" "flight.asm" "font.png"
        "icons.png" "panel.bas" "pilots.csv" "sectors.csv" "sprites.png" "title.png"
    ),
    program!("spinner", "Mix up sixteen tiles, then put the rows back"),
];

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn every_listing_is_built_in() {
        let files = std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
        let names = files.filter_map(|file| file.unwrap().file_name().to_str()?.strip_suffix(".bas").map(String::from));
        let listings = super::ALL.iter().filter(|program| program.parts.is_empty());
        let built_in: BTreeSet<String> = listings.map(|program| program.name.to_owned()).collect();
        assert_eq!(built_in, names.collect(), "each listing needs a line in ALL");
    }
}
