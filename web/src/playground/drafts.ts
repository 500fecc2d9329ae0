// The listings that a person has written. They are kept in the browser, and shared by its tabs.

export interface Listing {
  name: string;
  text: string;
  /** Empty, to let the listing decide. */
  machine: string;
}

export interface Draft extends Listing {
  id: string;
  /** When it was last changed, or 0 if it is just as it was opened. Only then is it not kept. */
  changed: number;
}

const PREFIX = "zxrun draft ";
/** What this tab shows, which a reload brings back. */
const SHOWN = "zxrun shown";

/** A browser may refuse its storage. */
function read(storage: () => Storage, key: string): Draft | undefined {
  try {
    const draft = JSON.parse(storage().getItem(key) ?? "") as Draft;
    return [draft.id, draft.name, draft.text, draft.machine].every((field) => typeof field === "string")
      ? draft
      : undefined;
  } catch {
    return undefined;
  }
}

function stored(id: string): Draft | undefined {
  return read(() => localStorage, PREFIX + id);
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export class Drafts {
  current: Draft = { id: newId(), name: "untitled.bas", text: "", machine: "", changed: 0 };
  /** The browser has refused the latest change. */
  isAtRisk = false;

  /** `onNews` is told whether another tab has changed the current draft, or only the list. */
  constructor(onNews: (isCurrent: boolean) => void) {
    addEventListener("storage", ({ key }) => {
      const theirs = key === PREFIX + this.current.id && !this.isAtRisk ? stored(this.current.id) : undefined;
      if (theirs) this.current = theirs;
      onNews(theirs !== undefined);
    });
    addEventListener("beforeunload", (event) => this.isAtRisk && event.preventDefault());
  }

  /** The latest first. */
  all(): Draft[] {
    try {
      const ids = Object.keys(localStorage)
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => key.slice(PREFIX.length));
      return ids.flatMap((id) => stored(id) ?? []).sort((a, b) => b.changed - a.changed);
    } catch {
      return [];
    }
  }

  /** What this tab showed before a reload, or else the latest work. */
  last(): Draft | undefined {
    const shown = read(() => sessionStorage, SHOWN);
    return (shown && (stored(shown.id) ?? (shown.changed === 0 ? shown : undefined))) || this.all()[0];
  }

  /** A listing from elsewhere becomes a draft of its own, so it replaces nothing. */
  open(listing: Listing | Draft): void {
    this.current = "id" in listing ? (stored(listing.id) ?? listing) : { ...listing, id: newId(), changed: 0 };
    this.isAtRisk = false;
    this.noteShown();
  }

  /** Throws if it cannot be kept, the first time. */
  change(changes: Partial<Listing>): void {
    const [before, wasAtRisk] = [this.current, this.isAtRisk];
    // Another tab has got in first, and its version stays as it is.
    const isOvertaken = (stored(before.id)?.changed ?? 0) > before.changed;
    this.current = {
      ...before,
      ...changes,
      id: isOvertaken ? newId() : before.id,
      changed: Math.max(Date.now(), before.changed + 1),
    };
    try {
      localStorage.setItem(PREFIX + this.current.id, JSON.stringify(this.current));
      this.isAtRisk = false;
    } catch (cause) {
      this.isAtRisk = true;
      if (!wasAtRisk)
        throw new Error(`this browser will not keep your work, so download the listing: ${String(cause)}`, { cause });
    }
    this.noteShown();
  }

  remove(id: string): void {
    localStorage.removeItem(PREFIX + id);
  }

  private noteShown(): void {
    try {
      sessionStorage.removeItem(SHOWN);
      sessionStorage.setItem(
        SHOWN,
        JSON.stringify(this.current.changed === 0 ? this.current : { ...this.current, text: "" }),
      );
    } catch {
      // A reload then shows the latest work.
    }
  }
}
