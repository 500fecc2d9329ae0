//! Puts superinstructions in the place of the patterns that the table gives for them.

use zx_float::{Calculator, Number};
use zx_model::Family;
use zx_syntax::Word;

use crate::basic::code::op::Action::{self, Command, Function};
use crate::basic::code::op::Op;
use crate::basic::code::table::with_table;
use crate::memory::FIRST_BAD_LINE;

pub fn select_superinstructions(family: Family, ops: &mut [Op]) {
    // Fast paths gain the most, so they go first: a fused pattern could take the operation that one begins with.
    replace_patterns(ops, fast_path);
    replace_patterns(ops, |ops| other_superinstruction(family, ops));
}

fn replace_patterns(ops: &mut [Op], superinstruction: impl Fn(&[Op]) -> Option<Op>) {
    let mut at = 0;
    while at < ops.len() {
        if let Some(op) = superinstruction(&ops[at..]) {
            ops[at] = op;
        }
        at += ops[at].length();
    }
}

macro_rules! define_matching {
    (
        plain $plain:tt
        fused {$(
            $fused:ident $(($($fused_field:ident: $_fused_type:ty),*))? = [$($fused_op:ident $(($($fused_arg:tt)*))?),*];
        )*}
        specialised {$(
            $special:ident($($special_field:ident: $_special_type:ty),*) = [$($special_op:ident $(($($special_arg:tt)*))?),*]
            $(if let $folded:pat = $fold:ident($constant:ident))?;
        )*}
        fast_paths {$(
            $fast:ident $(($($fast_field:ident: $_fast_type:ty),*))? = [$($fast_op:ident $fast_args:tt),*]
            $(then [$($then_op:ident $(($($then_arg:tt)*))?),*])? by $_method:ident $_arguments:tt;
        )*}
    ) => {
        fn fast_path(ops: &[Op]) -> Option<Op> {
            match *ops {
                $([$(Op::$fast_op $fast_args,)* $($(Op::$then_op $(($($then_arg)*))?,)*)? ..] => {
                    Some(Op::$fast $(($($fast_field),*))?)
                })*
                _ => None,
            }
        }

        fn other_superinstruction(family: Family, ops: &[Op]) -> Option<Op> {
            match *ops {
                $([$(Op::$special_op $(($($special_arg)*))?,)* ..] $(if let $folded = $fold(family, $constant))? => {
                    Some(Op::$special($($special_field),*))
                })*
                $([$(Op::$fused_op $(($($fused_arg)*))?,)* ..] => Some(Op::$fused $(($($fused_field.into()),*))?),)*
                _ => None,
            }
        }
    };
}

with_table!(define_matching);

/// The line that a constant names, and the ROM's time in rounding it.
fn fixed_line(family: Family, value: Number) -> Option<(u16, u32)> {
    let mut calculator = Calculator::new(family);
    match calculator.round_to_u16(value) {
        Ok(Some((line @ ..FIRST_BAD_LINE, false))) => Some((line, calculator.t_states as u32)),
        _ => None,
    }
}
