// What stands in the editor's place for a file that is no text: a picture to draw on, or a word on what it is.

import { areEqual, type Bytes } from "../../bytes";
import { button, element, find } from "../../dom";
import type { Engine } from "../../engine/client";
import type { Content, Medium, Picture } from "../../engine/protocol";
import { coalesced } from "../coalesce";
import { isSameContent } from "../work";
import type { Workbench } from "../workbench";
import { cellsEasel } from "./cells";
import type { Easel, Sitting } from "./easel";
import { spectrumEasel, zx81Easel } from "./screen";

const EASELS: Record<Medium, (sitting: Sitting) => Easel> = {
  screen: spectrumEasel,
  zx81Screen: zx81Easel,
  font: cellsEasel,
  graphics: cellsEasel,
  cells: cellsEasel,
};
const MOST_UNDONE = 200;
/** Milliseconds of quiet before a program that has ended is run again with its new picture. */
const RERUN_DELAY = 400;

interface Drawing {
  path: string;
  medium: Medium;
  bytes: Bytes;
  /** As the work and the machine last had them. */
  stored: Bytes;
  easel: Easel;
  past: Bytes[];
  future: Bytes[];
}

export class Studio {
  private readonly element = find("studio", HTMLElement);
  private drawing: Drawing | undefined;
  /** The file as it was last seen, by which a change from elsewhere is noticed. */
  private content: Content | undefined;
  private readonly unstored = new Set<Drawing>();
  private readonly store = coalesced(() => this.storeAll());
  private readonly show = coalesced(() => this.open());
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly bench: Workbench,
    private readonly colours: Uint32Array,
  ) {
    bench.on("shown", () => {
      this.take(typeof bench.work.files.get(bench.path) !== "string");
      void this.show();
    });
    bench.on("changed", () => {
      if (!this.element.hidden && !isSameContent(bench.work.files.get(bench.path), this.content)) void this.show();
    });
    this.element.addEventListener("keydown", (event) => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      // Firefox would undo in the text editor as well.
      if (key === "y" || key === "z") event.preventDefault();
      if (key === "y" || (key === "z" && event.shiftKey)) this.redo();
      else if (key === "z") this.undo();
    });
  }

  get isDrawing(): boolean {
    return !this.element.hidden;
  }

  undo(): void {
    if (this.drawing) this.travel(this.drawing, this.drawing.past, this.drawing.future);
  }

  redo(): void {
    if (this.drawing) this.travel(this.drawing, this.drawing.future, this.drawing.past);
  }

  private travel(drawing: Drawing, from: Bytes[], to: Bytes[]): void {
    const bytes = from.pop();
    if (!bytes) return;
    to.push(drawing.bytes.slice());
    drawing.bytes.set(bytes);
    this.noteChange(drawing);
  }

  private take(isTaken: boolean): void {
    this.element.hidden = !isTaken;
    find("editor", HTMLElement).hidden = isTaken;
  }

  private async open(): Promise<void> {
    const { path, work } = this.bench;
    const content = work.files.get(path);
    this.content = content;
    this.drawing = undefined;
    this.element.replaceChildren();
    // A ZX81's screen is the one picture that may be text.
    if (typeof content === "string" && !/\.txt$/i.test(path)) return this.take(false);
    const picture = await this.bench.language.ask("picture", path).catch((error: Error) => error);
    if (path !== this.bench.path) return;
    if (picture && !(picture instanceof Error)) return this.sit(path, picture, typeof content === "string");
    this.take(typeof content !== "string");
    const size = content?.length.toLocaleString("en");
    this.element.append(
      element("p", {}, picture?.message ?? `${path} has ${size} bytes, and is neither text nor a picture.`),
    );
  }

  private sit(path: string, picture: Picture, isText: boolean): void {
    const bytes = Uint8Array.from(picture.bytes);
    const strokes = {
      onBegin: (): void => {
        drawing.past = [...drawing.past.slice(-MOST_UNDONE), bytes.slice()];
        drawing.future = [];
      },
      onChange: (): void => this.noteChange(drawing),
    };
    const easel = EASELS[picture.medium]({ picture, bytes, strokes, colours: this.colours });
    const drawing: Drawing = {
      path,
      medium: picture.medium,
      bytes,
      stored: bytes.slice(),
      easel,
      past: [],
      future: [],
    };
    this.drawing = drawing;
    this.element.dataset.medium = picture.medium;
    this.element.replaceChildren(...easel.elements);
    this.take(true);
    if (isText) easel.elements[0]?.append(button("As text", () => this.take(false)));
  }

  private noteChange(drawing: Drawing): void {
    drawing.easel.redraw();
    this.unstored.add(drawing);
    void this.store();
  }

  private async storeAll(): Promise<void> {
    for (const drawing of this.unstored) {
      this.unstored.delete(drawing);
      if (!areEqual(drawing.bytes, drawing.stored) && this.bench.work.files.has(drawing.path)) await this.keep(drawing);
    }
  }

  private async keep(drawing: Drawing): Promise<void> {
    const { path, medium, stored } = drawing;
    const { bench } = this;
    const bytes = drawing.bytes.slice();
    const before = bench.work.files.get(path);
    const files = await bench.language.ask("draw", path, medium, bytes);
    // Other work has been opened meanwhile.
    if (bench.work.files.get(path) !== before) return;
    drawing.stored = bytes;
    if (path === bench.path) this.content = files.get(path);
    bench.putFiles([...files].map(([own, content]) => [own, own === path || content.length > 0 ? content : undefined]));
    clearTimeout(this.timer);
    const isShown = bench.running?.files.has(path) && (await this.engine.call("redraw", path, medium, stored, bytes));
    if (!isShown) this.timer = setTimeout(() => void (this.drawing === drawing && bench.run()), RERUN_DELAY);
  }
}
