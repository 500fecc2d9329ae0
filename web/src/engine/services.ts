// All that the playground can ask of a worker.

import { type Bytes, decode, encode } from "../bytes";
import { playerServices } from "./playing";
import type * as protocol from "./protocol";
import type { Breakpoint, Content, Converted, Debugging, NamedBytes, Options, Place, Span, Work } from "./protocol";
import { Runner } from "./runner";
import * as wasm from "./wasm/bindings";

function parsed<Value>(json: string | undefined): Value | null {
  return JSON.parse(json ?? "null") as Value | null;
}

/** The engine's memory is not collected, so each of its values is freed as soon as it has been read. */
function taken<Own extends { free(): void }, Value>(own: Own, read: (own: Own) => Value): Value {
  try {
    return read(own);
  } finally {
    own.free();
  }
}

function toEngine({ name, files }: Work): wasm.Work {
  const own = new wasm.Work(name);
  for (const [path, content] of files) own.put(path, typeof content === "string" ? encode(content) : content);
  return own;
}

function filesOf(work: wasm.Work): Map<string, Content> {
  const content = (path: string): Content => {
    const bytes = work.read(path) as Bytes;
    return wasm.isText(path, bytes) ? decode(bytes) : bytes;
  };
  return new Map(work.paths().map((path) => [path, content(path)]));
}

function converted(made: wasm.Converted): Converted {
  return taken(made, ({ name, bytes, notes }) => ({ name, bytes: bytes as Bytes, notes }));
}

function machineServices(runner: Runner) {
  /** Whatever a command has changed is on show before its answer is. */
  function refreshing<Value>(value: Value): Value {
    runner.refresh();
    return value;
  }
  const breakpoints = (): Breakpoint[] => parsed(runner.computer?.breakpoints()) ?? [];
  function meet(computer: wasm.Computer, debugging: Debugging): wasm.Computer {
    if (debugging.isProfiled) computer.startProfile();
    if (debugging.stopsAtStart) computer.stopAtStart();
    computer.setBreakpoints(JSON.stringify(debugging.breakpoints));
    computer.setWatches(debugging.watches);
    return computer;
  }
  return {
    ...playerServices(runner),
    /** Each of these returns the breakpoints where they have come to stand. */
    run(work: Work, options: Options, debugging: Debugging): Breakpoint[] {
      const start = (json: string): wasm.Computer =>
        taken(toEngine(work), (own) => wasm.Computer.ofWork(own, json, runner.folder));
      runner.open(options, (json) => meet(start(json), debugging));
      return breakpoints();
    },
    setBreakpoints(wanted: Breakpoint[]): Breakpoint[] {
      runner.computer?.setBreakpoints(JSON.stringify(wanted));
      return breakpoints();
    },
    breakpoints,
    prompt: (work: Work, options: Options): void =>
      runner.open(options, (json) => taken(toEngine(work), (own) => wasm.Computer.atPrompt(own, json, runner.folder))),
    listing: (): string | undefined => runner.computer?.listing(),
    snapshot: (name: string): Converted | undefined => runner.computer && converted(runner.computer.snapshot(name)),
    redraw: (path: string, medium: protocol.Medium, old: Bytes, drawn: Bytes): boolean =>
      runner.computer?.redraw(path, medium, old, drawn) ?? false,

    pause: (): void => runner.computer?.pause(),
    command: (line: string): string[] => refreshing(runner.computer?.command(line) ?? []),
    seek: (progress: number): void => refreshing(runner.computer?.seek(progress)),
    /** Returns why one of them cannot be watched. */
    setWatches: (texts: string[]): string | undefined => refreshing(runner.computer?.setWatches(texts)),
    author: (row: number, column: number): Place | null => parsed(runner.computer?.author(row, column)),
    table: (name: string): protocol.Table | null => parsed(runner.computer?.table(name)),
    profile: (): protocol.RowCost[] => parsed(runner.computer?.profile()) ?? [],

    /** Runs a file to its end, as `--headless` does. */
    script: ({ name, bytes }: NamedBytes, options: Options, script: protocol.Script) =>
      taken(new wasm.Folder(), (folder) =>
        taken(new wasm.Computer(name, bytes, JSON.stringify({ ...options, script }), folder), (computer) => ({
          ending: computer.run(),
          memory: computer.memory(),
        })),
      ),
    /**
     * Plays a file, and saves a state at each of `ticks` that it lasts for. Gives the memory of that unbroken run some
     * `frames` after each state, and that of a new computer that has gone on from the state.
     */
    resumed({ name, bytes }: NamedBytes, options: Options, ticks: number[], frames: number): Uint8Array[][] {
      const start = (folder: wasm.Folder) => new wasm.Computer(name, bytes, JSON.stringify(options), folder);
      const resume = (computer: wasm.Computer, end: number): Uint8Array => {
        const [latest] = parsed<protocol.StateSummary[]>(computer.states()) ?? [];
        computer.restoreState(latest?.name ?? "");
        return computer.memoryAt(end);
      };
      const compare = (folder: wasm.Folder, unbroken: wasm.Computer): Uint8Array[][] =>
        ticks.flatMap((tick, index) => {
          if (!unbroken.play(ticks[index - 1] ?? 0, tick)) return [];
          const end = unbroken.frame() + frames;
          unbroken.saveState();
          return [[unbroken.memoryAt(end), taken(start(folder), (computer) => resume(computer, end))]];
        });
      return taken(new wasm.Folder(), (folder) => taken(start(folder), (unbroken) => compare(folder, unbroken)));
    },
  };
}

function fileServices() {
  return {
    sizeLimit: (start: Bytes): number => wasm.sizeLimit(start),
    describeRom: ({ name, bytes }: NamedBytes): string => wasm.describeRom(name, bytes),
    contentOf: ({ name, bytes }: NamedBytes): Content => (wasm.isText(name, bytes) ? wasm.asText(name, bytes) : bytes),
    /** There is no work until one of the choices has been made. */
    openFile: ({ name, bytes }: NamedBytes, choice?: number): { work?: Work; choices: string[]; notes: string[] } =>
      taken(wasm.openFile(name, bytes, choice), ({ work, choices, notes }) => ({
        work: work && taken(work, (own) => ({ name: own.name(), machine: "", files: filesOf(own) })),
        choices,
        notes,
      })),
    convert: (work: Work, form: protocol.Form): Converted =>
      converted(taken(toEngine(work), (own) => wasm.convertWork(own, form, work.machine || undefined))),
    explain: (work: Work): protocol.Analysis[] =>
      parsed(taken(toEngine(work), (own) => wasm.explain(own, work.machine || undefined))) ?? [],
    reference: (family: string): protocol.Entry[] => parsed(wasm.reference(family)) ?? [],
  };
}

function editingServices(editing: wasm.Editing) {
  return {
    /** The rest are about this work. */
    read: (work: Work): void => editing.read(toEngine(work), work.machine || undefined),
    family: (): string => editing.familyName(),
    /** A start, an end and a colour for each stretch. */
    colours: (path: string, [from, to]: Span): Uint32Array => editing.colours(path, from, to),
    problems: (): protocol.Problem[] => parsed(editing.problems()) ?? [],
    hover: (path: string, at: number): [Span, string] | null => parsed(editing.hover(path, at)),
    completions: (path: string, at: number, wantsShared: boolean): protocol.Completions =>
      parsed(editing.completions(path, at, wantsShared)) ?? [null, []],
    rewrite: (path: string, how: "tidy" | "renumber" | "mend"): protocol.Change[] =>
      parsed(editing.rewrite(path, how)) ?? [],
    placeOfLine: (line: number): Place | null => parsed(editing.placeOfLine(line)),
    picture: (path: string): protocol.Picture | null => parsed(editing.picture(path)),
    /** The files that change. One that is to go is empty. */
    draw: (path: string, medium: protocol.Medium, bytes: Bytes): Map<string, Content> =>
      taken(editing.draw(path, medium, bytes), filesOf),
    blankPicture: (medium: protocol.Medium): Map<string, Content> => taken(editing.blankPicture(medium), filesOf),
  };
}

export type Services = ReturnType<typeof machineServices> &
  ReturnType<typeof fileServices> &
  ReturnType<typeof editingServices>;

export function services(): Services {
  const runner = new Runner();
  return { ...machineServices(runner), ...fileServices(), ...editingServices(new wasm.Editing()) };
}
