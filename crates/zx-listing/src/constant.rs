//! `#const`, which names a number, a string or an expression.

use std::collections::HashMap;

use crate::directive::Directive;
use crate::{Span, label};

/// The most characters in a constant, once those that it uses have been written out.
const LONGEST: usize = 2000;

#[derive(Clone, Debug)]
pub struct Constant {
    /// The name where it is defined.
    pub name: Span,
    /// The value as it is written there.
    pub value: Span,
}

/// What stands for each name after an `@`, as BASIC.
pub(crate) type Values = HashMap<String, String>;

/// The name and the value in `#const NAME = VALUE`.
pub(crate) fn definition<'a>(directive: &Directive<'a>) -> Option<(&'a str, &'a str)> {
    let (name, rest) = label::name(directive.value.strip_prefix('@').unwrap_or(directive.value));
    let value = rest.trim_start().strip_prefix('=')?.trim_start();
    let is_name = name.starts_with(|c: char| !c.is_ascii_digit());
    Some((name, value)).filter(|_| directive.is("const") && is_name && !value.is_empty())
}

/// A value with its hex in decimal and the earlier constants written out. Anything but one item gets brackets.
pub(crate) fn as_basic(value: &str, earlier: &Values) -> Result<String, String> {
    let mut text = String::new();
    let mut rest = value;
    let mut items = 0;
    while !rest.is_empty() {
        let (item, after) = first_item(rest);
        let known = item.strip_prefix('@').and_then(|name| earlier.get(name)).cloned();
        text += &known.or_else(|| in_other_base(item)).unwrap_or_else(|| item.to_owned());
        if text.len() > LONGEST {
            return Err(format!("a constant has at most {LONGEST} characters, with those that it uses"));
        }
        items += 1;
        rest = after;
    }
    Ok(if items == 1 { text } else { format!("({text})") })
}

/// The names that follow an `@` in a value.
pub(crate) fn names_in(mut value: &str) -> impl Iterator<Item = &str> {
    let items = std::iter::from_fn(move || {
        let item;
        (item, value) = first_item(value);
        Some(item).filter(|item| !item.is_empty())
    });
    items.filter_map(|item| item.strip_prefix('@'))
}

/// A string, a name, a number or else one character, and the text after it.
fn first_item(text: &str) -> (&str, &str) {
    let mut characters = text.chars();
    let first = characters.next().unwrap_or_default();
    let rest = characters.as_str();
    let after = match first {
        '"' => rest.split_once('"').map_or("", |(_, after)| after),
        _ if first.is_ascii_alphanumeric() || "@$%.".contains(first) => {
            let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.".contains(c));
            after.strip_prefix('$').unwrap_or(after)
        }
        _ => rest,
    };
    text.split_at(text.len() - after.len())
}

fn in_other_base(item: &str) -> Option<String> {
    let mut prefixes = [("$", 16), ("0x", 16), ("%", 2), ("0b", 2)].into_iter();
    let (digits, radix) = prefixes.find_map(|(prefix, radix)| Some((item.strip_prefix(prefix)?, radix)))?;
    u32::from_str_radix(digits, radix).ok().map(|number| number.to_string())
}
