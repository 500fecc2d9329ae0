/* tslint:disable */
/* eslint-disable */

export class Computer {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `steering` is the five keys that the arrows and SPACE are to press, or nothing.
     */
    adjust(speed: string | null | undefined, steering: string): void;
    /**
     * The statement that last changed a cell of the screen. A stopped run goes back to it, and any other goes on.
     */
    author(row: number, column: number): string;
    /**
     * Does one of the debugger's commands, and returns what it says.
     */
    command(line: string): string[];
    /**
     * Keeps any lines typed at the prompt in the folder. Call it before the end.
     */
    keepTyping(): string[];
    key(verb: string, name: string): void;
    /**
     * The program that is in memory, as text.
     */
    listing(): string | undefined;
    memory(): Uint8Array;
    /**
     * Puts breakpoints on the rows of the listing, in place of those that were on `old` ones.
     */
    moveBreakpoints(old: Uint32Array | number[], rows: Uint32Array | number[]): void;
    /**
     * With no file, it is at the prompt.
     */
    constructor(name: string | null | undefined, bytes: Uint8Array | number[], options: string, folder: Folder);
    paste(text: string): void;
    pause(): void;
    /**
     * It changes whenever the page should look again at once.
     */
    phase(): string;
    /**
     * Rows of colour numbers, if they have changed.
     */
    picture(): Uint8Array | undefined;
    /**
     * The last rows of dots, in 32 bytes each.
     */
    printerDots(most_rows: number): Uint8Array;
    printerText(): string[];
    /**
     * Runs a script to its end, and names that.
     */
    run(): string;
    /**
     * Goes to a place in the history, from 0 to 1.
     */
    seek(progress: number): void;
    setListed(text: string): void;
    sound(rate: number, count: number): Float32Array;
    /**
     * Stops before the first statement.
     */
    stopAtStart(): void;
    /**
     * Does about a frame's work. Returns the milliseconds until the next is due.
     */
    tick(): number;
    view(is_inspected: boolean): string;
}

export class Folder {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Returns what to say if an earlier file was put aside.
     */
    add(name: string, bytes: Uint8Array | number[]): string | undefined;
    /**
     * Follows what the page has in its store, which another tab may have changed.
     */
    mirror(name: string, bytes?: Uint8Array | number[] | null): void;
    constructor();
    read(name: string): Uint8Array | undefined;
    /**
     * The names of the files that have been written or removed since the last call.
     */
    takeChanged(): string[];
}

export class Listing {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Three numbers for each stretch: its start, its end and its colour.
     */
    colours(): Uint32Array;
    completions(at: number): string;
    hover(at: number): string;
    constructor();
    problems(): string;
    read(name: string, text: string, machine?: string | null): void;
    /**
     * Why the text is no listing, and in which row, unless it is only that nothing has been written yet.
     */
    refusal(): string;
    renumber(): string;
    tidy(): string;
}

/**
 * Says what a ROM is and how it comes into use, or fails if the bytes are none.
 */
export function describeRom(name: string, bytes: Uint8Array | number[]): string;

export function keycaps(family: string): string;

/**
 * Red, green and blue for each colour number.
 */
export function palette(): Uint8Array;

/**
 * How much of a file that begins so is worth reading.
 */
export function sizeLimit(start: Uint8Array | number[]): number;

/**
 * A program as a tape file, after one byte that is 0 for a .tap, 1 for a .p or 2 for a .tzx.
 */
export function tapeOf(name: string, bytes: Uint8Array | number[], options: string, folder: Folder): Uint8Array;

/**
 * The text of a file's BASIC, if it has any, and whether the file is just that. It fails if the file cannot be run.
 */
export function textOf(name: string, bytes: Uint8Array | number[], folder: Folder): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_computer_free: (a: number, b: number) => void;
    readonly __wbg_folder_free: (a: number, b: number) => void;
    readonly __wbg_listing_free: (a: number, b: number) => void;
    readonly computer_adjust: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly computer_author: (a: number, b: number, c: number) => [number, number];
    readonly computer_command: (a: number, b: number, c: number) => [number, number, number, number];
    readonly computer_keepTyping: (a: number) => [number, number];
    readonly computer_key: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly computer_listing: (a: number) => [number, number];
    readonly computer_memory: (a: number) => [number, number];
    readonly computer_moveBreakpoints: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly computer_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly computer_paste: (a: number, b: number, c: number) => [number, number];
    readonly computer_pause: (a: number) => void;
    readonly computer_phase: (a: number) => [number, number];
    readonly computer_picture: (a: number) => [number, number];
    readonly computer_printerDots: (a: number, b: number) => [number, number];
    readonly computer_printerText: (a: number) => [number, number];
    readonly computer_run: (a: number) => [number, number];
    readonly computer_seek: (a: number, b: number) => void;
    readonly computer_setListed: (a: number, b: number, c: number) => void;
    readonly computer_sound: (a: number, b: number, c: number) => [number, number];
    readonly computer_stopAtStart: (a: number) => void;
    readonly computer_tick: (a: number) => number;
    readonly computer_view: (a: number, b: number) => [number, number];
    readonly describeRom: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly folder_add: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly folder_mirror: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly folder_new: () => number;
    readonly folder_read: (a: number, b: number, c: number) => [number, number];
    readonly folder_takeChanged: (a: number) => [number, number];
    readonly keycaps: (a: number, b: number) => [number, number];
    readonly listing_colours: (a: number) => [number, number];
    readonly listing_completions: (a: number, b: number) => [number, number];
    readonly listing_hover: (a: number, b: number) => [number, number];
    readonly listing_new: () => number;
    readonly listing_problems: (a: number) => [number, number];
    readonly listing_read: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => void;
    readonly listing_refusal: (a: number) => [number, number];
    readonly listing_renumber: (a: number) => [number, number, number, number];
    readonly listing_tidy: (a: number) => [number, number];
    readonly palette: () => [number, number];
    readonly sizeLimit: (a: number, b: number) => number;
    readonly tapeOf: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number, number];
    readonly textOf: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
