//! The text that the index searches.

use serde::Serialize;

use super::listing::Line;

/// A program's words, with a row for each line. `web/src/gallery/search.ts` reads these fields.
#[derive(Default, Serialize)]
pub struct Texts {
    /// Each row begins with the number of its line.
    #[serde(skip_serializing_if = "String::is_empty")]
    listing: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub screen: String,
    /// The text in its other parts.
    #[serde(skip_serializing_if = "String::is_empty")]
    data: String,
}

impl Texts {
    pub fn new<'a>(lines: &[Line], screen: &[String], data: impl Iterator<Item = &'a str>) -> Texts {
        Texts {
            listing: rows(lines.iter().map(|line| format!("{} {}", line.number, line.words()))),
            screen: rows(screen),
            data: rows(data.flat_map(str::lines)),
        }
    }
}

/// A row of a screen, with one space for each run of graphics and spaces.
pub fn words(row: &str) -> String {
    let words = row.split(|character: char| character == ' ' || character >= '▀');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

fn rows(rows: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut rows = Vec::from_iter(rows.into_iter().map(|row| words(row.as_ref())));
    rows.retain(|row| row.contains(char::is_alphanumeric));
    rows.dedup();
    rows.join("\n")
}

/// A page that is opened from a disk may run a script, but not fetch a file. The texts are in the order of the cards.
pub fn script(texts: &[&Texts]) -> serde_json::Result<Vec<u8>> {
    let mut script = b"zxrunTexts=".to_vec();
    serde_json::to_writer(&mut script, texts)?;
    script.extend(b";\n");
    Ok(script)
}
