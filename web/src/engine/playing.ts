// What a page that only plays can ask of a worker.

import { type Bytes, encode } from "../bytes";
import { tell } from "./outbox";
import type { Keycap, NamedBytes, Opening, Settings, State, StateSummary, Verb } from "./protocol";
import type { Runner } from "./runner";
import * as wasm from "./wasm/bindings";

function rememberingServices(runner: Runner) {
  function jump<Value>(work: (computer: wasm.Computer) => Value): Value {
    const value = runner.change(work);
    tell("jump", undefined);
    return value;
  }
  return {
    /** Where a program's states are, which must be mirrored before it is opened. */
    memoryFolderFor: ({ file, options }: Opening): string =>
      wasm.memoryFolderFor(file.name, file.bytes, JSON.stringify(options), runner.folder),
    memoryFolder: (): string => runner.change((computer) => computer.memoryFolder()),
    /** Returns whether it was paused before. */
    setPaused: (isPaused: boolean): boolean => !!runner.computer && runner.change((own) => own.setPaused(isPaused)),
    rewind: (isOn: boolean): void => runner.computer?.rewind(isOn),
    goOn: (): void => jump((computer) => computer.goOn()),
    /** Returns whether that can be undone. */
    restart: (): boolean => jump((computer) => computer.restart()),
    undoRestart: (): void => jump((computer) => computer.undoRestart()),
    states: (): State[] =>
      runner.change((computer) =>
        (JSON.parse(computer.states()) as StateSummary[]).map((state, number) => ({
          ...state,
          thumbnail: computer.thumbnail(number) as Bytes | undefined,
        })),
      ),
    saveState: (): void => runner.change((computer) => computer.saveState()),
    restoreState: (name: string): void => jump((computer) => computer.restoreState(name)),
    deleteState: (name: string): void => runner.change((computer) => computer.deleteState(name)),
    replay: (): NamedBytes =>
      runner.change((computer) => ({ name: computer.replayName(), bytes: encode(computer.replay()) })),
  };
}

export function playerServices(runner: Runner) {
  /** Returns what to say, if an earlier file was put aside. */
  function add({ name, bytes }: NamedBytes): string | undefined {
    const notice = runner.folder.add(name, bytes);
    runner.tellOfFiles();
    return notice;
  }
  return {
    ...rememberingServices(runner),
    open: ({ file, options }: Opening): void =>
      runner.open(options, (json) => new wasm.Computer(file.name, file.bytes, json, runner.folder)),
    adjust: (changes: Partial<Settings>): void => runner.adjust(changes),
    listen: (rate: number): void => runner.listen(rate),
    setSeen: (isSeen: boolean): void => void (runner.isSeen = isSeen),
    key: (verb: Verb, name: string): void => runner.computer?.key(verb, name),
    steer: (control: number, isDown: boolean): void => runner.computer?.steer(control, isDown),
    paste: (text: string): void => runner.computer?.paste(text),
    palette: (): Uint8Array => wasm.palette(),
    keycaps: (family: string): Keycap[] => JSON.parse(wasm.keycaps(family)) as Keycap[],
    paper: (mostRows: number): { lines: string[]; dots: Uint8Array } => ({
      lines: runner.computer?.printerText() ?? [],
      dots: runner.computer?.printerDots(mostRows) ?? new Uint8Array(),
    }),
    mirror: (name: string, bytes: Bytes | undefined): void => runner.folder.mirror(name, bytes),
    add,
    importSaved(file: NamedBytes): void {
      wasm.checkSaved(file.name, file.bytes);
      add(file);
    },
  };
}
