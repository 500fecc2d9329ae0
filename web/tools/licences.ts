// The notices that other people's code in the bundle must carry.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { crates, output, TARGET } from "./sources";

interface Package {
  name: string;
  version: string;
  license: string | null;
  source: string | null;
  manifest_path: string;
}

/** The copyright lines of a package's licence files. */
function holders(folder: string): string {
  const texts = readdirSync(folder)
    .filter((name) => /^(licen[cs]e|copying)/i.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8"));
  const lines = texts
    .flatMap((text) => text.match(/^\s*(Copyright (\(c\)|©|\d)|\(c\) \d).*/gim) ?? [])
    .map((line) => line.trim());
  return [...new Set(lines)].join("; ");
}

function comment(lines: string[]): string {
  return `/*!\n${lines.join("\n").replaceAll("*/", "").replaceAll("<", "(").replaceAll(">", ")")}\n*/\n`;
}

export function engineNotice(): string {
  const used = crates("normal,no-proc-macro");
  const { packages } = JSON.parse(
    output("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", TARGET),
  ) as { packages: Package[] };
  const others = packages.filter(({ name, version, source }) => source && used.includes(`${name} v${version}`));
  const lines = others.map(({ name, license, manifest_path }) =>
    `${name} (${license ?? "see its source"}) ${holders(dirname(manifest_path))}`.trim(),
  );
  return comment([
    "zxrun",
    readFileSync("../LICENSE", "utf8"),
    "It includes these, each under its own licence:",
    ...lines,
  ]);
}

/** `inputs` are the files that went into a script. */
export function scriptNotice(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const lines = [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Package;
    return `${name} (${license ?? "see its source"}) ${holders(folder)}`.trim();
  });
  return lines.length > 0 ? comment(["This includes these, each under its own licence:", ...lines]) : "";
}
