/**
 * Keeps the search across a reload, in `chrome.storage.session`, which is held in memory. The browser writes
 * a tab's address, history state and sessionStorage to the disk.
 */
import type { Narrowing } from "./narrowing";

export interface Sought {
  typed: string;
  narrowing: Narrowing;
}

const key = chrome.tabs.getCurrent().then((tab) => `library-${tab?.id}`);

export function remember({ typed, narrowing }: Sought): void {
  void key.then((name) => chrome.storage.session.set({ [name]: { typed, narrowing } }));
}

/** The search that this tab remembered. Undefined after a fresh navigation. */
export async function recall(): Promise<Sought | undefined> {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const name = await key;
  if (arrival?.type === "navigate") return void chrome.storage.session.remove(name);
  return (await chrome.storage.session.get<Partial<Record<string, Sought>>>(name))[name];
}
