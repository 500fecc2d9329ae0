// The programs that come with the playground.

import { decode, fromBase64 } from "../bytes";
import type { Content } from "../engine/protocol";
import type { Kept } from "./keeping/works";
import welcome from "./welcome.bas";
import { ofListing } from "./work";

/** Each program in programs/, with the path of each of its files and its bytes in base64. */
declare const DEMOS: [string, [string, string][]][];

function content([path, packed]: [string, string]): [string, Content] {
  return [path, /\.(bas|asm|csv|txt)$/.test(path) ? decode(fromBase64(packed)) : fromBase64(packed)];
}

export const WELCOME: Kept = { ...ofListing("welcome.bas", welcome), id: "example welcome", changed: 0 };

export const EXAMPLES: Kept[] = DEMOS.map(([name, files]) => ({
  name: files.length > 1 ? name : `${name}.bas`,
  machine: "",
  files: new Map(files.map(content)),
  id: `example ${name}`,
  changed: 0,
}));
