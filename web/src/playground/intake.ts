// Files that a person drops in or opens: programs, parts for the project, ROMs, and all their work from elsewhere.

import type { Notices } from "../console/notices";
import { button, element, find } from "../dom";
import type { Engine } from "../engine/client";
import type { NamedBytes, Work } from "../engine/protocol";
import { isBackup } from "./keeping/backup";
import type { Library } from "./keeping/library";
import type { Parts } from "./parts";
import { MAIN } from "./work";
import type { Workbench } from "./workbench";

/** Enough of a file to tell which limit it has. */
const SIGNATURE_SIZE = 12;
const ROM = /\.rom$/i;
const LISTING = /\.(bas|b8[12]|txt)$/i;
/** What is no program by itself. */
const PART = /\.(asm|z80s|a80|s|inc|png|ch8|udg|csv|tsv|cells)$/i;

/** There is no answer if the dialog is closed. */
function choose(name: string, choices: string[]): Promise<number | undefined> {
  const dialog = find("choosing", HTMLDialogElement);
  find("archive", HTMLElement).textContent = name;
  const row = (choice: string, index: number): HTMLElement =>
    element(
      "li",
      {},
      button(choice, () => dialog.close(`${index}`)),
    );
  find("choices", HTMLElement).replaceChildren(...choices.map(row));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "" ? undefined : Number(dialog.returnValue));
  });
}

export class Intake {
  constructor(
    private readonly engine: Engine,
    private readonly reader: Engine,
    private readonly bench: Workbench,
    private readonly parts: Parts,
    private readonly library: Library,
    private readonly notices: Notices,
  ) {}

  /** A program opens as new work, with whatever came beside it. Parts by themselves join the work that is open. */
  async take(dropped: File[]): Promise<void> {
    await this.keep(dropped.filter(({ name }) => ROM.test(name)));
    const files = await Promise.all(dropped.filter(({ name }) => !ROM.test(name)).map((file) => this.read(file)));
    const programs = files.filter(({ name }) => !PART.test(name));
    const first =
      programs.find(({ name }) => name === MAIN) ?? programs.find(({ name }) => LISTING.test(name)) ?? programs[0];
    if (!first) return this.addParts(files);
    if (isBackup(first)) return this.library.importAll(first);
    await this.open(
      first,
      {},
      files.filter((file) => file !== first),
    );
  }

  async takeParts(dropped: File[]): Promise<void> {
    await this.addParts(await Promise.all(dropped.map((file) => this.read(file))));
  }

  /** They join the files that LOAD finds. */
  async keep(dropped: File[]): Promise<void> {
    for (const own of dropped) {
      const file = await this.read(own);
      const rom = ROM.test(file.name) && (await this.engine.call("describeRom", file));
      const kept = (await this.engine.call("add", file)) ?? `${file.name} is with your files`;
      this.notices.say(rom ? `${kept}. ${rom}` : kept);
    }
  }

  /** `about` takes the place of what the file says of itself. */
  async open(file: NamedBytes, about: Partial<Work> = {}, beside: NamedBytes[] = []): Promise<void> {
    const { work, notes } = await this.unpack(file);
    if (!work) return;
    const files = new Map(work.files);
    for (const part of beside)
      if (!files.has(part.name)) files.set(part.name, await this.reader.call("contentOf", part));
    await this.bench.open(await this.bench.works.add({ ...work, ...about, files }));
    notes.forEach((note) => this.notices.say(note));
  }

  private async unpack(file: NamedBytes): Promise<{ work?: Work; notes: string[] }> {
    const busy = find("busy", HTMLElement);
    const open = (choice?: number) => {
      busy.textContent = `Opening ${file.name}…`;
      return this.reader.call("openFile", file, choice).finally(() => (busy.textContent = ""));
    };
    const opened = await open();
    const choice = opened.work ? undefined : await choose(file.name, opened.choices);
    return choice === undefined ? opened : open(choice);
  }

  private async addParts(files: NamedBytes[]): Promise<void> {
    for (const file of files) this.parts.addFile(file.name, await this.reader.call("contentOf", file));
  }

  private async read(file: File): Promise<NamedBytes> {
    const start = async (size: number): Promise<NamedBytes["bytes"]> =>
      new Uint8Array(await file.slice(0, size).arrayBuffer());
    const signature = await start(SIGNATURE_SIZE).catch((cause: unknown) => {
      throw new Error(`${file.name} cannot be read. If it is a folder, drop in its files or a .zip of it`, { cause });
    });
    const limit = await this.reader.call("sizeLimit", signature);
    if (file.size > limit)
      throw new Error(`${file.name}: the file is too large: the limit for its kind is ${limit >> 20} MiB`);
    return { name: file.name, bytes: await start(limit) };
  }

  async importAll(dropped: File[]): Promise<void> {
    for (const file of dropped)
      await this.library.importAll({ name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  }
}
