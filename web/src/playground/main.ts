// The playground: it joins the page's buttons to the workbench.

import { Console } from "../console/console";
import { Notices } from "../console/notices";
import { Shelf } from "../console/shelf";
import { button, find } from "../dom";
import { Engine } from "../engine/client";
import { downloadListing, downloadPage, downloadPicture, downloadTape } from "./downloads";
import { linkTo, takeLink } from "./link";
import { sourceOf } from "./sources";
import welcome from "./welcome.bas";
import { Workbench } from "./workbench";

/** The name and text of each listing in programs/. */
declare const DEMOS: [string, string][];

function onClick(actions: Record<string, () => unknown>): void {
  for (const [id, action] of Object.entries(actions)) find(id, HTMLButtonElement).addEventListener("click", action);
}

function onFiles(id: string, take: (files: File[]) => Promise<void>): () => void {
  const picker = find(id, HTMLInputElement);
  picker.addEventListener("change", () => void take([...(picker.files ?? [])]).finally(() => (picker.value = "")));
  return () => picker.click();
}

function takeDrops(take: (files: File[]) => Promise<void>): void {
  const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  // Before the editor, which would insert the file's bytes as text.
  const drop = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    void take([...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("drop", drop, true);
}

async function share(bench: Workbench): Promise<void> {
  const field = find("link", HTMLInputElement);
  field.value = await linkTo(bench.drafts.current);
  find("sharing", HTMLDialogElement).showModal();
  field.select();
}

async function editProgram(engine: Engine, bench: Workbench): Promise<void> {
  const text = await engine.call("listing");
  if (text === undefined) throw new Error("there is no BASIC program in the machine");
  if (bench.show({ name: "untitled.bas", text, machine: "" })) bench.editor.view.focus();
}

async function start(notices: Notices): Promise<void> {
  // The editor has an engine of its own, so that it never waits for the machine.
  const [engine, reader] = await Promise.all([Engine.start(zxrunEngine), Engine.start(zxrunEngine)]);
  const machine = await Console.create(engine, notices);
  find("computer", HTMLElement).prepend(machine.element);
  const [bench, shelf] = [new Workbench(engine, reader, machine, notices), new Shelf(engine, "zxrun")];
  const library = find("library", HTMLDialogElement);
  find("files", HTMLElement).append(shelf.element);
  shelf.onChange = () => bench.offerRoms([...shelf.files.keys()].filter((name) => /\.rom$/i.test(name)));
  shelf.onOpen = (file) => {
    library.close();
    return bench.openFile(file);
  };
  const last = bench.drafts.last();
  const [lastSource] = await Promise.all([last && sourceOf(last), shelf.load()]);

  const play = (start: () => Promise<void>) => (): Promise<void> => {
    machine.screen.element.focus();
    return start();
  };
  const run = play(() => bench.run());
  onClick({
    run,
    debug: () => bench.run(true).then(() => find("step", HTMLElement).focus()),
    prompt: play(() => bench.goToPrompt()),
    new: () =>
      bench.show({ name: "untitled.bas", text: "", machine: bench.drafts.current.machine }) &&
      bench.editor.view.focus(),
    open: onFiles("opened", (files) => bench.take(files)),
    add: onFiles("added", (files) => bench.keep(files)),
    "show-library": () => {
      library.showModal();
      bench.showDrafts();
    },
    share: () => share(bench),
    copy: () => navigator.clipboard.writeText(find("link", HTMLInputElement).value),
    "show-help": () => find("help", HTMLDialogElement).showModal(),
    tidy: () => bench.language.rewrite(bench.editor.view, "tidy"),
    renumber: () => bench.language.rewrite(bench.editor.view, "renumber"),
    "edit-program": () => editProgram(engine, bench),
    "download-listing": () => downloadListing(bench.drafts.current.name, bench.editor.text),
    "download-tape": () => downloadTape(engine, bench.file, bench.options),
    "download-picture": () => downloadPicture(bench.file.name, machine.screen.canvas),
    "download-page": () => downloadPage(engine, bench.file, bench.options),
  });
  for (const menu of document.querySelectorAll<HTMLElement>("[popover]"))
    menu.addEventListener("click", () => menu.hidePopover());
  find("demos", HTMLElement).append(
    ...DEMOS.map(([name, text]) => button(name, () => bench.open({ name: `${name}.bas`, text, machine: "" }))),
  );
  takeDrops((files) => bench.take(files));
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
    event.preventDefault();
    void run();
  });

  const followLink = async (): Promise<boolean> => {
    const link = await takeLink(await engine.call("sizeLimit", new Uint8Array()));
    if (link) await bench.openFile(link.file, link.machine);
    return link !== undefined;
  };
  addEventListener("hashchange", () => void followLink());
  bench.show(last ?? { name: "welcome.bas", text: welcome, machine: "" }, lastSource);
  // A link's complaint must come after the run that takes its place, since a run clears the notices.
  const isLinked = await followLink().catch((error: unknown) =>
    bench.run().finally(() => Promise.reject(error as Error)),
  );
  if (!isLinked) await bench.run();
}

const notices = new Notices();
document.body.append(notices.element);
void start(notices);
