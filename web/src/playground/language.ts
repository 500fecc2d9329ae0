// What the language server gives an editor: colours, errors, hover and completion.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Diagnostic, linter } from "@codemirror/lint";
import { type Extension, RangeSetBuilder, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, type Tooltip, ViewPlugin } from "@codemirror/view";

import { element } from "../dom";
import type { Engine } from "../engine/client";
import type { Change, Problem } from "../engine/protocol";

/** In the order of zx-ide's `Colour::ALL`. */
const MARKS = ["keyword", "number", "string", "comment", "label"].map((name) =>
  Decoration.mark({ class: `zx-${name}` }),
);
/** Milliseconds of quiet before a line is judged, so that a half-typed one is not. */
const LINT_DELAY = 350;

/** The listing's name or machine has changed. */
export const reread = StateEffect.define();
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

function apply(view: EditorView, changes: Change[]): void {
  view.dispatch({ changes: changes.map(({ span: [from, to], text }) => ({ from, to, insert: text })) });
}

/** Hover text is Markdown, of which only code is used. */
function prose(markdown: string): HTMLElement {
  const parts = markdown.replaceAll(/^ {4}(.*)$/gm, "`$1`").split("`");
  return element(
    "div",
    { class: "zx-hover" },
    ...parts.map((part, count) => (count % 2 ? element("code", {}, part) : part)),
  );
}

export class Language {
  private latest: { key: string; text: Text; colours: Promise<Uint32Array> } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly about: () => { name: string; machine: string },
  ) {}

  get extension(): Extension {
    const isReread = ({
      transactions,
    }: {
      transactions: readonly { effects: readonly StateEffect<unknown>[] }[];
    }): boolean => transactions.some(({ effects }) => effects.some((effect) => effect.is(reread)));
    const colouring = ViewPlugin.define((view) => {
      let painting = this.paint(view);
      return {
        update: (update): void => {
          if (update.docChanged || isReread(update)) painting = painting.then(() => this.paint(view));
        },
      };
    });
    return [
      colours,
      colouring,
      linter((view) => this.diagnose(view.state.doc), { delay: LINT_DELAY, needsRefresh: isReread }),
      hoverTooltip((view, at) => this.hover(view.state.doc, at), { hideOnChange: true }),
      autocompletion({ override: [(context) => this.complete(context)], selectOnOpen: false, icons: false }),
    ];
  }

  async rewrite(view: EditorView, how: "tidy" | "renumber"): Promise<void> {
    const text = view.state.doc;
    void this.read(text);
    const changes = await this.engine.call(how);
    if (view.state.doc === text) apply(view, changes);
  }

  /** The engine answers in order, so any question that is asked straight after this is about `text`. */
  private read(text: Text): Promise<Uint32Array> {
    const { name, machine } = this.about();
    const key = `${machine} ${name}`;
    if (this.latest?.text !== text || this.latest.key !== key) {
      this.latest = { key, text, colours: this.engine.call("read", name, text.toString(), machine || undefined) };
    }
    return this.latest.colours;
  }

  private async paint(view: EditorView): Promise<void> {
    const text = view.state.doc;
    const stretches = await this.read(text);
    if (view.state.doc === text) view.dispatch({ effects: recolour.of(decorate(stretches)) });
  }

  private async diagnose(text: Text): Promise<Diagnostic[]> {
    void this.read(text);
    const [refusal, problems] = await Promise.all([this.engine.call("refusal"), this.engine.call("problems")]);
    if (!refusal) return problems.map((problem) => diagnostic(text, problem));
    const { from, to } = text.line(Math.min(Math.max(refusal[0], 1), text.lines));
    return [{ from, to, severity: "error", message: refusal[1] }];
  }

  private async hover(text: Text, at: number): Promise<Tooltip | null> {
    void this.read(text);
    const found = await this.engine.call("hover", at);
    return found && { pos: found[0][0], end: found[0][1], create: () => ({ dom: prose(found[1]) }) };
  }

  private async complete(context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(/[a-z@][\w$]*/i);
    if (!word && !context.explicit) return null;
    void this.read(context.state.doc);
    const [span, offers] = await this.engine.call("completions", context.pos);
    const options = offers.map(([label, text, type, meaning]) => ({
      label,
      apply: text,
      type,
      ...(meaning && { info: () => prose(meaning) }),
    }));
    return { from: span?.[0] ?? word?.from ?? context.pos, options };
  }
}

function diagnostic(text: Text, { span: [from, to], isError, message, fixes }: Problem): Diagnostic {
  const actions = fixes.map(([name, change]) => ({
    name,
    // Its places are those of the text as it was judged.
    apply: (view: EditorView): void => apply(view, view.state.doc === text ? [change] : []),
  }));
  return { from, to, severity: isError ? "error" : "warning", message, actions };
}
