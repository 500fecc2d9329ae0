// Generated from the crate in ../../engine by `ZXRUN_RECORD=1 cargo test -p zx-web`. Do not edit.

export type Options = { machine?: string, dialect?: string,
/**
 * The line for GO TO, in place of RUN.
 */
start?: number, program?: string,
/**
 * The name of a file in the folder.
 */
rom?: string,
/**
 * What to tell a person whose program needs a ROM.
 */
romAdvice?: string, entropy?: number,
/**
 * In seconds from 1970.
 */
date?: number,
/**
 * The program goes on from where it was left. Otherwise only the states that are saved by hand are kept.
 */
goesOn?: boolean,
/**
 * It makes the run a scripted one.
 */
script?: Script, };

export type Script = { steps?: number, frames?: number, seed?: number, keys?: string, answers?: Array<string>, };

export type Mode = "running" | "prompt" | "stopped";

export type Place = { path: string, span: [number, number], };

export type Failure = {
/**
 * The report's code and its words.
 */
report: string,
/**
 * Such as `Line 20`.
 */
place: string, cause: string, };

export type Inspection = {
/**
 * The statement or the instruction that is next, or the statement that has failed.
 */
place: Place | null, failure: Failure | null,
/**
 * Each name with its value in brief. An array's name ends in `()`.
 */
variables: Array<[string, string]>,
/**
 * Each expression that is displayed, with its value.
 */
watches: Array<[string, string]>, stack: Array<string>,
/**
 * While machine code runs: its registers and its next instructions.
 */
code: Array<string>,
/**
 * That code has rows to step by.
 */
hasSource: boolean,
/**
 * The program waits for an answer to be typed.
 */
wantsAnswer: boolean, hasSounded: boolean,
/**
 * How far through its history the run stands, from 0 to 1.
 */
progress: number, };

/**
 * An array as rows. Each has its subscripts, and then a value for each column.
 */
export type Table = { columns: number, rows: Array<[string, Array<string>]>, };

export type RowCost = { path: string, row: number, count: number,
/**
 * Of the time of the whole run, from 0 to 1.
 */
share: number, };

export type Breakpoint = { path: string,
/**
 * From 1.
 */
row: number, condition: string | null, };

export type Form = "source" | "tape" | "sound" | "playable";

export type Entry = { kind: string,
/**
 * What a link to it names: a keyword, a system variable, or a report's code and words.
 */
name: string, heading: string,
/**
 * This is Markdown.
 */
meaning: string, };

export type Medium = "screen" | "zx81Screen" | "font" | "graphics" | "cells";

export type Picture = { medium: Medium, bytes: Array<number>,
/**
 * What each cell is called.
 */
names: Array<string>,
/**
 * How many cells its PNG has in a row.
 */
columns: number | null,
/**
 * For a ZX81's screen, the shapes of its characters.
 */
font: Array<number>, };

export type Controls = {
/**
 * The labels of up, down, left, right and fire. One that has none does nothing.
 */
five: Array<string | null>, buttons: Array<string>, source: "player" | "author" | "found" | "usual", };

export type Settings = { speed: string,
/**
 * A word for the key that the player has chosen for each of the five controls, or `auto`.
 */
joystick: string, isMuted: boolean, hasTelevisionLook: boolean, };

export type StateSummary = { name: string, kind: "saved" | "left" | "replaced",
/**
 * In seconds from 1970.
 */
date: number,
/**
 * How long the program had run.
 */
seconds: number, };

export type View = { mode: Mode, state: string | null, isAtFault: boolean, family: string, hardware: string, settings: Settings, controls: Controls, isPaused: boolean,
/**
 * A key has stopped the program, which can go on.
 */
isInterrupted: boolean,
/**
 * INPUT is asking, or the prompt is.
 */
wantsTyping: boolean,
/**
 * Which of its legends a key on the picture of the keyboard gives.
 */
keyMode: "letters" | "keywords" | "extended" | "graphics", screen: Array<string>,
/**
 * In lines.
 */
printerLength: number, isOutOfPaper: boolean, steps: number, seconds: number, notes: Array<string>,
/**
 * Word of files that were saved or loaded, which is too common to be worth a notice.
 */
marks: Array<string>,
/**
 * Why the debugger has stopped, if that is news.
 */
reason: string | null, inspection: Inspection | null, };

/**
 * What has happened to a key. A click is a press on the picture of the keyboard.
 */
export type Verb = "press" | "click" | "release";

export type Keycap = { key: string, name: string, keyword: string, shifted: string, control: string, extended: string, extendedShifted: string, };

export type Change = { path: string, span: [number, number], text: string, };

export type Problem = { path: string, span: [number, number],
/**
 * Such as `Line 280`, or `Row 28` where there is no line's number to see.
 */
place: string, isError: boolean, message: string,
/**
 * The keyword that it follows.
 */
keyword: string | null, fixes: Array<[string, Change]>, };

/** The machine's keys, which stay down until they are released. */
export const HELD_KEYS = ["Enter","Backspace","ArrowLeft","ArrowRight","ArrowUp","ArrowDown","Escape","F2","CapsShift","SymbolShift"];

/** The prompt's keys, which act at each repeat of the host's. */
export const EDIT_KEYS = ["Home","End","Delete","PageUp","PageDown","F3","F4","F6","Ctrl-S","Insert"];

export const PAUSE_KEYS = ["Pause"];

export const MEMORY_FOLDER = "memory";

export const THUMBNAIL_SIZE: [number, number] = [320,240];

export const KEY_HELP: [string, string][] = [["Esc","BREAK"],["Left Ctrl, Right Ctrl","CAPS SHIFT, SYMBOL SHIFT"],["F2, F3, F4","EDIT, graphics, inverse"],["Insert","Keywords by single keys, or spelled out"],["F6","Save the prompt's program with your files"]];
