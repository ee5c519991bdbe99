/**
 * Chromium gives keys to only four of an extension's commands. For the other two, pages and the panel listen
 * themselves, until the user gives the command a key in the browser. Firefox has a key for every command.
 */
import { isFirefox } from "../sites/reader-address";

const LETTERS = { "keep-selection": "H", "previous-highlight": "K" } as const;
export type PageCommand = keyof typeof LETTERS;

const isMac = () => navigator.platform.startsWith("Mac");

/** The commands that a page listens for before the user has changed any key. */
export function defaultPageCommands(): PageCommand[] {
  return isFirefox() ? [] : (Object.keys(LETTERS) as PageCommand[]);
}

/** The commands that a page listens for now. A content script cannot call this, and asks the background. */
export async function pageCommands(): Promise<PageCommand[]> {
  const commands = await chrome.commands.getAll();
  return defaultPageCommands().filter((name) =>
    commands.some((each) => each.name === name && !each.shortcut),
  );
}

/** The command that a key press means: Alt+Shift and its letter, with Control in place of Alt on a Mac. */
export function commandOf(event: KeyboardEvent, among: PageCommand[]): PageCommand | undefined {
  const { key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
  const isHeld = isMac() ? ctrlKey && !altKey : altKey && !ctrlKey;
  if (!isHeld || !shiftKey || metaKey) return undefined;
  // A keyboard for another script has the Latin letters printed in their US places.
  const letter = /^\p{Script=Latin}$/u.test(key) ? key.toUpperCase() : code.replace("Key", "");
  return among.find((name) => LETTERS[name] === letter);
}

/** The keys that run a command now, fit to show. Empty if it has none. */
export async function keysOf(name: PageCommand): Promise<string> {
  const { shortcut } = (await chrome.commands.getAll()).find((each) => each.name === name) ?? {};
  if (shortcut) return shortcut.replace("MacCtrl", "Control");
  return defaultPageCommands().includes(name) ? `${isMac() ? "Control" : "Alt"}+Shift+${LETTERS[name]}` : "";
}

export function isTyping(event: KeyboardEvent): boolean {
  return (event.composedPath()[0] as Partial<Element>).matches?.(":read-write") ?? false;
}
