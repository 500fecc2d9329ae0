//! What each of the debugger's commands does. A mistake is found before anything is changed.

use zx_debug::{Event, Input, ListedProgram, Mistake, Motion, Subject, Trigger};
use zx_listing::ListedLine;
use zx_machine::Site;

use super::turns::Session;
use crate::console::code;
use crate::console::help::{self, Command, Verb};
use crate::console::names::Named;
use crate::console::operands::{about, address_and_number, evaluate, expression, peek, site, split_pair, whole_number};
use crate::keys::{check_keys, parse_keys};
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

type Lines = Result<Vec<String>, Mistake>;

/// A label or a file may have `if` in its name.
fn condition_at(text: &str) -> Option<usize> {
    let is_after_place =
        |at: usize| text[..at].ends_with([' ', '\t']) || !text[..at].contains(|c: char| c.is_alphabetic() || c == '@');
    let is_name = |at: usize| at == 0 && text.split(' ').next().is_some_and(|word| word.contains(':'));
    text.to_ascii_lowercase().match_indices("if").map(|(at, _)| at).find(|&at| is_after_place(at) && !is_name(at))
}

fn require_loaded(program: &ListedProgram, named: &Named) -> Result<(), Mistake> {
    match &named.line {
        Some(line) if program.line(line.number) != Some(line) => {
            Err(Mistake("that line is not in memory: `break` can wait for it to load".into()))
        }
        _ => Ok(()),
    }
}

impl Session {
    /// Does one of the debugger's commands. `is_cancelled` is asked during a search backwards.
    pub fn command(&mut self, line: &str, is_cancelled: &dyn Fn() -> bool) -> Result<Reply, Mistake> {
        let repeat = std::mem::take(&mut self.console.repeat);
        let line = if line.trim().is_empty() { &repeat } else { line.trim_start() };
        if line.is_empty() || line.starts_with('#') {
            return Ok(Reply::Say(Vec::new()));
        }
        let (word, verbatim) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let command = Command::find(word)?;
        let reply = self.obey(command, verbatim, is_cancelled)?;
        self.console.repeat = match command.verb {
            Verb::Step | Verb::Next | Verb::Finish | Verb::Until | Verb::Continue => line.to_owned(),
            Verb::Stepi | Verb::Back | Verb::ReverseStepi | Verb::ReverseContinue | Verb::Who => line.to_owned(),
            Verb::List => word.to_owned(),
            _ => String::new(),
        };
        Ok(reply)
    }

    /// `verbatim` is all that follows the command's name.
    fn obey(&mut self, command: &Command, verbatim: &str, is_cancelled: &dyn Fn() -> bool) -> Result<Reply, Mistake> {
        let rest = verbatim.trim();
        if !command.takes(if command.verb == Verb::Key { verbatim } else { rest }) {
            return Err(command.misused());
        }
        let has_values = matches!(command.verb, Verb::Print | Verb::Let | Verb::Display | Verb::Watch | Verb::Who)
            || matches!(command.verb, Verb::Peek | Verb::Poke | Verb::Disassemble);
        let rest = &*if has_values { self.with_values(rest)? } else { rest.to_owned() };
        let count = || match rest {
            "" => Ok(1),
            _ => rest.parse().ok().filter(|&count: &u64| count > 0).ok_or_else(|| command.misused()),
        };
        let machine = self.run.debugger.machine();
        let lines = match command.verb {
            Verb::Step => return Ok(self.go(Motion::Step(count()?), 1)),
            Verb::Stepi => return Ok(self.go(Motion::Instructions(count()?), 1)),
            Verb::Next => return Ok(self.go(Motion::Next, count()?)),
            Verb::Finish if machine.calls().next().is_none() => return Err(Mistake("this is not in a GO SUB".into())),
            Verb::Finish => return Ok(self.go(Motion::Finish, 1)),
            Verb::Until => {
                let named = site(machine, &self.run.origin, rest, command)?;
                require_loaded(&ListedProgram::of(machine), &named)?;
                return Ok(self.go(Motion::Until(named.site), 1));
            }
            Verb::Continue => return Ok(self.go(Motion::Continue, 1)),
            Verb::Back => {
                let event = self.run.debugger.back(count()?, is_cancelled);
                self.console.describe(&event, &self.run)
            }
            Verb::ReverseStepi => {
                let event = self.run.debugger.back_instructions(count()?, is_cancelled);
                self.console.describe(&event, &self.run)
            }
            Verb::ReverseContinue => {
                let event = self.run.debugger.reverse_continue(is_cancelled);
                self.console.describe(&event, &self.run)
            }
            Verb::Break => self.break_at(rest, command)?,
            Verb::Watch => self.add_watch(rest)?,
            Verb::Delete => self.delete(rest, command)?,
            Verb::Info => match rest.to_ascii_lowercase().as_str() {
                topic if "breakpoints".starts_with(topic) || "watchpoints".starts_with(topic) => {
                    wording::points(&self.run.debugger)
                }
                topic if "locals".starts_with(topic) => wording::variables(machine, "")?,
                topic if "stack".starts_with(topic) => wording::stack(machine, &self.run.origin),
                topic if topic == "regs" || "registers".starts_with(topic) => code::registers(machine)?,
                _ => return Err(command.misused()),
            },
            Verb::Print => vec![zx_debug::show(machine.family(), &evaluate(machine, rest)?)],
            Verb::Let => {
                self.run.debugger.assign(rest).map_err(about(rest))?;
                self.console.changes(self.run.debugger.machine())
            }
            Verb::Vars => wording::variables(machine, rest)?,
            Verb::Sysvars => wording::system_variables(machine, rest)?,
            Verb::Stack => wording::stack(machine, &self.run.origin),
            Verb::List => self.list(rest, command)?,
            Verb::Screen => machine.screen_text(),
            Verb::Peek => peek(machine, rest)?,
            Verb::Poke => {
                let (address, Some(value)) = address_and_number(rest) else { return Err(command.misused()) };
                let address = whole_number(machine, address, "an address", 0, 65535)? as u16;
                self.run.debugger.poke(address, whole_number(machine, value, "a byte", 0, 255)? as u8)?;
                self.console.changes(self.run.debugger.machine())
            }
            Verb::Display => {
                if !rest.is_empty() {
                    self.console.displayed.push(expression(machine, rest)?);
                }
                self.console.displays(machine)
            }
            Verb::Undisplay if rest.is_empty() => {
                std::mem::take(&mut self.console.displayed).into_iter().map(|it| format!("Dropped {it}")).collect()
            }
            Verb::Undisplay => {
                let index = Some(count()? as usize - 1).filter(|&index| index < self.console.displayed.len());
                let index =
                    index.ok_or_else(|| Mistake("there is no such display: `display` shows their numbers".into()))?;
                vec![format!("Dropped {}", self.console.displayed.remove(index))]
            }
            Verb::Restart => {
                let event = self.run.debugger.back(u64::MAX, is_cancelled);
                self.run.debugger.forget_future();
                self.console.seen = zx_debug::variables(self.machine());
                self.console.describe(&event, &self.run)
            }
            Verb::Regs => code::registers(machine)?,
            Verb::Disassemble => match rest.split([' ', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>() {
                operands if operands.len() > 2 => return Err(command.misused()),
                operands => code::disassemble(machine, &operands)?,
            },
            Verb::Who => self.who(rest, is_cancelled)?,
            Verb::Key => self.press(if rest.is_empty() { verbatim } else { rest })?,
            Verb::Input => {
                let answer = zx_listing::encode_answer(machine.family(), verbatim);
                self.run.debugger.input(Input::Answer(answer.map_err(|error| Mistake(error.to_string()))?));
                Vec::new()
            }
            Verb::Help if rest.is_empty() => help::all(),
            Verb::Help => vec![Command::find(rest)?.help()],
            Verb::Leave if self.is_live() => return Ok(self.leave()),
            Verb::Leave => return Err(Mistake("the BASIC prompt needs a window or a terminal".to_owned())),
            Verb::Quit => return Ok(Reply::Quit),
        };
        Ok(Reply::Say(lines))
    }

    /// Starts a motion, which is to be made so many times.
    fn go(&mut self, motion: Motion, times: u64) -> Reply {
        self.resume(motion);
        self.repeats.1 = times - 1;
        Reply::Going
    }

    fn leave(&mut self) -> Reply {
        if self.stop().is_none() {
            self.go_on();
        } else {
            self.is_debugging = false;
            self.go_to_prompt();
        }
        Reply::Going
    }

    fn break_at(&mut self, text: &str, command: &Command) -> Lines {
        let machine = self.run.debugger.machine();
        let (place, condition) = match condition_at(text) {
            Some(at) => (text[..at].trim(), Some(expression(machine, &self.with_values(&text[at + 2..])?)?)),
            None => (text, None),
        };
        let label = place.split(['+', '-']).next().unwrap_or_default().trim();
        if let Some(address) = place.strip_prefix('*').or(self.run.origin.is_address(machine, label).then_some(place)) {
            if condition.is_some() {
                return Err(Mistake("a breakpoint at an address takes no condition".into()));
            }
            let address = code::address(&self.with_values(address)?)?;
            let id = self.run.debugger.add(Trigger::Address(address))?;
            return Ok(vec![format!("Breakpoint {id} at {}", wording::address(address))]);
        }
        let Named { site, line, suffix } = match place {
            "" => Named { site: machine.site(), line: None, suffix: String::new() },
            _ => site(machine, &self.run.origin, place, command)?,
        };
        let id = self.run.debugger.add(Trigger::Break(site, condition))?;
        self.run.debugger.confine(id, line);
        Ok(vec![format!("Breakpoint {id} at {site}{suffix}")])
    }

    fn add_watch(&mut self, text: &str) -> Lines {
        let machine = self.run.debugger.machine();
        if let Some(address) = text.strip_prefix('*').map(code::address).transpose()? {
            let value = machine.board().read(address);
            let id = self.run.debugger.add(Trigger::Memory(address))?;
            return Ok(vec![format!("Watch {id} on {}, now {value}", wording::address(address))]);
        }
        let watched = expression(machine, text)?;
        let value = wording::value(machine.family(), watched.evaluate(machine).ok().as_ref());
        let id = self.run.debugger.add(Trigger::Watch(watched))?;
        Ok(vec![format!("Watch {id} on {text}, now {value}")])
    }

    fn delete(&mut self, text: &str, command: &Command) -> Lines {
        let all: Vec<u32> = self.run.debugger.points().iter().map(|point| point.id).collect();
        let ids = text.split([' ', ',']).filter(|id| !id.is_empty()).map(str::parse);
        let ids: Vec<u32> = ids.collect::<Result<_, _>>().map_err(|_| command.misused())?;
        if let Some(id) = ids.iter().find(|id| !all.contains(id)) {
            return Err(Mistake(format!("there is no breakpoint or watch {id}: `info` shows their numbers")));
        }
        let deleted = (if text.is_empty() { all } else { ids }).into_iter().filter(|&id| self.run.debugger.delete(id));
        Ok(deleted.map(|id| format!("Deleted {id}")).collect())
    }

    fn list(&mut self, text: &str, command: &Command) -> Lines {
        let machine = self.run.debugger.machine();
        let program = ListedProgram::of(machine);
        let lines = program.lines();
        let index = |number: u16| lines.iter().position(|line| line.number >= number).unwrap_or(lines.len());
        let parse = |text: &str| match self.run.origin.site(machine, text.trim()) {
            Some(named) => named.and_then(|named| require_loaded(&program, &named).map(|()| named.site.line)),
            None => text.trim().parse::<u16>().map_err(|_| command.misused()),
        };
        let range = text.split_once(',').or_else(|| text.split_once('-').filter(|_| !text.contains(':')));
        let around = |number| index(number).saturating_sub(PAGE / 2 - 1);
        let (first, end) = match (range, self.console.listed) {
            (Some((first, last)), _) => (index(parse(first)?), Some(index(parse(last)?.saturating_add(1)))),
            (None, _) if !text.is_empty() => (around(parse(text)?), None),
            (None, Some(next)) => (index(next), None),
            (None, None) => (around(machine.site().line), None),
        };
        let shown = lines.get(first..end.unwrap_or(first + PAGE).min(lines.len())).unwrap_or_default();
        let last = shown.last().ok_or_else(|| Mistake("there are no lines there".into()))?;
        self.console.listed = Some(last.number.saturating_add(1));
        let row = |line: &ListedLine| {
            let statement = line.statements.first().map_or(1, |&(number, _)| number);
            let suffix = self.run.origin.suffix_if_needed(&program, Site { line: line.number, statement });
            format!("{:4} {}{suffix}", line.number, wording::marked(line, machine.site()))
        };
        Ok(shown.iter().map(row).collect())
    }

    fn who(&mut self, text: &str, is_cancelled: &dyn Fn() -> bool) -> Lines {
        let machine = self.run.debugger.machine();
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
        let event = self.run.debugger.who(&subject, is_cancelled);
        Ok(match event {
            Event::Start => vec![format!("No statement has changed {text}")],
            Event::Cancelled => self.console.describe(&event, &self.run),
            _ => {
                let found = format!("{text} was last changed by {}", self.machine().site());
                [vec![found], self.console.describe(&event, &self.run)].concat()
            }
        })
    }

    fn press(&mut self, text: &str) -> Lines {
        let keys = parse_keys(text).map_err(|error| Mistake(error.to_string()))?;
        check_keys(&keys, self.machine().family()).map_err(|error| Mistake(error.to_string()))?;
        for key in keys {
            self.run.debugger.input(Input::Tap(key));
        }
        Ok(Vec::new())
    }
}
