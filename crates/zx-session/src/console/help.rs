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
    Nexti,
    ReverseNext,
    ReverseNexti,
    ReverseFinish,
    Memory,
    Find,
    Labels,
    Time,
    Cheat,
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
    command(Verb::Step, "step [N]", &["s", "ste"], "Run one statement or row of assembler, or N"),
    command(Verb::Stepi, "stepi [N]", &["si"], "Run one Z80 instruction, or N"),
    command(Verb::Next, "next [N]", &["n"], "Run one line, over any GO SUB or call"),
    command(Verb::Finish, "finish", &["fin"], "Run out of this GO SUB or call"),
    command(Verb::Until, "until LINE[:STATEMENT]", &["u", "un"], "Run to there"),
    command(Verb::Continue, "continue", &["c"], "Run on; Ctrl-C stops"),
    command(Verb::Back, "back [N]", &["rs", "reverse-step"], "Undo one step, or N"),
    command(Verb::ReverseStepi, "undoi [N]", &["rsi", "reverse-stepi"], "Undo one Z80 instruction, or N"),
    command(Verb::ReverseContinue, "reverse-continue", &["rc", "r", "re"], "Go back to a breakpoint or watch"),
    command(Verb::Restart, "restart", &[], "Begin the run again, with the same breakpoints"),
    command(Verb::Break, "break [LINE[:STATEMENT]] [if EXPR]", &["b"], "Stop before a statement, or at *ADDRESS"),
    command(Verb::Watch, "watch EXPR", &["w"], "Stop when a value changes, or at an ACCESS"),
    command(Verb::Delete, "delete [N...]", &["d"], "Remove breakpoints and watches"),
    command(Verb::Info, "info [breakpoints|locals|stack|regs]", &["i"], "Show breakpoints and watches"),
    command(Verb::Print, "print EXPR", &["p"], "Show a value; print/x shows it in hex"),
    command(Verb::Display, "display [EXPR]", &["disp"], "Show a value at every stop"),
    command(Verb::Undisplay, "undisplay [N]", &[], "Stop showing one, or all"),
    command(Verb::Let, "let NAME=EXPR", &["set"], "Change a variable, a register or memory"),
    command(Verb::Vars, "vars [NAME]", &["v"], "Show variables, or a whole array"),
    command(Verb::Sysvars, "sysvars [NAME]", &[], "Show system variables"),
    command(Verb::Stack, "stack", &["bt", "backtrace", "where"], "Show the calls and GO SUBs"),
    command(Verb::List, "list [LINE[,LINE]]", &["l"], "Show the program"),
    command(Verb::Screen, "screen", &[], "Show the screen as text"),
    command(Verb::Peek, "peek ADDRESS[,COUNT]", &["x"], "Show memory"),
    command(Verb::Poke, "poke ADDRESS,VALUE", &[], "Change a byte of memory"),
    command(Verb::Regs, "regs", &[], "Show the Z80's registers"),
    command(Verb::Disassemble, "disassemble [ADDRESS [COUNT]]", &["dis", "di"], "Show machine code"),
    command(Verb::Who, "who ROW,COL | NAME | ACCESS", &[], "Go back to what last changed it"),
    command(Verb::Key, "key KEYS", &["k"], r"Press keys; \n is ENTER"),
    command(Verb::Input, "input [TEXT]", &[], "Answer INPUT"),
    command(Verb::Leave, "leave", &[], "Leave the debugger: run on, and then go to the BASIC prompt"),
    command(Verb::Help, "help [COMMAND]", &["h", "?"], "Show this"),
    command(Verb::Quit, "quit", &["q", "exit"], "End the run"),
];

/// A prefix that one of these shares with a command above means that command.
const RARER_COMMANDS: &[Command] = &[
    command(Verb::Nexti, "nexti [N]", &["ni"], "Run one Z80 instruction, over any call"),
    command(Verb::ReverseNext, "reverse-next [N]", &["rn"], "Undo one line, over any GO SUB or call"),
    command(Verb::ReverseNexti, "reverse-nexti [N]", &["rni"], "Undo one Z80 instruction, over any call"),
    command(Verb::ReverseFinish, "reverse-finish", &["rf"], "Go back to this GO SUB or call"),
    command(Verb::Memory, "memory ADDRESS[,COUNT]", &["m"], "Show memory in hex and as text"),
    command(Verb::Find, "find BYTE|\"TEXT\"|?,...", &[], "Search memory"),
    command(Verb::Labels, "labels [TEXT]", &[], "Show the labels of machine code"),
    command(Verb::Time, "time", &["t"], "Show the T-states since the last stop, and the beam"),
    command(Verb::Cheat, "cheat [FROM TO|try|keep|on|off N]", &[], "Find the POKE for a count, or switch a trainer"),
];

const NOTES: [&str; 4] = [
    "A LINE may also be @label or FILE:ROW. An ADDRESS or an EXPR may use any @name, $hex, DPEEK and BANK:ADDRESS.",
    "In machine code, an EXPR may use registers and flags, such as HL, (IX+1) and ZF.",
    "An ACCESS is [read|write|access] *ADDRESS[,COUNT], or [read|write] port PORT. A watch may end with `if EXPR`.",
    "ENTER repeats a move, or goes on with `list`.",
];

fn commands() -> impl Iterator<Item = &'static Command> {
    COMMANDS.iter().chain(RARER_COMMANDS)
}

impl Command {
    /// Finds a command by its name, by a short form, or by a prefix that no other command has.
    pub fn find(word: &str) -> Result<&'static Command, Mistake> {
        let word = word.to_ascii_lowercase();
        let exact = commands().find(|command| command.name() == word || command.short_forms.contains(&&*word));
        let begins = |command: &&Command| command.name().starts_with(&word);
        let common = Vec::from_iter(COMMANDS.iter().filter(begins));
        let begun = if common.is_empty() { RARER_COMMANDS.iter().filter(begins).collect() } else { common };
        let word: String = word.chars().take(24).collect();
        match (exact, &begun[..]) {
            (Some(command), _) | (None, &[command]) => Ok(command),
            (None, []) => {
                let distances = commands().map(|command| (strsim::osa_distance(&word, command.name()), command));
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
    commands().map(Command::help).chain(NOTES.map(String::from)).collect()
}
