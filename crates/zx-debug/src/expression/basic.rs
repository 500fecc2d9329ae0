//! BASIC that the user types at the debugger.

use zx_machine::{Refusal, Value};
use zx_model::Family;

use crate::mistake::Mistake;

/// The tokens of an expression that the machine's editor would accept.
pub fn expression(family: Family, text: &str) -> Result<Vec<u8>, Mistake> {
    let tokens = operands(family, "PRINT", text)?;
    match zx_syntax::check_expression(family, &tokens, None).fault {
        Some(fault) => Err(Refusal::Syntax(fault).into()),
        None => Ok(tokens),
    }
}

/// The tokens of `text` as it would be typed after `command`. The command is given in small letters, so that the
/// reader takes keywords in any case.
pub fn operands(family: Family, command: &str, text: &str) -> Result<Vec<u8>, Mistake> {
    let line = format!("1 {} {}", command.to_lowercase(), text.replace(['\n', '\r'], " "));
    let listing = zx_listing::read(line.as_bytes(), Some(family)).map_err(|error| Mistake(error.to_string()))?;
    let tokens = listing.lines.first().and_then(|line| line.tokens.get(1..));
    Ok(tokens.unwrap_or_default().to_vec())
}

/// A value as printable text, with no quotes. A code that has no character is written as a listing's escape.
pub fn show(family: Family, value: &Value) -> String {
    match value {
        Value::Number(_, digits) => digits.clone(),
        Value::String(codes) => zx_listing::write_text(family, codes),
    }
}
