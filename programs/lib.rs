//! The listings in this folder. The folder is a crate so that a package carries them with no copy or symbolic link.

/// A program that comes with zxrun.
pub struct Program {
    /// The file's name without `.bas`.
    pub name: &'static str,
    /// One line on what it is.
    pub summary: &'static str,
    /// Its text.
    pub listing: &'static str,
}

macro_rules! programs {
    ($($name:literal: $summary:literal,)*) => {
        &[$(Program { name: $name, summary: $summary, listing: include_str!(concat!($name, ".bas")) }),*]
    };
}

/// In the order in which `zxrun demo` lists them.
pub const ALL: &[Program] = programs! {
    "bingo": "Form cards, print them, and call a game with 40, 80 or 90 balls",
    "carillon": "A round on three voices, with bars of colour",
    "dice": "Throw up to five dice",
    "keno": "Mark ten numbers, and the house draws twenty",
    "spinner": "Mix up sixteen tiles, then put the rows back",
};

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    #[test]
    fn every_listing_is_built_in() {
        let files = std::fs::read_dir(env!("CARGO_MANIFEST_DIR")).unwrap();
        let names = files.filter_map(|file| file.unwrap().file_name().to_str()?.strip_suffix(".bas").map(String::from));
        let built_in: BTreeSet<String> = super::ALL.iter().map(|program| program.name.to_owned()).collect();
        assert_eq!(built_in, names.collect(), "each listing needs a line in ALL");
    }
}
