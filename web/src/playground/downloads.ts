// What can be taken away: the source, a tape, its sound, a snapshot, the picture, or a page that plays.

import { encode, pack, toBase64 } from "../bytes";
import type { Notices } from "../console/notices";
import { download, element } from "../dom";
import type { Engine } from "../engine/client";
import type { Converted, Work } from "../engine/protocol";
import { stem } from "./work";

/** As `zxrun convert` has it, with places for the title, the program and the engine. */
declare const PLAYER_HTML: string;

export function downloadFile(file: Converted | undefined, notices: Notices): void {
  if (!file) return;
  download(file.name, file.bytes);
  file.notes.forEach((note) => notices.say(note));
}

export function downloadPicture({ name }: Work, canvas: HTMLCanvasElement): void {
  canvas.toBlob((png) => png && download(`${stem(name)}.png`, png));
}

export async function downloadPage(engine: Engine, work: Work): Promise<void> {
  const { name, bytes } = await engine.call("convert", work, "playable");
  // The player's engine is the last script to arrive.
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  const about = toBase64(encode(JSON.stringify({ name, options: { machine: work.machine || undefined } })));
  const parts: Record<string, string> = {
    title: element("span", {}, stem(work.name)).innerHTML,
    program: `zxrunProgram=${JSON.stringify([about, await pack(bytes)])};`,
    engine: `zxrunPlayerEngine=${JSON.stringify(zxrunPlayerEngine)};`,
  };
  download(
    `${stem(work.name)}.html`,
    PLAYER_HTML.replaceAll(/\{\{(\w+)\}\}/g, (place, name: string) => parts[name] ?? place),
  );
}
