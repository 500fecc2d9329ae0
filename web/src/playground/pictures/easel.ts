// What each kind of picture's editor is given, and gives.

import type { Bytes } from "../../bytes";
import type { Picture } from "../../engine/protocol";
import type { Strokes } from "./grid";

export const INK = 0xff000000;
export const PAPER = 0xffffffff;

export interface Sitting {
  picture: Picture;
  /** The editor changes these in place. */
  bytes: Bytes;
  strokes: Strokes;
  /** Each colour number as a pixel of an ImageData. */
  colours: Uint32Array;
}

export interface Easel {
  elements: HTMLElement[];
  redraw(): void;
}

export function hasBit(bytes: Bytes | number[], at: number, x: number): boolean {
  return (((bytes[at] ?? 0) << (x & 7)) & 0x80) !== 0;
}

export function setBit(bytes: Bytes, at: number, x: number, isSet: boolean): void {
  const bit = 0x80 >> (x & 7);
  bytes[at] = isSet ? (bytes[at] ?? 0) | bit : (bytes[at] ?? 0) & ~bit;
}
