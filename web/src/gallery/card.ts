// One program's card in the index, as the command has written it.

import { element } from "../dom";
import { type Excerpt, plain } from "./search";
import { carrySearch } from "./trail";

export class Card {
  readonly group: string;
  readonly title: string;
  readonly names: string;
  private readonly link: HTMLAnchorElement | null;
  private readonly page: string;

  /** `index` is its place among all the cards, and so among the texts. */
  constructor(
    readonly element: HTMLElement,
    readonly index: number,
  ) {
    this.group = element.dataset.group ?? "";
    this.link = element.querySelector("h2 a");
    this.page = this.link?.getAttribute("href") ?? "";
    this.title = plain(this.link?.textContent ?? "");
    const file = element.querySelector(".file")?.textContent ?? "";
    this.names = `${this.title}\n${plain(`${file}\n${element.dataset.name ?? ""}`)}`;
  }

  /** An empty machine or state takes any. */
  suits(machine: string, state: string): boolean {
    const own = this.element.dataset;
    const hasState = state === "Damaged" ? "damaged" in own : own.state === state;
    return (!machine || own.machine === machine) && (!state || hasState);
  }

  /** Makes it ready to be shown as a result of a search. */
  dress(search: string, excerpt: Excerpt | undefined): HTMLElement {
    this.element.querySelector(".found")?.remove();
    if (excerpt) {
      const { label, anchor, before, found, after } = excerpt;
      const parts = [element("b", {}, `${label} `), before, element("mark", {}, found), after];
      this.element.append(element("a", { class: "found", href: `${this.page}#${anchor}` }, ...parts));
    }
    carrySearch(this.element, search);
    return this.element;
  }

  focus(): void {
    this.link?.focus({ preventScroll: true });
  }
}
