// What is wrong with the work, under the editor and in it. A finger cannot hover, so each is listed with its fixes.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { lineNumbers } from "@codemirror/view";

import { button, element, find } from "../../dom";
import type { Change, Problem, Work } from "../../engine/protocol";
import { MAIN } from "../work";
import type { Workbench } from "../workbench";
import { rowNumbers } from "./language";

const MOST_LISTED = 20;
/** Milliseconds of quiet before a line is judged, so that a half-typed one is not. */
const DELAY = 350;

export class Problems {
  private readonly list = find("problems", HTMLElement);
  private judged: { work: Work; problems: Problem[] } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private listed = "";

  constructor(private readonly bench: Workbench) {
    bench.on("changed", () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.judge(), DELAY);
    });
    bench.on("opened", () => this.showList([]));
    bench.on("shown", () => this.underline());
  }

  private async judge(): Promise<void> {
    const { work } = this.bench;
    const problems = await this.bench.language.ask("problems");
    if (work.files !== this.bench.work.files) return;
    this.judged = { work, problems };
    this.showList(problems);
    this.underline();
    // The project has now been built, which tells an assembler's labels from its operations.
    this.bench.editor.reread();
  }

  /** Its places are those of the work as it was judged. */
  private fix(change: Change): void {
    if (this.judged?.work.files !== this.bench.work.files) return;
    this.bench.edit([change]);
    this.bench.goTo(change);
  }

  private underline(): void {
    const { editor, work } = this.bench;
    if (this.judged?.work.files !== work.files) return;
    const own = this.judged.problems.filter(({ path }) => path === editor.path);
    const diagnostic = ({ span: [from, to], isError, message, fixes }: Problem): Diagnostic => {
      const actions = fixes.map(([name, change]) => ({ name, apply: () => this.fix(change) }));
      return { from, to, severity: isError ? "error" : "warning", message, actions };
    };
    const hasRows = own.some(({ place }) => place.startsWith("Row"));
    editor.view.dispatch(setDiagnostics(editor.view.state, own.map(diagnostic)), {
      effects: rowNumbers.reconfigure(hasRows ? lineNumbers() : []),
    });
  }

  private showList(problems: Problem[]): void {
    // A line that is refused is not worth a warning as well.
    const where = ({ path, place }: Problem): string => `${path} ${place}`;
    const refused = new Set(problems.filter(({ isError }) => isError).map(where));
    const telling = problems.filter((problem) => problem.isError || !refused.has(where(problem)));
    const shown = telling.toSorted((a, b) => Number(b.isError) - Number(a.isError)).slice(0, MOST_LISTED);
    if (JSON.stringify(shown) === this.listed) return;
    this.listed = JSON.stringify(shown);
    this.list.replaceChildren(...shown.map((problem) => this.row(problem)));
  }

  private row(problem: Problem): HTMLElement {
    const { path, place, message, keyword, isError, fixes } = problem;
    const file = path === MAIN ? "" : `${path}, `;
    // Silencing a warning is offered only by hover, since it mends nothing.
    const mends = fixes.filter(([title]) => !title.startsWith("Allow "));
    const row = element(
      "div",
      { class: isError ? "problem error" : "problem warning" },
      button(`${file}${place}: ${message}`, () => this.bench.goTo(problem), { class: "words" }),
      ...mends.slice(0, 2).map(([title, change]) => button(title, () => this.fix(change), { class: "link" })),
    );
    const name = /did you mean ([A-Z][A-Z $]*)\?/.exec(message)?.[1] ?? keyword?.toUpperCase();
    if (name && isError)
      row.append(button(`${name} in the reference`, () => this.bench.language.lookUp(name), { class: "link" }));
    return row;
  }
}
