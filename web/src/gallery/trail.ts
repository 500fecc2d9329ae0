// The way back to the index. Its search goes from page to page in the links themselves, since some browsers give each
// file on a disk a storage of its own.

import { element } from "../dom";

/** Puts a search of the index into each link that leads to another page, unless the link has one of its own. */
export function carrySearch(within: ParentNode, search: string): void {
  for (const link of within.querySelectorAll<HTMLAnchorElement>("a[href*='.html']")) {
    const address = new URL((link.dataset.plain ??= link.href));
    if (address.searchParams.has("versions")) continue;
    for (const [name, value] of new URLSearchParams(search)) address.searchParams.set(name, value);
    link.href = address.href;
  }
}

/** The links above a gallery's player. Its address names the program's page as `from`. */
export function wayBack(): HTMLElement {
  const search = new URLSearchParams(location.search);
  const id = /^[a-z0-9-]+$/.exec(search.get("from") ?? "")?.[0];
  search.delete("from");
  const links = element(
    "nav",
    { class: "way-back", "aria-label": "Gallery" },
    element("a", { href: id ? `index.html#${id}` : "index.html" }, "← All programs"),
  );
  if (id) links.append(element("a", { href: `programs/${id}.html` }, "About this program"));
  carrySearch(links, search.toString());
  return links;
}
