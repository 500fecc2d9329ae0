//! Hands each directive to its job, and does the small ones.

use super::state::Assembler;
use crate::expression::is_true;
use crate::limits::MAX_DEPTH;
use crate::log::{Outcome, error, shortened, warning};
use crate::symbols::Role;
use crate::syntax::head::Head;
use crate::syntax::keyword::Directive::{self, *};
use crate::syntax::token::{Token, split};

impl Assembler<'_> {
    pub fn directive(&mut self, directive: Directive, head: &Head) -> Outcome {
        let operands = &head.rest[1..];
        // These give their label another meaning than the present address.
        if !matches!(directive, Equ | Defl | Macro | Org | Struct) {
            self.define_label(head.label);
        }
        let takes_nothing = matches!(directive, Else | EndIf | ExitMacro | Shift | Proc | EndProc | Dephase);
        if takes_nothing && !operands.is_empty() {
            self.log.report(error(self.place(operands), "this directive has no operands"));
        }
        match directive {
            Equ => self.assign(head.label, operands, Role::Constant)?,
            Defl => self.assign_variable(head)?,
            Org => {
                let result = self.org(operands);
                self.define_label(head.label);
                result?
            }
            Phase => {
                let address = self.unsigned(operands)?;
                self.output.set_phase(address);
            }
            Dephase => self.output.set_phase(None),
            End => self.end(operands)?,
            Bytes | ZeroEnded | MarkedText | MachineText => self.bytes(directive, operands)?,
            Words => self.words(2, operands)?,
            DoubleWords => self.words(4, operands)?,
            Space => self.space(operands, 0)?,
            Fill => self.space(operands, 0xFF)?,
            Align => self.align(operands)?,
            Graphics => self.graphics(operands)?,
            Include => self.include(operands)?,
            Incbin => self.incbin(operands)?,
            If | IfNot | IfDefined | IfNotDefined => self.open_condition(directive, operands)?,
            ElseIf | Else | EndIf => self.branch(directive, operands)?,
            Macro => self.define_macro(head.label, operands)?,
            Rept => self.rept(operands)?,
            Irp => self.irp(operands)?,
            EndMacro => return Err(error(self.span, "no macro or repeat is open here")),
            ExitMacro => self.exit_macro()?,
            Shift => self.shift()?,
            Local => self.declare_locals(operands)?,
            Proc => self.open_block(true),
            EndProc => self.end_proc()?,
            Module => self.open_module(&head.rest[0], operands)?,
            EndModule => self.end_module()?,
            Struct => self.open_struct(head.label, operands)?,
            EndStruct => return Err(error(self.span, "no STRUCT is open here")),
            Define => self.add_define(operands)?,
            ContinueDefine => self.continue_define(operands)?,
            Undefine => *self.defines.slot(self.name(operands)?) = None,
            Assert => self.assert(operands)?,
            Error => return Err(error(self.span, self.message(operands))),
            Warning => self.log.report(warning(self.span, self.message(operands))),
            Device => self.symbols.scope.is_sjasmplus = true,
            Ignored => {}
            Unsupported => {
                let problem = error(head.rest[0].span, "this directive of sjasmplus is not supported");
                self.halt(problem.hint("assemble the source with sjasmplus, and use the binary file that it gives"));
            }
        }
        Ok(())
    }

    /// A name whose value is faulty is still defined, so that its uses give no more errors.
    fn assign(&mut self, label: Option<Token>, operands: &[Token], role: Role) -> Outcome {
        let label = label.ok_or_else(|| error(self.span, "a name should come before this, as in `LIVES equ 3`"))?;
        let value = self.value(operands);
        self.define(label, value.as_ref().ok().copied().flatten(), role);
        value.map(drop)
    }

    /// pasmo's `.count defl 0` is seen everywhere, while sjasmplus's `.count = 0` belongs to the label before it.
    fn assign_variable(&mut self, head: &Head) -> Outcome {
        if let Some(name) = head.label.and_then(|label| label.name())
            && head.rest[0].keyword(&self.symbols.names).is_reserved
            && self.symbols.names.text(name).starts_with('.')
        {
            self.symbols.scope.locals.slot(name).get_or_insert(name);
        }
        self.assign(head.label, &head.rest[1..], Role::Variable)
    }

    fn org(&mut self, operands: &[Token]) -> Outcome {
        if let Some(address) = self.unsigned(operands)? {
            self.output.org(address);
        }
        Ok(())
    }

    fn end(&mut self, operands: &[Token]) -> Outcome {
        let entry = if operands.is_empty() { Ok(None) } else { self.unsigned(operands) };
        while !self.frames.is_empty() {
            self.pop_frame();
        }
        self.conditions.clear();
        self.output.section().entry = entry?;
        Ok(())
    }

    /// sjasmplus's MODULE goes before every label in it. TASM's `.module` owns only those that begin with `_`.
    fn open_module(&mut self, word: &Token, operands: &[Token]) -> Outcome {
        let name = self.name(operands)?;
        let is_tasm = word.name().is_some_and(|word| self.symbols.names.text(word).starts_with('.'));
        let scope = &mut self.symbols.scope;
        if is_tasm {
            scope.underscore_owner = Some(name);
            scope.is_in_tasm_module = true;
        } else if scope.modules.len() == MAX_DEPTH {
            return Err(error(self.span, format!("modules nest at most {MAX_DEPTH} deep")));
        } else {
            let full = scope.modules.last().map_or(name, |&outer| self.symbols.names.join(outer, name));
            scope.modules.push(full);
            scope.dot_owner = Some(full);
        }
        Ok(())
    }

    fn end_module(&mut self) -> Outcome {
        let scope = &mut self.symbols.scope;
        let was_open = scope.modules.pop().is_some() || std::mem::take(&mut scope.is_in_tasm_module);
        if was_open { Ok(()) } else { Err(error(self.span, "no MODULE is open here")) }
    }

    fn assert(&mut self, operands: &[Token]) -> Outcome {
        let test = split(operands).next().unwrap_or_default();
        if self.value(test)?.is_none_or(is_true) {
            return Ok(());
        }
        let problem = error(self.place(test), "this assertion is false");
        Err(match operands.get(test.len() + 1..) {
            Some(message) => problem.hint(self.message(message)),
            None => problem,
        })
    }

    fn message(&self, operands: &[Token]) -> String {
        shortened(self.text(self.place(operands))).trim_matches('"').into()
    }
}
