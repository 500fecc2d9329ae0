// The printer's paper, behind a button that comes with the first printed line.

import { button, download, element, setText } from "../dom";
import type { Engine } from "../engine/client";
import { Dialog } from "./dialog";

const WIDTH = 256;
const ROWS_A_LINE = 8;
/** A browser draws no canvas much taller. */
const MOST_LINES = 2000;

export class Printer {
  readonly button = button("", () => this.show(), { hidden: "" });
  readonly dialog: Dialog;
  private readonly canvas = element("canvas", { width: `${WIDTH}`, "aria-hidden": "true" });
  private readonly text = element("pre", { class: "unseen" });
  private readonly remark = element("p");
  private lines: string[] = [];
  private isOutOfPaper = false;

  constructor(private readonly engine: Engine) {
    const savePicture = (): void => this.canvas.toBlob((png) => png && download("printer.png", png));
    const paper = element("div", { class: "paper", tabindex: "0", role: "group", "aria-label": "Paper" });
    paper.append(this.canvas, this.text);
    const actions = [
      button("Download the text", () => download("printer.txt", this.lines.join("\n") + "\n")),
      button("Download the picture", savePicture),
    ];
    this.dialog = new Dialog(engine, "The printer's paper", [this.remark, paper], actions);
    engine.on("view", ({ printerLength, isOutOfPaper }) => {
      this.button.hidden = printerLength === 0;
      this.isOutOfPaper = isOutOfPaper;
      setText(this.button, `Printer (${isOutOfPaper ? "out of paper" : printerLength.toLocaleString("en")})`);
    });
  }

  private async show(): Promise<void> {
    const { lines, dots } = await this.engine.call("paper", MOST_LINES * ROWS_A_LINE);
    if (dots.length === 0) return;
    this.lines = lines;
    const image = new ImageData(WIDTH, (this.canvas.height = (8 * dots.length) / WIDTH));
    image.data.fill(255);
    for (let at = 0; at < 8 * dots.length; at++)
      if (((dots[at >> 3] ?? 0) << (at & 7)) & 0x80) image.data.fill(0, 4 * at, 4 * at + 3);
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
    setText(this.text, lines.slice(-MOST_LINES).join("\n"));
    const remarks = [
      lines.length > MOST_LINES &&
        `The picture has the last ${MOST_LINES.toLocaleString("en")} lines, and the text all.`,
      this.isOutOfPaper && "The paper has run out, and what came after is lost.",
      "A new run starts new paper.",
    ];
    setText(this.remark, remarks.filter(Boolean).join(" "));
    await this.dialog.open();
  }
}
