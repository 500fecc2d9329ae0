// A piece of work: a listing, and the files beside it.

import { areEqual } from "../bytes";
import type { Content, Work } from "../engine/protocol";

export const MAIN = "main.bas";

export function ofListing(name: string, text: string, machine = ""): Work {
  return { name, machine, files: new Map([[MAIN, text]]) };
}

export function textOf({ files }: Work, path = MAIN): string {
  const content = files.get(path);
  return typeof content === "string" ? content : "";
}

export function isEmpty(work: Work): boolean {
  return work.files.size === 1 && textOf(work).trim() === "";
}

export function stem(name: string): string {
  return name.replace(/\.\w+$/, "") || "untitled";
}

/** The name, or else the first of `NAME 2.EXT`, `NAME 3.EXT` and so on that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean, gap = " "): string {
  const extension = /\.\w+$/.exec(name)?.[0] ?? "";
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${stem(name)}${gap}${number}${extension}`;
  return free;
}

export function isSameContent(one: Content | undefined, other: Content | undefined): boolean {
  return typeof one === "object" && typeof other === "object" ? areEqual(one, other) : one === other;
}

/** Whatever they are called. */
export function isSameWork(one: Work, other: Work): boolean {
  const isSameFile = ([path, content]: [string, Content]): boolean => isSameContent(content, other.files.get(path));
  return one.machine === other.machine && one.files.size === other.files.size && [...one.files].every(isSameFile);
}

/** Its first line of BASIC, by which a person knows it. */
export function summary(work: Work): string {
  const first = /^[ \t]*[^#\s].*/m.exec(textOf(work))?.[0].trim().slice(0, 60) ?? "";
  return work.files.size > 1 ? `${work.files.size} files. ${first}` : first;
}
