// The variables of a run. An array opens as a table.

import { element, find, setText } from "../../dom";
import type { Engine } from "../../engine/client";
import type { Table } from "../../engine/protocol";
import { coalesced } from "../coalesce";

function drawn(name: string, { columns, rows }: Table): HTMLElement {
  const numbers = Array.from({ length: columns }, (_, index) => element("th", { scope: "col" }, `${index + 1}`));
  const row = ([label, values]: Table["rows"][number]): HTMLElement =>
    element("tr", {}, element("th", { scope: "row" }, label), ...values.map((value) => element("td", {}, value)));
  const head = columns > 1 ? element("thead", {}, element("tr", {}, element("td"), ...numbers)) : "";
  return element("table", { "aria-label": name }, head, element("tbody", {}, ...rows.map(row)));
}

class ArrayRow {
  readonly element: HTMLDetailsElement;
  readonly refresh = coalesced(() => this.fetch());
  readonly summary = element("span");
  private readonly cells = element("div", { class: "cells", tabindex: "0" });
  private shown = "";

  constructor(
    private readonly engine: Engine,
    private readonly name: string,
  ) {
    this.element = element("details", {}, element("summary", {}, element("b", {}, name), this.summary), this.cells);
    this.element.addEventListener("toggle", () => void this.refresh());
  }

  private async fetch(): Promise<void> {
    const table = this.element.open ? await this.engine.call("table", this.name) : null;
    if (JSON.stringify(table) === this.shown) return;
    this.shown = JSON.stringify(table);
    this.cells.replaceChildren(table ? drawn(this.name, table) : "");
  }
}

export class Variables {
  /** They stay open from one run to the next. */
  private readonly arrays = new Map<string, ArrayRow>();
  private listed = { plain: "", arrays: "" };

  constructor(private readonly engine: Engine) {}

  show(variables: [string, string][]): void {
    const plain = variables.filter(([name]) => !name.endsWith("()"));
    const rows = variables.filter(([name]) => name.endsWith("()")).map((array) => this.arrayRow(...array));
    const listed = { plain: JSON.stringify(plain), arrays: variables.map(([name]) => name).join() };
    const row = ([name, value]: [string, string]): HTMLElement =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value));
    if (listed.plain !== this.listed.plain) find("variables", HTMLElement).replaceChildren(...plain.map(row));
    if (listed.arrays !== this.listed.arrays) find("arrays", HTMLElement).replaceChildren(...rows);
    this.listed = listed;
  }

  private arrayRow(name: string, summary: string): HTMLElement {
    const row = this.arrays.get(name) ?? new ArrayRow(this.engine, name);
    this.arrays.set(name, row);
    setText(row.summary, summary);
    void row.refresh();
    return row.element;
  }
}
