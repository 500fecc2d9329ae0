//! What a typed line means.

use zx_model::Model;

#[derive(Debug, PartialEq)]
pub enum Entry {
    Nothing,
    Line(u16, Vec<u8>),
    Command(Vec<u8>),
    /// `EDIT`, with or without a line's number.
    Edit(Option<u16>),
    /// `RECOVER`.
    Recover,
}

#[derive(Debug, PartialEq)]
pub struct Fault {
    /// The count of characters before it.
    pub at: usize,
    pub reason: String,
}

pub fn read(model: Model, text: &str) -> Result<Entry, Fault> {
    let bare = text.trim();
    // A pasted listing brings its comments and directives along.
    if bare.is_empty() || bare.starts_with('#') {
        return Ok(Entry::Nothing);
    }
    if let Some(number) = bare.to_ascii_uppercase().strip_prefix("EDIT").map(str::trim)
        && (number.is_empty() || number.parse::<u16>().is_ok())
    {
        return Ok(Entry::Edit(number.parse().ok()));
    }
    if bare.eq_ignore_ascii_case("recover") {
        return Ok(Entry::Recover);
    }
    // Listings have no commands, so a command is read as a line.
    let is_numbered = bare.starts_with(|first: char| first.is_ascii_digit());
    let prefix = if is_numbered { "" } else { "1 " };
    let listing = zx_listing::read(format!("{prefix}{text}\n").as_bytes(), Some(model))
        .map_err(|unreadable| Fault { at: 0, reason: unreadable.to_string() })?;
    if let Some(error) = listing.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
        let at = error.column().saturating_sub(1 + prefix.len());
        return Err(Fault { at, reason: error.reason().to_owned() });
    }
    match listing.lines.into_iter().next().filter(|line| line.number > 0) {
        Some(line) if is_numbered => Ok(Entry::Line(line.number, line.tokens)),
        Some(line) if !line.tokens.is_empty() => Ok(Entry::Command(line.tokens)),
        _ => Err(Fault { at: 0, reason: "a line starts with a command, or a number from 1 to 9999".to_owned() }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_commands_and_faults_are_told_apart() {
        let read = |text| read(Model::Spectrum, text);
        assert_eq!(read(" 10 cls"), Ok(Entry::Line(10, vec![251])));
        assert_eq!(read("10"), Ok(Entry::Line(10, vec![])));
        assert_eq!(read("Print pi"), Ok(Entry::Command(vec![245, 167])));
        assert_eq!(read("edit 20"), Ok(Entry::Edit(Some(20))));
        assert_eq!(read("#machine spectrum"), Ok(Entry::Nothing));
        assert_eq!(read("PRINT 1+*2").unwrap_err().at, 8);
        assert!(read("0 CLS").is_err() && read("10000 CLS").is_err() && read("hello").is_err());
    }
}
