// Breakpoints in the gutter.

import {
  Annotation,
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
  type Transaction,
} from "@codemirror/state";
import { EditorView, gutter, GutterMarker, keymap } from "@codemirror/view";

import { element } from "../../dom";

export interface Dot {
  /** The start of its row. */
  at: number;
  condition: string | null;
}

class Marker extends GutterMarker {
  constructor(private readonly condition: string | null) {
    super();
  }

  override eq(other: Marker): boolean {
    return other.condition === this.condition;
  }

  override toDOM(): Node {
    const { condition } = this;
    return element(
      "span",
      condition ? { class: "zx-breakpoint conditional", title: `if ${condition}` } : { class: "zx-breakpoint" },
    );
  }
}

export const placeBreakpoints = StateEffect.define<Dot[]>();
/** A person has set or cleared one. */
export const isToggled = Annotation.define<boolean>();

/** A breakpoint follows its row's text, wherever the start of that goes, and goes with the last of that text. */
function moved(dots: Dot[], { changes, startState, newDoc }: Transaction): Dot[] {
  return dots.flatMap(({ at, condition }) => {
    const { from, to } = startState.doc.lineAt(at);
    const start = changes.mapPos(from, 1);
    return from < to && start >= changes.mapPos(to, -1) ? [] : [{ at: newDoc.lineAt(start).from, condition }];
  });
}

const dots = StateField.define<Dot[]>({
  create: () => [],
  update(old, transaction) {
    const placed = transaction.effects.find((effect) => effect.is(placeBreakpoints))?.value;
    if (!placed && !transaction.docChanged) return old;
    const byRow = new Map((placed ?? moved(old, transaction)).map((dot) => [dot.at, dot]));
    return [...byRow.values()].sort((a, b) => a.at - b.at);
  },
});

export function breakpointsIn(state: EditorState): Dot[] {
  return state.field(dots);
}

function toggle(view: EditorView, place: number): boolean {
  const at = view.state.doc.lineAt(place).from;
  const all = breakpointsIn(view.state);
  const others = all.filter((dot) => dot.at !== at);
  const isSet = others.length < all.length;
  const said = EditorView.announce.of(isSet ? "Breakpoint cleared" : "Breakpoint set");
  const effects = [placeBreakpoints.of(isSet ? others : [...all, { at, condition: null }]), said];
  view.dispatch({ effects, annotations: isToggled.of(true) });
  return true;
}

export const breakpointGutter: Extension = [
  dots,
  gutter({
    class: "zx-breakpoints",
    renderEmptyElements: true,
    markers: ({ state }) =>
      RangeSet.of(breakpointsIn(state).map(({ at, condition }) => new Marker(condition).range(at))),
    domEventHandlers: { mousedown: (view, row) => toggle(view, row.from) },
  }),
  keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
];
