// The files of a project, as a row of tabs, and the making, renaming and removing of them.

import { button, download, find } from "../dom";
import type { Content, Medium } from "../engine/protocol";
import { freeName, MAIN, textOf } from "./work";
import type { Workbench } from "./workbench";

const FIRST_ASSEMBLER =
  "; BASIC calls this with PRINT USR @answer, and gets the number in BC.\nanswer: ld bc,42\n        ret\n";
const DIRECTIVES: Partial<Record<Medium, string>> = { graphics: "udg", font: "font", screen: "screen" };

/** The directive that brings in a file of this name. A tape needs none, since LOAD finds it. */
function directiveFor(path: string): string | undefined {
  const kinds: [RegExp, string][] = [
    [/\.(bas|b8[12])$/i, "include"],
    [/\.ch8$|font[^/]*\.png$/i, "font"],
    [/\.udg$|(udg|graphics|sprite)[^/]*\.png$/i, "udg"],
    [/\.(png|scr)$/i, "screen"],
    [/\.(asm|z80s|a80|s|bin)$/i, "code"],
  ];
  return kinds.find(([pattern]) => pattern.test(path))?.[1];
}

function isPath(path: string): boolean {
  return path.split("/").every((name) => /^[^\\:*?"<>|\p{Cc}]+$/u.test(name) && !/^\.+$/.test(name));
}

export class Parts {
  private readonly tabs = find("parts", HTMLElement);
  private listed = "";

  constructor(private readonly bench: Workbench) {
    bench.on("changed", () => this.list());
    bench.on("shown", () => this.list());
  }

  addAssembler(): void {
    this.add("code.asm", FIRST_ASSEMBLER, "code");
    this.bench.editor.view.focus();
  }

  addListing(): void {
    this.add("more.bas", "", "include");
    this.bench.editor.view.focus();
  }

  /** A program has one of each, so this opens any that is there already. */
  async addPicture(medium: Medium): Promise<void> {
    const directive = DIRECTIVES[medium];
    const present = new RegExp(`^#${directive} "(.*?)"`, "m").exec(textOf(this.bench.work))?.[1];
    if (present !== undefined && this.bench.work.files.has(present)) return this.bench.showFile(present);
    for (const [path, content] of await this.bench.language.ask("blankPicture", medium))
      this.add(path, content, directive);
  }

  /** A file of the same name is replaced only if the person says so. */
  addFile(path: string, content: Content): void {
    const { files } = this.bench.work;
    if (path !== MAIN && files.has(path) && confirm(`Replace the project's ${path}?`)) {
      this.bench.putFiles([[path, content]]);
      this.bench.showFile(path);
    } else this.add(path, content, directiveFor(path));
  }

  private add(wanted: string, content: Content, directive: string | undefined): void {
    const { work } = this.bench;
    const path = freeName(wanted, (name) => work.files.has(name), "-");
    const text = textOf(work);
    const changes: [string, Content][] = [[path, content]];
    if (directive && !this.namers(path).length) {
      const row = `#${directive} "${path}"\n`;
      // Included lines go after the listing's own, and any other part goes with the directives at its head.
      const at = directive === "include" ? text.length : (/^(#.*\n)*/.exec(text)?.[0].length ?? 0);
      const before = text.slice(0, at);
      changes.push([MAIN, `${before}${before === "" || before.endsWith("\n") ? "" : "\n"}${row}${text.slice(at)}`]);
    }
    this.bench.putFiles(changes);
    this.bench.showFile(path);
  }

  /** Each text that names a file, with that text. */
  private namers(path: string): [string, string][] {
    return [...this.bench.work.files].flatMap(([own, text]): [string, string][] =>
      typeof text === "string" && text.includes(`"${path}"`) ? [[own, text]] : [],
    );
  }

  rename(): void {
    const { path, work } = this.bench;
    const extension = /\.\w+$/.exec(path)?.[0] ?? "";
    const answer = prompt(`A new name for ${path}`, path)?.trim();
    const name = answer?.endsWith(extension) ? answer : `${answer}${extension}`;
    if (!answer || name === path) return;
    if (!isPath(name)) throw new Error(`${name} cannot be the name of a file`);
    if (work.files.has(name)) throw new Error(`the project has a ${name} already`);
    const renamed = this.namers(path).map(([own, text]): [string, string] => [
      own,
      text.replaceAll(`"${path}"`, () => `"${name}"`),
    ]);
    // A screen's PNG may have a file beside it, for what the picture does not show.
    const beside = (png: string): string => png.replace(/\.png$/i, ".cells");
    const moved = [
      [path, name],
      [beside(path), beside(name)],
    ] as const;
    this.bench.putFiles([
      ...renamed,
      ...moved.flatMap(([from, to]): [string, Content | undefined][] => [
        [to, work.files.get(from)],
        [from, undefined],
      ]),
    ]);
    this.bench.showFile(name);
  }

  remove(): void {
    const { path } = this.bench;
    if (!confirm(`Delete ${path} from this project?`)) return;
    const isDirective = (row: string): boolean => row.startsWith("#") && row.includes(`"${path}"`);
    const without = (text: string): string =>
      text
        .split("\n")
        .filter((row) => !isDirective(row))
        .join("\n");
    const changed = this.namers(path).map(([own, text]): [string, string] => [own, without(text)]);
    this.bench.putFiles([...changed, [path, undefined]]);
  }

  download(): void {
    const { path, work } = this.bench;
    download(path.replace(/.*\//, ""), work.files.get(path) ?? "");
  }

  private list(): void {
    const { path, work } = this.bench;
    const paths = [MAIN, ...[...work.files.keys()].filter((own) => own !== MAIN && !own.endsWith(".cells")).sort()];
    if (JSON.stringify(paths) !== this.listed)
      this.tabs.replaceChildren(...paths.map((own) => button(own, () => this.bench.showFile(own))));
    this.listed = JSON.stringify(paths);
    this.tabs.hidden = paths.length === 1;
    for (const tab of this.tabs.children) tab.ariaCurrent = String(tab.textContent === path);
    find("of-part", HTMLElement).hidden = path === MAIN;
  }
}
