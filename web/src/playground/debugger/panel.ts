// The debugger's panel: variables, watches, the stack, the profile, and a log of commands with their answers.

import { button, element, find, setText, toggle } from "../../dom";
import type { Engine } from "../../engine/client";
import type { View } from "../../engine/protocol";
import { coalesced } from "../coalesce";
import type { Workbench } from "../workbench";
import { Variables } from "./variables";

const MOST_ENTRIES = 200;

function onSubmit(form: string, field: string, obey: (text: string) => Promise<void>): void {
  const input = find(field, HTMLInputElement);
  find(form, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    void obey(input.value);
    input.value = "";
  });
}

export class DebuggerPanel {
  private readonly panel = find("debugger", HTMLElement);
  private readonly log = find("log", HTMLElement);
  private readonly variables: Variables;
  private readonly showProfile = coalesced(() => this.fetchProfile());
  private view: View | undefined;
  private watched = { texts: "", values: [] as HTMLElement[] };

  constructor(
    private readonly engine: Engine,
    private readonly bench: Workbench,
  ) {
    this.variables = new Variables(engine);
    engine.on("view", (view) => this.follow(view));
    bench.on("started", () => this.log.replaceChildren());
    onSubmit("commands", "command", (line) => this.obey(line));
    onSubmit("watching", "watch", (text) => this.setWatches([...bench.watches, text].filter((own) => own.trim())));
    const profile = toggle("Profile", false, (isOn) => this.setProfiled(isOn));
    profile.title = "Run again, and show beside each row how often it runs and its share of the time";
    find("watching", HTMLElement).append(profile);
  }

  /** Nothing is drawn while the panel is closed. */
  refresh(): void {
    const inspection = this.view?.inspection;
    if (!inspection || this.panel.hidden) return;
    const { variables, watches, stack, code } = inspection;
    const isStopped = this.view?.mode === "stopped";
    this.variables.show(variables);
    this.showWatches(watches);
    setText(find("stack", HTMLElement), isStopped ? stack.join("\n") : "");
    setText(find("code", HTMLElement), isStopped ? code.join("\n") : "");
  }

  private follow(view: View): void {
    // An answer is of the moment at which it was asked for.
    if (view.seconds !== this.view?.seconds || view.steps !== this.view.steps)
      for (const entry of this.log.querySelectorAll(".entry:not(.past)")) entry.classList.add("past");
    this.view = view;
    this.refresh();
    if (this.bench.isProfiled) void this.showProfile();
  }

  private setProfiled(isOn: boolean): void {
    if (isOn === this.bench.isProfiled) return;
    this.bench.isProfiled = isOn;
    if (isOn) void this.bench.run();
    else this.bench.editor.showCosts([]);
  }

  private async fetchProfile(): Promise<void> {
    const costs = await this.engine.call("profile");
    if (this.bench.isProfiled) this.bench.editor.showCosts(costs);
  }

  private async obey(line: string): Promise<void> {
    const lines = await this.engine.call("command", line).catch((error: Error) => [error.message]);
    this.note(line, lines);
    // The command may have been `display`, `break` or `delete`.
    if (this.bench.running) this.bench.watches = this.view?.inspection?.watches.map(([text]) => text) ?? [];
    await this.bench.showBreakpoints(this.engine.call("breakpoints"));
  }

  private note(line: string, lines: string[]): void {
    const step = element("small", {}, `at step ${(this.view?.steps ?? 0).toLocaleString("en")}`);
    // Columns are scrolled, and sentences are wrapped.
    const answer = element(
      "pre",
      { class: lines.some((line) => /\S {2}/.test(line)) ? "columns" : "" },
      lines.join("\n"),
    );
    const entry = element("div", { class: "entry" }, element("b", {}, `> ${line}`), step, answer);
    this.log.append(entry);
    if (this.log.children.length > MOST_ENTRIES) this.log.firstElementChild?.remove();
    this.log.scrollTop = entry.offsetTop - this.log.offsetTop;
  }

  private async setWatches(texts: string[]): Promise<void> {
    const refusal = await this.engine.call("setWatches", texts);
    if (refusal) this.note(`watch ${texts.at(-1)}`, [refusal]);
    this.bench.watches = this.view?.inspection?.watches.map(([text]) => text) ?? [];
  }

  /** The rows stay while only their values change, so that a button can be pressed. */
  private showWatches(watches: [string, string][]): void {
    const texts = watches.map(([text]) => text);
    if (JSON.stringify(texts) !== this.watched.texts) {
      this.watched = { texts: JSON.stringify(texts), values: texts.map(() => element("span")) };
      const row = (text: string, index: number): HTMLElement => {
        const drop = button("×", () => this.setWatches(texts.toSpliced(index, 1)), {
          "aria-label": `Stop watching ${text}`,
        });
        return element("li", {}, element("b", {}, text), this.watched.values[index] ?? "", drop);
      };
      find("watches", HTMLElement).replaceChildren(...texts.map(row));
    }
    this.watched.values.forEach((value, index) => setText(value, watches[index]?.[1] ?? ""));
  }
}
