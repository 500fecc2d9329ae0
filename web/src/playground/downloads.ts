// What can be taken away: the listing, a tape, the picture, or a page that plays.

import { encode, pack, toBase64 } from "../bytes";
import { download, element } from "../dom";
import type { Engine } from "../engine/client";
import type { NamedBytes, Options } from "../engine/protocol";

/** As `zxrun convert` has it, with places for the title, the program and the engine. */
declare const PLAYER_HTML: string;

function stem(name: string): string {
  return name.replace(/\.\w+$/, "") || "untitled";
}

export function downloadListing(name: string, text: string): void {
  download(/\.(bas|b81|b82|txt)$/i.test(name) ? name : `${stem(name)}.bas`, text);
}

export async function downloadTape(engine: Engine, file: NamedBytes, options: Options): Promise<void> {
  // A tape that was dropped in has more than its BASIC.
  if (/\.(tap|tzx|p)$/i.test(file.name) && !(await engine.call("textOf", file)).isListing)
    return download(file.name, file.bytes);
  const { extension, bytes } = await engine.call("tapeOf", file, options);
  download(`${stem(file.name)}.${extension}`, bytes);
}

export function downloadPicture(name: string, canvas: HTMLCanvasElement): void {
  canvas.toBlob((png) => png && download(`${stem(name)}.png`, png));
}

export async function downloadPage(engine: Engine, file: NamedBytes, { machine }: Options): Promise<void> {
  // What would not open in the page is refused here.
  await engine.call("textOf", file);
  // The player's engine is the last script to arrive.
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  const about = toBase64(encode(JSON.stringify({ name: file.name, options: { machine } })));
  const parts: Record<string, string> = {
    title: element("span", {}, stem(file.name)).innerHTML,
    program: `zxrunProgram=${JSON.stringify([about, await pack(file.bytes)])};`,
    engine: `zxrunPlayerEngine=${JSON.stringify(zxrunPlayerEngine)};`,
  };
  download(
    `${stem(file.name)}.html`,
    PLAYER_HTML.replaceAll(/\{\{(\w+)\}\}/g, (place, name: string) => parts[name] ?? place),
  );
}
