//! Comments that were probably meant as directives.

use zx_model::Hardware;

use crate::directive::{Directive, family_named, kilobytes};
use crate::part;

/// The directives that take one word. Those in `BARE` take none.
const WITH_VALUE: [&str; 8] = ["machine", "autostart", "dialect", "speed", "controls", "variables", "bytes", "ram"];
const BARE: [&str; 3] = ["exact", "low-ram", "issue2"];
/// The directives that are followed by text in quotes.
const QUOTING: [&str; 9] = ["include", "name", "screen", "font", "udg", "code", "array", "system", "snapshot"];

const LONGEST_NAME: usize = 60;
const CONSTANT: &str = "#const LIVES = 3";

impl Directive<'_> {
    /// A reason and a hint, if it was probably meant to do something and does nothing.
    pub fn near_miss(&self) -> Option<(String, String)> {
        let ignored = |hint: String| Some((format!("this #{} is taken for a comment", self.name), hint));
        let first_word = self.value.split_whitespace().next().unwrap_or_default();
        if self.name.len() > 12 {
            return None;
        }
        if let Some(hint) = self.hint_for_project() {
            return ignored(hint);
        }
        if self.assigns && (self.is("sysvars") || self.is("d_file")) {
            return ignored("if they matter, run the .p, or make a project of it with `zxrun unpack`".into());
        }
        if self.is("machine") && !self.has_one_word() && family_named(first_word).is_some() {
            let joined: String = self.value.split_whitespace().collect();
            let name = Hardware::named(joined.trim_end_matches(['k', 'K'])).map_or(first_word, |it| it.name());
            return ignored(format!("did you mean #machine {name}? Give the memory on a #ram line"));
        }
        if self.is("autostart") && !self.assigns && !self.has_one_word() && first_word.parse::<u16>().is_ok() {
            return ignored(format!("did you mean #autostart {first_word}?"));
        }
        if self.is("ram") && self.value.starts_with(|c: char| c.is_ascii_digit()) && kilobytes(self.value).is_none() {
            return ignored("did you mean a size such as #ram 16K?".into());
        }
        let names: &[&str] = match self.value {
            "" => &BARE,
            value if value.contains('=') && !self.has_one_word() => &["controls"],
            _ if self.has_one_word() => &WITH_VALUE,
            _ => &[],
        };
        let written = self.name.to_ascii_lowercase();
        let (distance, nearest) = names.iter().map(|name| (strsim::osa_distance(&written, name), name)).min()?;
        let is_near = (1..=nearest.len() / 4).contains(&distance) && !WITH_VALUE.contains(&&*written);
        if is_near { ignored(format!("did you mean #{nearest}?")) } else { None }
    }

    /// How to write it, if it comes near to one of a project's directives.
    fn hint_for_project(&self) -> Option<String> {
        let mut words = self.value.split_whitespace();
        let first_word = words.next().unwrap_or_default();
        let is_file = |word: &str| {
            let has_extension = |(stem, end): (&str, &str)| !stem.is_empty() && (2..=4).contains(&end.len());
            word.rsplit_once('.').is_some_and(has_extension) && word.ends_with(|c: char| c.is_ascii_alphanumeric())
        };
        let names_file = first_word.starts_with(['"', '\'', '<']) || is_file(first_word);
        let written = self.name.to_ascii_lowercase();
        let is_near = |name: &str| strsim::osa_distance(&written, name) <= usize::from(name.len() > 2);
        let example = match written.as_str() {
            "asm" if self.value.is_empty() => return Some("end its assembler with a row of #endasm".into()),
            "endasm" if self.value.is_empty() => return Some("begin its assembler with a row of #asm".into()),
            "asm" if matches!(first_word, "at" | "in" | "bank") => "#asm at 50000, and end it with #endasm",
            "incbin" if names_file || self.has_one_word() => part::example("code")?,
            "include" if self.has_one_word() => "#include \"sprites.bas\"",
            "tape" if words.next().is_some_and(|word| word.starts_with('"') || is_file(word)) => part::example("tape")?,
            "const" if words.clone().count() == 1 && self.value.ends_with(|c: char| c.is_ascii_digit()) => CONSTANT,
            _ if is_near("const") && self.value.contains('=') => CONSTANT,
            _ if names_file => match *QUOTING.iter().find(|name| is_near(name))? {
                "include" => "#include \"sprites.bas\"",
                "name" => "#name \"Rocks\"",
                name => part::example(name)?,
            },
            _ => return None,
        };
        let own = first_word.trim_matches(['"', '\'', '<', '>']);
        match Vec::from_iter(example.split('"'))[..] {
            [before, _, after] if is_file(own) && own.len() <= LONGEST_NAME => {
                Some(format!("write it as {before}\"{own}\"{after}"))
            }
            _ => Some(format!("write it as {example}")),
        }
    }
}
