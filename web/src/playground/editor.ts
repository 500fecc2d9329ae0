// The editor. The machine runs the text as it was when it started, so places pass through the edits made since.

import { completionKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { forEachDiagnostic, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, type ChangeDesc, EditorState, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";

import { button } from "../dom";
import type { Span } from "../engine/protocol";
import { type Language, reread } from "./language";
import { breakpointsIn, markPlace, marks } from "./marks";

const MOST_PROBLEMS_LISTED = 20;
const fromAnotherTab = Annotation.define<boolean>();

export interface EditorEvents {
  onEdit: (text: string) => void;
  onBreakpoints: () => void;
}

export class Editor {
  readonly view: EditorView;
  private running: { text: Text; since: ChangeDesc } | undefined;
  private marked = "";
  private listed = "";

  constructor(
    parent: HTMLElement,
    private readonly problems: HTMLElement,
    private readonly language: Language,
    private readonly events: EditorEvents,
  ) {
    this.view = new EditorView({ parent, state: this.stateOf("") });
  }

  private stateOf(doc: string): EditorState {
    const extensions = [
      marks(this.events.onBreakpoints),
      this.language.extension,
      history(),
      highlightActiveLine(),
      highlightSpecialChars(),
      placeholder('10 PRINT "Hello"'),
      // Ctrl-Enter is the page's, and runs the listing.
      keymap.of([
        ...completionKeymap,
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "The listing. F9 sets a breakpoint, and Ctrl-Enter runs it" }),
      EditorView.updateListener.of((update) => this.observe(update)),
    ];
    return EditorState.create({ doc, extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Begins another listing, with no undo into the last. */
  open(text: string): void {
    this.running = undefined;
    this.view.setState(this.stateOf(text));
    this.listProblems();
  }

  /** Takes another tab's version, and changes only what differs so that the cursor and the marks stay. */
  follow(text: string): void {
    const own = this.text;
    let [from, kept] = [0, 0];
    while (from < own.length && own[from] === text[from]) from++;
    while (from + kept < Math.min(own.length, text.length) && own.at(-1 - kept) === text.at(-1 - kept)) kept++;
    const changes = { from, to: own.length - kept, insert: text.slice(from, text.length - kept) };
    this.view.dispatch({ changes, annotations: fromAnotherTab.of(true) });
  }

  reread(): void {
    this.view.dispatch({ effects: reread.of(null) });
  }

  /** Says whether the machine is about to run this text, or something else. */
  noteRun(isOfText: boolean): void {
    const { state } = this.view;
    this.running = isOfText ? { text: state.doc, since: state.changes().desc } : undefined;
    this.mark(null);
  }

  /** The rows of the running text that have breakpoints. */
  get breakpoints(): number[] {
    const running = this.running;
    if (!running) return [];
    return breakpointsIn(this.view.state).map(
      (at) => running.text.lineAt(running.since.invertedDesc.mapPos(at, 1)).number,
    );
  }

  /** Marks a place in the running text, and brings it into view. */
  mark(place: Span | null): void {
    const since = this.running?.since;
    const span: Span | null =
      place && since && place[1] <= since.length ? [since.mapPos(place[0], 1), since.mapPos(place[1], -1)] : null;
    if (String(place) === this.marked) return;
    this.marked = String(place);
    this.view.dispatch({ effects: markPlace.of(span) });
    if (span) this.reveal(span[0]);
  }

  /** Only the editor scrolls. On a phone, the page would take the picture out of sight. */
  private reveal(at: number): void {
    const { scrollDOM: scroller } = this.view;
    const { top, bottom } = this.view.lineBlockAt(at);
    if (top < scroller.scrollTop || bottom > scroller.scrollTop + scroller.clientHeight)
      scroller.scrollTop = top - scroller.clientHeight / 3;
    if (!this.view.hasFocus) this.view.dispatch({ selection: { anchor: at } });
  }

  private observe(update: ViewUpdate): void {
    if (update.docChanged && this.running) this.running.since = this.running.since.composeDesc(update.changes.desc);
    this.listProblems();
    if (update.transactions.some((it) => it.docChanged && !it.annotation(fromAnotherTab)))
      this.events.onEdit(this.text);
  }

  /** A finger cannot hover, so the problems are listed too. */
  private listProblems(): void {
    const { state } = this.view;
    const all: { from: number; severity: string; text: string }[] = [];
    forEachDiagnostic(state, ({ severity, message }, from) =>
      all.push({ from, severity, text: `Row ${state.doc.lineAt(from).number}: ${message}` }),
    );
    const shown = all
      .sort((a, b) => a.severity.localeCompare(b.severity) || a.from - b.from)
      .slice(0, MOST_PROBLEMS_LISTED);
    if (JSON.stringify(shown) === this.listed) return;
    this.listed = JSON.stringify(shown);
    this.problems.replaceChildren(
      ...shown.map(({ from, severity, text }) => button(text, () => this.goTo(from), { class: severity })),
    );
  }

  private goTo(anchor: number): void {
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}
