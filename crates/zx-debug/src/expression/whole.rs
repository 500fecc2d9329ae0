//! An expression of any kind.

use std::fmt;

use zx_board::probe::Location;
use zx_machine::{Machine, Value};
use zx_model::Family;

use super::term::{NO_ADDRESS, NO_CODE, Target, Term, Whole};
use super::tokens::{Names, Scope, Token};
use super::{basic, grammar};
use crate::mistake::Mistake;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Basic(Vec<u8>),
    Term(Term),
    Mixed(Template),
}

/// BASIC's text, in pieces. A term's value is written in after its piece.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Template(Vec<(String, Option<Term>)>);

impl Template {
    fn new(text: &str, names: &Names) -> Template {
        let (tokens, places): (Vec<Token>, Vec<_>) = names.tokens(text).into_iter().unzip();
        let is_foreign = |token: &Token| match token {
            Token::Sign(sign) => sign == "DPEEK" || sign == "WORD",
            token => matches!(token, Token::Term(_)),
        };
        let mut pieces = Vec::new();
        let mut written = 0;
        let mut index = 0;
        while index < tokens.len() {
            let follows_name =
                index > 0 && tokens[index - 1] == Token::Basic && places[index - 1].end == places[index].start;
            let value = (!follows_name).then(|| grammar::parse_value(&tokens[index..])).flatten();
            let Some((term, count)) = value.filter(|(_, count)| tokens[index..][..*count].iter().any(is_foreign))
            else {
                index += 1;
                continue;
            };
            // A sign here may be one that stands between two values.
            if matches!(&tokens[index], Token::Sign(sign) if ["+", "-", "*"].contains(&sign.as_str())) {
                index += 1;
                continue;
            }
            pieces.push((text[written..places[index].start].to_owned(), Some(term)));
            index += count;
            written = places[index - 1].end;
        }
        pieces.push((text[written..].to_owned(), None));
        Template(pieces)
    }

    fn fill(&self, value: impl Fn(&Term) -> Result<i64, Mistake>) -> Result<String, Mistake> {
        let mut text = String::new();
        for (piece, term) in &self.0 {
            text += piece;
            if let Some(term) = term {
                text += &format!("({})", value(term)?);
            }
        }
        Ok(text)
    }

    fn text(&self, machine: &Machine) -> Result<String, Mistake> {
        self.fill(|term| Ok(term.evaluate(machine)?.number))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    text: String,
    form: Form,
}

impl Expression {
    /// BASIC alone. It is read as a listing would be, so keywords may be in any case.
    pub fn basic(family: Family, text: &str) -> Result<Expression, Mistake> {
        Ok(Expression { text: text.trim().to_owned(), form: Form::Basic(basic::expression(family, text)?) })
    }

    pub fn new(text: &str, names: &Names) -> Result<Expression, Mistake> {
        let family = names.machine.family();
        let text = text.trim();
        let tokens = Vec::from_iter(names.tokens(text).into_iter().map(|(token, _)| token));
        let is_plain = !tokens.iter().any(|token| matches!(token, Token::Term(_)));
        let as_basic = Expression::basic(family, text);
        let form = match grammar::parse(&tokens) {
            _ if is_plain
                && matches!(names.scope, Scope::Basic | Scope::Labels)
                && as_basic.is_ok()
                && !tokens.iter().any(is_word_read) =>
            {
                return as_basic;
            }
            Some(term) => Form::Term(term),
            None => {
                let template = Template::new(text, names);
                if template.0.len() == 1 {
                    return as_basic;
                }
                basic::expression(family, &template.fill(|_| Ok(1))?)?;
                Form::Mixed(template)
            }
        };
        Ok(Expression { text: text.to_owned(), form })
    }

    /// BASIC's text, with the value of each register, label and hex number in its place.
    pub(crate) fn written_out(text: &str, names: &Names) -> Result<String, Mistake> {
        Template::new(text, names).text(names.machine)
    }

    /// Evaluating changes nothing in the machine, not even the seed of RND.
    pub fn evaluate(&self, machine: &Machine) -> Result<Value, Mistake> {
        match &self.form {
            Form::Basic(tokens) => Ok(machine.evaluate(tokens)?),
            Form::Term(term) => Ok(value_of(term.evaluate(machine)?.number)),
            Form::Mixed(template) => {
                Ok(machine.evaluate(&basic::expression(machine.family(), &template.text(machine)?)?)?)
            }
        }
    }

    /// Its value, if that is a whole number.
    pub fn whole_number(&self, machine: &Machine) -> Result<Option<i64>, Mistake> {
        Ok(match self.evaluate(machine)? {
            Value::Number(_, digits) => digits.parse().ok(),
            Value::String(_) => None,
        })
    }

    pub fn location(&self, machine: &Machine) -> Result<Location, Mistake> {
        match &self.form {
            Form::Term(term) => term.evaluate(machine)?,
            Form::Basic(_) | Form::Mixed(_) => Whole::from(self.whole_number(machine)?.ok_or(NO_ADDRESS)?),
        }
        .location()
    }

    /// The register or the memory that it names, if it is just that.
    pub fn target(&self, machine: &Machine) -> Result<Option<Target>, Mistake> {
        Ok(match &self.form {
            Form::Term(Term::Register(_)) if machine.processor().is_none() => return Err(NO_CODE.into()),
            Form::Term(Term::Register(register)) => Some(Target::Register(*register)),
            Form::Term(Term::Memory(size, address)) => {
                Some(Target::Memory(*size, address.evaluate(machine)?.location()?))
            }
            _ => None,
        })
    }

    /// Whether a register, a label or a hex number is in it, so that its value is best shown in hex too.
    pub fn is_technical(&self) -> bool {
        matches!(self.form, Form::Term(_))
    }

    /// Whether it is about machine code, so that an instruction may change its value.
    pub fn is_for_code(&self) -> bool {
        !matches!(self.form, Form::Basic(_))
    }

    /// The bytes of memory that its value turns on, if it turns on nothing else.
    pub(crate) fn bytes(&self, machine: &Machine) -> Option<Vec<Location>> {
        let mut bytes = Vec::new();
        matches!(&self.form, Form::Term(term) if term.find_bytes(machine, &mut bytes)).then_some(bytes)
    }

    /// Judges the expression as IF would. One that cannot be evaluated does not hold.
    pub(crate) fn holds(&self, machine: &Machine) -> bool {
        matches!(self.evaluate(machine), Ok(Value::Number(_, digits)) if digits != "0")
    }

    pub(crate) fn is_numeric(&self, family: Family) -> bool {
        let is_number =
            |tokens: &[u8]| zx_syntax::check_expression(family, tokens, Some(zx_syntax::Kind::Number)).fault.is_none();
        match &self.form {
            Form::Basic(tokens) => is_number(tokens),
            Form::Term(_) => true,
            Form::Mixed(template) => template
                .fill(|_| Ok(1))
                .and_then(|text| basic::expression(family, &text))
                .is_ok_and(|it| is_number(&it)),
        }
    }
}

/// BASIC would take `DPEEK 23606` for the name of a variable.
fn is_word_read(token: &Token) -> bool {
    matches!(token, Token::Sign(sign) if ["DPEEK", "WORD", "MOD", "XOR"].contains(&sign.as_str()))
}

/// Only the digits of such a value count.
fn value_of(number: i64) -> Value {
    Value::Number([0; 5], number.to_string())
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
