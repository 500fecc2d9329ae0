//! The table of operations. `Op`, the choice of superinstructions and the inner loop's dispatch are all made from it.
//!
//! The compiler emits only plain operations, and plain mode runs nothing else. A superinstruction then takes the place
//! of the first operation of its pattern, and does the work of the whole pattern. The other operations stay where they
//! are, so an error is traced to the operation that gave it, and a fast path has something to fall back on.
//!
//! In each section the first row that matches wins. `Hold(_)` keeps a value only until the next `_` of its pattern,
//! which needs no register.

/// Passes the table to the macro `$reader`.
macro_rules! with_table {
    ($reader:ident) => { $reader! {
        plain {
            /// Puts the first `count` registers on the stack, and then perhaps the accumulator.
            Spill(count: Held, has_top: bool);
            Push;
            /// Takes the accumulator from the stack, and then the first `count` registers.
            Reload(count: Held);
            /// Takes the first register from the stack.
            Fetch;
            Hold(register: Held);
            Unhold(register: Held);
            Constant(value: Number);
            Variable(slot: SlotId);
            /// Loads a function's argument, which stands in its DEF FN.
            Parameter(at: u16);
            StoreParameter(at: u16);
            Store(slot: SlotId);
            /// Sets DEST for a value that may look at it. `name` is the address of the name in the line.
            TargetVariable(slot: SlotId, name: u16);

            Add(left: Held);
            Subtract(left: Held);
            Multiply(left: Held);
            Divide(left: Held);
            Power(left: Held);
            Compare(how: Comparison, left: Held);
            And(left: Held);
            Or(left: Held);
            Not;
            Negate;
            Int;
            Abs;
            Sgn;
            Pi;
            Rnd;
            Series(word: Word);

            /// Begins an element with any subscripts.
            OpenArray(slot: SlotId);
            Subscript(follows: Follows);
            CloseArray;
            TargetInArray;
            /// Begins an element that has one or two subscripts of simple arithmetic. Plain mode uses `OpenArray`.
            FindArray(slot: SlotId);
            Element;
            TargetElement;
            Row;
            GridElement;
            TargetGridElement;
            StoreElement;

            String(slot: SlotId);
            TargetString(slot: SlotId);
            OpenString(slot: SlotId);
            OpenSlice;
            Index(follows: Follows);
            SliceFromStart;
            SliceTo;
            SliceToEnd;
            TargetSlice;
            Length;
            Code;
            StringAnd(left: Held);
            CompareStrings(how: Comparison, left: Held);

            End;
            SkipLine;
            /// IF on the Spectrum, where THEN begins a new statement.
            Branch;
            /// IF on the ZX81, where THEN begins no statement. `cost` is that of what follows, up to any further THEN.
            Guard(cost: u32);
            GoTo;
            GoSub;
            Return;
            Next(slot: SlotId);

            /// Leaves the inner loop for an action. `stack` is the bytes of machine stack that the ROM would have in use.
            Act(action: Action, stack: u16);
        }

        // Each of these runs the code of its pattern's operations, with no dispatch between them.
        fused {
            // Operands for an action.
            PushConstants(a: Number, b: [u8; 5]) = [Constant(a), Hold(_), Constant(b), Spill(1, true)];
            PushVariables(a: SlotId, b: SlotId) = [Variable(a), Hold(_), Variable(b), Spill(1, true)];
            PushConstantAndVariable(a: Number, b: SlotId) = [Constant(a), Hold(_), Variable(b), Spill(1, true)];
            PushVariableAndConstant(a: SlotId, b: Number) = [Variable(a), Hold(_), Constant(b), Spill(1, true)];
            PushConstant(a: Number) = [Constant(a), Push];
            PushVariable(a: SlotId) = [Variable(a), Push];

            // Conditions.
            IfVariableAndConstant(a: SlotId, b: Number, how: Comparison) =
                [Variable(a), Hold(_), Constant(b), Compare(how, _), Branch];
            IfStringAndText(string: SlotId, b: Number, how: Comparison) =
                [String(string), Hold(_), Constant(b), CompareStrings(how, _), Branch];
            IfVariable(b: SlotId, how: Comparison) = [Hold(_), Variable(b), Compare(how, _), Branch];
            IfConstant(b: Number, how: Comparison) = [Hold(_), Constant(b), Compare(how, _), Branch];
            IfText(b: Number, how: Comparison) = [Hold(_), Constant(b), CompareStrings(how, _), Branch];
            If(how: Comparison, left: Held) = [Compare(how, left), Branch];
            IfBoth(left: Held) = [And(left), Branch];
            IfEither(left: Held) = [Or(left), Branch];
            IfStrings(how: Comparison, left: Held) = [CompareStrings(how, left), Branch];

            // Assignments.
            LetVariableAddConstant(a: SlotId, b: Number, to: SlotId) =
                [Variable(a), Hold(_), Constant(b), Add(_), Store(to), End];
            LetVariableSubtractConstant(a: SlotId, b: Number, to: SlotId) =
                [Variable(a), Hold(_), Constant(b), Subtract(_), Store(to), End];
            LetVariable(a: SlotId, to: SlotId) = [Variable(a), Store(to), End];
            LetConstant(a: Number, to: SlotId) = [Constant(a), Store(to), End];
            LetAdd(left: Held, to: SlotId) = [Add(left), Store(to), End];
            LetElementConstant(a: Number) = [Constant(a), StoreElement, End];
            Let(to: SlotId) = [Store(to), End];
            LetElement = [StoreElement, End];

            // Elements.
            HoldRowAbove(array: SlotId, held: Held, a: SlotId, b: Number) =
                [FindArray(array), Hold(held), Variable(a), Hold(_), Constant(b), Subtract(_), Row];
            HoldRowBelow(array: SlotId, held: Held, a: SlotId, b: Number) =
                [FindArray(array), Hold(held), Variable(a), Hold(_), Constant(b), Add(_), Row];
            TargetElementAfter(array: SlotId, a: SlotId, b: Number) =
                [FindArray(array), Variable(a), Hold(_), Constant(b), Add(_), TargetElement];
            GridElementAt(a: SlotId) = [Variable(a), GridElement];
            TargetGridElementAt(a: SlotId) = [Variable(a), TargetGridElement];
            HoldElementAt(array: SlotId, held: Held, a: SlotId) = [FindArray(array), Hold(held), Variable(a), Element];
            HoldRowAt(array: SlotId, held: Held, a: SlotId) = [FindArray(array), Hold(held), Variable(a), Row];
            ElementAt(array: SlotId, a: SlotId) = [FindArray(array), Variable(a), Element];
            TargetElementAt(array: SlotId, a: SlotId) = [FindArray(array), Variable(a), TargetElement];
            RowAt(array: SlotId, a: SlotId) = [FindArray(array), Variable(a), Row];
            GridElementAtConstant(a: Number) = [Constant(a), GridElement];
            AddGridElement(left: Held) = [GridElement, Add(left)];

            // Operators.
            HoldVariableAddConstant(held: Held, a: SlotId, b: Number) =
                [Hold(held), Variable(a), Hold(_), Constant(b), Add(_)];
            HoldVariableSubtractConstant(held: Held, a: SlotId, b: Number) =
                [Hold(held), Variable(a), Hold(_), Constant(b), Subtract(_)];
            HoldVariableMultiplyVariable(held: Held, a: SlotId, b: SlotId) =
                [Hold(held), Variable(a), Hold(_), Variable(b), Multiply(_)];
            HoldVariableCompareConstant(held: Held, a: SlotId, b: Number, how: Comparison) =
                [Hold(held), Variable(a), Hold(_), Constant(b), Compare(how, _)];
            HoldConstantMultiplyVariable(held: Held, a: Number, b: SlotId) =
                [Hold(held), Constant(a), Hold(_), Variable(b), Multiply(_)];
            HoldStringCompareText(held: Held, string: SlotId, b: Number, how: Comparison) =
                [Hold(held), String(string), Hold(_), Constant(b), CompareStrings(how, _)];
            VariableAddConstant(a: SlotId, b: Number) = [Variable(a), Hold(_), Constant(b), Add(_)];
            VariableAddVariable(a: SlotId, b: SlotId) = [Variable(a), Hold(_), Variable(b), Add(_)];
            VariableSubtractConstant(a: SlotId, b: Number) = [Variable(a), Hold(_), Constant(b), Subtract(_)];
            VariableCompareConstant(a: SlotId, b: Number, how: Comparison) =
                [Variable(a), Hold(_), Constant(b), Compare(how, _)];
            AddConstant(b: Number) = [Hold(_), Constant(b), Add(_)];
            AddVariable(b: SlotId) = [Hold(_), Variable(b), Add(_)];
            SubtractConstant(b: Number) = [Hold(_), Constant(b), Subtract(_)];
            SubtractVariable(b: SlotId) = [Hold(_), Variable(b), Subtract(_)];
            MultiplyConstant(b: Number) = [Hold(_), Constant(b), Multiply(_)];
            MultiplyVariable(b: SlotId) = [Hold(_), Variable(b), Multiply(_)];
            DivideConstant(b: Number) = [Hold(_), Constant(b), Divide(_)];
            CompareConstant(b: Number, how: Comparison) = [Hold(_), Constant(b), Compare(how, _)];
            CompareVariable(b: SlotId, how: Comparison) = [Hold(_), Variable(b), Compare(how, _)];
            CompareText(b: Number, how: Comparison) = [Hold(_), Constant(b), CompareStrings(how, _)];

            // Operands.
            HoldConstant(held: Held, a: Number) = [Hold(held), Constant(a)];
            HoldVariable(held: Held, a: SlotId) = [Hold(held), Variable(a)];
            HoldString(held: Held, string: SlotId) = [Hold(held), String(string)];
        }

        // Each of these has code of its own, which always does the work. A condition's function is also given the family.
        specialised {
            GoToLine(line: u16, cost: u32) = [Constant(value), GoTo] if let Some((line, cost)) = fixed_line(value);
            GoSubLine(line: u16, cost: u32) = [Constant(value), GoSub] if let Some((line, cost)) = fixed_line(value);
            NextInteger(slot: SlotId) = [Next(slot)];
        }

        // Each of these has code of its own for the usual case, and goes on with any operations after `then` as a fused
        // one does. In any other case it changes nothing, and the plain operations run.
        fast_paths {
            IfKey(held: Held, how: Comparison, text: Number) =
                [Spill(held, false), Act(Function(Word::Inkey), _), Reload(_)]
                then [Hold(_), Constant(text), CompareStrings(how, _), Branch] by inkey();
            Inkey(held: Held) = [Spill(held, false), Act(Function(Word::Inkey), _), Reload(_)] by inkey();
            Peek(held: Held) = [Spill(held, true), Act(Function(Word::Peek), _), Reload(_)] by peek();
            Chr(held: Held, stack: u16) =
                [Spill(held, true), Act(Function(Word::Chr), stack), Reload(_)] by chr(held, stack);
            Val(held: Held, stack: u16) =
                [Spill(held, true), Act(Function(Word::Val), stack), Reload(_)] by val(held, stack);
            Concatenate(held: Held, stack: u16) =
                [Spill(held, true), Act(Action::Concatenate, stack), Reload(_)] by concatenate(held, stack);
            Read(held: Held, kind: Kind) = [Spill(held, false), Act(Action::Read(kind), _), Reload(_)] by read(kind);
            Poke = [Spill(1, true), Act(Command(Word::Poke), _)] by poke();
            For(letter: u8) = [Spill(2, true), Act(Action::For(letter), _)] by begin_loop(letter);
            AssignString(slot: SlotId) =
                [Spill(0, true), Act(Action::AssignString(slot), _)] then [End] by assign_string(slot);
            Slice(string: SlotId, index: SlotId, follows: Follows) =
                [OpenString(string), Variable(index), Index(follows)] by start_slice(string, index, follows);
        }
    }};
}

/// Counts the names of operations.
macro_rules! count {
    ($($op:ident)*) => { [$(stringify!($op)),*].len() };
}

pub(crate) use {count, with_table};
