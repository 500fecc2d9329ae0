//! The commands' names, and what `help` says of them.

use zx_debug::Mistake;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Step,
    Stepi,
    Next,
    Finish,
    Until,
    Continue,
    Back,
    ReverseStepi,
    ReverseContinue,
    Break,
    Watch,
    Delete,
    Info,
    Print,
    Let,
    Vars,
    Sysvars,
    Stack,
    List,
    Screen,
    Peek,
    Poke,
    Display,
    Undisplay,
    Restart,
    Regs,
    Disassemble,
    Who,
    Key,
    Input,
    Help,
    Leave,
    Quit,
}

pub struct Command {
    pub verb: Verb,
    /// The name, and then what may follow it.
    usage: &'static str,
    short_forms: &'static [&'static str],
    purpose: &'static str,
}

const fn command(verb: Verb, usage: &'static str, forms: &'static [&'static str], purpose: &'static str) -> Command {
    Command { verb, usage, short_forms: forms, purpose }
}

const COMMANDS: &[Command] = &[
    command(Verb::Step, "step [N]", &["s", "ste"], "Run one statement, or N"),
    command(Verb::Stepi, "stepi [N]", &["si"], "Run one Z80 instruction, or N"),
    command(Verb::Next, "next [N]", &["n"], "Run one line, over any GO SUB"),
    command(Verb::Finish, "finish", &["fin"], "Run out of this GO SUB"),
    command(Verb::Until, "until LINE[:STATEMENT]", &["u", "un"], "Run to there"),
    command(Verb::Continue, "continue", &["c"], "Run on; Ctrl-C stops"),
    command(Verb::Back, "back [N]", &["rs", "reverse-step"], "Undo one statement, or N"),
    command(Verb::ReverseStepi, "undoi [N]", &["rsi", "reverse-stepi"], "Undo one Z80 instruction, or N"),
    command(Verb::ReverseContinue, "reverse-continue", &["rc", "r", "re"], "Go back to a breakpoint or watch"),
    command(Verb::Restart, "restart", &[], "Begin the run again, with the same breakpoints"),
    command(Verb::Break, "break [LINE[:STATEMENT]] [if EXPR]", &["b"], "Stop before a statement, or at *ADDRESS"),
    command(Verb::Watch, "watch EXPR", &["w"], "Stop when a value changes, or the byte at *ADDRESS"),
    command(Verb::Delete, "delete [N...]", &["d"], "Remove breakpoints and watches"),
    command(Verb::Info, "info [breakpoints|locals|stack|regs]", &["i"], "Show breakpoints and watches"),
    command(Verb::Print, "print EXPR", &["p"], "Show a value, disturbing nothing"),
    command(Verb::Display, "display [EXPR]", &["disp"], "Show a value at every stop"),
    command(Verb::Undisplay, "undisplay [N]", &[], "Stop showing one, or all"),
    command(Verb::Let, "let NAME=EXPR", &["set"], "Change a variable"),
    command(Verb::Vars, "vars [NAME]", &["v"], "Show variables, or a whole array"),
    command(Verb::Sysvars, "sysvars [NAME]", &[], "Show system variables"),
    command(Verb::Stack, "stack", &["bt", "backtrace", "where"], "Show the GO SUB stack"),
    command(Verb::List, "list [LINE[,LINE]]", &["l"], "Show the program"),
    command(Verb::Screen, "screen", &[], "Show the screen as text"),
    command(Verb::Peek, "peek ADDRESS[,COUNT]", &["x"], "Show memory"),
    command(Verb::Poke, "poke ADDRESS,VALUE", &[], "Change a byte of memory"),
    command(Verb::Regs, "regs", &[], "Show the Z80's registers"),
    command(Verb::Disassemble, "disassemble [ADDRESS [COUNT]]", &["dis", "di"], "Show machine code"),
    command(Verb::Who, "who ROW,COL | NAME", &[], "Go back to what last changed it"),
    command(Verb::Key, "key KEYS", &["k"], r"Press keys; \n is ENTER"),
    command(Verb::Input, "input [TEXT]", &[], "Answer INPUT"),
    command(Verb::Leave, "leave", &[], "Leave the debugger: run on, and then go to the BASIC prompt"),
    command(Verb::Help, "help [COMMAND]", &["h", "?"], "Show this"),
    command(Verb::Quit, "quit", &["q", "exit"], "End the run"),
];

const NOTES: [&str; 2] = [
    "A LINE may also be @label or FILE:ROW. An ADDRESS or an EXPR may use any @name.",
    "ENTER repeats a move, or goes on with `list`.",
];

impl Command {
    /// Finds a command by its name, by a short form, or by a prefix that no other command has.
    pub fn find(word: &str) -> Result<&'static Command, Mistake> {
        let word = word.to_ascii_lowercase();
        let exact = COMMANDS.iter().find(|command| command.name() == word || command.short_forms.contains(&&*word));
        let begun: Vec<&Command> = COMMANDS.iter().filter(|command| command.name().starts_with(&word)).collect();
        let word: String = word.chars().take(24).collect();
        match (exact, &begun[..]) {
            (Some(command), _) | (None, &[command]) => Ok(command),
            (None, []) => {
                let distances = COMMANDS.iter().map(|command| (strsim::osa_distance(&word, command.name()), command));
                let hint = match distances.min_by_key(|&(distance, _)| distance) {
                    Some((..=2, command)) => format!("did you mean `{}`?", command.name()),
                    _ => "`help` lists them".to_owned(),
                };
                Err(Mistake(format!("`{word}` is not a command: {hint}")))
            }
            (None, several) => {
                let names: Vec<&str> = several.iter().map(|command| command.name()).collect();
                Err(Mistake(format!("`{word}` could be {}", names.join(" or "))))
            }
        }
    }

    fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// Whether the usage allows these operands, judging only by whether there are any.
    pub fn takes(&self, rest: &str) -> bool {
        match self.usage.split_once(' ') {
            Some((_, operands)) => !rest.is_empty() || operands.starts_with('['),
            None => rest.is_empty(),
        }
    }

    pub fn misused(&self) -> Mistake {
        Mistake(format!("usage: {}", self.usage))
    }

    pub fn help(&self) -> String {
        format!("{:37}{:5}{}", self.usage, self.short_forms.first().unwrap_or(&""), self.purpose)
    }
}

pub fn all() -> Vec<String> {
    COMMANDS.iter().map(Command::help).chain(NOTES.map(String::from)).collect()
}
