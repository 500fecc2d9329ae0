/* tslint:disable */
/* eslint-disable */

export class Computer {
    free(): void;
    [Symbol.dispose](): void;
    adjust(changes: string): void;
    /**
     * Switches on the computer that a piece of work would run on.
     */
    static atPrompt(work: Work, options: string, folder: Folder): Computer;
    /**
     * The statement that last changed a cell of the screen. A stopped run goes back to it, and any other goes on.
     */
    author(row: number, column: number): string;
    breakpoints(): string;
    /**
     * Does one of the debugger's commands, and returns what it says.
     */
    command(line: string): string[];
    deleteState(name: string): void;
    frame(): number;
    goOn(): void;
    /**
     * Keeps any lines typed at the prompt in the folder. Call it before the end.
     */
    keepTyping(): string[];
    key(verb: string, name: string): void;
    /**
     * The program that is in memory, as text.
     */
    listing(): string | undefined;
    /**
     * The memory that the machine would have at a frame, if it were left to itself.
     */
    memoryAt(frame: number): Uint8Array;
    memoryFolder(): string;
    memory(): Uint8Array;
    constructor(name: string, bytes: Uint8Array | number[], options: string, folder: Folder);
    /**
     * Builds a piece of work, and starts it.
     */
    static ofWork(work: Work, options: string, folder: Folder): Computer;
    paste(text: string): void;
    /**
     * The debugger takes the place of any pause of the player's.
     */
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
     * Plays a live program between two ticks of a made-up clock. Returns whether it is still running.
     */
    play(from: number, until: number): boolean;
    /**
     * The last rows of dots, in 32 bytes each.
     */
    printerDots(most_rows: number): Uint8Array;
    printerText(): string[];
    profile(): string;
    /**
     * Makes a picture's change in the running program. It is false if the program must be started again to show that.
     */
    redraw(path: string, medium_name: string, old: Uint8Array | number[], _new: Uint8Array | number[]): boolean;
    remember(): void;
    replayName(): string;
    replay(): string;
    /**
     * Returns whether that can be undone.
     */
    restart(): boolean;
    restoreState(name: string): void;
    rewind(is_on: boolean): void;
    /**
     * Runs a script to its end, and names that.
     */
    run(): string;
    saveState(): void;
    /**
     * Goes to a place in the history, from 0 to 1.
     */
    seek(progress: number): void;
    /**
     * Makes these the only breakpoints on rows. One that has no statement in its row or after it is left out.
     */
    setBreakpoints(wanted: string): void;
    /**
     * Returns whether it was paused before.
     */
    setPaused(is_paused: boolean): boolean;
    /**
     * Makes these the expressions that `display` shows, and says why any cannot be one.
     */
    setWatches(texts: string[]): string | undefined;
    /**
     * The machine as it stands.
     */
    snapshot(name: string): Converted;
    sound(rate: number, count: number): Float32Array;
    startProfile(): void;
    /**
     * The latest first.
     */
    states(): string;
    /**
     * The five are numbered first, and then the buttons.
     */
    steer(number: number, is_down: boolean): void;
    /**
     * Stops before the first statement.
     */
    stopAtStart(): void;
    /**
     * The elements of the array that has this name, such as `a()`.
     */
    table(name: string): string;
    /**
     * What the program has printed since the last call, for a screen reader.
     */
    takeSpeech(): string[];
    /**
     * Takes the colour numbers of one of the states that were last listed.
     */
    thumbnail(number: number): Uint8Array | undefined;
    /**
     * Does about a frame's work. Returns the milliseconds until the next is due.
     */
    tick(): number;
    undoRestart(): void;
    view(): string;
}

export class Converted {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    get bytes(): Uint8Array;
    set bytes(value: Uint8Array | number[]);
    name: string;
    /**
     * What it leaves out, each as a sentence.
     */
    notes: string[];
}

export class Editing {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The extension and the bytes of a new picture: `font`, `graphics` or `screen`.
     */
    blankPicture(medium_name: string): Work;
    /**
     * Three numbers for each stretch of a file that touches these units: its start, its end and its colour.
     */
    colours(path: string, from: number, to: number): Uint32Array;
    /**
     * Only the names that BASIC and assembler share need the project to be built.
     */
    completions(path: string, at: number, wants_shared: boolean): string;
    /**
     * The files that change when a picture gets these bytes. One that is to go is empty.
     */
    draw(path: string, medium_name: string, bytes: Uint8Array | number[]): Work;
    /**
     * The BASIC that the work is in.
     */
    familyName(): string;
    hover(path: string, at: number): string;
    constructor();
    /**
     * A file of the work that was last read, if it is a picture.
     */
    picture(path: string): string;
    /**
     * The place of a line of the main listing, or of any other if that lacks it.
     */
    placeOfLine(line: number): string;
    problems(): string;
    read(work: Work, machine?: string | null): void;
    /**
     * The changes that `tidy`, `renumber` or `mend` makes to the listing that a file is part of.
     */
    rewrite(path: string, how: string): string;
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

export class Opened {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The programs of an archive.
     */
    choices: string[];
    notes: string[];
    /**
     * There is none if the person must choose first.
     */
    get work(): Work | undefined;
    /**
     * There is none if the person must choose first.
     */
    set work(value: Work | null | undefined);
}

export class Work {
    free(): void;
    [Symbol.dispose](): void;
    name(): string;
    constructor(name: string);
    paths(): string[];
    put(path: string, bytes: Uint8Array | number[]): void;
    read(path: string): Uint8Array;
}

/**
 * A text as the editor has it, in whatever way it was saved.
 */
export function asText(name: string, bytes: Uint8Array | number[]): string;

/**
 * Fails unless the bytes are a tape, as a SAVE writes.
 */
export function checkSaved(name: string, bytes: Uint8Array | number[]): void;

export function convertWork(work: Work, form: string, machine?: string | null): Converted;

/**
 * Says what a ROM is and how it comes into use, or fails if the bytes are none.
 */
export function describeRom(name: string, bytes: Uint8Array | number[]): string;

/**
 * One for the program, and one for each that it goes on to load.
 */
export function explain(work: Work, machine?: string | null): string;

/**
 * Whether the editor shows a file as text. A .txt may be a program's data, so it must come back with the same bytes.
 */
export function isText(path: string, bytes: Uint8Array | number[]): boolean;

export function keycaps(family: string): string;

/**
 * Where the states of a file's program will be looked for.
 */
export function memoryFolderFor(name: string, bytes: Uint8Array | number[], options: string, folder: Folder): string;

/**
 * `choice` is an index into the choices that an earlier call gave.
 */
export function openFile(name: string, bytes: Uint8Array | number[], choice?: number | null): Opened;

/**
 * Red, green and blue for each colour number.
 */
export function palette(): Uint8Array;

export function reference(family: string): string;

/**
 * How much of a file that begins so is worth reading.
 */
export function sizeLimit(start: Uint8Array | number[]): number;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_computer_free: (a: number, b: number) => void;
    readonly __wbg_converted_free: (a: number, b: number) => void;
    readonly __wbg_editing_free: (a: number, b: number) => void;
    readonly __wbg_folder_free: (a: number, b: number) => void;
    readonly __wbg_get_converted_bytes: (a: number) => [number, number];
    readonly __wbg_get_converted_name: (a: number) => [number, number];
    readonly __wbg_get_converted_notes: (a: number) => [number, number];
    readonly __wbg_get_opened_choices: (a: number) => [number, number];
    readonly __wbg_get_opened_notes: (a: number) => [number, number];
    readonly __wbg_get_opened_work: (a: number) => number;
    readonly __wbg_opened_free: (a: number, b: number) => void;
    readonly __wbg_set_converted_bytes: (a: number, b: number, c: number) => void;
    readonly __wbg_set_converted_name: (a: number, b: number, c: number) => void;
    readonly __wbg_set_converted_notes: (a: number, b: number, c: number) => void;
    readonly __wbg_set_opened_choices: (a: number, b: number, c: number) => void;
    readonly __wbg_set_opened_notes: (a: number, b: number, c: number) => void;
    readonly __wbg_set_opened_work: (a: number, b: number) => void;
    readonly __wbg_work_free: (a: number, b: number) => void;
    readonly asText: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly checkSaved: (a: number, b: number, c: number, d: number) => [number, number];
    readonly computer_adjust: (a: number, b: number, c: number) => [number, number];
    readonly computer_atPrompt: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly computer_author: (a: number, b: number, c: number) => [number, number];
    readonly computer_breakpoints: (a: number) => [number, number];
    readonly computer_command: (a: number, b: number, c: number) => [number, number, number, number];
    readonly computer_deleteState: (a: number, b: number, c: number) => [number, number];
    readonly computer_frame: (a: number) => number;
    readonly computer_goOn: (a: number) => void;
    readonly computer_keepTyping: (a: number) => [number, number];
    readonly computer_key: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly computer_listing: (a: number) => [number, number];
    readonly computer_memory: (a: number) => [number, number];
    readonly computer_memoryAt: (a: number, b: number) => [number, number];
    readonly computer_memoryFolder: (a: number) => [number, number];
    readonly computer_new: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly computer_ofWork: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly computer_paste: (a: number, b: number, c: number) => [number, number];
    readonly computer_pause: (a: number) => void;
    readonly computer_phase: (a: number) => [number, number];
    readonly computer_picture: (a: number) => [number, number];
    readonly computer_play: (a: number, b: number, c: number) => number;
    readonly computer_printerDots: (a: number, b: number) => [number, number];
    readonly computer_printerText: (a: number) => [number, number];
    readonly computer_profile: (a: number) => [number, number];
    readonly computer_redraw: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number, i: number) => [number, number, number];
    readonly computer_remember: (a: number) => void;
    readonly computer_replay: (a: number) => [number, number, number, number];
    readonly computer_replayName: (a: number) => [number, number];
    readonly computer_restart: (a: number) => number;
    readonly computer_restoreState: (a: number, b: number, c: number) => [number, number];
    readonly computer_rewind: (a: number, b: number) => void;
    readonly computer_run: (a: number) => [number, number];
    readonly computer_saveState: (a: number) => [number, number];
    readonly computer_seek: (a: number, b: number) => void;
    readonly computer_setBreakpoints: (a: number, b: number, c: number) => [number, number];
    readonly computer_setPaused: (a: number, b: number) => number;
    readonly computer_setWatches: (a: number, b: number, c: number) => [number, number];
    readonly computer_snapshot: (a: number, b: number, c: number) => [number, number, number];
    readonly computer_sound: (a: number, b: number, c: number) => [number, number];
    readonly computer_startProfile: (a: number) => void;
    readonly computer_states: (a: number) => [number, number];
    readonly computer_steer: (a: number, b: number, c: number) => void;
    readonly computer_stopAtStart: (a: number) => void;
    readonly computer_table: (a: number, b: number, c: number) => [number, number];
    readonly computer_takeSpeech: (a: number) => [number, number];
    readonly computer_thumbnail: (a: number, b: number) => [number, number];
    readonly computer_tick: (a: number) => number;
    readonly computer_undoRestart: (a: number) => [number, number];
    readonly computer_view: (a: number) => [number, number];
    readonly convertWork: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly describeRom: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly editing_blankPicture: (a: number, b: number, c: number) => [number, number, number];
    readonly editing_colours: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly editing_completions: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly editing_draw: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number];
    readonly editing_familyName: (a: number) => [number, number];
    readonly editing_hover: (a: number, b: number, c: number, d: number) => [number, number];
    readonly editing_new: () => number;
    readonly editing_picture: (a: number, b: number, c: number) => [number, number, number, number];
    readonly editing_placeOfLine: (a: number, b: number) => [number, number];
    readonly editing_problems: (a: number) => [number, number];
    readonly editing_read: (a: number, b: number, c: number, d: number) => void;
    readonly editing_rewrite: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly explain: (a: number, b: number, c: number) => [number, number, number, number];
    readonly folder_add: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly folder_mirror: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly folder_new: () => number;
    readonly folder_read: (a: number, b: number, c: number) => [number, number];
    readonly folder_takeChanged: (a: number) => [number, number];
    readonly isText: (a: number, b: number, c: number, d: number) => number;
    readonly keycaps: (a: number, b: number) => [number, number];
    readonly memoryFolderFor: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number, number];
    readonly openFile: (a: number, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly palette: () => [number, number];
    readonly reference: (a: number, b: number) => [number, number];
    readonly sizeLimit: (a: number, b: number) => number;
    readonly work_name: (a: number) => [number, number];
    readonly work_new: (a: number, b: number) => number;
    readonly work_paths: (a: number) => [number, number];
    readonly work_put: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly work_read: (a: number, b: number, c: number) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_alloc: () => number;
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
