// The keywords, reports and system variables of the work's BASIC.

import { element, find } from "../dom";
import type { Entry } from "../engine/protocol";
import { type Language, plainName } from "./editor/language";
import { prose } from "./prose";

export class Reference {
  private readonly search = find("looked-up", HTMLInputElement);
  private readonly list = find("entries", HTMLElement);
  private entries: Entry[] = [];

  constructor(private readonly language: Language) {
    this.search.addEventListener("input", () => this.show());
  }

  async refresh(): Promise<void> {
    const { language } = this;
    this.entries = await language.ask("reference", await language.ask("family"));
    this.show();
  }

  async lookUp(name: string): Promise<void> {
    this.search.value = name;
    await this.refresh();
    this.list.scrollIntoView({ block: "nearest" });
  }

  /** The entry of just that name comes first, and then those that mention it. */
  private show(): void {
    const wanted = plainName(this.search.value);
    const named = this.entries.filter(({ name }) => plainName(name) === wanted);
    const mentions = ({ heading, meaning }: Entry): boolean => plainName(`${heading} ${meaning}`).includes(wanted);
    const found = [...named, ...this.entries.filter((entry) => !named.includes(entry) && mentions(entry))];
    const row = ({ kind, heading, meaning }: Entry): HTMLElement =>
      element(
        "div",
        {},
        element("dt", {}, element("code", {}, heading), element("small", {}, kind)),
        element("dd", {}, ...prose(meaning)),
      );
    this.list.replaceChildren(found.length > 0 ? element("dl", {}, ...found.map(row)) : "Nothing has those words.");
    this.list.scrollTop = 0;
  }
}
