// Elements. Text goes in only as text nodes, so nothing that a program holds is ever read as markup.

type Attributes = Record<string, string>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(label: string, action: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

/** Each option is a value and its label. */
export function choice(label: string, options: [string, string][]): HTMLSelectElement {
  return element(
    "select",
    { "aria-label": label, title: label },
    ...options.map(([value, text]) => new Option(text, value)),
  );
}

/** A button that stays pressed, and is told of each change. */
export function toggle(label: string, isOn: boolean, set: (isOn: boolean) => void): HTMLButtonElement {
  const made = button(label, () => turn(made.ariaPressed !== "true"));
  function turn(isOn: boolean): void {
    made.ariaPressed = String(isOn);
    set(isOn);
  }
  turn(isOn);
  return made;
}

export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** A screen reader repeats a live region whenever it is written. */
export function setText(target: Node, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function download(name: string, content: BlobPart): void {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
