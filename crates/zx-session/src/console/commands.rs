//! What each command does. A mistake is found before anything is changed.

use zx_debug::{Debugger, Event, Expression, Input, ListedProgram, Mistake, Motion, Subject, Trigger};
use zx_listing::Variable;

use super::code;
use super::help::{self, Command, Verb};
use super::operands::{about, address_and_number, evaluate, expression, peek, site, split_pair, whole_number};
use crate::keys::{check_keys, parse_keys};
use crate::origin::Origin;
use crate::wording;

/// Lines that `list` shows at once.
const PAGE: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Lines to show. The session is still stopped.
    Say(Vec<String>),
    Going,
    Quit,
}

impl Reply {
    /// Of the lines that tell of a stop, why it came. A front end that shows the place and the variables needs no more.
    pub fn reason(lines: &[String]) -> String {
        let words = lines.iter().take_while(|line| line.starts_with(char::is_alphabetic));
        Vec::from_iter(words.map(String::as_str)).join(". ")
    }
}

pub enum Outcome {
    Say(Vec<String>),
    /// A motion, and how many times to make it.
    Go(Motion, u64),
    Leave,
    Quit,
}

/// What the console remembers from one command to the next.
#[derive(Default)]
pub struct ConsoleState {
    pub has_begun: bool,
    /// The variables as they were at the last stop.
    pub seen: Vec<Variable>,
    displayed: Vec<Expression>,
    /// What an empty line does.
    repeat: String,
    /// Where a bare `list` goes on from.
    listed: Option<u16>,
}

pub struct Console<'a> {
    pub debugger: &'a mut Debugger,
    pub origin: &'a Origin,
    pub state: &'a mut ConsoleState,
    pub is_live: bool,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

type Lines = Result<Vec<String>, Mistake>;

/// A label or a file may have `if` in its name.
fn condition_at(text: &str) -> Option<usize> {
    let is_after_place =
        |at: usize| text[..at].ends_with([' ', '\t']) || !text[..at].contains(|c: char| c.is_alphabetic() || c == '@');
    let is_name = |at: usize| at == 0 && text.split(' ').next().is_some_and(|word| word.contains(':'));
    text.to_ascii_lowercase().match_indices("if").map(|(at, _)| at).find(|&at| is_after_place(at) && !is_name(at))
}

impl Console<'_> {
    pub fn execute(&mut self, line: &str) -> Result<Outcome, Mistake> {
        let repeat = std::mem::take(&mut self.state.repeat);
        let line = if line.trim().is_empty() { &repeat } else { line.trim_start() };
        if line.is_empty() || line.starts_with('#') {
            return Ok(Outcome::Say(Vec::new()));
        }
        let (word, verbatim) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let command = Command::find(word)?;
        let rest = verbatim.trim();
        if !command.takes(if command.verb == Verb::Key { verbatim } else { rest }) {
            return Err(command.misused());
        }
        let count = || match rest {
            "" => Ok(1),
            _ => rest.parse().ok().filter(|&count: &u64| count > 0).ok_or_else(|| command.misused()),
        };
        let machine = self.debugger.machine();
        let mut motion = None;
        let mut go = |how: Motion, times: u64| {
            motion = Some(Outcome::Go(how, times));
            Vec::new()
        };
        let lines = match command.verb {
            Verb::Step => go(Motion::Step(count()?), 1),
            Verb::Stepi => go(Motion::Instructions(count()?), 1),
            Verb::Next => go(Motion::Next, count()?),
            Verb::Finish if machine.calls().next().is_none() => return Err(Mistake("this is not in a GO SUB".into())),
            Verb::Finish => go(Motion::Finish, 1),
            Verb::Until => go(Motion::Until(site(machine, self.origin, rest, command)?), 1),
            Verb::Continue => go(Motion::Continue, 1),
            Verb::Back => {
                let event = self.debugger.back(count()?, self.is_cancelled);
                self.describe(&event)
            }
            Verb::ReverseStepi => {
                let event = self.debugger.back_instructions(count()?, self.is_cancelled);
                self.describe(&event)
            }
            Verb::ReverseContinue => {
                let event = self.debugger.reverse_continue(self.is_cancelled);
                self.describe(&event)
            }
            Verb::Break => self.add_breakpoint(rest, command)?,
            Verb::Watch => self.add_watch(rest)?,
            Verb::Delete => self.delete(rest, command)?,
            Verb::Info => match rest.to_ascii_lowercase().as_str() {
                topic if "breakpoints".starts_with(topic) || "watchpoints".starts_with(topic) => {
                    wording::points(self.debugger)
                }
                topic if "locals".starts_with(topic) => wording::variables(machine, "")?,
                topic if "stack".starts_with(topic) => wording::stack(machine, self.origin),
                topic if topic == "regs" || "registers".starts_with(topic) => code::registers(machine)?,
                _ => return Err(command.misused()),
            },
            Verb::Print => vec![zx_debug::show(machine.family(), &evaluate(machine, rest)?)],
            Verb::Let => {
                self.debugger.assign(rest).map_err(about(rest))?;
                self.changes()
            }
            Verb::Vars => wording::variables(machine, rest)?,
            Verb::Sysvars => wording::system_variables(machine, rest)?,
            Verb::Stack => wording::stack(machine, self.origin),
            Verb::List => self.list(rest, command)?,
            Verb::Screen => machine.screen_text(),
            Verb::Peek => peek(machine, rest)?,
            Verb::Poke => {
                let (address, Some(value)) = address_and_number(rest) else { return Err(command.misused()) };
                let address = whole_number(machine, address, "an address", 0, 65535)? as u16;
                self.debugger.poke(address, whole_number(machine, value, "a byte", 0, 255)? as u8)?;
                self.changes()
            }
            Verb::Display => {
                if !rest.is_empty() {
                    self.state.displayed.push(expression(machine, rest)?);
                }
                self.displays()
            }
            Verb::Undisplay if rest.is_empty() => {
                std::mem::take(&mut self.state.displayed).into_iter().map(|it| format!("Dropped {it}")).collect()
            }
            Verb::Undisplay => {
                let index = Some(count()? as usize - 1).filter(|&index| index < self.state.displayed.len());
                let index =
                    index.ok_or_else(|| Mistake("there is no such display: `display` shows their numbers".into()))?;
                vec![format!("Dropped {}", self.state.displayed.remove(index))]
            }
            Verb::Restart => {
                let event = self.debugger.back(u64::MAX, self.is_cancelled);
                self.debugger.forget_future();
                self.state.seen = zx_debug::variables(self.debugger.machine());
                self.describe(&event)
            }
            Verb::Regs => code::registers(machine)?,
            Verb::Disassemble => match rest.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>() {
                operands if operands.len() > 2 => return Err(command.misused()),
                operands => code::disassemble(machine, &operands)?,
            },
            Verb::Who => self.who(rest)?,
            Verb::Key => self.press(if rest.is_empty() { verbatim } else { rest })?,
            Verb::Input => {
                let answer = zx_listing::encode_answer(machine.family(), verbatim);
                self.debugger.input(Input::Answer(answer.map_err(|error| Mistake(error.to_string()))?));
                Vec::new()
            }
            Verb::Help if rest.is_empty() => help::all(),
            Verb::Help => vec![Command::find(rest)?.help()],
            Verb::Leave if self.is_live => return Ok(Outcome::Leave),
            Verb::Leave => return Err(Mistake("the BASIC prompt needs a window or a terminal".to_owned())),
            Verb::Quit => return Ok(Outcome::Quit),
        };
        self.state.repeat = match command.verb {
            Verb::Step | Verb::Next | Verb::Finish | Verb::Until | Verb::Continue => line.to_owned(),
            Verb::Stepi | Verb::Back | Verb::ReverseStepi | Verb::ReverseContinue | Verb::Who => line.to_owned(),
            Verb::List => word.to_owned(),
            _ => String::new(),
        };
        Ok(motion.unwrap_or(Outcome::Say(lines)))
    }

    /// What to show at a stop: why, what has changed, and where.
    pub fn describe(&mut self, event: &Event) -> Vec<String> {
        let mut lines = Vec::from_iter(wording::reason(event, self.debugger));
        if let Event::Machine(zx_machine::Stop::Report(report)) = *event {
            let failure = self.origin.failure(self.debugger.machine(), report);
            lines.extend(failure.map(|failure| format!("{}:{}: {}", failure.file, failure.row, failure.cause)));
        }
        lines.extend(self.changes());
        lines.extend(self.displays());
        lines.push(wording::place(self.debugger.machine(), self.origin));
        lines.extend(code::place(self.debugger.machine()));
        self.state.listed = None;
        lines
    }

    fn displays(&self) -> Vec<String> {
        let machine = self.debugger.machine();
        let value = |shown: &Expression| wording::value(machine.family(), shown.evaluate(machine).ok().as_ref());
        self.state
            .displayed
            .iter()
            .zip(1..)
            .map(|(shown, number)| format!("{number}: {shown} = {}", value(shown)))
            .collect()
    }

    fn changes(&mut self) -> Vec<String> {
        let old = std::mem::replace(&mut self.state.seen, zx_debug::variables(self.debugger.machine()));
        zx_debug::changes(&old, &self.state.seen).into_iter().map(|change| format!("  {change}")).collect()
    }

    fn add_breakpoint(&mut self, text: &str, command: &Command) -> Lines {
        let machine = self.debugger.machine();
        let (place, condition) = match condition_at(text) {
            Some(at) => (text[..at].trim(), Some(expression(machine, &text[at + 2..])?)),
            None => (text, None),
        };
        if let Some(address) = place.strip_prefix('*') {
            if condition.is_some() {
                return Err(Mistake("a breakpoint at an address takes no condition".into()));
            }
            let address = code::address(address)?;
            let id = self.debugger.add(Trigger::Address(address))?;
            return Ok(vec![format!("Breakpoint {id} at {}", wording::address(address))]);
        }
        let site = if place.is_empty() { machine.site() } else { site(machine, self.origin, place, command)? };
        let id = self.debugger.add(Trigger::Break(site, condition))?;
        Ok(vec![format!("Breakpoint {id} at {site}")])
    }

    fn add_watch(&mut self, text: &str) -> Lines {
        let machine = self.debugger.machine();
        if let Some(address) = text.strip_prefix('*').map(code::address).transpose()? {
            let value = machine.board().read(address);
            let id = self.debugger.add(Trigger::Memory(address))?;
            return Ok(vec![format!("Watch {id} on {}, now {value}", wording::address(address))]);
        }
        let watched = expression(machine, text)?;
        let value = wording::value(machine.family(), watched.evaluate(machine).ok().as_ref());
        let id = self.debugger.add(Trigger::Watch(watched))?;
        Ok(vec![format!("Watch {id} on {text}, now {value}")])
    }

    fn delete(&mut self, text: &str, command: &Command) -> Lines {
        let all: Vec<u32> = self.debugger.points().iter().map(|point| point.id).collect();
        let ids = text.split([' ', ',']).filter(|id| !id.is_empty()).map(str::parse);
        let ids: Vec<u32> = ids.collect::<Result<_, _>>().map_err(|_| command.misused())?;
        if let Some(id) = ids.iter().find(|id| !all.contains(id)) {
            return Err(Mistake(format!("there is no breakpoint or watch {id}: `info` shows their numbers")));
        }
        let deleted = (if text.is_empty() { all } else { ids }).into_iter().filter(|&id| self.debugger.delete(id));
        Ok(deleted.map(|id| format!("Deleted {id}")).collect())
    }

    fn list(&mut self, text: &str, command: &Command) -> Lines {
        let machine = self.debugger.machine();
        let program = ListedProgram::of(machine);
        let lines = program.lines();
        let index = |number: u16| lines.iter().position(|line| line.number >= number).unwrap_or(lines.len());
        let parse = |text: &str| match self.origin.site(text.trim()) {
            Some(site) => site.map(|site| site.line),
            None => text.trim().parse::<u16>().map_err(|_| command.misused()),
        };
        let range = text.split_once(',').or_else(|| text.split_once('-').filter(|_| !text.contains(':')));
        let around = |number| index(number).saturating_sub(PAGE / 2 - 1);
        let (first, end) = match (range, self.state.listed) {
            (Some((first, last)), _) => (index(parse(first)?), Some(index(parse(last)?.saturating_add(1)))),
            (None, _) if !text.is_empty() => (around(parse(text)?), None),
            (None, Some(next)) => (index(next), None),
            (None, None) => (around(machine.site().line), None),
        };
        let shown = lines.get(first..end.unwrap_or(first + PAGE).min(lines.len())).unwrap_or_default();
        let last = shown.last().ok_or_else(|| Mistake("there are no lines there".into()))?;
        self.state.listed = Some(last.number.saturating_add(1));
        Ok(shown.iter().map(|line| format!("{:4} {}", line.number, wording::marked(line, machine.site()))).collect())
    }

    fn who(&mut self, text: &str) -> Lines {
        let machine = self.debugger.machine();
        let subject = match split_pair(text) {
            (row, Some(column)) => Subject::Cell {
                row: whole_number(machine, row, "a row", 0, 23)? as u8,
                column: whole_number(machine, column, "a column", 0, 31)? as u8,
            },
            // A FOR loop's limit and line are no part of its variable's value, so bytes are only for whole arrays.
            _ => match evaluate(machine, text) {
                Ok(_) => Subject::Value(expression(machine, text)?),
                Err(_) if zx_debug::variable_bytes(machine, text).is_some() => Subject::Array(text.to_owned()),
                Err(mistake) => return Err(mistake),
            },
        };
        let event = self.debugger.who(&subject, self.is_cancelled);
        Ok(match event {
            Event::Start => vec![format!("No statement has changed {text}")],
            Event::Cancelled => self.describe(&event),
            _ => {
                let found = format!("{text} was last changed by {}", self.debugger.machine().site());
                [vec![found], self.describe(&event)].concat()
            }
        })
    }

    fn press(&mut self, text: &str) -> Lines {
        let keys = parse_keys(text).map_err(|error| Mistake(error.to_string()))?;
        check_keys(&keys, self.debugger.machine().family()).map_err(|error| Mistake(error.to_string()))?;
        for key in keys {
            self.debugger.input(Input::Tap(key));
        }
        Ok(Vec::new())
    }
}
