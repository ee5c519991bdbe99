/** A manifest may suggest only four keys, so pages and the panel listen for the others themselves. */

/** Alt+Shift and the letter, with Control in place of Alt on a Mac. */
export function isShortcut({ code, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent, letter: "H" | "K") {
  const isHeld = navigator.platform.startsWith("Mac") ? ctrlKey : altKey && !ctrlKey;
  return code === `Key${letter}` && shiftKey && !metaKey && isHeld;
}

export function isTyping(event: KeyboardEvent): boolean {
  return (event.composedPath()[0] as Partial<Element>).matches?.(":read-write") ?? false;
}
