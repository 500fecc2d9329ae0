// A page that plays one program: the one inside it, or the one of a gallery that its address names.

import { decode, fromBase64, unpack } from "./bytes";
import { Console } from "./console/console";
import { Shelf } from "./console/keeping/shelf";
import { Notices } from "./console/notices";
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
      options: { ...options, ...(program && { program }), romAdvice: ROM_ADVICE, goesOn: true },
    };
  } catch (cause) {
    throw new Error("the program in this page is damaged", { cause });
  }
}

function showFiles(shelf: Shelf, machine: Console): void {
  const { files, dialog } = machine.states;
  const advice = element("p", { role: "status" });
  // What the program has saved or loaded in this run is on its cassette, where LOAD looks first.
  shelf.onReplaced = () =>
    advice.replaceChildren(
      "The program is sure to find this version only after a restart. ",
      button("Restart now", () => machine.restart(dialog)),
    );
  dialog.element.addEventListener("close", () => advice.replaceChildren());
  const picker = element("input", { type: "file", multiple: "", hidden: "" });
  const importAll = async (): Promise<void> => {
    for (const file of [...(picker.files ?? [])]) await shelf.import(file);
  };
  picker.addEventListener("change", () => void dialog.attempt(importAll()).finally(() => (picker.value = "")));
  files.append(
    element("h3", {}, "Saved files"),
    element("p", {}, "The program's SAVE writes here, and its LOAD looks here."),
    advice,
    shelf.element,
    button("Import a file", () => picker.click()),
    picker,
  );
}

async function play(notices: Notices): Promise<void> {
  const [engine, opening] = await Promise.all([Engine.start(zxrunPlayerEngine), readProgram()]);
  const machine = await Console.create(engine, notices, true);
  const shelf = new Shelf(engine, notices, await storeFor(opening.file, opening.options.program));
  showFiles(shelf, machine);
  machine.element.prepend(notices.element);
  document.body.append(machine.element);
  machine.focus();
  await Promise.all([shelf.load(), machine.states.memory.load(await engine.call("memoryFolderFor", opening))]);
  await engine.call("open", opening);
  const pauseIfHidden = (): unknown => document.hidden && engine.call("setPaused", true);
  document.addEventListener("visibilitychange", pauseIfHidden);
  pauseIfHidden();
}

const notices = new Notices();
// Only a gallery's player has no program of its own.
if (!globalThis.zxrunProgram) document.body.append(wayBack());
document.body.append(notices.element);
addEventListener("hashchange", () => location.reload());
void play(notices);
