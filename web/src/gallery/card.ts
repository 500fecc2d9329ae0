// One program's card in the index. It stays text until it is shown, since thousands take a second to become elements.

import { element } from "../dom";
import { type Excerpt, plain } from "./search";
import { carrySearch } from "./trail";

/** What the index says of a card, for searching and filtering. */
export interface Facts {
  id: string;
  group: number;
  title: string;
  file: string;
  name: string;
  machine: string | null;
  /** Each outcome under which the filter finds it. */
  states: string[];
}

export class Card {
  readonly id: string;
  readonly group: number;
  readonly title: string;
  readonly names: string;
  private made: HTMLElement | undefined;

  /** The command has escaped the program's text in `markup`. `index` is its place among the cards and the texts. */
  constructor(
    private readonly facts: Facts,
    private readonly markup: string,
    readonly index: number,
  ) {
    this.id = facts.id;
    this.group = facts.group;
    this.title = plain(facts.title);
    this.names = `${this.title}\n${plain(`${facts.file}\n${facts.name}`)}`;
  }

  get element(): HTMLElement {
    if (!this.made) {
      const list = element("ul");
      list.innerHTML = this.markup;
      this.made = list.firstElementChild as HTMLElement;
    }
    return this.made;
  }

  /** An empty machine or state takes any. */
  suits(machine: string, state: string): boolean {
    return (!machine || this.facts.machine === machine) && (!state || this.facts.states.includes(state));
  }

  /** Makes it ready to be shown as a result of a search. */
  dress(search: string, excerpt: Excerpt | undefined): HTMLElement {
    this.element.querySelector(".found")?.remove();
    if (excerpt) {
      const { label, anchor, before, found, after } = excerpt;
      const parts = [element("b", {}, `${label} `), before, element("mark", {}, found), after];
      this.element.append(element("a", { class: "found", href: `programs/${this.id}.html#${anchor}` }, ...parts));
    }
    carrySearch(this.element, search);
    return this.element;
  }

  focus(): void {
    this.element.querySelector<HTMLElement>("h2 a")?.focus({ preventScroll: true });
  }
}

/** The cards are in a `noscript`, whose content is one text to a browser that runs scripts. */
export function readCards(noscript: HTMLElement, facts: HTMLScriptElement): Card[] {
  const markups = noscript.textContent.split(/\n(?=<li )/).slice(1);
  return (JSON.parse(facts.text) as Facts[]).map((facts, index) => new Card(facts, markups[index] ?? "", index));
}
