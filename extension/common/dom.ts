/** Small helpers for the extension's own pages. Text always goes in as text. */

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found as Found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children);
  return created;
}

/** A message with the commands that it has between backticks set as code. */
export function withCommands(message: string): (Node | string)[] {
  return message.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/** Shows the message in the element, or hides the element when there is none. */
export function showMessage(target: HTMLElement, message: string | undefined): void {
  target.hidden = !message;
  target.replaceChildren(...withCommands(message ?? ""));
}
