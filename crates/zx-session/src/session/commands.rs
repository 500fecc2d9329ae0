//! What each of the debugger's commands does. A mistake is found before anything is changed.

use zx_board::probe::{AccessKind, Watch};
use zx_debug::{Event, Input, ListedProgram, Mistake, Motion, Scope, Step, Subject};

use super::listing::require_loaded;
use super::turns::Session;
use crate::console::help::{self, Command, Verb};
use crate::console::operands::{Destination, about, address_and_number, split_pair};
use crate::console::{code, memory};
use crate::keys::{check_keys, parse_keys};
use crate::wording;

/// How much `disassemble`, `memory` and `labels` show unless told.
const INSTRUCTIONS: usize = 10;
const BYTES: usize = 64;
const LABELS: usize = 60;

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
        let words =
            lines.iter().take_while(|line| line.starts_with(char::is_alphabetic) || line.contains(" was last "));
        Vec::from_iter(words.map(String::as_str)).join(". ")
    }
}

type Lines = Result<Vec<String>, Mistake>;

fn step_of(verb: Verb) -> Option<Step> {
    match verb {
        Verb::Step | Verb::Back => Some(Step::Source),
        Verb::Stepi | Verb::ReverseStepi => Some(Step::Instruction),
        Verb::Next | Verb::ReverseNext => Some(Step::Over),
        Verb::Nexti | Verb::ReverseNexti => Some(Step::OverInstruction),
        Verb::Finish | Verb::ReverseFinish => Some(Step::Out),
        _ => None,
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
        let (word, is_hex) = word.strip_suffix("/x").map_or((word, false), |word| (word, true));
        let command = Command::find(word)?;
        let reply = match command.verb {
            Verb::Print if is_hex && command.takes(verbatim.trim()) => Reply::Say(self.print_hex(verbatim)?),
            Verb::Peek if is_hex => self.obey(Command::find("memory")?, verbatim, is_cancelled)?,
            _ if is_hex => return Err(command.misused()),
            _ => self.obey(command, verbatim, is_cancelled)?,
        };
        self.console.repeat = match command.verb {
            Verb::Until | Verb::Continue | Verb::ReverseContinue | Verb::Who => line.to_owned(),
            verb if step_of(verb).is_some() => line.to_owned(),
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
        let count = || match rest {
            "" => Ok(1),
            _ => rest.parse().ok().filter(|&count: &u64| count > 0).ok_or_else(|| command.misused()),
        };
        let machine = self.run.debugger.machine();
        let lines = match command.verb {
            Verb::Step | Verb::Stepi | Verb::Next | Verb::Nexti | Verb::Finish => {
                let step = self.possible(command.verb)?;
                // A line of BASIC is judged from where the last one ended.
                let (each, times) = if step == Step::Over { (1, count()?) } else { (count()?, 1) };
                return Ok(self.go(Motion::Steps(step, each), times));
            }
            Verb::Back | Verb::ReverseStepi | Verb::ReverseNext | Verb::ReverseNexti | Verb::ReverseFinish => {
                let event = self.step_back(self.possible(command.verb)?, count()?, is_cancelled);
                self.console.describe(&event, &self.run)
            }
            Verb::Until => {
                let motion = match self.operands().destination(rest, command)? {
                    Destination::Code(_, at) => Motion::UntilAddress(at),
                    Destination::Statement(named) => {
                        require_loaded(&ListedProgram::of(machine), &named)?;
                        Motion::Until(named.site)
                    }
                };
                return Ok(self.go(motion, 1));
            }
            Verb::Continue => return Ok(self.go(Motion::Continue, 1)),
            Verb::ReverseContinue => {
                let event = self.reverse_continue(is_cancelled);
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
                topic if "stack".starts_with(topic) => wording::stack(&self.run.debugger, &self.run.origin),
                topic if topic == "regs" || "registers".starts_with(topic) => code::registers(machine)?,
                _ => return Err(command.misused()),
            },
            Verb::Print => vec![zx_debug::show(machine.family(), &self.operands().evaluate(rest)?)],
            Verb::Let => {
                self.assign(rest, Scope::of(machine).at_once()).map_err(about(rest))?;
                self.console.changes(self.run.debugger.machine())
            }
            Verb::Vars => wording::variables(machine, rest)?,
            Verb::Sysvars => wording::system_variables(machine, rest)?,
            Verb::Stack => wording::stack(&self.run.debugger, &self.run.origin),
            Verb::List => self.list(rest, command)?,
            Verb::Screen => machine.screen_text(),
            Verb::Peek => self.operands().range(rest, 1).map(|(first, count)| memory::peek(machine, first, count))?,
            Verb::Memory => {
                self.operands().range(rest, BYTES).map(|(first, count)| memory::dump(machine, first, count))?
            }
            Verb::Find => memory::find(&self.run.debugger, &self.operands().pattern(rest)?),
            Verb::Labels => self.labels(rest),
            Verb::Time => vec![code::elapsed(machine, self.moved_from), code::beam(machine)],
            Verb::Cheat => self.cheat(rest, command, is_cancelled)?,
            Verb::Poke => {
                let (address, Some(value)) = address_and_number(rest) else { return Err(command.misused()) };
                let at = self.operands().location(address)?;
                let byte = self.operands().whole_number(value, "a byte", 0, 255)? as u8;
                self.run.debugger.poke(at, &[byte])?;
                self.console.changes(self.run.debugger.machine())
            }
            Verb::Display => {
                if !rest.is_empty() {
                    let shown = self.operands().expression(rest, Scope::of(machine))?;
                    self.console.displayed.push(shown);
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
                self.moved_from = self.machine().time();
                self.run.debugger.forget_future();
                self.console.seen = zx_debug::variables(self.machine());
                self.console.describe(&event, &self.run)
            }
            Verb::Regs => code::registers(machine)?,
            Verb::Disassemble if rest.split([' ', ',']).filter(|word| word.parse::<u32>().is_ok()).count() > 2 => {
                return Err(command.misused());
            }
            Verb::Disassemble => self.disassemble(rest)?,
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

    /// The step that a command takes, unless there is nothing to step out of.
    fn possible(&self, verb: Verb) -> Result<Step, Mistake> {
        let machine = self.machine();
        let step = step_of(verb).unwrap_or(Step::Source);
        match zx_debug::stack(machine).len() {
            ..2 if step == Step::Out && machine.processor().is_some() => Err("no call of this code is known".into()),
            ..2 if step == Step::Out => Err("this is not in a GO SUB".into()),
            _ => Ok(step),
        }
    }

    fn print_hex(&self, text: &str) -> Lines {
        let number = self.operands().immediate(text)?.whole_number(self.machine()).map_err(about(text))?;
        Ok(vec![wording::hex(number.ok_or("only a whole number can be shown in hex")?)])
    }

    fn disassemble(&self, text: &str) -> Lines {
        let machine = self.machine();
        let (address, count) = match text.rsplit_once(' ').filter(|(address, _)| !address.trim().contains([' ', ','])) {
            Some((address, count)) if count.starts_with(|first: char| first.is_ascii_digit() || first == '$') => {
                (address, Some(count))
            }
            _ => split_pair(text),
        };
        let first = match (address, machine.processor()) {
            ("", Some(cpu)) => cpu.pc.into(),
            ("", None) => return Err("no machine code is running: give an address".into()),
            _ => self.operands().location(address)?,
        };
        let count =
            count.map_or(Ok(INSTRUCTIONS), |count| self.operands().whole_number(count, "the count", 1, 65535))?;
        Ok(code::disassemble(&self.run.debugger, first, count))
    }

    fn labels(&self, text: &str) -> Vec<String> {
        let wanted = text.trim_start_matches('@').to_lowercase();
        let mut labels =
            Vec::from_iter(self.symbols().labels().iter().filter(|it| it.name.to_lowercase().contains(&wanted)));
        labels.sort_by_key(|label| (!label.is_place, label.bank, label.value));
        let line = |label: &&zx_debug::Label| {
            let bank = label.bank.map_or_else(String::new, |bank| format!("{bank}:"));
            format!("{bank}{} ({}) {}", wording::hex(label.value.into()), label.value, label.name)
        };
        let mut lines = Vec::from_iter(labels.iter().take(LABELS).map(line));
        lines.extend((labels.len() > LABELS).then(|| format!("and {} more", labels.len() - LABELS)));
        wording::or_else(lines, "No labels")
    }

    fn who(&mut self, text: &str, is_cancelled: &dyn Fn() -> bool) -> Lines {
        let machine = self.run.debugger.machine();
        let operands = self.operands();
        let subject = match (operands.watch(text, AccessKind::Write).transpose()?, split_pair(text)) {
            (Some(watch), _) => Subject::Access(watch),
            (None, (row, Some(column))) => Subject::Cell {
                row: operands.whole_number(row, "a row", 0, 23)? as u8,
                column: operands.whole_number(column, "a column", 0, 31)? as u8,
            },
            // A FOR loop's limit and line are no part of its variable's value, so bytes are only for whole arrays.
            _ => match operands.evaluate(text) {
                // A label's own value never changes.
                Ok(_) if let Some(at) = operands.data_label(text) => {
                    Subject::Access(Watch::of_byte(AccessKind::Write, at))
                }
                Ok(_) => Subject::Value(operands.immediate(text)?),
                Err(_) if zx_debug::variable_bytes(machine, text).is_some() => Subject::Array(text.to_owned()),
                Err(mistake) => return Err(mistake),
            },
        };
        let Some(author) = self.run.debugger.author(&subject, is_cancelled) else {
            return Ok(match subject {
                _ if is_cancelled() => self.console.describe(&Event::Cancelled, &self.run),
                Subject::Access(watch) => {
                    vec![format!("There have been no {}", wording::watch(&watch, &self.run.debugger))]
                }
                _ => vec![format!("No statement has changed {text}")],
            });
        };
        let by = wording::author(&author, &self.run.debugger);
        let found = match (&subject, &author.access) {
            (Subject::Access(_), Some(access)) => {
                let verb = if matches!(access.kind, AccessKind::Read | AccessKind::In) { "read" } else { "written" };
                let what = text
                    .rsplit_once('*')
                    .map_or(text.trim_start_matches("read ").trim_start_matches("write "), |(_, what)| what);
                vec![
                    format!("{what} was last {verb} by {by}"),
                    format!("  {}", wording::access(access, &self.run.debugger)),
                ]
            }
            _ => vec![format!("{text} was last changed by {by}")],
        };
        self.moved_from = machine.time();
        self.run.debugger.go_to_author(&author);
        Ok([found, self.console.describe(&Event::Arrived, &self.run)].concat())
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
