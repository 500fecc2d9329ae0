//! Saved variables, in words.

use zx_float::Number;
use zx_model::Model;

use super::pieces::printed;
use super::push_character;

/// How much of a string or an array is shown.
const MOST_CHARACTERS: usize = 60;
const MOST_ELEMENTS: usize = 8;

/// One line of printable text for each variable in `stored`, which has no end marker.
pub fn describe_variables(model: Model, mut stored: &[u8]) -> Vec<String> {
    let mut lines = Vec::new();
    while stored.first().is_some_and(|&first| first != 0x80) {
        let left = stored.len();
        let Some(line) = describe(model, &mut stored) else {
            lines.push(format!("({left} bytes that are not a variable)"));
            break;
        };
        lines.push(line);
    }
    lines
}

fn describe(model: Model, stored: &mut &[u8]) -> Option<String> {
    let &first = stored.split_off_first().filter(|&&first| first >= 0x40)?;
    let mut name = write_text(model, &[first & 0x1F | if model.is_zx81() { 0x20 } else { 0x60 }]);
    Some(match first >> 5 {
        0b011 => format!("{name} = {}", number(model, stored)?),
        0b101 => {
            let letters = stored.split_off(..=stored.iter().position(|&code| code >= 0x80)?)?;
            name += &write_text(model, &letters.iter().map(|code| code & 0x7F).collect::<Vec<u8>>());
            format!("{name} = {}", number(model, stored)?)
        }
        0b111 => {
            let (value, limit, step) = (number(model, stored)?, number(model, stored)?, number(model, stored)?);
            let line = word(stored)?;
            let statement = if model.is_zx81() { String::new() } else { format!(":{}", stored.split_off_first()?) };
            format!("{name} = {value} (FOR to {limit} step {step}, looping to {line}{statement})")
        }
        kind => {
            let length = word(stored)?;
            let mut body = stored.split_off(..length)?;
            if kind == 0b010 {
                return Some(format!("{name}$ = {}", string(model, body)));
            }
            let &count = body.split_off_first()?;
            let sizes = (0..count).map(|_| Some(word(&mut body)?.to_string())).collect::<Option<Vec<_>>>()?.join(",");
            if kind == 0b110 {
                return Some(format!("{name}$({sizes}) = {}", string(model, body)));
            }
            let values: Vec<String> = std::iter::from_fn(|| number(model, &mut body)).take(MOST_ELEMENTS).collect();
            format!("{name}({sizes}) = {}{}", values.join(", "), if body.is_empty() { "" } else { ", ..." })
        }
    })
}

fn word(stored: &mut &[u8]) -> Option<usize> {
    Some(u16::from_le_bytes(stored.split_off(..2)?.try_into().ok()?).into())
}

fn number(model: Model, stored: &mut &[u8]) -> Option<String> {
    Some(printed(model, Number::from_bytes(stored.split_off(..5)?.try_into().ok()?)))
}

/// Character codes as printable text, with a listing's escapes for those that have no character.
pub fn write_text(model: Model, codes: &[u8]) -> String {
    let mut text = String::new();
    codes.iter().for_each(|&code| push_character(&mut text, model, code));
    text
}

fn string(model: Model, codes: &[u8]) -> String {
    match codes.get(..MOST_CHARACTERS).filter(|shown| shown.len() < codes.len()) {
        Some(shown) => format!("\"{}\"... ({} characters)", write_text(model, shown), codes.len()),
        None => format!("\"{}\"", write_text(model, codes)),
    }
}
