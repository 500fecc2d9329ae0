//! What each command does. A mistake is found before anything is changed.

use zx_debug::{Event, Expression, Input, Mistake, Motion, Source, Subject, Trigger};
use zx_machine::{Machine, Site, Value};

use super::help::{self, Command, Verb};
use super::{Console, code, views};
use crate::hosts::scripted;
use crate::interrupt;
use crate::options::Keys;

/// Lines that `list` shows at once.
const PAGE: usize = 10;

pub enum Next {
    Say(Vec<String>),
    Leave,
    Quit,
}

type Said = Result<Vec<String>, Mistake>;

impl Console<'_> {
    pub(super) fn obey(&mut self, line: &str) -> Result<Next, Mistake> {
        let repeat = std::mem::take(&mut self.repeat);
        let line = if line.trim().is_empty() { &repeat } else { line.trim_start() };
        if line.is_empty() || line.starts_with('#') {
            return Ok(Next::Say(Vec::new()));
        }
        let (word, verbatim) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let (command, rest) = (Command::find(word)?, verbatim.trim());
        if !command.takes(if command.verb == Verb::Key { verbatim } else { rest }) {
            return Err(command.misused());
        }
        let count = || match rest {
            "" => Ok(1),
            _ => rest.parse().ok().filter(|&count: &u64| count > 0).ok_or_else(|| command.misused()),
        };
        let machine = self.rig.debugger.machine();
        let lines = match command.verb {
            Verb::Step => self.go(Motion::Step(count()?), 1),
            Verb::Stepi => self.go(Motion::Instructions(count()?), 1),
            Verb::Next => self.go(Motion::Next, count()?),
            Verb::Finish if machine.calls().next().is_none() => return Err(Mistake("this is not in a GO SUB".into())),
            Verb::Finish => self.go(Motion::Finish, 1),
            Verb::Until => self.go(Motion::Until(site(machine, rest, command)?), 1),
            Verb::Continue => self.go(Motion::Continue, 1),
            Verb::Back => {
                let event = self.rig.debugger.back_unless(count()?, &is_cancelled);
                interrupt::take_break();
                self.describe(&event)
            }
            Verb::ReverseContinue => {
                let event = self.rig.debugger.reverse_continue(&is_cancelled);
                interrupt::take_break();
                self.describe(&event)
            }
            Verb::Break => self.add_breakpoint(rest, command)?,
            Verb::Watch => self.add_watch(rest)?,
            Verb::Delete => self.delete(rest, command)?,
            Verb::Info => match rest.to_ascii_lowercase().as_str() {
                topic if "breakpoints".starts_with(topic) || "watchpoints".starts_with(topic) => {
                    views::points(&self.rig.debugger)
                }
                topic if "locals".starts_with(topic) => views::variables(machine, "")?,
                topic if "stack".starts_with(topic) => views::stack(machine),
                topic if topic == "regs" || "registers".starts_with(topic) => code::registers(machine)?,
                _ => return Err(command.misused()),
            },
            Verb::Print => vec![zx_debug::show(machine.model(), &evaluate(machine, rest)?)],
            Verb::Let => {
                self.rig.debugger.assign(rest).map_err(about(rest))?;
                self.changes()
            }
            Verb::Vars => views::variables(machine, rest)?,
            Verb::Sysvars => views::system_variables(machine, rest)?,
            Verb::Stack => views::stack(machine),
            Verb::List => self.list(rest, command)?,
            Verb::Screen => machine.screen_text(),
            Verb::Peek => peek(machine, rest)?,
            Verb::Regs => code::registers(machine)?,
            Verb::Disassemble => match rest.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>() {
                operands if operands.len() > 2 => return Err(command.misused()),
                operands => code::disassemble(machine, &operands)?,
            },
            Verb::Who => self.who(rest)?,
            Verb::Key => self.press(if rest.is_empty() { verbatim } else { rest })?,
            Verb::Input => {
                let answer = zx_listing::encode_answer(machine.model(), verbatim);
                self.rig.debugger.input(Input::Answer(answer.map_err(|error| Mistake(error.to_string()))?));
                Vec::new()
            }
            Verb::Help if rest.is_empty() => help::all(),
            Verb::Help => vec![Command::find(rest)?.help()],
            Verb::Leave if self.rig.is_live() => return Ok(Next::Leave),
            Verb::Leave => return Err(Mistake("the BASIC prompt needs a window or a terminal".to_owned())),
            Verb::Quit => return Ok(Next::Quit),
        };
        self.repeat = match command.verb {
            Verb::Step | Verb::Next | Verb::Finish | Verb::Until | Verb::Continue => line.to_owned(),
            Verb::Stepi | Verb::Back | Verb::ReverseContinue | Verb::Who => line.to_owned(),
            Verb::List => word.to_owned(),
            _ => String::new(),
        };
        Ok(Next::Say(lines))
    }

    fn go(&mut self, motion: Motion, times: u64) -> Vec<String> {
        let mut event = self.travel(motion);
        for _ in 1..times {
            if event != Some(Event::Arrived) || self.has_broken_in {
                break;
            }
            event = self.travel(motion);
        }
        event.map_or(Vec::new(), |event| self.describe(&event))
    }

    fn add_breakpoint(&mut self, text: &str, command: &Command) -> Said {
        let machine = self.rig.debugger.machine();
        let (place, condition) = match text.to_ascii_lowercase().find("if") {
            Some(at) => (text[..at].trim(), Some(expression(machine, &text[at + 2..])?)),
            None => (text, None),
        };
        if let Some(address) = place.strip_prefix('*') {
            if condition.is_some() {
                return Err(Mistake("a breakpoint at an address takes no condition".into()));
            }
            let address = code::address(address)?;
            let id = self.rig.debugger.add(Trigger::Address(address))?;
            return Ok(vec![format!("Breakpoint {id} at {}", code::both_ways(address))]);
        }
        let site = if place.is_empty() { machine.site() } else { site(machine, place, command)? };
        let id = self.rig.debugger.add(Trigger::Break(site, condition))?;
        Ok(vec![format!("Breakpoint {id} at {site}")])
    }

    fn add_watch(&mut self, text: &str) -> Said {
        let machine = self.rig.debugger.machine();
        let watched = expression(machine, text)?;
        let value = views::value(machine.model(), watched.evaluate(machine).ok().as_ref());
        let id = self.rig.debugger.add(Trigger::Watch(watched))?;
        Ok(vec![format!("Watch {id} on {text}, now {value}")])
    }

    fn delete(&mut self, text: &str, command: &Command) -> Said {
        let all: Vec<u32> = self.rig.debugger.points().iter().map(|point| point.id).collect();
        let ids = text.split([' ', ',']).filter(|id| !id.is_empty()).map(str::parse);
        let ids: Vec<u32> = ids.collect::<Result<_, _>>().map_err(|_| command.misused())?;
        if let Some(id) = ids.iter().find(|id| !all.contains(id)) {
            return Err(Mistake(format!("there is no breakpoint or watch {id}: `info` shows their numbers")));
        }
        let deleted = (if text.is_empty() { all } else { ids }).into_iter().filter(|&id| self.rig.debugger.delete(id));
        Ok(deleted.map(|id| format!("Deleted {id}")).collect())
    }

    fn list(&mut self, text: &str, command: &Command) -> Said {
        let machine = self.rig.debugger.machine();
        let source = Source::of(machine);
        let lines = source.lines();
        let index = |number: u16| lines.iter().position(|line| line.number >= number).unwrap_or(lines.len());
        let parse = |text: &str| text.trim().parse::<u16>().map_err(|_| command.misused());
        let around = |number| index(number).saturating_sub(PAGE / 2 - 1);
        let (first, end) = match (text.split_once([',', '-']), self.listed) {
            (Some((first, last)), _) => (index(parse(first)?), Some(index(parse(last)?.saturating_add(1)))),
            (None, _) if !text.is_empty() => (around(parse(text)?), None),
            (None, Some(next)) => (index(next), None),
            (None, None) => (around(machine.site().line), None),
        };
        let shown = lines.get(first..end.unwrap_or(first + PAGE).min(lines.len())).unwrap_or_default();
        let last = shown.last().ok_or_else(|| Mistake("there are no lines there".into()))?;
        self.listed = Some(last.number.saturating_add(1));
        Ok(shown.iter().map(|line| format!("{:4} {}", line.number, views::marked(line, machine.site()))).collect())
    }

    fn who(&mut self, text: &str) -> Said {
        let machine = self.rig.debugger.machine();
        let subject = match split_pair(text) {
            (row, Some(column)) => Subject::Cell {
                row: whole_number(machine, row, "a row", 0, 23)? as u8,
                column: whole_number(machine, column, "a column", 0, 31)? as u8,
            },
            // A FOR loop's limit and line are no part of its variable's value, so bytes are only for whole arrays.
            _ => match evaluate(machine, text) {
                Ok(_) => Subject::Value(expression(machine, text)?),
                Err(_) if zx_debug::variable_bytes(machine, text).is_some() => {
                    Subject::Bytes(zx_debug::variable_bytes, text.to_owned())
                }
                Err(mistake) => return Err(mistake),
            },
        };
        let event = self.rig.debugger.who(&subject, &is_cancelled);
        interrupt::take_break();
        Ok(match event {
            Event::Start => vec![format!("No statement has changed {text}")],
            Event::Cancelled => self.describe(&event),
            _ => {
                let found = format!("{text} was last changed by {}", self.rig.debugger.machine().site());
                [vec![found], self.describe(&event)].concat()
            }
        })
    }

    fn press(&mut self, text: &str) -> Said {
        let Keys(keys) = text.parse().map_err(Mistake)?;
        scripted::keys(&keys, self.rig.debugger.machine().model()).map_err(|error| Mistake(error.to_string()))?;
        keys.into_iter().for_each(|key| self.rig.debugger.input(Input::Tap(key)));
        Ok(Vec::new())
    }
}

fn is_cancelled() -> bool {
    interrupt::wants_break() || interrupt::requested()
}

fn about(text: &str) -> impl Fn(Mistake) -> Mistake {
    move |mistake| Mistake(format!("`{}`: {mistake}", text.trim().chars().take(60).collect::<String>()))
}

fn expression(machine: &Machine, text: &str) -> Result<Expression, Mistake> {
    Expression::new(machine.model(), text).map_err(about(text))
}

fn evaluate(machine: &Machine, text: &str) -> Result<Value, Mistake> {
    expression(machine, text)?.evaluate(machine).map_err(about(text))
}

fn site(machine: &Machine, text: &str, command: &Command) -> Result<Site, Mistake> {
    let (line, statement) = text.split_once(':').map_or((text, None), |(line, statement)| (line, Some(statement)));
    let statement = statement.map(|number| number.trim().parse()).transpose().map_err(|_| command.misused())?;
    Source::of(machine).resolve(line.trim().parse().map_err(|_| command.misused())?, statement)
}

/// Splits at the first comma outside brackets and quotes.
fn split_pair(text: &str) -> (&str, Option<&str>) {
    let (mut depth, mut is_quoted) = (0, false);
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

fn whole_number(machine: &Machine, text: &str, what: &str, least: usize, most: usize) -> Result<usize, Mistake> {
    let number = match evaluate(machine, text)? {
        Value::Number(_, digits) => digits.parse().ok().filter(|number| (least..=most).contains(number)),
        Value::String(_) => None,
    };
    number.ok_or_else(|| Mistake(format!("{what} is a whole number from {least} to {most}")))
}

fn peek(machine: &Machine, text: &str) -> Said {
    let (address, count) = match (text.split_once(' '), split_pair(text)) {
        // Two plain numbers need no comma.
        (Some((address, count)), _) if [address, count.trim()].iter().all(|word| word.parse::<u32>().is_ok()) => {
            (address, Some(count))
        }
        (_, pair) => pair,
    };
    let address = whole_number(machine, address, "an address", 0, 65535)?;
    let count = count.map_or(Ok(1), |count| whole_number(machine, count, "the count", 1, 65536 - address))?;
    let row = |(at, bytes): (usize, &[u8])| bytes.iter().fold(format!("{at}:"), |row, byte| format!("{row} {byte}"));
    Ok((address..).step_by(8).zip(machine.memory()[address..][..count].chunks(8)).map(row).collect())
}
