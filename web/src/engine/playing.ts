// What a page that only plays can ask of a worker.

import type { Bytes } from "../bytes";
import type { Keycap, Opening, Settings, Verb } from "./protocol";
import type { Runner } from "./runner";
import * as wasm from "./wasm/bindings";

export function playerServices(runner: Runner) {
  return {
    open: ({ file, options }: Opening): void =>
      runner.open(options, (json) => new wasm.Computer(file.name, file.bytes, json, runner.folder)),
    adjust: (settings: Settings): void => runner.adjust(settings),
    listen: (rate: number): void => runner.listen(rate),
    setSeen: (isSeen: boolean): void => void (runner.isSeen = isSeen),
    key: (verb: Verb, name: string): void => runner.computer?.key(verb, name),
    paste: (text: string): void => runner.computer?.paste(text),
    palette: (): Uint8Array => wasm.palette(),
    keycaps: (family: string): Keycap[] => JSON.parse(wasm.keycaps(family)) as Keycap[],
    paper: (mostRows: number): { lines: string[]; dots: Uint8Array } => ({
      lines: runner.computer?.printerText() ?? [],
      dots: runner.computer?.printerDots(mostRows) ?? new Uint8Array(),
    }),
    mirror: (name: string, bytes: Bytes | undefined): void => runner.folder.mirror(name, bytes),
  };
}
