// The playground: it joins the page's buttons to the workbench and to what is around that.

import { redo, undo } from "@codemirror/commands";

import { Console } from "../console/console";
import { Shelf } from "../console/keeping/shelf";
import { Notices } from "../console/notices";
import { button, find, setText } from "../dom";
import { Engine } from "../engine/client";
import type { Form } from "../engine/protocol";
import { Course } from "./course/course";
import { DebuggerPanel } from "./debugger/panel";
import { Steps } from "./debugger/steps";
import { downloadFile, downloadPage, downloadPicture } from "./downloads";
import { Problems } from "./editor/problems";
import { EXAMPLES, WELCOME } from "./examples";
import { Explanation } from "./explanation";
import { Intake } from "./intake";
import { Library } from "./keeping/library";
import { migrate } from "./keeping/migration";
import { linkTo, takeLink } from "./link";
import { Panels } from "./panels";
import { Parts } from "./parts";
import { Studio } from "./pictures/studio";
import { Reference } from "./reference";
import { ofListing, stem } from "./work";
import { Workbench } from "./workbench";

interface Page {
  /** It runs the machine. The reader serves the editor, so that neither waits for the other. */
  engine: Engine;
  reader: Engine;
  machine: Console;
  bench: Workbench;
  panels: Panels;
  parts: Parts;
  studio: Studio;
  course: Course;
  library: Library;
  intake: Intake;
  shelf: Shelf;
}

const notices = new Notices();

function onClick(actions: Record<string, () => unknown>): void {
  for (const [id, action] of Object.entries(actions)) find(id, HTMLButtonElement).addEventListener("click", action);
}

/** The action that asks for files, by the hidden field that has this id. */
function picking(id: string, take: (files: File[]) => Promise<void>): () => void {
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

async function assemble(): Promise<Page> {
  const [engine, reader] = await Promise.all([Engine.start(zxrunEngine), Engine.start(zxrunEngine)]);
  const machine = await Console.create(engine, notices);
  find("computer", HTMLElement).prepend(machine.element);
  const panels = new Panels();
  const bench: Workbench = new Workbench(engine, reader, machine, notices, (name) => {
    panels.show("reference");
    void reference.lookUp(name);
  });
  const reference = new Reference(bench.language);
  const debuggerPanel = new DebuggerPanel(engine, bench);
  const explanation = new Explanation(reader, bench);
  panels.onOpen("debugger", () => debuggerPanel.refresh());
  panels.onOpen("explanation", explanation.refresh);
  panels.onOpen("reference", () => reference.refresh());
  new Steps(engine, bench, machine, () => find("steps", HTMLElement).hidden && panels.show("debugger"));
  new Problems(bench);
  const shelf = new Shelf(engine, notices, "zxrun");
  const parts = new Parts(bench);
  const library = new Library(bench, shelf, engine, notices);
  const intake = new Intake(engine, reader, bench, parts, library, notices);
  shelf.onChange = () => bench.offerRoms([...shelf.files.keys()].filter((name) => /\.rom$/i.test(name)));
  shelf.onOpen = (file) => {
    library.close();
    return intake.open(file);
  };
  const studio = new Studio(engine, bench, machine.screen.colours);
  return {
    engine,
    reader,
    machine,
    bench,
    panels,
    parts,
    studio,
    course: new Course(engine, bench),
    library,
    intake,
    shelf,
  };
}

function joinRunning({ machine, bench, panels }: Page): void {
  const play = (start: () => Promise<void>) => (): Promise<void> => {
    machine.screen.element.focus();
    return start();
  };
  const run = play(() => bench.run());
  const debug = async (): Promise<void> => {
    panels.show("debugger");
    find("step", HTMLElement).focus();
    await bench.run(true);
  };
  onClick({ run, debug, prompt: play(() => bench.goToPrompt()) });
  // Before the editor and the computer, each of which has its own use for Enter.
  const runByKeys = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    void run();
  };
  addEventListener("keydown", runByKeys, true);
}

function joinEditing({ engine, bench, parts, studio, intake }: Page): void {
  const { editor } = bench;
  const rewrite = (how: "tidy" | "renumber" | "mend") => async (): Promise<void> => {
    const { files } = bench.work;
    const changes = await bench.language.ask("rewrite", editor.path, how);
    if (changes.length === 0) notices.say("there was nothing to change");
    if (bench.work.files === files) bench.edit(changes);
    editor.view.focus();
  };
  const editProgram = async (): Promise<void> => {
    const text = await engine.call("listing");
    if (text === undefined) throw new Error("there is no BASIC program in the machine");
    bench.show(await bench.works.add(ofListing("from the machine.bas", text)));
    editor.view.focus();
  };
  onClick({
    undo: () => (studio.isDrawing ? studio.undo() : undo(editor.view)),
    redo: () => (studio.isDrawing ? studio.redo() : redo(editor.view)),
    tidy: rewrite("tidy"),
    renumber: rewrite("renumber"),
    mend: rewrite("mend"),
    "edit-program": editProgram,
    "add-graphics": () => parts.addPicture("graphics"),
    "add-font": () => parts.addPicture("font"),
    "add-screen": () => parts.addPicture("screen"),
    "add-assembler": () => parts.addAssembler(),
    "add-listing": () => parts.addListing(),
    "add-part": picking("part-files", (files) => intake.takeParts(files)),
    "rename-part": () => parts.rename(),
    "download-part": () => parts.download(),
    "remove-part": () => parts.remove(),
  });
}

function joinFiles({ engine, reader, machine, bench, library, intake, course }: Page): void {
  const link = find("link", HTMLInputElement);
  const share = async (): Promise<void> => {
    link.value = await linkTo(reader, bench.work);
    find("sharing", HTMLDialogElement).showModal();
    link.select();
  };
  const convert = (form: Form) => async (): Promise<void> =>
    downloadFile(await reader.call("convert", bench.work, form), notices);
  onClick({
    new: () => {
      bench.startAfresh();
      bench.editor.view.focus();
    },
    learn: () => course.toggle(),
    open: picking("opened", (files) => intake.take(files)),
    "show-library": () => library.open(),
    add: picking("added", (files) => intake.keep(files)),
    "export-all": () => library.exportAll(),
    "import-all": picking("imported", (files) => intake.importAll(files)),
    share,
    copy: () => navigator.clipboard.writeText(link.value),
    "show-help": () => find("help", HTMLDialogElement).showModal(),
    "download-source": convert("source"),
    "download-tape": convert("tape"),
    "download-sound": convert("sound"),
    "download-snapshot": async () => downloadFile(await engine.call("snapshot", bench.work.name), notices),
    "download-picture": () => downloadPicture(bench.work, machine.screen.canvas),
    "download-page": () => downloadPage(reader, bench.work),
  });
  bench.on("changed", () =>
    setText(find("download-source", HTMLElement), bench.work.files.size > 1 ? "The project, as a .zip" : "The listing"),
  );
  find("examples", HTMLElement).append(
    ...EXAMPLES.map((example) => button(stem(example.name), () => bench.open(example))),
  );
  // Before the button's own action, which may move the focus.
  for (const menu of document.querySelectorAll<HTMLElement>("[popover]"))
    menu.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && menu.hidePopover(), true);
  takeDrops((files) => intake.take(files));
}

/** What the address links to, or else what this tab showed before a reload, or else the latest work. */
async function openFirst({ engine, bench, intake, course, shelf }: Page): Promise<void> {
  const { works } = bench;
  const followLink = async (): Promise<boolean> => {
    const link = await takeLink(await engine.call("sizeLimit", new Uint8Array()));
    if (link) await intake.open(link.file, { name: link.name, machine: link.machine });
    return link !== undefined;
  };
  addEventListener("hashchange", () => void followLink());
  const id = (await works.shown()) ?? "";
  await shelf.load();
  const earlier = await migrate(works, (file) => engine.call("add", file)).catch(() => undefined);
  const unchanged = [WELCOME, ...EXAMPLES, ...course.starts].find((own) => own.id === id);
  const shown = earlier && "id" in earlier ? earlier : ((await works.find(id)) ?? unchanged);
  bench.show(shown ?? (await works.all())[0] ?? WELCOME);
  // A link's complaint must come after the run that takes its place, since a run clears the notices.
  const isLinked = await followLink().catch((error: unknown) =>
    bench.run().finally(() => Promise.reject(error as Error)),
  );
  if (isLinked) return;
  await (earlier && "bytes" in earlier ? intake.open(earlier) : bench.run());
}

async function start(): Promise<void> {
  const page = await assemble();
  joinRunning(page);
  joinEditing(page);
  joinFiles(page);
  try {
    await openFirst(page);
  } finally {
    // A page from a disk needs no such help, and one on a plain `http:` host cannot have it.
    if (location.protocol !== "file:" && "serviceWorker" in navigator)
      navigator.serviceWorker.register("offline.js").catch(() => undefined);
  }
}

document.body.append(notices.element);
void start();
