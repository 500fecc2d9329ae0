// SAVE puts an earlier `hi.tap` aside as `hi.1.tap`, the next as `hi.2.tap`, and so on.

const NUMBERED = /^(.*)\.(\d{1,3})(\.[^.]+)$/;

/** Each file that is no earlier version of another, in order, with its own earlier versions from the latest. */
export function withVersions(names: string[]): [string, string[]][] {
  const sorted = [...names].sort((one, other) => one.localeCompare(other, undefined, { numeric: true }));
  const files = new Map(sorted.map((name): [string, string[]] => [name, []]));
  for (const name of sorted) {
    const latest = name.replace(NUMBERED, "$1$3");
    const versions = latest === name || NUMBERED.test(latest) ? undefined : files.get(latest);
    if (!versions) continue;
    versions.unshift(name);
    files.delete(name);
  }
  return [...files];
}

/** A browser numbers a second download as `hi (1).tap`, which LOAD would not take for the latest. */
export function asSaved(downloaded: string): string {
  return downloaded.replace(/ ?\(\d+\)(\.[^.]+)$/, "$1");
}
