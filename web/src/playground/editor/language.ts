// What the language server gives an editor: colours, hover and completion.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { Compartment, type Extension, Facet, RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  hoverTooltip,
  lineNumbers,
  type Tooltip,
  ViewPlugin,
} from "@codemirror/view";

import { button, element } from "../../dom";
import type { Engine } from "../../engine/client";
import type { Work } from "../../engine/protocol";
import type { Services } from "../../engine/services";
import { coalesced } from "../coalesce";
import { prose } from "../prose";

/** In the order of zx-ide's `Colour::ALL`. */
const MARKS = ["keyword", "number", "string", "comment", "label"].map((name) =>
  Decoration.mark({ class: `zx-${name}` }),
);
/** So much is coloured on each side of what is in view. */
const MARGIN = 4000;

export const pathOfText = Facet.define<string, string>({ combine: ([path = ""]) => path });
/** Something outside the text has changed, such as the machine or another file. */
export const reread = StateEffect.define();
/** A listing shows the numbers of its rows only while a problem is told by one, since its lines have their own. */
export const rowNumbers = new Compartment();
const recolour = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { changes, effects }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function decorate(stretches: Uint32Array): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (let at = 0; at < stretches.length; at += 3) {
    const [from = 0, to = 0, colour = 0] = stretches.subarray(at, at + 3);
    const mark = MARKS[colour];
    if (mark) builder.add(from, to, mark);
  }
  return builder.finish();
}

export class Language {
  private latest: Work | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly work: () => Work,
    readonly lookUp: (name: string) => void,
  ) {}

  /** Asks about the work as it now is. The engine answers in order, so it has read that by then. */
  ask<Name extends keyof Services>(
    method: Name,
    ...parameters: Parameters<Services[Name]>
  ): Promise<ReturnType<Services[Name]>> {
    const work = this.work();
    if (work !== this.latest) void this.engine.call("read", work);
    this.latest = work;
    return this.engine.call(method, ...parameters);
  }

  extension(path: string): Extension {
    const colouring = ViewPlugin.define((view) => {
      const paint = coalesced(() => this.paint(view));
      void paint();
      return {
        update({ docChanged, viewportChanged, transactions }): void {
          const isReread = transactions.some(({ effects }) => effects.some((effect) => effect.is(reread)));
          if (docChanged || viewportChanged || isReread) void paint();
        },
      };
    });
    return [
      colours,
      colouring,
      /\.(bas|b8[12])$/i.test(path) ? rowNumbers.of([]) : lineNumbers(),
      hoverTooltip((view, at) => this.hover(view, path, at), { hideOnChange: true }),
      autocompletion({
        override: [(context) => this.complete(path, context)],
        selectOnOpen: false,
        interactionDelay: 0,
        icons: false,
      }),
    ];
  }

  private async paint(view: EditorView): Promise<void> {
    const { state, viewport } = view;
    const [from, to] = [Math.max(0, viewport.from - MARGIN), Math.min(state.doc.length, viewport.to + MARGIN)];
    const stretches = await this.ask("colours", state.facet(pathOfText), [from, to]);
    if (view.state.doc === state.doc) view.dispatch({ effects: recolour.of(decorate(stretches)) });
  }

  private async hover(view: EditorView, path: string, at: number): Promise<Tooltip | null> {
    const { doc } = view.state;
    const [found, family] = await Promise.all([this.ask("hover", path, at), this.ask("family")]);
    if (!found) return null;
    const [[pos, end], markdown] = found;
    // A system variable is hovered over by its address, and its name comes first in the answer.
    const names = [doc.sliceString(pos, end), /^`(\w+)`(?! is )/.exec(markdown)?.[1] ?? ""].map(plainName);
    const entry = (await this.engine.call("reference", family)).find(({ name }) => names.includes(plainName(name)));
    const link = entry
      ? button(`${entry.name} in the reference`, () => this.lookUp(entry.name), { class: "link" })
      : "";
    return {
      pos,
      end,
      create: () => ({ dom: element("div", { class: "zx-hover" }, ...prose(markdown.trim()), link) }),
    };
  }

  private async complete(path: string, context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(/[a-z@][\w$]*/i);
    if (!word && !context.explicit) return null;
    const [span, offers] = await this.ask(
      "completions",
      path,
      context.pos,
      context.explicit || /^@/.test(word?.text ?? ""),
    );
    const options = offers.map(([label, text, type, meaning]) => ({
      label,
      apply: text,
      type,
      ...(meaning && { info: () => element("div", { class: "zx-hover" }, ...prose(meaning)) }),
    }));
    return { from: span?.[0] ?? word?.from ?? context.pos, options };
  }
}

/** A keyword or a name, however it is spelt. */
export function plainName(name: string): string {
  return name.toUpperCase().replaceAll(" ", "");
}
