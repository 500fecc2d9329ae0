// A page that plays one program: the one inside it, or the one of a gallery that its address names.

import { decode, fromBase64, unpack } from "./bytes";
import { Console } from "./console/console";
import { Notices } from "./console/notices";
import { Shelf } from "./console/shelf";
import { button, element } from "./dom";
import { Engine } from "./engine/client";
import type { NamedBytes, Options } from "./engine/protocol";
import { wayBack } from "./gallery/trail";
import { storeFor } from "./stores";

declare global {
  /** The file's name and options as JSON in base64, and its bytes packed. */
  var zxrunProgram: [string, string] | undefined;
}

const ROM_ADVICE = "this page has none, but zxrun or its playground can use one that you own";

/** A page opened from a disk may run a script beside it, but not fetch a file. */
function runScript(address: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: address });
    script.onload = resolve;
    script.onerror = () => reject(new Error(`cannot read ${address}: the gallery's files must stay together`));
    document.head.append(script);
  });
}

async function readProgram(): Promise<{ file: NamedBytes; options: Options }> {
  const [, stem, program] = (!globalThis.zxrunProgram && /^#([0-9a-f]+)(?:,(\d+))?$/.exec(location.hash)) || [];
  if (stem) await runScript(`playable/${stem}.js`);
  if (!globalThis.zxrunProgram) throw new Error("this address names no program: choose one in the gallery");
  try {
    const { name, options } = JSON.parse(decode(fromBase64(globalThis.zxrunProgram[0]))) as {
      name: string;
      options: Options;
    };
    if (stem) document.title = name;
    return {
      file: { name, bytes: await unpack(globalThis.zxrunProgram[1]) },
      options: { ...options, ...(program && { program }), romAdvice: ROM_ADVICE },
    };
  } catch (cause) {
    throw new Error("the program in this page is damaged", { cause });
  }
}

async function play(notices: Notices): Promise<void> {
  const [engine, opening] = await Promise.all([Engine.start(zxrunPlayerEngine), readProgram()]);
  const machine = await Console.create(engine, notices);
  const shelf = new Shelf(engine, await storeFor(opening.file, opening.options.program));
  const saved = element(
    "details",
    { class: "saved", hidden: "" },
    element("summary", {}, "Saved files"),
    shelf.element,
  );
  shelf.onChange = () => (saved.hidden = shelf.files.size === 0);
  machine.controls.append(button("Restart", () => engine.call("open", opening)));
  machine.element.append(saved, notices.element);
  document.body.append(machine.element);
  machine.focus();
  // A click on nothing in particular must not take the keys from the program.
  addEventListener("click", () => document.activeElement === document.body && machine.focus());
  await shelf.load();
  await engine.call("open", opening);
}

const notices = new Notices();
// Only a gallery's player has no program of its own.
if (!globalThis.zxrunProgram) document.body.append(wayBack());
document.body.append(notices.element);
addEventListener("hashchange", () => location.reload());
void play(notices);
