//! Keys as a script spells them.

use std::ops::Range;

use anyhow::{Result, anyhow, bail, ensure};
use zx_machine::Key;
use zx_model::Family;

const KEY_ESCAPES: [(&str, Key); 18] = [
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
    (r"\{fire}", Key::Fire),
    (r"\{stick-up}", Key::StickUp),
    (r"\{stick-down}", Key::StickDown),
    (r"\{stick-left}", Key::StickLeft),
    (r"\{stick-right}", Key::StickRight),
    (r"\{harmless-space}", Key::HarmlessSpace),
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

/// A list such as `100:5,160-200:p`: a frame or a range of them, and the keys to hold then.
pub fn parse_presses(text: &str) -> Result<Vec<(Range<u64>, Key)>> {
    const TAP_FRAMES: u64 = 3;
    let mut presses = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let shown: String = rest.chars().take(20).collect();
        let fault = || anyhow!("at {shown:?}: write FRAME:KEYS or FIRST-LAST:KEYS, as in 100:5,160-200:p");
        let (frames, after) = rest.split_once(':').ok_or_else(fault)?;
        // The first key may itself be a comma.
        let end = after.char_indices().skip(1).find(|&(_, next)| next == ',').map_or(after.len(), |(at, _)| at);
        let frame = |text: &str| text.trim().parse::<u32>().map(u64::from).map_err(|_| fault());
        let frames = match frames.split_once('-') {
            Some((first, last)) => frame(first)?..frame(last)? + 1,
            None => frame(frames)?..frame(frames)? + TAP_FRAMES,
        };
        ensure!(!frames.is_empty() && end > 0, fault());
        presses.extend(parse_keys(&after[..end])?.into_iter().map(|key| (frames.clone(), key)));
        rest = after.get(end + 1..).unwrap_or_default();
    }
    Ok(presses)
}

/// Fails unless the machine has all of these keys.
pub fn check_keys(keys: &[Key], family: Family) -> Result<()> {
    match keys.iter().find(|key| !key.is_heard_by(family)) {
        Some(Key::Char(character)) => bail!("the {family} has no key for {character:?}"),
        Some(key) => bail!("the {family} has no {key:?} key"),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn presses_take_frames_ranges_and_commas() {
        let presses = [(1..4, Key::Char(',')), (5..10, Key::Up), (5..10, Key::Char(':')), (20..23, Key::Enter)];
        assert_eq!(parse_presses(r"1:,,5-9:\{up}:,20:\n").unwrap(), presses);
        for bad in ["a", "5", "5:", "9-5:a", "-1:a", "1:a,,"] {
            assert!(parse_presses(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn keys_take_escapes() {
        let keys = vec![Key::Char('£'), Key::Enter, Key::Enter, Key::Char('\\'), Key::Char('n'), Key::Up];
        assert_eq!(parse_keys("£\n\\n\\\\n\\{up}").unwrap(), keys);
        assert!(parse_keys(r"ab\{home}").unwrap_err().to_string().starts_with("key 3 is none of"));
    }
}
