/**
 * The pages for which the user pressed "Record this one", by tab. They are mirrored in session storage, which
 * is held in memory, is closed to content scripts, and outlives a restart of the background.
 */
import { withoutFragment, withoutPostNumber } from "../sites/address";
import { shownAddress } from "../sites/reader-address";

let allowed: Record<number, string[] | undefined> = {};

const pageOf = (url: string) => withoutFragment(withoutPostNumber(shownAddress(url)));

/** Call it before any other function here. */
export async function restoreAllowedPages(): Promise<void> {
  const stored = await chrome.storage.session.get<{ allowedPages?: typeof allowed }>("allowedPages");
  allowed = stored.allowedPages ?? {};
}

export async function allowPageIn(tab: number): Promise<void> {
  const { url, incognito } = await chrome.tabs.get(tab);
  if (url === undefined || incognito) return;
  allowed[tab] = [...(allowed[tab] ?? []), pageOf(url)];
  await chrome.storage.session.set({ allowedPages: allowed });
}

export function isPageAllowed({ id, url }: Pick<chrome.tabs.Tab, "id" | "url">): boolean {
  return id !== undefined && url !== undefined && (allowed[id]?.includes(pageOf(url)) ?? false);
}

export function dropAllowedPages(tab: number): void {
  if (!allowed[tab]) return;
  allowed[tab] = undefined;
  void chrome.storage.session.set({ allowedPages: allowed });
}
