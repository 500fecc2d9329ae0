// All that the browser keeps, as one .zip. It has a folder for each piece of work, which zxrun takes as a project.

import { unzipSync, zipSync } from "fflate";

import { type Bytes, decode, encode } from "../../bytes";
import type { NamedBytes, Work } from "../../engine/protocol";
import { freeName, MAIN, stem } from "../work";

export const BACKUP_NAME = "zxrun-work.zip";
const INDEX = "zxrun-work.json";
const SAVED = "saved/";
const MOST_BYTES = 1 << 30;

export interface Backup {
  works: (Work & { changed: number })[];
  saved: NamedBytes[];
}

interface Entry {
  folder: string;
  name: string;
  machine: string;
  changed: number;
  /** The paths of the files that are text. */
  texts: string[];
}

/** A name that any system takes for a folder. */
function plain(name: string): string {
  return stem(name).replaceAll(/[^\p{L}\p{N} _-]/gu, "_");
}

export function toZip({ works, saved }: Backup): Bytes {
  const members = new Map(saved.map(({ name, bytes }) => [SAVED + name, bytes]));
  const folders = new Set<string>();
  const index = works.map(({ name, machine, changed, files }): Entry => {
    const own = freeName(plain(name), (name) => folders.has(name.toLowerCase()));
    folders.add(own.toLowerCase());
    const folder = `work/${own}/`;
    for (const [path, content] of files)
      members.set(folder + path, typeof content === "string" ? encode(content) : content);
    return {
      folder,
      name,
      machine,
      changed,
      texts: [...files.keys()].filter((path) => typeof files.get(path) === "string"),
    };
  });
  members.set(INDEX, encode(JSON.stringify(index, null, 1)));
  return zipSync(Object.fromEntries(members));
}

export function isBackup({ name, bytes }: NamedBytes): boolean {
  try {
    return /\.zip$/i.test(name) && INDEX in unzipSync(bytes, { filter: (member) => member.name === INDEX });
  } catch {
    return false;
  }
}

function unzip(bytes: Bytes): Map<string, Bytes> {
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    size += originalSize;
    if (size > MOST_BYTES) throw new Error("it holds more than 1 GiB");
    return !name.endsWith("/");
  };
  return new Map(Object.entries(unzipSync(bytes, { filter }) as Record<string, Bytes>));
}

export function fromZip({ name, bytes }: NamedBytes): Backup {
  try {
    const members = unzip(bytes);
    const within = (folder: string): [string, Bytes][] =>
      [...members].filter(([path]) => path.startsWith(folder)).map(([path, own]) => [path.slice(folder.length), own]);
    const index = members.get(INDEX);
    if (!index) throw new Error("it was not made by Export all");
    const works = (JSON.parse(decode(index)) as Entry[]).map(({ folder, name, machine, changed, texts }) => {
      const files = new Map(within(folder).map(([path, own]) => [path, texts.includes(path) ? decode(own) : own]));
      if (typeof files.get(MAIN) !== "string") throw new Error(`it has no ${folder}${MAIN}`);
      return { name: String(name), machine: String(machine), changed: Number(changed) || Date.now(), files };
    });
    return { works, saved: within(SAVED).map(([name, bytes]) => ({ name, bytes })) };
  } catch (cause) {
    throw new Error(`${name} cannot be imported: ${(cause as Error).message}`, { cause });
  }
}
