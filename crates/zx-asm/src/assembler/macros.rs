//! Macros and repeats, and the blocks in which names are LOCAL.

use std::ops::Range;
use std::rc::Rc;

use super::frames::{Counter, Frame, FrameKind, Outer};
use super::state::{Assembler, Block, Macro};
use crate::limits::{MAX_EXPANSION, MAX_NAME_LENGTH, MAX_NESTING};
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

    pub fn open_block(&mut self, is_proc: bool) {
        self.serial += 1;
        self.blocks.push(Block { serial: self.serial, locals: Vec::new(), proc: is_proc.then_some(self.span) });
    }

    /// Closes all but the first `count`.
    pub fn close_blocks(&mut self, count: usize) {
        while self.blocks.len() > count {
            let Some(block) = self.blocks.pop() else { return };
            for (name, outer) in block.locals {
                *self.symbols.scope.locals.slot(name) = outer;
            }
            if let Some(span) = block.proc.filter(|_| self.halt.is_none()) {
                self.log.report(error(span, "this PROC has no ENDP"));
            }
        }
    }

    pub fn end_proc(&mut self) -> Outcome {
        let proc = self.blocks.last_mut().and_then(|block| block.proc.take());
        proc.ok_or_else(|| error(self.span, "this ENDP has no PROC"))?;
        self.close_blocks(self.blocks.len() - 1);
        Ok(())
    }

    pub fn declare_locals(&mut self, operands: &[Token]) -> Outcome {
        for operand in split(operands) {
            let name = self.name(operand)?;
            let block = self.blocks.last_mut();
            let block = block.ok_or_else(|| error(self.span, "LOCAL belongs in a PROC, a macro or a repeat"))?;
            let symbol = self.symbols.names.numbered(name, block.serial);
            let outer = self.symbols.scope.locals.slot(name).replace(symbol);
            if outer != Some(symbol) {
                block.locals.push((name, outer));
            }
        }
        Ok(())
    }

    /// Passes over the statements up to the matching ENDM, and gives them.
    pub fn take_body(&mut self) -> Outcome<(Rc<Source>, Range<usize>)> {
        let frame = self.frames.last().expect("a statement is in a frame");
        let source = frame.source.clone();
        let rest = frame.next..frame.body.end;
        let mut depth = 1;
        let end = rest.clone().find(|&index| {
            let line = &source.lines[index];
            match self.head(&source.tokens[line.tokens.clone()], line.is_indented).directive {
                Some(Directive::Macro | Directive::Rept | Directive::Irp) => depth += 1,
                Some(Directive::EndMacro) => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        self.added_work += end.unwrap_or(rest.end) - rest.start;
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
        let count = count.unwrap_or_default();
        let Some(rounds_left) = self.value(count)? else {
            self.note_gap();
            return Ok(());
        };
        let rounds_left = u16::try_from(rounds_left)
            .map_err(|_| error(self.place(count), format!("a count is from 0 to 65535, and this is {rounds_left}")))?;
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

    /// Puts arguments in the place of parameters, and then joins the words on each side of a `##`.
    pub fn substitute(&mut self, written: &[Token]) -> Outcome<Vec<Token>> {
        let bindings = &self.bindings[self.frames.last().map_or(0, |frame| frame.first_binding)..];
        let mut tokens = Vec::with_capacity(written.len());
        for token in written {
            self.added_work += bindings.len() / 16;
            if tokens.len() > MAX_EXPANSION / 8 || self.work() > MAX_EXPANSION {
                self.added_work += MAX_EXPANSION + 8 * self.plain_work;
                return Ok(Vec::new());
            }
            match bindings.iter().find(|(name, _)| token.kind == Kind::Word(*name)) {
                Some((_, argument)) => tokens.extend_from_slice(argument),
                None => tokens.push(*token),
            }
        }
        if tokens.iter().any(|token| token.kind == Kind::Paste) { self.paste(&tokens) } else { Ok(tokens) }
    }

    fn paste(&mut self, mut rest: &[Token]) -> Outcome<Vec<Token>> {
        self.added_work += rest.len();
        let mut tokens: Vec<Token> = Vec::new();
        while let Some(token) = rest.split_off_first() {
            if token.kind != Kind::Paste {
                tokens.push(*token);
                continue;
            }
            let [left, right] = [tokens.last(), rest.first()].map(|side| self.spelling(side?));
            // An argument may be empty.
            let Some((left, right)) = left.zip(right) else { continue };
            let text = left + &right;
            if text.len() > MAX_NAME_LENGTH {
                return Err(error(token.span, format!("a name has at most {MAX_NAME_LENGTH} characters")));
            }
            self.added_work += 8 + text.len() / 8;
            rest = &rest[1..];
            if let Some(last) = tokens.last_mut() {
                last.kind = Kind::Word(self.symbols.names.intern(&text));
            }
        }
        Ok(tokens)
    }

    /// As in pasmo, a number is pasted as four hex digits, and a keyword in capitals.
    fn spelling(&self, token: &Token) -> Option<String> {
        let names = &self.symbols.names;
        match token.kind {
            Kind::Word(name) if names.keyword(name).is_reserved => Some(names.text(name).to_ascii_uppercase()),
            Kind::Word(name) => Some(names.text(name).into()),
            Kind::Number(number) => Some(format!("{:04X}", number as u16)),
            _ => None,
        }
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
