// Builds the bundle that the command carries. With --check, it fails if that was built from other sources.

import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";

import { buildSync } from "esbuild";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

import { toBase85 } from "../src/engine/base85";
import { KEY_HELP } from "../src/engine/generated";
import { engineNotice, scriptNotice } from "./licences";
import { fingerprint, ROOT, TARGET } from "./sources";

const BUNDLE = "../crates/zxrun/src/web/bundle.zip";
const BINDINGS = "src/engine/wasm";
/** As much as the command has, so that a listing may nest as deeply. */
const STACK_SIZE = 8 << 20;
/** No request can leave the page. `file:` is for the scripts beside one that is opened from a disk. */
const POLICY =
  "default-src 'none'; script-src 'self' file: 'unsafe-inline' 'wasm-unsafe-eval'; worker-src 'self' blob:; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const PLAYGROUND_FILES = ["index.html", "engine.js", "player-engine.js"];
/** These crates work at every key in the playground. An exported page has them small instead. */
const QUICK_EDITOR = ["zx-ide", "zx-listing", "zx-syntax"].flatMap((name) => [
  "--config",
  `profile.web.package.${name}.opt-level=2`,
]);
/** The same sources then give the same bytes on any day. */
const FILE_TIME = "2000-01-01T00:00:00";

/** It also writes the bindings that a worker imports. */
function buildWasm(...features: string[]): Buffer {
  // A panic's message would otherwise name the builder's folders.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const folders = [ROOT, ...(existsSync(registry) ? readdirSync(registry) : []).map((name) => join(registry, name))];
  const flags = [
    `-Clink-arg=-zstack-size=${STACK_SIZE}`,
    ...folders.map((folder) => `--remap-path-prefix=${folder}=.`),
  ];
  const target = resolve("../target/wasm");
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"), CARGO_TARGET_DIR: target };
  execFileSync("cargo", ["build", "--locked", "-p", "zx-web", "--profile", "web", "--target", TARGET, ...features], {
    env,
    stdio: "inherit",
  });
  const options = [
    "--target=web",
    "--out-name=bindings",
    `--out-dir=${BINDINGS}`,
    "--omit-default-module-path",
    "--remove-producers-section",
    "--remove-name-section",
  ];
  execFileSync("wasm-bindgen", [...options, join(target, TARGET, "web", "zx_web.wasm")], { stdio: "inherit" });
  return readFileSync(join(BINDINGS, "bindings_bg.wasm"));
}

/** A script or a style sheet, with all that it imports. */
function compile(entry: string, constants: Record<string, unknown> = {}): string {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const options = { bundle: true, minify: true, format: "iife", target: "es2022", loader: { ".bas": "text" } } as const;
  const { outputFiles, metafile } = buildSync({
    ...options,
    entryPoints: [entry],
    define,
    write: false,
    metafile: true,
  });
  return scriptNotice(Object.keys(metafile.inputs)) + outputFiles.map(({ text }) => text).join("");
}

/** Places that `parts` does not name are left for the command to fill. */
function page(template: string, parts: Record<string, string>): string {
  const icon = `data:image/svg+xml;base64,${readFileSync("src/icon.svg", "base64")}`;
  const all: Record<string, string> = { policy: POLICY, icon, ...parts };
  return readFileSync(template, "utf8").replaceAll(/\{\{(\w+)\}\}/g, (place, name: string) => all[name] ?? place);
}

function pack(input: string | Buffer): string {
  return toBase85(execFileSync("xz", ["-6e", "--threads=1", "--check=crc32"], { input, maxBuffer: Infinity }));
}

function engine(worker: string, ...features: string[]): string {
  const wasm = buildWasm(...features);
  return JSON.stringify([compile(worker), wasm].map(pack));
}

/** Each program in programs/, with its files. */
function demos(): [string, [string, string][]][] {
  const file = (path: string, ...source: string[]): [string, string] => [
    path,
    readFileSync(join("../programs", ...source), "base64"),
  ];
  const isProject = (name: string): boolean => existsSync(join("../programs", name, "main.bas"));
  const filesOf = (name: string): [string, string][] =>
    isProject(name)
      ? readdirSync(join("../programs", name))
          .sort()
          .map((own) => file(own, name, own))
      : [file("main.bas", name)];
  const names = readdirSync("../programs").filter((name) => name.endsWith(".bas") || isProject(name));
  return names.sort().map((name) => [basename(name, ".bas"), filesOf(name)]);
}

function build(): void {
  const playerEngine = engine("src/engine/player-worker.ts", "--no-default-features");
  // The whole engine comes last, since its bindings are the ones that are kept for the type checker.
  const wholeEngine = engine("src/engine/playground-worker.ts", ...QUICK_EDITOR);
  const notice = engineNotice();
  const player = page("src/player.html", {
    style: compile("src/player.css"),
    script: notice + compile("src/player.ts"),
  });
  const keys = KEY_HELP.map(([names, meaning]) => `<tr><td>${names}</td><td>${meaning}</td></tr>`).join("");
  const files = {
    "player.html": player,
    "player-engine.js": `zxrunPlayerEngine=${playerEngine};`,
    "engine.js": `zxrunEngine=${wholeEngine};`,
    // A script beside a page that is opened from a disk could not catch its own failures, so this one is within it.
    "index.html": page("src/playground/index.html", {
      style: compile("src/playground/playground.css"),
      script: notice + compile("src/playground/main.ts", { PLAYER_HTML: player, DEMOS: demos() }),
      keys,
    }),
    "offline.js": compile("src/playground/offline-worker.ts", { FILES: PLAYGROUND_FILES }),
    "gallery.js": compile("src/gallery/main.ts"),
    fingerprint: fingerprint(),
  };
  const members = Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]));
  writeFileSync(BUNDLE, zipSync(members, { level: 9, mtime: FILE_TIME }));
  for (const [name, bytes] of Object.entries(members)) console.log(`${name}: ${bytes.length} bytes`);
}

function check(): void {
  const recorded = unzipSync(readFileSync(BUNDLE)).fingerprint;
  if (recorded && strFromU8(recorded) === fingerprint()) return;
  console.error("The web bundle is older than its sources. Run web/rebuild, and commit what changes.");
  process.exitCode = 1;
}

if (process.argv.includes("--check")) check();
else build();
