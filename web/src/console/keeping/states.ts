// The program's saved states, each with its picture.

import { button, element } from "../../dom";
import type { Engine } from "../../engine/client";
import { THUMBNAIL_SIZE } from "../../engine/generated";
import type { State } from "../../engine/protocol";
import { Dialog } from "../dialog";
import { iconButton } from "../icons";
import type { Notices } from "../notices";
import { Memory } from "./memory";

const KINDS: Record<State["kind"], string> = { saved: "Saved", left: "Left", replaced: "Replaced" };

function playingTime(seconds: number): string {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}

export class States {
  readonly button = iconButton("saved", "Saved", () => this.open());
  readonly dialog: Dialog;
  readonly memory: Memory;
  /** The page may put its saved files here. */
  readonly files = element("div");
  private readonly list = element("ul", { class: "states" });
  private readonly warning = element(
    "p",
    { class: "error", hidden: "" },
    "The browser is not keeping new states, so they last only until you leave this page.",
  );

  constructor(
    private readonly engine: Engine,
    notices: Notices,
    private readonly colours: Uint32Array,
  ) {
    const save = button("Save this moment", () => this.save(), { class: "main" });
    this.memory = new Memory(engine, notices, (isKept) => (this.warning.hidden = isKept));
    this.dialog = new Dialog(engine, "Saved", [save, this.warning, this.list, this.files]);
    engine.on("files", () => {
      if (this.files.hasChildNodes() && !this.dialog.element.open) this.button.classList.add("marked");
    });
  }

  private async open(): Promise<void> {
    this.button.classList.remove("marked");
    this.list.replaceChildren();
    await this.dialog.open();
    await this.memory.load(await this.engine.call("memoryFolder"));
    await this.refresh();
  }

  private async save(): Promise<void> {
    await this.dialog.attempt(this.engine.call("saveState"));
    // Safari clears storage that is not persisted. A page on a plain `http:` host cannot ask.
    if ("storage" in navigator) navigator.storage.persist().catch(() => undefined);
    await this.refresh();
  }

  private async refresh(): Promise<void> {
    this.list.replaceChildren(...(await this.engine.call("states")).map((state) => this.card(state)));
  }

  private picture({ thumbnail }: State): HTMLElement {
    const [width, height] = THUMBNAIL_SIZE;
    const canvas = element("canvas", { width: `${width}`, height: `${height}`, "aria-hidden": "true" });
    if (!thumbnail) return canvas;
    const pixels = Uint32Array.from(thumbnail, (number) => this.colours[number] ?? 0);
    canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
    return canvas;
  }

  private card(state: State): HTMLElement {
    const date = new Date(1000 * state.date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const title = state.thumbnail ? `${KINDS[state.kind]} after ${playingTime(state.seconds)}` : "Damaged";
    const restore = async (): Promise<void> => {
      if (await this.dialog.attempt(this.engine.call("restoreState", state.name))) this.dialog.closeAndPlay();
    };
    const remove = async (): Promise<void> => {
      if (!confirm(`Delete this state of ${date}?`)) return;
      await this.dialog.attempt(this.engine.call("deleteState", state.name));
      await this.refresh();
      this.dialog.element.querySelector("button")?.focus();
    };
    const card = button("", restore, { class: "state", title: "Go on from here" });
    card.append(this.picture(state), element("span", {}, title), element("small", {}, date));
    return element("li", {}, card, button("×", remove, { class: "remove", "aria-label": `Delete: ${title}, ${date}` }));
  }
}
