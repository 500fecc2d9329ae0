// All that the playground can ask of a worker.

import type { Bytes } from "../bytes";
import { playerServices } from "./playing";
import type { Change, Completions, NamedBytes, Options, Problem, Script, Span } from "./protocol";
import { Runner } from "./runner";
import * as wasm from "./wasm/bindings";

function machineServices(runner: Runner) {
  return {
    ...playerServices(runner),
    listing: (): string | undefined => runner.computer?.listing(),

    pause: (): void => runner.computer?.pause(),
    command: (line: string): string[] => runner.computer?.command(line) ?? [],
    seek: (progress: number): void => runner.computer?.seek(progress),
    setBreakpoints: (rows: number[]): void => runner.setBreakpoints(rows),
    author: (row: number, column: number): Span | null =>
      JSON.parse(runner.computer?.author(row, column) ?? "null") as Span | null,

    /** Runs a file to its end, as `--headless` does. */
    script({ name, bytes }: NamedBytes, options: Options, script: Script): { ending: string; memory: Uint8Array } {
      const folder = new wasm.Folder();
      const computer = new wasm.Computer(name, bytes, JSON.stringify({ ...options, script }), folder);
      const outcome = { ending: computer.run(), memory: computer.memory() };
      computer.free();
      folder.free();
      return outcome;
    },
  };
}

function fileServices(runner: Runner) {
  const { folder } = runner;
  return {
    /** Returns what to say, if an earlier file was put aside. */
    add({ name, bytes }: NamedBytes): string | undefined {
      const notice = folder.add(name, bytes);
      runner.tellOfFiles();
      return notice;
    },
    sizeLimit: (start: Bytes): number => wasm.sizeLimit(start),
    describeRom: ({ name, bytes }: NamedBytes): string => wasm.describeRom(name, bytes),
    textOf({ name, bytes }: NamedBytes): { text: string | null; isListing: boolean } {
      const [text, isListing] = JSON.parse(wasm.textOf(name, bytes, folder)) as [string | null, boolean];
      return { text, isListing };
    },
    tapeOf({ name, bytes }: NamedBytes, options: Options): { extension: string; bytes: Bytes } {
      const marked = wasm.tapeOf(name, bytes, JSON.stringify(options), folder);
      return { extension: ["tap", "p", "tzx"][marked[0] ?? 0] ?? "tap", bytes: marked.slice(1) };
    },
  };
}

function languageServices(listing: wasm.Listing) {
  return {
    /** The rest are about this text. Returns a start, an end and a colour for each stretch. */
    read(name: string, text: string, machine: string | undefined): Uint32Array {
      listing.read(name, text, machine);
      return listing.colours();
    },
    refusal: (): [number, string] | null => JSON.parse(listing.refusal()) as [number, string] | null,
    problems: (): Problem[] => JSON.parse(listing.problems()) as Problem[],
    hover: (at: number): [Span, string] | null => JSON.parse(listing.hover(at)) as [Span, string] | null,
    completions: (at: number): Completions => JSON.parse(listing.completions(at)) as Completions,
    tidy: (): Change[] => JSON.parse(listing.tidy()) as Change[],
    renumber: (): Change[] => JSON.parse(listing.renumber()) as Change[],
  };
}

export type Services = ReturnType<typeof machineServices> &
  ReturnType<typeof fileServices> &
  ReturnType<typeof languageServices>;

export function services(): Services {
  const runner = new Runner();
  return { ...machineServices(runner), ...fileServices(runner), ...languageServices(new wasm.Listing()) };
}
