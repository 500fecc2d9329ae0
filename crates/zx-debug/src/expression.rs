//! BASIC that the user types at the debugger.

use std::fmt;

use zx_machine::{Machine, Refusal, Value};
use zx_model::Family;

/// Why something typed was not taken, in a line for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake(pub String);

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Mistake {}

impl From<Refusal> for Mistake {
    fn from(refusal: Refusal) -> Mistake {
        Mistake(match refusal {
            Refusal::Syntax(fault) => fault.problem.to_string(),
            Refusal::Report(report) => format!("{} {}", report.code, report.message()),
            Refusal::NoBasic => "that needs BASIC's system variables, which have been overwritten".into(),
            Refusal::StandIn => "that reads the ROM's own bytes: see --rom, or --stand-in-bytes".into(),
            Refusal::Busy => {
                "that cannot be done part of the way through a statement, or does not end: try `step` first".into()
            }
        })
    }
}

/// An expression that the machine's editor would accept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    text: String,
    tokens: Vec<u8>,
}

impl Expression {
    /// Reads it as a listing would be read, so keywords may be in any case.
    pub fn new(family: Family, text: &str) -> Result<Expression, Mistake> {
        let tokens = operands(family, "PRINT", text)?;
        match zx_syntax::check_expression(family, &tokens, None).fault {
            Some(fault) => Err(Refusal::Syntax(fault).into()),
            None => Ok(Expression { text: text.trim().to_owned(), tokens }),
        }
    }

    /// Evaluating changes nothing in the machine, not even the seed of RND.
    pub fn evaluate(&self, machine: &Machine) -> Result<Value, Mistake> {
        Ok(machine.evaluate(&self.tokens)?)
    }

    /// Judges the expression as IF would. One that cannot be evaluated does not hold.
    pub(crate) fn holds(&self, machine: &Machine) -> bool {
        matches!(self.evaluate(machine), Ok(Value::Number(_, digits)) if digits != "0")
    }

    pub(crate) fn is_numeric(&self, family: Family) -> bool {
        zx_syntax::check_expression(family, &self.tokens, Some(zx_syntax::Kind::Number)).fault.is_none()
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// The tokens of `text` as it would be typed after `command`. The command is given in small letters, so that the
/// reader takes keywords in any case.
pub(crate) fn operands(family: Family, command: &str, text: &str) -> Result<Vec<u8>, Mistake> {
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
