/** Reaching the source in a tab, and putting the content script where it is missing. */
import type { Answer, Message, SourceCalls } from "../messages/calls";
import type { TabState } from "../messages/tab";

export const LOADING_POLL_MS = 100;
export const LOADING_WAIT_MS = 15_000;

function send<Sent extends Message<SourceCalls>>(
  tab: number,
  sent: Sent,
): Promise<Answer<SourceCalls, Sent>> {
  return chrome.tabs.sendMessage(tab, sent, { frameId: 0 });
}

/** Resolves to undefined where no source listens: a closed tab, or a page closed to extensions. */
export function command<Sent extends Message<SourceCalls>>(
  tab: number,
  sent: Sent,
): Promise<Answer<SourceCalls, Sent> | undefined> {
  return send(tab, sent).catch(() => undefined);
}

/**
 * Injects content.css on demand. In the manifest, it would let every page detect the extension before any
 * paint.
 */
export async function addPaintStyles(tabId: number): Promise<void> {
  // This fails on our own pages, which include the styles themselves.
  await chrome.scripting.insertCSS({ target: { tabId }, files: ["content.css"] }).catch(() => undefined);
}

export async function inject(tabId: number): Promise<void> {
  const { js = [] } = chrome.runtime.getManifest().content_scripts?.[0] ?? {};
  try {
    await chrome.scripting.executeScript({ target: { tabId }, files: js });
  } catch {
    // The browser keeps extensions out of its own pages and its store. The panel says so.
  }
}

/** The tab's state after a press, which may come before the page has loaded. */
export async function reachTab(tab: number): Promise<TabState | null> {
  const deadline = Date.now() + LOADING_WAIT_MS;
  do {
    const [{ status }, state] = await Promise.all([
      chrome.tabs.get(tab),
      command(tab, { type: "get-state", pressed: true }),
    ]);
    if (state) return state;
    if (status !== "loading") break;
    await new Promise((resolve) => setTimeout(resolve, LOADING_POLL_MS));
  } while (Date.now() < deadline);
  await inject(tab);
  return (await command(tab, { type: "get-state", pressed: true })) ?? null;
}

/**
 * Injects the content script into open tabs, as Chromium does not when the extension is installed, updated or
 * enabled.
 */
export async function injectIntoOpenTabs(): Promise<void> {
  // Session storage is emptied by exactly those events, and outlives a restart of the background.
  const { injected } = await chrome.storage.session.get("injected");
  if (injected) return;
  await chrome.storage.session.set({ injected: true });
  const url = chrome.runtime.getManifest().content_scripts?.[0]?.matches;
  for (const { id } of await chrome.tabs.query({ url, status: "complete", discarded: false })) {
    // A stale revision makes this command do nothing: it only shows whether a script listens.
    if (id !== undefined) send(id, { type: "reveal", revision: "", span: [0, 0] }).catch(() => inject(id));
  }
}
