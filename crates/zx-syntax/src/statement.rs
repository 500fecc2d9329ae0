//! Statements.

use zx_model::Family;

use crate::lexer::Symbol;
use crate::parser::{Parser, Step};
use crate::{Ending, Hidden, Kind, Node, Place, Problem, Word};

impl Parser<'_> {
    /// One statement; on the ZX81, with all that follows THEN.
    pub fn statement(&mut self) -> Ending {
        loop {
            if self.at_end() {
                return self.ending();
            }
            let word = self.rest().first().and_then(|&code| Word::from_command_code(self.family, code));
            let Some(word) = word.filter(|word| word.is_command()) else {
                return Ending::Fault(self.fault(Problem::ExpectedCommand));
            };
            self.emit(Node::Begin(word));
            if word == Word::Rem {
                return Ending::Line;
            }
            self.advance();
            self.stack = match (self.family, word) {
                (Family::Zx81, Word::Print | Word::Lprint) => 0,
                (Family::Zx81, _) => 2,
                (_, Word::Let | Word::Print | Word::Lprint | Word::Randomize) => 6,
                (_, Word::Play | Word::Spectrum) => 0,
                _ => 4,
            };
            if let Err(fault) = self.command(word) {
                return Ending::Fault(fault);
            }
            match word {
                Word::If if self.family.is_zx81() => self.advance(),
                Word::If => return Ending::Statement,
                // The ZX81's editor does not look past a file's name.
                Word::Save | Word::Load if self.family.is_zx81() => return Ending::Line,
                _ => return self.ending(),
            }
        }
    }

    fn command(&mut self, word: Word) -> Step {
        use Word::*;
        let zx81 = self.family.is_zx81();
        match word {
            Let => return self.assignment(),
            If => return self.condition(),
            For => return self.for_loop(),
            Next => return self.loop_variable().map(|letter| self.emit(Node::Next(letter))),
            Print | Lprint => return self.print_items(),
            Read => return self.series(b',', Self::read_item).map(drop),
            Data | DefFn if !self.checking => {
                self.pass_statement();
                return Ok(());
            }
            Data => return self.series(b',', Self::expression).map(drop),
            DefFn => return self.definition(),
            Save | Load | Verify | Merge => return self.tape(word),
            OnErr => return self.on_err(),
            Play => return self.play(),
            Sound => return self.series(b';', Self::sound_item).map(drop),
            Reset => return self.reset(),
            Input if zx81 => return self.input_variable(),
            Input => self.separated(Self::input_item).map(drop)?,
            Dim => self.dim()?,
            GoTo | GoSub | Pause | Border | Close => self.number()?,
            Poke | Out | Beep | Unplot => self.two_numbers()?,
            Clear if zx81 => {}
            Run | Randomize | Clear | Restore => self.number_or(0)?,
            List | Llist => self.list_operands()?,
            Ink | Paper | Flash | Bright | Inverse | Over => self.colour(word)?,
            Plot | Draw | Circle => {
                self.graphic_colours()?;
                self.two_numbers()?;
                if word == Circle {
                    self.expect_char(b',')?;
                    self.number()?;
                } else if word == Draw && self.accept_char(b',') {
                    return self.number().map(|()| self.emit(Node::Arc));
                }
            }
            Open => {
                self.number()?;
                self.expect_char(b',')?;
                self.expression_of(Kind::String)?;
                if self.family == Family::Ts2068 && self.checking && self.accept_char(b',') {
                    self.pass_statement();
                }
            }
            Cat | Format | Move | Erase => return self.device(word),
            Delete => {
                if self.peek() == Symbol::Char(b',') {
                    self.emit(Node::Default(1));
                } else {
                    self.number()?;
                }
                self.expect_char(b',')?;
                self.number_or(9999)?;
            }
            _ => {}
        }
        self.emit(Node::Command(word));
        Ok(())
    }

    fn number_or(&mut self, default: u16) -> Step {
        if self.at_end() {
            self.emit(Node::Default(default));
            return Ok(());
        }
        self.number()
    }

    fn target(&mut self) -> Step<(Place, Kind)> {
        let (place, kind) = self.variable()?;
        self.emit(Node::Target(place.clone()));
        Ok((place, kind))
    }

    fn assignment(&mut self) -> Step {
        let (place, kind) = self.target()?;
        self.expect_char(b'=')?;
        self.expression_of(kind)?;
        self.emit(Node::Assign(place));
        Ok(())
    }

    /// Leaves the scan on THEN, which separates statements as a colon does.
    fn condition(&mut self) -> Step {
        self.number()?;
        self.expect_word(Word::Then)?;
        self.at -= 1;
        self.emit(Node::Then);
        Ok(())
    }

    fn loop_variable(&mut self) -> Step<u8> {
        self.peek();
        let string = self.fault(Problem::ExpectedNumber);
        match self.short_name()? {
            (_, Kind::String) => Err(string),
            _ if self.peek() == Symbol::Char(b'(') => Err(self.fault(Problem::Expected("a variable, not an array"))),
            (letter, Kind::Number) => Ok(letter),
        }
    }

    fn for_loop(&mut self) -> Step {
        let letter = self.loop_variable()?;
        self.expect_char(b'=')?;
        self.number()?;
        self.expect_word(Word::To)?;
        self.number()?;
        if self.accept_word(Word::Step) {
            self.number()?;
        } else {
            self.emit(Node::Default(1));
        }
        self.emit(Node::For(letter));
        Ok(())
    }

    fn dim(&mut self) -> Step {
        let (letter, kind) = self.short_name()?;
        self.expect_char(b'(')?;
        self.emit(Node::OpenDim(letter, kind));
        self.subscripts(|_, _| Node::Dimension)
    }

    fn separator(&mut self) -> bool {
        let node = match self.peek() {
            Symbol::Char(b';') => Node::Semicolon,
            Symbol::Char(b',') => Node::Comma,
            Symbol::Char(b'\'') => Node::NewLine,
            _ => return false,
        };
        self.advance();
        self.emit(node);
        true
    }

    fn at_end_of_items(&mut self) -> bool {
        self.at_end() || (self.peek() == Symbol::Char(b')') && !self.family.is_zx81())
    }

    /// Items between separators. Tells whether a separator came last.
    fn separated(&mut self, item: fn(&mut Self) -> Step) -> Step<bool> {
        let mut separated = self.separator();
        loop {
            while separated {
                if self.at_end_of_items() {
                    return Ok(true);
                }
                separated = self.separator();
            }
            item(self)?;
            separated = self.separator();
            if !separated {
                return Ok(false);
            }
        }
    }

    fn print_items(&mut self) -> Step {
        let stays_on_row = !self.at_end_of_items() && self.separated(Self::print_item)?;
        if !stays_on_row && (self.family.is_zx81() || self.peek() != Symbol::Char(b')')) {
            self.emit(Node::NewLine);
        }
        Ok(())
    }

    fn print_item(&mut self) -> Step {
        let node = if self.accept_word(Word::At) {
            self.deeper(4, Self::two_numbers).map(|()| Node::At)
        } else if self.accept_word(Word::Tab) {
            self.deeper(2, Self::number).map(|()| Node::Tab)
        } else if let Some(word) = self.colour_word() {
            return self.colour(word);
        } else if self.accept_char(b'#') {
            self.number().map(|()| Node::Stream)
        } else {
            self.expression().map(Node::Print)
        }?;
        self.emit(node);
        Ok(())
    }

    fn colour_word(&mut self) -> Option<Word> {
        use Word::*;
        let Symbol::Word(word @ (Ink | Paper | Flash | Bright | Inverse | Over)) = self.peek() else { return None };
        self.advance();
        Some(word)
    }

    fn colour(&mut self, word: Word) -> Step {
        self.deeper(6, Self::number)?;
        self.emit(Node::Colour(word));
        Ok(())
    }

    fn graphic_colours(&mut self) -> Step {
        while let Some(word) = self.colour_word() {
            self.colour(word)?;
            if !self.accept_char(b';') && !self.accept_char(b',') {
                return Err(self.fault(Problem::Expected("a semicolon or a comma")));
            }
        }
        Ok(())
    }

    fn input_item(&mut self) -> Step {
        if self.accept_char(b'(') {
            self.print_items()?;
            return self.expect_char(b')');
        }
        if self.accept_word(Word::Line) {
            self.peek();
            let numeric = self.fault(Problem::ExpectedString);
            let (place, Kind::String) = self.target()? else { return Err(numeric) };
            self.emit(Node::InputLine(place));
            return Ok(());
        }
        match self.peek() {
            Symbol::Char(ascii) if ascii.is_ascii_alphabetic() => self.input_variable(),
            _ => self.print_item(),
        }
    }

    fn input_variable(&mut self) -> Step {
        let (place, kind) = self.target()?;
        self.emit(Node::Input(place, kind));
        Ok(())
    }

    fn list_operands(&mut self) -> Step {
        if !self.accept_char(b'#') {
            return self.number_or(0);
        }
        self.number()?;
        self.emit(Node::Stream);
        if self.accept_char(b';') || self.accept_char(b',') {
            return self.number();
        }
        self.emit(Node::Default(0));
        Ok(())
    }

    /// One item or more, with a sign between them. Returns how many there are.
    fn series<T>(&mut self, sign: u8, item: fn(&mut Self) -> Step<T>) -> Step<usize> {
        let mut count = 0;
        while count == 0 || self.accept_char(sign) {
            item(self)?;
            count += 1;
        }
        Ok(count)
    }

    fn read_item(&mut self) -> Step {
        let (place, kind) = self.target()?;
        self.emit(Node::Read(place, kind));
        Ok(())
    }

    fn definition(&mut self) -> Step {
        let (_, kind) = self.short_name()?;
        self.expect_char(b'(')?;
        let mut more = self.peek() != Symbol::Char(b')');
        while more {
            self.peek();
            let after_letter = self.at + 1;
            let (_, kind) = self.short_name()?;
            self.hidden.push((if kind == Kind::String { self.at } else { after_letter }, Hidden::Argument));
            more = self.accept_char(b',');
        }
        self.expect_char(b')')?;
        self.expect_char(b'=')?;
        self.expression_of(kind)
    }

    fn on_err(&mut self) -> Step {
        let Symbol::Word(word @ (Word::GoTo | Word::Continue | Word::Reset)) = self.peek() else {
            return Err(self.fault(Problem::Expected("GO TO, CONTINUE or RESET")));
        };
        self.advance();
        if word == Word::GoTo {
            self.number()?;
        }
        self.emit(Node::OnErr(word));
        Ok(())
    }

    fn sound_item(&mut self) -> Step {
        self.two_numbers()?;
        self.emit(Node::Command(Word::Sound));
        Ok(())
    }

    fn reset(&mut self) -> Step {
        if self.accept_char(b'#') {
            self.number()?;
            self.emit(Node::ResetStream);
        } else {
            self.accept_char(b'*');
        }
        Ok(())
    }

    fn play(&mut self) -> Step {
        let count = self.series(b',', |parser| parser.expression_of(Kind::String))?;
        self.emit(Node::Play(count));
        Ok(())
    }

    /// Takes the `!` after a command, if there is one.
    pub fn accept_ram_disk(&mut self, word: Word) -> bool {
        let is_there = self.family == Family::Spectrum && self.accept_char(b'!');
        if is_there {
            self.emit(Node::RamDisk(word));
        }
        is_there
    }

    /// CAT, FORMAT, MOVE and ERASE. The TS2068 takes a name, a comma and then anything.
    fn device(&mut self, word: Word) -> Step {
        if self.family == Family::Ts2068 {
            return self.device_operands(word);
        }
        if matches!(word, Word::Cat | Word::Erase) && self.accept_ram_disk(word) {
            if word == Word::Erase {
                self.expression_of(Kind::String)?;
            }
            self.emit(Node::Command(word));
            return Ok(());
        }
        if word != Word::Cat {
            self.expression_of(Kind::String)?;
        }
        if word == Word::Format && self.accept_char(b';') {
            self.emit(Node::BaudRate);
            return self.number().map(|()| self.emit(Node::Command(word)));
        }
        if word == Word::Move {
            self.expect_char(b',')?;
            self.expression_of(Kind::String)?;
        }
        self.emit(Node::NoDevice(word));
        Ok(())
    }

    pub fn device_operands(&mut self, word: Word) -> Step {
        self.expression_of(Kind::String)?;
        self.expect_char(b',')?;
        self.pass_statement();
        self.emit(Node::NoDevice(word));
        Ok(())
    }
}
