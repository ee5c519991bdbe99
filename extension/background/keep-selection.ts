/** The Keep command, from its key or the context menu. */
import { browserViewOf } from "../sites/browser-view";
import { command, inject } from "./sources";

const NOTICE_SIZE = { width: 420, height: 240 };

/** Where no source listens, nothing can be drawn in the page, so a small window says why nothing was kept. */
export async function keepSelection(tabId: number): Promise<void> {
  const keep = () => command(tabId, { type: "keep-selection" });
  // A page that is still loading has no content script yet.
  if ((await keep()) ?? (await inject(tabId).then(keep))) return;
  // Chromium's PDF viewer gives its menu a tab that does not exist.
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const reason = (tab && browserViewOf(tab)) ?? "closed";
  await chrome.windows.create({ type: "popup", url: `not-kept.html#${reason}`, ...NOTICE_SIZE });
}
