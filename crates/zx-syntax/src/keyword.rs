//! The keywords, each described once for all three machines.

use zx_model::Family;

macro_rules! words {
    ($($word:ident $text:literal $spectrum:literal $zx81:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Word { $($word,)* }

        const RECORDS: &[Record] = &[$(Record { word: Word::$word, text: $text, spectrum: $spectrum, zx81: $zx81 },)*];
    };
}

/// A code of 0 means that the machine lacks the word. Spectrum codes under 128 are the TS2068's additions.
struct Record {
    word: Word,
    text: &'static str,
    spectrum: u8,
    zx81: u8,
}

words! {
    Spectrum "SPECTRUM" 163 0,
    Play "PLAY" 164 0,
    Rnd "RND" 165 64,
    Inkey "INKEY$" 166 65,
    Pi "PI" 167 66,
    Fn "FN" 168 0,
    Point "POINT" 169 0,
    Screen "SCREEN$" 170 0,
    Attr "ATTR" 171 0,
    At "AT" 172 193,
    Tab "TAB" 173 194,
    ValString "VAL$" 174 0,
    Code "CODE" 175 196,
    Val "VAL" 176 197,
    Len "LEN" 177 198,
    Sin "SIN" 178 199,
    Cos "COS" 179 200,
    Tan "TAN" 180 201,
    Asn "ASN" 181 202,
    Acs "ACS" 182 203,
    Atn "ATN" 183 204,
    Ln "LN" 184 205,
    Exp "EXP" 185 206,
    Int "INT" 186 207,
    Sqr "SQR" 187 208,
    Sgn "SGN" 188 209,
    Abs "ABS" 189 210,
    Peek "PEEK" 190 211,
    In "IN" 191 0,
    Usr "USR" 192 212,
    Str "STR$" 193 213,
    Chr "CHR$" 194 214,
    Not "NOT" 195 215,
    Bin "BIN" 196 0,
    Or "OR" 197 217,
    And "AND" 198 218,
    LessOrEqual "<=" 199 219,
    GreaterOrEqual ">=" 200 220,
    NotEqual "<>" 201 221,
    Line "LINE" 202 0,
    Then "THEN" 203 222,
    To "TO" 204 223,
    Step "STEP" 205 224,
    DefFn "DEF FN" 206 0,
    Cat "CAT" 207 0,
    Format "FORMAT" 208 0,
    Move "MOVE" 209 0,
    Erase "ERASE" 210 0,
    Open "OPEN #" 211 0,
    Close "CLOSE #" 212 0,
    Merge "MERGE" 213 0,
    Verify "VERIFY" 214 0,
    Beep "BEEP" 215 0,
    Circle "CIRCLE" 216 0,
    Ink "INK" 217 0,
    Paper "PAPER" 218 0,
    Flash "FLASH" 219 0,
    Bright "BRIGHT" 220 0,
    Inverse "INVERSE" 221 0,
    Over "OVER" 222 0,
    Out "OUT" 223 0,
    Lprint "LPRINT" 224 225,
    Llist "LLIST" 225 226,
    Stop "STOP" 226 227,
    Read "READ" 227 0,
    Data "DATA" 228 0,
    Restore "RESTORE" 229 0,
    New "NEW" 230 230,
    Border "BORDER" 231 0,
    Continue "CONTINUE" 232 232,
    Dim "DIM" 233 233,
    Rem "REM" 234 234,
    For "FOR" 235 235,
    GoTo "GO TO" 236 236,
    GoSub "GO SUB" 237 237,
    Input "INPUT" 238 238,
    Load "LOAD" 239 239,
    List "LIST" 240 240,
    Let "LET" 241 241,
    Pause "PAUSE" 242 242,
    Next "NEXT" 243 243,
    Poke "POKE" 244 244,
    Print "PRINT" 245 245,
    Plot "PLOT" 246 246,
    Run "RUN" 247 247,
    Save "SAVE" 248 248,
    Randomize "RANDOMIZE" 249 249,
    If "IF" 250 250,
    Cls "CLS" 251 251,
    Draw "DRAW" 252 0,
    Clear "CLEAR" 253 253,
    Return "RETURN" 254 254,
    Copy "COPY" 255 255,
    Delete "DELETE" 12 0,
    OnErr "ON ERR" 123 0,
    Stick "STICK" 124 0,
    Sound "SOUND" 125 0,
    Free "FREE" 126 0,
    Reset "RESET" 127 0,
    Power "**" 0 216,
    Slow "SLOW" 0 228,
    Fast "FAST" 0 229,
    Scroll "SCROLL" 0 231,
    Unplot "UNPLOT" 0 252,
}

const fn by_code(family: Family) -> [Option<Word>; 256] {
    let mut table = [None; 256];
    let mut at = 0;
    while at < RECORDS.len() {
        if let Some(code) = RECORDS[at].word.code(family)
            && RECORDS[at].word.is_reserved(family)
        {
            table[code as usize] = Some(RECORDS[at].word);
        }
        at += 1;
    }
    table
}

static BY_CODE: [[Option<Word>; 256]; 3] = [by_code(Family::Zx81), by_code(Family::Spectrum), by_code(Family::Ts2068)];

impl Word {
    pub fn all() -> impl Iterator<Item = Word> {
        RECORDS.iter().map(|record| record.word)
    }

    /// The keyword that `code` can stand for. The TS2068's own six share their codes with characters. PLAY and
    /// SPECTRUM are left to [`Word::from_command_code`].
    pub fn from_code(family: Family, code: u8) -> Option<Word> {
        BY_CODE[family as usize][usize::from(code)]
    }

    /// The keyword for the code that begins a statement, where PLAY and SPECTRUM count too.
    pub fn from_command_code(family: Family, code: u8) -> Option<Word> {
        let of_128 = || [Word::Spectrum, Word::Play].into_iter().find(|word| word.code(family) == Some(code));
        Word::from_code(family, code).or_else(of_128)
    }

    /// The keyword that `code` stands for outside a string, given the code before it in its line.
    pub fn from_code_after(family: Family, previous: Option<u8>, code: u8) -> Option<Word> {
        let begins_statement = previous.is_none_or(|last| last == b':' || Word::Then.code(family) == Some(last));
        if begins_statement { Word::from_command_code(family, code) } else { Word::from_code(family, code) }
    }

    /// Whether this machine takes it for a keyword wherever it stands, so that it cannot be a name.
    pub const fn is_reserved(self, family: Family) -> bool {
        self.code(family).is_some() && !self.shares_udg_code()
    }

    /// Whether it is one of the Spectrum 128's two keywords. They have the codes of the last two UDGs, and so are
    /// keywords only at the start of a statement.
    pub const fn shares_udg_code(self) -> bool {
        matches!(self, Word::Spectrum | Word::Play)
    }

    /// The token, if this machine has the word.
    pub const fn code(self, family: Family) -> Option<u8> {
        let record = &RECORDS[self as usize];
        match family {
            Family::Zx81 if record.zx81 != 0 => Some(record.zx81),
            Family::Spectrum if record.spectrum >= 128 => Some(record.spectrum),
            Family::Ts2068 if record.spectrum != 0 && !self.shares_udg_code() => Some(record.spectrum),
            Family::Zx81 | Family::Spectrum | Family::Ts2068 => None,
        }
    }

    pub fn text(self, family: Family) -> &'static str {
        match (family, self) {
            (Family::Zx81, Word::GoTo) => "GOTO",
            (Family::Zx81, Word::GoSub) => "GOSUB",
            (Family::Zx81, Word::Continue) => "CONT",
            (Family::Zx81, Word::Randomize) => "RAND",
            _ => RECORDS[self as usize].text,
        }
    }

    pub fn is_command(self) -> bool {
        let record = &RECORDS[self as usize];
        record.spectrum >= 206
            || record.zx81 >= 225
            || self.shares_udg_code()
            || matches!(self, Word::Delete | Word::OnErr | Word::Sound | Word::Reset)
    }

    /// Whether LIST puts a space before the word, unless one is there already.
    pub fn has_leading_space(self, family: Family) -> bool {
        let first_spaced = if family.is_zx81() { 217 } else { 197 };
        let spaced = self.code(family).is_some_and(|code| code >= first_spaced || (!family.is_zx81() && code < 128));
        (spaced || self.shares_udg_code()) && self.text(family).starts_with(|c: char| c.is_ascii_alphabetic())
    }

    pub fn has_trailing_space(self, family: Family) -> bool {
        !matches!(self, Word::Rnd | Word::Inkey | Word::Pi)
            && self.text(family).ends_with(|c: char| c.is_ascii_alphabetic() || c == '$')
    }
}
