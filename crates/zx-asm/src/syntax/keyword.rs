//! The words that mean something to the assembler, in any case.
//!
//! Only pasmo's are reserved. A source for pasmo may have a label called `text` or `.end`, so the words of other
//! assemblers are keywords only where they could be nothing else.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Divide,
    Modulo,
    ShiftLeft,
    ShiftRight,
    Plus,
    Minus,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Complement,
    Not,
    And,
    Or,
    Xor,
    Both,
    Either,
    High,
    Low,
    Absolute,
    Nul,
    Defined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Directive {
    Equ,
    Defl,
    Org,
    Phase,
    Dephase,
    End,
    Bytes,
    Words,
    DoubleWords,
    Space,
    Fill,
    Align,
    ZeroEnded,
    MarkedText,
    Graphics,
    MachineText,
    Include,
    Incbin,
    If,
    IfNot,
    IfDefined,
    IfNotDefined,
    ElseIf,
    Else,
    EndIf,
    Macro,
    Rept,
    Irp,
    EndMacro,
    ExitMacro,
    Shift,
    Local,
    Proc,
    EndProc,
    Module,
    EndModule,
    Struct,
    EndStruct,
    Define,
    ContinueDefine,
    Undefine,
    Assert,
    Device,
    Error,
    Warning,
    /// It concerns another assembler's listing or output files.
    Ignored,
    /// sjasmplus has it, and to pass over it would give the wrong bytes.
    Unsupported,
}

impl Directive {
    /// Whether it has all the rest of its row as it is written, with no other statement and no define expanded.
    pub fn takes_row(self) -> bool {
        matches!(self, Directive::Define | Directive::ContinueDefine | Directive::Error | Directive::Warning)
    }
}

/// Each directive's spellings in pasmo, and in other assemblers. A bare one may also follow a `.` or a `#`.
const DIRECTIVES: &[(Directive, &str, &str)] = &[
    (Directive::Equ, "equ", ""),
    (Directive::Defl, "defl", ".set"),
    (Directive::Org, "org", ""),
    (Directive::Phase, "", "phase disp textarea"),
    (Directive::Dephase, "", "dephase unphase ent endt"),
    (Directive::End, "end", ""),
    (Directive::Bytes, "db defb defm", "dm byte text ascii"),
    (Directive::Words, "dw defw", "word"),
    (Directive::DoubleWords, "", "dd defd dword"),
    (Directive::Space, "ds defs", "block"),
    (Directive::Fill, "", "fill"),
    (Directive::Align, "", "align"),
    (Directive::ZeroEnded, "", "dz asciz asciiz"),
    (Directive::MarkedText, "", "dc"),
    (Directive::Graphics, "", "dg defg"),
    (Directive::MachineText, "", "zxtext dbzx"),
    (Directive::Include, "include", ""),
    (Directive::Incbin, "incbin", "insert binary"),
    (Directive::If, "if", ""),
    (Directive::IfNot, "", "ifn"),
    (Directive::IfDefined, "", "ifdef"),
    (Directive::IfNotDefined, "", "ifndef"),
    (Directive::ElseIf, "", "elseif elif"),
    (Directive::Else, "else", ""),
    (Directive::EndIf, "endif", ""),
    (Directive::Macro, "macro", ""),
    (Directive::Rept, "rept", "dup"),
    (Directive::Irp, "irp", ""),
    (Directive::EndMacro, "endm", "edup endr endmacro"),
    (Directive::ExitMacro, "exitm", ""),
    (Directive::Shift, ".shift", ""),
    (Directive::Local, "local", ""),
    (Directive::Proc, "proc", ""),
    (Directive::EndProc, "endp", ""),
    (Directive::Module, "", "module"),
    (Directive::EndModule, "", "endmodule endmod"),
    (Directive::Struct, "", "struct"),
    (Directive::EndStruct, "", "ends"),
    (Directive::Define, "", "define"),
    (Directive::ContinueDefine, "", "defcont"),
    (Directive::Undefine, "", "undefine undef"),
    (Directive::Assert, "", "assert"),
    (Directive::Device, "", "device"),
    (Directive::Error, ".error", "#error"),
    (Directive::Warning, ".warning", "#warning"),
    (
        Directive::Unsupported,
        "",
        "lua includelua page slot mmu defarray ifused ifnused while relocate_start inchob inctrd",
    ),
    (Directive::Ignored, "", "save3dos saveamsdos savecdt savehex savecpcsna encoding"),
    (Directive::Ignored, "public", "output outend opt display export labelslist cspectmap sldopt bplist"),
    (Directive::Ignored, "", "savesna savebin savetap savetrd savehob savedev emptytap emptytrd tapout tapend"),
    (Directive::Ignored, "", "setbp setbreakpoint shellexec .list .nolist .title .eject .page .nopage .echo"),
    (Directive::Ignored, "", ".codes .nocodes .lsfirst .sym .z80 aseg"),
];

const OPERATORS: [(&str, Operator); 17] = [
    ("mod", Operator::Modulo),
    ("shl", Operator::ShiftLeft),
    ("shr", Operator::ShiftRight),
    ("eq", Operator::Equal),
    ("ne", Operator::NotEqual),
    ("lt", Operator::Less),
    ("le", Operator::LessOrEqual),
    ("gt", Operator::Greater),
    ("ge", Operator::GreaterOrEqual),
    ("not", Operator::Complement),
    ("and", Operator::And),
    ("or", Operator::Or),
    ("xor", Operator::Xor),
    ("high", Operator::High),
    ("low", Operator::Low),
    ("nul", Operator::Nul),
    ("defined", Operator::Defined),
];

const REGISTERS: &str = "a b c d e h l i r af af' bc de hl sp ix iy ixh ixl iyh iyl";
const CONDITIONS: &str = "nz z nc c po pe p m";
const OTHER_REGISTERS: [(&str, &str); 5] =
    [("ixh", "xh hx"), ("ixl", "xl lx"), ("iyh", "yh hy"), ("iyl", "yl ly"), ("f", "f")];
const OTHER_CONDITIONS: [(&str, &str); 2] = [("m", "s"), ("p", "ns")];
const OTHER_MNEMONICS: [(&str, &str); 4] = [("sll", "sli"), ("sll", "sl1"), ("exa", "exa"), ("exd", "exd")];

/// All that a word can mean. Mnemonics, registers and conditions are spelt as the table of instructions has them.
#[derive(Debug, Default)]
pub struct Keyword {
    pub mnemonic: Option<&'static str>,
    pub directive: Option<Directive>,
    pub register: Option<&'static str>,
    pub condition: Option<&'static str>,
    pub operator: Option<Operator>,
    pub is_reserved: bool,
}

impl Keyword {
    /// Whether it can begin a statement.
    pub fn is_operation(&self) -> bool {
        self.mnemonic.is_some() || self.directive.is_some()
    }
}

/// The meaning of any other word.
pub static PLAIN: Keyword =
    Keyword { mnemonic: None, directive: None, register: None, condition: None, operator: None, is_reserved: false };

#[derive(Default)]
struct Keywords(FxHashMap<String, Keyword>);

impl Keywords {
    fn add(&mut self, word: &str, is_reserved: bool) -> &mut Keyword {
        let keyword = self.0.entry(word.into()).or_default();
        keyword.is_reserved |= is_reserved;
        keyword
    }
}

static KEYWORDS: LazyLock<Keywords> = LazyLock::new(|| {
    let mut keywords = Keywords::default();
    for form in table::forms() {
        keywords.add(form.mnemonic, true).mnemonic = Some(form.mnemonic);
    }
    for (mnemonic, word) in OTHER_MNEMONICS {
        keywords.add(word, false).mnemonic = Some(mnemonic);
    }
    for &(directive, reserved, others) in DIRECTIVES {
        for (words, is_reserved) in [(reserved, true), (others, false)] {
            for word in words.split_whitespace() {
                keywords.add(word, is_reserved).directive = Some(directive);
                for mark in ['.', '#'].into_iter().filter(|_| !word.starts_with(['.', '#'])) {
                    keywords.add(&format!("{mark}{word}"), false).directive = Some(directive);
                }
            }
        }
    }
    for (word, operator) in OPERATORS {
        keywords.add(word, true).operator = Some(operator);
    }
    keywords.add("abs", false).operator = Some(Operator::Absolute);
    for word in REGISTERS.split(' ') {
        keywords.add(word, true).register = Some(word);
    }
    for (register, words) in OTHER_REGISTERS {
        for word in words.split(' ') {
            keywords.add(word, false).register = Some(register);
        }
    }
    for (condition, word) in OTHER_CONDITIONS {
        keywords.add(word, false).condition = Some(condition);
    }
    for word in CONDITIONS.split(' ') {
        keywords.add(word, true).condition = Some(word);
    }
    keywords
});

pub fn keyword(word: &str) -> Option<&'static Keyword> {
    KEYWORDS.0.get(&word.to_ascii_lowercase())
}

/// The words that can begin a statement, to suggest in the place of a misspelt one.
pub fn operations() -> impl Iterator<Item = &'static str> {
    let is_usual = |word: &str, keyword: &Keyword| keyword.is_operation() && !word.starts_with('#');
    KEYWORDS.0.iter().filter(move |(word, keyword)| is_usual(word, keyword)).map(|(word, _)| word.as_str())
}
