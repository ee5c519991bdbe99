/** Firefox's own default keys. They are set here because one built folder, with one manifest, serves both browsers. */
import { isFirefox } from "../sites/reader-address";

declare const browser: { commands: { update(command: { name: string; shortcut: string }): Promise<void> } };

/**
 * On Linux and Windows, Alt+Shift is for a page's access keys, which win. Ctrl+Alt types as AltGr, and Firefox
 * uses nearly every letter with Ctrl+Shift. That leaves Alt, with the few keys that open none of Firefox's menus
 * in its most used languages. Period is no use, as a French keyboard needs Shift for it.
 */
const KEYS: Record<string, string> = {
  _execute_action: "Alt+I",
  "toggle-pause": "Alt+Comma",
  "keep-selection": "Alt+Y",
  "next-highlight": "Alt+J",
  "previous-highlight": "Alt+K",
  ask: "Alt+Q",
};
/** On a Mac, Control+Shift is free. These are the two that the manifest has no room for. */
const MAC_KEYS: Record<string, string> = {
  "keep-selection": "MacCtrl+Shift+H",
  "previous-highlight": "MacCtrl+Shift+K",
};

/** Sets Firefox's default keys, once per installation. Keys that the user has chosen are left alone. */
export async function giveFirefoxKeys(): Promise<void> {
  if (!isFirefox() || (await chrome.storage.local.get("hasFirefoxKeys")).hasFirefoxKeys) return;
  const isMac = (await chrome.runtime.getPlatformInfo()).os === "mac";
  const commands = await chrome.commands.getAll();
  for (const { name = "", shortcut } of commands) {
    const suggestion = chrome.runtime.getManifest().commands?.[name]?.suggested_key ?? "";
    const suggested = typeof suggestion === "object" ? suggestion[isMac ? "mac" : "default"] : suggestion;
    const wanted = (isMac ? MAC_KEYS : KEYS)[name];
    const isUsersChoice = (shortcut ?? "") !== (suggested ?? "");
    if (!wanted || isUsersChoice || commands.some((each) => each.shortcut === wanted)) continue;
    await browser.commands.update({ name, shortcut: wanted });
  }
  await chrome.storage.local.set({ hasFirefoxKeys: true });
}
