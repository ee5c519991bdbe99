/** When a page was last highlighted, in milliseconds since 1970. It lasts until the browser quits. */
import { signal } from "@preact/signals";

export const highlightedAt = signal<number>();

async function load(): Promise<void> {
  const stored = await chrome.storage.session.get<{ highlightedAt?: number }>("highlightedAt");
  highlightedAt.value = stored.highlightedAt;
}

chrome.storage.session.onChanged.addListener((changes) => "highlightedAt" in changes && void load());
void load();
