// Short texts in Markdown, of which only code is used.

import { element } from "../dom";

export function prose(markdown: string): (Node | string)[] {
  const parts = markdown.replaceAll(/^ {4}(.*)$/gm, "`$1`").split("`");
  return parts.map((part, count) => (count % 2 ? element("code", {}, part) : part));
}
