// The debugger's marks in the editor: breakpoints in the gutter, and the statement at which the run stands.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, gutter, GutterMarker, keymap } from "@codemirror/view";

import { element } from "../dom";
import type { Span } from "../engine/protocol";

class Dot extends GutterMarker {
  override toDOM(): Node {
    return element("span", { class: "zx-breakpoint" });
  }
}

const [DOT, PLACE] = [new Dot(), Decoration.mark({ class: "zx-place" })];
const placeBreakpoints = StateEffect.define<number[]>();
export const markPlace = StateEffect.define<Span | null>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, { changes, effects, newDoc }) {
    const starts = effects.find((effect) => effect.is(placeBreakpoints))?.value;
    if (!starts && changes.empty) return old;
    // A breakpoint follows its row's text, wherever the start of that goes.
    const moved = starts ?? positions(old).map((at) => newDoc.lineAt(changes.mapPos(at, 1)).from);
    return RangeSet.of(
      [...new Set(moved)].map((at) => DOT.range(at)),
      true,
    );
  },
});

const place = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { changes, effects }) {
    const span = effects.find((effect) => effect.is(markPlace))?.value;
    if (span === undefined) return old.map(changes);
    return span && span[0] < span[1] ? Decoration.set(PLACE.range(...span)) : Decoration.none;
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

function positions(markers: RangeSet<GutterMarker>): number[] {
  const all = [];
  for (const cursor = markers.iter(); cursor.value; cursor.next()) all.push(cursor.from);
  return all;
}

/** The start of each row that has one. */
export function breakpointsIn(state: EditorState): number[] {
  return positions(state.field(breakpoints));
}

function toggle(view: EditorView, at: number): boolean {
  const [start, all] = [view.state.doc.lineAt(at).from, breakpointsIn(view.state)];
  const isSet = all.includes(start);
  const said = EditorView.announce.of(isSet ? "Breakpoint cleared" : "Breakpoint set");
  view.dispatch({
    effects: [placeBreakpoints.of(isSet ? all.filter((other) => other !== start) : [...all, start]), said],
  });
  return true;
}

export function marks(onBreakpoints: () => void): Extension {
  return [
    breakpoints,
    place,
    gutter({
      class: "zx-breakpoints",
      renderEmptyElements: true,
      markers: ({ state }) => state.field(breakpoints),
      domEventHandlers: { mousedown: (view, row) => toggle(view, row.from) },
    }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
    EditorView.updateListener.of(({ transactions }) => {
      if (transactions.some(({ effects }) => effects.some((effect) => effect.is(placeBreakpoints)))) onBreakpoints();
    }),
  ];
}
