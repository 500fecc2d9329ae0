// What passes between the page and a worker. The types of the Rust side are in generated.ts.

import type { Bytes } from "../bytes";
import type { Options, View } from "./generated";

export type { Change, Inspection, Keycap, Options, Problem, Script, Verb, View } from "./generated";

export interface NamedBytes {
  name: string;
  bytes: Bytes;
}

export interface Settings {
  /** With none, a listing's `#speed` line decides. */
  speed: string | undefined;
  /** The keys that up, down, left, right and SPACE press, or nothing. */
  steering: string;
}

export interface Opening {
  /** With none, the machine is at its prompt. */
  file?: NamedBytes | undefined;
  options: Options;
  /** Only a page with a debugger has this. */
  debugging?: {
    /** What the editor shows, if the file is not that text. */
    listed: string | undefined;
    /** Rows, from 1. */
    breakpoints: number[];
    stopsAtStart: boolean;
  };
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
  /** A file that was written, or with no bytes removed. */
  file: { name: string; bytes: Bytes | undefined };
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
