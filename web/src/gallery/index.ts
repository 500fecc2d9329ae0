// A gallery's index. Its address holds the search, and names the card at which the reader was.

import { button, element, find } from "../dom";
import { type Card, readCards } from "./card";
import { excerpt, type Match, Query, type Texts } from "./search";

declare global {
  /** In the order of the cards. */
  var zxrunTexts: Texts[] | undefined;
}

/** How many cards are added at a time. It fills whole rows at most widths. */
const BATCH = 60;

interface Result extends Match {
  card: Card;
}

export class Index {
  private readonly form = find("search", HTMLFormElement);
  private readonly words = find("words", HTMLInputElement);
  private readonly machine = find("machine", HTMLSelectElement);
  private readonly state = find("state", HTMLSelectElement);
  private readonly apart = find("apart", HTMLInputElement);
  private readonly status = find("status", HTMLParagraphElement);
  private readonly list = element("ul", { id: "cards" });
  private readonly more = find("more", HTMLButtonElement);
  private readonly cards = readCards(find("all-cards", HTMLElement), find("facts", HTMLScriptElement));
  /** The card whose versions alone are shown, if any. */
  private versionsOf: Card | undefined;
  private results: Result[] = [];
  private loading: Promise<void> | undefined;
  private lacksTexts = false;

  async open(): Promise<void> {
    const search = new URLSearchParams(location.search);
    this.words.value = search.get("q") ?? "";
    this.machine.value = search.get("machine") ?? "";
    this.state.value = search.get("state") ?? "";
    this.apart.checked = search.has("apart");
    this.versionsOf = this.cardCalled(search.get("versions"));
    this.listen();
    this.update();
    this.more.before(this.list);
    if (this.words.value) await this.loadTexts();
    this.returnTo(this.cardCalled(location.hash.slice(1)));
  }

  private cardCalled(id: string | null): Card | undefined {
    return id ? this.cards.find((card) => card.id === id) : undefined;
  }

  private listen(): void {
    this.form.addEventListener("input", () => this.change());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      // On a phone, this puts the keyboard away.
      this.results[0]?.card.focus();
    });
    // The texts are large, so a reader who only browses never gets them.
    this.words.addEventListener("focus", () => void this.loadTexts());
    this.more.addEventListener("click", () => {
      const next = this.results[this.list.childElementCount];
      this.show(this.list.childElementCount + BATCH);
      next?.card.focus();
    });
    this.list.addEventListener("click", ({ target }) => {
      const item = (target as Element).closest("li");
      if (item) this.record(`#${item.id}`, item.getBoundingClientRect().top);
    });
  }

  private loadTexts(): Promise<void> {
    this.loading ??= new Promise((resolve) => {
      const script = element("script", { src: this.form.dataset.texts ?? "" });
      script.onload = script.onerror = () => {
        // Those of another build would be in another order.
        this.lacksTexts = globalThis.zxrunTexts?.length !== this.cards.length;
        if (this.lacksTexts) globalThis.zxrunTexts = [];
        if (this.words.value) this.update();
        resolve();
      };
      document.head.append(script);
    });
    return this.loading;
  }

  private search(): string {
    const search = new URLSearchParams();
    const fields = {
      q: this.words.value,
      machine: this.machine.value,
      state: this.state.value,
      apart: this.apart.checked ? "1" : "",
      versions: this.versionsOf?.id,
    };
    for (const [name, value] of Object.entries(fields)) if (value) search.set(name, value);
    return search.toString();
  }

  /** `top` is how far down the window the card that `hash` names is. */
  private record(hash = "", top?: number): void {
    const address = new URL(location.href);
    address.search = this.search();
    address.hash = hash;
    // The browser would restore its own position before the cards are there.
    history.scrollRestoration = hash ? "manual" : "auto";
    history.replaceState(top, "", address);
  }

  private change(): void {
    if (this.words.value) void this.loadTexts();
    this.update();
    this.record();
  }

  private update(): void {
    const query = new Query(this.words.value);
    const found: Result[] = [];
    for (const card of this.cards) {
      if (this.versionsOf && card.group !== this.versionsOf.group) continue;
      if (!card.suits(this.machine.value, this.state.value)) continue;
      const match = query.match(card.title, card.names, globalThis.zxrunTexts?.[card.index]);
      if (match) found.push({ ...match, card });
    }
    found.sort((one, other) => one.rank - other.rank);
    const groups = new Set<number>();
    const isBest = ({ card }: Result) => !groups.has(card.group) && groups.add(card.group);
    this.results = this.apart.checked || this.versionsOf ? found : found.filter(isBest);
    this.list.replaceChildren();
    this.show(BATCH);
    this.tell();
  }

  private show(count: number): void {
    const search = this.search();
    for (const { card, pattern } of this.results.slice(this.list.childElementCount, count)) {
      const texts = globalThis.zxrunTexts?.[card.index];
      this.list.append(card.dress(search, texts && pattern && excerpt(texts, pattern)));
    }
    const rest = this.results.length - this.list.childElementCount;
    this.more.hidden = rest === 0;
    this.more.textContent = `Show more (${rest.toLocaleString("en")} to go)`;
  }

  private tell(): void {
    const count = this.results.length;
    const noun = this.apart.checked || this.versionsOf ? "version" : "title";
    let text = count === 0 ? "Nothing matches." : `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}.`;
    if (this.words.value && this.lacksTexts) text += " Only names were searched, since search.js cannot be read.";
    if (this.words.value && !globalThis.zxrunTexts) text = "Searching the listings…";
    this.status.replaceChildren(text);
    if (!this.search()) return;
    const clear = () => {
      this.form.reset();
      this.versionsOf = undefined;
      this.change();
    };
    this.status.append(" ", button("Show all", clear));
  }

  /** A card that is not among the results gives way to another version of its program. */
  private returnTo(wanted: Card | undefined): void {
    let index = this.results.findIndex(({ card }) => card === wanted);
    if (index < 0) index = this.results.findIndex(({ card }) => card.group === wanted?.group);
    const card = this.results[index]?.card;
    if (!card) return;
    this.show((Math.floor(index / BATCH) + 2) * BATCH);
    const top: unknown = history.state;
    if (typeof top === "number") scrollBy(0, card.element.getBoundingClientRect().top - top);
    else card.element.scrollIntoView({ block: "center" });
    card.focus();
  }
}
