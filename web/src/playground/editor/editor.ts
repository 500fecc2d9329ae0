// The editor of all the texts in a piece of work. The machine runs them as they were when it started, so places pass
// through the edits made since.

import {
  acceptCompletion,
  completionKeymap,
  completionStatus,
  currentCompletions,
  setSelectedCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import {
  Annotation,
  type ChangeDesc,
  EditorState,
  type Text,
  Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";

import type { Breakpoint, Change, Content, Place, RowCost, Span } from "../../engine/protocol";
import { MAIN } from "../work";
import { breakpointGutter, breakpointsIn, type Dot, isToggled, placeBreakpoints } from "./breakpoints";
import { type Language, pathOfText, reread } from "./language";
import { markPlace, marks, placeCosts } from "./marks";

/** The work has this change already. */
const isKnown = Annotation.define<boolean>();

export interface EditorEvents {
  onEdit: (path: string, text: string) => void;
  onBreakpoints: () => void;
}

interface Sheet {
  state: EditorState;
  /** The text as the machine has it, and the edits since. */
  running?: { text: Text; since: ChangeDesc };
}

/** Does what the browser does for a Tab that nothing has taken. */
function focusNext({ dom }: EditorView): void {
  const stops = document.querySelectorAll<HTMLElement>("a[href], button, input, select, summary, [tabindex]");
  const follows = (stop: HTMLElement): boolean =>
    dom.compareDocumentPosition(stop) === Node.DOCUMENT_POSITION_FOLLOWING && stop.tabIndex >= 0;
  // One that is hidden or disabled does not take the focus.
  for (const stop of [...stops].filter(follows)) {
    stop.focus();
    if (document.activeElement === stop) return;
  }
}

/** Tab takes the completion that is chosen, or else the first. With none on offer, it leaves the editor. */
function completeByTab(view: EditorView): boolean {
  if (completionStatus(view.state) === "pending") {
    // A quick typist's Tab comes before the answer, and waits for it.
    const { doc } = view.state;
    requestAnimationFrame(() => view.state.doc === doc && view.hasFocus && (completeByTab(view) || focusNext(view)));
    return true;
  }
  if (currentCompletions(view.state).length === 0) return false;
  if (!selectedCompletion(view.state)) view.dispatch({ effects: setSelectedCompletion(0) });
  acceptCompletion(view);
  return true;
}

/** The one change that makes a text into another, so that the cursor and the marks outside it stay. */
function difference(own: string, text: string): { from: number; to: number; insert: string } {
  let from = 0;
  let kept = 0;
  while (from < own.length && own[from] === text[from]) from++;
  while (from + kept < Math.min(own.length, text.length) && own.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: own.length - kept, insert: text.slice(from, text.length - kept) };
}

export class Editor {
  readonly view: EditorView;
  private readonly sheets = new Map<string, Sheet>();
  private marked = "null";

  constructor(
    parent: HTMLElement,
    private readonly language: Language,
    private readonly events: EditorEvents,
  ) {
    this.view = new EditorView({
      parent,
      state: this.stateOf(MAIN, ""),
      dispatchTransactions: (transactions, view) => {
        view.update(transactions);
        transactions.forEach((transaction) => this.observe(transaction));
      },
    });
  }

  private stateOf(path: string, doc: string): EditorState {
    const what = path === MAIN ? "The listing" : path;
    const extensions = [
      pathOfText.of(path),
      breakpointGutter,
      marks,
      this.language.extension(path),
      history(),
      highlightActiveLine(),
      highlightSpecialChars(),
      path === MAIN ? placeholder('10 PRINT "Hello"') : [],
      keymap.of([{ key: "Tab", run: completeByTab }, ...completionKeymap]),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({
        "aria-label": `${what}. F9 sets a breakpoint, and Ctrl-Enter runs it`,
        tabindex: "0",
      }),
    ];
    return EditorState.create({ doc, extensions });
  }

  /** The text that the view has, which is not on show while a picture is. */
  get path(): string {
    return this.view.state.facet(pathOfText);
  }

  /** Begins other work, with no undo into the last. */
  open(files: ReadonlyMap<string, Content>): void {
    this.sheets.clear();
    this.marked = "null";
    for (const [path, doc] of files)
      if (typeof doc === "string") this.sheets.set(path, { state: this.stateOf(path, doc) });
    this.view.setState(this.sheets.get(MAIN)?.state ?? this.stateOf(MAIN, ""));
  }

  show(path: string): void {
    const state = this.sheets.get(path)?.state;
    if (!state || state === this.view.state) return;
    this.view.setState(state);
    this.reveal(state.selection.main.head);
  }

  /** Takes the work's files as they now are. */
  follow(files: ReadonlyMap<string, Content>, canBeUndone: boolean): void {
    for (const path of this.sheets.keys()) if (typeof files.get(path) !== "string") this.sheets.delete(path);
    for (const [path, text] of files) {
      if (typeof text !== "string") continue;
      const own = this.sheets.get(path)?.state.doc.toString();
      const annotations = [isKnown.of(true), Transaction.addToHistory.of(canBeUndone), isolateHistory.of("full")];
      if (own === undefined) this.sheets.set(path, { state: this.stateOf(path, text) });
      else if (own !== text) this.dispatch(path, { changes: difference(own, text), annotations });
    }
    if (!this.sheets.has(this.path)) this.show(MAIN);
    this.reread();
  }

  apply(all: Change[]): void {
    for (const path of new Set(all.map(({ path }) => path))) {
      const own = all.filter((change) => change.path === path);
      const changes = own.map(({ span: [from, to], text }) => ({ from, to, insert: text }));
      this.dispatch(path, { changes, annotations: isolateHistory.of("full") });
    }
  }

  reread(): void {
    this.view.dispatch({ effects: reread.of(null) });
  }

  goTo(anchor: number): void {
    this.view.dispatch({ selection: { anchor: Math.min(anchor, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }

  /** Says whether the machine is about to run these texts, or something else. */
  noteRun(isOfThese: boolean): void {
    for (const sheet of this.sheets.values())
      sheet.running = isOfThese ? { text: sheet.state.doc, since: sheet.state.changes().desc } : undefined;
    this.mark(null);
    this.showCosts([]);
  }

  /** By the rows of the running texts. One in a row that has been written since waits for the next run. */
  get breakpoints(): Breakpoint[] {
    return [...this.sheets].flatMap(([path, sheet]) =>
      breakpointsIn(sheet.state).flatMap(({ at, condition }) => {
        const row = runningRow(sheet, at);
        return row === undefined ? [] : [{ path, row, condition }];
      }),
    );
  }

  showBreakpoints(all: Breakpoint[]): void {
    for (const [path, sheet] of this.sheets) {
      const waiting = breakpointsIn(sheet.state).filter(({ at }) => runningRow(sheet, at) === undefined);
      const placed = all.flatMap(({ path: own, row, condition }): Dot[] => {
        const at = own === path ? startOfRow(sheet, row) : undefined;
        return at === undefined ? [] : [{ at, condition }];
      });
      this.dispatch(path, { effects: placeBreakpoints.of([...waiting, ...placed]) });
    }
  }

  showCosts(all: RowCost[]): void {
    for (const [path, sheet] of this.sheets) {
      const costs = all.flatMap((cost): [number, RowCost][] => {
        const at = cost.path === path ? startOfRow(sheet, cost.row) : undefined;
        return at === undefined ? [] : [[at, cost]];
      });
      this.dispatch(path, { effects: placeCosts.of(costs) });
    }
  }

  /** Marks a place in a running text. Returns whether that is a new place. */
  mark(place: Place | null): boolean {
    if (JSON.stringify(place) === this.marked) return false;
    this.marked = JSON.stringify(place);
    let isMarked = false;
    for (const [path, { running }] of this.sheets) {
      const since = path === place?.path && place.span[1] <= (running?.since.length ?? -1) ? running?.since : undefined;
      const span: Span | null =
        place && since ? [since.mapPos(place.span[0], 1), since.mapPos(place.span[1], -1)] : null;
      const isTyping = this.view.hasFocus && path === this.path;
      this.dispatch(path, {
        effects: markPlace.of(span),
        selection: span && !isTyping ? { anchor: span[0] } : undefined,
      });
      if (span && path === this.path) this.reveal(span[0]);
      isMarked ||= span !== null;
    }
    return isMarked;
  }

  /** Only the editor scrolls. On a phone, the page would take the picture out of sight. */
  private reveal(at: number): void {
    const { scrollDOM: scroller } = this.view;
    const { top, bottom } = this.view.lineBlockAt(at);
    if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight)
      scroller.scrollTop = top - scroller.clientHeight / 3;
  }

  private dispatch(path: string, spec: TransactionSpec): void {
    const state = this.sheets.get(path)?.state;
    if (state === this.view.state) this.view.dispatch(spec);
    else if (state) this.observe(state.update(spec));
  }

  private observe(transaction: Transaction): void {
    const { state, startState, changes, docChanged } = transaction;
    const path = state.facet(pathOfText);
    const sheet = this.sheets.get(path);
    if (!sheet) return;
    sheet.state = state;
    if (docChanged && sheet.running) sheet.running.since = sheet.running.since.composeDesc(changes.desc);
    if (docChanged && !transaction.annotation(isKnown)) this.events.onEdit(path, state.doc.toString());
    const hasLostOne = docChanged && breakpointsIn(state).length < breakpointsIn(startState).length;
    if (hasLostOne || transaction.annotation(isToggled)) this.events.onBreakpoints();
  }
}

/** Where a row of the running text now starts, unless it has been deleted. */
function startOfRow({ state, running }: Sheet, row: number): number | undefined {
  if (!running || row > running.text.lines) return undefined;
  const { from, to } = running.text.line(row);
  const start = running.since.mapPos(from, 1);
  return from < to && start >= running.since.mapPos(to, -1) ? undefined : state.doc.lineAt(start).from;
}

/** The reverse. */
function runningRow(sheet: Sheet, start: number): number | undefined {
  const row = sheet.running?.text.lineAt(sheet.running.since.invertedDesc.mapPos(start, 1)).number;
  return row !== undefined && startOfRow(sheet, row) === start ? row : undefined;
}
