//! Reading what follows a command's name.

use zx_board::probe::{AccessKind, Location, Watch};
use zx_debug::{Debugger, Expression, ListedProgram, Mistake, Scope, Trigger};
use zx_machine::{Machine, Value};

use super::help::Command;
use super::names::Named;
use crate::origin::Origin;

/// No message that a program holds is longer.
const LONGEST_PATTERN: usize = 256;

pub fn about(text: &str) -> impl Fn(Mistake) -> Mistake {
    move |mistake| Mistake(format!("`{}`: {mistake}", text.trim().chars().take(60).collect::<String>()))
}

/// Splits at the first comma outside brackets and quotes.
pub fn split_pair(text: &str) -> (&str, Option<&str>) {
    let mut depth = 0;
    let mut is_quoted = false;
    for (at, character) in text.char_indices() {
        match character {
            '"' => is_quoted ^= true,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth -= 1,
            ',' if !is_quoted && depth == 0 => return (&text[..at], Some(&text[at + 1..])),
            _ => {}
        }
    }
    (text, None)
}

/// Splits an address from the number after it. Two single words need no comma between them.
pub fn address_and_number(text: &str) -> (&str, Option<&str>) {
    let is_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit() || first == '$');
    let is_value = |word: &str| {
        let is_plain = word.ends_with(|last: char| last.is_ascii_alphanumeric()) && !word.contains([' ', ',', '(']);
        is_plain && (is_number(word) || word.starts_with(['@', '*']) || zx_debug::Register::named(word).is_some())
    };
    match text.split_once(' ') {
        Some((first, second)) if is_value(first) && is_value(second.trim()) && is_number(second.trim()) => {
            (first, Some(second))
        }
        _ => split_pair(text),
    }
}

/// Splits off an `if` and what follows. A label or a file may have `if` in its name.
pub fn split_condition(text: &str) -> (&str, Option<&str>) {
    let is_after_place =
        |at: usize| text[..at].ends_with([' ', '\t']) || !text[..at].contains(|c: char| c.is_alphabetic() || c == '@');
    let is_name = |at: usize| at == 0 && text.split(' ').next().is_some_and(|word| word.contains(':'));
    let is_in_string = |at: usize| text[..at].matches('"').count() % 2 == 1;
    let lower = text.to_ascii_lowercase();
    let found = lower
        .match_indices("if")
        .map(|(at, _)| at)
        .find(|&at| is_after_place(at) && !is_name(at) && !is_in_string(at) && !lower[at..].starts_with("iff"));
    found.map_or((text, None), |at| (text[..at].trim(), Some(&text[at + 2..])))
}

/// The rest of a text, if it begins with a word.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = text.split_at_checked(word.len())?;
    (first.eq_ignore_ascii_case(word) && rest.starts_with([' ', '\t'])).then(|| rest.trim_start())
}

/// Where a breakpoint is to be, or a run is to go.
pub enum Destination {
    Statement(Named),
    /// With the first of its instructions.
    Code(Trigger, Location),
}

/// All that gives an operand its meaning.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    pub debugger: &'a Debugger,
    pub origin: &'a Origin,
}

impl<'a> Operands<'a> {
    fn machine(self) -> &'a Machine {
        self.debugger.machine()
    }

    /// The text with the values of the listing's labels and constants in the place of their names.
    pub fn with_values(self, text: &str) -> Result<String, Mistake> {
        self.origin
            .with_values(self.machine(), text, |name| self.debugger.symbols().label(name, self.machine()).is_some())
    }

    pub fn expression(self, text: &str, scope: Scope) -> Result<Expression, Mistake> {
        Expression::new(&self.with_values(text)?, &self.debugger.names(scope)).map_err(about(text))
    }

    /// One that is to be worked out at once.
    pub fn immediate(self, text: &str) -> Result<Expression, Mistake> {
        self.expression(text, Scope::of(self.machine()).at_once())
    }

    pub fn evaluate(self, text: &str) -> Result<Value, Mistake> {
        self.immediate(text)?.evaluate(self.machine()).map_err(about(text))
    }

    pub fn whole_number(self, text: &str, what: &str, least: usize, most: usize) -> Result<usize, Mistake> {
        let number = self.immediate(text)?.whole_number(self.machine()).map_err(about(text))?;
        let number = number.and_then(|it| usize::try_from(it).ok()).filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| Mistake(format!("{what} is a whole number from {least} to {most}")))
    }

    pub fn location(self, text: &str) -> Result<Location, Mistake> {
        let text = text.trim().trim_start_matches('*');
        self.immediate(text)?.location(self.machine()).map_err(about(text))
    }

    /// The place that a text names, if it is just a label of machine code and no variable or register.
    pub fn data_label(self, text: &str) -> Option<Location> {
        let name = text.trim().trim_start_matches('@');
        let label = self.debugger.symbols().label(name, self.machine()).filter(|label| label.is_place)?;
        let at = self.location(text).ok().filter(|_| self.immediate(text).is_ok_and(|it| it.is_for_code()))?;
        (i32::from(at.address) == label.value).then_some(at)
    }

    /// `ADDRESS`, `ADDRESS,COUNT` or `FIRST..LAST`.
    pub fn range(self, text: &str, usual_count: usize) -> Result<(Location, usize), Mistake> {
        if let Some((first, last)) = text.split_once("..") {
            let [first, last] = [self.location(first)?, self.location(last)?];
            let count = last.address.checked_sub(first.address).ok_or("the range ends before it begins")?;
            return Ok((first, usize::from(count) + 1));
        }
        let (address, count) = address_and_number(text);
        let first = self.location(address)?;
        let most = 0x10000 - usize::from(first.address);
        Ok((first, count.map_or(Ok(usual_count.min(most)), |count| self.whole_number(count, "the count", 1, most))?))
    }

    /// `[read|write|access] *RANGE` or `[read|write] port PORT`, if the text is one of those. `usual` is the kind of
    /// access to memory that is meant if none is named.
    pub fn watch(self, text: &str, usual: AccessKind) -> Option<Result<Watch, Mistake>> {
        let mut words =
            ["read", "write", "access"].into_iter().filter_map(|word| Some((word, after_word(text, word)?)));
        let (word, rest) = words.next().unwrap_or(("", text));
        let (is_port, range) =
            after_word(rest, "port").map(|port| (true, port)).or_else(|| Some((false, rest.strip_prefix('*')?)))?;
        let kind = match (word, is_port) {
            ("read", false) => AccessKind::Read,
            ("read", true) => AccessKind::In,
            ("", false) => usual,
            (_, false) => AccessKind::Write,
            (_, true) => AccessKind::Out,
        };
        let includes_reads = word == "access" || (word.is_empty() && is_port);
        Some(self.range(range, 1).map(|(first, count)| {
            let address = if is_port { first.address } else { self.machine().board().decode(first.address) };
            Watch {
                kind,
                includes_reads,
                addresses: address..=address.saturating_add((count - 1) as u16),
                bank: first.bank,
            }
        }))
    }

    /// Numbers, `?` for any byte, and strings. Each byte comes with a mask of the bits that count.
    pub fn pattern(self, mut text: &str) -> Result<Vec<(u8, u8)>, Mistake> {
        let mut pattern = Vec::new();
        loop {
            let (item, rest) = split_pair(text);
            match item.trim() {
                "?" => pattern.push((0, 0)),
                item => match self.evaluate(item)? {
                    // The end of a message, and inverse text on a ZX81, have the top bit set.
                    Value::String(codes) => pattern.extend(codes.into_iter().map(|code| (code, 0x7F))),
                    Value::Number(..) => match self.whole_number(item, "a byte or a word", 0, 0xFFFF)? as u16 {
                        byte @ ..256 => pattern.push((byte as u8, 0xFF)),
                        word => pattern.extend(word.to_le_bytes().map(|byte| (byte, 0xFF))),
                    },
                },
            }
            match rest {
                _ if pattern.len() > LONGEST_PATTERN => {
                    return Err(Mistake(format!("a search is for at most {LONGEST_PATTERN} bytes")));
                }
                Some(rest) => text = rest,
                None if pattern.is_empty() => return Err("there is nothing to search for".into()),
                None => return Ok(pattern),
            }
        }
    }

    pub fn destination(self, text: &str, command: &Command) -> Result<Destination, Mistake> {
        let machine = self.machine();
        let symbols = self.debugger.symbols();
        let label = text.split(['+', '-']).next().unwrap_or_default().trim();
        let bare = label.trim_start_matches('@');
        let is_label = !self.origin.is_line(machine, bare) && symbols.label(bare, machine).is_some();
        if text.starts_with(['*', '$']) || is_label || self.origin.is_address(machine, label) {
            let at =
                self.location(&if is_label && !text.starts_with('@') { format!("@{text}") } else { text.to_owned() })?;
            // A label's breakpoint waits for its own code, where other code may be first.
            let rows = Vec::from_iter(symbols.rows_at(at).filter(|_| is_label));
            return Ok(Destination::Code(if rows.is_empty() { Trigger::Address(at) } else { Trigger::Rows(rows) }, at));
        }
        let in_basic = self.statement(text, command);
        let Some((file, number)) =
            text.rsplit_once(':').and_then(|(name, row)| Some((self.code_file(name)?, row.trim().parse().ok()?)))
        else {
            return in_basic.map(Destination::Statement);
        };
        let rows = symbols.rows_from(file, number);
        match (rows.first().map(|&row| &symbols.rows()[row]), in_basic) {
            // A listing may have assembler within it.
            (Some(row), Ok(named)) if named.row.is_some_and(|own| own < row.number) => {
                Ok(Destination::Statement(named))
            }
            (Some(row), _) => Ok(Destination::Code(Trigger::Rows(rows), row.location)),
            (None, Ok(named)) => Ok(Destination::Statement(named)),
            (None, Err(_)) => Err("that file has no instruction in that row, or after it".into()),
        }
    }

    /// The index of the file of assembler that a name means, by as much of its end as is enough.
    pub fn code_file(self, name: &str) -> Option<usize> {
        let name = name.trim().replace('\\', "/");
        let files = self.debugger.symbols().files();
        let is_named = |own: &str| own.rsplit(['/', '\\']).zip(name.rsplit('/')).all(|(own, given)| own == given);
        let named = Vec::from_iter((0..files.len()).filter(|&index| is_named(&files[index].name)));
        named.into_iter().min_by_key(|&index| files[index].name.len())
    }

    fn statement(self, text: &str, command: &Command) -> Result<Named, Mistake> {
        let program = ListedProgram::of(self.machine());
        if let Some(named) = self.origin.site(self.machine(), text).transpose()? {
            // A tape's listing may have yet to load.
            if named.line.is_some() {
                return Ok(named);
            }
            let site =
                program.resolve(named.site.line, Some(named.site.statement).filter(|&statement| statement > 1))?;
            return Ok(Named { site, ..named });
        }
        let (line, statement) = text.split_once(':').map_or((text, None), |(line, statement)| (line, Some(statement)));
        let statement = statement.map(|number| number.trim().parse()).transpose().map_err(|_| command.misused())?;
        let site = program.resolve(line.trim().parse().map_err(|_| command.misused())?, statement)?;
        Ok(Named { site, line: None, row: None, suffix: self.origin.suffix_if_needed(&program, site) })
    }
}
