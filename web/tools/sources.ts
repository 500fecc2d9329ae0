// A fingerprint of all that the bundle is built from.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";

export const TARGET = "wasm32-unknown-unknown";
export const ROOT = resolve("..");
/** Nothing in these reaches the bundle. */
const UNBUILT = /(^|\/)(tests|benches|examples)\/|tests\.rs$|\.md$/;

export function output(command: string, ...parameters: string[]): string {
  return execFileSync(command, parameters, {
    cwd: ROOT,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    maxBuffer: Infinity,
  });
}

/** Each crate in the engine, as `name version (folder)`, where only this repository's have a folder. */
export function crates(edges: string): string[] {
  const tree = output(
    "cargo",
    "tree",
    "--locked",
    "-p",
    "zx-web",
    "--target",
    TARGET,
    "-e",
    edges,
    "--prefix",
    "none",
    "--no-dedupe",
  );
  return [...new Set(tree.trim().replaceAll(" (proc-macro)", "").split("\n"))].sort();
}

export function fingerprint(): string {
  const [hash, paths] = [createHash("sha256"), ["Cargo.toml", "programs"]];
  for (const crate of crates("normal")) {
    const folder = /\((.*)\)$/.exec(crate)?.[1];
    if (folder) paths.push(relative(ROOT, folder));
    else hash.update(crate);
  }
  const files = output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", ...paths).split(
    "\0",
  );
  for (const file of [...new Set(files)]
    .filter((file) => file && !UNBUILT.test(file) && existsSync(resolve(ROOT, file)))
    .sort()) {
    hash.update(`\0${file}\0`).update(readFileSync(resolve(ROOT, file)));
  }
  return hash.digest("hex");
}
