//! The directives that completion offers after a `#`.

/// Each has an example, which begins with its name, and its meaning.
pub const DIRECTIVES: [(&str, &str); 24] = [
    ("machine spectrum", "The computer that the listing is for"),
    ("ram 16K", "How much memory that computer has"),
    ("low-ram", "Gives a ZX81 RAM from 8192 to 16383"),
    ("issue2", "Gives a Spectrum the keyboard port of an Issue 2"),
    ("speed 2", "How fast a live run goes"),
    ("controls left=o right=p fire=space", "The keys that the arrows and a gamepad press"),
    ("dialect zxrun", "Which tool's conventions the text follows"),
    ("autostart 10", "The line at which the program starts itself"),
    ("exact", "Stores the lines just as they come"),
    ("bytes 000A0200EA0D", "Bytes that stand between the lines"),
    ("variables 610000010000", "Saved variables, as they are stored"),
    ("name \"Rocks\"", "The program's name on tape"),
    ("include \"sprites.bas\"", "Reads another file of BASIC in this place"),
    ("const LIVES = 3", "Names a value, which is then used after an @"),
    ("screen \"title.png\"", "A picture that is on the screen at the start"),
    ("font \"tall.png\"", "A character set"),
    ("udg \"ships.png\"", "User-defined graphics"),
    ("code \"level.bin\" at 50000", "A file of assembler or of bytes, to go in memory"),
    ("asm", "Begins assembler within the listing"),
    ("endasm", "Ends assembler within the listing"),
    ("array \"scores.csv\" as s()", "An array that exists at the start"),
    ("system \"system.asm\"", "The program's own system variables"),
    ("snapshot \"state.szx\"", "The snapshot that the parts go into"),
    ("tape code \"level.bin\" at 40000", "Puts a block or a signal on the tape"),
];
