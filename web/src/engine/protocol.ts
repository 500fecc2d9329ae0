// What passes between the page and a worker. The types of the Rust side are in generated.ts.

import type { Bytes } from "../bytes";
import type { Breakpoint, Options, StateSummary, View } from "./generated";

export type * from "./generated";

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

/** A file that was written, or with no bytes removed. */
export interface FileChange {
  name: string;
  bytes: Bytes | undefined;
}

/** A state that cannot be read has no picture. */
export type State = StateSummary & { thumbnail: Bytes | undefined };

export interface Opening {
  file: NamedBytes;
  options: Options;
}

/** A file's text, or its bytes if the editor cannot show it as text. */
export type Content = string | Bytes;

/** A piece of work in the playground. */
export interface Work {
  name: string;
  /** Empty, to let the listing decide. */
  machine: string;
  /** By their paths. The listing is at `main.bas`. */
  files: ReadonlyMap<string, Content>;
}

/** How the debugger is to meet a run. */
export interface Debugging {
  breakpoints: Breakpoint[];
  watches: string[];
  stopsAtStart: boolean;
  isProfiled: boolean;
}

/** A file that has been made of a piece of work, with a sentence on each thing that it leaves out. */
export interface Converted extends NamedBytes {
  notes: string[];
}

/** zx-explain's `Piece`, `Block` and `Chapter`. */
export type Piece = { words: string } | { code: string } | { line: number };
export type Block =
  | { paragraph: Piece[] }
  | { table: { headings: string[]; rows: Piece[][][] } }
  | { picture: string[] }
  | { graphics: { letter: string; rows: number[] }[] }
  | "diagram";
export interface Analysis {
  name: string;
  chapters: { heading: string; blocks: Block[] }[];
  /** As SVG. */
  diagram: string;
}

/** From and to, in UTF-16 units. */
export type Span = [number, number];

/** Where the word stands, and each offer's label, text, kind and meaning. */
export type Completions = [Span | null, [string, string, string, string][]];

/** What a worker says unasked. */
export interface News {
  /** The colour numbers of 640 by 480 pixels. */
  picture: Bytes;
  sound: Float32Array<ArrayBuffer>;
  view: View;
  /** What the program has printed, for a screen reader. */
  speech: string[];
  /** The machine is another, or at another moment, and holds no keys. */
  jump: undefined;
  /** The user's saved files. Changes that come together are to be kept together, or not at all. */
  files: FileChange[];
  /** The same for what the session remembers. */
  memory: { changes: FileChange[]; canWait: boolean };
  /** The engine can do no more. */
  crash: string;
}

export interface Call {
  id: number;
  method: string;
  parameters: unknown[];
}

export type Message =
  | { id: number; result: unknown }
  | { id: number; error: string }
  | { [Kind in keyof News]: { kind: Kind; news: News[Kind] } }[keyof News];
