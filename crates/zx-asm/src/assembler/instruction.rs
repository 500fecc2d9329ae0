//! From an instruction's text to its bytes.

use super::operand::Argument;
use super::shorthand;
use super::state::Assembler;
use crate::log::{Outcome, Problem, error, warning};
use crate::syntax::token::{Token, split};
use crate::table::{self, Form, Operand, Operands};

/// What a statement has given so far. A shorthand gives several instructions.
#[derive(Default)]
struct Code {
    bytes: Vec<u8>,
    t_states: (u8, u8),
}

/// How many operands a hint may list.
const MOST_OPERANDS: usize = 20;

impl Assembler<'_> {
    pub fn instruction(&mut self, mnemonic: &'static str, operands: &[Token]) -> Outcome {
        let is_jump = matches!(mnemonic, "jp" | "jr" | "djnz" | "call");
        let mut arguments = Vec::new();
        // sjasmplus may part several instructions' operands with two commas.
        let is_sjasmplus = self.symbols.scope.is_sjasmplus;
        for tokens in split(operands).filter(|tokens| !(tokens.is_empty() && is_sjasmplus)) {
            let is_condition = mnemonic == "ret" || (is_jump && arguments.is_empty() && tokens.len() < operands.len());
            let label = if is_jump { self.backward_label(tokens) } else { None };
            arguments.push(match label {
                Some(label) => Argument { shape: Operand::Word, value: self.value(&[label])?, tokens },
                None => self.argument(tokens, is_condition)?,
            });
        }
        let mut code = Code::default();
        if !self.encode(mnemonic, &arguments, &mut code) {
            let steps = shorthand::expand(mnemonic, &arguments);
            self.added_work += 4 * arguments.len();
            if !steps.is_some_and(|steps| steps.iter().all(|(own, arguments)| self.encode(own, arguments, &mut code))) {
                return Err(self.no_such_form(mnemonic, &arguments));
            }
        }
        self.emit(&code.bytes, Some(code.t_states))
    }

    /// Tells whether there is such a form. A value that is out of range is reported, and still takes its bytes.
    fn encode(&mut self, mnemonic: &'static str, arguments: &[Argument], code: &mut Code) -> bool {
        if arguments.len() > 3 {
            return false;
        }
        let arguments = [0, 1, 2].map(|at| arguments.get(at).copied().unwrap_or(Argument::NONE));
        let forms = self.forms(mnemonic, &arguments);
        let Some(first) = forms.first() else { return false };
        let form = self.choose(forms, &arguments).unwrap_or(first);
        code.bytes.extend(form.prefixes);
        if form.prefixes.len() < 2 {
            code.bytes.push(form.opcode);
        }
        for (operand, argument) in form.operands().zip(&arguments) {
            let value = argument.value.unwrap_or(0);
            match operand {
                Operand::Byte | Operand::Port => code.bytes.push(self.byte(value, argument.tokens)),
                Operand::Word | Operand::Address => code.bytes.extend(self.word(value, argument.tokens).to_le_bytes()),
                Operand::Indexed(_) => code.bytes.push(self.displacement(value, argument.tokens)),
                Operand::Relative => code.bytes.push(self.distance(mnemonic, argument)),
                Operand::None | Operand::Name(_) | Operand::Indirect(_) | Operand::Constant(_) => {}
            }
        }
        if form.prefixes.len() == 2 {
            code.bytes.push(form.opcode);
        }
        code.t_states.0 = code.t_states.0.saturating_add(form.t_states.0);
        code.t_states.1 = code.t_states.1.saturating_add(form.t_states.1);
        true
    }

    /// Failing an exact match, `(ix)` is `(ix+0)`, and a number's brackets are those of an expression.
    fn forms(&mut self, mnemonic: &'static str, arguments: &[Argument; 3]) -> &'static [Form] {
        let shapes: Operands = arguments.map(|argument| argument.shape);
        let exact = table::by_text(mnemonic, shapes);
        if !exact.is_empty() {
            return exact;
        }
        let loose = shapes.map(|shape| match shape {
            Operand::Indirect(index @ ("ix" | "iy")) => Operand::Indexed(index),
            Operand::Address if mnemonic != "jp" || shapes[1] != Operand::None => Operand::Word,
            _ => shape,
        });
        let forms = table::by_text(mnemonic, loose);
        let bracketed = arguments.iter().find(|argument| argument.shape == Operand::Address);
        if let Some(argument) =
            bracketed.filter(|_| forms.first().is_some_and(|form| form.operands.contains(&Operand::Byte)))
        {
            let reason = "this instruction cannot read from an address, so this is taken as a number";
            self.log.report(
                warning(self.place(argument.tokens), reason).hint("only `ld a,(nn)` reads a byte from an address"),
            );
        }
        forms
    }

    /// The form whose constant is the one that is written.
    fn choose(&mut self, forms: &'static [Form], arguments: &[Argument; 3]) -> Option<&'static Form> {
        let at = forms[0].operands.iter().position(|operand| matches!(operand, Operand::Constant(_)))?;
        let value = arguments[at].value?;
        let constant = |form: &Form| if let Operand::Constant(constant) = form.operands[at] { constant } else { 0 };
        let form = forms.iter().find(|form| u16::from(constant(form)) == value as u16);
        if form.is_none() {
            let allowed = Vec::from_iter(forms.iter().map(|form| constant(form).to_string()));
            let reason = format!("`{}` cannot take {value}", forms[0].mnemonic);
            self.log
                .report(error(self.place(arguments[at].tokens), reason).hint(format!("it takes {}", listed(&allowed))));
        }
        form
    }

    fn displacement(&mut self, value: i32, tokens: &[Token]) -> u8 {
        let reason = || format!("a displacement is from -128 to 127, and this is {value}");
        match value as i16 {
            -128..128 => {}
            128..256 => {
                self.log.report(warning(self.place(tokens), format!("{}, which acts as {}", reason(), value as i8)))
            }
            _ => self.log.report(error(self.place(tokens), reason())),
        }
        value as u8
    }

    fn distance(&mut self, mnemonic: &str, target: &Argument) -> u8 {
        let Some(address) = target.value else { return 0 };
        let distance = i32::from(address as u16) - (self.output.here() + 2);
        let excess = (distance - 127).max(-128 - distance);
        if excess > 0 && !self.output.is_past_memory() {
            let bytes = if excess == 1 { "byte" } else { "bytes" };
            let side = if distance > 0 { "ahead" } else { "back" };
            let other = if mnemonic == "jr" { "`jp` reaches" } else { "`dec b` and `jp nz` reach" };
            let problem =
                error(self.place(target.tokens), format!("this is {excess} {bytes} too far {side} for `{mnemonic}`"));
            self.log.report(problem.hint(format!("{other} any address")));
        }
        distance as u8
    }

    /// Marks the first operand that no form has after those before it, and lists what could stand there.
    fn no_such_form(&mut self, mnemonic: &'static str, arguments: &[Argument]) -> Box<Problem> {
        if self.log.overflow.is_some() {
            return error(self.span, "there is no such instruction");
        }
        self.log.work += 500;
        let mut forms = Vec::from_iter(table::forms().filter(|form| form.mnemonic == mnemonic));
        let mut at = 0;
        while let Some(argument) = arguments.get(at).filter(|_| at < 3) {
            let fits = |form: &&Form| form.operands[at].shape() == argument.shape;
            if !forms.iter().any(fits) {
                break;
            }
            forms.retain(fits);
            at += 1;
        }
        let mut allowed = Vec::new();
        for text in forms.iter().filter_map(|form| describe(*form.operands.get(at)?)) {
            if !allowed.contains(&text) {
                allowed.push(text);
            }
        }
        let problem = match arguments.get(at) {
            None => error(self.span, format!("`{mnemonic}` needs {} operand", if at == 0 { "an" } else { "another" })),
            Some(extra) if allowed.is_empty() => {
                return error(self.place(extra.tokens), "this is one operand too many");
            }
            Some(wrong) => error(self.place(wrong.tokens), format!("`{mnemonic}` cannot take this operand here")),
        };
        if (1..=MOST_OPERANDS).contains(&allowed.len()) {
            problem.hint(format!("it takes {}", listed(&allowed)))
        } else {
            problem
        }
    }
}

fn describe(operand: Operand) -> Option<String> {
    Some(match operand {
        Operand::None => return None,
        Operand::Name(name) => name.into(),
        Operand::Indirect(register) => format!("({register})"),
        Operand::Indexed(register) => format!("({register}+d)"),
        Operand::Byte | Operand::Word => "a number".into(),
        Operand::Constant(constant) => constant.to_string(),
        Operand::Relative => "an address".into(),
        Operand::Port => "(n)".into(),
        Operand::Address => "(nn)".into(),
    })
}

fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}
