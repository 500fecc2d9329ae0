// The course: from PRINT to a small game, and a bug that is found by stepping back.

/** What has been seen of the run that is going on. */
export interface Seen {
  /** The listing, in capitals and without its spaces. */
  code: string;
  screen: string[];
  variables: Map<string, string>;
  hasEnded: boolean;
  hasSounded: boolean;
  /** At any time in this lesson. */
  hasSteppedBack: boolean;
  /** The pixels that the first graphic has, as it is now. */
  pixels: number;
}

export interface Lesson {
  title: string;
  /** Each is Markdown. The last is the task. */
  paragraphs: string[];
  start: string;
  /** What "Show me" puts in the editor. */
  solution: string;
  hasSprite?: boolean;
  isDone(seen: Seen): boolean;
  /** What is said once it is done. */
  praise: string;
}

export const SPRITE_FILE = "sprites.udg";
/** A basket. */
export const SPRITE = [0x00, 0x81, 0x81, 0xff, 0xab, 0xd5, 0x6a, 0x3c];

function listing(...lines: string[]): string {
  return lines.toSorted((a, b) => (parseInt(a) || 0) - (parseInt(b) || 0)).join("\n") + "\n";
}

function shows({ screen }: Seen, text: string): boolean {
  return screen.some((row) => row.toUpperCase().includes(text.toUpperCase()));
}

function numberIn({ variables }: Seen, name: string): number {
  return parseFloat(variables.get(name) ?? "");
}

const UDG = `#udg "${SPRITE_FILE}"`;
const APPLES = ["10 LET apples=5", '30 PRINT "I have ";apples;" apples"'];
const NAME = ['10 PRINT "What is your name?"', "20 INPUT n$"];
const GUESS = [
  '10 PRINT "Guess my number, from 1 to 9"',
  "20 INPUT guess",
  '30 IF guess<7 THEN PRINT "Higher"',
  '40 IF guess>7 THEN PRINT "Lower"',
  "60 GO TO 20",
];
const BASKET = [
  UDG,
  "10 LET x=15",
  '40 IF INKEY$="o" AND x>1 THEN LET x=x-1',
  '60 PRINT AT 20,x-1;" \\a "',
  "70 PAUSE 3",
];
const RIGHT = '50 IF INKEY$="p" AND x<30 THEN LET x=x+1';
const GAME = [
  ...BASKET,
  RIGHT,
  "15 LET c=15: LET score=0",
  "20 FOR r=2 TO 19",
  '30 PRINT AT r-1,c;" ";AT r,c; INK 2;"*"',
  "80 NEXT r",
  '100 PRINT AT 19,c;" ";AT 0,0;"Score ";score',
  "110 LET c=1+INT (RND*30)",
  "120 GO TO 20",
];
const CATCH = "90 IF x=c THEN LET score=score+1";
const SHARES = [
  "10 LET sweets=12",
  "20 LET friends=3",
  '30 PRINT "One more friend comes"',
  '50 PRINT "Each gets ";sweets/friends',
];

export const LESSONS: Lesson[] = [
  {
    title: "Say something",
    paragraphs: [
      "A program is a list of instructions for a computer. This one has a single line. `PRINT` puts on the screen whatever stands between the quotes.",
      "Change `Hello` to words of your own, keep the quotes, and press Run.",
    ],
    start: listing('10 PRINT "Hello"'),
    solution: listing('10 PRINT "My first program"'),
    isDone: (seen) => seen.hasEnded && !["", "Hello"].includes(seen.screen[0]?.trim() ?? ""),
    praise: "That is a program. `0 OK` at the foot of the screen means that it ran to its end.",
  },
  {
    title: "One line after another",
    paragraphs: [
      "Each line begins with a number, and the computer goes through them from the lowest. Without quotes, `PRINT` works a sum out. Its sign for times is `*`.",
      "Add the line `20 PRINT 6*7` under the first, and press Run.",
    ],
    start: listing('10 PRINT "Six sevens are"'),
    solution: listing('10 PRINT "Six sevens are"', "20 PRINT 6*7"),
    isDone: (seen) => shows(seen, "42") && !seen.code.includes("42"),
    praise: "The lines go up in tens so that you can put others between them later.",
  },
  {
    title: "Remember a number",
    paragraphs: [
      "`LET` gives a number a name, which is then called a variable. `LET apples=apples+1` takes what the variable holds, adds one, and puts that back.",
      "Between the two lines, write a line 20 that adds three apples. Run it.",
    ],
    start: listing(...APPLES),
    solution: listing(...APPLES, "20 LET apples=apples+3"),
    isDone: (seen) => numberIn(seen, "apples") === 8 && /APPLES\+|\+APPLES/.test(seen.code),
    praise: "A game keeps its score, its lives and the place of everything in variables.",
  },
  {
    title: "Ask a question",
    paragraphs: [
      "`INPUT` waits for you to type something and press Enter. A variable whose name ends in `$` holds text. In a `PRINT`, a `;` joins one thing to the next.",
      'Add `30 PRINT "Hello, ";n$`. Run it, type your name and press Enter.',
    ],
    start: listing(...NAME),
    solution: listing(...NAME, '30 PRINT "Hello, ";n$'),
    isDone(seen) {
      const name = seen.variables.get("n$")?.slice(1, -1).trim().slice(0, 8);
      return seen.hasEnded && !!name && /PRINT.*N\$/.test(seen.code) && shows(seen, name);
    },
    praise: "Now the program does something different for each person who runs it.",
  },
  {
    title: "Do it again",
    paragraphs: [
      "The lines between `FOR` and `NEXT` are a loop. They run once for each number that `FOR` counts, and the variable `n` holds that number.",
      "Make this print the seven times table, as far as ten sevens.",
    ],
    start: listing("10 FOR n=1 TO 3", "20 PRINT n*2", "30 NEXT n"),
    solution: listing("10 FOR n=1 TO 10", "20 PRINT n*7", "30 NEXT n"),
    isDone: (seen) => ["14", "49", "63", "70"].every((number) => shows(seen, number)),
    praise: "Press Debug and then Step, again and again, to watch the loop go round.",
  },
  {
    title: "Decide",
    paragraphs: [
      "`IF` does the rest of its line only when its test is true. `<` means less than, and `>` more than. `GO TO` jumps to another line, so this program asks for ever.",
      'Add `50 IF guess=7 THEN PRINT "Yes!": STOP`. Run it, and guess until you win.',
    ],
    start: listing(...GUESS),
    solution: listing(...GUESS, '50 IF guess=7 THEN PRINT "Yes!": STOP'),
    isDone: (seen) => seen.hasEnded && numberIn(seen, "guess") === 7 && /IFGUESS=7|IF7=GUESS/.test(seen.code),
    praise: "A colon puts two instructions on one line. To stop any program, click on its screen and press Esc.",
  },
  {
    title: "Anywhere, in colour",
    paragraphs: [
      "The screen has rows from 0 to 21, and columns from 0 to 31. `AT` chooses a row and then a column. `INK` chooses a colour, from 0 to 7.",
      "Move the star to the middle, at row 10 and column 15. Try another colour too.",
    ],
    start: listing('10 PRINT AT 2,3; INK 2;"*"'),
    solution: listing('10 PRINT AT 10,15; INK 1;"*"'),
    isDone: ({ screen }) => (screen[10]?.[15] ?? " ") !== " ",
    praise: "To move a thing, a game prints a space over it and prints it again nearby.",
  },
  {
    title: "Draw a sprite",
    paragraphs: [
      `A sprite is a small picture that a game moves about. This program has a second file, \`${SPRITE_FILE}\`, which holds one, and \`\\a\` prints it. It is still blank.`,
      `Click on \`${SPRITE_FILE}\` above the listing, and draw a basket of at least ten pixels. It appears on the screen as you draw.`,
    ],
    start: listing(UDG, '10 PRINT AT 20,15;"\\a"', "20 GO TO 10"),
    solution: listing(UDG, '10 PRINT AT 20,15;"\\a"', "20 GO TO 10"),
    hasSprite: true,
    isDone: ({ pixels }) => pixels >= 10,
    praise: "Your drawing comes with you into the next lessons.",
  },
  {
    title: "Move it",
    paragraphs: [
      "`INKEY$` is the key that is down just now. Line 40 takes one from the column `x` while you hold O, so the basket goes left. The spaces beside it rub out its trail.",
      "Write a line 50 that moves it right while you hold P, as far as column 30. Run it, and hold P.",
    ],
    start: listing(...BASKET, "80 GO TO 40"),
    solution: listing(...BASKET, RIGHT, "80 GO TO 40"),
    hasSprite: true,
    isDone: (seen) => numberIn(seen, "x") > 16 && seen.code.includes('INKEY$="P"'),
    praise: "Read the keys, change some variables, draw, and go round again: every game is such a loop.",
  },
  {
    title: "Catch a star",
    paragraphs: [
      "Now a star falls down column `c`, and `RND` picks the column of the next by chance. But a catch does not count yet.",
      "Write a line 90 that adds one to `score` if `x=c`. Run it, and catch a star.",
    ],
    start: listing(...GAME),
    solution: listing(...GAME, CATCH),
    hasSprite: true,
    isDone: (seen) => numberIn(seen, "score") >= 1 && /IF(X=C|C=X)/.test(seen.code),
    praise: "You have a game. A smaller number after `PAUSE` makes it harder.",
  },
  {
    title: "Make a noise",
    paragraphs: [
      "`BEEP` takes a length in seconds and a pitch. `BEEP .1,12` is a short note, and each 1 more is a semitone higher.",
      "Add `: BEEP .1,12` to the end of line 90, so that a catch can be heard. Run it, and catch a star.",
    ],
    start: listing(...GAME, CATCH),
    solution: listing(...GAME, `${CATCH}: BEEP .1,12`),
    hasSprite: true,
    isDone: (seen) => seen.hasSounded && numberIn(seen, "score") >= 1 && seen.code.includes("BEEP"),
    praise:
      "Try `BEEP .1,score`, which rises with each catch. Link gives an address that plays your game, and Download makes a real tape of it.",
  },
  {
    title: "Find a bug",
    paragraphs: [
      "This program should share 12 sweets among 4 friends, but it stops with an error at line 50. The line that fails is often not the one that is wrong. Here you can run time backwards to find that.",
      "Press “Step back from it” under the listing, and then Back, and watch `friends` in the debugger. When it changes, the marked line is the culprit. Mend that line, and run the program.",
    ],
    start: listing(
      ...SHARES,
      "35 LET newcomers=1",
      "40 LET friends=newcomers-1",
      '45 PRINT "The sweets are shared out"',
    ),
    solution: listing(
      ...SHARES,
      "35 LET newcomers=1",
      "40 LET friends=friends+newcomers",
      '45 PRINT "The sweets are shared out"',
    ),
    isDone: (seen) => seen.hasSteppedBack && seen.hasEnded && numberIn(seen, "friends") === 4,
    praise:
      "That is the whole course. Your game is in My work, Examples has larger programs to take apart, and Reference has every keyword.",
  },
];
