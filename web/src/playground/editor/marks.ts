// What a run shows in the editor: the statement at which it stands, and in the gutter what each row has cost.

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, gutter, GutterMarker } from "@codemirror/view";

import { element } from "../../dom";
import type { RowCost, Span } from "../../engine/protocol";

const PLACE = Decoration.mark({ class: "zx-place" });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

export const markPlace = StateEffect.define<Span | null>();
/** Each after the start of its row. */
export const placeCosts = StateEffect.define<[number, RowCost][]>();

class Cost extends GutterMarker {
  constructor(private readonly cost: RowCost) {
    super();
  }

  override eq({ cost }: Cost): boolean {
    return cost.count === this.cost.count && cost.share === this.cost.share;
  }

  override toDOM(): Node {
    const { count, share } = this.cost;
    const percent = `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;
    const title = `Run ${count.toLocaleString("en")} times, for ${percent} of the time`;
    return element(
      "span",
      { class: "zx-cost", title, style: `--share: ${percent}` },
      `${COMPACT.format(count)}× ${percent}`,
    );
  }
}

const place = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(old, { changes, effects }) {
    const span = effects.find((effect) => effect.is(markPlace))?.value;
    if (span === undefined) return old.map(changes);
    return span && span[0] < span[1] ? Decoration.set(PLACE.range(...span)) : Decoration.none;
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

const costs = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, { changes, effects }) {
    const placed = effects.find((effect) => effect.is(placeCosts))?.value;
    if (!placed) return old.map(changes);
    return RangeSet.of(
      placed.map(([at, cost]) => new Cost(cost).range(at)),
      true,
    );
  },
});

export const marks: Extension = [
  place,
  costs,
  gutter({ class: "zx-costs", markers: ({ state }) => state.field(costs) }),
];
