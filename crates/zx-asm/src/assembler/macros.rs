//! Macros and repeats.

use std::ops::Range;
use std::rc::Rc;

use super::frames::{Counter, Frame, FrameKind, Outer};
use super::state::{Assembler, Macro};
use crate::limits::MAX_NESTING;
use crate::log::{Outcome, error};
use crate::symbols::Role;
use crate::syntax::keyword::{Directive, Operator};
use crate::syntax::token::{Kind, Source, Token, split};

impl Assembler<'_> {
    pub fn push_frame(&mut self, source: Rc<Source>, body: Range<usize>, kind: FrameKind) {
        if self.frames.len() > MAX_NESTING {
            let problem = error(self.span, format!("macros, repeats and includes nest at most {MAX_NESTING} deep"));
            self.halt(problem.hint("a macro that calls itself needs an IF that ends the calls"));
        }
        let first_binding = match (&kind, self.frames.last()) {
            (FrameKind::Rept { .. } | FrameKind::Irp { .. }, Some(outer)) => outer.first_binding,
            _ => self.bindings.len(),
        };
        let outer = Outer {
            bindings: self.bindings.len(),
            conditions: self.conditions.len(),
            blocks: self.blocks.len(),
            call: self.log.call,
            expansion: self.symbols.scope.expansion,
        };
        self.added_work += 4;
        self.frames.push(Frame { source, next: body.start, body, kind, span: self.span, first_binding, outer });
    }

    pub fn pop_frame(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        if frame.is_block() {
            self.conditions.truncate(frame.outer.conditions);
            self.close_blocks(frame.outer.blocks);
        }
        self.bindings.truncate(frame.outer.bindings);
        self.log.call = frame.outer.call;
        self.symbols.scope.expansion = frame.outer.expansion;
    }

    /// The innermost frame has no more statements, and so it ends or is repeated.
    pub fn end_round(&mut self) {
        let Some(frame) = self.frames.last_mut() else { return };
        let outer = frame.outer;
        let mut next_counter = None;
        match &mut frame.kind {
            FrameKind::Rept { rounds_left: rounds_left @ 1.., counter } if !self.output.is_past_memory() => {
                *rounds_left -= 1;
                next_counter = *counter;
                if let Some(counter) = counter {
                    counter.value = counter.value.wrapping_add(counter.step);
                }
            }
            FrameKind::Irp { arguments } if !arguments.is_empty() => {
                self.bindings[outer.bindings].1 = arguments.pop().unwrap_or_default();
            }
            _ => return self.pop_frame(),
        }
        frame.next = frame.body.start;
        self.added_work += 2;
        self.conditions.truncate(outer.conditions);
        // Each round has local names of its own, but the counter is one symbol, in a block around them.
        self.close_blocks(outer.blocks + 1);
        if let Some(counter) = next_counter {
            self.define(counter.name, Some(counter.value), Role::Variable);
        }
        self.open_block(false);
    }

    /// Passes over the statements up to the matching ENDM, and gives them.
    pub fn take_body(&mut self) -> Outcome<(Rc<Source>, Range<usize>)> {
        let frame = self.frames.last().expect("a statement is in a frame");
        let source = frame.source.clone();
        let rest = frame.next..frame.body.end;
        let mut depth = 1;
        let mut work = 0;
        let end = rest.clone().find(|&index| {
            let line = &source.lines[index];
            work += line.tokens.len();
            match self.head(&source.tokens[line.tokens.clone()], line.is_indented).directive {
                Some(Directive::Macro | Directive::Rept | Directive::Irp) => depth += 1,
                Some(Directive::EndMacro) => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        self.added_work += work;
        if let Some(frame) = self.frames.last_mut() {
            frame.next = end.map_or(rest.end, |end| end + 1);
        }
        let Some(end) = end else {
            self.gap = Some(0);
            return Err(error(self.span, "this block has no ENDM"));
        };
        Ok((source, rest.start..end))
    }

    /// The name is the label, or else the first operand.
    pub fn define_macro(&mut self, label: Option<Token>, mut operands: &[Token]) -> Outcome {
        let (source, body) = self.take_body()?;
        let title = label.or_else(|| operands.split_off_first().copied());
        let name = self.name(title.as_slice())?;
        let keyword = self.symbols.names.keyword(name);
        if keyword.is_reserved && keyword.is_operation() {
            return Err(error(
                self.place(title.as_slice()),
                "a macro cannot have the name of an instruction or a directive",
            ));
        }
        if operands.first().is_some_and(|token| token.kind == Kind::Comma) {
            operands = &operands[1..];
        }
        let parameters = split(operands).map(|operand| self.name(operand)).collect::<Outcome<_>>()?;
        *self.macros.slot(name) = Some(Rc::new(Macro { parameters, source, body }));
        Ok(())
    }

    pub fn call(&mut self, called: &Macro, operands: &[Token]) {
        let arguments = arguments(operands);
        let parameters = called.parameters.len();
        let bindings = called.parameters.iter().map(|&name| (name, Rc::default()));
        self.push_frame(called.source.clone(), called.body.clone(), FrameKind::Macro { arguments, parameters });
        self.bindings.extend(bindings);
        self.bind(self.frames.len() - 1);
        self.open_block(false);
        self.log.call.get_or_insert(self.span);
        self.symbols.scope.expansion = Some(self.serial);
    }

    /// Gives a macro's parameters their arguments. Those that are left over stand for nothing.
    fn bind(&mut self, index: usize) {
        let frame = &self.frames[index];
        let FrameKind::Macro { arguments, parameters } = &frame.kind else { return };
        let mut arguments = arguments.iter().rev();
        for binding in &mut self.bindings[frame.first_binding..][..*parameters] {
            binding.1 = arguments.next().cloned().unwrap_or_default();
        }
        self.added_work += parameters;
    }

    pub fn shift(&mut self) -> Outcome {
        let index = self.frames.iter().rposition(|frame| matches!(frame.kind, FrameKind::Macro { .. }));
        self.added_work += (self.frames.len() - index.unwrap_or(0)) / 8;
        let index = index.ok_or_else(|| error(self.span, "`.shift` belongs in a macro"))?;
        if let FrameKind::Macro { arguments, .. } = &mut self.frames[index].kind {
            arguments.pop();
        }
        self.bind(index);
        Ok(())
    }

    pub fn exit_macro(&mut self) -> Outcome {
        let index = self.frames.iter().rposition(Frame::is_block);
        let index = index.ok_or_else(|| error(self.span, "EXITM belongs in a macro or a repeat"))?;
        while self.frames.len() > index {
            self.pop_frame();
        }
        Ok(())
    }

    /// A count may be followed by a counter's name, its first value and its step.
    pub fn rept(&mut self, operands: &[Token]) -> Outcome {
        let (source, body) = self.take_body()?;
        let [count, name, first, step] = self.operands(operands)?;
        // As in pasmo, `rept -1` has 65535 rounds, and is meant to be left by EXITM.
        let Some(rounds_left) = self.unsigned(count.unwrap_or_default())? else {
            self.note_gap();
            return Ok(());
        };
        let mut counter = None;
        if let Some(name) = name {
            self.name(name)?;
            let value = first.map_or(Ok(None), |first| self.value(first))?.unwrap_or(0);
            let step = step.map_or(Ok(None), |step| self.value(step))?.unwrap_or(1);
            counter = Some(Counter { name: name[0], value, step });
        }
        self.push_frame(source, body, FrameKind::Rept { rounds_left, counter });
        self.open_block(false);
        self.declare_locals(name.unwrap_or_default())?;
        self.end_round();
        Ok(())
    }

    pub fn irp(&mut self, operands: &[Token]) -> Outcome {
        let (source, body) = self.take_body()?;
        let name = self.name(split(operands).next().unwrap_or_default())?;
        self.push_frame(source, body, FrameKind::Irp { arguments: arguments(operands.get(2..).unwrap_or_default()) });
        self.bindings.push((name, Rc::default()));
        self.open_block(false);
        self.end_round();
        Ok(())
    }
}

/// A call's arguments, in reverse. One that is in angle brackets may hold commas.
fn arguments(mut rest: &[Token]) -> Vec<Rc<[Token]>> {
    let mut arguments = Vec::new();
    while let Some(plain) = split(rest).next() {
        let mut argument = plain;
        let mut length = plain.len();
        if rest[0].kind == Kind::Operator(Operator::Less) {
            let end = rest.iter().position(|token| token.kind == Kind::Operator(Operator::Greater));
            argument = &rest[1..end.unwrap_or(rest.len())];
            length = argument.len() + 2;
        }
        arguments.push(argument.into());
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    arguments.reverse();
    arguments
}
