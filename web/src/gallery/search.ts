// Finding words in a program's names and texts.

/** As `search.js` has them. Each row of a listing begins with the number of its line. */
export interface Texts {
  listing?: string;
  screen?: string;
  data?: string;
}

/** A row of a text, cut around what was found in it. */
export interface Excerpt {
  label: string;
  /** Where on the program's page it is. */
  anchor: string;
  before: string;
  found: string;
  after: string;
}

/** The lower its rank, the better a match is. */
export interface Match {
  rank: number;
  /** What to show of the texts, if the names alone do not match. */
  pattern?: RegExp;
}

const FIELDS = ["listing", "screen", "data"] as const;
const MOST_TERMS = 12;
const LONGEST_QUERY = 200;
/** How many characters of a row an excerpt has, on each side of what was found. */
const BEFORE = 20;
const AFTER = 40;

/** Without accents, and with a space for each underscore. */
export function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ");
}

/** It matches the very text, in either case. GO TO and GO SUB match with or without their space. */
function patternOf(text: string): RegExp {
  const literal = text.trim().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const spaced = literal.replace(/\s+/g, " ").replace(/\bgo ?(to|sub)\b/gi, "go ?$1");
  return new RegExp(spaced.replaceAll("\\^", "[\\^↑]").replaceAll(" ", "[ _]"), "i");
}

/** Every word must be somewhere in a program. Words in quotes must stand together. */
export class Query {
  private readonly terms: RegExp[];
  private readonly phrase: RegExp;

  constructor(typed: string) {
    const text = plain(typed.slice(0, LONGEST_QUERY)).replace(/[“”]/g, '"');
    const terms = [...text.matchAll(/(?<!\S)"([^"]*[^"\s][^"]*)"(?!\S)|\S+/g)].map((term) => term[1] ?? term[0]);
    this.terms = terms.slice(0, MOST_TERMS).map(patternOf);
    this.phrase = patternOf(terms.join(" "));
  }

  /** `names` has the title in it, with the file's name and the name on tape. */
  match(title: string, names: string, texts: Texts = {}): Match | undefined {
    const missing = this.terms.filter((term) => !term.test(names));
    if (missing.length === 0) {
      const at = title.search(this.phrase);
      return { rank: at === 0 ? 0 : at > 0 ? 1 : 2 };
    }
    const has = (pattern: RegExp) => FIELDS.some((field) => pattern.test(texts[field] ?? ""));
    if (!missing.every(has)) return undefined;
    if (this.terms.length === 1 || has(this.phrase)) return { rank: 3, pattern: this.phrase };
    return { rank: 4, pattern: missing[0] };
  }
}

export function excerpt(texts: Texts, pattern: RegExp): Excerpt | undefined {
  for (const field of FIELDS) {
    const text = texts[field] ?? "";
    const match = pattern.exec(text);
    if (!match) continue;
    const end = match.index + match[0].length;
    const row = text.lastIndexOf("\n", match.index) + 1;
    const line = field === "listing" ? (/^\d+/.exec(text.slice(row, row + 5))?.[0] ?? "") : "";
    const before = text.slice(row + line.length, match.index).trimStart();
    const after = text.slice(end, end + AFTER + 1).split("\n")[0] ?? "";
    return {
      label: { listing: line, screen: "Screen:", data: "Data:" }[field],
      anchor: { listing: `L${line}`, screen: "screen", data: "contents" }[field],
      before: before.length > BEFORE ? `…${before.slice(-BEFORE)}` : before,
      found: match[0],
      after: after.length > AFTER ? `${after.slice(0, AFTER)}…` : after,
    };
  }
  return undefined;
}
