//! Keys as a script spells them.

use anyhow::{Result, bail};
use zx_machine::Key;
use zx_model::Model;

const KEY_ESCAPES: [(&str, Key); 12] = [
    ("\n", Key::Enter),
    (r"\n", Key::Enter),
    (r"\\", Key::Char('\\')),
    (r"\{left}", Key::Left),
    (r"\{right}", Key::Right),
    (r"\{up}", Key::Up),
    (r"\{down}", Key::Down),
    (r"\{delete}", Key::Delete),
    (r"\{edit}", Key::Edit),
    (r"\{break}", Key::Break),
    (r"\{caps}", Key::CapsShift),
    (r"\{symbol}", Key::SymbolShift),
];

/// One key for each character or escape, such as `\n` or `\{left}`.
pub fn parse_keys(mut text: &str) -> Result<Vec<Key>> {
    let mut keys = Vec::new();
    while let Some(first) = text.chars().next() {
        let (length, key) = match KEY_ESCAPES.iter().find(|(escape, _)| text.starts_with(escape)) {
            Some((escape, key)) => (escape.len(), *key),
            None if first == '\\' => {
                let known: Vec<&str> = KEY_ESCAPES[1..].iter().map(|(escape, _)| *escape).collect();
                bail!("key {} is none of {}", keys.len() + 1, known.join(" "));
            }
            None => (first.len_utf8(), Key::Char(first)),
        };
        keys.push(key);
        text = &text[length..];
    }
    Ok(keys)
}

/// Fails unless the machine has them all.
pub fn check_keys(keys: &[Key], model: Model) -> Result<()> {
    match keys.iter().find(|key| !key.exists_on(model)) {
        Some(Key::Char(character)) => bail!("the {model} has no key for {character:?}"),
        Some(key) => bail!("the {model} has no {key:?} key"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_take_escapes() {
        let keys = vec![Key::Char('£'), Key::Enter, Key::Enter, Key::Char('\\'), Key::Char('n'), Key::Up];
        assert_eq!(parse_keys("£\n\\n\\\\n\\{up}").unwrap(), keys);
        assert!(parse_keys(r"ab\{home}").unwrap_err().to_string().starts_with("key 3 is none of"));
    }
}
