// The analysis that `zxrun explain` writes, with each line's number as a link into the editor.

import { encode, toBase64 } from "../bytes";
import { button, element, find } from "../dom";
import type { Engine } from "../engine/client";
import type { Analysis, Block, Piece, Work } from "../engine/protocol";
import { coalesced } from "./coalesce";
import { glyph } from "./pictures/glyph";
import { isEmpty } from "./work";
import type { Workbench } from "./workbench";

export class Explanation {
  readonly refresh = coalesced(() => this.explain());
  private readonly panel = find("explanation", HTMLElement);
  private explained: Work | undefined;

  /** It takes a short run, so it follows each Run and not each key. */
  constructor(
    private readonly reader: Engine,
    private readonly bench: Workbench,
  ) {
    bench.on("started", () => void this.refresh());
    bench.on("opened", () => void this.refresh());
    bench.on("changed", () => this.panel.classList.toggle("stale", this.explained !== bench.work));
  }

  private async explain(): Promise<void> {
    const { work } = this.bench;
    if (this.panel.hidden || work === this.explained) return;
    this.explained = work;
    const say = (words: string): HTMLElement[] => [element("p", {}, words)];
    this.panel.replaceChildren(...say("Reading the program…"));
    const parts = isEmpty(work)
      ? say("There is no program to explain yet.")
      : await this.reader.call("explain", work).then(
          (all) => all.flatMap((analysis) => this.chapters(analysis, all.length > 1)),
          (error: Error) => say(error.message),
        );
    const again = button("The program has changed: explain it again", this.refresh, { class: "again" });
    this.panel.replaceChildren(again, ...parts);
    this.panel.classList.toggle("stale", work !== this.bench.work);
  }

  private chapters({ name, chapters, diagram }: Analysis, isNamed: boolean): HTMLElement[] {
    const parts = chapters.flatMap(({ heading, blocks }) => [
      ...(heading ? [element("h2", {}, heading)] : []),
      ...blocks.map((block) => this.block(block, diagram)),
    ]);
    return isNamed ? [element("h2", { class: "program" }, name), ...parts] : parts;
  }

  private block(block: Block, diagram: string): HTMLElement {
    if (block === "diagram") {
      const src = `data:image/svg+xml;base64,${toBase64(encode(diagram))}`;
      return element("img", { src, alt: "The sections of the program, with arrows for its jumps and calls" });
    }
    if ("paragraph" in block) return element("p", {}, ...this.cell(block.paragraph));
    if ("picture" in block) return element("pre", {}, block.picture.join("\n"));
    if ("graphics" in block) {
      const figure = ({ letter, rows }: { letter: string; rows: number[] }): HTMLElement =>
        element("figure", {}, glyph(rows), element("figcaption", {}, letter));
      return element("div", { class: "graphics" }, ...block.graphics.map(figure));
    }
    const { headings, rows } = block.table;
    const head = element("tr", {}, ...headings.map((heading) => element("th", { scope: "col" }, heading)));
    const row = (cells: Piece[][]): HTMLElement =>
      element("tr", {}, ...cells.map((cell) => element("td", {}, ...this.cell(cell))));
    return element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows.map(row)));
  }

  private cell(pieces: Piece[]): (Node | string)[] {
    return pieces.map((piece) => {
      if ("words" in piece) return piece.words;
      if ("code" in piece) return element("code", {}, piece.code);
      return button(`${piece.line}`, () => this.goTo(piece.line), { class: "link", title: `Go to line ${piece.line}` });
    });
  }

  private async goTo(line: number): Promise<void> {
    const place = await this.bench.language.ask("placeOfLine", line);
    if (place) this.bench.goTo(place);
  }
}
