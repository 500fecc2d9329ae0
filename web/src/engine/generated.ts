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
 * It makes the run a scripted one.
 */
script?: Script, };

export type Script = { steps?: number, frames?: number, seed?: number, keys?: string, answers?: Array<string>, };

export type Mode = "running" | "prompt" | "stopped";

export type Inspection = {
/**
 * In the listing: the statement that is next, or that has failed.
 */
place: [number, number] | null, variables: Array<[string, string]>, stack: Array<string>, code: Array<string>,
/**
 * That code has rows to step by.
 */
hasSource: boolean,
/**
 * How far through its history the run stands, from 0 to 1.
 */
progress: number, };

export type View = { mode: Mode, state: string | null, isAtFault: boolean, family: string, hardware: string, speed: string, screen: Array<string>,
/**
 * In lines.
 */
printerLength: number, isOutOfPaper: boolean, steps: number, seconds: number, notes: Array<string>,
/**
 * Why the debugger has stopped, if that is news.
 */
reason: string | null, inspection: Inspection | null, };

/**
 * What has happened to a key. A click is a press on the picture of the keyboard.
 */
export type Verb = "press" | "click" | "release";

export type Keycap = { key: string, name: string, keyword: string, shifted: string, control: string, extended: string, extendedShifted: string, };

export type Change = { span: [number, number], text: string, };

export type Problem = { span: [number, number], isError: boolean, message: string, fixes: Array<[string, Change]>, };

/** The machine's keys, which stay down until they are released. */
export const HELD_KEYS = ["Enter","Backspace","ArrowLeft","ArrowRight","ArrowUp","ArrowDown","Escape","F2","CapsShift","SymbolShift"];

/** The prompt's keys, which act at each repeat of the host's. */
export const EDIT_KEYS = ["Home","End","Delete","PageUp","PageDown","F3","F4","F6","Ctrl-S","Insert"];

export const KEY_HELP: [string, string][] = [["Esc","BREAK"],["Left Ctrl, Right Ctrl","CAPS SHIFT, SYMBOL SHIFT"],["F2, F3, F4","EDIT, graphics, inverse"],["Insert","Keywords by single keys, or spelled out"],["F6","Save the prompt's program with your files"]];
