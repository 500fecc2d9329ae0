//! The numbers that each keyword takes.

use std::ops::RangeInclusive;

use zx_model::Family;
use zx_syntax::Word;

fn limit(family: Family, word: Word, operand: usize) -> Option<(&'static str, RangeInclusive<i32>)> {
    let (right, top) = if family.is_zx81() { (63, 43) } else { (255, 175) };
    Some(match (word, operand) {
        (Word::At, 0) => ("row", 0..=21),
        (Word::At, 1) => ("column", 0..=31),
        (Word::Plot | Word::Unplot | Word::Point | Word::Circle, 0) => ("x", 0..=right),
        (Word::Plot | Word::Unplot | Word::Point | Word::Circle, 1) => ("y", 0..=top),
        (Word::Draw, 0) => ("x", -right..=right),
        (Word::Draw, 1) => ("y", -top..=top),
        (Word::Ink | Word::Paper, 0) => ("colour", 0..=9),
        (Word::Border, 0) => ("colour", 0..=7),
        (Word::Flash | Word::Bright | Word::Inverse | Word::Over, 0) => ("setting", 0..=1),
        (Word::Poke | Word::Peek | Word::Usr, 0) => ("address", 0..=65535),
        (Word::Out | Word::In, 0) => ("port", 0..=65535),
        (Word::Poke | Word::Out, 1) => ("value", -255..=255),
        (Word::Chr, 0) => ("code", 0..=255),
        (Word::Pause | Word::Randomize, 0) => ("number", 0..=65535),
        (Word::Beep, 0) => ("duration", 0..=10),
        (Word::Beep, 1) => ("pitch", -60..=69),
        (Word::Sqr, 0) => ("number", 0..=i32::MAX),
        _ => return None,
    })
}

pub fn refusal(family: Family, word: Word, operand: usize, value: f64) -> Option<String> {
    let (what, range) = limit(family, word, operand)?;
    let taken = match word {
        // These drop the sign.
        Word::At | Word::Plot | Word::Point | Word::Circle if !family.is_zx81() => value.abs().round(),
        Word::Flash | Word::Bright if value.round() == 8.0 => return None,
        Word::Sqr if value < 0.0 => return Some(format!("SQR cannot take {value}, which is negative")),
        Word::Sqr => return None,
        Word::Beep if operand == 1 => value.floor(),
        _ => value.round(),
    };
    let (least, most) = range.into_inner();
    let reason = || format!("the {what} after {} is {value}, and must be from {least} to {most}", word.text(family));
    (!(least..=most).contains(&(taken as i32))).then(reason)
}
